import pytest

from assistant.cards import Card
from assistant.game import report_of
from assistant.readers.sightings import PassBegan, Passed
from tests.follow.felt import Baize


@pytest.fixture
def baize():
    baize = Baize(with_shoe=True)
    baize.key("bet 1 10; bet 2 10")
    baize.deal("TS@1 5C@2 9D@D 9H@1 6S@2")
    return baize


def test_the_shoe_names_the_card_and_the_camera_places_it(baize):
    baize.pull("9C")
    baize.lay("4C?@2")
    baize.deal("TH@D")
    assert (baize.hands, baize.multiples) == (["TS 9H", "5C 6S 9C"], [0, 1])
    assert baize.alerts == baize.questions == []


def test_the_camera_names_a_card_that_passed_unread(baize):
    baize.pull("?")
    baize.lay("9C@2")
    assert (baize.hands, baize.alerts) == (["TS 9H", "5C 6S 9C"], [])


def test_the_camera_supplies_a_card_that_the_shoe_missed(baize):
    baize.lay("2C@2")
    baize.deal("2C@2")
    assert baize.hands == ["TS 9H", "5C 6S 2C 2C"]


def test_a_card_that_the_camera_missed_still_counts_and_its_place_is_asked_about(baize):
    baize.pull("2C")
    baize.deal("3H@2")
    assert (baize.hands, baize.questions) == (["TS 9H 2C", "5C 6S 3H"], ["stood", "doubled"])
    baize.answer("yes")
    assert baize.hands == ["TS 9H", "5C 6S 2C 3H"] and "stood" not in baize.questions


def test_a_third_card_that_was_not_seen_to_land_may_have_been_a_double():
    baize = Baize(with_shoe=True)
    baize.deal("5C@1 9D@D 6S@1")
    baize.pull("9C")
    baize.deal("TH@D")
    assert "doubled" in baize.questions


def test_a_conflict_raises_readers_disagree(baize):
    baize.pull("9C")
    baize.lay("8C@2")
    assert baize.alerts == baize.questions == ["readers_disagree"]


def test_a_shoe_that_reports_after_the_landing_adds_no_card(baize):
    baize.see(PassBegan, 77)
    baize.lay("9C@2")
    baize.see(Passed, 77, Card.parse("9C"))
    assert (baize.hands, baize.alerts) == (["TS 9H", "5C 6S 9C"], [])


def test_rounds_follow_one_another_with_no_keys(baize):
    baize.deal("TH@D")
    baize.clear()
    baize.deal("KS@3 4C@5 7D@D QS@3 9S@5 TD@D")
    assert (baize.report["round"], baize.multiples, baize.alerts) == (2, [1, -1], [])
    assert report_of(baize.table.game.previous)["alerts"] == []


def test_a_split_seen_after_the_next_card_left_the_shoe_still_comes_first():
    baize = Baize(with_shoe=True)
    baize.deal("8S@1 6D@D 8H@1")
    baize.pull("KC")
    baize.part("8S", "8H")
    baize.lay("KC@1", right=-0.4)
    assert (baize.hands, baize.alerts) == (["8S KC", "8H"], [])


def test_a_hole_card_from_the_shoe_is_checked_when_it_is_turned():
    baize = Baize("american", with_shoe=True)
    baize.deal("TS@1 9D@D 9H@1")
    baize.pull("8C")
    hole = baize.lay("down@D")
    assert "8C" not in str(baize.table.view())
    baize.turn(hole, "7C")
    assert baize.alerts == ["readers_disagree"]
