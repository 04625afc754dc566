"""Putting keys and cards in the order in which they happened.

A camera knows a card only when its pass ends, but the card happened when the pass began. So the start of a
pass reserves a place in the queue, and whatever comes later waits behind it, though never for long.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from assistant.readers.sightings import PassAbandoned, PassBegan, Passed, Sighting

LONGEST_WAIT = 2.0

Key = TypeVar("Key")


@dataclass(slots=True)
class _Place(Generic[Key]):
    since: float
    item: Key | Sighting
    source: str


class Sequencer(Generic[Key]):
    def __init__(self) -> None:
        self._queue: deque[_Place[Key]] = deque()
        self._reserved: dict[int, _Place[Key]] = {}

    def add(self, item: Key | Sighting, now: float, source: str = "") -> None:
        if isinstance(item, Passed | PassAbandoned) and (place := self._reserved.pop(item.id, None)):
            place.item = item
            return
        self._queue.append(_Place(now, item, source))
        if isinstance(item, PassBegan):
            self._reserved[item.id] = self._queue[-1]

    @property
    def deadline(self) -> float | None:
        """When the item that has waited longest must go ahead."""
        waiting = (place.since for place in self._queue if not isinstance(place.item, PassBegan))
        return next((since + LONGEST_WAIT for since in waiting), None)

    @property
    def holds_key(self) -> bool:
        """Whether a key is waiting behind a pass."""
        return bool(self._reserved) and any(not isinstance(place.item, Sighting) for place in self._queue)

    def due(self, now: float) -> Iterator[tuple[Key | Sighting, str]]:
        """Takes out, with its source, each item that need wait no longer."""
        while self._queue:
            place = self._queue[0]
            if isinstance(place.item, PassBegan):
                deadline = self.deadline
                if deadline is None or now < deadline:
                    return
                self._reserved.pop(place.item.id, None)  # Its card, if one comes, joins the back.
            self._queue.popleft()
            if not isinstance(place.item, PassBegan):
                yield place.item, place.source
