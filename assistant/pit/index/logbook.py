"""Calls, incidents and the tables' events, derived from the entries as they arrive."""

import json
from collections.abc import Sequence

import sqlalchemy as sa

from assistant.pit.index.indexer import ID_LENGTH
from assistant.pit.schema import logbook
from assistant.store.journal.entries import Entry
from assistant.table.logbook.lines import given_at


def index_logbook(connection: sa.Connection, table_id: str, new: Sequence[Entry]) -> None:
    if rows := [_row(entry, table_id) for entry in new if _belongs(entry)]:
        connection.execute(logbook.insert(), rows)


def _belongs(entry: Entry) -> bool:
    """A balance may be paid in any later shift, so the ledger's lines too must be found by time."""
    of_ledger = entry.kind == "input" and entry.text.startswith(("owed ", "moved ", "mispaid "))
    return entry.kind in ("logbook", "event") or of_ledger


def _row(entry: Entry, table_id: str) -> dict[str, object]:
    topic = json.loads(entry.text)["what"] if entry.kind == "event" else entry.text.split()[0]
    return {
        "id": entry.hash[:ID_LENGTH],
        "table_id": table_id,
        "time": given_at(entry).timestamp(),  # A line that waited for its table keeps its own day.
        "topic": topic,
        "text": entry.text,
        "actor": entry.actor,
        "open": topic == "limits",
    }
