"""Drop, win and hold by table, day, month and year. A shift counts on the gaming day on which it opened."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple

from assistant.pit.clock import HouseClock
from assistant.pit.queries.periods import Days, Unit
from assistant.pit.queries.reports import natural
from assistant.pit.queries.shifts import ShiftRow, Takings


class TakingsLine(NamedTuple):
    """Amounts in different currencies are never added, so each has its own line."""

    key: tuple[Any, ...]
    currency: str
    takings: Takings


def takings_in_all(shifts: Iterable[ShiftRow]) -> list[TakingsLine]:
    return _grouped(shifts, lambda _: ())


def takings_by_table(shifts: Iterable[ShiftRow]) -> list[TakingsLine]:
    return sorted(_grouped(shifts, lambda shift: (shift.table_id,)), key=lambda line: natural(line.key[0]))


def takings_by(unit: Unit, shifts: Iterable[ShiftRow], days: Days, clock: HouseClock) -> list[TakingsLine]:
    """Keyed by the part of each day, month or year that `days` covers."""
    return _grouped(shifts, lambda shift: (days.part(clock.day_of(shift.began), unit),))


def _grouped(
    shifts: Iterable[ShiftRow], key: Callable[[ShiftRow], tuple[Hashable, ...]]
) -> list[TakingsLine]:
    groups = defaultdict(list)
    for shift in shifts:
        groups[key(shift), shift.currency].append(shift.takings)
    return [TakingsLine(key, currency, Takings.total(parts)) for (key, currency), parts in groups.items()]
