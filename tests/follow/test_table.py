import pytest

from tests.follow.felt import WatchedTable, dealt


def test_with_no_keys_the_landings_tell_the_boxes_the_stands_and_the_results():
    table = dealt("TS@2 5C@5 9D@D 9H@2 6S@5 9C@5 TH@D")
    assert [(box["box"], box["multiple"], box["net"]) for box in table.report["boxes"]] == [
        (2, 0, None),
        (5, 1, None),
    ]
    assert table.alerts == table.questions == []


def test_the_sweep_ends_the_round_and_the_same_faces_then_count_again():
    table = dealt("TS@1 9D@D 9H@1 TH@D")
    table.clear()
    table.lay("TS@1 9D@D")
    assert (table.report["round"], table.hands) == (2, ["TS"])


def test_a_card_never_seen_to_go_does_not_hold_up_the_next_round():
    table = dealt("TS@1 9D@D 9H@1 TH@D")
    table.clear("TS", "9D", "TH")
    table.lay("TS@2")
    assert (table.report["round"], table.hands, table.alerts) == (2, ["TS"], [])


def test_cards_that_come_to_rest_while_being_gathered_are_no_overdraw():
    table = dealt("TS@1 9D@D 9H@1 TH@D")
    table.clear("TS", "9H")
    table.lay("9H@D")
    assert table.alerts == []


def test_a_pair_is_split_up_to_four_hands_and_each_card_joins_the_hand_that_it_lies_on():
    table = dealt("8S@1 6D@D 8H@1")
    table.part("8S", "8H", by=0.8)
    table.lay("8C@1", right=-0.8)
    table.part("8S", "8C", about=-0.8)
    table.lay("TS@1", right=-1.2)
    table.lay("2C@1 9C@1", right=-0.4)
    table.lay("8D@1", right=0.8)
    table.part("8H", "8D", about=0.8)
    table.lay("9H@1", right=0.4)
    table.lay("AH@1", right=1.2)
    assert table.hands == ["8S TS", "8C 2C 9C", "8H 9H", "8D AH"]
    assert table.alerts == table.questions == []


def test_the_hand_at_the_dealers_left_plays_first_whichever_card_it_got():
    table = dealt("KS@1 6D@D TH@1")
    table.part("TH", "KS")
    table.lay("9C@1", right=-0.4)
    assert (table.hands, table.report["mends"]) == (["TH 9C", "KS"], [])


def test_a_bust_hand_cleared_early_stays_listed_and_its_faces_may_come_again():
    table = dealt("TS@1 TC@2 9D@D 6H@1 4S@2 7C@1")
    table.clear("TS", "6H", "7C")
    table.lay("6H@2 TH@D")
    assert (table.hands, table.multiples) == (["TS 6H 7C", "TC 4S 6H"], [-1, 1])


@pytest.mark.parametrize(("sideways_doubles", "multiple"), [(True, 2), (False, 1)])
def test_a_sideways_card_doubles_where_the_house_says_so(sideways_doubles, multiple):
    table = dealt("6S@1 9D@D 5H@1", double_sideways=sideways_doubles)
    table.lay("9C@1", angle=88)
    table.lay("TH@D")
    assert table.multiples == [multiple]


def test_a_card_laid_straight_and_then_turned_sideways_doubles():
    table = dealt("6S@1 9D@D 5H@1")
    table.move((table.lay("9C@1"), {"angle": 90}))
    table.lay("TH@D")
    assert table.multiples == [2]


@pytest.mark.parametrize(("later", "angle"), [("", 42), ("TH@D", 90)])
def test_a_card_turned_half_way_or_after_the_next_card_is_asked_about(later, angle):
    table = dealt("6S@1 9D@D 5H@1")
    third = table.lay("9C@1")
    if later:
        table.lay(later)
    table.move((third, {"angle": angle}))
    table.move((third, {"near": 0.7}))
    assert table.questions == ["doubled"]


def test_a_split_is_seen_though_the_first_cards_move_was_missed():
    table = dealt("8S@1 6D@D 8H@1")
    table.move((*table.ids("8H"), {"right": 0.38, "near": 0}))
    table.lay("2C@1", right=-0.2)
    assert table.questions == ["split"]
    table.lay("9C@1", right=0.5)
    assert table.hands == ["8S 2C", "8H 9C"]


def test_a_card_that_pauses_over_another_box_is_dealt_where_it_lands():
    table = dealt("TS@1 TC@2 6D@D 2H@1 3H@2")
    table.lay("5C@2", right=1.5)
    table.clear("5C")
    table.lay("5C@1")
    assert (table.hands, table.alerts) == (["TS 2H 5C", "TC 3H"], [])


