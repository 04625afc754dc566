"""Runs a job in a process of its own, which yields to live tables and takes its memory with it."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator

from assistant.readers.video.messages import pipe_to_parent, received, send, spawn
from assistant.review.queue.review import Problem, Trouble

Tell = Callable[[object], None]
Job = Callable[[Tell], None]  # It is pickled, and may raise `Trouble`.

_FINISHED = "finished"


class Stopped(Exception):
    """The job was stopped on purpose."""


class Child:
    def __init__(self, job: Job, niceness: int) -> None:
        # It stays in the server's session, since Linux heeds niceness only within one.
        self._process = spawn(_work)
        self._stopped = False
        assert self._process.stdin
        with contextlib.suppress(OSError):
            if sys.platform != "win32":  # At once, since threads take it from the thread that starts them.
                os.setpriority(os.PRIO_PROCESS, self._process.pid, niceness)
        with contextlib.suppress(OSError):
            send(self._process.stdin, job)

    def messages(self) -> Iterator[object]:
        """What the job tells, until it has finished."""
        assert self._process.stdout
        try:
            for message in received(self._process.stdout):
                if self._stopped:
                    break
                if isinstance(message, Problem):
                    raise Trouble(message.code, message.detail)
                if message == _FINISHED:
                    return
                yield message
        finally:
            with contextlib.suppress(OSError), self._process:
                self._process.kill()
        raise Stopped if self._stopped else Trouble("stopped", "the reader stopped before it had finished")

    def stop(self) -> None:
        self._stopped = True
        self._process.kill()


def _work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, whose end closes the pipe.
    pipe, job = pipe_to_parent(), next(received(sys.stdin.buffer))
    threading.Thread(target=_end_with_parent, daemon=True).start()
    assert callable(job)
    try:
        job(lambda message: send(pipe, message))
    except Trouble as trouble:
        send(pipe, trouble.problem)
    else:
        send(pipe, _FINISHED)


def _end_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)
