"""Putting keys and cards in the order in which they happened.

A live camera reports late, and says how far it has seen. Its sightings take their places by their own times,
and anything else waits until the camera has seen up to it. A shoe camera knows a card only when its pass
ends, but the card happened when the pass began; so the start of a pass reserves a place. So does the
first byte of a serial device's message: all that it reports with that byte's time goes there.

Nothing waits for long. A key that has to go ahead of a camera leaves a doubt. So does a card that
closely follows a key, if its camera may be later than it seems; and a key that closely follows a card, if
its camera may be prompter.
"""

from bisect import insort
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import Generic, TypeVar

from assistant.readers.sightings import (
    Gap,
    Health,
    OutOfOrder,
    PassAbandoned,
    PassBegan,
    Passed,
    SeenUpTo,
    Sighting,
)

# In seconds.
LONGEST_WAIT = 2.0  # Beyond the cameras' usual delay.
REACTION = 0.2  # No key answers a card that showed so lately. So a prompt camera holds up no key.
BEHIND = 0.5  # A camera that is later than usual by this much is why a wait ran out, and not a slow card.

Key = TypeVar("Key")


@dataclass(slots=True)
class _Place(Generic[Key]):
    at: float
    since: float
    item: Key | Sighting
    source: str


@dataclass(slots=True)
class _Camera:
    seen: SeenUpTo
    is_up: bool = True
    latest: float = -inf  # The place of its last sighting. Its own sightings keep their order.
    overtaken_until: float = -inf  # What it reports of earlier times should have gone before a key.


class Sequencer(Generic[Key]):
    def __init__(self) -> None:
        self._queue: list[_Place[Key]] = []
        self._reserved: dict[tuple[str, int], _Place[Key]] = {}
        self._last_pass: dict[str, tuple[float, float]] = {}  # Of each source: its own time, and its place.
        self._cameras: dict[str, _Camera] = {}
        self._last_card_at, self._last_card_source = -inf, ""  # Of those that have gone ahead.
        self._last_key_at = -inf
        self._cards_may_be_until = -inf  # The latest that any of those cards may really have been.

    def add_key(self, key: Key, at: float, now: float) -> None:
        """`at` is before `now` for a key that a page held back, or that was slow on its way."""
        if at < self._last_card_at - REACTION:
            self._insert(_Place(at, now, OutOfOrder(at, "late key"), self._last_card_source))
        self._insert(_Place(at, now, key, ""))

    def add(self, sighting: Sighting, now: float, source: str = "") -> None:
        camera = self._cameras.get(source)
        if isinstance(sighting, SeenUpTo):
            camera = self._cameras.setdefault(source, _Camera(sighting, latest=self._last_place(source)))
            camera.seen, camera.is_up, camera.latest = sighting, True, max(camera.latest, sighting.at)
        elif isinstance(sighting, Passed | PassAbandoned) and (
            place := self._reserved.pop((source, sighting.id), None)
        ):
            place.item = sighting
        else:
            if camera:
                at = self._time_for(sighting, now, source, camera)
            else:
                began, reserved_at = self._last_pass.get(source, (inf, now))
                at = reserved_at if sighting.at == began else now
            self._insert(place := _Place(at, now, sighting, source))
            if isinstance(sighting, PassBegan):
                self._reserved[source, sighting.id] = place
                self._last_pass[source] = sighting.at, at

    def forget(self, source: str) -> None:
        self._cameras.pop(source, None)

    @property
    def deadline(self) -> float | None:
        """When the item that has waited longest must go ahead."""
        waiting = [place.since for place in self._queue if not isinstance(place.item, PassBegan)]
        delay = max((camera.seen.delay for camera in self._cameras.values() if camera.is_up), default=0.0)
        return min(waiting) + delay + LONGEST_WAIT if waiting else None

    @property
    def holds_key(self) -> bool:
        return self._holds_key_after(-inf)

    def due(self, now: float) -> Iterator[tuple[Key | Sighting, str]]:
        """Takes out, with its source, each item that need wait no longer."""
        while self._queue:
            place, deadline = self._queue[0], self.deadline
            item, late_cameras = place.item, self._yet_to_see(place)
            if (late_cameras or isinstance(item, PassBegan)) and (deadline is None or now < deadline):
                return
            del self._queue[0]
            if isinstance(item, PassBegan):
                self._reserved.pop(
                    (place.source, item.id), None
                )  # Its card, if one comes, takes a new place.
                camera = self._cameras.get(place.source)
                if camera and self.holds_key and now - camera.seen.delay - camera.seen.at > BEHIND:
                    camera.overtaken_until = now - camera.seen.delay
                    yield OutOfOrder(place.at, "early key"), place.source
                continue
            for source in () if isinstance(item, Sighting) else late_cameras:
                camera = self._cameras[source]
                camera.overtaken_until = max(camera.overtaken_until, place.at - REACTION)
                yield OutOfOrder(place.at, "early key"), source
            if not isinstance(item, Sighting):
                if place.at < self._cards_may_be_until:
                    yield OutOfOrder(place.at, "late key"), self._last_card_source
                self._last_key_at = place.at
            elif isinstance(item, Passed):
                if self._may_precede_last_key(place):  # As with a late key, the round may have ended.
                    yield OutOfOrder(place.at, "late key"), place.source
                self._last_card_at, self._last_card_source = place.at, place.source
                if (camera := self._cameras.get(place.source)) and camera.seen.excess_delay:
                    self._cards_may_be_until = place.at + camera.seen.excess_delay
            yield item, place.source

    def _time_for(self, sighting: Sighting, now: float, source: str, camera: _Camera) -> float:
        """Finds a camera's sighting its place, and puts before it any doubt that comes with it."""
        if isinstance(sighting, Health):  # It is timed by the clock, and holds from the last picture on.
            camera.is_up &= sighting.state != "down"
            return camera.latest
        before, camera.latest = camera.latest, max(camera.latest, sighting.at)
        if isinstance(sighting, Gap):
            if self._holds_key_after(before):  # That key may end the round that lost a card.
                self._insert(_Place(before, now, sighting, source))
        elif not isinstance(sighting, PassAbandoned):
            close = camera.seen.delay_has_grown and self._holds_key_after(sighting.at)
            if sighting.at < camera.overtaken_until or (close and isinstance(sighting, PassBegan)):
                self._insert(_Place(camera.latest, now, OutOfOrder(sighting.at, "late card"), source))
        return camera.latest

    def _yet_to_see(self, place: _Place[Key]) -> list[str]:
        return [
            source
            for source, camera in self._cameras.items()
            if camera.is_up and source != place.source and camera.seen.at < place.at - REACTION
        ]

    def _may_precede_last_key(self, card: _Place[Key]) -> bool:
        if (camera := self._cameras.get(card.source)) is None:
            return card.at < self._last_key_at
        return camera.seen.unseen_delay > 0 and card.at - camera.seen.unseen_delay < self._last_key_at

    def _holds_key_after(self, at: float) -> bool:
        return any(place.at > at and not isinstance(place.item, Sighting) for place in self._queue)

    def _last_place(self, source: str) -> float:
        return max((place.at for place in self._queue if place.source == source), default=-inf)

    def _insert(self, place: _Place[Key]) -> None:
        insort(self._queue, place, key=lambda each: each.at)
