"""Acknowledgements. Each takes effect in the pit at once, and is journalled by its table afterwards.

An alert's id comes back if its cause does, so the journal is also told when an acknowledged alert ends. An
empty database can then tell the alert that was seen from a later one that was not.
"""

import secrets
import time
from collections.abc import Sequence

import sqlalchemy as sa

from assistant.pit.database import insert
from assistant.pit.index.alerts import is_dealt_with, read_id
from assistant.pit.index.rows import AlertRow
from assistant.pit.schema import acknowledgements, alerts, logbook, rounds
from assistant.store.journal.entries import Entry
from assistant.table.logbook.lines import Acknowledgement, Ending, given_at, parse_logbook

_SAME_MOMENT = 0.001  # The journal writes milliseconds.


def acknowledge(
    connection: sa.Connection,
    which: sa.ColumnElement[bool],
    actor: str,
    comment: str = "",
    *,
    among: sa.Table = alerts,
) -> None:
    """Closes the open alerts, or notices of the logbook, that meet the condition. The first counts."""
    closing = among.update().where(which, among.c.open == sa.true()).values(open=False)
    signed = {"actor": actor, "time": time.time(), "comment": comment, "sent": False}
    closed = connection.execute(closing.returning(among.c.id, among.c.table_id))
    if rows := [{"alert": id, "table_id": table_id, **signed} for id, table_id in closed]:
        connection.execute(insert(connection, acknowledgements).on_conflict_do_nothing(), rows)


def comment_on(connection: sa.Connection, alert: str) -> str | None:
    comment: str | None = connection.scalar(sa.select(acknowledgements.c.comment).filter_by(alert=alert))
    return comment


def keep_if_acknowledged(connection: sa.Connection, row: AlertRow, ending: Ending) -> None:
    """Under a new id, which frees the first."""
    id = _ended_id(row.id)
    moving = acknowledgements.update().filter_by(alert=row.id).values(alert=id, sent=False)
    if connection.execute(moving).rowcount:
        kept = row._replace(id=id, detail=row.detail.copy(), open=False, ended=ending)
        kept.detail.pop("position", None)  # By now it may name another irregularity.
        connection.execute(alerts.insert(), kept._asdict())


def first_id(ended_id: str) -> str:
    return ended_id.rpartition("-")[0]


def index_acknowledgements(connection: sa.Connection, table_id: str, new: Sequence[Entry]) -> None:
    """Takes those that the pit lacks. The entries' rounds and alerts must have been saved."""
    for entry in new:
        if entry.kind != "logbook" or not isinstance(line := parse_logbook(entry.text), Acknowledgement):
            continue
        moment = given_at(entry).timestamp()
        if _has_ended(connection, line.alert, moment):
            continue
        alert = _restore_ended(connection, line, moment) if line.ended else _close(connection, table_id, line)
        if alert:
            row = {"table_id": table_id, "actor": entry.actor, "time": moment, "comment": line.comment}
            signing = insert(connection, acknowledgements).values(alert=alert, sent=True, **row)
            connection.execute(signing.on_conflict_do_nothing())


def _ended_id(id: str) -> str:
    return f"{id}-{secrets.token_hex(4)}"


def _made_at(moment: float) -> sa.ColumnElement[bool]:
    return acknowledgements.c.time.between(moment - _SAME_MOMENT, moment + _SAME_MOMENT)


def _has_ended(connection: sa.Connection, id: str, moment: float) -> bool:
    ended = sa.select(alerts.c.id).join(acknowledgements, acknowledgements.c.alert == alerts.c.id)
    ended = ended.where(alerts.c.round_id == id.partition("-")[0], alerts.c.ended.is_not(None))
    return id in map(first_id, connection.scalars(ended.where(_made_at(moment))))


def _close(connection: sa.Connection, table_id: str, line: Acknowledgement) -> str:
    """An alert that has yet to be raised again finds its acknowledgement then."""
    for table in alerts, logbook:
        connection.execute(table.update().filter_by(id=line.alert, table_id=table_id).values(open=False))
    return line.alert


def _restore_ended(connection: sa.Connection, line: Acknowledgement, moment: float) -> str | None:
    """Only what its id says of the alert is left. Whatever stands under that id now has not been seen."""
    if connection.execute(
        acknowledgements.delete().filter_by(alert=line.alert).where(_made_at(moment))
    ).rowcount:
        standing = connection.scalar(sa.select(alerts.c.detail).filter_by(id=line.alert))
        if standing and not is_dealt_with(standing):
            connection.execute(alerts.update().filter_by(id=line.alert).values(open=True))
    if (told := read_id(line.alert)) is None:
        return None
    round_id, alert = told
    if (round := connection.execute(sa.select(rounds).filter_by(id=round_id)).first()) is None:
        return None
    place = round.id, round.table_id, round.number, round.began
    ended = AlertRow(_ended_id(line.alert), *place, moment, alert["kind"], alert, False, line.ended)
    connection.execute(alerts.insert(), ended._asdict())
    return ended.id