def test_a_split_hand_doubled_before_its_second_card_is_flagged():
    table = dealt("9S@1 9D@D 9H@1")
    table.part("9S", "9H")
    table.lay("AC@1", right=-0.4, angle=90)
    assert table.alerts == ["illegal_action"]


def test_a_sideways_card_on_a_split_ace_is_no_double():
    table = dealt("AS@1 9D@D AH@1")
    table.part("AS", "AH")
    table.lay("9C@1", right=-0.4, angle=90)
    table.lay("9S@1", right=0.4, angle=90)
    table.lay("TH@D")
    assert (table.multiples, table.alerts) == ([2], [])


@pytest.mark.parametrize(("answer", "multiple"), [("yes", 2), ("no", 1)])
def test_a_card_that_lies_askew_is_asked_about(answer, multiple):
    table = dealt("6S@1 9D@D 5H@1")
    table.lay("9C@1", angle=42)
    table.lay("TH@D")
    assert table.questions == ["doubled"]
    table.answer(answer)
    assert (table.multiples, table.questions) == ([multiple], [])


def test_nothing_is_asked_where_the_rules_leave_no_choice():
    table = dealt("TS@1 9D@D 5H@1", "italian")
    table.lay("2C@1", angle=42)
    assert table.questions == []


def test_a_pair_only_half_parted_is_asked_about():
    table = dealt("8S@1 6D@D 8H@1")
    table.part("8S", "8H", by=0.26)
    table.lay("2C@1", right=-0.26)
    assert table.questions == ["split"]
    table.answer("yes")
    assert (table.hands, table.questions) == (["8S 2C", "8H"], [])


def test_a_card_taken_from_a_live_hand_is_asked_about_unless_it_is_put_back():
    table = dealt("TS@1 9D@D 2H@1 3C@1")
    table.clear("3C")
    assert table.questions == ["card_left"]
    table.lay("3C@1")
    assert (table.hands, table.questions) == (["TS 2H 3C"], [])
    table.clear("3C")
    table.answer("no")
    assert (table.hands, table.questions) == (["TS 2H 3C"], [])


def test_a_hand_cleared_with_no_bust_seen_is_asked_about():
    table = dealt("TS@1 TC@2 9D@D 6H@1 QS@2")
    table.clear("TS", "6H")
    table.lay("TH@D")
    (question,) = table.view["questions"]
    table.key(question["answers"][0]["line"].format(face="KC"))
    assert (question["code"], table.hands, table.questions) == ("cards_missing", ["TS 6H KC", "TC QS"], [])


def test_a_card_slid_to_the_next_box_goes_with_it():
    table = dealt("TS@1 TC@2 9D@D 2H@1 4S@2")
    table.move((table.lay("5C@1"), {"area": 2}))
    assert table.hands == ["TS 2H", "TC 4S 5C"]


def test_an_unsure_card_waits_for_a_name_from_the_croupier_or_a_better_look():
    table = dealt("TS@1 9D@D")
    unsure = table.lay("9H?@1")
    assert table.questions == ["name_card"]
    table.turn(unsure, "QH")
    assert (table.hands, table.alerts) == (["TS QH"], [])


def test_a_doubtful_suit_is_not_asked_about_where_no_money_turns_on_it():
    table = dealt("TS@1 9D@D")
    table.lay("QS*@1")
    table.lay("TH@D")
    assert (table.hands, table.multiples, table.alerts, table.questions) == (["TS Q*"], [1], [], [])


def test_the_hole_card_lies_face_down_until_it_is_turned():
    table = dealt("TS@1 9D@D 9H@1", "american")
    hole = table.lay("down@D")
    assert table.report["status"] == "incomplete"
    table.turn(hole, "8C")
    assert (table.report["dealer"]["cards"], table.multiples, table.alerts) == (["9D", "8C"], [1], [])


def test_a_hole_card_tucked_out_of_sight_is_assumed_once_play_goes_on():
    table = dealt("TS@1 9D@D 2H@1 7C@1 8C@D", "american")
    assert (table.report["dealer"]["cards"], table.multiples, table.alerts) == (["9D", "8C"], [1], [])


def test_an_unseen_hole_card_is_named_when_it_shows_after_the_last_hand_ended_by_itself():
    table = dealt("TS@1 9D@D 2H@1 9C@1 8C@D", "american")
    assert (table.report["dealer"]["cards"], table.multiples, table.alerts) == (["9D", "8C"], [1], [])


