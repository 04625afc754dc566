"""What one table's closing sheet tells of one gaming day.

Its shifts are those that opened on that day. Its logbook runs on past the day's end until the last of them
closed, so a shift that crosses the boundary is whole on one sheet.
"""

import json
import time
from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from assistant.bank.shift import Posting, Shift
from assistant.pit.clock import Span
from assistant.pit.dealers import is_shared
from assistant.pit.index.shifts import entries_of_shift
from assistant.pit.queries.discrepancies import Explained, explain
from assistant.pit.queries.incidents import Incident, WriteOffs, incidents_in, write_offs_made_good
from assistant.pit.queries.rulings_given import RuledRound, ruled_rounds
from assistant.pit.queries.shifts import ShiftRow, shift_running_at, shifts_in
from assistant.pit.queries.turns import Sign, Turn, turns_of
from assistant.pit.schema import logbook, rounds
from assistant.table.bank import fold_shift
from assistant.table.logbook.events import Event


class SheetShift(NamedTuple):
    row: ShiftRow
    bank: Shift
    explained: Explained

    @property
    def opening(self) -> Posting | None:
        return next(iter(self.bank.standing("open")), None)

    @property
    def closing(self) -> Posting | None:
        return next(iter(self.bank.standing("close")), None)

    @property
    def movements(self) -> list[Posting]:
        """All that was reversed or came late, and all the rest but the two counts and the buy-ins."""
        shown_elsewhere = ("open", "close", "cash")
        return [
            each
            for each in self.bank.postings
            if each.reversed or each.movement.kind not in shown_elsewhere or self.bank.is_late(each)
        ]


class Happening(NamedTuple):
    time: float
    by: str
    event: Event


class ClosingSheet(NamedTuple):
    table_id: str
    shifts: list[SheetShift]
    carried_over: ShiftRow | None  # Opened on an earlier day, whose sheet has its money.
    rounds_in_no_shift: int
    turns: list[Turn]
    happenings: list[Happening]  # Openings with their deck checks, closings and changes of limits.
    incidents: list[Incident]
    ruled: list[RuledRound]

    @property
    def made_good(self) -> dict[str, WriteOffs]:
        return write_offs_made_good(self.incidents)

    @property
    def counts(self) -> list[dict[int, int]]:
        """How many chips of each denomination every shift opened with, and closed with."""
        postings = (posting for shift in self.shifts for posting in (shift.opening, shift.closing))
        return [dict(posting.movement.chips.counts) if posting else {} for posting in postings]

    @property
    def denominations(self) -> list[tuple[str, int]]:
        currencies = (shift.row.currency for shift in self.shifts for _ in ("open", "close"))
        found = {
            (currency, value)
            for currency, count in zip(currencies, self.counts, strict=True)
            for value in count
        }
        return sorted(found, reverse=True)


def closing_sheet(connection: sa.Connection, day: Span, table_id: str) -> ClosingSheet:
    rows = shifts_in(connection, day, table_id)
    span = Span(day.start, max([day.end, *(row.until or time.time() for row in rows)]))
    happenings = _happenings(connection, span, table_id)
    incidents, ruled = incidents_in(connection, span, table_id), ruled_rounds(connection, span, table_id)
    shifts = [
        SheetShift(
            row,
            fold_shift(entries_of_shift(connection, row.journal, row.number, row.first_seq), row.number),
            explain(connection, row),
        )
        for row in rows
    ]
    carried_over = shift_running_at(connection, day.start, table_id)
    return ClosingSheet(
        table_id,
        shifts,
        carried_over,
        _rounds_outside(connection, day, table_id, [*rows, carried_over] if carried_over else rows),
        turns_of(_signs(connection, span, table_id, happenings, rows)),
        [each for each in happenings if each.event["what"] != "dealer"],
        incidents,
        ruled,
    )


def tables_with_logbook(connection: sa.Connection, span: Span, among: Collection[str]) -> set[str]:
    """Those that were opened, or had an incident or a change of limits."""
    query = sa.select(logbook.c.table_id).where(logbook.c.time >= span.start, logbook.c.time < span.end)
    query = query.where(logbook.c.table_id.in_(among), logbook.c.topic.in_(("opened", "incident", "limits")))
    return set(connection.scalars(query))


def _rounds_outside(connection: sa.Connection, day: Span, table_id: str, shifts: list[ShiftRow]) -> int:
    """No count covers what they won or lost. One that ended after the day may be in a later shift."""
    query = sa.select(sa.func.count()).where(rounds.c.table_id == table_id, rounds.c.cards > 0)
    query = query.where(rounds.c.began >= day.start, rounds.c.began < day.end, rounds.c.ended < day.end)
    for shift in shifts:
        query = query.where(~rounds.c.ended.between(shift.began, shift.until or day.end))
    return connection.execute(query).scalar_one()


def _happenings(connection: sa.Connection, span: Span, table_id: str) -> list[Happening]:
    query = sa.select(logbook).order_by(logbook.c.time)
    query = query.where(
        logbook.c.table_id == table_id, logbook.c.topic.in_(("opened", "closed", "dealer", "limits"))
    )
    rows = connection.execute(query.where(logbook.c.time >= span.start, logbook.c.time < span.end))
    return [Happening(row.time, row.actor, json.loads(row.text)) for row in rows]


def _signs(
    connection: sa.Connection, span: Span, table_id: str, happenings: list[Happening], shifts: list[ShiftRow]
) -> list[Sign]:
    dealt = sa.select(rounds.c.began, rounds.c.dealer).where(
        rounds.c.table_id == table_id, rounds.c.cards > 0
    )
    dealt = dealt.where(rounds.c.began >= span.start, rounds.c.began < span.end)
    signs = [Sign(shift.ended, "closed") for shift in shifts if shift.ended]
    for moment, _, event in happenings:
        if event["what"] == "dealer":
            signs.append(Sign(moment, "came", event["name"]))
        elif event["what"] == "opened" and event["dealer"]:
            signs.append(Sign(moment, "came", event["dealer"]))
        elif event["what"] == "closed":
            signs.append(Sign(moment, "closed"))
    return signs + [Sign(at, "dealt", name) for at, name in connection.execute(dealt) if not is_shared(name)]
