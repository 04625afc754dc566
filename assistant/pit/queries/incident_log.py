"""The incident log as its page shows it, with what has yet to reach a table's journal."""

import json
from collections import defaultdict
from collections.abc import Iterator
from operator import itemgetter
from typing import Any

import sqlalchemy as sa

from assistant.pit.clock import Span
from assistant.pit.queries.incidents import Incident, incident_of, incidents_in, incidents_of_round
from assistant.pit.schema import Record, acknowledgements, alerts, logbook, requests
from assistant.table.logbook.lines import Call, Mispay, parse_logbook

Item = dict[str, Any]  # Each has `id`, `kind`, `table_id`, `time` and `actor`, and then what its kind needs.

_LONGEST_CALL = 24 * 3600


def items_by_table(connection: sa.Connection, span: Span, table_id: str | None) -> dict[str, list[Item]]:
    """Oldest first."""
    items = [
        *_with_strikes(connection, incidents_in(connection, span, table_id)),
        *_unjournalled(connection, *_within(requests, span, table_id)),
        *_calls(connection, span, table_id),
        *_events(connection, span, table_id),
        *_comments(connection, span, table_id),
    ]
    by_table = defaultdict(list)
    for item in sorted(items, key=itemgetter("time")):
        by_table[item["table_id"]].append(item)
    return by_table


def items_of_round(connection: sa.Connection, round: Record) -> list[Item]:
    its_own = requests.c.table_id == round.table_id, requests.c.number == round.number
    return [
        *_with_strikes(connection, incidents_of_round(connection, round)),
        *_unjournalled(connection, *its_own),
    ]


def event_of(row: Record) -> Item:
    return {**json.loads(row.text), **_heading(row, row.topic)}


def _within(table: sa.Table, span: Span, table_id: str | None) -> list[sa.ColumnElement[bool]]:
    during = [table.c.time >= span.start, table.c.time < span.end]
    return [*during, table.c.table_id == table_id] if table_id else during


def _heading(row: Record | Incident, kind: str) -> Item:
    return {"id": row.id, "kind": kind, "table_id": row.table_id, "time": row.time, "actor": row.actor}


def _pending(connection: sa.Connection, kind: str) -> set[str]:
    """What the pending requests of that kind are about."""
    return set(connection.scalars(sa.select(requests.c.version).filter_by(kind=kind, state="pending")))


def _incident(incident: Incident, state: str) -> Item:
    line = incident.line
    item = _heading(incident, incident.kind) | {"state": state, "text": line.text, "round": line.round}
    item |= {"round_id": incident.round_id, "struck": incident.struck and incident.struck._asdict()}
    if isinstance(line, Mispay):
        item |= {"box": line.box, "due": line.due, "paid": line.paid, "end": line.end}
        item |= {"wager": line.wager and line.wager._asdict(), "dealer": incident.dealer}
        item["box_played"] = incident.box_played
    return item | {"currency": incident.currency}


def _with_strikes(connection: sa.Connection, incidents: list[Incident]) -> list[Item]:
    striking = _pending(connection, "strike") if incidents else set()
    return [_incident(each, "striking" if each.id in striking else "done") for each in incidents]


def _unjournalled(connection: sa.Connection, *which: sa.ColumnElement[bool]) -> list[Item]:
    query = sa.select(requests).where(requests.c.kind == "incident", *which).order_by(requests.c.time)
    rows = connection.execute(query.where(requests.c.state.in_(("pending", "refused")))).all()
    return [_incident(incident_of(connection, row, row.line), row.state) for row in rows]


def _calls(connection: sa.Connection, span: Span, table_id: str | None) -> Iterator[Item]:
    """Those made in the span, each with whoever came and when it ended, even if that was later."""
    and_later = _within(logbook, Span(span.start, span.end + _LONGEST_CALL), table_id)
    query = sa.select(logbook).where(logbook.c.topic == "call", *and_later).order_by(logbook.c.time)
    standing: dict[tuple[str, str], Item] = {}
    for row in connection.execute(query).all():
        line = parse_logbook(row.text)
        assert isinstance(line, Call)
        call = row.table_id, line.reason
        if line.step and call in standing:
            standing[call][line.step] = {"actor": row.actor, "time": row.time}
            if line.step == "done":
                yield standing.pop(call)
        elif not line.step and row.time < span.end:
            standing.setdefault(call, _heading(row, "call") | {"reason": line.reason})
    yield from standing.values()


def _events(connection: sa.Connection, span: Span, table_id: str | None) -> Iterator[Item]:
    """Changes of limits, and openings on decks that were not found whole."""
    query = sa.select(logbook).where(
        logbook.c.topic.in_(("limits", "opened")), *_within(logbook, span, table_id)
    )
    for event in map(event_of, connection.execute(query).all()):
        if event["kind"] == "limits" or event["check"] in ("failed", "unfinished", "none"):
            yield event


def _comments(connection: sa.Connection, span: Span, table_id: str | None) -> Iterator[Item]:
    signed = acknowledgements.c
    query = sa.select(
        acknowledgements, signed.alert.label("id"), alerts.c.kind, alerts.c.number, alerts.c.round_id
    )
    query = query.outerjoin(alerts, alerts.c.id == signed.alert)
    query = query.add_columns(logbook.c.topic).outerjoin(logbook, logbook.c.id == signed.alert)
    rows = connection.execute(
        query.where(signed.comment != "", *_within(acknowledgements, span, table_id))
    ).all()
    pending = _pending(connection, "acknowledge") if rows else set()
    for row in rows:
        about = {"alert": row.kind or row.topic, "round": row.number, "round_id": row.round_id}
        state = "done" if row.sent and row.id not in pending else "pending"
        yield _heading(row, "acknowledgement") | about | {"text": row.comment, "state": state}
