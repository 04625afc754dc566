import pytest

from assistant.cards import Card
from assistant.game import Rules, report_of
from assistant.readers.serial.interpreter import Interpreter
from assistant.readers.serial.messages import Fault
from assistant.readers.serial.sightings import Rescanned
from assistant.readers.sightings import CutCard, Gap, Named, Passed
from assistant.store.journal.journal import Journal
from assistant.table.table import Table
from tests.table.test_table import play, played


def passes(table, *faces, tag=None):
    for id, face in enumerate(faces):
        table.see(Passed(0, id, Card.parse(face), tag=tag and face), "shoe")
    return report_of(table.game.round)


def kinds(report):
    return [alert["kind"] for alert in report["alerts"]]


def test_an_unsure_card_holds_its_place_and_is_not_played_as_guessed():
    table = played("bet 1 10")
    table.see(Passed(0, 9, None, guess=Card.parse("AS")), "shoe")
    report = passes(table, "7D", "KH")
    assert (report["status"], kinds(report)) == ("incomplete", ["unread_card"])
    assert table.view()["boxes"][0]["hands"][0]["cards"][0]["guesses"] == ["AS"]


def test_a_face_that_comes_late_names_its_own_card():
    table = played("bet 1 10")
    table.see(Passed(0, 9, None), "shoe")
    passes(table, "7D", "KH")
    table.see(Named(1, 9, Card.parse("AS")), "shoe")
    report = report_of(table.game.round)
    assert (report["boxes"][0]["net"], kinds(report)) == ("15.00", [])


def test_a_tag_counts_once_a_round():
    report = passes(played("bet 1 10"), "AS", "AS", "7D", "AS", "KH", tag=True)
    assert (report["boxes"][0]["net"], kinds(report)) == ("15.00", [])


def test_a_tag_in_a_later_round_is_played_and_flagged_unless_the_cards_were_shuffled():
    table = played("bet 1 10")
    passes(table, "AS", "7D", "KH", tag=True)
    report = passes(play(table, "bet 1 10"), "AS", "8D", "QH", tag=True)
    assert (report["boxes"][0]["net"], kinds(report)) == ("15.00", ["impossible_card"])
    assert kinds(passes(play(table, "shuffle; burn none; bet 1 10"), "AS", "8D", "QH", tag=True)) == []


@pytest.mark.parametrize(("answer", "net"), [("drop 1", "-10.00"), ("ok read_twice 1", "10.00")])
def test_a_tag_of_the_last_round_leaves_a_doubt_until_it_is_dropped_or_confirmed(answer, net):
    table = played("bet 1 10")
    scan(table, "AS", "7D", "KH")
    scan(play(table, "bet 1 10"), "KH", "9C", "TD")
    assert [doubt.kind for doubt in table.game.round.doubts] == ["read_twice"]
    scan(play(table, answer), *["8S"] * (answer == "drop 1"))
    scan(play(table, "stand"), "9H")
    report = report_of(table.game.round)
    assert (report["boxes"][0]["net"], report["doubts"]) == (net, [])


@pytest.mark.parametrize(("again", "doubts"), [("KH", ["read_twice"]), ("7D", [])])
def test_with_a_continuous_shuffler_only_the_tag_that_was_read_last_is_doubted(again, doubts):
    table = play(Table(Journal(), Rules(shuffler="continuous", burn=0)), "bet 1 10")
    scan(table, "AS", "7D", "KH")
    scan(play(table, "bet 1 10"), again)
    assert [doubt.kind for doubt in table.game.round.doubts] == doubts


def scan(table, *faces):
    """The lines that tagged cards become."""
    return [line for face in faces for line in table.see(Passed(0, 0, Card.parse(face), tag=face), "shoe")]


def test_a_burned_tag_counts_once():
    assert scan(played("shuffle"), "AS", "AS", "7D", "AS") == ["AS", "7D"]


def test_a_shuffle_in_mid_round_does_not_make_a_tag_on_the_felt_new():
    table = played("bet 1 10")
    scan(table, "AS", "7D")
    assert scan(play(table, "shuffle; burn none"), "7D", "KH") == ["rescan", "KH"]


