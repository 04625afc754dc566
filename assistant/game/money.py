"""Money, as whole minor units: 1250 is 12.50."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from assistant.errors import BadInput, quoted

Multiple = int | Fraction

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
