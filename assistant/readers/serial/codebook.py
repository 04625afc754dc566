"""A running table's codes: read by the port's thread, changed from the page."""

import shutil
import threading
import time
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypedDict

from assistant.cards import DECK, Card
from assistant.errors import BadInput
from assistant.readers.serial.codetable import format_codes, load_codes, save_codes
from assistant.readers.serial.lesson import Lesson, LessonView

Step = Literal["start", "skip", "back", "save", "cancel"]

# Scans are not played during a lesson, so one that is left open must not hold the table for the night.
LESSON_IDLE_SECONDS = 600


class CodebookView(TypedDict):
    codes: dict[str, int]  # How many codes each card has.
    lesson: LessonView | None


class Codebook:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.damage = ""  # Why the file could not be read, until other codes are saved.
        try:
            cards = load_codes(path) if path.exists() else {}
        except BadInput as error:
            cards, self.damage = {}, str(error)
        self.cards = cards
        """The decoder holds this very dictionary. Change it, and decode with it, only under `lock`."""
        self.lock = threading.RLock()
        self._lesson: Lesson | None = None

    def lesson(self, at: float) -> Lesson | None:
        with self.lock:
            if self._lesson and at - self._lesson.touched_at > LESSON_IDLE_SECONDS:
                self._lesson = None
            return self._lesson

    def step(self, step: Step) -> None:
        with self.lock:
            now = time.monotonic()
            lesson = self.lesson(now)
            if step == "start":
                self._lesson = lesson or Lesson(self.cards, now)
            elif step == "cancel":
                self._lesson = None
            elif lesson is None:
                raise BadInput("no deck is being learned")
            elif step == "save":
                if lesson.learned:
                    self.replace(self.cards | lesson.learned)
                self._lesson = None
            else:
                lesson.touched_at = now
                (lesson.skip if step == "skip" else lesson.back)()

    def replace(self, cards: Mapping[str, Card]) -> None:
        with self.lock:
            if self.damage:
                with suppress(OSError):  # One bad line may have spoilt a file of many decks.
                    shutil.copy(self._path, f"{self._path}.damaged")
            save_codes(self._path, cards)
            self.damage = ""
            self.cards.clear()
            self.cards.update(cards)

    def export(self) -> str:
        with self.lock:
            return format_codes(self.cards)

    def view(self) -> CodebookView:
        with self.lock:
            counts, lesson = Counter(self.cards.values()), self.lesson(time.monotonic())
            return {
                "codes": {str(card): counts[card] for card in DECK},
                "lesson": lesson.view() if lesson else None,
            }
