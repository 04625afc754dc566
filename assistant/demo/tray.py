"""A simulated table's tray of chips, which writes the `bank` lines of one shift."""

import random
from collections.abc import Iterator

from assistant.bank.lines import Chips
from assistant.game import Report
from assistant.game.money import in_chips, parse_gain, short_money

# Each chip in minor units, with how many of it: 20,000 in all.
_FLOAT = {50000: 20, 10000: 60, 5000: 40, 2000: 50, 1000: 60, 500: 60, 200: 25, 100: 30, 50: 40}
_FIRST_BUY_INS = (100000, 50000, 30000)
_BUY_INS = (5000, 10000, 10000, 20000, 30000, 50000)
_ROUNDS_WITH_A_BUY_IN = 0.15
_FILL = {10000: 20, 2000: 40, 500: 40}
_SHORT_BY = 200000  # Then a fill is called for.
_ROUNDS_TO_WAIT_FOR_IT = 3

# For a table whose play is a clip, and so has no money to follow.
SHIFT_SO_FAR = ("bank open 20000", "bank cash 1000", "bank cash 500", "bank cash 1500", "bank fill 3000")


class Tray:
    def __init__(self, seed: int) -> None:
        self._chance = random.Random(f"tray {seed}")
        self._held = self._drop = 0
        self._fill_in: int | None = None

    def open(self) -> list[str]:
        self._held, self._drop = _total(_FLOAT), 0
        return [f"bank open {_written(_FLOAT)}", *map(self._buy_in, _FIRST_BUY_INS)]

    def before_round(self) -> Iterator[str]:
        if self._chance.random() < _ROUNDS_WITH_A_BUY_IN:
            yield self._buy_in(self._chance.choice(_BUY_INS))
        if self._fill_in == 0:
            yield from self._fill()
        elif self._fill_in:
            self._fill_in -= 1
        elif self._held <= _total(_FLOAT) - _SHORT_BY:
            self._fill_in = _ROUNDS_TO_WAIT_FOR_IT
            yield "call fill"

    def settle(self, round: Report) -> None:
        self._held -= sum(parse_gain(box["net"] or "0").amount for box in round["boxes"])

    def close(self) -> list[str]:
        """The count finds what the play left, in about the float's mix of chips."""
        lines = [] if self._fill_in is None else self._fill()
        counts = {chip: count * self._held // _total(_FLOAT) for chip, count in _FLOAT.items()}
        for chip, count in in_chips(self._held - _total(counts), list(_FLOAT)):
            counts[chip] += count
        tips = self._drop // 2500 * 100  # 4% of the drop, with no cents.
        return [
            *lines,
            f"bank close {_written(counts)}",
            f"bank drop {short_money(self._drop)}",
            f"bank tips {short_money(tips)}",
        ]

    def _buy_in(self, amount: int) -> str:
        self._held -= amount
        self._drop += amount
        return f"bank cash {short_money(amount)}"

    def _fill(self) -> list[str]:
        self._held += _total(_FILL)
        self._fill_in = None
        return [f"bank fill {_written(_FILL)}", "call fill done"]


def _total(counts: dict[int, int]) -> int:
    return sum(chip * count for chip, count in counts.items())


def _written(counts: dict[int, int]) -> Chips:
    return Chips(_total(counts), tuple(counts.items()))
