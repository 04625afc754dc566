"""What is on record to explain why a shift's counted win is not its cards' result.

The cards' result counts what each box was due, in its round's shift. The tray knows only what moved, and
when. Each round's ledger gives both, so the parts add up to the difference if every slip was recorded.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import sqlalchemy as sa

from assistant.pit.clock import Span, moment_of
from assistant.pit.index.changes import Result
from assistant.pit.queries.incidents import incidents_in, incidents_of_round, is_of, results_of
from assistant.pit.queries.rulings_given import rounds_with_lines
from assistant.pit.queries.shifts import ShiftRow
from assistant.pit.schema import Record, rounds, shifts
from assistant.table.logbook.lines import Mispay

Cause = Literal["rulings", "mispays", "put_right"]

_DAY = 24 * 3600


class Explained(NamedTuple):
    """Parts of the difference. Above zero, each leaves the tray with more than the cards made."""

    rulings: int
    mispays: int  # Written off.
    put_right: int = 0  # Mispays made in one shift and put right outside it.
    unsure: tuple[tuple[int, int], ...] = ()  # Each round and box on which what moved is a guess.

    def rest_of(self, difference: int) -> int:
        return difference - self.rulings - self.mispays - self.put_right


class _Part(NamedTuple):
    cause: Cause
    moment: float
    amount: int


def explain(connection: sa.Connection, shift: ShiftRow) -> Explained:
    span = Span(shift.began, shift.until or math.inf)
    parts = list(_outside_the_ledger(connection, shift))
    unsure: list[tuple[int, int]] = []
    for round in _rounds(connection, shift, span):
        results = results_of(connection, round)
        parts += [*_of_balances(round, results), *_of_mispays(connection, round, results[-1], span)]
        guesses = {each["box"] for each in results[-1].balances if each["unsure"]}
        guesses |= {each["box"] for each in results[-1].mispaid if each["unsure"]}
        if span.start <= round.ended < span.end:
            unsure += [(round.number, box) for box in sorted(guesses)]
    sums: Counter[Cause] = Counter()
    for cause, moment, amount in parts:
        sums[cause] += amount * (span.start <= moment < span.end)
    return Explained(sums["rulings"], sums["mispays"], sums["put_right"], tuple(unsure))


def _rounds(connection: sa.Connection, shift: ShiftRow, span: Span) -> Sequence[Record]:
    """Its own that were ruled on, and those whose ledgers have had an entry since."""
    own = sa.select(rounds.c.id).where(
        rounds.c.table_id == shift.table_id,
        rounds.c.began >= span.start - _DAY,
        rounds.c.began < span.end,
        rounds.c.ended >= span.start,
        rounds.c.ruled == sa.true(),
    )
    since = Span(span.start, math.inf)
    entered = rounds_with_lines(connection, since, shift.table_id, ("owed", "moved", "mispaid"))
    query = sa.select(rounds).where(rounds.c.id.in_(sa.union(own, entered)), rounds.c.ended < span.end)
    query = query.where(rounds.c.currency == shift.currency)
    return connection.execute(query.order_by(rounds.c.began)).all()


def _of_balances(round: Record, results: Sequence[Result]) -> Iterator[_Part]:
    """What is due and has not moved; and what did move, but later than the round."""
    last = results[-1]
    mispaid = {each["box"]: each["written_off"] for each in last.mispaid}
    for each in last.balances:
        unmoved = each["due"]["amount"] - each["moved"]["amount"]
        yield _Part("rulings", round.ended, unmoved - mispaid.get(each["box"], 0))
    for moment, amount in _payments(results):
        yield from (_Part("rulings", round.ended, amount), _Part("rulings", moment, -amount))


def _payments(results: Sequence[Result]) -> list[tuple[float, int]]:
    """When each balance was marked paid or collected. One marked by mistake is gone from later results."""
    marked: dict[tuple[int, int, int], float] = {}
    for result in filter(lambda each: each.report, results):
        paid = Counter((d["box"], d["amount"]) for d in result.debts_closed if d["how"] != "written-off")
        debts = [(*debt, nth) for debt, count in paid.items() for nth in range(count)]
        marked = {debt: marked.get(debt, moment_of(result.entry.time)) for debt in debts}
    return [(moment, amount) for (_, amount, _), moment in marked.items()]


def _of_mispays(connection: sa.Connection, round: Record, result: Result, span: Span) -> Iterator[_Part]:
    """One that was put right is taken to have been so when its incident was recorded."""
    all_in_the_shift = span.start <= round.ended and moment_of(result.entry.time) < span.end
    incidents = incidents_of_round(connection, round) if result.mispaid and not all_in_the_shift else []
    standing = [each for each in incidents if not each.struck]
    for box in result.mispaid:
        yield _Part("mispays", round.ended, box["written_off"])
        for mispay in box["mispays"]:
            if incident := next((each for each in standing if is_of(each.line, box["box"], mispay)), None):
                standing.remove(incident)
                yield _Part("put_right", round.ended, mispay["put_right"])
                yield _Part("put_right", max(incident.time, round.ended), -mispay["put_right"])


def _outside_the_ledger(connection: sa.Connection, shift: ShiftRow) -> Iterator[_Part]:
    """Write-offs that no round holds. Each is of the last shift to open before it was recorded."""
    later = shifts.c.table_id == shift.table_id, shifts.c.began > shift.began
    next_opening = connection.scalar(sa.select(sa.func.min(shifts.c.began)).where(*later)) or math.inf
    for each in incidents_in(connection, Span(shift.began, next_opening), shift.table_id):
        is_written_off = isinstance(each.line, Mispay) and each.line.end == "written-off"
        if is_written_off and not (each.in_ledger or each.struck) and each.currency == shift.currency:
            yield _Part("mispays", shift.began, -each.overpaid)
