import pytest

from assistant.game import parse
from tests.game.helpers import Play
from tests.game.test_raises import EARLIER, raised

SIXTEEN_AGAINST_TEN = "TS TD 6H"


def played(before, after):
    return Play(f"{before}; {SIXTEEN_AGAINST_TEN}; {after}", side_bets=["21+3"], raise_needs_pin_above="1")


def test_a_keyed_stake_that_is_lowered_is_settled_so_and_reported_with_the_cards():
    play = played("bet 1 100", "stake 1 5; stand; KC")
    (made,) = play.report["raises"]
    assert (made["before"], made["after"]) == ("100.00", "5.00")
    assert (made["hands"], made["dealer"]) == ([["TS", "6H"]], ["TD"])
    assert (play.nets, play.alerts) == (["-5.00"], [])
    assert not play.game.raises_too_far(*parse("stake 1 1"))


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("bet 1 100", "amount 1 5", ("100.00", "5.00")),
        ("bet 1 100", "stand; KC; stake 1 5", ("100.00", "5.00")),
        ("bet 1 100", "stake 1 50; stake 1 5", ("100.00", "5.00")),
        ("bet 1 100", "stake 1 400; stake 1 5", ("100.00", "5.00")),
        ("bet 1 100", "stake 1 400; stake 1 5; undo", ("100.00", "400.00")),
        ("bet 1 100", "undo; undo; undo; bet 1 5", ("100.00", "5.00")),
        ("bet 1 100", "undo; undo; undo; undo; bet 1 5", ("100.00", "5.00")),
        ("bet 1 5; behind 1 100", "clear 1/2", ("100.00", "0.00")),
        ("bet 1 5; side 1 21+3 20", "clear 1 21+3", ("20.00", "0.00")),
        ("sensed 1 100", "sensed 1 none", ("100.00", "0.00")),
        ("sensed 1 100", "sensed 1 none; KC", ("100.00", "0.00")),
    ],
)
def test_every_way_to_lower_a_stake_is_measured_from_its_first_amount(before, after, expected):
    assert raised(played(before, after)) == [expected]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("bet 1 100; stake 1 5", "stand"),
        ("bet 1 100", "stake 1 5; undo"),
        ("bet 1 100", "stake 1 5; stake 1 100"),
        ("bet 1 100", "stand; KC; bet 1 5"),
        (f"{EARLIER}; repeat", "stake 1 5"),
        ("sensed 1 100", "sensed 1 none; sensed 1 100"),
        ("sensed 1 100", "KC; sensed 1 none"),
        ("sensed 1 100", "stand; KC; sensed 1 none"),
        ("sensed 1 100; sensed 1 21+3 5", "sensed 1 21+3 none"),
    ],
)
def test_what_is_no_lowering(before, after):
    assert raised(played(before, after)) == []


def test_a_stake_that_a_sensor_sees_go_is_settled_as_placed():
    assert played("sensed 1 100", "sensed 1 none; stand; KC").nets == ["-100.00"]


def test_a_sensors_late_bet_has_both_amounts_and_is_told_once():
    play = played("sensed 1 100", "sensed 1 5")
    (alert,) = play.report["alerts"]
    assert (alert["stake"]["before"], alert["stake"]["after"], raised(play)) == ("100.00", "5.00", [])


@pytest.mark.parametrize(("verb", "offered"), [("bet", "repeat"), ("sensed", "carry")])
def test_same_bets_is_not_offered_after_a_sensors_round(verb, offered):
    play = Play(f"{verb} 1 20; {SIXTEEN_AGAINST_TEN}; stand; KC", stakes="all")
    assert {action["code"] for action in play.view["actions"]} & {"repeat", "carry"} == {offered}


def test_a_pulled_stake_is_reported_and_settled_as_placed_unless_that_is_undone():
    play = played("bet 1 100", "pulled 1; stand; KC")
    (alert,) = play.report["alerts"]
    assert (alert["kind"], alert["stake"]["before"], alert["stake"]["after"]) == (
        "late_bet",
        "100.00",
        "0.00",
    )
    assert (play.nets, raised(play)) == (["-100.00"], [])
    assert played("bet 1 100", "pulled 1; undo; stand; KC").alerts == []
    assert played("play 1", "pulled 1; stand; KC").alerts == ["late_bet"]
