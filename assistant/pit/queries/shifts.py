"""The tables' money: each shift's counts beside its cards, totals of what was counted, and floats now."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple, Self

import sqlalchemy as sa

from assistant.bank.shift import Totals
from assistant.pit.clock import Span
from assistant.pit.figures import Figures
from assistant.pit.schema import Record, shifts


class Takings(NamedTuple):
    """Of shifts in one currency. Drop and win come from the same shifts: those that are wholly counted."""

    shifts: int = 0
    uncounted: int = 0  # Still open, or lacking a count. Their buy-ins never stand in for a drop here.
    drop: int | None = None
    win: int | None = None
    tips: int | None = None

    @property
    def hold(self) -> Decimal | None:
        """In percent, to one decimal."""
        if not self.drop or self.win is None:
            return None
        return (Decimal(100 * self.win) / self.drop).quantize(
            Decimal("0.1"), ROUND_HALF_UP
        ) + 0  # Never -0.0.

    @classmethod
    def total(cls, parts: Iterable[Self]) -> Self:
        known = ([value for value in values if value is not None] for values in zip(*parts, strict=True))
        return cls(*(sum(values) if values else None for values in known))  # type: ignore[arg-type]


class ShiftRow(NamedTuple):
    journal: str
    first_seq: int
    number: int
    table_id: str
    currency: str
    began: float
    ended: float | None
    until: float | None  # Its closing, or its table's next opening if that is sooner.
    drop_counted: bool
    totals: Totals
    cards: Figures  # Of the rounds settled from `began` to `until`.

    @classmethod
    def of(cls, row: Record) -> Self:
        totals = Totals._make(getattr(row, name) for name in Totals._fields)
        return cls._make((*(getattr(row, name) for name in cls._fields[:-2]), totals, Figures.of(row)))

    @property
    def counted(self) -> bool:
        return self.drop_counted and self.totals.win is not None

    @property
    def takings(self) -> Takings:
        totals = self.totals
        return (
            Takings(1, 0, totals.drop, totals.win, totals.tips)
            if self.counted
            else Takings(1, 1, tips=totals.tips)
        )

    @property
    def difference(self) -> int | None:
        """The counted win less the cards' result, where both are sure. Below zero, the table is short."""
        win = self.takings.win
        return win - self.cards.house if win is not None and self.cards.rounds and self.cards.exact else None


class EstimatedFloat(NamedTuple):
    currency: str
    opening: int
    estimate: int
    unknown_stakes: int  # Boxes whose wins and losses the estimate lacks. Say so wherever it is shown.


def shifts_in(connection: sa.Connection, span: Span, table_id: str | None = None) -> list[ShiftRow]:
    """Those that opened then, oldest first."""
    query = sa.select(shifts).where(shifts.c.began >= span.start, shifts.c.began < span.end)
    if table_id:
        query = query.where(shifts.c.table_id == table_id)
    return list(map(ShiftRow.of, connection.execute(query.order_by(shifts.c.began, shifts.c.number))))


def shift_running_at(connection: sa.Connection, moment: float, table_id: str) -> ShiftRow | None:
    query = sa.select(shifts).where(shifts.c.table_id == table_id, shifts.c.began < moment)
    row = connection.execute(query.order_by(shifts.c.began.desc()).limit(1)).first()
    return ShiftRow.of(row) if row and (row.until is None or row.until > moment) else None


_FLOATS = sa.select(
    shifts.c.table_id,
    shifts.c.currency,
    shifts.c.opening,
    shifts.c.opening + shifts.c.fills - shifts.c.credits - shifts.c.cash + shifts.c.house,
    shifts.c.unknown_stakes,
).where(shifts.c.until.is_(None), shifts.c.opening.is_not(None))


def estimated_floats(connection: sa.Connection) -> dict[str, EstimatedFloat]:
    """For each table with an open shift. It reads one row a table, so it can be polled.

    A box whose amount was given only for its payout counts as unknown: nearly all of those are wins, and
    taking them without the losses would drain every float.
    """
    return {table_id: EstimatedFloat(*rest) for table_id, *rest in connection.execute(_FLOATS)}
