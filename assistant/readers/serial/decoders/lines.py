"""Our own protocol, for makers: one word a line."""

import re
from collections.abc import Iterator

from assistant.readers.serial.decoders.framing import (
    LineDecoder,
    card_or_none,
    clean_text,
    last_text,
    salvage,
)
from assistant.readers.serial.messages import GARBLED, UNREAD, Cut, Fault, Ignored, Message, Read, Shuffle

_WORDS = {"?": UNREAD, "CUT": Cut(), "SHUFFLE": Shuffle()}
_ERROR = re.compile(r"ERROR\b[: ]*(.*)", re.IGNORECASE)

# With no checksum, a card that lost or gained a character, or its line ending, must not pass for a banner.
_RANK, _SUIT = "(?:10|[2-9ATJQK])", "[SHDC]"
_DAMAGED_CARD = re.compile(
    rf"""{_RANK}.? | .{{0,2}}{_SUIT} | {_RANK}.{_SUIT}
    | .?(?:{_RANK}{_SUIT}.?){{1,8}}
    | (?![a-z]*$)(?:\S*{_RANK}{_SUIT} | {_RANK}{_SUIT}\S*)  # Glued to what is not a word.
    """,
    re.IGNORECASE | re.VERBOSE,
)


class Lines(LineDecoder):
    def __init__(self) -> None:
        super().__init__(ends=b"\r\n")

    def decode(self, frame: bytes, at: float) -> Iterator[Message]:
        text = clean_text(frame)
        if text is None:
            yield from salvage(_message(last_text(frame)))
        elif message := _message(text):
            yield message
        elif not text.isascii() and (message := _message(last_text(frame))):
            yield from salvage(message)  # Noise sometimes spells a letter of UTF-8.
        elif _DAMAGED_CARD.fullmatch(text):
            yield GARBLED
        elif text:
            yield Ignored(text)


def _message(text: str) -> Message | None:
    if error := _ERROR.fullmatch(text):
        return Fault(error[1] or "error")
    card = card_or_none(text)
    return Read(card) if card else _WORDS.get(text.upper())
