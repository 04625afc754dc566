"""Cards that pause, are slid or spread again, or leave their hands."""

import pytest

from tests.follow.felt import WatchedTable, dealt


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


@pytest.mark.parametrize("after_the_result", [False, True])
def test_a_bust_that_is_cleared_and_put_back_blames_nobody(after_the_result):
    table = dealt("TS@1 TC@2 7D@D 6H@1 9S@2 KC@1")
    table.clear("TS", "6H", "KC")
    table.lay("KD@D TS@1 6H@1 KC@1" if after_the_result else "TS@1 6H@1 KC@1 KD@D")
    assert (table.hands, table.multiples, table.alerts) == (["TS 6H KC", "TC 9S"], [-1, 1], [])
    assert table.report["certain"]


@pytest.mark.parametrize("lifted", [False, True])
def test_two_first_cards_that_change_places_are_followed(lifted):
    table = dealt("TS@1 5C@2 4D@3")
    if lifted:
        table.clear("TS", "5C")
        table.lay("5C@1 TS@2")
    else:
        table.move(*zip(table.ids("TS", "5C"), ({"area": 2}, {"area": 1}), strict=True))
    table.lay("7D@D 9H@1 9S@2 TH@3 KD@D")
    assert (table.hands, table.multiples, table.alerts) == (["5C 9H", "TS 9S", "4D TH"], [-1, 1, -1], [])
    assert table.report["certain"]


def test_a_card_that_shows_late_from_under_an_arm_blames_nobody():
    table = WatchedTable()
    table.key("bet 1 10; bet 2 10")
    table.covered, table.pace = {1}, 1
    table.lay("8S@2 2C@1")
    table.covered = set()
    table.lay("7D@D 9H@1 9S@2")
    assert (table.hands, table.alerts) == (["2C 9H", "8S 9S"], [])


def test_a_first_card_that_is_lost_from_view_and_comes_back_blames_nobody():
    table = WatchedTable()
    table.key("bet 1 10; bet 2 10")
    table.lay("JH@1", held=True)
    table.clear("JH")
    table.lay("TS@2 7D@D JH@1 9H@1 8S@2 KD@D")
    assert (table.hands, table.multiples, table.alerts) == (["JH 9H", "TS 8S"], [1, 1], [])


def test_a_dealer_is_not_blamed_for_drawing_to_a_hand_that_no_longer_lies_as_it_was_read():
    table = dealt("TS@1 QD@D 9H@1")
    table.lay("9D@D", right=1)
    table.clear("QD")
    table.lay("2C@D", right=2)
    assert (table.alerts, table.report["certain"]) == ([], False)
