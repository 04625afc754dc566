"""Reports as CSV files that Excel opens with a double click, in English, French or Italian."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain, islice
from typing import Literal

import sqlalchemy as sa

from assistant.errors import BadInput
from assistant.pit.clock import HouseClock
from assistant.pit.database import Database
from assistant.pit.figures import Figures
from assistant.pit.queries import reports
from assistant.pit.queries.reports import Selection
from assistant.pit.schema import Record, rounds

Grouping = Literal["table", "dealer", "shoe", "day", "round"]
Cell = str | int | Decimal | None

_PAGE = 2000
_KEYS = {"table": ["table"], "dealer": ["dealer"], "shoe": ["table", "shoe"], "day": ["day"]}
_MONEY = ["currency", "staked", "house", "confirmed_percent", "unknown_stakes"]
_TROUBLES = ["dealing_errors", "reader_errors", "keypad_errors", "open_errors", "in_doubt"]

# What Excel would take for a formula, or turn into a number or a date: "=1+1", "007", "1-2", "3E4".
_NOT_PLAIN_TEXT = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]|(?![1-9]\d{0,10}$)\d[\d\s.,:/eE%-]*$")
# An Excel of another language splits on another separator, and starts a cell with what follows it.
_FORMULA_AFTER_SEPARATOR = re.compile(r"([,;\t\r\n])(?=[\s\"]*[=+\-@])")


@dataclass(frozen=True)
class CsvExport:
    database: Database
    clock: HouseClock
    selection: Selection
    by: Grouping
    dealer_figures: bool

    def __post_init__(self) -> None:
        if not self.dealer_figures and (self.by == "dealer" or self.selection.dealer):
            raise BadInput("figures by dealer are switched off in this house's configuration")

    def csv(self, language: str, translate: Callable[[str], str]) -> Iterator[bytes]:
        """UTF-8 with its mark. Where the decimal sign is a comma, Excel expects semicolons."""
        separator, point = (",", ".") if language == "en" else (";", ",")
        rows = self._rounds(translate) if self.by == "round" else self._totals()
        heading: list[Cell] = [translate(f"column.{name}") for name in self._columns()]
        lines = chain([heading], rows)
        mark = codecs.BOM_UTF8
        while page := list(islice(lines, _PAGE)):
            yield mark + _lines([[_written(cell, point) for cell in row] for row in page], separator)
            mark = b""

    def _columns(self) -> list[str]:
        if self.by != "round":
            return [*_KEYS[self.by], "rounds", "unsettled", *_MONEY, "pace", "usual_pace", *_TROUBLES]
        dealer = ["dealer"] if self.dealer_figures else []
        return [
            "day",
            "time",
            "utc_offset",
            "table",
            "round",
            "shoe",
            *dealer,
            "status",
            "boxes",
            *_MONEY,
            *_TROUBLES,
        ]

    def _totals(self) -> Iterator[list[Cell]]:
        with self.database.reading() as connection:
            if self.by == "day":
                lines = reports.figures_by_day(connection, self.selection, self.clock)
            else:
                lines = reports.figures_by(connection, self.selection, *reports.BREAKDOWNS[self.by])
        for key, currency, figures in lines:
            names = [as_text(part) if isinstance(part, str) else str(part) for part in key]
            pace = [figures.pace, figures.usual_pace]
            yield [
                *names,
                figures.rounds,
                figures.unsettled,
                *_money(currency, figures),
                *pace,
                *_troubles(figures),
            ]

    def _rounds(self, translate: Callable[[str], str]) -> Iterator[list[Cell]]:
        for row in self._stored_rounds():
            began = self.clock.local(row.began)
            figures = Figures(*(getattr(row, name) for name in Figures._fields))
            yield [
                str(self.clock.day_of(row.began)),
                f"{began:%Y-%m-%d %H:%M:%S}",
                f"UTC{began:%z}",
                as_text(row.table_id),
                row.number,
                row.shoe,
                *([as_text(row.dealer)] if self.dealer_figures else []),
                translate(f"status.{row.status}"),
                figures.boxes,
                *_money(row.currency, figures),
                *_troubles(figures),
            ]

    def _stored_rounds(self) -> Iterator[Record]:
        """A page at a time, so that a slow download holds neither memory nor a connection."""
        (start, end), table, dealer = self.selection
        query = sa.select(rounds).where(rounds.c.began < end, rounds.c.status != "playing")
        if table:
            query = query.where(rounds.c.table_id == table)
        if dealer:
            query = query.where(rounds.c.dealer == dealer)
        query, last_id = query.order_by(rounds.c.began, rounds.c.id).limit(_PAGE), ""
        while True:
            later = rounds.c.began >= start, (rounds.c.began > start) | (rounds.c.id > last_id)
            with self.database.reading() as connection:
                page = connection.execute(query.where(*later)).all()
            yield from page
            if len(page) < _PAGE:
                return
            start, last_id = page[-1].began, page[-1].id


def as_text(text: str) -> str:
    """People's text, marked so that a spreadsheet never runs it or converts it."""
    text = _FORMULA_AFTER_SEPARATOR.sub(r"\1'", text)
    return f"'{text}" if _NOT_PLAIN_TEXT.match(text) else text


def _money(currency: str, figures: Figures) -> list[Cell]:
    share = figures.confirmed_share
    amounts = (Decimal(minor).scaleb(-2) for minor in (figures.staked, figures.house))
    percent = None if share is None else Decimal(int(1000 * share)).scaleb(-1)
    return [as_text(currency), *amounts, percent, figures.unknown_stakes]


def _troubles(figures: Figures) -> list[Cell]:
    return [getattr(figures, name) for name in _TROUBLES]


def _written(cell: Cell, point: str) -> Cell:
    return str(cell).replace(".", point) if isinstance(cell, Decimal) else cell


def _lines(rows: Iterable[Sequence[Cell]], separator: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode()
