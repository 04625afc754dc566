import json

import pytest

from assistant.cards import DECK
from assistant.game import masked, parse
from tests.game.helpers import Play


def hole(log, **rules):
    return Play(log, hole_card=True, **rules)


def test_under_an_ace_the_peek_waits_for_insurance():
    play = hole("bet 1 10; bet 2 10; JS 9C AD 9H 2S KC; insure 1")
    assert (play.view["phase"], play.dealer) == ("insurance", "AD ??")
    assert play.then("peek").nets == ["0.00", "-10.00"]


@pytest.mark.parametrize("after", ["stand", "double", "insure 1; stand", "sweep"])
def test_the_first_decision_implies_the_peek(after):
    play = hole(f"bet 1 10; 6S AD 5H KC; {after}")
    assert (play.nets, play.alerts) == (["0.00" if "insure" in after else "-10.00"], [])


def test_insurance_closes_at_the_peek():
    assert hole("bet 1 10; 6S AD 5H 5C; 2C; insure 1").alerts == ["illegal_action"]


def test_the_hole_card_is_turned_when_the_boxes_have_played():
    play = hole("bet 1 10; JS 9D 9H 5C")
    assert (play.report["dealer"], len(play.game.hidden_ids())) == ({"cards": ["9D", "??"], "total": 9}, 1)
    assert (play.then("stand").dealer, play.game.hidden_ids()) == ("9D 5C", set())


def test_a_face_down_card_is_named_by_its_turning():
    play = hole("JS@1 5D@D 9H@1 down@D")
    assert (play.alerts, play.questions) == ([], [])
    assert play.then("stand").view["prompt"]["code"] == "turn_hole"
    assert (play.then("turn KH; 2C@D").status, play.dealer) == ("settled", "5D KH 2C")


def test_a_hole_card_that_turns_out_otherwise_is_put_to_the_croupier():
    play = hole("bet 1 10; JS 9D 9H 8C; turn KC")
    assert (play.status, play.alerts) == ("incomplete", ["readers_disagree"])
    assert (play.answer("readers_disagree", "KC").nets, play.alerts) == (["0.00"], [])


@pytest.mark.parametrize(
    "log",
    [
        "bet 1 10; side 1 hyper-17 5; 5S 9D 4H {}; 2C",
        "bet 1 10; bet 2 10; 5S AS AD 4H KH {}; insure 1",
        "bet 1 10; 5S 9D 4H 2S; fix 4 {}; 2C",
        "bet 1 10; 5S 9D 4H {}; bet 1 10",
        "bet 1 10; 5S 9D 4H {}; abandon",
        "bet 1 10; 5S 9D 4H {}; void 1 because a fight",
        "shuffle; {}; bet 1 10",
        "bet 1 10; 5* 9* 4*; burn {}",
    ],
)
def test_a_hidden_card_changes_no_output(log):
    outputs = set()
    for card in DECK:
        play = hole(log.format(card), decks=1, burn=1, side_bets=["hyper"])
        shown = play.view, play.report, play.results, sorted(play.game.hidden_ids())
        outputs.add(json.dumps(shown))
    assert len(outputs) == 1


def test_burns_and_unturned_cards_stay_hidden_until_the_shoe_ends():
    play = hole("shuffle; 2S; bet 1 10; 5S 9D 4H 3S; fix 4 4S; bet 1 10", burn=1)
    assert len(play.game.hidden_ids()) == 3
    assert play.then("shuffle").game.hidden_ids() == set()


@pytest.mark.parametrize("line", ["KH@D", "KH?", "burn KH 2S", "fix 4 KH", "disagree 4 KH QH", "insert 4 KH"])
def test_a_masked_line_keeps_no_face_and_still_parses(line):
    text = str(masked(parse(line)[0]))
    assert "KH" not in text
    assert str(parse(text)[0]) == text


@pytest.mark.parametrize(("seen", "certain"), [("X*", False), ("7C", True)])
def test_a_hole_card_turned_during_a_pause_is_still_checked_against_the_shoe(seen, certain):
    play = hole(f"bet 1 100; TS TD 9H 7C; stand; table paused; turn {seen}; table open")
    assert play.certain == certain
