"""`holds` says what lies on the felt. Every amount here is worked out from the cards."""

import pytest

from assistant.errors import BadInput
from assistant.game import parse
from tests.game.helpers import Play

TWO = "bet 1 10; bet 2 20; "


def test_a_missed_hit_goes_to_its_box_and_no_other_hand_changes():
    play = Play(TWO + "JH 7D 9C QS 9D; stand; stand; KC; holds 2 7D 9D 4C")
    assert (play.hands, play.dealer) == (["JH QS", "7D 9D 4C"], "9C KC")
    assert (play.nets, play.certain) == (["10.00", "20.00"], True)
    assert play.then("undo").nets == ["10.00", "-20.00"]


def test_a_card_is_given_to_another_hand_in_one_line_and_keeps_its_number():
    play = Play(TWO + "JH 5D 8C 4S 6D; 9H; stand; KC; holds 1 JH 4S and 2 5D 6D 9H")
    assert (play.nets, play.certain) == (["-10.00", "20.00"], True)
    assert [card["number"] for card in play.view["boxes"][1]["hands"][0]["cards"]] == [2, 5, 6]


def test_a_spare_card_is_taken_up_by_its_value_and_its_alert_goes():
    play = Play("bet 1 10; JH 8C 6S; 9H; KC")
    assert play.alerts == ["dealer_overdraw"]
    play.then("holds 1 JH 6S 4H; holds D 8C X*")
    assert (play.dealer, play.nets, play.alerts, play.certain) == ("8C KC", ["10.00"], [], True)


def test_a_hand_that_is_no_longer_bust_plays_on_unless_play_has_gone_past_it():
    deal = TWO + "JH 5D 8C 4S 6D; 9H; "
    assert Play(deal + "holds 1 JH 4S 2H").view["prompt"]["box"] == 1
    assert Play(deal + "2C; holds 1 JH 4S 2H").view["prompt"]["box"] == 2


def test_a_statement_can_say_whose_turn_it_is():
    play = Play(TWO + "JH 5D 8C 4S 6D; stand; stand; holds 1 JH 4S ...; 5H; stand; 9C; stand; KC")
    assert (play.hands, play.nets) == (["JH 4S 5H", "5D 6D 9C"], ["10.00", "20.00"])


def test_a_stated_double_with_two_cards_takes_exactly_one_more():
    assert Play("bet 1 10; 6H 8C 5S; holds 1 6H 5S+; 2D KC").nets == ["-20.00"]


def test_a_bettor_behind_follows_a_stated_split_and_the_side_bet_keeps_its_pair():
    bets = "bet 1 10; behind 1 5; side 1 perfect-pairs 1; "
    play = Play(bets + "9S 8C 9C; stand; KC; holds 1 9C KD | 9S AH", side_bets=["perfect-pairs"])
    assert play.nets == ["42.00"]  # Two wins at 15, and a black pair at 12 to 1.


def test_stakes_insurance_and_surrender_stay():
    assert Play("bet 1 10; 9S AC 9C; insure 1; stand; KC; holds 1 9S 8C").nets == ["0.00"]
    surrendered = "bet 1 10; JS 9C 6H; surrender; holds 1 JS 5H"
    assert Play(surrendered, surrender="late").nets == ["-5.00"]
    assert Play(surrendered + " played; stand; KC", surrender="late").nets == ["-10.00"]


def test_even_money_is_plain_insurance_once_the_hand_is_no_blackjack():
    assert Play("bet 1 10; AS AC KH; even 1; 9C; holds 1 AS 8H").nets == ["-15.00"]


def test_a_forbidden_double_that_lies_on_the_felt_is_settled_so_and_reported():
    play = Play("bet 1 10; 5S 7D 3H; KC; stand; JS; holds 1 5S 3H KC+", extends="italian")
    assert (play.nets, play.alerts, play.report["alerts"][0]["stated"]) == (
        ["20.00"],
        ["illegal_action"],
        True,
    )


def test_a_stated_card_beyond_the_dealers_17_is_an_overdraw_and_the_payouts_stand():
    play = Play("bet 1 10; JS 7D 9H; stand; KC; holds D 7D KC 4S")
    assert (play.dealer, play.nets, play.alerts) == ("7D KC", ["10.00"], ["dealer_overdraw"])


