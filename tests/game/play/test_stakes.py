"""Boxes that play with no amount, the amounts that are asked for, and a bet sensor's."""

import pytest

from assistant.game import Game, parse
from tests.game.helpers import Play

WIN = "TS 7D TH; stand; KC"
BLACKJACK = "AS 7D KH"


def wanted(play):
    return [(each["box"], each["bettor"], each["why"]) for each in play.view["wanted"]]


def amounts(play):
    return [payout["amount"] for payout in play.view["settlement"]]


def stakes(play):
    boxes = [box for box in play.view["boxes"] if box["in_play"]]
    return {box["box"]: [wager["stake"] for wager in box["wagers"]] for box in boxes}


def give(play, amount):
    return play.then(play.view["wanted"][0]["line"].format(amount=amount))


def offered(play):
    return {action["code"] for action in play.view["actions"]} & {"carry", "repeat"}


def test_boxes_carry_over_with_no_amount_unless_the_house_keys_every_stake():
    played = "bet 2 10; behind 2 5; TS 7D TH; stand; KC"
    assert (offered(Play(played)), offered(Play(played, stakes="all"))) == ({"carry"}, {"repeat"})
    assert stakes(Play(f"{played}; carry")) == {2: [None]}
    assert stakes(Play(f"{played}; repeat")) == {2: [1000, 500]}


@pytest.mark.parametrize(
    "played",
    [WIN, "TS 9D 7H; stand; KC", "TS TD TH; stand; KC", "6S 7D 5H; double; 9C; KC", "AS AD KH; KC"],
    ids=["win", "loss", "push", "double", "blackjacks push"],
)
def test_no_stake_is_asked_for_where_it_is_only_matched_or_taken(played):
    play = Play(f"play 1; {played}")
    assert (play.status, wanted(play)) == ("settled", [])


@pytest.mark.parametrize(
    ("played", "why", "due"),
    [
        (BLACKJACK, "blackjack", [3750]),
        ("TS TD 6H; surrender", "surrender", [1250]),
        ("TS AD 9H; insure 1; stand; KC", "insurance", [2500, 2500]),
    ],
)
def test_a_stake_that_must_be_multiplied_is_asked_for_and_is_nobodys_slip(played, why, due):
    play = Play(f"play 1; {played}", surrender="not-against-ace")
    assert (play.status, wanted(play)) == ("settled", [(1, 1, why)])
    give(play, 25)
    assert (wanted(play), amounts(play), play.view["if_paid"]) == ([], due, [])
    assert (play.report["mends"], play.alerts, play.view["raises"]) == ([], [], [])


def test_a_side_bet_that_the_cards_win_may_be_named_afterwards():
    play = Play("play 1; play 2; 9S TH 7D 9C 9D; stand; stand; KC", side_bets=["perfect-pairs"])
    (asked,) = play.view["wanted"]
    assert (asked["box"], asked["multiple"], asked["on_record"]) == (1, 12, False)
    assert 6000 in amounts(give(play, 5))


def test_next_round_from_a_screen_that_lags_leaves_the_round_open_and_in_doubt():
    report = Play("bet 1 10; TS 7D 4H; carry; 5S; stand; TD").results[1]
    assert (report["status"], report["alerts"]) == ("settled", [])
    assert [doubt["kind"] for doubt in report["doubts"]] == ["out_of_order"]


def test_the_next_round_does_not_wait_for_an_amount_and_may_still_be_given_it():
    play = give(Play(f"play 1; {BLACKJACK}; carry"), 20)
    assert (play.results[1]["boxes"][0]["net"], stakes(play)) == ("30.00", {1: [None]})
    assert wanted(Play(f"play 1; {BLACKJACK}; carry; 5S")) == []


def test_an_amount_that_was_only_repeated_is_asked_for_again_and_never_shown_as_a_payout():
    play = Play(f"bet 1 10; {WIN}; repeat; {BLACKJACK}")
    assert (wanted(play), amounts(play)) == ([(1, 1, "blackjack")], [None])
    assert amounts(play.then("confirm")) == [1500]


def test_amounts_known_only_because_they_won_stay_out_of_the_houses_result():
    report = Play("play 1; bet 2 10; AS TH 9D KH 7C; stand; KC; amount 1 100").report
    assert (report["staked"], report["house"], report["unknown_stakes"]) == (1000, 1000, 1)
    assert report["boxes"][0]["net"] == "150.00"


def test_a_wager_offers_its_last_three_amounts_after_a_restart_too():
    play = Play("; ".join(f"bet 1 {amount}; {WIN}" for amount in (5, 10, 15, 10, 50)))
    restarted = Game.restore(play.game.checkpoint())
    restarted.apply(*parse("carry"), 1000)
    assert restarted.view()["boxes"][0]["wagers"][0]["recent"] == [5000, 1000, 1500]


