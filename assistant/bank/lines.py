"""The `bank` lines of the table log."""

import re
from dataclasses import dataclass
from typing import Literal, get_args

from assistant.errors import BadInput, quoted
from assistant.game.money import parse_money, short_money
from assistant.game.words import Words, plain_text

Kind = Literal["open", "fill", "credit", "cash", "close", "drop", "tips"]

MAX_TOTAL = 10**11  # In minor units: as large as one amount can be written.
MAX_DENOMINATIONS = 40
MAX_COUNT = 999_999  # Of one denomination.
MAX_REASON = 500

_USAGE = "bank [SHIFT] open|fill|credit|cash|close|drop|tips CHIPS"
_MAY_BE_NOTHING: tuple[Kind, ...] = ("open", "close", "drop", "tips")  # A count may find nothing.
_STACK = re.compile(r"([^x×*]+)[x×*]([0-9]{1,6})", re.IGNORECASE)
_ZERO = re.compile(r"[€$£]?0([.,]00?)?[€$£]?")
_CURRENCY = re.compile(r"[A-Za-z]{3}")
_WRITTEN_HASH = "\N{FULLWIDTH NUMBER SIGN}"  # Stands for a `#` in a reason, which would start a comment.


@dataclass(frozen=True, slots=True)
class Chips:
    total: int
    counts: tuple[tuple[int, int], ...] = ()  # Each denomination, highest first, with how many of it.

    def __str__(self) -> str:
        stacks = (f"{short_money(value)}x{count}" for value, count in self.counts)
        return " ".join(stacks) or short_money(self.total)


@dataclass(frozen=True, slots=True)
class Movement:
    """Money that was counted, or that came to the table or left it."""

    kind: Kind
    chips: Chips
    shift: int | None = None  # None: the latest, or the one that it opens.
    slip: str = ""  # The cage's own number for a fill or a credit.
    currency: str = ""  # Of an opening.

    @property
    def summary(self) -> str:
        return f"bank {self.kind} {short_money(self.chips.total)}"

    def __str__(self) -> str:
        return _line(self.shift, self.kind, self.chips, self.currency, self.slip and f"slip {self.slip}")


@dataclass(frozen=True, slots=True)
class Reversal:
    number: int  # Of the movement, within its shift.
    reason: str
    shift: int | None = None

    @property
    def summary(self) -> str:
        return f"bank reverse {self.number}"

    def __str__(self) -> str:
        return _line(self.shift, "reverse", self.number, "because", self.reason.replace("#", _WRITTEN_HASH))


BankLine = Movement | Reversal


def prefix_of(shift: int) -> str:
    """How each journalled line of that shift begins."""
    return f"bank {shift} "


def shift_of(journalled: str) -> int:
    return int(journalled.split(maxsplit=2)[1])


def parse_bank(text: str) -> BankLine:
    """`text` starts with the word `bank`, and has no comment."""
    words = Words(text.split()[1:], _USAGE)
    shift = words.number("a shift's number") if words.left and words.left[0].isdigit() else None
    kinds: dict[str, Kind] = {kind: kind for kind in get_args(Kind)}
    if (kind := kinds.get(words.one_of((*kinds, "reverse")))) is None:
        return _reversal(words, shift)
    slip = currency = ""
    if kind in ("fill", "credit") and len(words.left) > 1 and words.left[-2].lower() == "slip":
        slip, words.left = plain_text(words.left[-1], 40), words.left[:-2]
        if "#" in slip:
            raise BadInput("a slip's number cannot hold a `#`")
    if kind == "open" and words.left and _CURRENCY.fullmatch(words.left[-1]):
        currency = words.left.pop().upper()
    chips = _chips([words.word(), *words.left])
    if not chips.total and kind not in _MAY_BE_NOTHING:
        raise BadInput("an amount must be more than zero")
    return Movement(kind, chips, shift, slip, currency)


def _reversal(words: Words, shift: int | None) -> Reversal:
    words.usage = "bank [SHIFT] reverse NUMBER because REASON"
    number = words.number("an entry's number")
    if not words.skip("because"):
        raise BadInput(f"a reversal needs a reason: write `{words.usage}`")
    return Reversal(number, words.text(MAX_REASON).replace(_WRITTEN_HASH, "#"), shift)


def _chips(words: list[str]) -> Chips:
    if len(words) == 1 and not _STACK.fullmatch(words[0]):
        return Chips(0 if _ZERO.fullmatch(words[0]) else parse_money(words[0]))
    if len(words) > MAX_DENOMINATIONS:
        raise BadInput(f"give at most {MAX_DENOMINATIONS} denominations")
    counts: dict[int, int] = {}
    for word in words:
        if not (stack := _STACK.fullmatch(word)):
            raise BadInput(
                f"{quoted(word)} is not a denomination with its count: write one sum with no spaces, "
                "or stacks such as `100x200 0.50x40`"
            )
        value = parse_money(stack[1])
        counts[value] = counts.get(value, 0) + int(stack[2])
        if counts[value] > MAX_COUNT:
            raise BadInput(f"give at most {MAX_COUNT} of one denomination")
    chips = Chips(sum(value * count for value, count in counts.items()), tuple(sorted(counts.items())[::-1]))
    if chips.total >= MAX_TOTAL:
        raise BadInput("those chips add up to more than nine digits")
    return chips


def _line(*parts: object) -> str:
    return " ".join(str(part) for part in ("bank", *parts) if part)
