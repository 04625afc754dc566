"""Text and TOML files, as people and their editors really save them."""

import codecs
import tomllib
from pathlib import Path
from typing import Any

from assistant.errors import BadInput

MAX_SETTINGS_BYTES = 1 << 20

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # Before UTF-16, whose mark it starts with.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _head(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise BadInput(f"{path}: {(error.strerror or str(error)).lower()}") from None


def is_text(path: Path) -> bool:
    head = _head(path, 4096)
    return b"\0" not in head or any(head.startswith(mark) for mark, _ in _BYTE_ORDER_MARKS)


def read_bytes(path: Path, limit: int) -> bytes:
    data = _head(path, limit + 1)
    if len(data) > limit:
        raise BadInput(f"{path}: the file is over the limit of {limit / (1 << 20):g} MB")
    return data


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any line endings, as text whose lines end in LF."""
    marked = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), None)
    for encoding in [marked] if marked else ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            # Files joined end to end keep their marks, and DOS tools end a file with Ctrl-Z.
            return text.replace("\ufeff", "").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    raise BadInput("this is not a text file; save it as UTF-8")


def read_text(path: Path, limit: int = MAX_SETTINGS_BYTES) -> str:
    data = read_bytes(path, limit)
    try:
        return decode(data)
    except BadInput as error:
        raise error.within(path) from None


def parse_toml(text: str, source: Path | str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise BadInput(f"{source}: the TOML is nested too deeply") from None
    except ValueError as error:
        raise BadInput(f"{source}: not valid TOML: {error}") from None


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), path)
