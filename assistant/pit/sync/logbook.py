"""What the pit has a table write in its logbook: answers to calls, incidents and acknowledgements."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from assistant.errors import Refused
from assistant.pit.index.acknowledgements import first_id
from assistant.pit.schema import Record, acknowledgements, alerts, logbook, requests
from assistant.pit.sync.requests import SOURCE, Outdated, Request, ask
from assistant.store.journal.journal import Journal
from assistant.table.commands import Command
from assistant.table.logbook.lines import Acknowledgement, Call, Dated, Mispay, Remark, Strike, parse_logbook
from assistant.table.logbook.logbook import Logbook

_AT_A_TIME = 25  # A backlog of acknowledgements must not keep a croupier's key waiting.


def answer_call(connection: sa.Connection, table_id: str, since: str, step: Call, actor: str) -> None:
    """`since` is when the call was made, which tells it from a later one for the same reason."""
    id = _id_of(table_id, since, step, actor)
    ask(connection, Request(id, "call", table_id, str(step), actor, since))


def record_incident(
    connection: sa.Connection, id: str, table_id: str, incident: Mispay | Remark, actor: str
) -> None:
    """The same `id` again counts once. It cannot be reworded, since the table may have it by now."""
    request = Request(
        f"{SOURCE}:{id}", "incident", table_id, str(incident), actor, number=incident.round or 0
    )
    ask(connection, request)
    kept = sa.select(requests.c.table_id, requests.c.line).where(requests.c.id == request.id)
    if tuple(connection.execute(kept).one()) != (table_id, request.line):
        raise Refused("that incident has been recorded already, as first written", "incident_recorded")


def strike(connection: sa.Connection, line: Strike, actor: str) -> None:
    incident = logbook.c.id == line.incident, logbook.c.topic == "incident"
    table_id = connection.scalar(sa.select(logbook.c.table_id).where(*incident))
    if table_id is None:
        raise Refused("there is no such incident", "no_such_incident")
    ask(
        connection,
        Request(_id_of("strike", line.incident), "strike", table_id, str(line), actor, line.incident),
    )


def unsent_at(table_ids: Iterable[str]) -> sa.Select[Any]:
    """Acknowledgements that are new, or whose alert has ended since they were sent."""
    ours = acknowledgements.c.table_id.in_(list(table_ids))
    return sa.select(acknowledgements).where(acknowledgements.c.sent == sa.false(), ours)


def send_acknowledgements(connection: sa.Connection, table_ids: Iterable[str]) -> None:
    query = unsent_at(table_ids).add_columns(alerts.c.ended)
    query = query.outerjoin(alerts, alerts.c.id == acknowledgements.c.alert)
    for row in connection.execute(query.order_by(acknowledgements.c.time).limit(_AT_A_TIME)).all():
        alert = first_id(row.alert) if row.ended else row.alert
        line = str(Acknowledgement(alert, row.comment, row.ended, _when(row.time)))
        ask(connection, Request(_id_of(line), "acknowledge", row.table_id, line, row.actor, row.alert))
        connection.execute(acknowledgements.update().filter_by(alert=row.alert).values(sent=True))


def command_for(asked: Record) -> Command:
    line = parse_logbook(asked.line)
    if isinstance(line, Dated):
        line = replace(line, at=line.at or _when(asked.time))

    def still_that_call(journal: Journal) -> None:
        if isinstance(line, Call):
            standing = [(call["reason"], call["since"]) for call in Logbook(journal).calls]
            if (line.reason, asked.version) not in standing:
                raise Outdated("that call is over")

    return Command(asked.id, str(line), SOURCE, asked.actor, supervisor=True, guard=still_that_call)


def _id_of(*parts: object) -> str:
    return f"{SOURCE}:{hashlib.sha256(' '.join(map(str, parts)).encode()).hexdigest()[:32]}"


def _when(moment: float) -> datetime:
    return datetime.fromtimestamp(moment, UTC)
