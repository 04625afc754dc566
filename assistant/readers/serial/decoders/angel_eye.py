"""The ANGEL EYE II-EX baccarat shoe: `05 | sequence | type | payload | 03 | XOR in hex`.

Every frame comes three times, so a damaged copy is no loss: only a jump in the sequence is. The shoe may
withhold a face when the card is drawn, and give it later by the card's position in the baccarat game.
"""

import re
from collections import deque
from collections.abc import Iterator
from functools import reduce
from itertools import count
from operator import xor
from typing import NamedTuple

from assistant.cards import RANKS, Card
from assistant.readers.serial.messages import (
    UNREAD,
    Cleared,
    Cut,
    Drawn,
    Face,
    Fault,
    Loss,
    Message,
    Read,
    Shuffle,
    Status,
)

SUITS = "DCSH"
WITHHELD = 0x80

_LONGEST_PAYLOAD = 32
_FRAME = re.compile(rb"\x05([0-9])([A-Za-z])([^\x03\x05]{0,%d})\x03([0-9A-F]{2})" % _LONGEST_PAYLOAD)
_FIRST_OF_SHOE = 4
_MOST_OVERDRAWN = 64
_UNREADABLE = 1
_ERRORS = {
    _UNREADABLE: "unreadable card",
    2: "too many cards",
    3: "button error",
    4: "card pushed back",
    5: "card pushed back",
    6: "wrong card code",
    7: "card drawn too slowly",
}


class Frame(NamedTuple):
    sequence: int
    type: str
    payload: bytes

    def __bytes__(self) -> bytes:
        body = f"{self.sequence}{self.type}".encode() + self.payload + b"\x03"
        return b"\x05" + body + b"%02X" % reduce(xor, body)


class Frames:
    """Finds the frames whose checksum is right, repeats and all."""

    def __init__(self) -> None:
        self._buffer = b""

    def feed(self, data: bytes) -> list[Frame]:
        stream, frames, end = self._buffer + data, [], 0
        for found in _FRAME.finditer(stream):
            frame, end = Frame(int(found[1]), found[2].decode(), found[3]), found.end()
            if bytes(frame) == found[0]:
                frames.append(frame)
        self._buffer = stream[max(end, len(stream) - _LONGEST_PAYLOAD - 6) :]
        return frames


class AngelEye:
    began_at = None  # A frame is a few bytes, and ends by itself.

    def __init__(self) -> None:
        self._frames = Frames()
        self._last: Frame | None = None
        self._numbers = count(1)
        self._in_play: dict[int, Drawn | Card] = {}  # By position: a face to come, or one already counted.
        # Cards drawn outside the game are named under another position, so they are matched in order.
        self._overdrawn: deque[Drawn | Card] = deque(maxlen=_MOST_OVERDRAWN)
        self._game_ended = False  # Since the last overdraw.

    def feed(self, data: bytes, at: float) -> list[Message]:
        return [message for frame in self._frames.feed(data) for message in self._accept(frame)]

    def interrupt(self) -> None:
        self._frames = Frames()

    def _accept(self, frame: Frame) -> Iterator[Message]:
        last, self._last = self._last, frame
        if frame == last:
            yield Status()
            return
        if frame.sequence == 0:
            if self._in_play or self._overdrawn:
                yield Loss("restarted")
            self._in_play.clear()
            self._overdrawn.clear()
        elif last and frame.sequence != last.sequence % 9 + 1:
            yield Loss("sequence")
        yield from list(self._interpret(frame.type, frame.payload)) or [Status()]

    def _interpret(self, kind: str, payload: bytes) -> Iterator[Message]:
        match kind, *payload:
            case "D", int(position), int(face):
                if position >> 4 & 7 == _FIRST_OF_SHOE:
                    yield Shuffle()
                self._in_play[position] = drawn = _card(face) or Drawn(next(self._numbers))
                yield _drawing(drawn, face)
            case "d", _, int(face):
                yield self._overdraw(face)
            case "I", int(position), int(face) if card := _card(face):
                yield from _naming(self._in_play.get(position), card)
                self._in_play[position] = card
            case "i", _, int(face) if card := _card(face):
                yield from _naming(self._overdrawn.popleft() if self._overdrawn else None, card)
            case "R", int(position), *_ if self._overdrawn:
                self._in_play[position] = self._overdrawn.popleft()
            case ("D" | "d", *_):
                yield UNREAD
            case "E", int(error), *_:
                yield Fault(_ERRORS.get(error & 0x3F, f"error {error & 0x3F}"))
                if error & 0x3F == _UNREADABLE:
                    yield UNREAD
            case "e", *_:
                yield Cleared()
            case "C", *_:
                yield Cut()
            case "G", *_:
                self._in_play.clear()
                self._game_ended = True

    def _overdraw(self, face: int) -> Message:
        if self._game_ended:  # An older one that was neither named nor reused must not take this one's face.
            self._overdrawn.clear()
            self._game_ended = False
        self._overdrawn.append(drawn := _card(face) or Drawn(next(self._numbers)))
        return _drawing(drawn, face)


def _drawing(drawn: Drawn | Card, face: int) -> Message:
    if isinstance(drawn, Card):
        return Read(drawn)
    return drawn if face == WITHHELD else UNREAD


def _naming(drawn: Drawn | Card | None, card: Card) -> Iterator[Message]:
    if isinstance(drawn, Drawn):
        yield Face(drawn.number, card)
    elif drawn != card:  # We began listening late or lost the draw, so this is the card's one event.
        yield Read(card)


def _card(face: int) -> Card | None:
    suit, rank = face >> 4 & 7, face & 15
    valid = face & 0x80 and 1 <= suit <= 4 and 1 <= rank <= 13
    return Card(RANKS[rank - 1], SUITS[suit - 1]) if valid else None
