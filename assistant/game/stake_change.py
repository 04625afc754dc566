"""A wager whose amount changed once cards were showing."""

from collections.abc import Callable
from typing import NamedTuple

from assistant.game.inputs import WagerId


class StakeChange(NamedTuple):
    wager: WagerId
    before: int  # Nothing, for a wager that was added.
    after: int  # Nothing, for one that was taken away.
    hands: list[list[str]]  # The box's cards at that moment.
    dealer: list[str]  # Without the hole card.


Describe = Callable[[WagerId, int, int], StakeChange]  # From a wager, and its amounts before and after.
