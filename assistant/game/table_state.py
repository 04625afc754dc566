"""What a table is doing: its state, its dealer, and the check of the decks before play."""

from collections import Counter
from copy import deepcopy
from dataclasses import asdict, dataclass, field
from typing import Any, TypedDict

from assistant.cards import DECK
from assistant.game.inputs import UNDO, Behind, Bet, Check, Draw, Input, Repeat, Side, Stake
from assistant.game.kinds import (
    TableMode,
)

MAX_CARDS_CHECKED = 1000  # In one deck's check: two whole shoes tipped in by mistake.
MAX_DECKS_KEPT = 32

_NAMES = [str(card) for card in DECK]


class CheckedDeck(TypedDict):
    deck: int
    missing: list[str]
    extra: list[str]


@dataclass
class DeckCheck:
    """One deck at a time. A doubtful card is kept as the reader's guess and a question mark."""

    cards: list[str] = field(default_factory=list)
    done: list[CheckedDeck] = field(default_factory=list)
    deck: int = 1
    wagers_since: int = 0  # Keyed since the count last changed. `undo` takes those back first.

    @property
    def missing(self) -> list[str]:
        seen = set(self.cards)
        return [name for name in _NAMES if name not in seen]

    @property
    def extra(self) -> list[str]:
        copies = Counter(self.cards)
        return [name for name in _NAMES for _ in range(copies[name] - 1)]

    @property
    def doubtful(self) -> list[str]:
        return [name for name in self.cards if name.endswith("?")]

    def follow_keys(self, input: Input) -> bool:
        """Says whether the input is an `undo` of a wager, and so is not for the count."""
        undoes_wager = input == UNDO and self.wagers_since > 0
        if isinstance(input, Draw | Check):
            self.wagers_since = 0
        elif isinstance(input, Bet | Repeat | Behind | Side | Stake):
            self.wagers_since += 1
        elif undoes_wager:
            self.wagers_since -= 1
        return undoes_wager

    def apply(self, input: Input) -> None:
        match input:
            case Draw(face, guesses=guesses):
                self._add(face.name if face.whole else f"{guesses[0] if guesses else ''}?")
            case Check("add", face):
                self._add(str(face))
            case Check("remove", face) if str(face) in self.cards:
                self.cards.remove(str(face))
            case Check("confirm" | "dismiss", face) if self.doubtful:
                self.cards.remove(self.doubtful[0])
                if face:
                    self._add(face.name)
            case Check("again"):
                self.cards = []
            case Check("next") if self.cards:
                self.done.append({"deck": self.deck, "missing": self.missing, "extra": self.extra})
                self.cards, self.done, self.deck = [], self.done[-MAX_DECKS_KEPT:], self.deck + 1
            case _ if input == UNDO and self.cards:
                self.cards.pop()

    def _add(self, name: str) -> None:
        if len(self.cards) < MAX_CARDS_CHECKED:
            self.cards.append(name)


@dataclass
class TableState:
    state: TableMode = "open"
    dealer: str | None = None
    last_round: bool = False
    rules_approved: bool = False  # A supervisor has confirmed the rules and the remedies.
    ignored: int = 0  # Cards and keys since the table stopped being open.
    check: DeckCheck | None = None
    cards_unaccounted: bool = False  # Some left the shoe between rounds, unread or in a pause.

    def change_to(self, state: TableMode) -> None:
        if state != self.state:
            self.state, self.ignored = state, 0
            self.check = DeckCheck() if state == "checking" else None
            self.last_round = self.last_round and state != "closed"

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"check": asdict(self.check) if self.check else None}

    @staticmethod
    def from_dict(data: dict[str, Any]) -> "TableState":
        table_state = TableState(**data)
        table_state.check = DeckCheck(**deepcopy(data["check"])) if data["check"] else None
        return table_state
