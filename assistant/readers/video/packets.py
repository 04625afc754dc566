"""What can be told of a video from its packets, before any is decoded."""

import bisect
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from assistant.readers.video.decoding import Packet

SHORTER_THAN_A_ROUND = 5.0  # Seconds.

_SHORTEST_GROUP = 2.0  # Seconds.
_MOST_BYTES, _MOST_PACKETS = 16 << 20, 2000
# The bytes of a second, as a share of a key frame's
_LIGHT = 0.3  # More may be noise, or a constant bit rate.
_SLIGHT = 0.02  # A ticking clock varies them by less than this, and dealing a card by more.
# The ratio of the heaviest second's bytes to the lightest's
_EVEN, _ROUGHLY_EVEN = 1.3, 2.0


class Group(NamedTuple):
    packets: list[Packet]
    next_key: "Packet | None"  # None at the end, and where the next key frame is too far to wait for.

    def seems_uneventful(self, seconds: float) -> bool:
        """Whether nothing can have come and gone in it. It lasts so many seconds.

        Whatever moves costs bytes. Noise or a constant bit rate can hide that, so then it must be short too.
        """
        sizes = [packet.size for packet in self.packets if not packet.is_keyframe]
        if not sizes:
            return seconds <= SHORTER_THAN_A_ROUND
        span = min(math.ceil(len(self.packets) / seconds), len(sizes))
        totals = [sum(sizes[first : first + span]) for first in range(len(sizes) - span + 1)]
        lightest, heaviest, key = min(totals), max(totals), self.packets[0].size
        if heaviest <= _LIGHT * key:
            return heaviest <= max(lightest + _SLIGHT * key, _EVEN * lightest)
        return seconds <= SHORTER_THAN_A_ROUND and heaviest <= _ROUGHLY_EVEN * lightest


def groups(packets: Iterable[Packet], fps: float) -> Iterator[Group]:
    """Runs of packets from one key frame to a later one."""
    run: list[Packet] = []
    size = 0
    for packet in packets:
        is_full = size > _MOST_BYTES or len(run) >= _MOST_PACKETS
        if is_full or (packet.is_keyframe and len(run) >= _SHORTEST_GROUP * fps):
            yield Group(run, packet if packet.is_keyframe else None)
            run, size = [], 0
        run.append(packet)
        size += packet.size
    yield Group(run, None)


def spare(stamps: Iterable[float | None], longest_step: float) -> Iterator[bool]:
    """For packets in the file's order: whether each falls between two earlier ones that are that close."""
    kept: list[float] = []
    for stamp in stamps:
        place = 0 if stamp is None else bisect.bisect(kept, stamp)
        is_spare = 0 < place < len(kept) and kept[place] - kept[place - 1] < longest_step
        if stamp is not None and not is_spare:
            kept.insert(place, stamp)
        yield is_spare