def test_a_back_where_none_belongs_is_no_card():
    assert dealt("TS@1 down@D 9D@D down@3 9H@1 TH@D").alerts == []


def test_what_the_croupier_keyed_first_is_not_counted_again():
    table = dealt("8S@1 6D@D 8H@1")
    table.key("split; 2C")
    table.part("8S", "8H")
    table.lay("2C@1", right=-0.4)
    assert (table.hands, table.alerts) == (["8S 2C", "8H"], [])


def test_a_keyed_card_that_was_never_seen_does_not_swallow_one_of_another_rank():
    table = dealt("5S@1 9D@D 2H@1")
    table.key("3C")
    table.lay("QS*@1")
    assert table.hands == ["5S 2H 3C Q*"]


def test_a_better_look_names_a_suit_that_was_left_open():
    table = dealt("TS@1 9D@D")
    table.turn(table.lay("QS*@1"), "QC")
    assert (table.hands, table.alerts) == (["TS QC"], [])


def test_a_fix_or_an_undo_outlasts_later_sightings():
    table = dealt("TS@1 9D@D")
    second, phantom = table.lay("2H?@1"), table.lay("3C@1")
    table.key("undo; fix 3 4H")
    table.turn(second, "2H")
    table.move((second, {"near": 0.4}), (phantom, {"near": 0.7}))
    assert table.hands == ["TS 4H"]


def test_a_restart_in_mid_round_counts_no_card_twice_and_still_sees_the_split():
    table = dealt("8S@1 6D@D 8H@1")
    table.restart()
    table.part("8S", "8H")
    table.lay("TC@1", right=-0.4)
    assert table.hands == ["8S TC", "8H"]
    assert table.alerts == table.questions == []


def test_a_pair_that_was_parted_during_a_restart_is_asked_about():
    table = dealt("8S@1 6D@D 8H@1")
    with table.unseen():
        table.move((*table.ids("8H"), {"right": 0.84, "near": 0}))
    table.restart()
    table.lay("2C@1")
    assert table.questions == ["split"]


def test_a_card_that_lies_askew_is_still_asked_about_after_a_restart():
    table = dealt("6S@1 9D@D 5H@1")
    table.lay("9C@1", angle=42)
    table.restart()
    assert table.questions == ["doubled"]


def test_a_doubt_is_journalled_and_outlives_a_restart():
    table = dealt("TS@1 9D@D 2H@1 3C@1")
    table.clear("3C")
    table.restart()
    assert "card_left" in table.questions


def test_a_card_dealt_during_a_restart_joins_its_hand():
    table = dealt("8S@1 6D@D 2H@1")
    with table.unseen():
        table.lay("5C@1")
    table.restart()
    assert (table.hands, table.questions) == (["8S 2H 5C"], [])


def test_another_round_found_after_a_restart_is_asked_about_and_blames_nobody():
    table = dealt("8S@1 6D@D 2H@1")
    with table.unseen():
        table.clear()
        table.lay("5C@1 TD@D 4C@1")
    table.restart()
    assert (table.hands, table.questions, table.alerts) == (["8S 2H"], ["cards_missing"], [])


@pytest.mark.parametrize("printed", ["AS@D", "AS@1", "AS@2"])
def test_cards_printed_on_the_felt_are_neither_dealt_nor_waited_for(printed):
    table = WatchedTable()
    with table.unseen():
        table.lay(printed, right=1)
    table.restart()
    table.lay("TS@1 9D@D 9H@1 TH@D")
    table.clear("TS", "9D", "9H", "TH")
    assert (table.table.game.round.felt.closed, table.multiples) == (True, [0])
    assert (table.report["round"], table.report["certain"]) == (1, True)


def test_print_that_is_covered_and_shows_again_is_still_print():
    table = WatchedTable()
    with table.unseen():
        table.lay("AS@1", right=1)
    table.restart()
    table.lay("TS@1 9D@D")
    table.clear("AS")
    table.lay("AS@1", right=1)
    table.lay("9H@1 TH@D")
    table.wait(3)
    assert (table.multiples, table.alerts) == ([0], [])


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
    table = dealt(cards)
    table.clear()
    assert table.alerts == [alert]


def test_parting_two_unequal_cards_is_an_illegal_split():
    table = dealt("8S@1 6D@D 9H@1")
    table.part("8S", "9H")
    assert table.alerts == ["illegal_action"]
