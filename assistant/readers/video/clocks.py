"""When a network camera's frames were taken, on this computer's monotonic clock, but for its usual delay."""

import math
import statistics
from collections import deque

GROWN_SECONDS, RECOVERED_SECONDS = 0.5, 0.25  # Beyond the usual delay.
SETTLING_SECONDS = 1.0  # A server may begin with pictures that it had in store.
DRIFT = 0.0005  # Seconds a second: ten times what two quartz clocks differ by.
RESTART_SECONDS = 2.0  # B-frames step back by less.
REPORT_SECONDS = 12.0  # A camera that gives its time of day does so at least this often.
REBOOT_SECONDS = 20.0  # After a longer break, its time of day may have been set afresh.
MOST_LATENESS = 10.0  # So it has, if it makes the camera later than this.


class StreamClock:
    """Goes by a stream's own timestamps, which count from a moment that nobody knows.

    The network can make a packet late, but never early. So the packet that arrived soonest, for its
    timestamp, ties the two clocks together, and each other packet is late by the difference.

    A new connection counts from a new moment, and every one of its packets may be late. Only the camera's
    time of day, which it reports now and then, runs on from the last connection and can show that.
    """

    def __init__(self) -> None:
        self._day_offset: float | None = None  # As `_offset`, for the time of day.
        self._last_arrival = -math.inf
        self.begin_connection()

    def begin_connection(self) -> None:
        self.lateness = 0.0  # Of the newest packet.
        self.corrected = 0.0  # By how much earlier frames have turned out to be timed late, in all.
        self.is_unchecked = False  # This connection has yet to be compared with the last.
        self._offset = self._first_arrival = math.inf
        self._newest = -math.inf

    def note(self, stamp: float, arrived: float, time_of_day: float | None = None) -> None:
        pause, self._last_arrival = arrived - self._last_arrival, arrived
        if arrived < self._first_arrival:
            self._first_arrival = arrived
            self._day_offset = self._day_offset if pause < REBOOT_SECONDS else None
            self.is_unchecked = self._day_offset is not None
        if stamp < self._newest - RESTART_SECONDS:  # The camera's clock has started again.
            self._newest, self._offset = stamp, arrived - stamp
        self._newest = max(self._newest, stamp)
        if self.lateness < RECOVERED_SECONDS:  # Or a delay that lasted would pass for drift.
            self._offset += DRIFT * pause
        offset = arrived - self._newest
        if offset < self._offset - 0.02 and arrived - self._first_arrival > SETTLING_SECONDS:
            self.corrected += self._offset - offset
        self._offset = min(self._offset, offset)
        if time_of_day is not None:
            self._compare(time_of_day - stamp)
        self.is_unchecked &= arrived - self._first_arrival < REPORT_SECONDS
        self.lateness = offset - self._offset

    def time_of(self, stamp: float, arrived: float) -> float:
        return min(stamp + self._offset, arrived)

    def _compare(self, day_lead: float) -> None:
        if self.is_unchecked and self._day_offset is not None:
            as_before = self._day_offset + day_lead
            if 0 < self._offset - as_before < MOST_LATENESS:
                self._offset = as_before
        self._day_offset, self.is_unchecked = self._offset - day_lead, False


class ArrivalClock:
    """For Motion JPEG over HTTP, which has no timestamps. Frames that come in a rush are spread out again."""

    def __init__(self) -> None:
        self._count = 0
        self._newest = math.inf
        self._intervals: deque[float] = deque(maxlen=300)

    def note(self, arrived: float) -> int:
        """Gives the frame's number."""
        if self._count:
            self._intervals.append(arrived - self._newest)
        self._count, self._newest = self._count + 1, arrived
        return self._count

    def time_of(self, number: int, arrived: float) -> float:
        interval = statistics.fmean(list(self._intervals) or [0.0])
        return min(self._newest - (self._count - number) * interval, arrived)
