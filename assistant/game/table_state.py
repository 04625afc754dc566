"""What a table is doing: its state, its dealer, and how far its night has come."""

from copy import deepcopy
from dataclasses import asdict, dataclass
from typing import Any

from assistant.game.deck_check import CheckOutcome, DeckCheck
from assistant.game.kinds import TableMode


@dataclass
class TableState:
    state: TableMode = "open"
    dealer: str | None = None
    last_round: bool = False
    last_number: int = 0  # Of the round that was announced as the last.
    rules_approved: bool = False  # A supervisor has confirmed the rules and the remedies.
    ignored: int = 0  # Cards and keys since the table stopped being open.
    check: DeckCheck | None = None
    cards_unaccounted: bool = False  # Some left the shoe between rounds, unread or in a pause.
    in_service: bool = True  # It has opened, and not closed since. A pause or a check does not end that.
    checked: CheckOutcome | None = None  # Of a check that has been left, until the table opens on it.
    shuffle_due: bool = False  # It has opened, and there has been neither a shuffle nor a card since.

    def ends_with(self, number: int) -> bool:
        return self.last_round and number >= self.last_number

    def check_outcome(self, decks: int) -> CheckOutcome | None:
        """What the table would open on."""
        return self.check.outcome(decks) if self.check and self.check.begun else self.checked

    def awaits_opening(self, decks: int) -> bool:
        """Whether `table open` would be an opening, and not only resume play. A pause changes nothing."""
        return not self.in_service or self.check_outcome(decks) is not None

    def change_to(self, state: TableMode, decks: int) -> None:
        if state == self.state:
            return
        self.checked = self.check_outcome(decks)
        if state == "open":
            self.shuffle_due = self.shuffle_due or self.awaits_opening(decks)
            self.in_service, self.checked = True, None
        elif state == "closed" and self.in_service:
            self.in_service, self.checked = False, None
        self.state, self.ignored = state, 0
        self.check = DeckCheck() if state == "checking" else None
        self.last_round = self.last_round and state != "closed"

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"check": asdict(self.check) if self.check else None}

    @staticmethod
    def from_dict(data: dict[str, Any]) -> "TableState":
        table_state = TableState(**{"in_service": data["state"] != "closed"} | data)
        table_state.check = DeckCheck(**deepcopy(data["check"])) if data["check"] else None
        return table_state
