import pytest

from assistant.cards import Card
from assistant.readers.table_camera.sightings import Found, Rested, Spot
from tests.follow.felt import Baize


def dealt(cards, rules="montmartre", **house):
    baize = Baize(rules, **house)
    baize.lay(cards)
    return baize


def test_with_no_keys_the_landings_tell_the_boxes_the_stands_and_the_results():
    baize = dealt("TS@2 5C@5 9D@D 9H@2 6S@5 9C@5 TH@D")
    assert [(box["box"], box["multiple"], box["net"]) for box in baize.report["boxes"]] == [
        (2, 0, None),
        (5, 1, None),
    ]
    assert baize.alerts == baize.questions == []


def test_the_sweep_ends_the_round_and_the_same_faces_then_count_again():
    baize = dealt("TS@1 9D@D 9H@1 TH@D")
    baize.clear()
    baize.lay("TS@1 9D@D")
    assert (baize.report["round"], baize.hands) == (2, ["TS"])


def test_a_card_never_seen_to_go_does_not_hold_up_the_next_round():
    baize = dealt("TS@1 9D@D 9H@1 TH@D")
    baize.clear("TS", "9D", "TH")
    baize.lay("TS@2")
    assert (baize.report["round"], baize.hands, baize.alerts) == (2, ["TS"], [])


def test_cards_that_come_to_rest_while_being_gathered_are_no_overdraw():
    baize = dealt("TS@1 9D@D 9H@1 TH@D")
    baize.clear("TS", "9H")
    baize.lay("9H@D")
    assert baize.alerts == []


def test_a_pair_is_split_up_to_four_hands_and_each_card_joins_the_hand_that_it_lies_on():
    baize = dealt("8S@1 6D@D 8H@1")
    baize.part("8S", "8H", by=0.8)
    baize.lay("8C@1", right=-0.8)
    baize.part("8S", "8C", about=-0.8)
    baize.lay("TS@1", right=-1.2)
    baize.lay("2C@1 9C@1", right=-0.4)
    baize.lay("8D@1", right=0.8)
    baize.part("8H", "8D", about=0.8)
    baize.lay("9H@1", right=0.4)
    baize.lay("AH@1", right=1.2)
    assert baize.hands == ["8S TS", "8C 2C 9C", "8H 9H", "8D AH"]
    assert baize.alerts == baize.questions == []


def test_the_hand_at_the_dealers_left_plays_first_whichever_card_it_got():
    baize = dealt("KS@1 6D@D TH@1")
    baize.part("TH", "KS")
    baize.lay("9C@1", right=-0.4)
    assert baize.hands == ["TH 9C", "KS"]


def test_a_bust_hand_cleared_early_stays_listed_and_its_faces_may_come_again():
    baize = dealt("TS@1 TC@2 9D@D 6H@1 4S@2 7C@1")
    baize.clear("TS", "6H", "7C")
    baize.lay("6H@2 TH@D")
    assert (baize.hands, baize.multiples) == (["TS 6H 7C", "TC 4S 6H"], [-1, 1])


@pytest.mark.parametrize(("sideways_doubles", "multiple"), [(True, 2), (False, 1)])
def test_a_sideways_card_doubles_where_the_house_says_so(sideways_doubles, multiple):
    baize = dealt("6S@1 9D@D 5H@1", double_sideways=sideways_doubles)
    baize.lay("9C@1", angle=88)
    baize.lay("TH@D")
    assert baize.multiples == [multiple]


def test_a_card_laid_straight_and_then_turned_sideways_doubles():
    baize = dealt("6S@1 9D@D 5H@1")
    baize.move((baize.lay("9C@1"), {"angle": 90}))
    baize.lay("TH@D")
    assert baize.multiples == [2]


@pytest.mark.parametrize(("later", "angle"), [("", 42), ("TH@D", 90)])
def test_a_card_turned_half_way_or_after_the_next_card_is_asked_about(later, angle):
    baize = dealt("6S@1 9D@D 5H@1")
    third = baize.lay("9C@1")
    if later:
        baize.lay(later)
    baize.move((third, {"angle": angle}))
    baize.move((third, {"near": 0.7}))
    assert baize.questions == ["doubled"]


def test_a_split_hand_doubled_before_its_second_card_is_flagged():
    baize = dealt("9S@1 9D@D 9H@1")
    baize.part("9S", "9H")
    baize.lay("AC@1", right=-0.4, angle=90)
    assert baize.alerts == ["illegal_action"]


