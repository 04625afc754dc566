"""What can be told of a video from its packets, before any is decoded."""

import bisect
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from assistant.readers.video.decoding import Packet

SHORTER_THAN_A_ROUND = 5.0  # Seconds.

_SHORTEST_GROUP = 2.0  # Seconds.
_MOST_BYTES, _MOST_PACKETS = 16 << 20, 2000
_LIGHT = 0.02  # Of a key frame's bytes. A clock's digits cost less than this, and a card costs more.
_EVEN = 2.0  # The ratio of the heaviest half second to the lightest.


class Group(NamedTuple):
    packets: list[Packet]
    next_key: "Packet | None"  # None at the end, and where the next key frame is too far to wait for.

    def seems_uneventful(self, fps: float) -> bool:
        """Whether nothing can have come and gone in it.

        Whatever moves costs bytes. Noise and a constant bit rate hide that, so then it must be short too.
        """
        key, *sizes = (packet.size for packet in self.packets)
        if max(sizes, default=0) < _LIGHT * key:
            return True
        sizes = [packet.size for packet in self.packets if not packet.is_keyframe] or sizes
        span = min(max(round(fps / 2), 4), len(sizes))
        halves = [sum(sizes[first : first + span]) for first in range(len(sizes) - span + 1)]
        return len(self.packets) <= SHORTER_THAN_A_ROUND * fps and max(halves) <= _EVEN * min(halves)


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


def spare(stamps: Sequence[float | None], longest_step: float) -> Iterator[bool]:
    """For packets in the file's order: whether each falls between two earlier ones that are that close."""
    kept: list[float] = []
    for stamp in stamps:
        place = 0 if stamp is None else bisect.bisect(kept, stamp)
        is_spare = 0 < place < len(kept) and kept[place] - kept[place - 1] <= longest_step
        if stamp is not None and not is_spare:
            kept.insert(place, stamp)
        yield is_spare
