"""A pretend croupier: a thread that works one table until it is told to stop."""

import threading
from abc import ABC, abstractmethod
from concurrent.futures import Future
from contextlib import suppress
from uuid import uuid4

from assistant.errors import BadInput
from assistant.table.commands import Command
from assistant.table.live import LiveTable


def press(table: LiveTable, line: str, at: float | None = None) -> Future[None]:
    return table.submit(Command(uuid4().hex, line, source="demo"), at)


def key(table: LiveTable, *lines: str) -> None:
    for line in lines:
        press(table, line).result()


class _Stopped(Exception):
    pass


class DemoCroupier(ABC):
    def __init__(self, table: LiveTable) -> None:
        self.table = table
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name=f"demo {table.id}", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def pause(self, seconds: float) -> None:
        """Leaves `work` if the croupier is stopped meanwhile."""
        if self._stopping.wait(max(0.0, seconds)):
            raise _Stopped

    def key(self, line: str) -> None:
        with suppress(BadInput):  # A visitor may have changed the table so that the script no longer fits.
            key(self.table, line)

    @abstractmethod
    def work(self) -> None: ...

    def _run(self) -> None:
        with suppress(_Stopped):
            self.work()
