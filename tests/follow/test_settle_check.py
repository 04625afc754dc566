"""The round is reconciled with the felt, and is certain only once a clear view has borne it out."""

from dataclasses import replace

import pytest

from assistant.game import report_of
from assistant.readers.table_camera.sightings import Arrival, FeltSeen, LyingCard, Spot
from tests.follow.felt import WatchedTable, dealt, reading


def test_a_round_is_certain_as_soon_as_there_is_a_clear_view_of_it():
    table = dealt("TS@1 9D@D 9H@1")
    table.covered = {0}
    table.lay("TH@D")
    assert (table.multiples, table.report["certain"], table.questions) == ([0], False, [])
    table.covered = set()
    table.look()
    assert (table.report["certain"], table.doubts) == (True, [])


@pytest.mark.parametrize(("covered", "boxes"), [({2}, [2]), ({0}, [1, 2])])
def test_a_round_that_could_not_be_checked_stays_in_doubt(covered, boxes):
    table = WatchedTable()
    table.covered = covered
    table.lay("TS@1 TC@2 9D@D 9H@1 QS@2 TH@D")
    table.covered = set()
    table.clear()
    assert (table.multiples, table.alerts, table.report["certain"]) == ([0, 1], [], False)
    assert table.report["doubts"] == [{"kind": "not_seen", "boxes": boxes}]
    assert table.questions == ["not_seen"]


def test_a_misread_card_is_healed_by_a_later_clear_view():
    table = dealt("TS@1 9D@D")
    table.covered = {1}
    misread = table.lay("8H@1")
    table.lay("TH@D")
    assert (table.multiples, table.report["certain"]) == ([-1], False)
    table.covered = set()
    table.turn(misread, "9H")
    assert (table.hands, table.multiples, table.alerts) == (["TS 9H"], [0], [])
    assert table.report["certain"]


def test_a_dealers_card_misread_as_too_low_is_healed_and_is_no_underdraw():
    table = dealt("TS@1 9D@D 9H@1")
    table.turn(table.lay("6H@D"), "9S")
    table.clear()
    assert (table.report["dealer"]["cards"], table.multiples, table.alerts) == (["9D", "9S"], [1], [])
    assert table.report["certain"]


@pytest.mark.parametrize(("face", "held", "seconds"), [("3C?", False, 0), ("3C*", False, 0), ("3C", True, 3)])
def test_a_card_that_was_only_glimpsed_or_never_let_go_is_taken_back(face, held, seconds):
    table = dealt("TS@1 9D@D 2H@1")
    table.pace = seconds
    table.lay(f"{face}@1", held=held)
    assert len(table.hands[0].split()) == 3
    table.clear("3C")
    table.wait(2)
    assert (table.hands, table.alerts, table.questions) == (["TS 2H"], [], [])


def test_a_card_counts_where_it_is_let_go_and_not_where_the_dealer_hesitates():
    table = dealt("TS@1 TC@2 9D@D 2H@1 4S@2")
    table.pace = 1
    table.lay("5C@1", held=True)
    assert table.hands == ["TS 2H", "TC 4S"]
    table.clear("5C")
    table.lay("5C@2")
    assert (table.hands, table.alerts) == (["TS 2H", "TC 4S 5C"], [])


def test_a_round_joined_late_is_partial_and_blames_nobody():
    table = WatchedTable()
    with table.unseen():
        table.lay("TS@1 TC@2 9D@D 9H@1")
    table.restart()
    table.lay("QS@2 TH@D")
    assert (table.hands, table.multiples, table.alerts) == (["TS 9H", "TC QS"], [0, 1], [])
    assert (table.report["partial"], table.report["certain"]) == (True, False)
    table.clear()
    table.lay("KS@1 8D@D QH@1 JH@D")
    assert (table.multiples, table.report["certain"], "partial" in table.report) == ([1], True, False)
    assert report_of(table.table.game.previous)["partial"]


def test_a_lone_card_found_in_a_box_counts_once_the_next_is_laid_on_it():
    table = WatchedTable()
    with table.unseen():
        table.lay("TS@1")
    table.restart()
    table.lay("TC@2 9D@D 9H@1 QS@2 TH@D")
    assert (table.hands, table.multiples, table.alerts) == (["TS 9H", "TC QS"], [0, 1], [])
    assert table.report["partial"]


