"""Doubles, splits and surrenders, where the keys and the felt may disagree."""

import pytest

from tests.follow.felt import dealt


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


def test_a_double_whose_card_goes_to_another_box_is_not_paid_on_a_straight_hit():
    table = dealt("6H@1 5D@2 TD@3 7S@D 5C@1 6S@2 4S@3")
    across = table.lay("9D@1", angle=90)
    table.lay("5H@3")
    table.move((across, {"area": 2}))
    table.lay("9C@1 TC@D")
    assert table.multiples[0] == 1 or 1 in [box for doubt in table.report["doubts"] for box in doubt["boxes"]]


def test_a_card_that_is_squared_up_after_the_next_is_dealt_is_no_certain_double():
    table = dealt("6H@1 TD@2 7S@D 5C@1 4S@2")
    card = table.lay("9D@1", angle=90)
    table.lay("5H@2")
    table.move((card, {"angle": 0}))
    table.lay("TC@D")
    assert {tuple(doubt["boxes"]) for doubt in table.report["doubts"]} == {(1,)}
