"""The figures of each shift's rounds. They are kept in its row, since the floor reads them all the time.

A round belongs to the shift in which it was settled, as that is when its chips moved.
"""

import math
from itertools import zip_longest

import sqlalchemy as sa

from assistant.pit.clock import Span
from assistant.pit.figures import Figures, total
from assistant.pit.schema import Record, rounds, shifts


def _from_the_one_before(table: sa.Table) -> sa.ColumnElement[bool]:
    """A table's rows from the last that began before `start`, which may have been going on then."""
    earlier, start = table.alias(), sa.bindparam("start", type_=sa.Double)
    last = sa.select(sa.func.max(earlier.c.began))
    last = last.where(earlier.c.table_id == sa.bindparam("table"), earlier.c.began < start)
    since = sa.func.coalesce(last.scalar_subquery(), start)
    return (table.c.table_id == sa.bindparam("table")) & (table.c.began >= since)


def _summing() -> sa.Select[tuple[object, ...]]:
    start, end = (sa.bindparam(name, type_=sa.Double) for name in ("start", "end"))
    finished = ((rounds.c.status != "playing") & (rounds.c.ended < end)).label("finished")
    sums = (sa.cast(sa.func.sum(rounds.c[name]), sa.BigInteger).label(name) for name in Figures._fields)
    return (
        sa.select(finished, rounds.c.currency, sa.func.count().label("how_many"), *sums)
        .where(_from_the_one_before(rounds), rounds.c.began < end)
        .where(rounds.c.ended.is_(None) | (rounds.c.ended >= start))
        .group_by("finished", rounds.c.currency)
    )


_SHIFTS = sa.select(shifts.c.id, shifts.c.table_id, shifts.c.currency, shifts.c.began, shifts.c.ended)
_SHIFTS = _SHIFTS.where(_from_the_one_before(shifts)).order_by(shifts.c.began, shifts.c.number)
_SUMS = _summing()
_UPDATE = shifts.update().where(shifts.c.id == sa.bindparam("shift_id"))


def tally_shifts(connection: sa.Connection, table_id: str, changed: Span) -> None:
    """Adds up afresh the shifts of that time and the next one, in which a round may have been settled."""
    found = connection.execute(_SHIFTS, {"table": table_id, "start": changed.start}).all()
    for shift, following in zip_longest(found, found[1:]):
        until = min(filter(None, (shift.ended, following and following.began)), default=None)
        figures = _figures(connection, shift, until)
        connection.execute(_UPDATE, {"shift_id": shift.id, "until": until, **figures._asdict()})
        if shift.began > changed.end:
            break


def _figures(connection: sa.Connection, shift: Record, until: float | None) -> Figures:
    """A round that the closing count cut short, or that was in another currency, is as good as unfinished."""
    parts = []
    span = {"table": shift.table_id, "start": shift.began, "end": until or math.inf}
    for row in connection.execute(_SUMS, span):
        if row.finished and row.currency == shift.currency:
            parts.append(Figures.of(row))
        elif row.finished or until:
            parts.append(Figures(rounds=row.how_many, unsettled=row.how_many, unfinished=row.how_many))
    return total(parts)