@pytest.mark.parametrize("early", [True, False])
def test_a_blackjack_never_in_clear_view_counts_as_checked_only_if_it_was_cleared_early(early):
    table = dealt("AS@1 TC@2 9D@D")
    table.covered = {1}
    table.lay("KH@1 QS@2" if early else "KH@1 QS@2 TH@D")
    table.covered = set()
    table.clear("AS", "KH")
    if early:
        table.lay("TH@D")
    assert (table.multiples, table.report["certain"]) == ([1.5, 1], early)


@pytest.mark.parametrize("lost", range(7))
def test_the_loss_of_every_report_of_one_landing_changes_nothing(lost):
    table = WatchedTable()
    for number, card in enumerate(["TS@2", "5C@5", "9D@D", "9H@2", "6S@5", "9C@5", "TH@D"]):
        if number == lost:
            with table.unseen():
                table.lay(card)
        else:
            table.lay(card)
    table.wait()
    assert (table.hands, table.multiples, table.alerts) == (["TS 9H", "5C 6S 9C"], [0, 1], [])
    assert table.report["certain"]


def test_a_report_that_was_overtaken_changes_nothing():
    table = WatchedTable()
    table.lay("TS@1 9D@D 9H@1")
    assert table.table.see(FeltSeen(0.05, ()), "camera") == []
    table.lay("TH@D")
    assert (table.report["round"], table.multiples, table.report["certain"]) == (1, [0], True)


def test_a_dealer_whose_hand_was_out_of_sight_is_not_blamed_for_stopping_short():
    table = dealt("TS@1 9D@D 9H@1 2H@D")
    table.covered = {0}
    table.wait()
    table.clear()
    assert (table.alerts, table.report["certain"], table.table.game.round.felt.closed) == ([], False, True)


def test_a_box_that_was_out_of_sight_is_not_said_to_have_been_missed():
    table = dealt("TS@1 TC@2 9D@D")
    table.covered = {1}
    table.lay("8S@2")
    assert (table.hands, table.alerts) == (["TS", "TC 8S"], [])


def test_a_clear_view_that_cannot_be_reconciled_is_a_doubt_at_once_and_ends_when_it_agrees():
    table = dealt("TS@1 TC@2 9D@D 9H@1 QS@2")
    table.covered = {1}
    (id,) = table.ids("9H")
    nine = table.lying[id]
    table.lying[id] = replace(nine, in_full=False, **reading("3H"))  # Half covered, so not to be trusted.
    table.covered = set()
    table.lay("TH@D")
    assert (table.hands[0], table.questions) == ("TS 9H", ["differs"])
    assert [step["box"] for step in table.view["settlement"] if step["in_doubt"]] == [1]
    table.lying[id] = nine
    table.wait()
    assert (table.questions, table.report["certain"]) == ([], True)


def test_a_bust_that_stays_on_the_felt_needs_a_clear_view_too():
    table = dealt("TS@1 TC@2 9D@D 6H@1 QS@2")
    table.covered = {1}
    table.lay("8C@1 TH@D")
    assert table.report["doubts"] == [{"kind": "not_seen", "boxes": [1]}]


@pytest.mark.parametrize(("upcard", "key", "multiple"), [("9D", "surrender 1", -0.5), ("AD", "insure 1", -1)])
def test_a_key_shows_that_the_hole_card_is_there_before_the_camera_knows_it(upcard, key, multiple):
    table = dealt(f"TS@1 {upcard}@D 6H@1", "american")
    table.key(key)
    table.turn(table.lay("down@D"), "9C")
    assert (table.multiples, table.alerts, table.report["certain"]) == ([multiple], [], True)


def test_an_upcard_that_is_spread_again_is_not_taken_for_the_hole_card():
    table = dealt("TS@1 9D@D 9H@1", "american")
    back = table.lay("down@D", right=-0.8)
    (upcard,) = table.ids("9D")
    table.covered = {0}
    table.turn(back, "9D")  # The upcard now lies there, and its old place is still under the hand.
    table.covered = set()
    table.turn(upcard, "8C")
    assert (table.report["dealer"]["cards"], table.multiples, table.alerts) == (["9D", "8C"], [1], [])


def test_a_card_that_pauses_over_another_box_blames_nobody():
    table = dealt("TS@1 TC@2 TD@3 9D@D 2H@1")
    table.pace = 0
    table.lay("6D@1")
    table.wait(0.5)
    table.pace = 2
    table.clear("6D")
    table.lay("6D@2 9S@3 TH@D")
    assert (table.hands, table.alerts) == (["TS 2H", "TC 6D", "TD 9S"], [])


def test_a_dealers_card_is_overturned_after_the_result_too():
    table = dealt("TS@1 TD@D 8C@1")
    table.turn(table.lay("8H@D", right=0.8), "9H")
    assert (table.multiples, table.report["certain"]) == ([-1], True)


