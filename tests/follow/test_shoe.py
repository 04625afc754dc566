from assistant.cards import Card
from assistant.readers.sightings import CutCard, Gap, Named, Passed
from tests.table.test_table import play, played


def passes(table, *faces, tag=None):
    for id, face in enumerate(faces):
        table.see(Passed(0, id, Card.parse(face), tag=tag and face), "shoe")
    return table.game.round.report()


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
    report = table.game.round.report()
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


def test_a_reconnection_troubles_the_croupier_only_in_mid_round():
    assert played("bet 1 10; AS 7D KH").see(Gap(0, "reconnected"), "shoe") == []
    table = played("bet 1 10; AS")
    table.see(Gap(0, "reconnected"), "shoe")
    assert [question["code"] for question in table.view()["questions"]] == ["cards_missing"]


def test_the_cut_card_reaches_the_game():
    table = played("bet 1 10; AS")
    table.see(CutCard(0), "shoe")
    assert table.view()["night"]["cut"]
