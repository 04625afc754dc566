"""Learning a deck: the page names a card, and the next code scanned is that card's."""

from collections.abc import Mapping
from typing import Any

from assistant.cards import DECK, Card


class Lesson:
    def __init__(self, known: Mapping[str, Card], at: float) -> None:
        self.touched_at = at
        self._known = known
        self._codes: list[str | None] = []  # In the order of DECK; None where a card was skipped.
        self._notice: dict[str, str] | None = None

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

    def view(self) -> dict[str, Any]:
        return {
            "next": self._next and str(self._next),
            "learned": [str(card) for card in self.learned.values()],
            "changed": sum(self._known.get(code, card) != card for code, card in self.learned.items()),
            "notice": self._notice,
        }
