"""The house's calendar: gaming days, which cross midnight, and the clock of its CCTV."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo

from assistant.config import Config


class Span(NamedTuple):
    """From `start` up to but not including `end`, in seconds since 1970."""

    start: float
    end: float


@dataclass(frozen=True)
class HouseClock:
    zone: ZoneInfo
    day_starts: time
    cctv_offset: float = 0

    @classmethod
    def of(cls, config: Config) -> Self:
        return cls(config.zone, config.gaming_day_starts, config.cctv_offset)

    def day_of(self, moment: float) -> date:
        """A gaming day bears the date on which it starts."""
        day = self.local(moment).date()
        return day if moment >= self._start_of(day) else day - timedelta(1)

    def span(self, first: date, last: date | None = None) -> Span:
        """Whole gaming days. One lasts 23 or 25 hours when the clocks change."""
        return Span(self._start_of(first), self._start_of((last or first) + timedelta(1)))

    def local(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, self.zone)

    def cctv(self, moment: float) -> datetime:
        return self.local(moment + self.cctv_offset)

    def readings(self, shown: datetime) -> tuple[float, float]:
        """The first and last moments when the CCTV showed this. They differ when an hour comes twice."""
        first, last = sorted(shown.replace(tzinfo=self.zone, fold=fold).timestamp() for fold in (0, 1))
        return first - self.cctv_offset, last - self.cctv_offset

    def _start_of(self, day: date) -> float:
        return datetime.combine(day, self.day_starts, self.zone).timestamp()


def moment_of(entry_time: str) -> float:
    return datetime.fromisoformat(entry_time).timestamp()
