"""What the stacks at the betting spots tell: who plays, who doubles, who cheats, and who is paid wrongly."""

import pytest

from assistant.game import report_of
from assistant.readers.table_camera.sightings import StacksSeen
from tests.follow.felt import staked

WINS, LOSES, PUSHES = "TS@1 9D@D QH@1 TH@D", "TS@1 9D@D 8H@1 TH@D", "TS@1 9D@D 9H@1 TH@D"


def in_play(table):
    return [box["box"] for box in table.view["boxes"] if box["in_play"]]


def alerts_once_the_next_deal_begins(table):
    table.lay("2C@2")
    return [
        (alert["kind"], alert["box"], alert.get("how"), alert.get("quiet"))
        for alert in report_of(table.table.game.previous)["alerts"]
    ]


def mispays(table):
    return [(alert["box"], alert["how"]) for alert in table.view["mispays"]]


def test_boxes_are_in_play_before_the_first_card_and_out_once_their_stakes_go():
    table = staked(1, 3)
    assert in_play(table) == [1, 3]
    table.chips(3, "player", -1)
    assert in_play(table) == [1]


def test_a_box_that_was_seen_empty_may_still_be_dealt_to():
    table = staked(1, 2)
    table.chips(2, "player", -1)
    table.lay("TS@1 TC@2 9D@D")
    assert (table.hands, table.alerts) == (["TS", "TC"], [])


def test_a_keyed_amount_is_neither_wiped_nor_cleared():
    table = staked()
    table.key("bet 1 25;bet 2 10")
    table.chips(1, "player", 1)
    assert [box["stake"] for box in table.report["boxes"]] == ["25.00", "10.00"]


def test_a_box_that_the_croupier_cleared_stays_out():
    table = staked(1, 2)
    table.key("clear 2")
    table.lay(WINS)
    assert (table.hands, table.alerts) == (["TS QH"], [])


def test_a_staked_box_that_gets_no_card_was_missed():
    table = staked(1, 2)
    table.lay("TS@1 9D@D")
    assert table.alerts == ["missed_box"]


def test_winnings_that_lie_there_open_no_round_but_play_if_they_are_left():
    table = staked(1)
    table.lay(WINS)
    table.chips(1, "dealer", 1)
    table.clear()
    assert table.view["round"] == 1
    table.chips(2, "player", 1)
    assert (table.view["round"], in_play(table)) == (2, [1, 2])


def test_a_shoe_deals_to_the_boxes_that_have_stakes():
    table = staked(1, 3, with_shoe=True)
    table.pull("TS")
    table.pull("4C")
    assert [(box["box"], box["hands"][0]["cards"]) for box in table.report["boxes"]] == [
        (1, ["TS"]),
        (3, ["4C"]),
    ]


@pytest.mark.parametrize("sideways_doubles", [True, False])
def test_a_second_stack_doubles_a_hand_whose_card_lies_straight(sideways_doubles):
    table = staked(1, double_sideways=sideways_doubles)
    table.lay("5S@1 9D@D 6H@1")
    table.chips(1, "player", 1)
    table.lay("9C@1 TH@D")
    assert (table.multiples, table.alerts, table.report["certain"]) == ([2], [], True)


def test_a_second_stack_that_shows_only_after_the_card_still_doubles():
    table = staked(1)
    table.lay("5S@1 9D@D 6H@1")
    table.hide(1)
    hidden_at = table.at
    table.lay("9C@1")
    table.spots[1] = StacksSeen(1, True, 2, True, by_player=2, changed_after=hidden_at)
    table.wait()
    table.lay("TH@D")
    assert (table.multiples, table.alerts) == ([2], [])


def test_a_hit_whose_spot_was_hidden_is_not_certain():
    table = staked(1)
    table.lay("5S@1 9D@D 6H@1")
    table.hide(1)
    table.lay("9C@1 TH@D")
    table.clear()
    assert (table.multiples, table.doubts) == ([1], ["not_seen"])


@pytest.mark.parametrize("by", ["dealer", "nobody"])
def test_a_stack_that_no_player_was_seen_to_add_is_asked_about(by):
    table = staked(1)
    table.lay("5S@1 9D@D 6H@1")
    table.chips(1, by, 1)
    table.lay("9C@1 TH@D")
    assert (table.questions, table.alerts) == (["doubled"], [])


@pytest.mark.parametrize("keyed", [True, False])
def test_a_stack_that_may_be_insurance_is_asked_about(keyed):
    table = staked(1)
    table.lay("5S@1 AD@D 6H@1")
    if keyed:
        table.key("insure 1")
    table.chips(1, "player", 1)
    table.lay("9C@1 8H@D")
    assert (table.multiples, table.questions, table.alerts) == ([1], ["doubled"], [])


