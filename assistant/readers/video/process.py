"""A live camera, as its table sees it: one child process, restarted whenever it dies or hangs."""

import contextlib
import logging
import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import IO

from assistant.readers.sightings import Health, PassAbandoned, PassBegan, Passed, SeenUpTo, Sighting
from assistant.readers.video.messages import (
    CameraConfig,
    Heartbeat,
    Snapshot,
    SnapshotWanted,
    received,
    send,
    spawn,
)
from assistant.readers.video.recording import TABLE_CAMERA, Recording
from assistant.readers.video.settings import CameraSettings
from assistant.readers.video.source import Source
from assistant.readers.video.watcher import WatcherFactory

STARTING_SECONDS = 60.0
SILENT_SECONDS = 3.5
HUNG_SECONDS = 6.0  # Further silence, after which the process is hung and not just busy.
LONGEST_PAUSE = 10.0
SNAPSHOT_FRESH_SECONDS = 0.06

log = logging.getLogger(__name__)


def _camera_process() -> None:
    from assistant.readers.video import child  # Here, so that only the new process loads OpenCV.

    child.main()


class Camera:
    """Runs a watcher on a source. With no factory it only gives snapshots, as calibration needs."""

    def __init__(
        self,
        source: str | CameraSettings,
        factory: WatcherFactory | None = None,
        *,
        name: str = TABLE_CAMERA,
        recording: Recording | None = None,
        loop: bool = False,
        longest_gap: float = 1.0,
        patience: float = 0.3,
    ) -> None:
        settings = CameraSettings.model_validate(source)
        self.name, self.source = name, Source.parse(settings.source)
        self.health = Health(time.monotonic(), "down", "starting", f"{self.source} is being opened")
        self._config = CameraConfig(
            self.source, settings, factory, name, recording, loop, longest_gap, patience
        )
        self._heartbeat = Heartbeat()
        self._heard_by = 0.0
        self._doubts_its_delay = False
        self._doubt_file: Path | None = None
        self._open_passes: set[int] = set()
        self._requests: IO[bytes] | None = None
        self._snapshots: dict[bool, tuple[float, bytes | None]] = {}
        self._answered = threading.Condition()
        self._stopping = threading.Event()
        self._watchdog: threading.Thread | None = None

    @property
    def fps(self) -> float:
        return self._heartbeat.fps

    @property
    def delay(self) -> float:
        return self._config.delay

    @property
    def delay_is_known(self) -> bool:
        return self._config.settings.delay is not None

    @property
    def size(self) -> tuple[int, int] | None:
        return self._heartbeat.size

    @property
    def origin(self) -> float | None:
        """When a file's current lap began, on the monotonic clock."""
        return self._heartbeat.origin

    @property
    def last_frame_at(self) -> float | None:
        """How far the watcher has got. It is on the clock of the sightings, so behind the time now."""
        return self._heartbeat.last_frame_at

    @property
    def duration(self) -> float | None:
        return self._heartbeat.duration

    def keep_doubt_in(self, path: Path) -> None:
        """A new connection cannot tell that the delay has changed, so that file says so."""
        self._doubt_file = path
        self._doubts_its_delay = path.exists()
        self._config = replace(self._config, delay_is_in_doubt=self._doubts_its_delay)

    def start(self, emit: Callable[[Sighting], None]) -> None:
        self._emit = emit
        self._heartbeat = Heartbeat()
        self._stopping.clear()
        self._tell(Health(time.monotonic(), "down", "starting", f"{self.source} is being opened"))
        self._watchdog = threading.Thread(target=self._keep_running, name=self.name, daemon=True)
        self._watchdog.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._watchdog:
            self._watchdog.join()

    def snapshot(self, raw: bool = False) -> bytes | None:
        """The watcher's preview as a JPEG, or with `raw` the whole frame. It blocks, for 2 s at most."""
        oldest = time.monotonic() - SNAPSHOT_FRESH_SECONDS

        def fresh() -> bool:
            return raw in self._snapshots and self._snapshots[raw][0] >= oldest

        with self._answered:
            if not fresh():
                if self._requests is None or self.size is None:
                    return None
                with contextlib.suppress(OSError):
                    send(self._requests, SnapshotWanted(raw))
            return self._snapshots[raw][1] if self._answered.wait_for(fresh, timeout=2) else None

    def _keep_running(self) -> None:
        pause = 0.25
        while not self._stopping.is_set():
            began = time.monotonic()
            try:
                problem, cause = self._run_child()
            except OSError as error:
                problem, cause = "fault", f"could not start: {error.strerror}"
            now = time.monotonic()
            for unfinished in sorted(self._open_passes):  # The next process reports the gap.
                self._tell(PassAbandoned(now, unfinished))
            if not self._stopping.is_set():
                self._tell(Health(now, "down", problem, f"the process that reads {self.source} {cause}"))
            pause = 0.25 if now - began > LONGEST_PAUSE else min(2 * pause, LONGEST_PAUSE)
            self._stopping.wait(pause)

    def _run_child(self) -> tuple[str, str]:
        """Runs one process to its end, and says why it ended."""
        with spawn(_camera_process, stderr=subprocess.PIPE) as child:
            assert child.stdin and child.stdout and child.stderr
            last_line: deque[str] = deque(maxlen=1)
            listeners = [
                threading.Thread(target=self._listen, args=(child.stdout,), daemon=True),
                threading.Thread(target=self._read_stderr, args=(child.stderr, last_line), daemon=True),
            ]
            self._heard_by = time.monotonic() + STARTING_SECONDS
            for listener in listeners:
                listener.start()
            hung = self._supervise(child, child.stdin)
            with contextlib.suppress(subprocess.TimeoutExpired):
                child.wait(0 if hung else 5)
            child.kill()
            for listener in listeners:
                listener.join()
        if hung:
            return "frozen", "hung, and is being started again"
        return "fault", f"stopped: {last_line[0] if last_line else f'exit status {child.returncode}'}"

    def _supervise(self, child: "subprocess.Popen[bytes]", requests: IO[bytes]) -> bool:
        """Waits for a reason to end the child, and says whether it hung. Closing its pipe asks it to go."""
        with contextlib.suppress(OSError):
            send(
                requests,
                replace(self._config, origin=self.origin, last_frame_at=self._heartbeat.last_frame_at),
            )
        self._requests = requests
        silence = f"the process that reads {self.source} does not answer"
        overdue = 0  # In tenths of a second, so that a pause of the whole machine counts as one.
        before_silence = self.health
        while child.poll() is None and overdue < 10 * HUNG_SECONDS and not self._stopping.wait(0.1):
            now = time.monotonic()
            overdue = overdue + 1 if now > self._heard_by else 0
            if overdue == 3:
                before_silence = self.health
                self._tell(Health(now, "down", "frozen", silence))
            elif not overdue and self.health.detail == silence:
                self._tell(replace(before_silence, at=now))
        with self._answered, contextlib.suppress(OSError):
            self._requests = None
            requests.close()
        return overdue >= 10 * HUNG_SECONDS

    def _listen(self, pipe: IO[bytes]) -> None:
        for message in received(pipe):
            match message:
                case Heartbeat():
                    self._heartbeat, self._heard_by = message, time.monotonic() + SILENT_SECONDS
                case Snapshot(raw, jpeg):
                    with self._answered:
                        self._snapshots[raw] = time.monotonic(), jpeg
                        self._answered.notify_all()
                case Sighting():
                    self._tell(message)

    def _read_stderr(self, pipe: IO[bytes], last_line: deque[str]) -> None:
        for line in pipe:
            if text := self.source.scrub(line.decode(errors="replace").strip()):
                last_line.append(text)
                log.debug("%s: %s", self.name, text)

    def _note_doubt(self, doubts: bool) -> None:
        if self._doubt_file and doubts != self._doubts_its_delay:
            with contextlib.suppress(OSError):  # The table reports a full disk.
                self._doubt_file.touch() if doubts else self._doubt_file.unlink()
        self._doubts_its_delay = doubts

    def _tell(self, sighting: Sighting) -> None:
        match sighting:
            case Health():
                self.health = sighting
            case SeenUpTo(delay_has_grown=grown, unseen_delay=unseen, excess_delay=excess):
                self._note_doubt(bool(grown or unseen or excess))
            case PassBegan():
                self._open_passes.add(sighting.id)
            case Passed() | PassAbandoned():
                self._open_passes.discard(sighting.id)
        self._emit(sighting)
