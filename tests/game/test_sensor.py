"""Who is told what, when a bet sensor speaks with cards out."""

import json

import pytest

from assistant.game import Game
from tests.game.helpers import Play
from tests.game.test_raises import raised

DEALT = "sensed 1 20; sensed 2 50; TS TD 7S KH 9C"  # 20 and 19 against a 7.
CLEARED_AND_STAKED = "sensed 1 none; sensed 2 none; sensed 1 100; sensed 2 10"


def notes(play):
    return [(each["kind"], each["box"], each["amount"]) for each in play.view["sensor_notes"]]


def late_bets(play):
    return [(each["stake"]["before"], each["stake"]["after"]) for each in play.view["alerts"]]


def holders(play):
    boxes = [box for box in play.view["boxes"] if box["in_play"]]
    return {box["box"]: (box["wagers"][0]["stake"], box["wagers"][0]["confirmed"]) for box in boxes}


def test_the_next_rounds_stakes_that_come_before_the_dealers_last_card_is_keyed_accuse_nobody():
    play = Play(f"{DEALT}; stand; stand; {CLEARED_AND_STAKED}; TC", stakes="all")
    assert (play.nets, play.alerts, raised(play)) == (["20.00", "50.00"], [], [])
    assert notes(play) == [("next_round", 1, 10000), ("next_round", 2, 1000)]


@pytest.mark.parametrize("restored", [False, True])
@pytest.mark.parametrize(
    ("opened", "expected"),
    [
        ("carry", {1: (10000, False), 2: (1000, False)}),
        ("repeat", {1: (10000, False), 2: (1000, False)}),
        ("sensed 3 5", {1: (10000, False), 2: (1000, False), 3: (500, True)}),
        ("sensed 1 100", {1: (10000, True), 2: (1000, False)}),
        ("sensed 3 5; sensed 2 none; sensed 3 10", {1: (10000, False), 3: (1000, True)}),
        ("bet 3 5", {3: (500, True)}),
    ],
)
def test_they_open_the_next_round_unconfirmed(opened, expected, restored):
    play = Play(f"{DEALT}; stand; stand; {CLEARED_AND_STAKED}; TC")
    if restored:
        play.game = Game.restore(json.loads(json.dumps(play.game.checkpoint())))
    assert holders(play.then(opened)) == expected


def test_those_that_go_again_are_not_kept():
    play = Play(f"{DEALT}; stand; stand; {CLEARED_AND_STAKED}; TC; sensed 2 none; sensed 3 5")
    assert holders(play) == {1: (10000, False), 3: (500, True)}


def test_undoing_a_sensors_round_to_correct_the_one_before_loses_and_moves_no_stake():
    play = Play(f"{DEALT}; stand; stand; TC; sensed 1 100; sensed 2 10; undo; undo; sensed 1 100; AC")
    assert (play.nets, play.alerts) == (["20.00", "50.00"], [])
    assert holders(play.then("carry")) == {1: (10000, False), 2: (1000, False)}


def test_the_croupier_is_told_of_chips_that_go_in_mid_hand_until_they_are_back():
    play = Play(f"{DEALT}; sensed 2 none")
    assert (notes(play), raised(play)) == ([("gone", 2, 5000)], [("50.00", "0.00")])
    play.then("sensed 2 50")
    assert (notes(play), raised(play), play.alerts) == ([], [], [])


@pytest.mark.parametrize(("drawn", "lowered"), [("TC", []), ("3C TC", [("50.00", "0.00")])])
def test_chips_that_go_while_the_dealer_draws_reach_the_pit_only_if_they_lose(drawn, lowered):
    play = Play(f"{DEALT}; stand; stand; sensed 2 none")
    assert (notes(play), raised(play)) == ([("gone", 2, 5000)], [])
    assert raised(play.then(drawn)) == lowered


def test_chips_that_are_swapped_in_mid_hand_are_a_late_bet():
    play = Play(f"{DEALT}; sensed 1 none; sensed 1 400; sensed 1 400; stand; stand; TC")
    assert (play.nets, late_bets(play), raised(play)) == (["20.00", "50.00"], [("20.00", "400.00")], [])


def test_an_amount_that_is_first_sensed_after_the_first_card_waits_for_a_person():
    play = Play("play 1; TS; sensed 1 100")
    assert (holders(play), notes(play), play.alerts) == ({1: (None, False)}, [("unrecorded", 1, 10000)], [])
    assert notes(play.then("stake 1 100")) == []


def test_and_is_a_late_bet_if_it_then_changes():
    assert late_bets(Play("play 1; TS; sensed 1 100; TD 6H; sensed 1 5")) == [("100.00", "5.00")]
