"""The kinds of value that a rule takes: how each may be written, and what to say when it is wrong."""

import re
from collections.abc import Collection, Mapping
from fractions import Fraction
from functools import partial
from typing import Annotated, Any, get_args

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    GetPydanticSchema,
    Strict,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from assistant.errors import BadInput, did_you_mean, quoted
from assistant.game.money import parse_money
from assistant.game.sidebets import PAYTABLES
from assistant.validation import expect

_LONGEST_LIST = 30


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
Paytables = Annotated[
    Mapping[str, Mapping[str, Annotated[int, whole(1, 100_000)]]], BeforeValidator(_paytables)
]
