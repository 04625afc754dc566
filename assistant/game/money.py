"""Money, as whole minor units: 1250 is 12.50."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from assistant.errors import BadInput, quoted

Multiple = int | Fraction


@dataclass(frozen=True, slots=True)
class Gain:
    """What a box is up by: an amount, and so many times a stake that was never keyed."""

    amount: int = 0
    stakes: Multiple = 0

    def __add__(self, other: "Gain") -> "Gain":
        return Gain(self.amount + other.amount, self.stakes + other.stakes)

    def __sub__(self, other: "Gain") -> "Gain":
        return Gain(self.amount - other.amount, self.stakes - other.stakes)

    def __str__(self) -> str:
        parts = [short_money(self.amount)] * bool(self.amount)
        return " ".join(parts + [f"{as_number(self.stakes)}x"] * bool(self.stakes)) or "0"

    @property
    def is_a_win(self) -> bool:
        return (self.stakes or self.amount) > 0

    def nearer_zero(self, other: "Gain") -> "Gain":
        """Nothing, where they lie on either side of it."""
        return Gain(sorted((self.amount, other.amount, 0))[1], sorted((self.stakes, other.stakes, 0))[1])

    def less(self, forgone: "Gain") -> "Gain":
        """What is left of a debt after a write-off, which never adds to it or turns it round."""
        return self.nearer_zero(self - forgone)


NOTHING = Gain()

_STAKES = re.compile(r"[0-9]{1,3}(?:[.,][0-9]{1,6})?x", re.IGNORECASE)
_AMOUNT = re.compile(r"[€$£]?([0-9]{1,9}|(?=[.,]))(?:[.,]([0-9]{1,2}))?[€$£]?")


def parse_money(text: str) -> int:
    """Takes `12`, `12.50` or `12,5`. `1,000` is refused, since it reads two ways."""
    match = _AMOUNT.fullmatch(text)
    if not match:
        raise BadInput(
            f"{quoted(text)} is not an amount: write it as 25, 12.50 or 12,50, "
            "with at most nine digits and no thousands separator"
        )
    amount = int(match[1] or 0) * 100 + int((match[2] or "").ljust(2, "0"))
    if not amount:
        raise BadInput("an amount must be more than zero")
    return amount


def parse_gain(text: str) -> Gain:
    """Takes `0`, a signed amount such as `-12.50`, or a multiple of the stake such as `1.5x`."""
    sign, size = -1 if text.startswith("-") else 1, text[text.startswith(("+", "-")) :]
    if _STAKES.fullmatch(size):
        return Gain(0, sign * Fraction(size[:-1].replace(",", ".")).limit_denominator(1000))
    return NOTHING if re.fullmatch(r"0([.,]00?)?", size) else Gain(sign * parse_money(size))


@lru_cache(maxsize=4096)
def money(amount: int) -> str:
    whole, cents = divmod(abs(amount), 100)
    return f"{'-' if amount < 0 else ''}{whole}.{cents:02}"


def short_money(amount: int) -> str:
    return money(amount).removesuffix(".00")


def as_number(multiple: Multiple) -> int | float:
    """A multiple for JSON. Amounts are never worked out from this."""
    return multiple.numerator if multiple.denominator == 1 else round(float(multiple), 6)


def in_chips(amount: int, chips: Sequence[int]) -> list[list[int]]:
    """Pairs of a chip's value and how many of it to pay. `chips` descends."""
    stacks = []
    for chip in chips:
        count, amount = divmod(amount, chip)
        if count:
            stacks.append([chip, count])
    return stacks
