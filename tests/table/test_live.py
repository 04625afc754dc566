import sqlite3
import threading
import time
from contextlib import closing

import pytest

from assistant.cards import Card
from assistant.config import TableConfig
from assistant.errors import BadInput
from assistant.readers.serial.settings import SerialSettings
from assistant.readers.sightings import Health, PassAbandoned, PassBegan, Passed
from assistant.store.journal.journal import Journal, NotSaved
from assistant.table.commands import Command
from assistant.table.equipment import equip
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
    def __init__(self):
        self.answering = threading.Event()

    def start(self, emit):
        emit(Health(0, "ok"))

    def stop(self):
        pass

    def snapshot(self):
        return b"the felt" if self.answering.wait(120) else None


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


def test_the_felt_is_kept_at_the_deal_and_at_settlement_and_no_key_waits_for_the_camera(table, monkeypatch):
    monkeypatch.setattr("assistant.table.photographer.LATEST_SECONDS", 600)
    table.attach("table-camera", camera := StillCamera())
    send(table, "bet 1 10", "AS 7D KH", "bet 1 10")
    camera.answering.set()
    eventually(lambda: len(entries(table, "picture")) == 2)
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
    with pytest.raises(NotSaved, match="stopping"):
        send(table, "AS")


def test_a_senders_id_is_not_taken_for_a_readers(table):
    send(table, "bet 1 10")
    table.report("shoe", Passed(0, 1, Card.parse("9H")))
    send(table, "TD")
    table.submit(Command(entries(table)[1].command, "5S")).result(60)
    assert [entry.text for entry in entries(table)][1:] == ["9H", "TD", "5S"]


def test_a_key_is_recorded_at_the_time_it_was_pressed_however_long_it_waited(table):
    recorded = []
    table.on_key = lambda line, at: recorded.append(at)
    table.report("shoe-camera", PassBegan(0, 1))
    done = table.submit(Command("key", "bet 1 10"))
    pass_ended = time.monotonic()
    table.report("shoe-camera", PassAbandoned(0, 1))
    done.result(60)
    assert recorded[0] <= pass_ended


def alter(table, statement):
    with closing(sqlite3.connect(table.journal_path)) as connection, connection:
        connection.execute(statement)


REFUSE_WRITES = (
    "CREATE TRIGGER no_room BEFORE INSERT ON entries BEGIN SELECT RAISE(ABORT, 'disk is full'); END"
)


def test_a_full_disk_stays_on_screen_until_something_is_written(table):
    table.submit(Command("stake", "bet 1 10")).result(60)
    alter(table, REFUSE_WRITES)
    with pytest.raises(NotSaved):
        send(table, "AS")
    table.report("shoe-camera", PassAbandoned(0, 1))
    table.submit(Command("stake", "bet 1 10")).result(60)  # A repeat, so it only waits for the sighting.
    assert table.view["disk"] == "full"


def test_a_card_read_while_the_disk_is_full_is_held_unshown_and_comes_before_later_keys(table):
    send(table, "bet 1 10")
    before = table.view
    alter(table, REFUSE_WRITES)
    table.report("shoe", Passed(0, 1, Card.parse("9H")))
    with pytest.raises(NotSaved):
        send(table, "TD")
    assert table.view == before | {"disk": "full"}
    alter(table, "DROP TRIGGER no_room")
    send(table, "TD")
    assert [entry.text for entry in entries(table)] == ["bet 1 10", "9H", "TD"]


@pytest.mark.parametrize("text", ["{", '{"version": 1}'])
def test_a_damaged_journal_is_named(tmp_path, text):
    table = LiveTable(TableConfig(), tmp_path)
    table.stop()
    alter(table, f"UPDATE entries SET text = '{text}' WHERE kind = 'checkpoint'")
    with pytest.raises(BadInput, match=r"journal\.sqlite: the journal is damaged"):
        LiveTable(TableConfig(), tmp_path)


def test_a_serial_shoe_and_a_shoe_camera_never_both_deal(tmp_path):
    shoe = SerialSettings.of(port=str(tmp_path / "absent"))
    table = LiveTable(TableConfig(shoe=shoe, shoe_camera=str(tmp_path / "shoe.mp4")), tmp_path)
    equip(table)
    table.stop()
    assert list(table.readers) == ["shoe"]
    assert "count twice" in table.view["readers"]["shoe-camera"]["detail"]


def test_a_burst_of_cards_is_flushed_together_so_that_a_key_need_not_wait(table):
    shown, release = [], threading.Event()
    table._tasks.put(release.wait)
    for id in range(100):
        table.report("shoe", Passed(0, id, Card.parse("2S")))
    done = table.submit(Command("key", "bet 1 10"))
    table.notify = lambda: shown.append(table.view["seq"])
    release.set()
    done.result(60)
    assert (len(shown) < 10, len(entries(table))) == (True, 101)


@pytest.mark.parametrize("before", [("bet 1 10", "AS 7D KH"), ("shuffle",)])
def test_a_deal_that_closely_follows_the_start_of_a_shoe_may_have_begun_without_it(table, before):
    send(table, *before)
    table.attach("shoe", StillCamera())
    send(table, "bet 1 10")
    table.report("shoe", Passed(time.monotonic(), 1, Card.parse("9S")))
    eventually(lambda: [question["code"] for question in table.view["questions"]] == ["cards_missing"])
