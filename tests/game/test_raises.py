import json

import pytest

from assistant.game import Game, parse
from tests.game.helpers import Play

TWENTY_AGAINST_SIX = "TS 6D TH"
EARLIER = "bet 1 20; TS 7D TH; stand; KC"


def raised(play):
    return [(each["before"], each["after"]) for each in play.view["raises"]]


def test_a_raise_keeps_the_cards_that_were_then_showing():
    play = Play(f"bet 1 20; {TWENTY_AGAINST_SIX}; stake 1 400; stand; KC 9S")
    (made,) = play.report["raises"]
    assert (made["box"], made["before"], made["after"]) == (1, "20.00", "400.00")
    assert (made["hands"], made["dealer"]) == ([["TS", "TH"]], ["6D"])
    assert (play.nets, play.alerts) == (["400.00"], [])


def test_a_raise_does_not_show_the_hole_card():
    play = Play(f"bet 1 20; {TWENTY_AGAINST_SIX} 9C; stake 1 400", hole_card=True)
    assert play.view["raises"][0]["dealer"] == ["6D"]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("bet 1 20", "amount 1 400", ("20.00", "400.00")),
        ("bet 1 20", "sensed 1 400; stake 1 400", ("20.00", "400.00")),
        ("bet 1 20", "stake 1 5; stake 1 30; stake 1 40", ("20.00", "40.00")),
        ("bet 1 20", "did behind 1 100", ("0.00", "100.00")),
        ("bet 1 20", "did side 1 21+3 5", ("0.00", "5.00")),
        ("bet 1 20; side 1 21+3 5", "stake 1 21+3 50", ("5.00", "50.00")),
        (f"{EARLIER}; repeat", "stake 1 400", ("20.00", "400.00")),
        ("play 1", "stake 1 20; stake 1 400", ("20.00", "400.00")),
        ("play 1", "amount 1 20; stand; KC 9S; stake 1 400", ("20.00", "400.00")),
    ],
)
def test_every_way_to_raise_a_stake_is_measured_from_its_first_amount(before, after, expected):
    assert raised(Play(f"{before}; {TWENTY_AGAINST_SIX}; {after}", side_bets=["21+3"])) == [expected]


def test_a_bettor_who_is_cleared_and_added_again_is_lowered_and_raised():
    play = Play(f"bet 1 20; behind 1 5; {TWENTY_AGAINST_SIX}; clear 1/2; did behind 1 50")
    assert raised(play) == [("0.00", "50.00"), ("5.00", "0.00")]


@pytest.mark.parametrize(
    "played",
    [
        "bet 1 20; stake 1 400; TS",
        "play 1; TS; stake 1 400",
        "play 1; AS 6D KH; amount 1 250; stake 1 25",
        "play 1; AS 6D KH; amount 1 25; stake 1 250",
        "play 1; AS 6D KH; amount 1 25; undo; amount 1 250",
        "bet 1 20; TS; stake 1 400; undo",
        "bet 1 20; TS; stake 1 400; stake 1 20",
        "bet 1 20; 6S 6D 5H; double",
        f"{EARLIER}; repeat; TS; stake 1 400",
    ],
)
def test_what_is_no_raise(played):
    assert raised(Play(played)) == []


def test_small_raises_add_up_to_the_houses_threshold():
    play = Play(f"bet 1 20; {TWENTY_AGAINST_SIX}", raise_needs_pin_above="50")

    def needs_pin(line):
        return play.game.raises_too_far(*parse(line))

    assert (needs_pin("stake 1 70"), needs_pin("stake 1 70.50")) == (False, True)
    play.then("stake 1 60")
    assert (needs_pin("stake 1 80"), needs_pin("stake 1 30"), needs_pin("bet 1 400")) == (True, False, False)
    play.then("stand; KC 9S; carry")
    assert needs_pin("answer 1 amount 1 400")


def test_a_repeated_amount_that_is_raised_when_the_screen_asks_for_it_is_a_raise():
    assert raised(Play(f"{EARLIER}; repeat; AS 6D KH; amount 1 500")) == [("20.00", "500.00")]


UNDONE = f"{TWENTY_AGAINST_SIX}; undo; undo; undo"


