"""The house's table of codes and cards, as a CSV file."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from assistant import textfiles
from assistant.atomic import write_atomically
from assistant.cards import DECK, Card
from assistant.errors import BadInput, Refused, quoted
from assistant.readers.serial.decoders.codes import parse_code
from assistant.readers.serial.decoders.framing import card_or_none
from assistant.readers.serial.settings import LONGEST_MESSAGE

FILE_NAME = "codes.csv"
MOST_CODES = 20_000
MOST_BYTES = 1 << 20

_CODE_HEADINGS = {"code", "codes", "barcode", "uid", "card_uid", "card uid", "tag", "codice"}
_CARD_HEADINGS = {"card", "cards", "face", "carte", "carta"}
_FORMULA_SIGNS = ("=", "+", "-", "@", "'")
_WORDS = re.compile(r"^#|^[^\W\d]{3,}\b")
_ROUNDED_NUMBER = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


def load_codes(path: Path) -> dict[str, Card]:
    return parse_codes(textfiles.read_bytes(path, MOST_BYTES), path)


def parse_codes(data: bytes, source: Path | str) -> dict[str, Card]:
    cards: dict[str, Card] = {}
    rows = list(_rows(_text(data, source), source))
    first, code_column, card_column = _layout([cells for _, cells in rows])
    for line, cells in rows[first:]:
        try:
            if len(cells) <= max(code_column, card_column):
                raise Refused("give a code and a card", "bad_code_line")
            code, card = _code(cells[code_column]), _card(cells[card_column])
            if cards.setdefault(code, card) != card:
                raise Refused(f"the code {quoted(code)} is both {cards[code]} and {card}", "code_twice")
            if len(cards) > MOST_CODES:
                raise Refused(f"a table holds at most {MOST_CODES} codes", "too_many_codes", most=MOST_CODES)
        except BadInput as error:
            raise error.within(source, line) from None
    if not cards:
        raise Refused(
            f"{source}: there are no codes here; give one code and its card on each line", "no_codes"
        )
    return cards


def format_codes(cards: Mapping[str, Card]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["code", "card"])
    for code, card in sorted(cards.items(), key=lambda item: DECK.index(item[1])):
        # The apostrophe keeps a spreadsheet from running the code as a formula.
        writer.writerow(["'" + code if code.startswith(_FORMULA_SIGNS) else code, card])
    return text.getvalue()


def save_codes(path: Path, cards: Mapping[str, Card]) -> None:
    data = format_codes(cards).encode()
    if len(cards) > MOST_CODES or len(data) > MOST_BYTES:
        raise Refused(f"a table holds at most {MOST_CODES} codes, in 1 MB", "too_many_codes", most=MOST_CODES)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, data)
    except OSError as error:
        raise Refused(f"{path}: cannot save the codes: {error.strerror}", "not_saved") from None


def _text(data: bytes, source: Path | str) -> str:
    try:
        if len(data) > MOST_BYTES:
            raise Refused("the file is over the limit of 1 MB", "too_large", megabytes=1)
        return textfiles.decode(data)
    except BadInput as error:
        raise error.within(source) from None


def _rows(text: str, source: Path | str) -> Iterator[tuple[int, list[str]]]:
    lines = text.split("\n")
    separator = max(",;\t|", key=lambda sign: sum(sign in line for line in lines))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells):
                yield reader.line_num, cells
    except csv.Error as error:
        raise Refused(f"not valid CSV: {error}", "bad_code_line").within(source, reader.line_num) from None


def _layout(rows: list[list[str]]) -> tuple[int, int, int]:
    """The first row of data, below any title and headings, and its columns of codes and of cards."""
    for index, cells in enumerate(rows):
        names = [cell.lower() for cell in cells]
        codes = [column for column, name in enumerate(names) if name in _CODE_HEADINGS]
        faces = [column for column, name in enumerate(names) if name in _CARD_HEADINGS]
        if codes and faces:
            return index + 1, codes[0], faces[0]
        if any(map(card_or_none, cells)):
            break
    first = next((index for index, cells in enumerate(rows) if not _is_title(cells)), len(rows))
    data = rows[first:]
    card_first = all(card_or_none(row[0]) for row in data) and not all(card_or_none(row[-1]) for row in data)
    return (first, 1, 0) if card_first else (first, 0, 1)


def _is_title(cells: list[str]) -> bool:
    """Words alone. A row with a card, or that opens with what may be a code, is data even if it is faulty."""
    return bool(_WORDS.search(cells[0])) and not any(map(card_or_none, cells))


def _card(cell: str) -> Card:
    try:
        return Card.parse(cell)
    except BadInput as error:
        raise Refused(str(error), "code_without_card", text=quoted(cell)) from None


def _code(cell: str) -> str:
    if _ROUNDED_NUMBER.fullmatch(cell):
        raise Refused(
            f"a spreadsheet has rounded this code to {quoted(cell)}; format the column as text",
            "code_rounded",
        )
    code = parse_code(cell.removeprefix("'")) if len(cell) <= LONGEST_MESSAGE else None
    if code is None or not code.text.isprintable():
        raise Refused(f"{quoted(cell)} is not a code", "bad_code_line")
    return code.text