def test_insurance_that_shows_only_once_play_has_begun_is_asked_about():
    table = staked(1, 2)
    table.lay("2S@1 5S@2 AD@D 2H@1 6H@2")
    table.hide(2)
    hidden_at = table.at
    table.lay("5C@1 TC@1")
    table.spots[2] = StacksSeen(2, True, 2, True, by_player=2, changed_after=hidden_at)
    table.lay("9C@2 8H@D")
    assert (table.multiples, table.questions) == ([0, 1], ["doubled"])


def test_under_an_ace_a_stack_that_comes_once_play_has_begun_is_a_double():
    table = staked(1, 2)
    table.lay("2S@1 5S@2 AD@D 2H@1 6H@2 5C@1 TC@1")
    table.chips(2, "player", 1)
    table.lay("9C@2 8H@D")
    assert (table.multiples, table.report["certain"]) == ([0, 2], True)


def test_a_double_whose_stack_goes_with_no_hand_seen_is_in_doubt():
    table = staked(1)
    table.lay("5S@1 9D@D 6H@1")
    table.chips(1, "player", 1)
    table.lay("9C@1")
    table.chips(1, "nobody", -1)
    table.lay("TH@D")
    table.wait(1)
    assert table.doubts == ["differs", "not_seen"]


@pytest.mark.parametrize(
    ("chips", "doubts"),
    [({}, ["differs", "not_seen"]), ({"more": 1}, []), ({"exchanged": 1}, [])],
    ids=["no stack", "a stack beside", "a stack on top"],
)
def test_a_keyed_double_whose_card_lies_straight_needs_its_stack(chips, doubts):
    table = staked(1)
    table.lay("5S@1 9D@D 6H@1")
    table.chips(1, "player", **chips)
    table.key("double")
    table.lay("9C@1 TH@D")
    table.wait(1)
    assert (table.multiples, table.doubts) == ([2], doubts)


def test_a_doubles_stack_that_shows_only_after_the_result_leaves_the_payout_watched():
    table = staked(1)
    table.lay("5S@1 9D@D 6H@1")
    table.hide(1)
    table.key("double")
    table.lay("2C@1 TH@D")
    table.wait(3)
    table.spots[1] = StacksSeen(1, True, 2, True, by_player=2)
    table.wait()
    table.chips(1, "dealer", 2)
    assert mispays(table) == [(1, "paid")]


def test_a_stack_that_comes_after_the_result_under_both_hands_is_the_dealers():
    table = staked(1)
    table.lay(LOSES)
    table.chips(1, "player", 1, unclear=1)
    assert mispays(table) == [(1, "paid")]


def test_the_stacks_of_a_split_and_of_its_double_are_no_late_bet():
    table = staked(1)
    table.lay("8S@1 9D@D 8H@1")
    table.chips(1, "player", 1)
    table.part("8S", "8H")
    table.lay("3C@1", right=-0.42)
    table.chips(1, "player", 1)
    table.lay("TC@1", right=-0.42)
    table.lay("2C@1 TD@1", right=0.42)
    table.lay("TH@D")
    assert (table.hands, table.multiples, table.alerts) == (["8S 3C TC", "8H 2C TD"], [3], [])


@pytest.mark.parametrize("hits", ["", "2C@1 3C@1"], ids=["and a stand", "and two hits"])
def test_a_further_stack_with_no_double_is_a_late_bet(hits):
    table = staked(1)
    table.lay("TS@1 9D@D 5H@1")
    table.chips(1, "player", 1)
    table.lay(f"{hits} TH@D")
    assert (table.alerts, table.multiples) == (["late_bet"], [1 if hits else -1])


def test_a_stack_that_comes_after_the_only_hit_is_a_late_bet_and_no_double():
    table = staked(1)
    table.lay("5S@1 9D@D 6H@1 9C@1")
    table.chips(1, "player", 1)
    table.lay("TH@D")
    assert (table.alerts, table.multiples) == (["late_bet"], [1])


@pytest.mark.parametrize("change", [{"exchanged": 1}, {"more": -1}], ids=["capped", "taken back"])
def test_a_stake_that_a_player_changes_is_a_late_bet_at_once(change):
    table = staked(1)
    table.lay("TS@1 9D@D")
    table.chips(1, "player", **change)
    assert [(alert["kind"], alert["box"]) for alert in table.view["alerts"]] == [("late_bet", 1)]


