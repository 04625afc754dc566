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
UNSTEADINESS = 0.01  # Seconds a second that a camera with no timestamps may lose, and pass for steady.
UNSEEN_SECONDS = 2.0  # A delay that cannot be checked is taken to have grown by up to this.


class StreamClock:
    """Goes by a stream's own timestamps, which count from a moment that nobody knows.

    The network can make a packet late, but never early. So the packet that arrived soonest, for its
    timestamp, ties the two clocks together, and each other packet is late by the difference.

    A new connection counts from a new moment, and every one of its packets may be late. Only the camera's
    time of day, which it reports now and then, runs on from the last connection and can show that.

    Packets may also come sooner than they used to. Either the stream began late, or its delay is now less
    than was measured. Nothing tells which, so `shrunk` stays.
    """

    def __init__(self, resumed: bool = False) -> None:
        """`resumed` if another process has had a connection before."""
        self._day_offset: float | None = None  # As `_offset`, for the time of day.
        self._shrunk_at_report = 0.0
        self._last_arrival = self._last_report = -math.inf
        self._has_flowed = resumed
        self.begin_connection()

    def begin_connection(self) -> None:
        self.lateness = 0.0  # Of the newest packet.
        self.corrected = 0.0  # By how much earlier frames have turned out to be timed late, in all.
        self.may_be_late = False  # Nothing shows that this connection is as prompt as the first.
        self.is_unchecked = False  # Something soon should.
        self._offset = self._first_arrival = math.inf
        self._newest = -math.inf
        self._usual_offset = -math.inf  # What `_offset` would be, had the delay never shrunk.

    @property
    def shrunk(self) -> float:
        return max(self._usual_offset - self._offset, 0.0)

    def note(self, stamp: float, arrived: float, time_of_day: float | None = None) -> None:
        pause, self._last_arrival = arrived - self._last_arrival, arrived
        if arrived < self._first_arrival:
            self._first_arrival = arrived
            self.may_be_late, self._has_flowed = self._has_flowed, True
            self.is_unchecked = self._day_runs_on
        if stamp < self._newest - RESTART_SECONDS:  # The camera's clock has started again.
            self._usual_offset += arrived - stamp - self._offset
            self._newest, self._offset = stamp, arrived - stamp
        self._newest = max(self._newest, stamp)
        if self.shrunk < RECOVERED_SECONDS:  # Or a change that lasted would pass for drift.
            self._usual_offset -= DRIFT * pause
        if self.lateness < RECOVERED_SECONDS:
            self._offset += DRIFT * pause
        offset = arrived - self._newest
        if arrived - self._first_arrival > SETTLING_SECONDS:
            self._usual_offset = max(self._usual_offset, self._offset)
            if offset < self._offset - 0.02:
                self.corrected += self._offset - offset
        self._offset = min(self._offset, offset)
        if time_of_day is not None:
            self._compare(time_of_day - stamp, arrived)
        self.is_unchecked &= arrived - self._first_arrival < REPORT_SECONDS
        self.lateness = offset - self._offset

    def time_of(self, stamp: float, arrived: float) -> float:
        return min(stamp + self._offset, arrived)

    @property
    def _day_runs_on(self) -> bool:
        return self._first_arrival - self._last_report < REBOOT_SECONDS

    def _compare(self, day_lead: float, arrived: float) -> None:
        """A time of day that may have been set afresh proves something only by agreeing with the old."""
        self.is_unchecked = False
        if self.may_be_late and self._day_offset is not None:
            as_before = self._day_offset + day_lead
            if abs(self._offset - as_before) < (MOST_LATENESS if self._day_runs_on else RECOVERED_SECONDS):
                self._offset, self.may_be_late = min(self._offset, as_before), False
                self._usual_offset = as_before + self._shrunk_at_report
        if not self.may_be_late:
            self._day_offset, self._last_report = self._offset - day_lead, arrived
            self._shrunk_at_report = self.shrunk


class ArrivalClock:
    """For Motion JPEG over HTTP, which has no timestamps. Frames that come in a rush are spread out again.

    While a delay grows, frames come more slowly than usual, and `lateness` adds up the time that is lost.
    Frames that were never sent look the same, so it is grounds for doubt, and corrects no time. While a delay
    shrinks they come more quickly, and `shrunk` is the most time that has been gained.
    """

    def __init__(self) -> None:
        self.lateness = self.shrunk = 0.0
        self._gained = 0.0  # Less what was lost, so that the rush after a stall gains nothing.
        self._paces: deque[float] = deque(maxlen=60)  # The mean interval in each of the last seconds.
        self._this_second: list[float] = []  # Its intervals.
        self._count = 0
        self._newest = math.inf
        self._intervals: deque[float] = deque(maxlen=300)

    def note(self, arrived: float) -> int:
        """Gives the frame's number."""
        if self._count:
            self._intervals.append(interval := arrived - self._newest)
            self._note_pace(interval)
        self._count, self._newest = self._count + 1, arrived
        return self._count

    def time_of(self, number: int, arrived: float) -> float:
        interval = statistics.fmean(list(self._intervals) or [0.0])
        return min(self._newest - (self._count - number) * interval, arrived)

    def _note_pace(self, interval: float) -> None:
        if len(self._paces) >= 3:  # The median is then proof against a rush at the start.
            pace = statistics.median(self._paces)
            lost, slack = interval - pace, pace * UNSTEADINESS
            self.lateness = min(max(self.lateness + lost - slack, 0.0), MOST_LATENESS)
            self._gained -= lost + math.copysign(slack, self._gained)
            self.shrunk = max(self.shrunk, self._gained)
        self._this_second.append(interval)
        if sum(self._this_second) >= 1:
            self._paces.append(statistics.fmean(self._this_second))
            self._this_second.clear()
