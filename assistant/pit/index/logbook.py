"""Calls, incidents and the tables' events, derived from the entries as they arrive."""

import json
from collections.abc import Sequence

import sqlalchemy as sa

from assistant.pit.clock import moment_of
from assistant.pit.index.indexer import ID_LENGTH
from assistant.pit.schema import logbook
from assistant.store.journal.entries import Entry
from assistant.table.logbook.lines import Dated, parse_logbook


def index_logbook(connection: sa.Connection, table_id: str, new: Sequence[Entry]) -> None:
    rows = [
        {
            "id": entry.hash[:ID_LENGTH],
            "table_id": table_id,
            "time": given_at(entry),
            "topic": json.loads(entry.text)["what"] if entry.kind == "event" else entry.text.split()[0],
            "text": entry.text,
            "actor": entry.actor,
        }
        for entry in new
        if entry.kind in ("logbook", "event")
    ]
    if rows:
        connection.execute(logbook.insert(), rows)


def given_at(entry: Entry) -> float:
    """A line that waited for its table belongs to the day on which it was given."""
    line = parse_logbook(entry.text) if entry.kind == "logbook" else None
    return line.at.timestamp() if isinstance(line, Dated) and line.at else moment_of(entry.time)
