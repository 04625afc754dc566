"""Stakes that were raised once cards were showing. Only someone at the table can tell a slip from a cheat."""

from typing import NamedTuple

from assistant.game import inputs as i
from assistant.game.play import stakes
from assistant.game.play.state import RoundState


class Raise(NamedTuple):
    wager: i.WagerId
    before: int  # Nothing, for a wager that was added.
    after: int
    hands: list[list[str]]  # The box's cards at that moment.
    dealer: list[str]  # Without the hole card.


class Raises:
    """Each wager is measured against its first confirmed amount, so that small raises add up."""

    def __init__(self) -> None:
        self._first: dict[i.WagerId, int] = {}
        self._latest: dict[i.WagerId, Raise] = {}

    def by(self, input: i.Input, felt: RoundState) -> Raise | None:
        """The raise that an input would make. Giving an amount where there was none is not one."""
        late = isinstance(input, i.LateInput)
        given = input.input if isinstance(input, i.LateInput) else input
        sets_an_amount = isinstance(given, i.Stake) or late
        if not (felt.cards and sets_an_amount and isinstance(given, stakes.Wager) and given.amount):
            return None
        wager = self._wager_of(given, felt)
        box, now = felt.boxes.get(wager.box), _confirmed(felt).get(wager)
        added = not (box and wager in box.stakes) and stakes.is_keyed(felt, wager.box)
        before = self._first.get(wager, 0 if added else now or _repeated(given, felt))
        if before is None or given.amount <= max(before, now or 0):
            return None
        hands = [[card.face.name for card in hand.cards] for hand in felt.hands_of(wager.box)]
        return Raise(
            wager, before, given.amount, hands, [card.face.name for card in felt.visible_dealer.cards]
        )

    def _wager_of(self, given: stakes.Wager, felt: RoundState) -> i.WagerId:
        """`did behind` goes in before the deal, where a bettor who was cleared later still has a number."""
        wager = stakes.wager_of(felt, given)
        while isinstance(given, i.Behind) and wager in self._first:
            wager = wager._replace(bettor=wager.bettor + 1)
        return wager

    def note(self, input: i.Input, felt: RoundState) -> None:
        """Call it before the input is applied."""
        if not felt.cards:
            self._first, self._latest = {}, {}
            return
        if made := self.by(input, felt):
            self._first.setdefault(made.wager, made.before)
            self._latest[made.wager] = made
        self._first = _confirmed(felt) | self._first

    def standing(self, felt: RoundState) -> list[Raise]:
        """One that was refused, undone or put back is gone."""
        now = _confirmed(felt) if self._latest and felt.cards else {}
        return [
            made._replace(after=min(made.after, now[wager]))
            for wager, made in sorted(self._latest.items(), key=lambda item: str(item[0]))
            if now.get(wager, 0) > made.before
        ]


def _repeated(given: stakes.Wager, felt: RoundState) -> int | None:
    """Keying may lag behind the deal. Once that is complete, last round's amount has stood long enough."""
    box = felt.boxes.get(given.box)
    keyed_late = isinstance(given, i.Stake) and given.verb != "sensed" and felt.phase != "dealing"
    return box.stakes.get(stakes.wager_of(felt, given)) if box and keyed_late else None


def _confirmed(felt: RoundState) -> dict[i.WagerId, int]:
    return {wager: amount for box in felt.boxes.values() for wager, amount in box.confirmed_stakes.items()}
