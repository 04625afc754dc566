import pytest

from assistant.game import parse, verbs
from tests.game.helpers import Play

CORRECTIONS = """fix 4 QH|name 4 QH|move 4 D|place 4 3|insert 4 QH|drop 4|discard 4|exposed 4|withdraw 4
did stand 3|retract 3|reclaim|holds 3 TS 6H|seen holds 3 TS 6H|stake 3 5|clear 3"""
KEYS = "stand|split 3|insure 3|even 3|decline 3/2|bet 3 5|play 3|behind 3 5|side 3 21+3 5|did hit 3"


@pytest.mark.parametrize("line", CORRECTIONS.replace("\n", "|").split("|"))
def test_a_correction_is_stored_under_the_first_word_of_its_line(line):
    assert verbs.of_correction(*parse(line)) == line.split()[0]


@pytest.mark.parametrize("line", KEYS.split("|"))
def test_a_key_is_named_by_the_first_word_of_its_line(line):
    assert verbs.of_key(*parse(line)) == line.split()[0]


@pytest.mark.parametrize(
    ("line", "action"),
    [("seen split 1", "split"), ("insure 1", "insure"), ("did even 1", "even"), ("fix 9 QH", None)],
)
def test_a_refusal_says_what_the_player_did(line, action):
    assert [alert["action"] for alert in Play(f"bet 1 10; TS 9H 7D; {line}").view["alerts"]] == [action]
