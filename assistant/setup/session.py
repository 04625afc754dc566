"""Setting up one table's cameras and deck. The camera and worker that this starts are stopped once idle."""

import threading
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Literal, TypeVar

from assistant.atomic import write_atomically
from assistant.cards import Card
from assistant.readers.sightings import Sighting
from assistant.readers.video.process import Camera
from assistant.readers.video.settings import LONGEST_DELAY, CameraSettings
from assistant.readers.video.source import kind_of
from assistant.redaction import without_passwords
from assistant.setup import jobs
from assistant.setup.answers import CameraStatus, LearntDeck, SetupView
from assistant.setup.stopwatch import Stopwatch
from assistant.setup.trial import TrialDeal
from assistant.setup.worker import Worker, report_progress
from assistant.store.journal.journal import NotSaved
from assistant.table.delays import delay_path, delay_text
from assistant.table.equipment import equip, house_deck_path, layout_path
from assistant.table.live import LiveTable

CameraName = Literal["table-camera", "shoe-camera"]
T = TypeVar("T")

CAMERA_IDLE_SECONDS = 5.0
WORKER_IDLE_SECONDS = 20.0

_OUT_OF_PLAY = ("closed", "checking")
_IN_MID_ROUND = ("dealing", "insurance", "playing", "dealer", "waiting")


class SetupUnavailable(Exception):
    """The table, its camera or the worker is in no state for that."""

    def __init__(self, message: str, cause: str, **values: object) -> None:
        super().__init__(message)
        self.cause, self.values = cause, values


