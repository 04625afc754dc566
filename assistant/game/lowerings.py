"""Stakes that were lowered or taken away once cards were showing. It is how a loser would be made smaller."""

from collections.abc import Callable, Mapping

from assistant.game import inputs as i
from assistant.game.play import stakes
from assistant.game.play.state import RoundState
from assistant.game.stake_change import StakeChange

Describe = Callable[[i.WagerId, int, int], StakeChange]


class Lowerings:
    """A key lowers the record. A sensor's lower amount does not, so that is remembered here."""

    def __init__(self) -> None:
        self._keyed: dict[i.WagerId, StakeChange] = {}
        self._vanished: dict[i.WagerId, StakeChange] = {}
        self.sensed_lower: dict[int, StakeChange] = {}  # By box, for the `late_bet` that it raised.

    def note(
        self, input: i.Input, felt: RoundState, first: Mapping[i.WagerId, int], describe: Describe
    ) -> None:
        """`first` has each wager's first confirmed amount. Call it before the input is applied."""
        match input:
            case i.Stake(verb="sensed") if felt.cards:
                self._note_sensed(input, felt, describe)
                return
            case i.Stake() if input.only_reports:
                if box := felt.boxes.get(input.box):
                    placed = box.confirmed_stakes.get(input.wager) if input.wager in box.stakes else 0
                    change = None if placed is None else describe(input.wager, placed, input.amount)
                    self._note_late_bet(felt, input.box, change)
                return
            case i.Clear() if input.wager != "insurance":
                wager, amount = i.WagerId(input.box, input.bettor, input.wager), 0
            case i.Stake() | i.Bet() | i.Side() if input.amount is not None:
                wager, amount = stakes.wager_of(felt, input), input.amount
            case _:
                return
        if amount < first.get(wager, 0):
            self._keyed[wager] = describe(wager, first[wager], amount)

    def _note_sensed(self, sensed: i.Stake, felt: RoundState, describe: Describe) -> None:
        box, wager = felt.boxes.get(sensed.box), sensed.wager
        if not box or wager not in box.confirmed_stakes:
            return
        placed = box.placed.get(wager, box.confirmed_stakes[wager])
        if sensed.amount:
            self._vanished.pop(wager, None)
            if sensed.amount < placed and stakes.may_stake(felt, sensed) and stakes.is_news(felt, sensed):
                self._note_late_bet(felt, box.number, describe(wager, placed, sensed.amount))
            return
        # The dealer rightly takes a side bet as soon as it loses, and any stake once it is settled.
        is_settled = felt.finished or any(hand.is_settled_early for hand in box.hands)
        if not (wager.bet or is_settled or any(each.even_money for each in box.bettors.values())):
            self._vanished.setdefault(wager, describe(wager, placed, 0))

    def _note_late_bet(self, felt: RoundState, box: int, change: StakeChange | None) -> None:
        """A box has one `late_bet`, with the amounts of the change that raised it, if they are known."""
        if not stakes.has_late_bet(felt, box):
            self.sensed_lower.pop(box, None)
        if change:
            self.sensed_lower.setdefault(box, change)

    def standing(self, felt: RoundState) -> list[StakeChange]:
        """One that was refused, undone or put back is gone."""
        now = {wager: amount for box in felt.boxes.values() for wager, amount in box.stakes.items()}
        keyed = {
            wager: made._replace(after=amount)
            for wager, made in self._keyed.items()
            if (amount := now.get(wager, 0)) is not None and amount < made.before
        }
        return list((self._vanished | keyed).values())