def test_a_dealer_who_is_shown_to_have_drawn_is_no_longer_blamed():
    play = Play("bet 1 10; JS 7D 9H; stand; 5C; sweep")
    assert play.alerts == ["dealer_underdraw"]
    assert (play.then("holds D 7D 5C 8H").nets, play.alerts) == (["-10.00"], [])


def test_a_whole_round_can_be_stated_with_no_card_read():
    play = Play("bet 1 10; holds 1 JS 9H and 4 5C 6D 9D+ and D 8H KC")
    assert [(box["box"], box["multiple"]) for box in play.report["boxes"]] == [(1, 1), (4, 2)]


def test_the_hole_card_stays_hidden_when_the_upcard_is_stated():
    play = Play("bet 1 10; JS 7D 9H KC; holds D 8D", extends="american")
    assert (play.dealer, "KC" in str(play.view)) == ("8D ??", False)
    assert (play.then("stand").dealer, play.nets) == ("8D KC", ["10.00"])


def test_a_card_that_was_never_there_is_not_counted_against_the_shoe():
    play = Play("bet 1 10; KS 7D KS; stand; TH; holds 1 KS QS", decks=1)
    assert (play.alerts, play.then("bet 1 10; QS").alerts) == ([], ["impossible_card"])


def test_a_numbered_correction_to_a_stated_hand_changes_that_hand():
    play = Play("bet 1 10; JS 8D 4H; stand; KC; holds 1 JS 4H 3C; fix 5 5C")
    assert (play.hands, play.nets) == (["JS 4H 5C"], ["10.00"])


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("HOLDS 3 8s,3c,9c+|8♥ 10c", "holds 3 8S 3C 9C+ | 8H TC"),
        ("holds d 7d td AND 2 9c 2c…", "holds D 7D TD and 2 9C 2C ..."),
        ("holds 1 none", "holds 1 none"),
        ("holds 1 TS 6H... Surrendered", "holds 1 TS 6H ... surrendered"),
    ],
)
def test_a_statement_may_be_typed_loosely(typed, written):
    assert [str(input) for input in parse(typed)] == [written]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("holds 3", "something is missing"),
        ("holds 3.2 8H TC", "all the hands of box 3"),
        ("holds D 7D | TD", "the dealer has one hand"),
        ("holds 1 2S 3S 4S 5S+", "exactly one more"),
        ("holds 1 8S |", "needs its cards"),
        ("holds 1 8S and 1 8H", "given twice"),
        ("holds 1 8S ... and 2 8H ...", "only one hand"),
        ("holds 1 8Z", "not a card"),
        ("holds 1" + " 2S" * 100, "at most 99"),
    ],
)
def test_a_malformed_statement_is_refused_with_its_cause(line, cause):
    with pytest.raises(BadInput, match=cause):
        parse(line)


@pytest.mark.parametrize(
    ("play", "stated", "net"),
    [
        # The double is taken away by mistake, and put back.
        ("5S 6D 6H; double; decline 1/2; 9C", "5S 6H 9C; holds 1 5S 6H 9C+", "120.00"),
        # So is the split.
        (
            "8S 6D 8H; split; decline 1/2; TC; stand; 9S; stand",
            "8S 8H TC 9S; holds 1 8S TC | 8H 9S",
            "120.00",
        ),
        # The hand that the bettor had no part in was split again.
        ("8S 6D 8H; split; decline 1/2; TC; stand; 9S; stand", "8S TC | 8H 9S | 8C TD", "130.00"),
        # The first hand was split again, so the one that the bettor declined is now the third.
        ("8S 6D 8H; split; decline 1/2; TC; stand; 9S; stand", "8S TC | 8C 5D TD | 8H 9S", "10.00"),
        ("8S 6D 8H; split; TC; stand; 3C; double; decline 1/2; 9S", "8S TC | 8C TD | 8H 3C 9S+", "340.00"),
    ],
)
def test_a_decline_stays_with_its_hand_when_the_box_is_stated(play, stated, net):
    assert Play(f"bet 1 10; behind 1 100; {play}; TH 9D; holds 1 {stated}").nets == [net]


def test_a_keyed_double_is_not_judged_again_when_its_cards_are_restated():
    play = Play("bet 1 10; 6S 7D 5C; double; 9S; KH; holds 1 6S 2C 9S+", double_on="9-11")
    assert (play.nets, play.alerts) == (["0.00"], [])  # 17 against 17.
