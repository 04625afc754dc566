"""What the pit's pages share: their words, their ways of writing figures, and a database that may be away."""

import re
from collections.abc import Callable, Coroutine
from datetime import date
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any, TypeVar

from babel import Locale
from babel.dates import format_date
from babel.numbers import (
    format_currency,
    format_decimal,
    format_percent,
    get_currency_precision,
    get_decimal_symbol,
    get_group_symbol,
)
from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from fastapi.routing import APIRoute
from markupsafe import Markup, escape
from pydantic import BeforeValidator, StringConstraints

from assistant.bank.lines import Chips
from assistant.errors import BadInput
from assistant.house import House
from assistant.pit.clock import HouseClock, moment_of
from assistant.pit.database import Damaged, Unreachable
from assistant.pit.dealers import is_shared
from assistant.web import pages
from assistant.web.catalogs import Translator

NOTHING = "–"
_LOCALES = {"en": "en_GB"}  # The day before the month, as in the other two languages.
_SIGNED_AMOUNT = re.compile(r"[−+][^\s\d]*\s?\d[\d.,]*")
_SCREEN = re.compile(r"\bscreen:([\w-]+)")

T = TypeVar("T")
Blankable = Annotated[T | None, BeforeValidator(lambda value: value or None)]  # A form sends empty fields.
TableId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,32}$")]


@lru_cache
def _locale_of(language: str) -> Locale:
    return Locale.parse(_LOCALES.get(language, language))


# A large floor's report has thousands of cells, most of them the same few numbers.
@lru_cache(4096)
def _count(number: float, locale: Locale) -> str:
    return format_decimal(number, locale=locale)


@lru_cache(512)
def _percent(percent: int, locale: Locale) -> str:
    return format_percent(Decimal(percent) / 100, locale=locale)


@lru_cache(2048)
def _hold(percent: Decimal, locale: Locale) -> str:
    pattern = locale.percent_formats[None].pattern.replace("0", "0.0")
    return format_percent(percent / 100, pattern, locale).replace("-", "−")


@lru_cache(64)
def _amount_writer(currency: str, locale: Locale) -> Callable[[int, bool], str]:
    """Babel is asked once for the sign's place and the separators: for every amount it is too slow."""
    before, after = re.split(r"0(?:\D0+)?", format_currency(0, currency, locale=locale))
    separators = str.maketrans({",": get_group_symbol(locale), ".": get_decimal_symbol(locale)})
    decimals = get_currency_precision(currency)

    def write(minor: int, with_cents: bool) -> str:
        number = f"{Decimal(minor).scaleb(-2):,.{decimals if with_cents else 0}f}"
        return before + number.translate(separators) + after

    return write


class Formats:
    def __init__(self, language: str, clock: HouseClock) -> None:
        self._locale = _locale_of(language)
        self._clock = clock
        self._words = Translator("pit", language)

    def count(self, number: float | None) -> str:
        return NOTHING if number is None else _count(number, self._locale)

    def money(self, minor: int | None, currency: str, signed: bool = False) -> str:
        if minor is None:
            return NOTHING
        amount = _amount_writer(currency, self._locale)(abs(minor), True)
        return ("−" if minor < 0 else "+" if signed and minor else "") + amount

    def chip(self, minor: int, currency: str) -> str:
        """A denomination, with no cents unless it has some."""
        return _amount_writer(currency, self._locale)(minor, minor % 100 != 0)

    def stacks(self, chips: Chips, currency: str) -> str:
        return self.joined(
            *(f"{count}\u00a0×\u00a0{self.chip(value, currency)}" for value, count in chips.counts)
        )

    def unbroken(self, text: str) -> Markup:
        """A browser would otherwise end a line between a sign and a currency's symbol."""
        return Markup(_SIGNED_AMOUNT.sub(r'<span class="amount">\g<0></span>', str(escape(text))))

    def is_shared(self, dealer: str) -> bool:
        return is_shared(dealer)

    def actor(self, name: str) -> str:
        """A table's own screen acts under the name "screen:2"."""
        return _SCREEN.sub(lambda screen: self._words("screen_of", table=screen[1]), name)

    def joined(self, *parts: object) -> str:
        """No number may touch an amount: in French, box 3 before 500 € would read as 3 500 €."""
        return " · ".join(str(part) for part in parts if part)

    def level(self, minor: int) -> str:
        """An amount on a chart's axis."""
        return format_decimal(Decimal(minor).scaleb(-2), locale=self._locale).replace("-", "−")

    def share(self, share: Fraction | None) -> str:
        """Rounded down: 100% says that every stake was confirmed."""
        return NOTHING if share is None else _percent(int(100 * share), self._locale)

    def hold(self, percent: Decimal | None) -> str:
        return NOTHING if percent is None else _hold(percent, self._locale)

    def day(self, day: date, style: str = "full") -> str:
        return format_date(day, style, locale=self._locale)

    def time(self, moment: float) -> str:
        local = self._clock.local(moment)
        return f"{self.day(local.date(), 'd MMM y')} {local:%H:%M %Z}"

    def time_in(self, day: date, moment: float | str) -> str:
        """By the CCTV's clock, with the date only outside that gaming day. Takes a journal's time too."""
        moment = moment_of(moment) if isinstance(moment, str) else moment
        shown = self._clock.cctv(moment)
        on = "" if self._clock.day_of(moment) == day else f"{self.day(shown.date(), 'd MMM')} "
        return f"{on}{shown:%H:%M}"

    def gaming_day(self, moment: float) -> date:
        return self._clock.day_of(moment)

    def cctv(self, moment: float) -> str:
        shown = self._clock.cctv(moment)
        return f"{self.day(shown.date(), 'd MMM y')} {shown:%H:%M:%S}"


def formats(request: Request, house: House) -> Formats:
    return Formats(pages.language_of(request, house.config.language), house.pit.clock)


def render(
    request: Request, house: House, page: str, status_code: int = 200, **context: object
) -> HTMLResponse:
    context["f"] = formats(request, house)
    return pages.render(
        request, f"pit/{page}.html", "table pit", house.config.language, status_code, **context
    )


class PitRoute(APIRoute):
    """While the database is away, a page says so and what to do. Other refusals are told as anywhere else."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handler(request: Request) -> Response:
            try:
                return await handle(request)
            except BadInput as error:
                if self.path.startswith("/api/") or (page := await self.page_for(request, error)) is None:
                    raise
                return page

        return handler

    async def page_for(self, request: Request, error: BadInput) -> Response | None:
        if not isinstance(error, Unreachable):
            return None
        house, damaged = request.app.state.house, isinstance(error, Damaged)
        cause = house.pit.database.name if damaged else str(error)
        return render(request, house, "trouble", 503, cause=cause, damaged=damaged)
