"""Pictures of the whole felt. They are taken beside the table's thread, since a camera may be slow."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from queue import SimpleQueue

from assistant.table.table import Moment

log = logging.getLogger(__name__)

LATEST_SECONDS = 5.0  # Asked for any later, a picture would show another moment than the one it names.

TakePicture = Callable[[], bytes | None]


class Photographer:
    def __init__(self, deliver: Callable[[Moment, bytes], None]) -> None:
        self._deliver = deliver
        self._requests: SimpleQueue[tuple[TakePicture, Moment, float] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="photographer", daemon=True)

    def take(self, take_picture: TakePicture, moments: Iterable[Moment]) -> None:
        for moment in moments:
            if self._thread.ident is None:
                self._thread.start()
            self._requests.put((take_picture, moment, time.monotonic()))

    def stop(self) -> None:
        """Delivers what was asked for until now."""
        self._requests.put(None)
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        for take_picture, moment, asked in iter(self._requests.get, None):
            if time.monotonic() - asked < LATEST_SECONDS and (jpeg := take_picture()):
                self._deliver(moment, jpeg)
            else:
                log.warning(
                    "Round %s has no picture of its %s: the camera gave none", moment.round, moment.name
                )
