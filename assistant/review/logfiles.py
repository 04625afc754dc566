"""Reading table logs and keys files."""

import re
from pathlib import Path
from typing import NamedTuple

from assistant.errors import BadInput, quoted
from assistant.table.lines import parse_line
from assistant.textfiles import read_text

MAX_LOG_BYTES = 32 << 20  # Some 250,000 rounds: a year at one table.

_TIMED = re.compile(r"(\d{1,7}(?:[.,]\d{1,9})?)s?[\s;,]+(\S.*)")


class Line(NamedTuple):
    file: Path
    number: int
    text: str
    at: float = 0.0

    def complaint(self, error: BadInput) -> BadInput:
        return error.within(self.file, self.number)


def read_log(path: Path) -> list[Line]:
    """The lines that say something. Each is parsed only when it is played, under the rules then in force."""
    lines = _lines(path)
    if not lines:
        raise BadInput(f"{path}: the file is empty; a table log has one command a line")
    return lines


def read_keys(path: Path) -> list[Line]:
    """In order of time, and checked now, so that a typing error does not wait for an hour of video."""
    keys = []
    for line in _lines(path):
        try:
            timed = _TIMED.fullmatch(line.text)
            if not timed:
                raise BadInput(f"{quoted(line.text)} should be seconds and a command, as in '12.40 stand'")
            parse_line(timed[2])
        except BadInput as error:
            raise line.complaint(error) from None
        keys.append(line._replace(text=timed[2], at=float(timed[1].replace(",", "."))))
    return sorted(keys, key=lambda key: key.at)


def _lines(path: Path) -> list[Line]:
    texts = (text.strip() for text in read_text(path, MAX_LOG_BYTES).split("\n"))
    return [Line(path, number, text) for number, text in enumerate(texts, 1) if text and text[0] != "#"]
