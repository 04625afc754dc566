"""Bee-Tek's two protocols. Neither drops a repeat: a multi-deck shoe deals equal cards running."""

import re
from collections.abc import Iterator

from assistant.cards import RANKS, Card
from assistant.readers.serial.decoders.framing import FramedDecoder, card_or_none, clean_text
from assistant.readers.serial.messages import GARBLED, UNREAD, Fault, Ignored, Loss, Message, Read, Status

SHORT_SUITS = "HDCS"

# Two signs are too few to be a lost card, and may be the last message's terminator.
_MODE = re.compile(rb"(?:\s*+\W){0,2}\s*+(\[[\w ]*\]\s*)?")
_CARD_TAG = re.compile(rb"<Card|Card:", re.IGNORECASE)
_SHORT_FRAME = re.compile(rb"\*([0-9A-F]{4})([0-9A-F]{2})", re.IGNORECASE)
_SHORT_REMAINS = re.compile(rb"\*0D|\*[0-9A-F]{6}|^.{0,3}[0-3][1-9A-D][D-E][0-9A-F]$", re.DOTALL)


class Beetek(FramedDecoder):
    """`[Game]<Card:4S>`. The terminator is unknown, so a message stops at its `>`."""

    def __init__(self) -> None:
        super().__init__(ends=b">")
        self._just_failed = False

    def decode(self, frame: bytes, at: float) -> Iterator[Message]:
        before, bracket, tag = frame.rpartition(b"<")
        if not bracket:
            before, tag = frame, b""
        if not _MODE.fullmatch(before):
            broken_cards = len(_CARD_TAG.findall(before))
            yield from [UNREAD] * broken_cards if broken_cards else [GARBLED]
        if bracket:
            messages = self._tagged(tag)
            self._just_failed = messages == [UNREAD]
            yield from messages

    def _tagged(self, tag: bytes) -> list[Message]:
        text = clean_text(tag)
        if text is None:
            return [UNREAD if _CARD_TAG.search(b"<" + tag) else GARBLED]
        name, _, value = (part.strip() for part in text.partition(":"))
        card = card_or_none(value) or card_or_none(value[1:] + value[:1])
        if name.lower() == "card":
            return [Read(card)]
        if text.lower() == "game":
            return [UNREAD]
        if name.lower() == "alarm":
            # One failed card may give both `<Game>` and this alarm, so the alarm never counts as a card.
            unaccounted = "not read" in value.lower() and not self._just_failed
            return [Fault(value), Loss("alarm")] if unaccounted else [Fault(value)]
        if text.startswith("W0x"):
            return [Fault(f"warning {text}")]
        return [GARBLED if card or name.lower().startswith("card") else Ignored(text)]


class BeetekShort(FramedDecoder):
    """`*0D21D7`: a type, a suit, a rank and their sum."""

    def __init__(self) -> None:
        super().__init__(ends=b"\r\n", starts=b"*")

    def decode(self, frame: bytes, at: float) -> Iterator[Message]:
        whole = _SHORT_FRAME.match(frame)
        if whole and sum(whole[1]) % 256 == int(whole[2], 16):
            yield _short_message(whole[1].decode().upper())
            if frame[whole.end() :].strip():
                yield GARBLED
        elif _SHORT_REMAINS.search(frame):
            yield UNREAD
            if len(frame) > len(b"*0D21D7\r\n"):
                yield GARBLED
        elif frame.strip():
            yield GARBLED


def _short_message(body: str) -> Message:
    if not body.startswith("0D"):
        return Status()
    suit, rank = int(body[2], 16), int(body[3], 16)
    return Read(Card(RANKS[rank - 1], SHORT_SUITS[suit])) if suit < 4 and 1 <= rank <= 13 else UNREAD
