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


def test_a_stated_hand_that_agreed_with_the_felt_and_then_does_not_is_a_doubt():
    table = dealt("TS@1 7D@D 9H@1")
    second = table.lay("KD@D", right=1)
    table.key("holds D 7D KD")
    table.wait()
    table.turn(second, "2C")
    assert table.doubts == ["differs"]


def test_the_dealers_cards_that_were_drawn_during_a_restart_follow_the_upcard():
    table = dealt("TH@1 2S@D 9C@1")
    with table.unseen():
        table.lay("TC@D", right=-0.8)
        table.lay("KD@D", right=-1.6)
    table.restart()
    assert (table.report["dealer"]["cards"], table.multiples) == (["2S", "TC", "KD"], [1])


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


def test_a_hand_that_is_stated_in_mid_play_and_never_seen_again_is_in_doubt():
    table = dealt("TS@1 7D@D 3H@1")
    table.key("holds 1 TS 2H")
    table.covered = {1}  # It takes a card under the dealer's arm.
    table.lay("KD@D")
    assert table.doubts == ["not_seen"]


@pytest.mark.parametrize(("hits", "multiples"), [("", [-1]), ("7C@1", [1])])
def test_a_misread_hand_that_is_stated_in_mid_play_is_certain_once_it_is_in_view(hits, multiples):
    table = dealt("TS@1 7D@D 3H@1")
    table.key("holds 1 TS 2H")
    table.lay(f"{hits} KD@D")
    assert (table.multiples, table.report["certain"]) == (multiples, True)


def test_a_finished_hand_that_is_stated_needs_no_view():
    table = dealt("TS@1 7D@D 3H@1")
    table.covered = {1}
    table.lay("KD@D")
    table.key("holds 1 TS 3H 7C")
    assert (table.multiples, table.report["certain"]) == ([1], True)


def test_a_second_card_that_comes_after_another_boxs_hit_may_lie_on_one_that_was_never_seen():
    table = dealt("6C@1 4C@2 QC@D 2C@1")
    table.covered = {2}
    table.lay("TS@1")
    table.covered = set()
    table.lay("9S@2 KS@D")
    table.clear()
    assert (table.hands, table.alerts) == (["6C 2C TS", "4C 9S"], [])
    assert table.report["doubts"] == [{"kind": "not_seen", "boxes": [2]}]
