"""Text and TOML files, as people and their editors really save them."""

import math
import tomllib
from pathlib import Path
from typing import Any

from assistant.errors import BadInput

MAX_SETTINGS_BYTES = 1 << 20

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]  # In order of preference.
_SAMPLE_BYTES = 4096


def _head(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise BadInput(f"{path}: {(error.strerror or str(error)).lower()}") from None


def _as_text(data: bytes) -> str | None:
    from charset_normalizer import from_bytes  # Slow to import, and many commands read no text.

    # The library's scores are made for prose: they refuse "5€" in Windows-1252, and prefer "Aâ™ " to "A♠".
    # So no threshold rules an encoding out, and our own order chooses among those that fit.
    fitting = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    match = min(fitting, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    return None if match is None or "\0" in str(match) else str(match)


def is_text(path: Path) -> bool:
    head = _head(path, _SAMPLE_BYTES)
    # The sample may end inside a character, which takes up to four bytes.
    return any(_as_text(head[: _SAMPLE_BYTES - cut]) is not None for cut in range(4))


def read_bytes(path: Path, limit: int) -> bytes:
    data = _head(path, limit + 1)
    if len(data) > limit:
        raise BadInput(f"{path}: the file is over the limit of {limit / (1 << 20):g} MB")
    return data


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any line endings, as text whose lines end in LF."""
    text = _as_text(data)
    if text is None:
        raise BadInput("this is not a text file; save it as UTF-8")
    # Files joined end to end keep their byte-order marks, and DOS tools end a file with Ctrl-Z.
    return text.replace("\ufeff", "").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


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
