"""Runs this package's jobs in a process of their own, which takes the recogniser's memory with it."""

import contextlib
import subprocess
import sys
import threading
from collections.abc import Callable
from importlib import import_module
from typing import Any

from assistant.errors import BadInput
from assistant.readers.video.messages import pipe_to_parent, received, send, spawn

LONGEST_JOB_SECONDS = 600.0


class Worker:
    """The process starts with the first job, and stays for the next until it is dismissed."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None

    @property
    def pid(self) -> int | None:
        return self._child.pid if self._child else None

    def run(self, job: str, *arguments: object, progress: Callable[[float], None] | None = None) -> Any:
        """Calls the function of that name in `jobs`, one at a time, and waits for its answer."""
        # In a session of its own, so that Ctrl-C reaches only the server, whose end closes the pipe.
        child = self._child = self._child or spawn(__name__, own_session=True)
        assert child.stdin and child.stdout
        deadline = threading.Timer(LONGEST_JOB_SECONDS, child.kill)
        deadline.daemon = True
        deadline.start()
        try:
            with contextlib.suppress(OSError):
                send(child.stdin, (job, arguments, progress is not None))
            for message in received(child.stdout):
                match message:
                    case ("progress", float(done)) if progress:
                        progress(done)
                    case ("refused", str(cause)):
                        raise BadInput(cause)
                    case ("done", answer):
                        return answer
        finally:
            deadline.cancel()
        self.dismiss()
        raise BadInput("the reader stopped before it had finished; try again, or with a smaller file")

    def dismiss(self) -> None:
        child, self._child = self._child, None
        if child:
            with contextlib.suppress(OSError), child:
                child.kill()


def _work() -> None:
    pipe = pipe_to_parent()
    jobs = import_module("assistant.setup.jobs")
    order: Any
    for order in received(sys.stdin.buffer):
        job, arguments, with_progress = order
        progress = [lambda done: send(pipe, ("progress", float(done)))] if with_progress else []
        try:
            send(pipe, ("done", getattr(jobs, job)(*arguments, *progress)))
        except BadInput as error:
            send(pipe, ("refused", str(error)))


if __name__ == "__main__":
    _work()