@pytest.mark.parametrize(
    ("played", "expected"),
    [
        (f"bet 1 20; {UNDONE}; stake 1 400", ("20.00", "400.00")),
        (f"bet 1 20; {UNDONE}; bet 1 400", ("20.00", "400.00")),
        (f"bet 1 20; {UNDONE}; undo; bet 1 400", ("20.00", "400.00")),
        (f"bet 1 20; {UNDONE}; behind 1 400", ("0.00", "400.00")),
        (f"bet 1 400; stake 1 20; {UNDONE}; undo", ("20.00", "400.00")),
        (f"bet 1 400; TS 7D TH; stand; KC; bet 1 20; {UNDONE}; undo; repeat", ("20.00", "400.00")),
        (f"{EARLIER}; repeat; {UNDONE}; stake 1 400", ("20.00", "400.00")),
    ],
)
def test_undoing_the_cards_does_not_hide_a_raise(played, expected):
    play = Play(played)
    assert raised(play) == [expected]
    play.then(f"{TWENTY_AGAINST_SIX}; stand; KC 9S")
    (made,) = play.report["raises"]
    assert (made["before"], made["after"], made["hands"]) == (*expected, [["TS", "TH"]])
    play.then("bet 1 900")
    assert raised(play) == []


@pytest.mark.parametrize("again", ["undo; undo; bet 1 20; behind 1 5", "stake 1 10"])
def test_stakes_that_are_no_higher_once_the_cards_are_undone_are_no_raise(again):
    changes = raised(Play(f"bet 1 20; behind 1 5; {UNDONE}; {again}; TS", stakes="all"))
    assert changes == [("20.00", "10.00")] * (again == "stake 1 10")


@pytest.mark.parametrize("further", ["", "; undo"])
def test_undoing_the_cards_does_not_spare_the_pin(further):
    play = Play(f"bet 1 20; {UNDONE}{further}", raise_needs_pin_above="50")
    assert [play.game.raises_too_far(*parse(f"bet 1 {amount}")) for amount in (70, 400)] == [False, True]


def test_a_checkpoint_keeps_what_an_undone_round_had_shown():
    play = Play(f"bet 1 20; {UNDONE}; undo")
    play.game = Game.restore(json.loads(json.dumps(play.game.checkpoint())))
    play.then("bet 1 400")
    assert (raised(play), play.view["raises"][0]["hands"]) == ([("20.00", "400.00")], [["TS", "TH"]])


@pytest.mark.parametrize("stakes", ["all", "when-needed"])
@pytest.mark.parametrize(
    ("added", "keyed"),
    [
        (f"{TWENTY_AGAINST_SIX}; did play 2", "stake 2 500"),
        (f"{TWENTY_AGAINST_SIX}; did play 2", "amount 2 500"),
        (f"{TWENTY_AGAINST_SIX}; did play 2", "amount 2 21+3 500"),
        (f"{TWENTY_AGAINST_SIX}; did play 2; 9C 9D; stand; stand; KC", "amount 2 500"),
        (f"{TWENTY_AGAINST_SIX}; holds 2 AS KD", "stake 2 500"),
        (TWENTY_AGAINST_SIX, "did bet 2 500"),
        (UNDONE, "bet 2 500"),
        (f"{UNDONE}; play 2; TS AS 6D TH KD", "stake 2 500"),
    ],
)
def test_any_stake_on_a_box_that_was_added_with_cards_seen_is_a_raise_from_nothing(added, keyed, stakes):
    play = Play(f"bet 1 20; {added}", raise_needs_pin_above="50", side_bets=["21+3"], stakes=stakes)
    assert play.game.raises_too_far(*parse(keyed))
    assert raised(play.then(keyed)) == [("0.00", "500.00")]


def test_a_box_that_a_table_camera_finds_during_the_deal_is_not_added_late():
    assert raised(Play("TS@1; AS@2; 6D@D; TH@1; KD@2; amount 2 500")) == []


def test_confirming_a_higher_amount_that_was_sensed_with_the_cards_undone_needs_the_pin():
    play = Play(f"sensed 1 20; {UNDONE}; undo; sensed 1 400", raise_needs_pin_above="50")
    assert (raised(play), play.view["boxes"][0]["wagers"][0]["confirmed"]) == ([("20.00", "400.00")], False)
    assert play.game.raises_too_far(*parse("confirm"))
