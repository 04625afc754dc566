"""Stakes as players make them: a few kinds of chip, within the table's limits."""

import math
import random

from assistant.game import Rules
from assistant.game.sidebets import family


def some_stake(rules: Rules, chance: random.Random, least: int, most: int, halvable: bool = False) -> int:
    """Small ones are the commonest. Half of a `halvable` one can be paid in chips, if the limits allow."""
    chip = rules.smallest_chip
    step = 2 * chip if halvable and _round_up(least, 2 * chip) <= most else chip
    lowest = _round_up(least, step)
    highest = max(lowest, most // step * step)
    size = round(math.exp(chance.uniform(math.log(lowest), math.log(highest))))
    smallest_used = chance.choice([each for each in rules.tray if size // 50 <= each <= size // 3] or [chip])
    return min(max(_round_up(size // smallest_used * smallest_used, step), lowest), highest)


def main_stake(rules: Rules, chance: random.Random, halvable: bool = False) -> int:
    return some_stake(rules, chance, rules.min_bet, rules.max_bet, halvable)


def side_stake(rules: Rules, chance: random.Random, bet: str) -> int:
    """Where the bet has no limits of its own, it is about as large as a small main stake."""
    least, most = rules.limits_set_for(bet if bet in rules.side_limits else family(bet))
    least = least or min(rules.min_bet, most or rules.min_bet)
    return some_stake(rules, chance, least, most or 10 * least)


def _round_up(amount: int, step: int) -> int:
    return -(-amount // step) * step
