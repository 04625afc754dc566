"""The lines by which a table camera says how far it has seen a round."""

import pytest

from tests.game.helpers import Play

DEAL = "bet 1 10; bet 2 10; TS TC 9D 9H QS"
SETTLED = f"{DEAL}; watched; TH@D"


@pytest.mark.parametrize(
    ("checks", "unseen"),
    [("", [1, 2]), ("checked 1 2", [1, 2]), ("checked D 1", [2]), ("checked D; checked 2", [1])],
)
def test_a_watched_round_is_in_doubt_until_each_box_and_the_dealer_are_checked(checks, unseen):
    play = Play(SETTLED).then(checks)
    assert (play.nets, play.certain, play.doubts) == (["0.00", "10.00"], False, [("not_seen", unseen)])
    assert play.then("checked D 1 2").certain


def test_a_round_that_no_camera_watched_needs_no_check():
    assert Play(f"{DEAL}; TH@D").certain


def test_a_check_covers_only_the_cards_that_lay_there_then():
    play = Play(f"{SETTLED}; checked D 1 2; fix 5 KS")
    assert play.doubts == [("not_seen", [2])]


def test_a_persons_word_covers_only_the_cards_that_were_shown_then():
    play = Play(f"{SETTLED}; sweep; ok not_seen; fix 5 KS")
    assert play.doubts == [("not_seen", [2])]


def test_an_unchecked_round_is_asked_about_only_once_it_is_swept():
    play = Play(SETTLED)
    assert play.questions == []
    assert play.then("sweep").questions == ["not_seen"]
    assert play.then("ok not_seen").certain


@pytest.mark.parametrize(("sweep", "alerts"), [("sweep", ["dealer_underdraw"]), ("sweep unseen", [])])
def test_a_dealer_is_blamed_for_stopping_short_only_if_that_was_seen(sweep, alerts):
    play = Play(f"{DEAL}; watched; 2H@D; {sweep}")
    assert (play.alerts, play.certain) == (alerts, False)


def test_a_partial_round_blames_nobody_and_no_check_makes_it_certain():
    assert Play(f"{SETTLED}; 2C@D").alerts == ["dealer_overdraw"]
    assert Play(f"{DEAL}; partial; TH@D; 2C@D").alerts == []
    play = Play(f"{DEAL}; partial; TH@D; checked D 1 2")
    assert (play.report["partial"], play.certain) == (True, False)
