"""What the codes page does with scans: it learns a deck from them, or only tests them."""

from collections import deque
from collections.abc import Mapping
from typing import Literal, NotRequired, TypedDict

from assistant.cards import DECK, Card
from assistant.readers.serial.messages import GARBLED, Ignored, Message, Read, Repeat

_SCANS_LISTED = 6


class Notice(TypedDict):
    """What came of a scan."""

    kind: Literal["unread", "garbled", "no_code", "repeat", "taken", "changed", "extra", "card", "unknown"]
    card: NotRequired[str]  # The card that the code already stood for.
    text: NotRequired[str]  # What the device sent.


def notice_of(message: Message) -> Notice | None:
    """None if the message is no scan."""
    match message:
        case Read(card, str(code)):
            if card is None:
                return {"kind": "unknown", "text": code}
            return {"kind": "card", "card": str(card), "text": code}
        case Read():
            return {"kind": "unread"}
        case Repeat():
            return {"kind": "repeat"}
        case Ignored(text):
            return {"kind": "no_code", "text": text}
    return {"kind": "garbled"} if message == GARBLED else None


class ScanTrial:
    """Scans that are shown on the page, and neither played nor learned."""

    def __init__(self, at: float) -> None:
        self.touched_at = at
        self._scans: deque[Notice] = deque(maxlen=_SCANS_LISTED)

    def scan(self, scan: Notice) -> None:
        if scan["kind"] != "repeat" or not self._scans or self._scans[0] != scan:  # A tag repeats endlessly.
            self._scans.appendleft(scan)

    def view(self) -> list[Notice]:
        return list(self._scans)


class LessonView(TypedDict):
    next: str | None
    learned: list[str]
    changed: int  # How many of the codes stood for another card before.
    notice: Notice | None


class Lesson:
    """The page names a card, and the next code scanned is that card's."""

    def __init__(self, known: Mapping[str, Card], at: float) -> None:
        self.touched_at = at
        self._known = known
        self._codes: list[str | None] = []  # In the order of DECK; None where a card was skipped.
        self._notice: Notice | None = None

    @property
    def learned(self) -> dict[str, Card]:
        return {code: card for code, card in zip(self._codes, DECK, strict=False) if code}

    @property
    def _next(self) -> Card | None:
        return DECK[len(self._codes)] if len(self._codes) < len(DECK) else None

    def scan(self, scan: Notice) -> None:
        if scan["kind"] in ("card", "unknown"):
            self._notice = self._learn(scan["text"])
        elif not (scan["kind"] == "repeat" and self._notice):  # That of its first reading says more.
            self._notice = scan

    def _learn(self, code: str) -> Notice | None:
        card = self._next
        if code in self._codes:
            return {"kind": "taken", "card": str(self.learned[code])}
        if card is None:
            return {"kind": "extra"}
        self._codes.append(code)
        before = self._known.get(code, card)
        return None if before == card else {"kind": "changed", "card": str(before)}

    def skip(self) -> None:
        self._notice = None
        if self._next:
            self._codes.append(None)

    def back(self) -> None:
        self._notice = None
        del self._codes[-1:]

    def view(self) -> LessonView:
        return {
            "next": str(self._next) if self._next else None,
            "learned": [str(card) for card in self.learned.values()],
            "changed": sum(self._known.get(code, card) != card for code, card in self.learned.items()),
            "notice": self._notice,
        }