def test_a_tag_of_the_last_round_may_be_burned_after_a_shuffle():
    table = played("bet 1 10")
    scan(table, "AS", "7D", "KH")
    assert scan(play(table, "shuffle"), "7D") == ["7D"]


def test_a_tag_that_was_taken_back_is_dealt_again_unflagged():
    table = played("bet 1 10")
    scan(table, "AS", "7D")
    assert scan(play(table, "undo"), "7D") == ["7D"]


def test_a_tag_counts_once_in_a_deck_check_and_is_not_spent_by_it():
    table = played("table checking")
    assert scan(table, "AS", "AS", "7D") == ["AS", "7D"]
    assert scan(play(table, "check again"), "AS", "AS") == ["AS"]
    assert scan(play(table, "table open; bet 1 10"), "AS") == ["AS"]


@pytest.mark.parametrize("reason", ["reconnected", "learning"])
def test_a_routine_gap_troubles_the_croupier_only_in_mid_round(reason):
    assert played("bet 1 10; AS 7D KH").see(Gap(0, reason), "shoe") == []
    table = played("bet 1 10; AS")
    table.see(Gap(0, reason), "shoe")
    assert [question["code"] for question in table.view()["questions"]] == ["cards_missing"]


@pytest.mark.parametrize("read_before", [0, 1, 2])
def test_a_round_that_begins_with_cards_from_around_a_reconnect_is_in_doubt(read_before):
    table, early = played("bet 1 10; TH 9S TC; stand; TD"), ("6H", "9C")
    passes(table, *early[:read_before])
    table.see(Gap(0, "reconnected"), "shoe")
    passes(table, *early[read_before:])
    play(table, "bet 1 10; reclaim; 3D; 5H; stand; AS")
    assert "cards_missing" in [doubt["kind"] for doubt in report_of(table.game.round)["doubts"]]


@pytest.mark.parametrize("reason", ["reconnected", "the camera was blind for 3.0 s"])
@pytest.mark.parametrize(("seconds_before", "certain"), [(5, False), (60, True)])
def test_a_deal_that_closely_follows_a_gap_may_have_begun_in_it(reason, seconds_before, certain):
    table = played("bet 1 10; TH 9S TC; stand; TD")
    table.see(Gap(-seconds_before, reason), "shoe")
    assert passes(play(table, "bet 1 10"), "AS", "7D", "KH")["certain"] == certain


@pytest.mark.parametrize("passed_before_the_stakes", [2, 3])
def test_a_gap_among_the_burns_leaves_the_first_round_in_doubt_however_late(passed_before_the_stakes):
    table = play(Table(Journal(), Rules(burn=3)), "shuffle")
    table.see(Gap(-300, "reconnected"), "shoe")
    for id in range(passed_before_the_stakes):
        table.see(Passed(-200, id, Card.parse("2C")), "shoe")
    report = passes(play(table, "bet 1 10"), *("9S", "AS", "7D", "KH")[passed_before_the_stakes - 2 :])
    assert (report["status"], report["certain"]) == ("settled", False)
    assert passes(play(table, "bet 1 10"), "AS", "7D", "KH")["certain"]


def test_a_fault_is_noted_on_the_round_once_however_often_the_device_repeats_it():
    table, device = played("bet 1 10; AS"), Interpreter()
    sightings = [sighting for at in range(3) for sighting in device.sightings(Fault("jam"), at)]
    assert [table.see(sighting, "shoe") for sighting in sightings] == [["fault"]]
    report = report_of(table.game.round)
    assert (report["notices"], report["alerts"]) == (["fault"], [])


def test_the_cut_card_reaches_the_game():
    table = played("bet 1 10; AS")
    table.see(CutCard(0), "shoe")
    assert table.view()["table_state"]["cut"]


def test_a_dropped_repeat_shows_once_for_each_card_until_the_sweep():
    table = played("bet 1 10")
    assert scan(table, "AS", "AS", "AS", "7D") == ["AS", "rescan", "7D"]
    assert table.see(Rescanned(0), "shoe") == ["rescan"]
    assert table.view()["rescans"] == ["AS", "7D"]
    assert play(table, "sweep").view()["rescans"] == []
