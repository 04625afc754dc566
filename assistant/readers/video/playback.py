"""A file's packets in, timed frames out. Frames that are not wanted are never decoded, but always counted."""

import copy
import math
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

from assistant.readers.video.decoding import Decoded, Decoder, Packet
from assistant.readers.video.packets import Group, spare
from assistant.readers.video.pixels import Pixels

LEAD_IN = 1.0  # Seconds. Frames just before a key frame may come after it in the file.

_HOLE = 0.9  # Seconds without a frame. Footage that has one is played, so that it is told.
_MOST_REORDERED = 17  # Frames.
_ROUNDING = 1e-4  # Seconds.

# Says whether nothing is going on, and the frames show no change. They are decoded only if it takes them.
IsIdle = Callable[[Iterable[Pixels]], bool]


class Skimming(NamedTuple):
    longest_step: float  # Seconds. A frame is left out only if those round it are no further apart.
    is_idle: IsIdle


class Timed(NamedTuple):
    decoded: Decoded
    at: float
    passed_over: float = 0.0  # The seconds after it that it stands for.


class Playback:
    def __init__(
        self, decoder: Decoder, fps: float, first_stamp: float | None, open_scout: Callable[[], Decoder]
    ) -> None:
        self._decoder, self._fps, self._open_scout = decoder, fps, open_scout
        self.clock = Clock(fps, first_stamp)
        self._has_skipped = False
        self._scouted: tuple[Packet, Decoded | None] | None = None

    def frames(
        self, groups: Iterable[Group], start: float, skimming: Skimming | None = None
    ) -> Iterator[Timed]:
        """Skimming thins the frames out, and passes over idle stretches by key frames."""
        frames = (timed for timed in self._play(groups, start, skimming) if timed.at >= start - _ROUNDING)
        return _thinned(frames, skimming.longest_step) if skimming else frames

    def _play(self, groups: Iterable[Group], start: float, skimming: Skimming | None) -> Iterator[Timed]:
        for group in groups:
            is_early = self.clock.at < start
            if is_early and group.next_key and self._times(group.packets)[-1] < start - LEAD_IN:
                self._skip(group.packets)
            elif skimming and not is_early and (key := self._idle_key(group, skimming.is_idle)):
                yield from self._timed(self._decoder.drain())
                times = self._skip(group.packets)
                yield Timed(key, times[0], times[-1] - times[0])
            else:
                yield from self._decode(group.packets, skimming.longest_step if skimming else 0)
        yield from self._timed(self._decoder.drain())

    def _decode(self, packets: list[Packet], longest_step: float) -> Iterator[Timed]:
        decoder = self._decoder
        if self._has_skipped and not decoder.has_timestamps:
            # A few frames may be built on skipped ones. They are lost, and no stamp would show it.
            opening = packets[:_MOST_REORDERED]
            frames = sum(len(decoder.decode(packet)) for packet in opening) + len(decoder.drain())
            self._skip(opening[frames:])
        self._has_skipped = False
        for packet, is_spare in zip(packets, spare(map(decoder.stamp, packets), longest_step), strict=True):
            yield from self._timed(decoder.decode(packet, is_spare=is_spare))

    def _timed(self, frames: list[Decoded]) -> Iterator[Timed]:
        return (Timed(decoded, self.clock.tick(self._decoder.stamp(decoded.frame))) for decoded in frames)

    def _skip(self, packets: list[Packet]) -> list[float]:
        self._has_skipped = True
        return self._times(packets, self.clock)

    def _times(self, packets: list[Packet], clock: "Clock | None" = None) -> list[float]:
        """Those that their frames would be given."""
        stamps = sorted(map(self._decoder.stamp, packets), key=lambda at: math.inf if at is None else at)
        return list(map((clock or copy.copy(self.clock)).tick, stamps))

    def _idle_key(self, group: Group, is_idle: IsIdle) -> Decoded | None:
        """The group's key frame, if that and the next show all that there is to see."""
        if not (group.next_key and group.packets[0].is_keyframe):
            return None
        times = self._times([*group.packets, group.next_key])
        has_a_hole = any(later - earlier > _HOLE for earlier, later in pairwise(times))
        is_damaged = self._decoder.is_damaged or any(packet.is_corrupt for packet in group.packets)
        if has_a_hole or is_damaged or not group.seems_uneventful(times[-1] - times[0]):
            return None
        ends: list[Decoded] = []

        def scout(*packets: Packet) -> Iterator[Pixels]:
            for packet in packets:
                if decoded := self._alone(packet):
                    ends.append(decoded)
                    yield self._decoder.pixels(decoded.frame)

        return ends[0] if is_idle(scout(group.packets[0], group.next_key)) and len(ends) == 2 else None

    def _alone(self, packet: Packet) -> Decoded | None:
        """A key frame, if it is whole. Each is asked for twice, as the end of a group and as a start."""
        if not (self._scouted and self._scouted[0] is packet):
            frames = self._scout.decode(packet) + self._scout.drain()
            self._scouted = packet, next((frame for frame in frames if not frame.damaged), None)
        return self._scouted[1]

    @cached_property
    def _scout(self) -> Decoder:
        """A second decoder, which looks ahead while the first keeps its place."""
        return self._open_scout()


def _thinned(frames: Iterable[Timed], longest_step: float) -> Iterator[Timed]:
    """Without those that had to be decoded only because others are built on them."""
    last = -math.inf
    for timed, following in pairwise(chain(frames, [None])):
        if timed and (following is None or following.at - last > longest_step):
            last = timed.at
            yield timed


class Clock:
    """Seconds from the first frame. A file's own stamps are trusted only while they rise."""

    def __init__(self, fps: float, first_stamp: float | None) -> None:
        self._period = 1 / fps
        self.at, self._stamp = -self._period, math.inf if first_stamp is None else first_stamp - self._period

    def tick(self, stamp: float | None) -> float:
        step = stamp - self._stamp if stamp is not None and stamp > self._stamp else self._period
        self.at, self._stamp = max(0.0, self.at + step), self._stamp + step if stamp is None else stamp
        return self.at
