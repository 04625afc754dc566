"""Stakes that were lowered or taken away once cards were showing. It is how a loser would be made smaller."""

from collections.abc import Mapping

from assistant.game import inputs as i
from assistant.game.play import stakes
from assistant.game.play.state import RoundState
from assistant.game.stake_change import Describe, StakeChange


class Lowerings:
    def __init__(self) -> None:
        self._keyed: dict[i.WagerId, StakeChange] = {}
        self.pulled: dict[int, StakeChange] = {}  # By box, for the `late_bet` that it raised.

    def note(
        self, input: i.Input, felt: RoundState, first: Mapping[i.WagerId, int], describe: Describe
    ) -> None:
        """`first` has each wager's first confirmed amount. Call it before the input is applied."""
        match input:
            case i.Stake(verb="pulled"):
                self._note_pulled(input.wager, felt, describe)
                return
            case i.Stake(verb="sensed"):
                return
            case i.Clear() if input.wager != "insurance":
                wager, amount = i.WagerId(input.box, input.bettor, input.wager), 0
            case i.Stake() | i.Bet() | i.Side() if input.amount is not None:
                wager, amount = stakes.wager_of(felt, input), input.amount
            case _:
                return
        if amount < first.get(wager, 0):
            self._keyed[wager] = describe(wager, first[wager], amount)

    def _note_pulled(self, wager: i.WagerId, felt: RoundState, describe: Describe) -> None:
        """A box has one `late_bet`, with the amount of the wager that raised it, if that is known."""
        if not stakes.has_late_bet(felt, wager.box):
            self.pulled.pop(wager.box, None)
        box = felt.boxes.get(wager.box)
        if box and (placed := box.confirmed_stakes.get(wager)):
            self.pulled.setdefault(wager.box, describe(wager, placed, 0))

    def standing(self, felt: RoundState) -> list[StakeChange]:
        """One that was refused, undone or put back is gone."""
        now = {wager: amount for box in felt.boxes.values() for wager, amount in box.stakes.items()}
        return [
            made._replace(after=amount)
            for wager, made in self._keyed.items()
            if (amount := now.get(wager, 0)) is not None and amount < made.before
        ]
