"""A serial device as a table's reader."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from assistant.readers.serial import flood
from assistant.readers.serial.codebook import Codebook
from assistant.readers.serial.codetable import FILE_NAME
from assistant.readers.serial.decoders import decoder_for
from assistant.readers.serial.decoders.codes import may_be_tags
from assistant.readers.serial.interpreter import BAUD_ADVICE, Interpreter, Receiver
from assistant.readers.serial.messages import Read, Reply
from assistant.readers.serial.port import Closed, Port, PortEvent
from assistant.readers.serial.settings import SerialSettings
from assistant.readers.sightings import Gap, Health, PassAbandoned, PassBegan, Sighting

_SLOW_OPEN_SECONDS = 1.0
_LONGEST_HOLD = 1.5  # Seconds for which half a message holds up keys. An unended line is over by then.
_HOLD = 0  # The id of that pass. Cards are numbered from 1.
_TAGS_ADVICE = (
    "These codes are played as barcodes, but may be RFID tags. "
    "Set rfid = true or rfid = false under [tables.shoe] in the configuration."
)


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
        self._gate = flood.FloodGate()
        self._may_be_misjudged = False
        self._held_since: float | None = None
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
        silent = Health(time.monotonic(), "down", "starting", f"{self.settings.port} has yet to answer.")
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
        self._learning = self.codebook is not None and self.codebook.is_listening(event.at)
        was_flooded = self._gate.is_shut
        self._gate.wait_until(event.at)
        for message, at in self._receiver.timed_messages(event):
            if isinstance(message, Read):
                self._may_be_misjudged = self._is_unsaid(message)
            if isinstance(message, Reply):
                self._port.write(message.data)
            elif self.codebook and self.codebook.takes(message, event.at):
                yield Gap(at, "learning")  # If a round is open, the card may have been meant for it.
            elif not (self.codebook and self.codebook.damage):
                sightings = self._interpreter.sightings(message, at)
                yield from (sighting for sighting in sightings if self._gate.admits())
                if self._interpreter.fault:  # Reported now, in case the next card of this read clears it.
                    yield from self._health_if_changed(event)
        if was_flooded != self._gate.is_shut:
            yield Gap(event.at, "flood")  # At its end too, since another round may have opened meanwhile.
        yield from self._hold_keys(event.at)
        yield from self._health_if_changed(event)

    def _hold_keys(self, now: float) -> Iterator[Sighting]:
        """A message that has begun is a pass. Whatever it turns out to be, it takes that pass's place."""
        began = self._receiver.began_at
        if began is not None and (now - began > _LONGEST_HOLD or self._gate.is_shut):
            began = None
        if began != self._held_since:
            if self._held_since is not None:
                yield PassAbandoned(self._held_since, _HOLD)
            if began is not None:
                yield PassBegan(began, _HOLD)
            self._held_since = began

    def _is_unsaid(self, read: Read) -> bool:
        """Whether a code was taken for a barcode, though the house has not said so and it may be a tag."""
        guessed = self.settings.rfid is None and read.card is not None and not read.unique
        return guessed and self.codebook is not None and may_be_tags(self.codebook.cards)

    def _health_if_changed(self, event: PortEvent) -> Iterator[Health]:
        health = self._health_after(event)
        if self._health is None or health != replace(self._health, at=event.at):
            self._health = health
            yield health

    def _health_after(self, event: PortEvent) -> Health:
        if isinstance(event, Closed):
            return Health(event.at, "down", event.problem, event.advice)
        if self._gate.is_shut:
            return Health(event.at, "down", "flood", flood.ADVICE)
        if self._receiver.hears_only_noise:
            return Health(event.at, "warning", "baud", BAUD_ADVICE, lossy=True)
        if self.codebook and self.codebook.damage:
            advice = "Import the codes or teach a deck on the codes page, or mend the file and restart."
            return Health(event.at, "down", "codes_damaged", f"{self.codebook.damage}. {advice}")
        if self._learning:
            return Health(
                event.at, "warning", "learning", "Codes are being learned or tested, so scans are not played."
            )
        if self._interpreter.fault:
            return Health(event.at, "warning", "fault", self._interpreter.fault)
        if self._may_be_misjudged:
            return Health(event.at, "warning", "tags", _TAGS_ADVICE)
        return Health(event.at, "ok")
