"""RFID tags. Each is one physical card, and is read again and again while it lies near the antenna."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from assistant.cards import Card
from assistant.game.queries import Queries

_Fate = Literal["dealt", "burned", "unplayed"]


@dataclass(frozen=True, slots=True)
class _Scan:
    input: int
    round: int
    fate: _Fate
    tally: Sequence[str] | None
    """The deck check's own list of cards, which it replaces whenever it starts on a deck."""


class Tags:
    def __init__(self) -> None:
        self._scans: dict[str, _Scan] = {}
        self._shoe = 0

    def is_counted(self, tag: str, card: Card | None, game: Queries) -> bool:
        """Whether this round, or this deck's check, already has that very card."""
        scan = self._last_scan(tag, game)
        if scan is None:
            return False
        if (checked := game.checked_cards) is not None:
            return scan.tally is checked and str(card or "?") in checked
        if scan.fate == "burned":
            return scan.round == game.round_number
        return game.card(scan.input) is not None

    def was_played(self, tag: str, game: Queries) -> bool:
        """Whether an earlier round used it, with no shuffle since."""
        scan = self._last_scan(tag, game)
        return scan is not None and scan.fate != "unplayed" and scan.round < game.round_number

    def note(self, tag: str, input: int, game: Queries) -> None:
        self._scans[tag] = _Scan(input, game.round_number, _fate(input, game), game.checked_cards)

    def _last_scan(self, tag: str, game: Queries) -> _Scan | None:
        if self._shoe != game.shoe_number:
            self._shoe = game.shoe_number
            # A shuffle in mid-round leaves that round's cards on the felt.
            tracked = {card.id for card in game.cards} if game.unfinished else set()
            self._scans = {tag: scan for tag, scan in self._scans.items() if scan.input in tracked}
        return self._scans.get(tag)


def _fate(input: int, game: Queries) -> _Fate:
    if game.card(input):
        return "dealt"
    return "burned" if game.is_hidden(input) else "unplayed"
