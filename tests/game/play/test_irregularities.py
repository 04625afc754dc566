import json

from assistant.game import Game
from tests.game.helpers import Play

TWO = "bet 1 10; bet 2 10; "


def test_an_overdraw_leaves_the_payouts_and_accuses_nobody_until_it_is_owned():
    play = Play("bet 1 10; JS KD 9H; stand; 8C 3S")
    assert (play.nets, play.report["alerts"]) == (
        ["10.00"],
        [{"kind": "dealer_overdraw", "fault": None, "card": 5, "face": "3S"}],
    )
    assert play.answer("spare_card", "yes").report["alerts"][0]["fault"] == "dealing"


def test_a_sweep_while_the_dealer_must_draw_leaves_the_round_incomplete():
    play = Play("bet 1 10; JS KD 9H; stand; 5C; sweep; 4S")
    assert (play.results[1]["status"], play.dealer, play.alerts[0]) == (
        "incomplete",
        "KD 5C",
        "dealer_underdraw",
    )


def test_a_box_with_no_card_sits_out_and_keeps_its_stake():
    play = Play(TWO + "KS@2 9D@D QS@2 KH@D")
    assert (play.hands, play.nets, play.alerts) == (["KS QS"], ["0.00", "10.00"], ["missed_box"])


def test_a_box_with_one_card_gets_its_second_after_everyone_else():
    play = Play(TWO + "bet 3 10; 2S 3S 4S 9D 5S@2 6S 7S")
    assert (play.hands, play.alerts) == (["2S 7S", "3S 5S", "4S 6S"], ["missed_box"])


def test_a_missed_dealer_card_comes_after_the_boxes():
    play = Play(TWO + "2S 3S 4S@1 5S 9D")
    assert (play.hands, play.dealer, play.alerts) == (["2S 4S", "3S 5S"], "9D", ["dealer_card_missed"])


def test_limits_are_judged_on_each_box_and_a_corrected_stake_clears_them():
    play = Play("bet 1 2; bet 2 600; bet 3 3; behind 3 3")
    assert play.alerts == []
    assert [alert["box"] for alert in play.then("2S").report["alerts"]] == [1, 2]
    assert play.then("stake 1 20; stake 2 60").alerts == []


def test_copies_are_counted_across_rounds_and_burns_until_a_shuffle():
    round = "bet 1 10; AS 7D KH; "
    assert Play("burn 7D; " + round, decks=1).alerts == ["impossible_card"]
    assert Play(round * 2, decks=1).alerts == ["impossible_card"] * 3
    assert Play(round + "shuffle; " + round, decks=1, burn=0).alerts == []
    assert Play(round * 2, decks=1, shuffler="continuous").alerts == []


def test_a_line_refused_before_any_round_is_reported_with_the_first_even_after_a_restart():
    before = Play("behind 1 20; fix 2 KH")
    restarted = Play()
    restarted.game = Game.restore(json.loads(json.dumps(before.game.checkpoint())))
    for play in (before, restarted):
        alerts = play.then("bet 1 10; AS 7D KH").report["alerts"]
        assert [alert["line"] for alert in alerts] == ["behind 1 20", "fix 2 ??"]
        assert play.then("bet 1 10; AS 7D KH").alerts == []


def test_keys_among_stray_cards_are_no_alert_when_those_cards_turn_out_to_be_a_round():
    play = Play("JS 7D 9H; stand; KH; bet 1 10").answer("first_card", "yes")
    assert (play.nets, play.alerts) == (["10.00"], [])


def test_a_tagged_card_that_comes_again_is_flagged():
    assert Play("bet 1 10; AS; repeated 1").alerts == ["impossible_card"]
    assert Play("bet 1 10; AS; repeated 1", shuffler="continuous").alerts == []


def test_play_goes_on_past_an_unread_card_where_the_next_place_is_certain():
    play = Play(TWO + "? JC 7D 8H 9S; stand; stand; KH")
    assert (play.status, play.alerts) == ("incomplete", ["unread_card"])
    assert [(step["box"], step["action"]) for step in play.view["settlement"]] == [(2, "pay")]
    assert (play.then("fix 1 X*").nets, play.alerts) == (["10.00", "10.00"], [])


def test_cards_are_held_while_an_unread_card_decides_their_place():
    log = TWO + "JS 5C 7D 6H 6S; ? 9D; stand; KH"
    assert [card["face"] for card in Play(log).view["spare"]] == ["9D", "KH"]
    assert Play(log).view["prompt"] == {"code": "name_card", "card": 6}
    assert Play(log + "; fix 6 KC").nets == ["-10.00", "10.00"]


def test_an_unread_card_that_decides_nothing_holds_nothing_up():
    assert Play("bet 1 10; JS ? 6H; KC").nets == ["-10.00"]


def test_an_unsure_card_offers_the_readers_guess():
    play = Play("bet 1 10; AS 7D KH?")
    assert (play.status, play.alerts) == ("incomplete", ["unread_card"])
    assert play.answer("name_card", "KH").nets == ["15.00"]


def test_the_croupier_picks_between_readers_and_a_reader_cannot_overrule():
    play = Play("bet 1 10; AS 7D KH; disagree 3 KH 8H")
    assert (play.status, play.alerts) == ("incomplete", ["readers_disagree"])
    play.answer("readers_disagree", "KH").then("name 3 8H")
    assert (play.nets, play.alerts) == (["15.00"], [])


def test_a_fault_of_the_shoe_is_noted_on_the_round_and_is_no_alert():
    play = Play("bet 1 10; AS 7D; fault; KH")
    assert (play.report["notices"], play.alerts, play.nets) == (["fault"], [], ["15.00"])


def test_the_house_words_its_own_remedies():
    play = Play("bet 1 10; AS 7D KH 2C", remedies={"dealer_overdraw": "Brûlez la carte."})
    assert play.view["alerts"][0]["remedy"] == "Brûlez la carte."


def test_a_flood_of_cards_is_capped_and_the_next_round_is_clean():
    play = Play("bet 1 10; AS 7D KH", decks=8).then("2* " * 400 + "; stand" * 2100)
    assert (len(play.game.round.felt.cards), play.report["notices"], play.nets) == (
        300,
        ["overflow"],
        ["15.00"],
    )
    assert (play.then("bet 1 10; AS 7D KH").nets, play.alerts) == (["15.00"], [])
