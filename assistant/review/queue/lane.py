"""A thread that does one task after another, each with the help of child processes."""

import logging
import threading
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from assistant.review.queue.child import Child, Job, Stopped
from assistant.review.queue.store import NoSuchReview

log = logging.getLogger(__name__)

Task = TypeVar("Task")

_RETRY_SECONDS = 30


class Lane(Generic[Task]):
    def __init__(
        self, name: str, next_task: Callable[[], Task | None], work: Callable[[Task], None], niceness: int
    ) -> None:
        self.task: Task | None = None
        self._next_task, self._work, self._niceness = next_task, work, niceness
        self._changed = threading.Condition()
        self._child: Child | None = None
        self._interrupted = self._closed = False
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        with self._changed:
            self._changed.notify_all()

    def run(self, job: Job) -> Iterator[object]:
        """For `work` to call. It gives what the job tells."""
        with self._changed:
            if self._interrupted:
                raise Stopped
            self._child = Child(job, self._niceness)
            return self._child.messages()

    def interrupt(self, which: Callable[[Task], bool], then: Callable[[], object] = lambda: None) -> None:
        """Stops the task in hand if it is one of those. `then` runs before any task is taken up."""
        with self._changed:
            while self.task is not None and which(self.task):
                self._interrupted = True
                if self._child:
                    self._child.stop()
                self._changed.wait()
            try:
                then()
            finally:
                self._interrupted = False
                self._changed.notify_all()

    def close(self) -> None:
        self._closed = True
        self.interrupt(lambda task: True)
        self._thread.join()

    def _run(self) -> None:
        pause = 0
        while True:
            with self._changed:
                self.task = self._child = None
                self._changed.notify_all()
                if pause and not self._closed:
                    self._changed.wait(pause)
                while not self._closed and (self._interrupted or (task := self._next_task()) is None):
                    self._changed.wait()
                if self._closed:
                    return
                self.task, pause = task, 0
            try:
                assert task is not None
                self._work(task)
            except (Stopped, NoSuchReview):
                pass
            except Exception:  # A full disk, say, on which not even the failure can be noted.
                log.exception("%s failed, and will try again", self._thread.name)
                pause = _RETRY_SECONDS