def test_a_winner_that_is_capped_before_it_is_paid_is_a_late_bet():
    table = staked(1)
    table.lay(WINS)
    table.chips(1, "player", exchanged=1)
    assert table.alerts == ["late_bet"]


def test_a_stake_that_was_being_put_down_as_the_first_card_came_is_not_late():
    table = staked(1)
    table.hide(2)
    table.lay("TS@1")
    table.chips(2, "player", 1)
    table.hide(2, False)
    table.lay("TC@2 9D@D QH@1 QD@2 TH@D")
    assert table.alerts == []


def test_the_next_stake_of_a_box_that_has_bust_is_no_late_bet():
    table = staked(1, 2)
    table.lay("TS@1 TC@2 9D@D 5H@1 QD@2 KC@1")
    table.chips(1, "dealer", -1)
    table.chips(1, "player", 1)
    table.lay("TH@D")
    assert (table.alerts, table.view["paid"]) == ([], [1])


@pytest.mark.parametrize(
    ("cards", "moved", "how"),
    [
        (LOSES, 1, "paid"),
        (LOSES, 0, "left"),
        (WINS, -1, "taken"),
        (WINS, 0, "unpaid"),
        (PUSHES, -1, "taken"),
        (PUSHES, 1, "paid"),
    ],
)
def test_a_mispay_is_quiet_until_the_next_deal(cards, moved, how):
    table = staked(1)
    table.lay(cards)
    table.chips(1, "dealer", moved)
    assert mispays(table) == [(1, how)] * bool(moved)
    table.clear()
    assert (mispays(table), table.view["alerts"], table.view["paid"]) == ([(1, how)], [], [])
    table.chips(1, "player", -table.spots[1].stacks)
    table.chips(2, "player", 1)
    assert mispays(table) == [(1, how)]
    assert alerts_once_the_next_deal_begins(table) == [("mispay", 1, how, None)]


@pytest.mark.parametrize(("cards", "moved"), [(LOSES, -1), (WINS, 1), (PUSHES, 0)])
def test_a_box_that_is_settled_rightly_is_ticked_off(cards, moved):
    table = staked(1)
    table.lay(cards)
    assert table.view["paid"] == []
    table.chips(1, "dealer", moved)
    table.chips(1, "player", -table.spots[1].stacks)
    table.clear()
    assert table.view["paid"] == [1]
    assert alerts_once_the_next_deal_begins(table) == []


@pytest.mark.parametrize(("cards", "wrong", "right"), [(LOSES, 1, -2), (WINS, -1, 2), (WINS, 0, 1)])
def test_a_mispay_that_is_put_right_is_no_alert(cards, wrong, right):
    table = staked(1)
    table.lay(cards)
    table.chips(1, "dealer", wrong)
    table.clear()
    table.chips(2, "player", 1)
    table.chips(1, "dealer", right)
    assert mispays(table) == []
    assert alerts_once_the_next_deal_begins(table) == []


def test_a_mispay_stands_after_a_while_though_no_deal_follows():
    table = staked(1)
    table.lay(WINS)
    table.clear()
    assert table.report["alerts"][0]["quiet"]
    table.wait(21)
    assert table.report["alerts"] == [{"kind": "mispay", "fault": "dealing", "box": 1, "how": "unpaid"}]


def test_half_of_a_lost_double_that_is_left_is_a_mispay():
    table = staked(1)
    table.lay("5S@1 9D@D 6H@1")
    table.chips(1, "player", 1)
    table.lay("2C@1 TH@D")
    table.chips(1, "dealer", -1)
    table.clear()
    assert mispays(table) == [(1, "left")]


@pytest.mark.parametrize(("taken", "alerts"), [(2, []), (1, ["mispay"])])
def test_next_round_keyed_before_the_chips_move_is_no_sweep(taken, alerts):
    table = staked(1)
    table.lay("5S@1 9D@D 6H@1")
    table.chips(1, "player", 1)
    table.lay("2C@1 TH@D")
    table.key("carry")
    table.wait()
    assert not table.table.game.previous.stacks[1].swept
    for _ in range(taken):
        table.chips(1, "dealer", -1)
    table.clear()
    table.lay("9S@1")
    assert [alert["kind"] for alert in report_of(table.table.game.previous)["alerts"]] == alerts


def test_a_payout_that_was_ticked_off_stays_so_when_the_view_is_then_spoilt():
    table = staked(1)
    table.lay(WINS)
    table.chips(1, "dealer", 1)
    table.chips(1, "nobody", -2, unclear=1)
    assert table.view["paid"] == [1]


