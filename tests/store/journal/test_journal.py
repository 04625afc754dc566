import json
import sqlite3
from contextlib import closing
from itertools import pairwise

import pytest

from assistant.errors import BadInput
from assistant.store.journal.entries import NO_HASH
from assistant.store.journal.journal import Journal, Origin
from assistant.store.pictures import Pictures


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a folder #1 100%" / "journal.sqlite"


def result(journal, round, status):
    journal.append("result", json.dumps({"round": round, "status": status}), Origin(), round)


def test_each_entry_is_chained_to_the_one_before_across_restarts(path):
    for line in ("bet 1 10", "AS"):
        with Journal(path) as journal:
            journal.append("input", line, Origin("id", "keypad", "ana"))
            journal.commit()
    with Journal(path, readonly=True) as journal:
        entries = list(journal.entries())
    assert [(entry.seq, entry.kind) for entry in entries] == [(1, "opening"), (2, "input"), (3, "input")]
    assert entries[0].previous == NO_HASH
    assert all(later.previous == earlier.hash for earlier, later in pairwise(entries))
    assert all(entry.expected_hash() == entry.hash for entry in entries)


def test_a_closed_journal_is_whole_in_its_one_file_though_a_reader_outlasts_it(path, tmp_path):
    with Journal(path) as journal:
        reader = Journal(path, readonly=True)
        journal.append("input", "AS", Origin())
        journal.commit()
    reader.close()
    (copy := tmp_path / "copy.sqlite").write_bytes(path.read_bytes())
    with Journal(copy, readonly=True) as journal:
        assert journal.latest().text == "AS"


def test_a_withheld_entry_still_checks_and_its_seal_does_not_tell_equal_cards():
    journal = Journal()
    first, second = (journal.append("input", "AS", Origin()) for _ in range(2))
    assert first._replace(text="", salt="").expected_hash(first.seal) == first.hash
    assert first.seal != second.seal


def test_what_was_discarded_leaves_no_hole():
    journal = Journal()
    journal.append("input", "AS", Origin("lost"))
    journal.discard()
    journal.append("input", "KS", Origin("kept"))
    journal.commit()
    assert [entry.seq for entry in journal.entries()] == [1, 2]
    assert journal.has_command("kept", "table")
    assert not journal.has_command("lost", "table")


def test_the_last_result_of_a_round_is_the_one_listed():
    journal = Journal()
    for round, status in [(1, "settled"), (2, "settled"), (3, "settled"), (3, "withdrawn"), (1, "void")]:
        result(journal, round, status)
    journal.commit()
    assert journal.results(5) == [{"round": 1, "status": "void"}, {"round": 2, "status": "settled"}]
    assert [report["round"] for report in journal.results(1)] == [2]


def test_a_journal_has_one_writer(path):
    with Journal(path), pytest.raises(BadInput, match="another dealer-assistant"):
        Journal(path)


def test_every_commit_is_flushed(path):
    with Journal(path) as journal, journal._engine.connect() as connection:
        settings = [
            connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")
        ]
    assert settings == ["wal", 2]


def test_a_file_that_is_no_journal_is_named_and_left_alone(tmp_path):
    path = tmp_path / "journal.sqlite"
    path.write_text("not a database " * 100)
    with pytest.raises(BadInput, match=r"journal\.sqlite: .*not a database"):
        Journal(path)
    assert path.read_text() == "not a database " * 100


def test_a_later_versions_journal_is_refused(path):
    Journal(path).close()
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(BadInput, match="later version"):
        Journal(path)


def test_a_journal_in_memory_has_the_schema_that_the_migrations_make(path):
    def schema(journal):
        with journal, journal._engine.connect() as connection:
            rows = connection.exec_driver_sql("SELECT sql FROM sqlite_master WHERE tbl_name = 'entries'")
            return sorted(rows.scalars())

    assert schema(Journal()) == schema(Journal(path))


def test_a_picture_is_found_by_its_digest_and_by_nothing_else(tmp_path):
    pictures = Pictures(tmp_path)
    assert pictures.path(pictures.put(b"jpeg")).read_bytes() == b"jpeg"
    with pytest.raises(BadInput):
        pictures.path("../journal.sqlite")