def test_a_sideways_card_on_a_split_ace_is_no_double():
    baize = dealt("AS@1 9D@D AH@1")
    baize.part("AS", "AH")
    baize.lay("9C@1", right=-0.4, angle=90)
    baize.lay("9S@1", right=0.4, angle=90)
    baize.lay("TH@D")
    assert (baize.multiples, baize.alerts) == ([2], [])


@pytest.mark.parametrize(("answer", "multiple"), [("yes", 2), ("no", 1)])
def test_a_card_that_lies_askew_is_asked_about(answer, multiple):
    baize = dealt("6S@1 9D@D 5H@1")
    baize.lay("9C@1", angle=42)
    baize.lay("TH@D")
    assert baize.questions == ["doubled"]
    baize.answer(answer)
    assert (baize.multiples, baize.questions) == ([multiple], [])


def test_nothing_is_asked_where_the_rules_leave_no_choice():
    baize = dealt("TS@1 9D@D 5H@1", "italian")
    baize.lay("2C@1", angle=42)
    assert baize.questions == []


def test_a_pair_only_half_parted_is_asked_about():
    baize = dealt("8S@1 6D@D 8H@1")
    baize.part("8S", "8H", by=0.26)
    baize.lay("2C@1", right=-0.26)
    assert baize.questions == ["split"]
    baize.answer("yes")
    assert (baize.hands, baize.questions) == (["8S 2C", "8H"], [])


def test_a_card_taken_from_a_live_hand_is_asked_about_unless_it_is_put_back():
    baize = dealt("TS@1 9D@D 2H@1 3C@1")
    baize.clear("3C")
    assert baize.questions == ["card_left"]
    baize.lay("3C@1")
    assert (baize.hands, baize.questions) == (["TS 2H 3C"], [])
    baize.clear("3C")
    baize.answer("no")
    assert (baize.hands, baize.questions) == (["TS 2H 3C"], [])


def test_a_hand_cleared_with_no_bust_seen_is_asked_about():
    baize = dealt("TS@1 TC@2 9D@D 6H@1 QS@2")
    baize.clear("TS", "6H")
    baize.lay("TH@D")
    (question,) = baize.table.view()["questions"]
    baize.key(question["answers"][0]["line"].format(face="KC"))
    assert (question["code"], baize.hands, baize.questions) == ("cards_missing", ["TS 6H KC", "TC QS"], [])


def test_a_card_slid_to_the_next_box_goes_with_it():
    baize = dealt("TS@1 TC@2 9D@D 2H@1 4S@2")
    baize.move((baize.lay("5C@1"), {"area": 2}))
    assert baize.hands == ["TS 2H", "TC 4S 5C"]


def test_an_unsure_card_waits_for_a_name_from_the_croupier_or_a_better_look():
    baize = dealt("TS@1 9D@D")
    unsure = baize.lay("9H?@1")
    assert baize.questions == ["name_card"]
    baize.turn(unsure, "QH")
    assert (baize.hands, baize.alerts) == (["TS QH"], [])


def test_a_doubtful_suit_is_not_asked_about_where_no_money_turns_on_it():
    baize = dealt("TS@1 9D@D")
    baize.see(Rested, 99, Spot(1, 0, 0.3, 0), None, Card.parse("QS"), rank_is_sure=True)
    baize.lay("TH@D")
    assert (baize.hands, baize.multiples, baize.alerts, baize.questions) == (["TS Q*"], [1], [], [])


def test_the_hole_card_lies_face_down_until_it_is_turned():
    baize = dealt("TS@1 9D@D 9H@1", "american")
    hole = baize.lay("down@D")
    assert baize.report["status"] == "incomplete"
    baize.turn(hole, "8C")
    assert (baize.report["dealer"]["cards"], baize.multiples, baize.alerts) == (["9D", "8C"], [1], [])


def test_a_hole_card_tucked_out_of_sight_is_assumed_once_play_goes_on():
    baize = dealt("TS@1 9D@D 2H@1 7C@1 8C@D", "american")
    assert (baize.report["dealer"]["cards"], baize.multiples, baize.alerts) == (["9D", "8C"], [1], [])


def test_an_unseen_hole_card_is_named_when_it_shows_after_the_last_hand_ended_by_itself():
    baize = dealt("TS@1 9D@D 2H@1 9C@1 8C@D", "american")
    assert (baize.report["dealer"]["cards"], baize.multiples, baize.alerts) == (["9D", "8C"], [1], [])


