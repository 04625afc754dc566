"""What the cards say to take or pay on a box, at one moment."""

from typing import NamedTuple

from assistant.game.money import NOTHING, Gain
from assistant.game.play.state import RoundState
from assistant.game.settlement import rounded

WagerKey = tuple[str, int]  # A wager's kind, and its hand or 0.
ShareKey = tuple[str, int, int]  # The same, and a bettor.


class Orders(NamedTuple):
    wagers: dict[WagerKey, Gain]  # In mid-round, the bust stakes. One that waits on a card is left out.
    final: bool  # The box has its whole result.
    shares: dict[ShareKey, Gain]  # The same wagers, bettor by bettor.

    @property
    def total(self) -> Gain:
        return sum(self.wagers.values(), NOTHING)


NO_ORDERS = Orders({}, False, {})


def orders(felt: RoundState, number: int) -> Orders:
    box = felt.boxes.get(number)
    if felt.void or not box:
        return Orders({}, felt.void or felt.dealer_has_finished, {})
    shares: dict[ShareKey, Gain] = {}
    for hand in filter(felt.is_taken_at_once, box.hands):
        for n, bettor in box.bettors.items():
            times = hand.stakes_of(n)
            shares["main", hand.index, n] = Gain(-times * bettor.stake) if bettor.stake else Gain(0, -times)
    results = felt.wagers(box) if felt.dealer_has_finished else []
    for wager in results:
        for each in wager.shares if wager.outcome else ():
            key = wager.kind, wager.hand.index if wager.hand else 0, each.bettor
            shares[key] = Gain(0, each.multiple) if each.net is None else Gain(each.net)
    wagers: dict[WagerKey, Gain] = {}
    for (kind, index, _), gain in shares.items():
        wagers[kind, index] = wagers.get((kind, index), NOTHING) + gain
    return Orders(wagers, felt.dealer_has_finished and all(wager.outcome for wager in results), shares)


def in_money(gain: Gain, felt: RoundState, box: int) -> Gain:
    """A stake that has been named since is the one that was paid on all along."""
    stake = felt.boxes[box].bettors[1].stake if gain.stakes and box in felt.boxes else None
    return Gain(gain.amount + rounded(felt.rules, stake, gain.stakes)) if stake else gain