def test_a_stated_hand_that_the_camera_sees_otherwise_gets_no_tick():
    table = dealt("TS@1 7D@D 9H@1 TD@D")
    table.key("holds 1 TS 6H")
    table.wait()
    assert [(step["action"], step["checked"]) for step in table.view["settlement"]] == [("take", False)]
    assert table.questions == []


def read_late(table, face, spot, covered_at):
    id = 1000 + len(table.lying)
    table.lying[id] = LyingCard(id, spot, Arrival(covered_at, table.at), **reading(face))
    table.wait()


def test_cards_that_came_under_one_arm_take_their_order_from_the_row():
    table = dealt("TS@1 6D@D 9H@1")
    table.covered, since = {0}, table.at
    table.wait()
    read_late(table, "AS", Spot(0, -1.6, 0, 0), since)
    table.covered = set()
    read_late(table, "3S", Spot(0, -0.8, 0, 0), since)
    assert (table.report["dealer"]["cards"], table.multiples, table.alerts) == (["6D", "3S", "AS"], [-1], [])


def test_hits_that_are_read_in_reverse_keep_the_order_in_which_they_lie():
    table = dealt("TS@1 7D@D 2H@1")
    table.covered, since = {1}, table.at
    table.wait(3)
    read_late(table, "9D", Spot(1, 0, 0.9, 0), since)
    table.covered = set()
    read_late(table, "4C", Spot(1, 0, 0.6, 0), since)
    assert (table.hands, table.alerts) == (["TS 2H 4C 9D"], [])


def test_a_double_counts_though_the_card_before_it_was_read_late():
    table = dealt("5S@1 7D@D")
    table.covered, since = {1}, table.at
    table.wait(3)
    read_late(table, "9D", Spot(1, 0, 0.6, 90), since + 2)
    table.covered = set()
    read_late(table, "6C", Spot(1, 0, 0.3, 0), since)
    table.lay("TD@D")
    assert table.multiples == [2]


def test_a_hit_that_lands_askew_and_is_squared_up_is_no_double():
    table = dealt("TS@1 7D@D 4C@1")
    table.move((table.lay("6H@1", angle=65), {"angle": 0}))
    table.lay("TD@D")
    assert (table.multiples, table.alerts) == ([1], [])


def test_a_double_keyed_after_the_camera_saw_it_leaves_the_next_box_in_doubt():
    table = dealt("6S@1 7C@2 9D@D 5H@1 4D@2")
    table.lay("9C@1", angle=90)
    table.key("double")
    table.lay("TS@2 TH@D")
    assert not table.report["certain"]
    assert {box for doubt in table.report["doubts"] for box in doubt["boxes"]} == {2}


def test_two_doubles_running_are_certain_if_both_cards_lie_across():
    table = dealt("6S@1 7C@2 9D@D 5H@1 4D@2")
    table.lay("9C@1", angle=90)
    table.key("double")
    table.lay("TS@2", angle=90)
    table.lay("TH@D")
    assert (table.multiples, table.report["certain"]) == ([2, 2], True)


def test_a_pair_that_is_parted_and_pushed_back_is_one_hand_again():
    table = dealt("TS@1 9D@D TH@1")
    table.part("TS", "TH")
    assert table.hands == ["TS", "TH"]
    table.part("TS", "TH", by=0.05)
    table.lay("TC@D")
    assert (table.hands, table.multiples, table.alerts) == (["TS TH"], [1], [])
    assert table.report["certain"]


def test_a_split_that_is_keyed_before_its_cards_are_parted_stays_a_split():
    table = dealt("8S@1 9D@D 8H@1")
    table.key("split")
    table.wait()
    assert table.hands == ["8S", "8H"]


def test_a_dealers_card_that_only_shows_in_the_finished_row_is_put_in_its_place():
    table = dealt("TS@1 2S@D 9H@1")
    for right, face in (0.5, "3D"), (1.0, "4D"), (2.0, "JD"):
        table.lay(f"{face}@D", right=right)
    assert table.multiples == [0]
    table.lay("3H@D", right=1.5)
    assert (table.report["dealer"]["cards"], table.multiples) == (["2S", "3D", "4D", "3H", "JD"], [1])
    assert (table.alerts, table.report["certain"]) == ([], True)


def test_a_dealers_pair_that_changes_places_is_still_those_two_cards():
    table = dealt("TS@1", "american")
    upcard = table.lay("AS@D")
    table.lay("9H@1")
    hole = table.lay("down@D", right=0.6)
    table.key("peek;surrender")
    table.turn(hole, "AS")
    table.turn(upcard, "AD")
    table.wait()
    assert (sorted(table.report["dealer"]["cards"]), table.questions) == (["AD", "AS"], [])


