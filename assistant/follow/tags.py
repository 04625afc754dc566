"""RFID tags. Each is one physical card, and is read again and again while it lies near the antenna."""

from dataclasses import dataclass
from typing import Literal

from assistant.cards import Card
from assistant.game import Game

_Fate = Literal["dealt", "burned", "unplayed"]


@dataclass(frozen=True, slots=True)
class _Scan:
    input: int
    round: int
    fate: _Fate
    tally: list[str] | None
    """The deck check's own list of cards, which it replaces whenever it starts on a deck."""


class Tags:
    def __init__(self) -> None:
        self._scans: dict[str, _Scan] = {}
        self._shoe = 0

    def is_counted(self, tag: str, card: Card | None, game: Game) -> bool:
        """Whether this round, or this deck's check, already has that very card."""
        scan = self._last_scan(tag, game)
        if scan is None:
            return False
        if check := game.table_state.check:
            return scan.tally is check.cards and str(card or "?") in check.cards
        if scan.fate == "burned":
            return scan.round == _round_number(game)
        return game.card_number(scan.input) is not None

    def was_played(self, tag: str, game: Game) -> bool:
        """Whether an earlier round used it, with no shuffle since."""
        scan = self._last_scan(tag, game)
        return scan is not None and scan.fate != "unplayed" and scan.round < _round_number(game)

    def note(self, tag: str, input: int, game: Game) -> None:
        check = game.table_state.check
        self._scans[tag] = _Scan(
            input, _round_number(game), _fate(input, game), check.cards if check else None
        )

    def _last_scan(self, tag: str, game: Game) -> _Scan | None:
        if self._shoe != game.shoe_number:
            self._shoe = game.shoe_number
            # A shuffle in mid-round leaves that round's cards on the felt.
            round = game.round
            tracked = {card.id for card in round.felt.cards} if round and not round.finished else set()
            self._scans = {tag: scan for tag, scan in self._scans.items() if scan.input in tracked}
        return self._scans.get(tag)


def _fate(input: int, game: Game) -> _Fate:
    if game.card_number(input):
        return "dealt"
    return "burned" if input in game.hidden_ids() else "unplayed"


def _round_number(game: Game) -> int:
    return game.round.number if game.round else 0
