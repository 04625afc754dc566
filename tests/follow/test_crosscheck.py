import pytest

from assistant.cards import Card
from assistant.game import report_of
from assistant.readers.sightings import PassBegan, Passed
from tests.follow.felt import WatchedTable


@pytest.fixture
def table():
    table = WatchedTable(with_shoe=True)
    table.key("bet 1 10; bet 2 10")
    table.deal("TS@1 5C@2 9D@D 9H@1 6S@2")
    return table


def test_the_shoe_names_the_card_and_the_camera_places_it(table):
    table.pull("9C")
    table.lay("4C?@2")
    table.deal("TH@D")
    assert (table.hands, table.multiples) == (["TS 9H", "5C 6S 9C"], [0, 1])
    assert table.alerts == table.questions == []


def test_the_camera_names_a_card_that_passed_unread(table):
    table.pull("?")
    table.lay("9C@2")
    assert (table.hands, table.alerts) == (["TS 9H", "5C 6S 9C"], [])


def test_the_camera_supplies_a_card_that_the_shoe_missed(table):
    table.lay("2C@2")
    table.deal("2C@2")
    assert table.hands == ["TS 9H", "5C 6S 2C 2C"]


def test_a_card_that_the_camera_missed_still_counts_and_its_place_is_asked_about(table):
    table.pull("2C")
    table.deal("3H@2")
    assert (table.hands, table.questions) == (["TS 9H 2C", "5C 6S 3H"], ["stood", "doubled"])
    table.answer("yes")
    assert table.hands == ["TS 9H", "5C 6S 2C 3H"] and "stood" not in table.questions


def test_a_third_card_that_was_not_seen_to_land_may_have_been_a_double():
    table = WatchedTable(with_shoe=True)
    table.deal("5C@1 9D@D 6S@1")
    table.pull("9C")
    table.deal("TH@D")
    assert "doubled" in table.questions


def test_a_conflict_raises_readers_disagree(table):
    table.pull("9C")
    table.lay("8C@2")
    assert table.alerts == table.questions == ["readers_disagree"]


def test_a_shoe_that_reports_after_the_landing_adds_no_card(table):
    table.see(PassBegan, 77)
    table.lay("9C@2")
    table.see(Passed, 77, Card.parse("9C"))
    assert (table.hands, table.alerts) == (["TS 9H", "5C 6S 9C"], [])


def test_rounds_follow_one_another_with_no_keys(table):
    table.deal("TH@D")
    table.clear()
    table.deal("KS@3 4C@5 7D@D QS@3 9S@5 TD@D")
    assert (table.report["round"], table.multiples, table.alerts) == (2, [1, -1], [])
    assert report_of(table.table.game.previous)["alerts"] == []


def test_a_split_seen_after_the_next_card_left_the_shoe_still_comes_first():
    table = WatchedTable(with_shoe=True)
    table.deal("8S@1 6D@D 8H@1")
    table.pull("KC")
    table.part("8S", "8H")
    table.lay("KC@1", right=-0.4)
    assert (table.hands, table.alerts) == (["8S KC", "8H"], [])


def test_a_hole_card_from_the_shoe_is_checked_when_it_is_turned():
    table = WatchedTable("american", with_shoe=True)
    table.deal("TS@1 9D@D 9H@1")
    table.pull("8C")
    hole = table.lay("down@D")
    assert "8C" not in str(table.table.view())
    table.turn(hole, "7C")
    assert table.alerts == ["readers_disagree"]
