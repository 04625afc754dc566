import pytest

from assistant.cards import Card
from assistant.game import report_of
from assistant.readers.sightings import Health, OutOfOrder, Passed
from tests.table.test_table import play, played

PALE = Health(0, "warning", "contrast", lossy=True)
WELL = Health(0, "ok")


def doubts_after(table, *events):
    """A round of three cards, among which are other sightings."""
    play(table, "bet 1 10")
    for event in events:
        table.see(Passed(0, 0, Card.parse(event)) if isinstance(event, str) else event, "shoe-camera")
    report = report_of(table.game.round)
    assert (report["status"], report["certain"]) == ("settled", not report["doubts"])
    return [doubt["kind"] for doubt in report["doubts"]]


def test_every_round_under_a_standing_warning_is_in_doubt_until_the_warning_ends():
    table = played("shuffle; burn none")
    table.see(PALE, "shoe-camera")
    assert [doubts_after(table, "AS", "7D", "KH") for _ in range(2)] == [["cards_missing"]] * 2
    table.see(WELL, "shoe-camera")
    assert doubts_after(table, "AS", "7D", "KH") == []


@pytest.mark.parametrize("state", [PALE, Health(0, "down", "covered")])
def test_a_state_that_comes_and_goes_in_mid_round_leaves_a_doubt(state):
    assert doubts_after(played("shuffle; burn none"), "AS", state, WELL, "7D", "KH") == ["cards_missing"]


def test_a_warning_that_loses_no_cards_leaves_none():
    full = Health(0, "warning", "recording")
    assert doubts_after(played("shuffle; burn none"), "AS", full, "7D", "KH") == []


def test_a_round_keyed_by_hand_owes_the_reader_nothing():
    table = played("shuffle; burn none")
    table.see(PALE, "shoe-camera")
    assert report_of(play(table, "bet 1 10; AS 7D KH").game.round)["certain"]


@pytest.mark.parametrize("answer", ["ok out_of_order", "holds 1 AS KH; holds D 7D"])
def test_a_card_that_may_have_changed_places_with_a_key_is_a_doubt_until_it_is_answered(answer):
    table = played("shuffle; burn none")
    assert doubts_after(table, "AS", "7D", OutOfOrder(0, "late card"), "KH") == ["out_of_order"]
    assert report_of(play(table, answer).game.round)["certain"]


@pytest.mark.parametrize(("follows", "doubts"), [("late key", ["out_of_order"]), ("early key", [])])
def test_after_the_result_only_a_key_that_belonged_before_it_is_a_doubt(follows, doubts):
    assert doubts_after(played("shuffle; burn none"), "AS", "7D", "KH", OutOfOrder(0, follows)) == doubts