@pytest.mark.parametrize("passing", ["KS", "3S"], ids=["it would bust", "it would not"])
def test_a_card_that_pauses_on_a_box_and_lands_at_the_dealer_is_the_dealers(passing):
    table = dealt("8H@1 7H@D 9S@1")
    table.lay(f"{passing}@1")
    table.clear(passing)
    table.lay(f"{passing}@D")
    assert (table.hands, table.report["dealer"]["cards"]) == (["8H 9S"], ["7H", passing])
    assert table.alerts == table.questions == []


def test_a_card_found_apart_from_its_hand_after_a_restart_may_be_print_and_is_asked_about():
    table = dealt("8S@1 6D@D 2H@1")
    with table.unseen():
        table.lay("AS@1", right=1.5)
    table.restart()
    table.wait(3)
    assert (table.hands, table.questions) == (["8S 2H"], ["cards_missing"])


def test_print_that_is_lost_and_found_in_every_round_never_joins_one():
    table = WatchedTable()
    with table.unseen():
        table.lay("AS@1", right=1.5)
    table.restart()
    for _ in range(3):
        table.lay("TS@1 9D@D")
        table.clear("AS")
        table.lay("AS@1", right=1.5)
        table.lay("9H@1 TH@D")
        assert (table.hands, table.report["certain"]) == (["TS 9H"], True)
        table.clear("TS", "9D", "9H", "TH")


def test_insurance_is_still_open_once_an_unread_upcard_proves_to_be_an_ace():
    table = dealt("5S@1", "american")
    upcard = table.lay("4C?@D")
    table.lay("TS@1 down@D")
    table.turn(upcard, "AC")
    table.key("insure 1")
    assert table.alerts == []


def test_a_dealers_hand_that_loses_a_card_is_followed_on():
    table = dealt("TS@1 7D@D 9H@1 KD@D")
    table.clear("KD")
    table.lay("4C@D", right=1)
    table.lay("TH@D", right=2)
    assert (table.report["dealer"]["cards"], table.multiples) == (["7D", "4C", "TH"], [-1])


def test_a_card_slid_from_the_dealer_to_a_box_that_is_then_cleared_is_no_sweep():
    table = dealt("TS@1 TC@2 7D@D 9H@1 4S@2 KD@D")
    with table.unseen():
        table.clear("KD", "TC", "4S")
    table.wait()
    table.lay("4C@D", right=1)
    table.lay("TH@D", right=2)
    assert (table.report["dealer"]["cards"], table.multiples[0]) == (["7D", "4C", "TH"], -1)


def test_a_card_taken_from_a_hand_that_was_checked_is_a_doubt():
    table = dealt("TS@1 7D@D 4H@1 5C@1 KD@D")
    assert table.report["certain"]
    table.clear("5C")
    assert table.doubts == ["differs"]


def test_a_stated_hand_that_agreed_with_the_felt_and_then_does_not_is_a_doubt():
    table = dealt("TS@1 7D@D 9H@1")
    second = table.lay("KD@D", right=1)
    table.key("holds D 7D KD")
    table.wait()
    table.turn(second, "2C")
    assert table.doubts == ["differs"]


def test_a_late_double_is_doubted_beyond_a_blackjack_too():
    table = dealt("6H@1 AS@2 TD@3 7S@D 5C@1 KH@2 4S@3")
    table.lay("9D@1", angle=90)
    table.key("double")
    table.lay("5H@3 TC@D")
    assert {tuple(doubt["boxes"]) for doubt in table.report["doubts"]} == {(3,)}


def test_a_keyed_double_stands_though_its_card_is_squared_up():
    table = dealt("6H@1 7S@D 5C@1")
    table.key("double")
    table.move((table.lay("9D@1", angle=90), {"angle": 0}))
    table.lay("TC@D")
    assert (table.multiples, table.report["certain"]) == ([2], True)


def test_a_card_that_lay_across_for_long_and_is_squared_up_is_asked_about():
    table = dealt("6H@1 7S@D 5C@1")
    card = table.lay("9D@1", angle=90)
    table.wait()
    table.move((card, {"angle": 0}))
    table.lay("TC@D")
    assert table.questions == ["doubled"]
    table.answer("yes")
    assert table.multiples == [2]


