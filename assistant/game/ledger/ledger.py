"""The accounts of a round's boxes."""

from collections.abc import Callable, Iterator

from assistant.game import inputs as i
from assistant.game.ledger.account import Account, Occasion
from assistant.game.play.state import RoundState


class Ledger:
    def __init__(self) -> None:
        self._accounts: dict[int, Account] = {}
        self.entries_applied = 0  # Of a supervisor's.

    def __getitem__(self, box: int) -> Account:
        return self._accounts.get(box) or Account(box)

    def __iter__(self) -> Iterator[Account]:
        return (self._accounts[box] for box in sorted(self._accounts))

    def follow(self, felt: RoundState, ruling: Occasion | None = None, names_a_stake: bool = False) -> None:
        for box in felt.boxes.keys() - self._accounts.keys():
            self._accounts[box] = Account(box)
        for account in self._accounts.values():
            account.follow(felt, ruling, names_a_stake)

    def follow_play(self, felt: RoundState) -> None:
        """After a card, a decision or a bet, few of which give an order."""
        last = felt.cards[-1].hand if felt.cards else None
        if felt.dealer_has_finished or (last and last.bust):
            self.follow(felt)

    def note_busts_taken(self, held_back: Callable[[], set[int]]) -> None:
        """All but those on a box in doubt. Doubts are slow to find, so they are asked for late."""
        for account in self._accounts.values():
            if account.has_a_bust_to_take and account.box not in held_back():
                account.note_busts_taken()

    def enter(self, entry: i.BalanceEntry, felt: RoundState) -> None:
        account = self._accounts.get(entry.box)
        if isinstance(entry, i.Mispaid):  # Chips may have moved on a box that the round lacks.
            account = self._accounts.setdefault(entry.box, self[entry.box])
            self.entries_applied += account.note_mispay(entry, felt)
        elif account and isinstance(entry, i.DebtClosed):
            self.entries_applied += account.close(entry.how, felt)
        elif account and isinstance(entry, i.ChipsMoved):
            self.entries_applied += account.state_moved(entry.gain, felt)
