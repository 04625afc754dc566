import pytest

from assistant.cards import Card
from assistant.config import TableConfig
from assistant.readers.sightings import Health, PassBegan, Passed
from assistant.store.journal import Journal
from assistant.table.commands import Command
from assistant.table.live import LiveTable
from tests.waiting import eventually


@pytest.fixture
def table(tmp_path):
    table = LiveTable(TableConfig(), tmp_path)
    yield table
    table.stop()


def send(table, *lines):
    for line in lines:
        table.submit(Command(f"{table.view['seq']} {line}", line)).result(60)


def entries(table, kind="input"):
    with Journal(table.journal_path, readonly=True) as journal:
        return [entry for entry in journal.entries() if entry.kind == kind]


class StillCamera:
    def start(self, emit):
        emit(Health(0, "ok"))

    def stop(self):
        pass

    def snapshot(self):
        return b"the felt"


def test_whatever_is_shown_is_already_on_disk(table):
    shown_and_stored = []

    def compare():
        with Journal(table.journal_path, readonly=True) as journal:
            shown_and_stored.append((table.view["seq"], journal.head.seq))

    table.watch(compare)
    send(table, "bet 1 10", "AS 7D KH")
    assert len(shown_and_stored) >= 2
    assert all(shown == stored for shown, stored in shown_and_stored)


def test_a_key_pressed_during_a_pass_follows_its_card_and_the_picture_is_kept(table):
    send(table, "bet 1 10", "TS TD")
    table.report("shoe-camera", PassBegan(0, 1))
    stood = table.submit(Command("key", "stand"))
    table.report("shoe-camera", Passed(0, 1, Card.parse("9H"), picture=b"jpeg"))
    stood.result(60)
    card, key = entries(table)[-2:]
    assert (card.text, card.source, key.text[:5]) == ("9H", "shoe-camera", "stand")
    assert table.pictures.path(card.picture).read_bytes() == b"jpeg"


def test_the_keypad_carries_on_when_a_camera_dies_in_mid_pass(table):
    table.report("shoe-camera", PassBegan(0, 1))
    table.report("shoe-camera", Health(0, "down", "absent", "rtsp://ana:secret@camera/1 is silent"))
    send(table, "bet 1 10", "AS 7D KH")
    assert table.view["phase"] == "settled"
    assert table.view["readers"]["shoe-camera"]["state"] == "down"
    assert "secret" not in str(table.view)


def test_a_reader_that_starts_in_mid_round_may_have_missed_cards(table):
    send(table, "bet 1 10", "AS")
    table.attach("shoe", StillCamera())
    assert eventually(lambda: table.view["questions"])[0]["code"] == "cards_missing"


def test_the_felt_is_kept_at_the_deal_and_at_settlement(table):
    table.attach("table-camera", StillCamera())
    send(table, "bet 1 10", "AS 7D KH")
    assert [(entry.round, entry.text) for entry in entries(table, "picture")] == [
        (1, "deal"),
        (1, "settlement"),
    ]


def test_keys_still_waiting_are_journalled_at_a_stop(tmp_path):
    table = LiveTable(TableConfig(), tmp_path)
    table.report("shoe-camera", PassBegan(0, 1))
    table.submit(Command("key", "bet 1 10"))
    table.stop()
    assert len(entries(table)) == 1
