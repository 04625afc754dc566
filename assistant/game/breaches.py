"""Which of a box's stakes are outside the limits."""

from typing import NamedTuple

from assistant.game.hands import Box
from assistant.game.rules import Rules
from assistant.game.sidebets import family


class Breach(NamedTuple):
    bet: str | None  # None for the main stakes, which count together.
    amount: int
    limit: int  # The maximum that it is over, or the minimum that it is under.


def breaches(rules: Rules, box: Box) -> list[Breach]:
    found = []
    total = sum([bettor.stake or 0 for bettor in box.bettors.values()])
    if total > rules.max_bet:
        found.append(Breach(None, total, rules.max_bet))
    elif total < rules.min_bet and box.bettors[1].stake:
        found.append(Breach(None, total, rules.min_bet))
    for bet, stake in box.sides.items():
        if not rules.admits_side_bet(bet, stake):
            limits = rules.limits_set_for(bet if bet in rules.side_limits else family(bet))
            found.append(
                Breach(bet, stake, limits.max if limits.max and stake > limits.max else limits.min or 0)
            )
    return found
