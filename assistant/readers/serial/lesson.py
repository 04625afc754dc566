"""Learning a deck: the page names a card, and the next code scanned is that card's."""

from collections.abc import Mapping
from typing import Literal, NotRequired, TypedDict

from assistant.cards import DECK, Card


class Notice(TypedDict):
    """What was odd about the last scan."""

    kind: Literal["unread", "taken", "changed"]
    card: NotRequired[str]  # The card that the code already stood for.


class LessonView(TypedDict):
    next: str | None
    learned: list[str]
    changed: int  # How many of the codes stood for another card before.
    notice: Notice | None


class Lesson:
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

    def scan(self, code: str | None) -> None:
        card = self._next
        if card is None:
            return
        if code is None:
            self._notice = {"kind": "unread"}
        elif code in self._codes:
            self._notice = {"kind": "taken", "card": str(self.learned[code])}
        else:
            self._codes.append(code)
            before = self._known.get(code, card)
            self._notice = None if before == card else {"kind": "changed", "card": str(before)}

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
