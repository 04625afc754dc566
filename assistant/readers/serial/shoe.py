"""A serial device as a table's reader."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from assistant.readers.serial.codebook import Codebook
from assistant.readers.serial.codetable import FILE_NAME
from assistant.readers.serial.decoders import decoder_for
from assistant.readers.serial.interpreter import BAUD_ADVICE, Interpreter, Receiver
from assistant.readers.serial.messages import Read, Reply
from assistant.readers.serial.port import Closed, Port, PortEvent
from assistant.readers.serial.settings import SerialSettings
from assistant.readers.sightings import Gap, Health, Sighting

_SLOW_OPEN_SECONDS = 1.0


def codes_path(settings: SerialSettings, folder: Path) -> Path:
    return folder / (settings.codes or FILE_NAME)


class SerialShoe:
    def __init__(self, settings: SerialSettings, folder: Path) -> None:
        self.settings = settings
        self.codebook = Codebook(codes_path(settings, folder)) if settings.protocol == "codes" else None
        self._port = Port(settings)
        self._receiver = Receiver(decoder_for(settings, self.codebook.cards if self.codebook else {}))
        self._interpreter = Interpreter()
        self._health: Health | None = None
        self._learning = False
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, emit: Callable[[Sighting], None]) -> None:
        self._stop.clear()
        self._thread = threading.Thread(target=self._run, args=(emit,), name="serial-shoe", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        if self._thread:
            self._thread.join()

    def _run(self, emit: Callable[[Sighting], None]) -> None:
        # A converter that is switched off takes five seconds to fail to connect.
        silent = Health(time.monotonic(), "down", "absent", f"{self.settings.port} does not answer.")
        slow_open = threading.Timer(_SLOW_OPEN_SECONDS, emit, [silent])
        slow_open.start()
        try:
            for event in self._port.events(self._stop):
                slow_open.cancel()
                slow_open.join()
                with self.codebook.lock if self.codebook else nullcontext():
                    sightings = list(self._sightings(event))
                for sighting in sightings:
                    emit(sighting)
        except Exception:
            emit(
                Health(
                    time.monotonic(), "down", "fault", "The serial reader has stopped. Restart the service."
                )
            )
            raise
        finally:
            slow_open.cancel()

    def _sightings(self, event: PortEvent) -> Iterator[Sighting]:
        lesson = self.codebook.lesson(event.at) if self.codebook else None
        if self._learning and not lesson:
            yield Gap(event.at, "learning")
        self._learning = lesson is not None
        for message in self._receiver.messages(event):
            if isinstance(message, Reply):
                self._port.write(message.data)
            elif lesson and isinstance(message, Read):
                lesson.touched_at = event.at
                lesson.scan(message.code)
            else:
                yield from self._interpreter.sightings(message, event.at)
                if self._interpreter.fault:  # Reported now, in case the next card of this read clears it.
                    yield from self._health_if_changed(event)
        yield from self._health_if_changed(event)

    def _health_if_changed(self, event: PortEvent) -> Iterator[Health]:
        health = self._health_after(event)
        if self._health is None or health != replace(self._health, at=event.at):
            self._health = health
            yield health

    def _health_after(self, event: PortEvent) -> Health:
        if isinstance(event, Closed):
            return Health(event.at, "down", event.problem, event.advice)
        if self._receiver.hears_only_noise:
            return Health(event.at, "warning", "baud", BAUD_ADVICE)
        if self._learning:
            return Health(
                event.at, "warning", "learning", "A deck is being learned, so scans are not played."
            )
        if self._interpreter.fault:
            return Health(event.at, "warning", "fault", self._interpreter.fault)
        return Health(event.at, "ok")
