"""Runs `jobs` in a process of their own, which takes the recogniser's memory with it."""

import contextlib
import subprocess
import sys
import threading
from collections.abc import Callable
from functools import cache
from typing import TypeVar, cast

from assistant.errors import BadInput, Refused
from assistant.readers.video.messages import pipe_to_parent, received, send, spawn

LONGEST_JOB_SECONDS = 600.0

T = TypeVar("T")

_to_parent = cache(pipe_to_parent)


class Worker:
    """The process starts with the first job, and stays for the next until it is dismissed."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None

    @property
    def pid(self) -> int | None:
        return self._child.pid if self._child else None

    def run(self, job: Callable[[], T], progress: Callable[[float], None] | None = None) -> T:
        """Pickles the job, and waits for its answer. `progress` hears what it gives to `report_progress`."""
        # In a process group of its own, so that Ctrl-C reaches only the server, whose end closes the pipe.
        child = self._child = self._child or spawn(_work, own_group=True)
        assert child.stdin and child.stdout
        deadline = threading.Timer(LONGEST_JOB_SECONDS, child.kill)
        deadline.daemon = True
        deadline.start()
        try:
            with contextlib.suppress(OSError):
                send(child.stdin, job)
            for message in received(child.stdout):
                match message:
                    case ("progress", float(done)) if progress:
                        progress(done)
                    case ("refused", str(detail)):
                        raise BadInput(detail)
                    case ("refused", str(detail), str(cause), dict(values)):
                        raise Refused(detail, cause, **values)
                    case ("done", answer):
                        return cast(T, answer)
        finally:
            deadline.cancel()
        self.dismiss()
        raise Refused(
            "the reader stopped before it had finished; try again, or with a smaller file", "reader_stopped"
        )

    def dismiss(self) -> None:
        child, self._child = self._child, None
        if child:
            with contextlib.suppress(OSError), child:
                child.kill()


def report_progress(done: float) -> None:
    """For a job to call, in the worker's process."""
    send(_to_parent(), ("progress", float(done)))


def _work() -> None:
    pipe = _to_parent()
    for job in received(sys.stdin.buffer):
        assert callable(job)
        try:
            send(pipe, ("done", job()))
        except Refused as error:
            send(pipe, ("refused", str(error), error.cause, error.values))
        except BadInput as error:
            send(pipe, ("refused", str(error)))
