"""CSV files that Excel opens with a double click, in English, French or Italian."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import islice

Cell = str | int | Decimal | None

_ROWS_A_CHUNK = 500

# What Excel would take for a formula, or turn into a number or a date: "=1+1", "007", "1-2", "3E4".
_NOT_PLAIN_TEXT = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]|(?![1-9]\d{0,10}$)\d[\d\s.,:/eE%-]*$")
# An Excel of another language splits on another separator, and starts a cell with what follows it.
_FORMULA_AFTER_SEPARATOR = re.compile(r"([,;\t\r\n])(?=[\s\"]*[=+\-@])")


def csv_chunks(rows: Iterator[Iterable[Cell]], language: str) -> Iterator[bytes]:
    """UTF-8 with its mark. Where the decimal sign is a comma, Excel expects semicolons."""
    separator, point = (",", ".") if language == "en" else (";", ",")
    mark = codecs.BOM_UTF8
    while page := list(islice(rows, _ROWS_A_CHUNK)):
        yield mark + _lines([[_written(cell, point) for cell in row] for row in page], separator)
        mark = b""


def as_text(text: str) -> str:
    """People's text, marked so that a spreadsheet never runs it or converts it."""
    text = _FORMULA_AFTER_SEPARATOR.sub(r"\1'", text)
    return f"'{text}" if _NOT_PLAIN_TEXT.match(text) else text


def as_amount(minor: int | None) -> Decimal | None:
    return None if minor is None else Decimal(minor).scaleb(-2)


def _written(cell: Cell, point: str) -> Cell:
    return str(cell).replace(".", point) if isinstance(cell, Decimal) else cell


def _lines(rows: Iterable[Sequence[Cell]], separator: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode()
