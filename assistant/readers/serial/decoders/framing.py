"""Cutting a stream into messages, and telling text from line noise."""

import math
import re
from collections.abc import Iterator

from assistant.cards import Card
from assistant.errors import BadInput
from assistant.readers.serial.messages import GARBLED, Message, Read
from assistant.readers.serial.settings import LONGEST_MESSAGE

_NOISE = re.compile(rb"[^\t\x20-\x7e]")
_DROPPED = b"\xff"

OVERDUE = 1.0  # Seconds of silence after which the end of a line is given up for lost.


class FramedDecoder:
    """A frame stops after any byte of `ends`, before any byte of `starts`, or `length` bytes after a start.

    Frames keep their start byte and lose their end byte. An overlong frame keeps only its tail, where a
    good message may be, behind one byte of noise that stands for the rest. A frame that the next one breaks
    off ends in such a byte, since half of one card's message may spell another card.
    """

    _start_is_optional = False

    def __init__(self, ends: bytes, starts: bytes = b"", length: int | None = None) -> None:
        self._ends, self._starts, self._length = ends, starts, length
        self._buffer = bytearray()
        self.began_at: float | None = None

    def decode(self, frame: bytes, at: float) -> Iterator[Message]:
        raise NotImplementedError

    def feed(self, data: bytes, at: float) -> list[Message]:
        return [message for frame in self._frames(data, at) if frame for message in self.decode(frame, at)]

    def interrupt(self) -> None:
        self._take()

    def _frames(self, data: bytes, at: float) -> Iterator[bytes]:
        buffer = self._buffer
        for byte in data:
            if self._length and buffer and buffer[0] in self._starts:
                buffer.append(byte)  # Within a counted frame, any byte is data.
                if len(buffer) > self._length:
                    yield self._take()
            elif byte in self._ends:
                yield self._take()
            else:
                if byte in self._starts:
                    broken_off = buffer and buffer[0] in self._starts and buffer[1:].strip()
                    yield self._take() + (_DROPPED if broken_off else b"")
                buffer.append(byte)
                if self.began_at is None and self._may_begin(byte):
                    self.began_at = at
                if len(buffer) > LONGEST_MESSAGE + 1:
                    buffer[:2] = _DROPPED

    def _may_begin(self, byte: int) -> bool:
        if self._starts and not self._start_is_optional:
            return byte in self._starts
        return not chr(byte).isspace()

    def _take(self) -> bytes:
        frame, self.began_at = bytes(self._buffer), None
        self._buffer.clear()
        return frame


class LineDecoder(FramedDecoder):
    """For messages that only their end marks off. One whose end never came would wait unseen for ever."""

    _start_is_optional = True
    _heard_at = -math.inf

    def feed(self, data: bytes, at: float) -> list[Message]:
        if data:
            self._heard_at = at
        elif at - self._heard_at >= OVERDUE and self._buffer.strip():
            return self._end_overdue(at)
        return super().feed(data, at)

    def _end_overdue(self, at: float) -> list[Message]:
        """A card is flagged: it may be half of a message."""
        found = list(self.decode(self._take(), at))
        return [GARBLED, *found] if any(isinstance(message, Read) for message in found) else found


def clean_text(frame: bytes) -> str | None:
    """The frame's text, or None if noise has touched it."""
    try:
        text = frame.decode().replace("\t", " ").removeprefix("\ufeff")
    except UnicodeDecodeError:
        return None
    return text.strip(" ") if text.isprintable() else None


def last_text(frame: bytes) -> str:
    """The last run of plain text in a noisy frame: the only part that may be a whole message."""
    runs = [run for run in _NOISE.split(frame) if run.strip()]
    return runs[-1].decode().strip() if runs else ""


def salvage(found: Message | None) -> list[Message]:
    """Noise may have been a card, so it is flagged even when a good message follows it."""
    return [GARBLED, found] if found else [GARBLED]


def card_or_none(text: str) -> Card | None:
    try:
        return Card.parse(text)
    except BadInput:
        return None
