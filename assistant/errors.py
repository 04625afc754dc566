"""The one error that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path


class BadInput(ValueError):
    """Something that a user supplied cannot be used. The message names the cause."""

    def within(self, source: Path | str, line: int | None = None) -> "BadInput":
        """The same complaint, saying where it was found."""
        return BadInput(f"{_place(source, line)}: {self}")


class Refused(BadInput):
    """Bad input with a code, by which a page words it in its own language, and values for the blanks."""

    def __init__(self, message: str, cause: str, **values: object) -> None:
        super().__init__(message)
        self.cause, self.values = cause, values

    def within(self, source: Path | str, line: int | None = None) -> "Refused":
        values = {**self.values, "file": source} | ({} if line is None else {"line": line})
        return Refused(f"{_place(source, line)}: {self}", self.cause, **values)


def _place(source: Path | str, line: int | None) -> str:
    return str(source) if line is None else f"{source}, line {line}"


def quoted(text: str, longest: int = 40) -> str:
    """Users' text, made short and harmless enough for a message."""
    return repr(text if len(text) <= longest else text[:longest] + "…")


def did_you_mean(word: str, valid: Iterable[str]) -> str:
    """The end of a message that offers the nearest valid spelling, or nothing if none is near."""
    nearest = get_close_matches(word[:80].lower(), list(valid), n=1, cutoff=0.5)
    return f"; did you mean {nearest[0]!r}?" if nearest else ""
