"""Any device whose messages its owner can describe from the vendor's sheet."""

import re
from collections.abc import Iterator

from assistant.readers.serial.decoders.framing import FramedDecoder, card_or_none, last_text, salvage
from assistant.readers.serial.messages import UNREAD, Cut, Fault, Message, Read, Reply, Shuffle, Status
from assistant.readers.serial.settings import Pattern


class PatternDecoder(FramedDecoder):
    def __init__(self, pattern: Pattern) -> None:
        super().__init__(pattern.end.encode("latin-1"), pattern.start.encode("latin-1"), pattern.length)
        self._pattern = pattern
        self._words: dict[str, Message] = {
            **dict.fromkeys(pattern.shuffle, Shuffle()),
            **dict.fromkeys(pattern.cut, Cut()),
            **dict.fromkeys(pattern.no_read, UNREAD),
        }

    def decode(self, frame: bytes, at: float) -> Iterator[Message]:
        text = frame.decode("latin-1")
        is_marked = text[0] in self._pattern.start
        if is_marked:
            text = text[1:]
        elif not frame.strip():
            return
        message = self._message(text) or self._message(text.strip(" \t\r\n"))
        if message is None:
            # After a start mark, noise is inside the message, and what is left may spell another card.
            message = None if is_marked else self._message(last_text(frame))
            yield from salvage(message)
        else:
            yield message
        if message and self._pattern.acknowledge:
            yield Reply(self._pattern.acknowledge.encode("latin-1"))

    def _message(self, text: str) -> Message | None:
        pattern = self._pattern
        if text in self._words:
            return self._words[text]
        if found := re.fullmatch(pattern.card, text, re.DOTALL):
            rank, suit = _meaning(found["rank"], pattern.ranks), _meaning(found["suit"], pattern.suits)
            return Read(card_or_none(rank + suit)) if rank and suit else UNREAD
        if pattern.fault and re.fullmatch(pattern.fault, text, re.DOTALL):
            return Fault(text)
        if pattern.ignore and re.fullmatch(pattern.ignore, text, re.DOTALL):
            return Status()
        return None


def _meaning(symbol: str | None, table: dict[str, str]) -> str | None:
    """A table that is given is the whole truth: a symbol outside it is not guessed at."""
    return table.get(symbol or "") if table else symbol
