"""The rounds' clips. Each is cut when it is first asked for, and kept while there is room."""

import shutil
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf
from pathlib import Path

from assistant.game import inputs as i
from assistant.game import parse
from assistant.review.queue.child import Stopped
from assistant.review.queue.clips import ClipJob
from assistant.review.queue.footage import Footage
from assistant.review.queue.lane import Lane
from assistant.review.queue.review import Problem, Review, Trouble
from assistant.review.queue.rounds import Rounds, second_of
from assistant.review.queue.store import Store
from assistant.store.journal.entries import Entry

Wanted = tuple[str, int]  # A review's id, and a round's number.

_HAND_LEAVES = 0.6  # Seconds after a card is entered.
_STILL_ASKING = 3.0  # Seconds. A page that waits for a clip asks more often than this.


def still_moments(entries: Sequence[Entry], span: tuple[float, float]) -> dict[str, float]:
    """When a round is worth a picture, by the picture's name."""
    timed = [
        (second, parse(entry.text)[0])
        for entry in entries
        if entry.kind == "input" and (second := second_of(entry)) is not None
    ]
    cards = [second for second, input in timed if isinstance(input, i.Draw | i.Holds)]
    chips = [second for second, input in timed if isinstance(input, i.Stacks) and not input.swept]
    moments = {"first-card": cards[0], "last-card": cards[-1] + _HAND_LEAVES}
    if chips and chips[-1] > cards[-1]:
        moments["settlement"] = chips[-1]
    return {name: min(second, span[1]) for name, second in moments.items()}


@dataclass
class _Order:
    asked: float = -inf  # By a person. One that is cut in advance never was.
    last_asked: float = -inf
    encodes: bool = False  # It could not be copied.


class ClipShelf:
    """Copying takes a moment and encoding may take minutes, so each has a lane of its own."""

    def __init__(self, store: Store, rounds: Callable[[Review], Rounds], niceness: int) -> None:
        self._store, self._rounds = store, rounds
        self._lock = threading.Lock()
        self._waiting: dict[Wanted, _Order] = {}
        self._failed: dict[Wanted, Problem] = {}
        self._copier = self._lane("review clips", niceness, encodes=False)
        self._encoder = self._lane("review encodings", niceness, encodes=True)
        self.lanes = self._copier, self._encoder

    def folder(self, id: str, number: int) -> Path:
        return self._store.folder(id).clips / str(number)

    def clip(self, id: str, number: int) -> Path | None:
        return next(self.folder(id, number).glob("clip.*"), None)

    def ask_for(self, id: str, number: int, *, urgent: bool = True) -> Path | Problem | None:
        """The clip, or None while it is being cut. A failure is told once, and then tried again.

        The one that a person asked for last goes first. A page that goes on asking only keeps its place.
        """
        wanted, now = (id, number), time.monotonic()
        with self._lock:
            if found := self.clip(id, number) or self._failed.pop(wanted, None):
                return found
            order = self._waiting.setdefault(wanted, _Order())
            if urgent:
                if now - order.last_asked > _STILL_ASKING:
                    order.asked = now
                order.last_asked = now
        self._copier.wake()
        self._give_way()
        return None

    def forget(self, id: str) -> None:
        def is_its(wanted: Wanted) -> bool:
            return wanted[0] == id

        def remove() -> None:
            with self._lock:
                self._waiting = {each: order for each, order in self._waiting.items() if not is_its(each)}
                self._failed = {each: problem for each, problem in self._failed.items() if not is_its(each)}
            shutil.rmtree(self._store.folder(id).clips, ignore_errors=True)

        self._copier.interrupt(is_its, lambda: self._encoder.interrupt(is_its, remove))

    def _give_way(self) -> None:
        """An encoding that is no longer first stops, and begins again in its turn."""
        self._encoder.interrupt(lambda wanted: wanted != self._next(encodes=True))

    def _next(self, encodes: bool) -> Wanted | None:
        with self._lock:
            due = {each: order.asked for each, order in self._waiting.items() if order.encodes == encodes}
        return max(due, key=due.__getitem__, default=None)

    def _lane(self, name: str, niceness: int, *, encodes: bool) -> Lane[Wanted]:
        return Lane(name, partial(self._next, encodes), partial(self._work, encodes), niceness)

    def _work(self, encodes: bool, wanted: Wanted) -> None:
        stays = False
        try:
            self._cut(*wanted, encodes)
            stays = not (encodes or self.clip(*wanted))
        except Stopped:
            stays = True
            return
        except Trouble as trouble:
            with self._lock:
                self._failed[wanted] = trouble.problem
        finally:
            if not stays:
                with self._lock:
                    del self._waiting[wanted]
        if stays:
            self._waiting[wanted].encodes = True
            self._give_way()

    def _cut(self, id: str, number: int, encodes: bool) -> None:
        review = self._store.get(id)
        span, footage = review.spans[number], Footage(self._store.folder(id).path, review.sources, review.fps)
        stills = still_moments(self._rounds(review).entries(number), span)
        self._store.check_disk(0)
        if not self.clip(id, number):
            lane = self._encoder if encodes else self._copier
            list(lane.run(ClipJob(footage, span, stills, self.folder(id, number), encodes)))
