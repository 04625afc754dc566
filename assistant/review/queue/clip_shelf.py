"""The rounds' clips. Each is cut when it is first asked for, and kept while there is room."""

import shutil
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from assistant.game import inputs as i
from assistant.game import parse
from assistant.review.queue.clips import ClipJob
from assistant.review.queue.footage import Footage
from assistant.review.queue.lane import Lane
from assistant.review.queue.review import Problem, Review, Trouble
from assistant.review.queue.rounds import Rounds, second_of
from assistant.review.queue.store import Store
from assistant.store.journal.entries import Entry

Wanted = tuple[str, int]  # A review's id, and a round's number.

_HAND_LEAVES = 0.6  # Seconds after a card is entered.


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


class ClipShelf:
    def __init__(self, store: Store, rounds: Callable[[Review], Rounds], niceness: int) -> None:
        self._store, self._rounds = store, rounds
        self._lock = threading.Lock()
        self._waiting: list[Wanted] = []
        self._failed: dict[Wanted, Problem] = {}
        self.lane = Lane("review clips", self._next, self._cut, niceness)

    def folder(self, id: str, number: int) -> Path:
        return self._store.folder(id).clips / str(number)

    def clip(self, id: str, number: int) -> Path | None:
        return next(self.folder(id, number).glob("clip.*"), None)

    def ask_for(self, id: str, number: int, *, urgent: bool = True) -> Path | Problem | None:
        """The clip, or None while it is being cut. A failure is told once, and then tried again."""
        wanted = id, number
        with self._lock:
            if found := self.clip(id, number) or self._failed.pop(wanted, None):
                return found
            others = [each for each in self._waiting if each != wanted]
            self._waiting = [wanted, *others] if urgent else [*others, wanted]
        self.lane.wake()
        return None

    def forget(self, id: str) -> None:
        def remove() -> None:
            with self._lock:
                self._waiting = [each for each in self._waiting if each[0] != id]
                self._failed = {each: problem for each, problem in self._failed.items() if each[0] != id}
            shutil.rmtree(self._store.folder(id).clips, ignore_errors=True)

        self.lane.interrupt(lambda wanted: wanted[0] == id, remove)

    def _next(self) -> Wanted | None:
        return next(iter(self._waiting), None)

    def _cut(self, wanted: Wanted) -> None:
        id, number = wanted
        try:
            review = self._store.get(id)
            span, footage = (
                review.spans[number],
                Footage(self._store.folder(id).path, review.sources, review.fps),
            )
            stills = still_moments(self._rounds(review).entries(number), span)
            self._store.check_disk(0)
            if not self.clip(id, number):
                list(self.lane.run(ClipJob(footage, span, stills, self.folder(id, number))))
        except Trouble as trouble:
            self._failed[wanted] = trouble.problem
        finally:
            with self._lock:
                self._waiting = [each for each in self._waiting if each != wanted]
