"""Barcode scanners and RFID readers, whose codes the house's own table turns into cards."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from assistant.cards import Card
from assistant.readers.serial.decoders.framing import FramedDecoder, clean_text, last_text, salvage
from assistant.readers.serial.messages import GARBLED, UNREAD, Ignored, Message, Read, Repeat
from assistant.readers.serial.settings import Dialect

_AIM_PREFIX = re.compile(r"^\][A-Za-z][0-9A-Za-z]")
_LABELLED_UID = re.compile(r'^(?:card )?uid(?: tag| value)? ?:(.*)|"card_uid" *: *"?([^",}]*)', re.IGNORECASE)
_SPACED_UID = re.compile(r"(?:0x)?[0-9a-f]{2}(?:[ :](?:0x)?[0-9a-f]{2}){3,9}", re.IGNORECASE)
_SEPARATOR = re.compile(r"0x|[ :-]", re.IGNORECASE)
_UID = re.compile(r"[0-9A-F]{8,20}")
_CHATTER = re.compile(r"\{.*\}|(?=.*[a-z]{3}).* .*|.*[A-Za-z]: .*")  # Arduino sketches print more than UIDs.
_FAILURE = re.compile(r"error|fail|\b(?:no|not|bad)\W*read", re.IGNORECASE)
_UID_REMAINS = re.compile(rf"{_SPACED_UID.pattern}|[0-9a-f]{{8}}", re.IGNORECASE)
_UID_LENGTHS = (8, 14, 20)  # In hex digits: ISO 14443 has UIDs of 4, 7 and 10 bytes.


class Code(NamedTuple):
    text: str
    unique: bool


def parse_code(text: str) -> Code | None:
    """A code in the one spelling that tables keep, or None if a UID was promised and is not there."""
    text = _AIM_PREFIX.sub("", text).strip()
    labelled = _LABELLED_UID.search(text)
    digits = _SEPARATOR.sub("", labelled[1] or labelled[2] or "" if labelled else text).upper()
    if _UID.fullmatch(digits):
        return Code(digits, unique=bool(labelled or _SPACED_UID.fullmatch(text)))
    return Code(text, unique=False) if text and not labelled else None


class Codes(FramedDecoder):
    def __init__(self, dialect: Dialect, cards: Mapping[str, Card]) -> None:
        super().__init__(ends=b"\r\n\x03", starts=b"\x02")
        self._dialect, self._cards = dialect, cards
        self._no_read = {text.upper().encode() for text in dialect.no_read}
        self._last_code, self._last_at = "", -math.inf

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
        return self._scan(code, at)

    def _may_be_a_card(self, chatter: str) -> bool:
        ends_in_a_code = any(chatter[-length:] in self._cards for length in range(4, len(chatter)))
        return ends_in_a_code or bool(_FAILURE.search(chatter) or _UID_REMAINS.search(chatter))

    def _scan(self, code: Code, at: float) -> Message:
        repeated = code.text == self._last_code and at - self._last_at < self._dialect.repeat_window
        self._last_code, self._last_at = code.text, at
        if repeated:
            return Repeat()
        return Read(self._cards.get(code.text), code.text, code.unique or self._reads_tags())

    def _reads_tags(self) -> bool:
        """A bare UID looks like a barcode, but a whole table of them does not."""
        if self._dialect.rfid is not None:
            return self._dialect.rfid
        all_fit = all(len(code) in _UID_LENGTHS and _UID.fullmatch(code) for code in self._cards)
        return all_fit and not all(code.isdigit() for code in self._cards)