def test_there_is_no_alert_with_no_clear_view_of_the_spot():
    table = staked(1)
    table.lay(WINS)
    table.hide(1)
    table.clear()
    assert alerts_once_the_next_deal_begins(table) == []


@pytest.mark.parametrize("change", [{"by": "player", "unclear": 1}, {"by": "nobody"}])
def test_there_is_no_alert_if_the_dealer_may_have_paid_out_of_view(change):
    table = staked(1)
    table.lay(WINS)
    table.chips(1, more=-1, **change)
    table.clear()
    assert alerts_once_the_next_deal_begins(table) == []


@pytest.mark.parametrize("is_swept", [False, True])
def test_a_winner_that_the_dealer_handled_is_neither_unpaid_nor_ticked_off(is_swept):
    table = staked(1)
    table.lay(WINS)
    if is_swept:
        table.clear()
    table.chips(1, "dealer", handled=1)
    table.chips(1, "player", -1)
    table.clear()
    assert (mispays(table), table.view["paid"]) == ([], [])
    assert alerts_once_the_next_deal_begins(table) == []


def test_a_blackjack_that_was_handled_before_the_result_is_not_unpaid():
    table = staked(1, 2)
    table.lay("AS@1 TC@2 9D@D KH@1 QD@2")
    table.chips(1, "dealer", handled=1)
    table.lay("TH@D")
    table.clear()
    assert mispays(table) == [(2, "unpaid")]


@pytest.mark.parametrize(("cards", "moved", "how"), [(LOSES, 0, "left"), (WINS, -1, "taken")])
def test_handling_excuses_nothing_that_was_seen(cards, moved, how):
    table = staked(1)
    table.lay(cards)
    table.chips(1, "dealer", moved, handled=1)
    table.clear()
    assert mispays(table) == [(1, how)]


def test_a_stake_that_was_only_squared_in_play_is_still_unpaid():
    table = staked(1)
    table.lay("TS@1 9D@D")
    table.chips(1, "dealer", handled=1)
    table.lay("QH@1 TH@D")
    table.clear()
    assert mispays(table) == [(1, "unpaid")]


def test_there_is_no_alert_if_the_cards_were_never_in_clear_view():
    table = staked(1)
    table.covered = {0}
    table.lay(WINS)
    table.chips(1, "dealer", -1)
    assert mispays(table) == []


def test_a_side_stake_that_nobody_keyed_may_be_taken_or_paid():
    table = staked(1, 1)
    table.lay("TS@1 9D@D QH@1")
    table.chips(1, "dealer", -1)
    table.lay("TH@D")
    table.chips(1, "dealer", 1)
    table.clear()
    assert alerts_once_the_next_deal_begins(table) == []


def test_a_mispay_may_have_been_put_right_during_a_restart():
    table = staked(1)
    table.lay(LOSES)
    table.chips(1, "dealer", 1)
    table.clear()
    table.restart()
    assert alerts_once_the_next_deal_begins(table) == []


@pytest.mark.parametrize(("more", "doubt"), [(0, "not_seen"), (1, "doubled")])
def test_a_hit_at_a_spot_whose_stake_cannot_be_made_out_is_not_certain(more, doubt):
    table = staked()
    table.lay("5S@1 9D@D 6H@1")
    table.chips(1, "player", more)
    table.lay("9C@1 TH@D")
    assert (table.multiples, doubt in table.doubts) == ([1], True)


def test_the_split_stack_of_a_bettor_behind_whom_nobody_keyed_is_no_certain_double():
    table = staked(1, 1)
    table.lay("8S@1 9D@D 8H@1")
    table.chips(1, "player", 2)
    table.part("8S", "8H")
    table.lay("3C@1 9C@1", right=-0.42)
    table.lay("TD@1", right=0.42)
    table.lay("8D@D")
    assert (table.multiples, table.questions) == ([2], ["doubled"])


def test_a_double_stack_that_is_taken_back_is_no_late_bet():
    table = staked(1)
    table.lay("5S@1 9D@D 6H@1")
    table.chips(1, "player", 1)
    table.chips(1, "player", -1)
    table.lay("9C@1 TH@D")
    assert (table.multiples, table.alerts) == ([1], [])


def test_change_that_is_put_beside_a_settled_spot_is_no_mispay():
    table = staked(1)
    table.lay(LOSES)
    table.chips(1, "dealer", -1)
    table.clear()
    table.chips(1, "dealer", 2)
    assert alerts_once_the_next_deal_begins(table) == []