class SetupSession:
    def __init__(self, table: LiveTable) -> None:
        self.table = table
        self.worker = Worker()
        self.preview_camera: Camera | None = (
            None  # A table camera with no layout has no reader to look through.
        )
        self._closed = False
        self._equipment = threading.RLock()
        self._working = threading.Lock()
        self._looked_at = self._worked_at = 0.0
        self._tidying = False
        self._progress: float | None = None
        self._lesson: bytes | None = None
        self._disputed: set[int] = set()
        self._trial = TrialDeal(lambda: self.out_of_play)
        self._stopwatches = {name: Stopwatch() for name in self._settings}
        table.listeners += (self._trial.hear, self._time)

    @property
    def _settings(self) -> dict[str, CameraSettings | None]:
        return {
            "table-camera": self.table.settings.table_camera,
            "shoe-camera": self.table.settings.shoe_camera,
        }

    @property
    def house_deck(self) -> Path | None:
        path = house_deck_path(self.table)
        return path if path.exists() else None

    @property
    def out_of_play(self) -> bool:
        return self.table.view["table_state"]["state"] in _OUT_OF_PLAY

    @property
    def in_mid_round(self) -> bool:
        return not self.out_of_play and self.table.view["phase"] in _IN_MID_ROUND

    def view(self) -> SetupView:
        table = self.table
        running = {"table-camera": self.preview_camera, **table.readers}
        return {
            "state": table.view["table_state"]["state"],
            "out_of_play": self.out_of_play,
            "in_mid_round": self.in_mid_round,
            "cameras": {
                name: self._status(name, camera)
                for name, source in self._settings.items()
                if (camera := running.get(name)) or source
            },
            "following": "table-camera" in table.readers,
            "trial": self._trial.view(),
            "delays": {
                name: self._stopwatches[name].view(reader.delay, settings.delay is not None, time.monotonic())
                for name, settings in self._settings.items()
                if settings and isinstance(reader := table.readers.get(name), Camera)
            },
            "house_deck": self.house_deck is not None,
            "progress": self._progress,
        }

    def _status(self, name: str, camera: object) -> CameraStatus:
        if isinstance(camera, Camera):
            health, is_file = camera.health, camera.source.kind == "file"
            detail = without_passwords(health.detail)
            return {"state": health.state, "problem": health.problem, "detail": detail, "is_file": is_file}
        reported = self.table.view["readers"].get(name)
        if reported and name == "shoe-camera":
            return {**reported, "is_file": False}
        # A table camera with no reader is opened as soon as the page asks for its picture.
        return {"state": "down", "problem": "starting", "detail": "", "is_file": False}

    def picture(self, name: CameraName) -> tuple[bytes, float | None]:
        """The whole frame as a JPEG, and the frame rate if it is known yet."""
        self._check_privacy(name)
        camera = self._camera(name)
        jpeg = camera.snapshot(raw=True)
        self._check_privacy(name)  # The table may have opened while we waited.
        if jpeg is None:
            raise SetupUnavailable(
                f"there is no picture yet: {camera.health.detail or 'the camera did not answer'}",
                "no_picture",
            )
        return jpeg, camera.fps or None

    def run(self, job: Callable[[], T]) -> T:
        """Runs a `partial` of one of `jobs` in the worker."""
        with self._at_work():
            return self.worker.run(job)

    def learn_deck(self, cards: Sequence[tuple[Card, bytes]]) -> LearntDeck:
        """Nothing changes until `keep_deck` is given the digest in the answer."""

        def note(done: float) -> None:
            self._progress = done

        with self._at_work():
            note(0.0)
            report, lesson = self.worker.run(partial(jobs.learn_deck, cards, report_progress), note)
            self._lesson, self._disputed = lesson, {dispute["place"] for dispute in report["disputes"]}
            return {**report, "lesson": sha256(lesson).hexdigest()}

    def keep_deck(self, name: str, confirmed: Collection[int]) -> None:
        """`confirmed` has the places of the cards whose names a person has looked at again."""
        lesson = self._lesson
        if lesson is None or sha256(lesson).hexdigest() != name:
            raise SetupUnavailable("that lesson is no longer held; learn the deck again", "lesson_gone")
        if self._disputed.difference(confirmed):
            raise SetupUnavailable(
                "the reader disputes a card's name; confirm it, or put it right", "name_disputed"
            )
        self._install(house_deck_path(self.table), lesson)
        self._lesson = None

    def forget_deck(self) -> None:
        if self.house_deck:
            self._install(house_deck_path(self.table), None)

    def save_layout(self, text: str) -> None:
        self._install(layout_path(self.table), text.encode())

    def press(self, name: CameraName) -> None:
        """The technician is dealing a card at this very moment."""
        if not self.out_of_play:
            raise SetupUnavailable("the card would be played; close the table first", "close_table")
        self._stopwatches[name].press(time.monotonic())

    def keep_delay(self, name: CameraName) -> None:
        settings, measured = self._settings[name], self._stopwatches[name].measured
        if settings and settings.delay is not None:
            raise SetupUnavailable(
                "the configuration file sets this camera's delay; change it there", "delay_configured"
            )
        if measured is None or measured > LONGEST_DELAY:
            raise SetupUnavailable(
                f"no delay of {LONGEST_DELAY:g} s or less has been measured",
                "no_delay",
                seconds=f"{LONGEST_DELAY:g}",
            )
        self._install(delay_path(self.table.folder, name), delay_text(measured).encode())
        self._stopwatches[name].reset()

    def close(self) -> None:
        """A job that is still running is left to finish, and its worker is dismissed then."""
        self._closed = True
        self._stop_what_is_idle()

    def _time(self, source: str, sighting: Sighting) -> None:
        if isinstance(camera := self.table.readers.get(source), Camera) and source in self._stopwatches:
            self._stopwatches[source].hear(sighting, camera.delay)

    def _check_privacy(self, name: CameraName) -> None:
        if name == "shoe-camera" and not self.out_of_play:
            raise SetupUnavailable("the shoe camera sees hidden cards; close the table first", "close_table")

    def _camera(self, name: CameraName) -> Camera:
        with self._equipment:
            if isinstance(reader := self.table.readers.get(name), Camera):
                return reader
            settings = self.table.settings.table_camera
            if name != "table-camera" or settings is None:
                raise SetupUnavailable(f"this table has no {name.replace('-', ' ')}", "no_camera")
            self._looked_at = time.monotonic()
            if self.preview_camera is None:
                self.preview_camera = Camera(settings, loop=kind_of(settings.source) == "file")
                self.preview_camera.start(lambda _: None)
                self._tidy_later()
            return self.preview_camera

    @contextmanager
    def _at_work(self) -> Iterator[None]:
        if not self._working.acquire(timeout=1):  # Long enough for a worker that is being dismissed.
            raise SetupUnavailable("the reader is still busy with another picture", "reader_busy")
        try:
            yield
        finally:
            self._progress, self._worked_at = None, time.monotonic()
            self._working.release()
            self._tidy_later()

    def _install(self, path: Path, content: bytes | None) -> None:
        """Writes or removes a file that the cameras' readers are made from, and starts them afresh."""
        with self._equipment:
            if self.in_mid_round:
                raise SetupUnavailable("a round is being played; finish it, or close the table", "round_open")
            try:
                path.unlink() if content is None else write_atomically(path, content)
            except OSError as error:
                raise NotSaved(f"{path} cannot be written: {error.strerror}") from None
            self._stop_preview()  # A USB camera opens only once.
            equip(self.table, saved=path)

    def _stop_preview(self) -> None:
        if self.preview_camera:
            self.preview_camera.stop()
            self.preview_camera = None

    def _stop_what_is_idle(self) -> None:
        with self._equipment:
            now = float("inf") if self._closed else time.monotonic()
            if now - self._looked_at > CAMERA_IDLE_SECONDS:
                self._stop_preview()
            if now - self._worked_at > WORKER_IDLE_SECONDS and self._working.acquire(blocking=False):
                self.worker.dismiss()
                self._working.release()

    def _tidy_later(self) -> None:
        with self._equipment:
            if not self._tidying:
                self._tidying = True
                threading.Thread(target=self._tidy, name=f"set-up {self.table.id}", daemon=True).start()

    def _tidy(self) -> None:
        while True:
            time.sleep(0.25)
            with self._equipment:
                self._stop_what_is_idle()
                if self.preview_camera is None and self.worker.pid is None:
                    self._tidying = False
                    return
