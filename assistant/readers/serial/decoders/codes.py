"""Barcode scanners and RFID readers, whose codes the house's own table turns into cards."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from assistant.cards import Card
from assistant.readers.serial.decoders.framing import LineDecoder, clean_text, last_text, salvage
from assistant.readers.serial.messages import GARBLED, UNREAD, Ignored, Message, Read, Repeat
from assistant.readers.serial.settings import Dialect

_AIM_PREFIX = re.compile(r"^\][A-Za-z][0-9A-Za-z]")
_LABELLED_UID = re.compile(r'^(?:card )?uid(?: tag| value)? ?:(.*)|"card_uid" *: *"?([^",}]*)', re.IGNORECASE)
_SPACED_UID = re.compile(r"(?:0x)?[0-9a-f]{1,2}(?:(?: +|:)(?:0x)?[0-9a-f]{1,2}){3,9}", re.IGNORECASE)
_SEPARATOR = re.compile(r"0x|[ :-]", re.IGNORECASE)
_UID = re.compile(r"[0-9A-F]{8,20}")
_SHORT_UID = re.compile(r"[0-9a-f]{4,7}", re.IGNORECASE)  # Four bytes, unpadded and run together.
_CHATTER = re.compile(r"\{.*\}|(?=.*[a-z]{3}).* .*|.*[A-Za-z]: .*")  # Arduino sketches print more than UIDs.
_FAILURE = re.compile(r"error|fail|\b(?:no|not|bad)\W*read", re.IGNORECASE)
_UID_REMAINS = re.compile(rf"\b{_SPACED_UID.pattern}\b|[0-9a-f]{{8}}", re.IGNORECASE)
_UID_LENGTHS = (8, 14, 20)  # In hex digits: ISO 14443 has UIDs of 4, 7 and 10 bytes.
_FEWEST_DECKS = 4  # Of tags in a shoe game. No house has so many barcodes for each face.

SILENCE = 0.15  # Seconds that end a code, from a scanner that sends no terminator.
_ENDS = b"\r\n\x03"


class Code(NamedTuple):
    text: str
    unique: bool
    unpadded: str = ""  # A UID as tables of the first release kept it.


def parse_code(text: str) -> Code | None:
    """A code in the one spelling that tables keep, or None if a UID was promised and is not there."""
    text = _AIM_PREFIX.sub("", text).strip()
    labelled = _LABELLED_UID.search(text)
    said = (labelled[1] or labelled[2] or "").strip() if labelled else text
    parts = [part for part in _SEPARATOR.split(said.upper()) if part]
    digits = "".join(parts)
    if _SPACED_UID.fullmatch(said):
        return Code("".join(part.zfill(2) for part in parts), unique=True, unpadded=digits)
    if _UID.fullmatch(digits) or (labelled and _SHORT_UID.fullmatch(said)):
        return Code(digits, unique=bool(labelled))
    return Code(text, unique=False) if text and not labelled else None


def may_be_tags(cards: Mapping[str, Card]) -> bool:
    all_fit = all(len(code) in _UID_LENGTHS and _UID.fullmatch(code) for code in cards)
    return all_fit and not all(code.isdigit() for code in cards)


def are_plainly_tags(cards: Mapping[str, Card]) -> bool:
    return may_be_tags(cards) and min(Counter(cards.values()).values()) >= _FEWEST_DECKS


class Codes(LineDecoder):
    def __init__(self, dialect: Dialect, cards: Mapping[str, Card]) -> None:
        super().__init__(ends=_ENDS, starts=b"\x02")
        self._dialect, self._cards = dialect, cards
        self._no_read = {text.upper().encode() for text in dialect.no_read}
        self._last_code, self._last_at = "", -math.inf
        self._sends_ends = False

    def feed(self, data: bytes, at: float) -> list[Message]:
        """Once a terminator has come, a short pause is only a slow line, and ends nothing."""
        if data:
            self._sends_ends = self._sends_ends or any(end in data for end in _ENDS)
        elif not self._sends_ends and at - self._heard_at >= SILENCE:
            data = _ENDS[:1]
        return super().feed(data, at)

    def interrupt(self) -> None:
        super().interrupt()
        self._sends_ends = False

    def _end_overdue(self, at: float) -> list[Message]:
        self._sends_ends = False  # The terminator was a banner's, or noise, or the scanner has been reset.
        return super()._end_overdue(at)

    def decode(self, frame: bytes, at: float) -> Iterator[Message]:
        frame = frame.removeprefix(b"\x02")
        text = clean_text(frame)
        if frame.strip().upper() in self._no_read:
            yield UNREAD
        elif text is None or not (text.isascii() or text in self._cards):
            code = parse_code(last_text(frame))
            yield from salvage(self._scan(code, at) if code and code.text in self._cards else None)
        elif text:
            yield self._message(text, at)

    def _message(self, text: str, at: float) -> Message:
        code = parse_code(text)
        if code is None:
            return UNREAD
        if code.text not in self._cards and _CHATTER.fullmatch(code.text):
            return GARBLED if self._may_be_a_card(text) else Ignored(text)
        return GARBLED if self._is_two_codes(code.text) else self._scan(code, at)

    def _is_two_codes(self, text: str) -> bool:
        """The first has lost its terminator. As one unread card, the other would be lost in silence."""
        halves = ((text[:cut], text[cut:]) for cut in range(4, len(text) - 3))
        return text not in self._cards and any(
            one in self._cards and other in self._cards for one, other in halves
        )

    def _may_be_a_card(self, chatter: str) -> bool:
        ends_in_a_code = any(chatter[-length:] in self._cards for length in range(4, len(chatter)))
        return ends_in_a_code or bool(_FAILURE.search(chatter) or _UID_REMAINS.search(chatter))

    def _scan(self, code: Code, at: float) -> Message:
        repeated = code.text == self._last_code and at - self._last_at < self._dialect.repeat_window
        self._last_code, self._last_at = code.text, at
        if repeated:
            return Repeat()
        card = self._cards.get(code.text) or self._cards.get(code.unpadded)
        tags = are_plainly_tags(self._cards) if self._dialect.rfid is None else self._dialect.rfid
        return Read(card, code.text, code.unique or tags)
