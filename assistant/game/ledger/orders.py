"""What the cards say to take or pay on a box, at one moment."""

from typing import NamedTuple

from assistant.game.money import NOTHING, Gain
from assistant.game.play.state import RoundState
from assistant.game.settlement import rounded

WagerKey = tuple[str, int]  # A wager's kind, and its hand or 0.


class Orders(NamedTuple):
    wagers: dict[WagerKey, Gain]  # In mid-round, the bust stakes. One that waits on a card is left out.
    final: bool  # The box has its whole result.

    @property
    def total(self) -> Gain:
        return sum(self.wagers.values(), NOTHING)


NO_ORDERS = Orders({}, final=False)


def orders(felt: RoundState, number: int) -> Orders:
    box = felt.boxes.get(number)
    if felt.void or not box:
        return Orders({}, final=felt.void or felt.dealer_has_finished)
    wagers: dict[WagerKey, Gain] = {}
    for hand in filter(felt.is_taken_at_once, box.hands):
        stakes = ((hand.stakes_of(n), bettor.stake) for n, bettor in box.bettors.items())
        lost = (Gain(-times * stake) if stake else Gain(0, -times) for times, stake in stakes)
        wagers["main", hand.index] = sum(lost, NOTHING)
    if not felt.dealer_has_finished:
        return Orders(wagers, final=False)
    results = felt.wagers(box)
    for wager in results:
        if wager.outcome:
            gains = (Gain(0, each.multiple) if each.net is None else Gain(each.net) for each in wager.shares)
            wagers[wager.kind, wager.hand.index if wager.hand else 0] = sum(gains, NOTHING)
    return Orders(wagers, final=all(wager.outcome for wager in results))


def in_money(gain: Gain, felt: RoundState, box: int) -> Gain:
    """A stake that has been named since is the one that was paid on all along."""
    stake = felt.boxes[box].bettors[1].stake if gain.stakes and box in felt.boxes else None
    return Gain(gain.amount + rounded(felt.rules, stake, gain.stakes)) if stake else gain
