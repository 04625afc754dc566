import shutil
import sqlite3
from contextlib import closing

import pytest

from assistant.config import TableConfig
from assistant.pit import replica, schema
from assistant.pit.database import Database
from assistant.pit.index.rebuild import rebuild
from assistant.pit.queries.records import journal_heads
from assistant.pit.replica import BrokenChain, Copy
from assistant.pit.sync import feed
from assistant.store.backup import back_up, restore
from assistant.store.journal.journal import Journal, Origin
from assistant.table.commands import Command
from tests.pit.playing import (
    LOSS,
    WIN,
    alerts,
    delivered,
    get,
    journalled,
    post,
    rounds,
    rows,
    tiles,
    write_past,
)
from tests.waiting import eventually


def held(served):
    return [(row.journal, row.seq, row.hash) for row in rows(served, schema.entries, schema.entries.c.seq)]


def chain(table):
    return [(entry.journal, entry.seq, entry.hash) for entry in journalled(table)]


def test_every_entry_arrives_once_across_batches_and_restarts(serve, either_config, monkeypatch):
    monkeypatch.setattr(feed, "BATCH", 7)
    write_past(either_config, ("2025-01-10T21:00+00:00", WIN + LOSS + WIN))
    served = serve(either_config)
    served.send(*LOSS)
    served.stop()
    served = serve(either_config)
    served.send(*WIN)
    assert held(served) == chain(served.table)
    assert [round.house for round in rounds(served)] == [-1000, 1000, -1000, 1000, -1000]
    uuid, seq, hash = chain(served.table)[-1]
    assert journal_heads(either_config) == {uuid: (seq, hash)}


def test_any_command_id_gets_through(serve, either_config):
    served = serve(either_config)
    served.table.submit(Command("a\0b\x1b0", "bet 1 10")).result(60)
    assert rows(served, schema.entries)[-1].command == "a\0b\x1b0"


@pytest.fixture
def copies():
    with Journal() as journal:
        for line in WIN:
            journal.append("input", line, Origin())
        journal.commit()
        return [Copy(entry) for entry in journal.entries()]


def test_entries_sent_again_change_nothing(either_config, copies):
    with Database(either_config) as database, database.writing() as connection:
        assert len(replica.receive(connection, "1", copies[:3])) == 3
        assert replica.receive(connection, "1", copies) == [copy.entry for copy in copies[3:]]
        assert replica.receive(connection, "1", copies) == []


def test_an_altered_or_skipped_entry_is_refused(either_config, copies):
    altered = Copy(copies[1].entry._replace(text="bet 1 100"))
    rehashed = Copy(altered.entry._replace(hash=altered.entry.expected_hash()))
    altered_next = Copy(copies[2].entry._replace(text="AS"))
    with Database(either_config) as database:
        with database.writing() as connection:
            replica.receive(connection, "1", copies[:2])
        for run, complaint in (
            ([altered], "its hash"),
            ([altered_next], "its hash"),
            ([rehashed], "differs"),
            ([copies[3]], "does not follow"),
            ([copies[2], copies[4]], "does not follow"),
        ):
            with pytest.raises(BrokenChain, match=complaint), database.writing() as connection:
                replica.receive(connection, "1", run)
    assert journal_heads(either_config) == {copies[1].entry.journal: (2, copies[1].entry.hash)}


def test_a_sealed_entry_opens_only_to_what_was_sealed(config, copies):
    entry = copies[1].entry
    with Database(config) as database, database.writing() as connection:
        replica.receive(connection, "1", [copies[0], Copy.sealed(entry, "??")])
        with pytest.raises(BrokenChain, match="seal"):
            replica.reveal(connection, entry._replace(text="AS"))
        replica.reveal(connection, entry)
        assert replica.chain_entries(connection, entry.journal)[1] == entry


def test_a_journal_put_back_by_hand_is_shown_as_broken_and_the_table_plays_on(serve, config, tmp_path):
    served = serve(config)
    served.send(*WIN)
    with (
        closing(sqlite3.connect(served.table.journal_path)) as live,
        closing(sqlite3.connect(tmp_path / "old")) as old,
    ):
        live.backup(old)
    served.send(*LOSS)
    before = held(served)
    served.stop()
    shutil.rmtree(config.folder_of("1"))
    config.folder_of("1").mkdir()
    shutil.copy(tmp_path / "old", served.table.journal_path)
    served = serve(config)
    served.send(*WIN, *WIN)
    assert "as the pit holds it" in eventually(lambda: tiles(served)["1"]["problem"])
    assert journal_heads(config) == {before[-1][0]: before[-1][1:]}


def test_a_journal_altered_before_the_pit_ever_saw_it_is_on_the_floor_as_broken(serve, config):
    write_past(config, ("2025-01-10T21:00+00:00", WIN))
    with closing(sqlite3.connect(config.folder_of("1") / "journal.sqlite")) as journal, journal:
        journal.execute("UPDATE entries SET text = 'bet 1 100' WHERE text = 'bet 1 10'")
    served = serve(config)
    assert "does not match its hash" in eventually(lambda: tiles(served))["1"]["problem"]


