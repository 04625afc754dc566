"""A table at work: one thread takes keys and sightings in order, flushes each, and only then shows it."""

import logging
import shutil
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from math import inf
from pathlib import Path
from queue import Empty, SimpleQueue

from sqlalchemy.exc import DBAPIError

from assistant.config import ControlSettings, TableConfig
from assistant.errors import BadInput
from assistant.follow.follower import Follower
from assistant.readers.sightings import Gap, Health, Reader, Sighting
from assistant.redaction import without_passwords
from assistant.rulesfile import load_rules
from assistant.store.journal.journal import Journal, NotSaved
from assistant.store.pictures import Pictures
from assistant.table.commands import SENDERS, Command, Forbidden, RoundChanged
from assistant.table.ordering import Sequencer
from assistant.table.photographer import Photographer, TakePicture
from assistant.table.snapshot import About, Disk, LiveView, ReaderHealth, Snapshot, TableView
from assistant.table.table import Moment, Table
from assistant.table.watchers import Watchers

log = logging.getLogger(__name__)

LOW_DISK_BYTES = 500 << 20
_DISK_CHECK_SECONDS = 1.0


@dataclass(frozen=True, slots=True)
class _Request:
    command: Command
    at: float
    done: Future[None]


class LiveTable(Watchers):
    """Other threads read `snapshot`, and change the table only by handing it tasks."""

    def __init__(
        self,
        settings: TableConfig,
        folder: Path,
        language: str = "en",
        controls: ControlSettings | None = None,
    ) -> None:
        super().__init__()
        self.id = settings.id
        self.settings = settings
        self.folder = folder
        self.journal_path = folder / "journal.sqlite"
        self.pictures = Pictures(folder / "pictures")
        self.readers: dict[str, Reader] = {}
        self.on_key: Callable[[str, float], None] = lambda line, at: None
        self.listeners: tuple[Callable[[str, Sighting], None], ...] = ()
        """Each hears every sighting in its reader's thread, before the table does. None may block."""

        rules = load_rules(settings.rules)
        if settings.shadow or settings.practice:  # One has no screen to open it from, and the other no money.
            controls = None
        self._journal = Journal(self.journal_path, table=self.id)
        try:
            self._table = Table(
                self._journal, rules, None, self.pictures, starts_open=settings.starts_open, controls=controls
            )
        except (NotSaved, DBAPIError, ValueError, LookupError, TypeError) as error:
            self._journal.close()
            damaged = "the journal is damaged; `dealer-assistant verify` says where"
            cause = error if isinstance(error, NotSaved | BadInput) else damaged
            raise BadInput(f"{self.journal_path}: {cause}") from None
        self._about: About = {
            "id": self.id,
            "name": settings.name or self.id,
            "language": settings.language or language,
            "shadow": settings.shadow,
            "camera": False,
            "demo": None,
        }
        self._health: dict[str, ReaderHealth] = {}
        self._disk: Disk = "ok"
        self._journal_lost = False
        self._unsaved = False  # Readers' cards are waiting in memory for the disk.
        self._owes_a_save = False
        self._sequencer: Sequencer[_Request] = Sequencer()
        self._tasks: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._take_picture: TakePicture | None = None
        self._photographer = Photographer(lambda *shot: self._tasks.put(partial(self._keep_felt, *shot)))
        self._stopped = False
        self._stopping = threading.Lock()  # Or a request could land behind the last task, and wait for ever.
        self.snapshot = Snapshot(self._with_status(self._table.view()), self._table.hidden())
        self._thread = threading.Thread(target=self._run, name=f"table {self.id}", daemon=True)
        self._thread.start()

    @property
    def view(self) -> LiveView:
        return self.snapshot.view

    def submit(self, command: Command, at: float | None = None) -> Future[None]:
        """Done once the command is on disk and in `view`. `at` is when it was keyed, if not now."""
        now = time.monotonic()
        request = _Request(command, now if at is None else at, Future())
        request.done.set_running_or_notify_cancel()  # A sender that hangs up does not take its key back.
        with self._stopping:
            if self._stopped:
                request.done.set_exception(NotSaved("the table is stopping"))
            else:
                self._tasks.put(lambda: self._sequencer.add_key(request, request.at, now))
        return request.done

    def attach(self, name: str, reader: Reader, follower: Follower | None = None) -> None:
        """Starts a reader, in place of any other of that name."""
        self.detach(name)
        self.readers = {**self.readers, name: reader}

        def take_up() -> None:
            self._table.follower = follower or self._table.follower
            self._health = {**self._health, name: {"state": "warning", "problem": "starting", "detail": ""}}
            self._look_for_table_camera()
            round = self._table.game.round
            if round and not round.finished and round.felt.cards:
                self._see(Gap(time.monotonic(), "the reader started in mid-round"), name)
            elif round or self._table.game.burns_owed:
                self._see(Gap(time.monotonic(), "reconnected"), name)

        self._tasks.put(take_up)
        reader.start(partial(self.report, name))

    def report(self, source: str, sighting: Sighting) -> None:
        for listener in self.listeners:
            listener(source, sighting)
        self._tasks.put(partial(self._receive, sighting, source, time.monotonic()))

    def detach(self, name: str) -> None:
        if reader := self.readers.get(name):
            self.readers = {other: self.readers[other] for other in self.readers if other != name}
            reader.stop()

            def forget() -> None:
                self._sequencer.forget(name)
                self._health = {other: self._health[other] for other in self._health if other != name}
                self._look_for_table_camera()

            self._tasks.put(forget)

    def describe_demo(self, demo: Mapping[str, object]) -> None:
        """Changes what the view says of the demo that this table plays in."""

        def change() -> None:
            self._about = self._about | {"demo": demo}
            self._show_status()

        self._tasks.put(change)

    def note_lost_journal(self, lost: bool) -> None:
        """Only the pit can know that this table had an earlier journal."""

        def change() -> None:
            self._journal_lost = lost
            self._show_status()

        self._tasks.put(change)

    def stop(self) -> None:
        """Whatever was submitted or seen by now is journalled first."""
        self._photographer.stop()
        for reader in self.readers.values():
            reader.stop()
        with self._stopping:
            self._stopped = True
        self._tasks.put(None)
        self._thread.join()
        self._journal.close()

    # The rest runs in the table's thread.

    def _run(self) -> None:
        next_disk_check = 0.0
        while True:
            wake = min(next_disk_check, self._sequencer.deadline or inf)
            try:
                task = self._tasks.get(timeout=max(0.0, wake - time.monotonic()))
            except Empty:
                pass
            else:
                if task is None:
                    self._release(inf)
                    self._guarded(self._save_or_hold)
                    return
                self._guarded(task)
            # While tasks are waiting, one of them may be the end of a pass, so no pass is overdue.
            self._release(time.monotonic() if self._tasks.empty() else -inf)
            if self._owes_a_save and self._tasks.empty():  # One flush for a burst, so that no key waits long.
                self._owes_a_save = False
                self._guarded(self._save_or_hold)
            if time.monotonic() >= next_disk_check:
                self._guarded(self._check_disk)
                next_disk_check = time.monotonic() + _DISK_CHECK_SECONDS

    def _guarded(self, task: Callable[[], None]) -> None:
        try:
            task()
        except Exception:  # A bug must not end the night.
            log.exception("Table %s met a fault, and goes on from its journal", self.id)

    def _receive(self, sighting: Sighting, source: str, now: float) -> None:
        if isinstance(sighting, Health):
            detail = without_passwords(sighting.detail)
            health: ReaderHealth = {"state": sighting.state, "problem": sighting.problem, "detail": detail}
            if health != self._health.get(source):
                level = logging.INFO if sighting.state == "ok" else logging.WARNING
                log.log(level, "Table %s, %s: %s", self.id, source, detail or sighting.state)
                self._health = {**self._health, source: health}
                self._show_status()
        self._sequencer.add(sighting, now, source)

    def _release(self, now: float) -> None:
        for item, source in self._sequencer.due(now):
            if isinstance(item, _Request):
                self._guarded(partial(self._answer, item))
            else:
                self._guarded(partial(self._see, item, source))
        if self._sequencer.holds_key != self.view["key_waits"]:
            self._show_status()

    def _answer(self, request: _Request) -> None:
        try:
            self._enter(request.command, request.at)
        except (BadInput, Forbidden, RoundChanged, NotSaved) as refusal:
            request.done.set_exception(refusal)
        except Exception as fault:
            request.done.set_exception(fault)
            self._table.roll_back()
            raise
        else:
            request.done.set_result(None)

    def _enter(self, command: Command, at: float) -> None:
        sources = SENDERS if command.source in SENDERS else (command.source,)
        if any(self._journal.has_command(command.id, source) for source in sources):
            return
        if self._unsaved:
            self._save()  # The cards that came before this key must reach the disk before it.
        self._table.enter(command)
        try:
            self._save()
        except NotSaved:
            self._table.roll_back()
            raise
        self.on_key(command.line, at)

    def _see(self, sighting: Sighting, source: str) -> None:
        try:
            lines = self._table.see(sighting, source)
        except Exception:
            log.exception("Table %s could not follow its %s", self.id, source)
            self._table.roll_back()
            lines = self._table.see(Gap(sighting.at, "a sighting could not be followed"), source)
        if source == "shoe":  # No footage shows what a serial shoe said.
            for line in lines:
                self.on_key(line, sighting.at)
        if lines or not isinstance(sighting, Health):
            self._unsaved = self._owes_a_save = True

    def _keep_felt(self, moment: Moment, jpeg: bytes) -> None:
        self._table.keep_felt(moment, jpeg)
        self._save_or_hold()

    def _save(self) -> None:
        moments = self._table.take_moments()  # Those of a write that fails are past by the time it succeeds.
        try:
            wrote = self._journal.commit()
        except NotSaved as error:
            if self._disk != "full":
                log.error("Table %s: %s", self.id, error)
            self._disk = "full"
            self._show_status()
            raise
        self._unsaved = False
        if wrote and self._disk == "full":
            self._disk = "low"
        if self._take_picture:
            self._photographer.take(self._take_picture, moments)
        self._publish()

    def _save_or_hold(self) -> None:
        """A key can be refused, but a card has left the shoe: it is held, unshown, until there is room."""
        try:
            self._save()
        except NotSaved:
            self._unsaved = True

    def _check_disk(self) -> None:
        if self._unsaved:
            self._save_or_hold()
        state: Disk = "low" if shutil.disk_usage(self.folder).free < LOW_DISK_BYTES else "ok"
        if self._disk not in (state, "full"):  # Only a write that succeeds disproves "full".
            self._disk = state
            self._show_status()

    def _look_for_table_camera(self) -> None:
        self._take_picture = getattr(self.readers.get("table-camera"), "snapshot", None)
        self._table.notes_moments = self._take_picture is not None
        self._about = self._about | {"camera": self._take_picture is not None}
        self._show_status()

    def _publish(self) -> None:
        self._show(Snapshot(self._with_status(self._table.view()), self._table.hidden()))

    def _show_status(self) -> None:
        """The game is left as it was last published: what came since may not be on disk."""
        self._show(Snapshot(self._with_status(self.snapshot.view), self.snapshot.hidden))

    def _with_status(self, view: TableView) -> LiveView:
        return {
            **view,
            "table": self._about,
            "readers": self._health,
            "disk": self._disk,
            "key_waits": self._sequencer.holds_key,
            "journal_lost": self._journal_lost,
        }

    def _show(self, snapshot: Snapshot) -> None:
        if snapshot != self.snapshot:
            self.snapshot = snapshot
            self.notify()
