"""Two screens and a sensor work one table, so a line about stakes says what its sender was looking at."""

from typing import NamedTuple

from assistant.game import Game, Input
from assistant.game import inputs as i
from assistant.game.kinds import Stage
from assistant.game.views.actions import stage

_FOR_ITS_ROUND = (i.Stake, i.Confirm, i.LateInput)  # With cards out, the control on late stakes sees these.
_FOR_ITS_STAGE = (i.Behind, i.Side, i.Clear, i.Bet, i.Repeat)  # With cards out, these mean something else.


class MeantFor(NamedTuple):
    round: int | None  # None before a table's first.
    stage: Stage

    def still_holds(self, input: Input, game: Game) -> bool:
        """Whether the input would do what it did when it was chosen."""
        if not isinstance(input, _FOR_ITS_ROUND + _FOR_ITS_STAGE):
            return True
        now = MeantFor(game.round.number, stage(game.round)) if game.round else MeantFor(None, "over")
        if isinstance(input, _FOR_ITS_ROUND):
            return now.round == self.round
        if isinstance(input, i.Bet) and self.stage == "dealt":
            return False  # It would end the round.
        if isinstance(input, i.Bet) and self.stage == "over" and now.stage == "betting":
            return (game.previous.number if game.previous else None) == self.round  # The next has opened.
        if isinstance(input, i.Clear):
            return now.round == self.round and (now.stage == "betting") == (self.stage == "betting")
        return now == self
