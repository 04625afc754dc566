"""The incidents that supervisors recorded: mispays, complaints and notes."""

import json
from typing import NamedTuple

import sqlalchemy as sa

from assistant.pit.clock import Span
from assistant.pit.schema import Record, journals, logbook, rounds
from assistant.table.logbook.lines import Mispay, Remark, Strike, parse_logbook


class Struck(NamedTuple):
    time: float
    actor: str
    reason: str


class Incident(NamedTuple):
    id: str
    table_id: str
    time: float
    actor: str
    line: Mispay | Remark
    round_id: str | None  # If it names a round that the pit holds.
    currency: str
    struck: Struck | None  # One that is struck out stays on record, and counts for nothing.

    @property
    def kind(self) -> str:
        return "mispay" if isinstance(self.line, Mispay) else self.line.kind

    @property
    def overpaid(self) -> int:
        """What the box got beyond its due, before anything was put right. Below zero if it got less."""
        return self.line.paid - self.line.due if isinstance(self.line, Mispay) else 0


def incidents_in(connection: sa.Connection, span: Span, table_id: str | None = None) -> list[Incident]:
    """Oldest first. Each is marked if it was struck out, however much later."""
    lines = sa.select(logbook).order_by(logbook.c.time, logbook.c.id)
    if table_id is not None:
        lines = lines.where(logbook.c.table_id == table_id)
    in_span = logbook.c.topic == "incident", logbook.c.time >= span.start, logbook.c.time < span.end
    found = connection.execute(lines.where(*in_span)).all()
    strikes = strikes_at(connection, {row.table_id for row in found})
    return [
        incident_of(connection, row, row.text)._replace(struck=strikes.get((row.table_id, row.id)))
        for row in found
    ]


def incident_of(connection: sa.Connection, row: Record, text: str) -> Incident:
    """`row` is of the logbook, or of the requests that are on their way to it."""
    line = parse_logbook(text)
    assert isinstance(line, Mispay | Remark)
    earlier = sa.select(rounds.c.id, rounds.c.currency).order_by(rounds.c.began.desc()).limit(1)
    earlier = earlier.where(rounds.c.table_id == row.table_id)
    named = connection.execute(earlier.where(rounds.c.number == line.round)).first() if line.round else None
    played = named or connection.execute(earlier.where(rounds.c.began <= row.time)).first()
    currency = (played and played.currency) or _currency_now(connection, row.table_id)
    return Incident(
        row.id, row.table_id, row.time, row.actor, line, named.id if named else None, currency, None
    )


def strikes_at(connection: sa.Connection, table_ids: set[str]) -> dict[tuple[str, str], Struck]:
    """By table and incident. Of two strikes of one incident, the first counts."""
    query = sa.select(logbook).where(logbook.c.table_id.in_(table_ids), logbook.c.topic == "strike")
    return {
        (row.table_id, line.incident): Struck(row.time, row.actor, line.reason)
        for row in connection.execute(query.order_by(logbook.c.time.desc()))
        if isinstance(line := parse_logbook(row.text), Strike)
    }


def _currency_now(connection: sa.Connection, table_id: str) -> str:
    query = sa.select(journals.c.status).where(
        journals.c.table_id == table_id, journals.c.status.is_not(None)
    )
    status = connection.scalar(query.order_by(journals.c.seen.desc()).limit(1))
    return str(json.loads(status)["currency"]) if status else ""
