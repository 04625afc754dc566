"""Measuring a camera's delay: a key is pressed as a card is dealt, and the camera sees the card later."""

import statistics
import threading
from math import inf

from assistant.readers.sightings import Gap, PassBegan, Passed, SeenUpTo, Sighting
from assistant.readers.table_camera.sightings import FeltSeen
from assistant.readers.video.settings import LONGEST_DELAY
from assistant.setup.answers import DelayView, Press

TRIES = 3
# In seconds.
EARLIEST, LATEST = -0.5, 5.0  # A card that is seen so far from a press is not the one that went with it.
WIDEST_SPREAD = 0.4


class Stopwatch:
    """For one camera. Its times are those at which pictures arrive, whatever delay is in use."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._tries: list[float] = []
        self._pressed_at: float | None = None
        self._last_press, self._was_too_soon = -inf, False
        self._card_at: float | None = None
        self._lateness = self._change = 0.0
        self._began: dict[int, float] = {}
        self._lying: set[int] = set()

    def press(self, at: float) -> None:
        """One that closely follows the last does not count: it could be paired with the card before."""
        with self._lock:
            self._was_too_soon, self._last_press = at - self._last_press < LATEST, at
            self._pressed_at = None if self._was_too_soon else at
            self._pair()

    def hear(self, sighting: Sighting, delay_in_use: float) -> None:
        with self._lock:
            if isinstance(sighting, SeenUpTo):
                self._note_delay(sighting)
            elif isinstance(sighting, Gap):
                self._tries = []  # A new connection may have another delay.
            elif (at := self._when_dealt(sighting)) is not None:
                self._card_at = at + delay_in_use + self._lateness
                self._pair()

    def reset(self) -> None:
        with self._lock:
            self._tries, self._pressed_at = [], None

    @property
    def measured(self) -> float | None:
        """None until the last few tries agree."""
        tries = self._tries
        if len(tries) < TRIES or max(tries) - min(tries) > WIDEST_SPREAD:
            return None
        return round(max(statistics.median(tries), 0.0), 2)

    def view(self, in_use: float, configured: bool, now: float) -> DelayView:
        pressed_at = self._pressed_at
        unpaired: Press | None = "too_soon" if self._was_too_soon else None
        if pressed_at is not None:
            unpaired = "waiting" if now - pressed_at < LATEST else "missed"
        return {
            "in_use": in_use,
            "configured": configured,
            "tries": [round(seconds, 2) for seconds in self._tries],
            "tries_wanted": TRIES,
            "press": unpaired,
            "measured": self.measured,
            "longest": LONGEST_DELAY,
        }

    def _note_delay(self, seen: SeenUpTo) -> None:
        """Tries are void once the delay has changed."""
        self._lateness, change = seen.lateness, seen.lateness + seen.unseen_delay - seen.excess_delay
        if abs(change - self._change) > WIDEST_SPREAD:
            self._tries, self._change = [], change

    def _when_dealt(self, sighting: Sighting) -> float | None:
        match sighting:
            case PassBegan(at=at, id=id):
                self._began = {id: at}
            case Passed(id=id):  # Only now is it known that it was a card.
                return self._began.get(id)
            case FeltSeen(cards=cards):
                known, self._lying = self._lying, {card.id for card in cards}
                new = (card.arrival for card in cards if card.id not in known)
                return max((came.latest for came in new if not came.before_the_camera), default=None)
        return None

    def _pair(self) -> None:
        if self._pressed_at is None or self._card_at is None:
            return
        if EARLIEST < (delay := self._card_at - self._pressed_at) < LATEST:
            self._tries = [*self._tries, delay][-TRIES:]
            self._pressed_at = self._card_at = None
