"""Making the indexes again from the pit's copy of the journals."""

import json

import sqlalchemy as sa

from assistant.pit import replica
from assistant.pit.index.acknowledgements import keep_if_acknowledged
from assistant.pit.index.alerts import IN_PLAY
from assistant.pit.index.indexer import RoundIndexer
from assistant.pit.index.logbook import index_logbook
from assistant.pit.index.rows import AlertRow
from assistant.pit.index.shifts import index_shifts
from assistant.pit.schema import (
    Record,
    acknowledgements,
    alerts,
    entries,
    journals,
    logbook,
    rounds,
    shifts,
    tallies,
)
from assistant.store.journal.entries import Entry

_BATCH = 5000

_DERIVED = (alerts.c.kind != "doubt") & alerts.c.ended.is_(None)  # The others are in no journal.
_SIGNED = sa.select(acknowledgements.c.alert)
_ACKNOWLEDGED = alerts.c.id.in_(_SIGNED)
_IN_PLAY = alerts.c.kind.in_(IN_PLAY) & alerts.c.round_id.in_(
    sa.select(rounds.c.id).where(rounds.c.status == "playing")
)


def rebuild(connection: sa.Connection) -> int:
    """Makes rounds, alerts and totals again, and returns the number of rounds."""
    known = connection.execute(sa.select(journals).order_by(journals.c.first_seq).with_for_update()).all()
    signed = [row._asdict() for row in connection.execute(sa.select(acknowledgements))]
    in_play, seen = (_alerts(connection, which) for which in (_IN_PLAY, _ACKNOWLEDGED & ~_IN_PLAY))
    for table in (tallies, rounds, shifts, logbook, acknowledgements):
        connection.execute(table.delete())
    connection.execute(alerts.delete().where(_DERIVED))
    for journal in known:
        _index(connection, journal)
    shadowed = {row.table_id for row in known if row.status and json.loads(row.status)["shadow"]}
    for table_id in {row.table_id for row in known}:
        index = RoundIndexer(connection, table_id)
        index.raise_doubts(shadow=table_id in shadowed)
        index.save()
    connection.execute(alerts.delete().where(_DERIVED, _IN_PLAY))
    if in_play:  # They came from the table's view, and no result tells of them yet.
        connection.execute(alerts.insert(), [row._asdict() for row in in_play])
    if signed:
        connection.execute(acknowledgements.insert(), signed)
        for table in alerts, logbook:
            connection.execute(table.update().where(table.c.id.in_(_SIGNED)).values(open=False))
    given_again = set(connection.scalars(sa.select(alerts.c.id).where(_ACKNOWLEDGED)))
    for row in seen:
        if row.id not in given_again:
            keep_if_acknowledged(connection, row, "replaced")
    return connection.scalar(sa.select(sa.func.count()).select_from(rounds)) or 0


def _alerts(connection: sa.Connection, which: sa.ColumnElement[bool]) -> list[AlertRow]:
    return [AlertRow(**row._asdict()) for row in connection.execute(sa.select(alerts).where(_DERIVED, which))]


def _index(connection: sa.Connection, journal: Record) -> None:
    its_own = (
        sa.select(*replica.ENTRY_COLUMNS).where(entries.c.journal == journal.uuid).order_by(entries.c.seq)
    )
    for after in range(journal.first_seq - 1, journal.head_seq, _BATCH):
        rows = connection.execute(its_own.where(entries.c.seq.between(after + 1, after + _BATCH)))
        batch = [Entry._make(row) for row in rows]
        index = RoundIndexer(connection, journal.table_id)
        index.add(batch)
        index.save()
        index_shifts(connection, journal.table_id, batch)
        index_logbook(connection, journal.table_id, batch)