def test_a_back_where_none_belongs_is_no_card():
    assert dealt("TS@1 down@D 9D@D down@3 9H@1 TH@D").alerts == []


def test_what_the_croupier_keyed_first_is_not_counted_again():
    baize = dealt("8S@1 6D@D 8H@1")
    baize.key("split; 2C")
    baize.part("8S", "8H")
    baize.lay("2C@1", right=-0.4)
    assert (baize.hands, baize.alerts) == (["8S 2C", "8H"], [])


def test_a_keyed_card_that_was_never_seen_does_not_swallow_one_of_another_rank():
    baize = dealt("5S@1 9D@D 2H@1")
    baize.key("3C")
    baize.see(Rested, 99, Spot(1, 0, 0.9, 0), None, Card.parse("QS"), rank_is_sure=True)
    assert baize.hands == ["5S 2H 3C Q*"]


def test_a_better_look_names_a_suit_that_was_left_open():
    baize = dealt("TS@1 9D@D")
    baize.see(Rested, 99, Spot(1, 0, 0.3, 0), None, Card.parse("QS"), rank_is_sure=True)
    baize.turn(99, "QC")
    assert (baize.hands, baize.alerts) == (["TS QC"], [])


def test_a_fix_or_an_undo_outlasts_later_sightings():
    baize = dealt("TS@1 9D@D")
    second, phantom = baize.lay("2H?@1"), baize.lay("3C@1")
    baize.key("undo; fix 3 4H")
    baize.turn(second, "2H")
    baize.move((second, {"near": 0.4}), (phantom, {"near": 0.7}))
    assert baize.hands == ["TS 4H"]


def test_a_restart_in_mid_round_counts_no_card_twice_and_still_sees_the_split():
    baize = dealt("8S@1 6D@D 8H@1")
    baize.restart()
    baize.part("8S", "8H")
    baize.lay("TC@1", right=-0.4)
    assert baize.hands == ["8S TC", "8H"]
    assert baize.alerts == baize.questions == []


def test_a_pair_that_was_parted_during_a_restart_is_asked_about():
    baize = dealt("8S@1 6D@D 8H@1")
    baize.tracked[baize.ids("8H")[0]] = Rested(0, 99, Spot(1, 0.84, 0, 0), Card.parse("8H"))
    baize.restart()
    baize.lay("2C@1")
    assert baize.questions == ["split"]


def test_a_card_that_lies_askew_is_still_asked_about_after_a_restart():
    baize = dealt("6S@1 9D@D 5H@1")
    baize.lay("9C@1", angle=42)
    baize.restart()
    assert baize.questions == ["doubled"]


def test_a_card_dealt_during_a_restart_is_asked_about():
    baize = dealt("8S@1 6D@D 2H@1")
    baize.tracked[99] = Rested(0, 99, Spot(1, 0, 0.6, 0), Card.parse("5C"))
    baize.restart()
    assert (baize.hands, baize.questions) == (["8S 2H"], ["cards_missing"])


def test_cards_printed_on_the_felt_are_neither_dealt_nor_waited_for():
    baize = Baize()
    baize.see(Found, (Rested(0, 99, Spot(0, 1, 0, 0), Card.parse("AS")),))
    baize.lay("TS@1 9D@D 9H@1 TH@D")
    baize.clear()
    assert (baize.table.game.round.felt.closed, baize.multiples) == (True, [0])


@pytest.mark.parametrize(
    ("cards", "alert"),
    [
        ("TS@1 9D@D 9H@1 TH@D 2C@D", "dealer_overdraw"),
        ("TS@1 9D@D 9H@1 2H@D", "dealer_underdraw"),
        ("TS@1 TC@2 9D@D 8S@2 QH@1 TH@D", "missed_box"),
        ("TS@1 TC@2 QH@1 8S@2 9D@D TH@D", "dealer_card_missed"),
    ],
)
def test_dealing_errors_raise_their_alerts(cards, alert):
    baize = dealt(cards)
    baize.clear()
    assert baize.alerts == [alert]


def test_parting_two_unequal_cards_is_an_illegal_split():
    baize = dealt("8S@1 6D@D 9H@1")
    baize.part("8S", "9H")
    assert baize.alerts == ["illegal_action"]
