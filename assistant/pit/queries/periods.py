"""The gaming days that a report covers, and the days, months and years that it adds them up by."""

from calendar import monthrange
from datetime import date, timedelta
from typing import Literal, NamedTuple, Self

from assistant.errors import BadInput, quoted

MOST_DAYS = 366
EARLIEST, LATEST = date(2000, 1, 1), date(2200, 1, 1)

Unit = Literal["day", "month", "year"]
Fault = Literal["not_a_day", "out_of_range", "backwards", "too_long", "no_such_table", "no_dealer_figures"]


class BadSelection(BadInput):
    def __init__(self, fault: Fault, message: str) -> None:
        super().__init__(message)
        self.fault = fault


class Days(NamedTuple):
    first: date
    last: date

    @classmethod
    def checked(cls, first: date, last: date) -> Self:
        if not EARLIEST <= first <= LATEST or not EARLIEST <= last <= LATEST:
            raise BadSelection("out_of_range", f"a day must lie between {EARLIEST} and {LATEST}")
        if last < first:
            raise BadSelection("backwards", f"the last day, {last}, comes before the first, {first}")
        if last - first >= timedelta(MOST_DAYS):
            raise BadSelection("too_long", f"a report covers at most {MOST_DAYS} days")
        return cls(first, last)

    @classmethod
    def around(cls, day: date, unit: Unit) -> Self:
        """The whole month or year that has that day."""
        if unit == "year":
            return cls(date(day.year, 1, 1), date(day.year, 12, 31))
        if unit == "month":
            return cls(day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1]))
        return cls(day, day)

    def part(self, day: date, unit: Unit) -> "Days":
        """As much of that day's month or year as these days cover."""
        whole = self.around(day, unit)
        return Days(max(whole.first, self.first), min(whole.last, self.last))

    def is_whole(self, unit: Unit) -> bool:
        return self == self.around(self.first, unit)

    def neighbour(self, direction: Literal[-1, 1]) -> "Days":
        """The month or the year before or after; for other periods, as many days."""
        beyond = (self.last if direction > 0 else self.first) + timedelta(direction)
        for unit in ("month", "year"):
            if self.is_whole(unit):
                return self.around(beyond, unit)
        step = direction * (self.last - self.first + timedelta(1))
        return Days(self.first + step, self.last + step)


def read_day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        message = f"{quoted(text)} is not a day: write year, month and day, as 2025-03-29"
        raise BadSelection("not_a_day", message) from None
