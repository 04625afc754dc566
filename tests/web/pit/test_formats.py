from decimal import Decimal

from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from assistant.config import Config
from assistant.pit.clock import HouseClock
from assistant.web.pit.pages import Formats

CLOCK = HouseClock.of(Config())


@given(st.integers(0, 10**13), st.sampled_from(["EUR", "USD", "CHF", "JPY", "TND", "XYZ"]))
def test_amounts_are_written_as_babel_writes_them(minor, currency):
    for language, locale in ("en", "en_GB"), ("fr", "fr"), ("it", "it"):
        expected = format_currency(Decimal(minor) / 100, currency, locale=locale)
        assert Formats(language, CLOCK).money(minor, currency) == expected


def test_a_sign_stays_with_its_amount_and_the_rest_stays_text():
    kept = '&lt;b&gt; due <span class="amount">−€1,200.00</span>'
    assert Formats("en", CLOCK).unbroken("<b> due −€1,200.00") == kept


def test_a_tables_screen_is_named_in_words():
    assert [Formats("fr", CLOCK).actor(name) for name in ("screen:2", "Zoé")] == [
        "Écran de la table 2",
        "Zoé",
    ]


def test_a_chip_has_cents_only_if_it_needs_them():
    assert [Formats("it", CLOCK).chip(minor, "EUR") for minor in (100_000, 250)] == [
        "1.000\xa0€",
        "2,50\xa0€",
    ]
