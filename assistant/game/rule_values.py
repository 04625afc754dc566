"""The kinds of value that a rule takes: how each may be written, and what to say when it is wrong."""

import re
from collections.abc import Collection, Mapping
from fractions import Fraction
from functools import partial
from typing import Annotated, Any, NamedTuple, get_args

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    GetPydanticSchema,
    PlainValidator,
    Strict,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from assistant.errors import BadInput, did_you_mean, quoted
from assistant.game.money import parse_money
from assistant.game.sidebets import LIMITED_BETS, PAYTABLES
from assistant.validation import expect

_LONGEST_LIST = 30


class StakeLimits(NamedTuple):
    """None is no limit."""

    min: int | None = None
    max: int | None = None

    def admit(self, stake: int) -> bool:
        return (self.min or 0) <= stake <= (self.max or stake)


def whole(least: int, most: int) -> GetPydanticSchema:
    advice = f"give a whole number from {least} to {most}, with no quotes"
    return expect(advice, Field(strict=True, ge=least, le=most))


def text(longest: int) -> GetPydanticSchema:
    advice = f"give text of 1 to {longest} characters"
    return expect(advice, Field(strict=True, min_length=1, max_length=longest), BeforeValidator(_visible))


def one_of(choices: Collection[str]) -> BeforeValidator:
    return BeforeValidator(partial(_choice, choices))


def keyed_by(names: Collection[str]) -> BeforeValidator:
    return BeforeValidator(partial(_table, names))


def _visible(value: object) -> object:
    """Pasted text hides odd characters."""
    if not isinstance(value, str):
        return value
    return "".join(filter(str.isprintable, " ".join(value.split()))).strip()


def _choice(choices: Collection[str], value: object) -> str:
    word = str(value).strip().lower().replace("–", "-")
    if word not in choices:
        listed = ", ".join(choices)
        raise BadInput(f"{quoted(str(value))} is not one of {listed}{did_you_mean(word, choices)}")
    return word


def _table(names: Collection[str], table: object) -> dict[str, object]:
    if not isinstance(table, dict):
        raise BadInput(f"give a table with any of the keys {', '.join(names)}")
    return {_choice(names, key): value for key, value in table.items()}


def _paytables(given: object) -> dict[str, object]:
    tables = _table(PAYTABLES, given)
    for bet, table in tables.items():
        try:
            tables[bet] = _table(PAYTABLES[bet], table)
        except BadInput as error:
            raise error.within(bet) from None
    return tables


def _stake_limits(given: object) -> StakeLimits:
    ends = _table(StakeLimits._fields, given)
    limits = StakeLimits(**{end: parse_money(str(amount).strip()) for end, amount in ends.items()})
    if limits.min and limits.max and limits.min > limits.max:
        raise BadInput("min is over max")
    return limits


def _ratio(value: object) -> Fraction:
    match = re.fullmatch(r"\s*([1-9][0-9]{0,3})\s*(?::|/|to)\s*([1-9][0-9]{0,3})\s*", str(value))
    if not match:
        raise BadInput(f'{quoted(str(value))} is not a ratio such as "3:2"')
    return Fraction(int(match[1]), int(match[2]))


def _without_repeats(values: object, check_each: ValidatorFunctionWrapHandler) -> tuple[Any, ...]:
    if not isinstance(values, list) or len(values) > _LONGEST_LIST:
        raise BadInput(f"give a list in square brackets, of at most {_LONGEST_LIST} values")
    return tuple(dict.fromkeys(check_each(values)))


CHOICE = GetPydanticSchema(
    lambda literal, handler: handler.generate_schema(Annotated[literal, one_of(get_args(literal))])
)
"""For a `Literal`: takes its words in any case, and offers the nearest to one that is misspelt."""

LIST = WrapValidator(_without_repeats)

Flag = Annotated[bool, expect("give true or false, with no quotes", Strict())]
Amount = Annotated[int, BeforeValidator(lambda value: parse_money(str(value).strip()))]
Ratio = Annotated[Fraction, BeforeValidator(_ratio)]
Currency = Annotated[
    str,
    expect('give a three-letter code such as "EUR"', Field(strict=True, pattern="^[A-Za-z]{3}$")),
    AfterValidator(str.upper),
]
SideLimits = Annotated[
    Mapping[str, Annotated[StakeLimits, PlainValidator(_stake_limits)]], keyed_by(LIMITED_BETS)
]
Paytables = Annotated[
    Mapping[str, Mapping[str, Annotated[int, whole(1, 100_000)]]], BeforeValidator(_paytables)
]
