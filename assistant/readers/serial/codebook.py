"""A running table's codes: read by the port's thread, changed from the page."""

import math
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
from assistant.readers.serial.lesson import Lesson, LessonView, Notice, ScanTrial, notice_of
from assistant.readers.serial.messages import Message

Step = Literal["start", "skip", "back", "save", "cancel", "test", "play"]

# Scans are not played during a lesson, so one that is left open must not hold the table for the night.
LESSON_IDLE_SECONDS = 600
TRIAL_IDLE_SECONDS = 5  # The page asks for the test again and again, so it ends when the page has gone.

_CHATTER_SECONDS = 0.5  # Tag readers follow each code with lines about the tag.


class CodebookView(TypedDict):
    codes: dict[str, int]  # How many codes each card has.
    lesson: LessonView | None
    paused: bool  # The lesson was left alone. It keeps its scans, and takes no more until it is started.
    trial: list[Notice] | None  # While scans are being tested, the latest first.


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
        self._trial: ScanTrial | None = None
        self._code_at = -math.inf

    def lesson(self, at: float) -> Lesson | None:
        """The lesson that is taking scans."""
        lesson = self._lesson
        return lesson if lesson and at - lesson.touched_at <= LESSON_IDLE_SECONDS else None

    def _trial_at(self, at: float) -> ScanTrial | None:
        trial = self._trial
        return trial if trial and at - trial.touched_at <= TRIAL_IDLE_SECONDS else None

    def is_listening(self, at: float) -> bool:
        """Whether scans go to the page, and are not played."""
        return bool(self.lesson(at) or self._trial_at(at))

    def takes(self, message: Message, at: float) -> bool:
        """Says whether the message was a scan, and went to the page."""
        with self.lock:
            lesson, scan = self.lesson(at), notice_of(message)
            listener = lesson or self._trial_at(at)
            if listener is None or scan is None:
                return False
            if scan["kind"] in ("card", "unknown"):
                self._code_at = at
                if lesson:
                    lesson.touched_at = at
            if scan["kind"] != "no_code" or at - self._code_at > _CHATTER_SECONDS:
                listener.scan(scan)
            return True

    def step(self, step: Step) -> None:
        with self.lock:
            now, lesson = time.monotonic(), self._lesson
            if step == "test":
                self._trial = self._trial_at(now) or ScanTrial(now)
                self._trial.touched_at = now
            elif step == "play":
                self._trial = None
            elif step == "start":
                self._lesson = lesson or Lesson(self.cards, now)
                self._lesson.touched_at = now
            elif step == "cancel":
                self._lesson = None
            elif step == "save" and lesson:
                if lesson.learned:
                    self.replace(self.cards | lesson.learned)
                self._lesson = None
            elif lesson and self.lesson(now):
                lesson.touched_at = now
                (lesson.skip if step == "skip" else lesson.back)()
            else:
                raise BadInput("no deck is being learned")

    def replace(self, cards: Mapping[str, Card]) -> None:
        with self.lock:
            if self.damage:
                with suppress(OSError):  # One bad line may have spoilt a file of many decks.
                    shutil.copy(self._path, f"{self._path}.damaged")
            save_codes(self._path, cards)
            self.damage = ""
            self.cards.clear()
            self.cards.update(cards)
            if self._trial:  # What it lists was read by the old codes.
                self._trial = ScanTrial(self._trial.touched_at)

    def export(self) -> str:
        with self.lock:
            return format_codes(self.cards)

    def view(self) -> CodebookView:
        with self.lock:
            now, counts = time.monotonic(), Counter(self.cards.values())
            trial = self._trial_at(now)
            return {
                "codes": {str(card): counts[card] for card in DECK},
                "lesson": self._lesson.view() if self._lesson else None,
                "paused": self._lesson is not self.lesson(now),
                "trial": trial.view() if trial else None,
            }
