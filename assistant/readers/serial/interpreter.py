"""From a port's events to sightings. Live play and replay both come through here."""

import logging
import re
from collections.abc import Iterator
from itertools import count

from assistant.readers.serial import messages
from assistant.readers.serial.messages import Decoder, Message
from assistant.readers.serial.port import Closed, Opened, PortEvent, Received
from assistant.readers.serial.sightings import Alarm, Rescanned
from assistant.readers.sightings import CutCard, Gap, Named, Passed, Shuffled, Sighting

log = logging.getLogger(__name__)

BAUD_ADVICE = (
    "The device sends bytes that make no sense. Check the baud rate and the protocol: "
    "`dealer-assistant listen PORT` suggests both."
)

_TEXT = bytes(range(0x20, 0x7F)) + b"\t\r\n"
_NOISE_LIMIT, _UNEXPLAINED_LIMIT = 6, 400  # Bytes since the last good message.
_MOST_AWAITED = 256
_RANK, _SUIT = "(?:10|[2-9ATJQK])", "[SHDC♠♥♦♣]"
_FACE = re.compile(
    rf"""(?<![A-Z0-9]) (?:
        {_RANK}[ ,:-]?{_SUIT} | {_SUIT}{_RANK}
        | (?:\w+\ of\ )?(?:spade|heart|diamond|club)s? | ace | king | queen | jack
        | (?:rank|suit|value|card|code)"?\ ?[=:]\ ?"?\w+
        | [0-9A-F]{{2}}(?:[ :-][0-9A-F]{{2}}){{3,}} | [0-9A-F]{{6,}}  # A code names its card too.
    ) (?![A-Z0-9])""",
    re.IGNORECASE | re.VERBOSE,
)


class Receiver:
    """Decodes what a port receives, and notices when none of it makes sense."""

    def __init__(self, decoder: Decoder) -> None:
        self._decoder = decoder
        self._was_tried = False
        self._noise = self._unexplained = 0

    @property
    def hears_only_noise(self) -> bool:
        return self._noise >= _NOISE_LIMIT or self._unexplained >= _UNEXPLAINED_LIMIT

    @property
    def began_at(self) -> float | None:
        return self._decoder.began_at

    def timed_messages(self, event: PortEvent) -> Iterator[tuple[Message, float]]:
        """Each with the time of its first byte, since its end may come long after the card."""
        if isinstance(event, Received) and (began := self.began_at) is not None:
            rest = event.data
            while self.began_at == began:
                byte, rest = rest[:1], rest[1:]
                yield from ((message, began) for message in self.messages(Received(event.at, byte)))
                if not rest:
                    return
            event = Received(event.at, rest)
        yield from ((message, event.at) for message in self.messages(event))

    def messages(self, event: PortEvent) -> list[Message]:
        if isinstance(event, Opened | Closed):
            self._decoder.interrupt()
            self._noise = self._unexplained = 0
            was_blind, self._was_tried = self._was_tried, True
            return [messages.Loss("reconnected")] if was_blind and isinstance(event, Opened) else []
        found = self._decoder.feed(event.data, event.at)
        if any(
            message != messages.GARBLED and not isinstance(message, messages.Ignored) for message in found
        ):
            self._noise = self._unexplained = 0
        else:
            self._noise += len(event.data.translate(None, _TEXT))
            self._unexplained += len(event.data)
        return found


class Interpreter:
    """Numbers the cards, and remembers the device's fault until it deals again."""

    def __init__(self) -> None:
        self.fault: str | None = None
        self._ids = count(1)
        self._awaited: dict[int, int] = {}

    def sightings(self, message: Message, at: float) -> Iterator[Sighting]:
        match message:
            case messages.Read(card, code, unique):
                self.fault = None if card else self.fault
                yield Passed(at, next(self._ids), card, tag=code if unique else None)
            case messages.Drawn(number):
                self.fault = None
                self._awaited[number] = next(self._ids)
                if len(self._awaited) > _MOST_AWAITED:
                    del self._awaited[next(iter(self._awaited))]
                yield Passed(at, self._awaited[number], None)
            case messages.Face(number, card) if number in self._awaited:
                yield Named(at, self._awaited.pop(number), card)
            case messages.Cut():
                yield CutCard(at)
            case messages.Shuffle():
                self.fault = None
                yield Shuffled(at)
            case messages.Loss(reason):
                yield Gap(at, reason)
            case messages.Fault(text) if (
                _without_faces(text) != self.fault
            ):  # Some devices repeat a fault until it is cleared.
                self.fault = _without_faces(text)
                log.warning("The serial device reports: %r", self.fault)
                yield Alarm(at)
            case messages.Cleared():
                self.fault = None
            case messages.Repeat():
                log.warning("Dropped a code that was scanned again within the repeat window")
                yield Rescanned(at)
            case messages.Ignored(text):
                log.info("Ignored from the serial device: %r", _without_faces(text))


def _without_faces(text: str) -> str:
    return _FACE.sub("••", text)