def test_a_restore_links_a_new_journal_and_the_pit_keeps_the_rounds_lost_with_the_old(
    serve, config, cluster, tmp_path
):
    config = config.model_copy(update={"database": cluster.new_database()})
    served = serve(config)
    served.send(*WIN)
    back_up(config.data, tmp_path / "backup")
    served.send(*LOSS)
    first_id = rounds(served)[0].id
    served.stop()
    restore(tmp_path / "backup", config.data)
    served = serve(config)
    served.send(*WIN, "amend 1 fix 4 AC because misread")

    old, new = rows(served, schema.journals, schema.journals.c.first_seq)
    assert new.continues == old.uuid
    assert [(r.number, r.house) for r in rounds(served)] == [(1, 0), (2, 1000), (2, -1000)]
    assert rounds(served)[0].id == first_id
    assert [tile["key"] for tile in tiles(served).values()] == [new.uuid]
    steps = get(served, f"/api/pit/rounds/{first_id}").json()["steps"]
    assert [steps[0]["line"], steps[-2]["kind"]] == ["bet 1 10", "ruling"]


def test_a_round_amended_both_after_a_backup_and_after_its_restore_counts_once(
    serve, config, cluster, tmp_path
):
    config = config.model_copy(update={"database": cluster.new_database()})
    served = serve(config)
    served.send(*WIN)
    back_up(config.data, tmp_path / "backup")
    served.send("stake 1 20")
    assert [round.house for round in rounds(served)] == [-2000]
    served.stop()
    restore(tmp_path / "backup", config.data)
    served = serve(config)
    served.send("shuffle", "amend 1 stake 1 30 because the chips say so")

    assert [round.house for round in rounds(served)] == [-3000]
    assert [tally.house for tally in rows(served, schema.tallies)] == [-3000]
    lost, ruled = (alert.detail for alert in alerts(served))
    assert [[box[when]["net"] for when in ("before", "after")] for box in lost["boxes"] + ruled["boxes"]] == [
        ["10.00", "20.00"],
        ["20.00", "30.00"],
    ]
    assert [(each["box"], each["amount"]) for each in ruled["balances"]] == [
        (1, 2000)
    ]  # As the table has it.


def rounds_once_the_first_doubt_is_told(served):
    eventually(lambda: not rounds(served)[0].doubted_since)
    return rounds(served)


def test_a_lost_pit_database_fills_again_from_the_journals(serve, config):
    served = serve(config)
    served.send(*WIN, "5C", *LOSS)
    before = rounds_once_the_first_doubt_is_told(served)
    served.stop()
    with Journal(served.table.journal_path) as journal:
        journal.continue_as_new("test")
    for file in config.data.glob("pit.sqlite*"):
        file.unlink()
    served = serve(config)
    assert rounds_once_the_first_doubt_is_told(served) == before
    assert held(served) == chain(served.table)


def test_rebuilding_gives_the_same_indexes_and_keeps_acknowledgements(serve, either_config):
    served = serve(either_config)
    served.send(*WIN, "5C", *LOSS, "fix 4 8C", "bet 1 10", "TS", "abandon")
    eventually(lambda: len(alerts(served)) == 5)  # The spare card leaves two rounds in doubt.
    post(served, "/api/pit/acknowledgements", alerts=[alerts(served)[0].id])
    delivered(served)
    tables = schema.rounds, schema.alerts, schema.tallies, schema.acknowledgements
    before = [rows(served, table) for table in tables]
    with served.house.pit.database.writing() as connection:
        assert rebuild(connection) == 3
    assert [rows(served, table) for table in tables] == before
    assert [alert.open for alert in alerts(served)] == [False, True, True, True, True]


def everything_told(served):
    """All that the pit holds and says, less what differs between any two runs."""
    round_id = rounds(served)[-1].id
    steps = get(served, f"/api/pit/rounds/{round_id}").json()["steps"]
    log = get(served, "/api/pit/export.log", table="1").text
    return (
        [(row.kind, row.text, row.picture, bool(row.salt)) for row in rows(served, schema.entries)],
        [(step["line"], step["felt"], step["to"]) for step in steps],
        [line.partition("#")[0] for line in log.splitlines()],
        [row.status for row in rows(served, schema.journals)],
    )


def test_hidden_cards_change_nothing_that_the_pit_is_told_until_their_time(serve, config, tmp_path):
    def deal(burn, hole):
        settings = {"data": tmp_path / burn, "tables": [TableConfig(rules="american")]}
        served = serve(config.model_copy(update=settings))
        served.send("shuffle", f"burn {burn}", "burn none", "bet 1 10", "TS 9H QD", hole)
        return served

    def lines(served):
        return [row.text for row in rows(served, schema.entries) if row.kind == "input"]

    one, other = deal("2S", "8C"), deal("3D", "KH")
    assert everything_told(one) == everything_told(other)
    one.send("stand", "turn")
    assert "8C" in lines(one)
    assert "burn 2S" not in lines(one)
    one.stop()
    one = serve(one.house.config)
    one.send("shuffle")
    assert "burn 2S" in lines(one)
    assert not any('"seen"' in row.text for row in rows(one, schema.entries))


def test_a_database_emptied_without_the_feed_meeting_any_error_fills_again(serve):
    served = serve()
    served.send(*WIN)
    before = rounds(served)
    with served.house.pit.database.writing() as connection:
        for table in reversed(schema.journals.metadata.sorted_tables):
            connection.execute(table.delete())
    assert eventually(lambda: rounds(served)) == before