def test_a_box_that_sat_a_round_out_forgets_its_amounts():
    play = Play(f"bet 1 10; {WIN}; bet 2 5; {WIN}; play 1")
    assert play.view["boxes"][0]["wagers"][0]["recent"] == []


def test_the_presets_follow_the_tables_limits():
    assert Play("limits 25 200").view["presets"] == [2500, 5000, 7500, 10000, 12500, 15000, 20000]


def test_a_sensor_opens_a_round_and_follows_the_chips_until_the_deal():
    sensed = "sensed 1 10; sensed 2 5; sensed 1/2 20; sensed 1 21+3 5; sensed 1 25; sensed 2 none"
    play = Play(sensed, side_bets=["21+3"])
    assert stakes(play) == {1: [2500, 2000, 500]}
    assert play.then(WIN).nets == ["40.00"]
    assert (stakes(play.then("sensed 3 15")), play.report["round"]) == ({3: [1500]}, 2)


def test_a_sensors_amount_is_no_keying_slip_as_the_same_one_keyed_is():
    slips = [len(Play(f"bet 1 20; TS 7D TH; {verb} 1 10").report["mends"]) for verb in ("sensed", "stake")]
    assert slips == [0, 1]
    assert Play("play 1; TS 7D TH; sensed 1 10; stand; KC").nets == [None]


def test_in_play_a_sensor_may_repeat_itself_and_see_chips_come_and_go():
    play = Play("sensed 1 20; TS 7D TH; sensed 1 20; sensed 1 none; sensed 4 10; stand; KC")
    assert (play.nets, play.alerts, play.certain) == (["20.00"], [], True)


def test_a_sensor_does_not_put_a_bust_players_next_stake_on_the_lost_hand():
    play = Play("sensed 1 10; sensed 2 10; TS TC 7D 6H QC KD; sensed 1 none; sensed 1 50; stand; KC")
    assert (play.nets, play.view["raises"]) == (["-10.00", "10.00"], [])


def test_undo_passes_over_a_sensors_line_unless_it_opened_the_round():
    play = Play("play 1; play 2; sensed 1 20; undo")
    assert stakes(play) == {1: [2000]}
    play = Play("sensed 1 20; TS 7D TH; sensed 1 400; undo")
    assert (play.hands, stakes(play)) == (["TS"], {1: [2000]})
    assert stakes(play.then("undo; undo")) == {1: [2000]}
    play = Play(f"bet 1 10; {WIN}; sensed 1 20; sensed 2 20; undo")
    assert (play.report["round"], play.nets) == (1, ["10.00"])


def test_a_wager_that_was_withdrawn_before_the_deal_leaves_no_amount_behind():
    play = Play("sensed 1 20; sensed 1/2 100; sensed 1/2 none; TS; sensed 1/2 10; 7D TH; stand; KC")
    (alert,) = play.report["alerts"]
    assert (play.nets, alert["stake"]["before"], alert["stake"]["after"]) == (["20.00"], "0.00", "10.00")


@pytest.mark.parametrize("staked", ["sensed 1 100; TS", "bet 1 100; TS"])
def test_a_stake_that_a_sensor_sees_lowered_in_play_is_settled_as_placed_and_reported(staked):
    play = Play(f"{staked}; TD 6H; sensed 1 5; sensed 1 5; stand; KH")
    alerts = [(alert["kind"], alert["box"]) for alert in play.report["alerts"]]
    assert (play.nets, alerts) == (["-100.00"], [("late_bet", 1)])
    assert play.then("stake 1 5").nets == ["-5.00"]


def test_a_side_bet_that_was_only_repeated_is_not_confirmed_by_its_boxs_stake():
    play = Play(f"bet 1 20; side 1 21+3 5; {WIN}; repeat; sensed 1 20; {WIN}", side_bets=["21+3"])
    assert (play.report["staked"], play.report["staked_confirmed"]) == (2500, 2000)


def test_keying_an_unconfirmed_stake_after_the_result_replaces_no_payout():
    assert Play(f"bet 1 50; {WIN}; repeat; AS 7D KH; stake 1 30").view["if_paid"] == []


def test_what_was_paid_on_an_amount_that_is_undone_is_set_against_the_next_amount_and_not_a_multiple():
    play = Play("play 1; AS 7D KH; amount 1 100; undo")
    assert play.view["if_paid"] == []
    (line,) = play.then("amount 1 20").view["if_paid"]
    assert (line["moved"]["amount"], line["amount"], line["stakes"]) == (15000, -12000, 0)


def test_the_suits_of_a_keyed_pair_are_nobodys_error_and_a_wrong_value_is_the_keypads():
    play = Play("bet 1 10; side 1 perfect-pairs 5; 9* 7* 9*; stand; X*", side_bets=["perfect-pairs"])
    assert (play.then("fix 1 9S; fix 3 9C").nets, play.report["mends"]) == (["70.00"], [])
    assert [each["fault"] for each in play.then("fix 2 8*").report["mends"]] == ["keypad"]
