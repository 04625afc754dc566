"""What a table and its camera's process say to each other, besides sightings, over their private pipes."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import IO

from assistant.readers.video.recording import Recording
from assistant.readers.video.settings import CameraSettings
from assistant.readers.video.source import Source
from assistant.readers.video.watcher import WatcherFactory

_SMALL_FOOTPRINT = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}


@dataclass(frozen=True, slots=True)
class CameraConfig:
    """The first message. It goes by pipe because a command line would show the password to everyone."""

    source: Source
    settings: CameraSettings
    factory: WatcherFactory | None
    name: str
    recording: Recording | None
    loop: bool
    longest_gap: float  # Seconds with no frame that cannot hide a card.
    patience: float  # Seconds for which a stream's frames may wait for the watcher before some are skipped.
    delay_is_in_doubt: bool = False  # From the start: an earlier reader saw it change.
    # From the last `Heartbeat`, so that a new process takes up a file where it was.
    origin: float | None = None
    last_frame_at: float | None = None

    @property
    def delay(self) -> float:
        """A file is played on this computer's own clock."""
        return 0.0 if self.source.kind == "file" else self.settings.delay or 0.0


@dataclass(frozen=True, slots=True)
class Heartbeat:
    """The process is alive, and neither reading nor watching is stuck."""

    fps: float = 0.0
    size: tuple[int, int] | None = None
    origin: float | None = None
    duration: float | None = None
    last_frame_at: float | None = None


@dataclass(frozen=True, slots=True)
class SnapshotWanted:
    raw: bool


@dataclass(frozen=True, slots=True)
class Snapshot:
    raw: bool
    jpeg: bytes | None = field(repr=False)


def spawn(
    main: Callable[[], None], stderr: int | None = None, own_group: bool = False
) -> "subprocess.Popen[bytes]":
    """Calls a module's function in a new process, with pipes for `send` and `received`."""
    script = f"from {main.__module__} import {main.__name__} as main; main()"
    return subprocess.Popen(
        [sys.executable, "-P", "-c", script],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
        env=os.environ | _SMALL_FOOTPRINT | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        start_new_session=own_group,
    )


def pipe_to_parent() -> IO[bytes]:
    """Takes over standard output, so that nothing a library prints gets in among the messages."""
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return pipe


def send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def received(pipe: IO[bytes]) -> Iterator[object]:
    """Every message, until the other end closes or dies."""
    while True:
        try:
            yield pickle.load(pipe)
        except (EOFError, OSError, pickle.UnpicklingError):
            return