@pytest.mark.parametrize(("angle", "multiples", "asked"), [(90, [1, 2], []), (0, [1, 1], ["doubled"])])
def test_a_double_that_went_to_a_box_which_had_stood_is_taken_back(angle, multiples, asked):
    table = dealt("KH@1 6D@2 7S@D QC@1 5H@2")
    table.key("double")
    table.lay("9D@2", angle=angle)
    table.lay("TC@D")
    assert (table.multiples, table.questions, table.alerts) == (multiples, asked, [])


def test_a_split_that_went_to_a_pair_which_is_never_parted_is_taken_back():
    table = dealt("2D@1 7S@D 2S@1")
    table.key("split")
    table.lay("5H@1 KS@1 TC@D")
    assert (table.hands, table.multiples, table.alerts) == (["2D 2S 5H KS"], [1], [])


def test_a_surrender_that_went_to_a_box_whose_cards_stay_is_a_doubt():
    table = dealt("TH@1 TD@2 TS@D 9C@1 6S@2 down@D", "american")
    table.key("surrender")
    table.clear("TD", "6S")
    table.key("did surrender 2")
    table.turn(next(id for id, card in table.lying.items() if card.face_down), "8C")
    assert [1] in [doubt["boxes"] for doubt in table.report["doubts"]]


def test_the_dealers_cards_that_were_drawn_during_a_restart_follow_the_upcard():
    table = dealt("TH@1 2S@D 9C@1")
    with table.unseen():
        table.lay("TC@D", right=-0.8)
        table.lay("KD@D", right=-1.6)
    table.restart()
    assert (table.report["dealer"]["cards"], table.multiples) == (["2S", "TC", "KD"], [1])


def test_a_card_slid_to_the_other_split_hand_is_a_doubt_and_blames_nobody():
    table = dealt("8S@1 7D@D 8H@1")
    table.part("8S", "8H")
    table.lay("4C@1", right=-0.42)
    moved = table.lay("3D@1", right=0.42)
    table.lay("TC@1", right=0.42)
    table.move((moved, {"right": -0.42, "near": 0.6}))
    table.lay("TH@D")
    assert (table.doubts, table.alerts) == (["differs"], [])


def test_a_card_that_was_given_to_a_box_where_it_does_not_lie_gets_no_tick():
    table = dealt("TS@1 TC@2 7D@D 2H@1 6S@2 4D@2")
    table.key("move 6 1")
    table.lay("TH@D")
    assert not table.report["certain"]


def test_a_card_that_is_given_to_a_box_and_then_slid_there_counts_once():
    table = dealt("TS@1 6D@D 2H@1")
    slid = table.lay("5H@D", right=1)
    table.key("move 4 1")
    table.lay("5H@1")
    del table.lying[slid]
    table.wait()
    assert table.hands == ["TS 2H 5H"]


def test_a_hand_that_takes_a_card_after_a_keyed_surrender_is_a_doubt():
    table = dealt("TH@1 TS@D 6C@1 down@D", "american")
    table.key("surrender")
    table.lay("4D@1")
    table.turn(next(id for id, card in table.lying.items() if card.face_down), "8C")
    assert not table.report["certain"]


def test_a_double_dealt_during_a_restart_counts():
    table = dealt("6H@1 TD@2 7S@D")
    with table.unseen():
        table.lay("5C@1 9S@2")
        table.lay("9D@1", angle=90)
    table.restart()
    table.lay("TC@D")
    assert table.multiples == [2, 1]


def test_a_hand_with_room_for_a_hidden_card_is_not_checked():
    table = dealt("TS@1 3C@2 7D@D 9H@1 2S@2")
    table.move((table.lay("5H@2"), {"near": 0.9}))
    table.lay("TH@D")
    assert [(doubt["kind"], doubt["boxes"]) for doubt in table.report["doubts"]] == [("not_seen", [2])]


def test_a_hand_that_is_laid_on_a_card_of_a_round_that_was_closed_too_soon_is_not_certain():
    table = dealt("5H@1")
    table.key("bet 1 10")
    table.lay("8D@D 6C@1 9H@1 TH@D")
    assert table.report["status"] != "settled" or not table.report["certain"]


def test_a_double_whose_card_goes_to_another_box_is_not_paid_on_a_straight_hit():
    table = dealt("6H@1 5D@2 TD@3 7S@D 5C@1 6S@2 4S@3")
    across = table.lay("9D@1", angle=90)
    table.lay("5H@3")
    table.move((across, {"area": 2}))
    table.lay("9C@1 TC@D")
    assert table.multiples[0] == 1 or 1 in [box for doubt in table.report["doubts"] for box in doubt["boxes"]]
