"""Small data folders to verify, back up and sweep."""

import sqlite3
from contextlib import closing

from assistant.store.journal.journal import Journal, Origin
from assistant.store.journal.verify import Head


def journal_path(data, table="1"):
    return data / "tables" / table / "journal.sqlite"


def write(data, count, table="1"):
    """Adds inputs, and gives the new head. A new journal's first entry is its opening."""
    with Journal(journal_path(data, table), table=table) as journal:
        for number in range(count):
            journal.append("input", f"bet 1 {number + 5}", Origin(f"key-{number}", "keypad", "Ana"), round=1)
        journal.commit()
        return Head(journal.head.seq, journal.head.hash)


def tamper(data, script):
    with closing(sqlite3.connect(journal_path(data))) as connection:
        connection.executescript(script)
