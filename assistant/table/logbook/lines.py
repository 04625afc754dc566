"""The logbook's lines of the table log.

A line from the pit may reach its table hours after it was given, so it can say when that was: `at TIME`.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal, get_args

from assistant.errors import BadInput, quoted
from assistant.game.inputs import WagerName
from assistant.game.kinds import MispayEnd
from assistant.game.mispay_notation import MISPAY_USAGE, mispay_terms
from assistant.game.money import short_money
from assistant.game.words import Words, plain_text
from assistant.store.journal.entries import Entry

Reason = Literal["dispute", "fill", "buy-in", "cards", "relief"]
CallStep = Literal["coming", "done"]
Ending = Literal["taken_back", "answered", "replaced"]  # Why an acknowledged alert no longer stands.

MAX_TEXT = 500
HASH_SIGN = "＃"  # Stands for "#" in a person's words, where that would begin a comment.


class LogbookLine:
    pass


@dataclass(frozen=True, slots=True)
class Call(LogbookLine):
    reason: Reason
    step: CallStep | None = None

    def __str__(self) -> str:
        return _line("call", self.reason, self.step)


@dataclass(frozen=True, slots=True)
class Mispay(LogbookLine):
    """`due` and `paid` are what the box gains, so a stake that is taken is below zero."""

    round: int | None
    box: int
    due: int
    paid: int
    end: MispayEnd
    text: str = ""
    at: datetime | None = None
    wager: WagerName | None = None

    def __str__(self) -> str:
        amounts = (
            self.wager and f"on {self.wager}",
            "due",
            short_money(self.due),
            "paid",
            short_money(self.paid),
        )
        return _line("incident", self.at, self.round, "mispay", self.box, *amounts, self.end, self.text)


@dataclass(frozen=True, slots=True)
class Remark(LogbookLine):
    """An incident that moved no money."""

    round: int | None
    kind: Literal["complaint", "note"]
    text: str
    at: datetime | None = None

    def __str__(self) -> str:
        return _line("incident", self.at, self.round, self.kind, self.text)


@dataclass(frozen=True, slots=True)
class Strike(LogbookLine):
    """Strikes out an incident, which stays on record."""

    incident: str  # The start of its entry's hash.
    reason: str
    at: datetime | None = None

    def __str__(self) -> str:
        return _line("strike", self.at, self.incident, "because", self.reason)


@dataclass(frozen=True, slots=True)
class Acknowledgement(LogbookLine):
    alert: str  # The pit's id for it.
    comment: str = ""
    ended: Ending | None = None  # The alert has gone since, so one that bears its id again is unseen.
    at: datetime | None = None

    def __str__(self) -> str:
        return _line("acknowledge", self.at, self.ended, self.alert, self.comment)


Dated = Mispay | Remark | Strike | Acknowledgement


def parse_logbook(text: str) -> LogbookLine:
    """`text` starts with one of `TOPICS`, and has no comment."""
    first, *rest = text.split()
    usage, read = TOPICS[first.lower()]
    words = Words(rest, f"{first.lower()} {usage}")
    line = read(words)
    words.end()
    return line


def check_new(line: LogbookLine) -> None:
    """Journals hold mispays with no round, but a ruling cannot allow for the chips of one."""
    if isinstance(line, Mispay) and line.round is None:
        raise BadInput("a mispay needs its round, as in `incident 12 mispay …`")


def given_at(entry: Entry) -> datetime:
    line = parse_logbook(entry.text) if entry.kind == "logbook" else None
    return line.at if isinstance(line, Dated) and line.at else datetime.fromisoformat(entry.time)


def _call(words: Words) -> Call:
    return Call(words.one_of(get_args(Reason)), words.one_of(get_args(CallStep)) if words.left else None)


def _incident(words: Words) -> Mispay | Remark:
    at = _time(words)
    round = words.number("a round's number") if words.left and words.left[0].isdigit() else None
    kind = words.one_of(("mispay", "complaint", "note"))
    if kind != "mispay":
        return Remark(round, "note" if kind == "note" else "complaint", _text(words), at)
    words.usage = f"incident ROUND mispay {MISPAY_USAGE} [TEXT]"
    box, wager, due, paid, end = mispay_terms(words)
    return Mispay(round, box, due, paid, end, _any_text(words), at, wager)


def _strike(words: Words) -> Strike:
    at, incident = _time(words), _id(words)
    words.one_of(("because",))
    return Strike(incident, _text(words), at)


def _acknowledgement(words: Words) -> Acknowledgement:
    at = _time(words)
    ended = next((ending for ending in get_args(Ending) if words.skip(ending)), None)
    return Acknowledgement(_id(words), _any_text(words), ended, at)


def _time(words: Words) -> datetime | None:
    if not words.skip("at"):
        return None
    word = words.word()
    with suppress(ValueError):
        if (time := datetime.fromisoformat(word)).tzinfo and 2000 <= time.year < 2200:
            return time
    raise BadInput(f"{quoted(word)} is not a time with its zone, such as 2026-03-14T21:05:00Z")


def _id(words: Words) -> str:
    return plain_text(words.word(), 200)


def _text(words: Words) -> str:
    return words.text(MAX_TEXT).replace(HASH_SIGN, "#")


def _any_text(words: Words) -> str:
    return _text(words) if words.left else ""


def _line(*parts: object) -> str:
    words = (_at(part) if isinstance(part, datetime) else str(part) for part in parts if part)
    return " ".join(words).replace("#", HASH_SIGN)


def _at(time: datetime) -> str:
    return "at " + time.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


TOPICS: dict[str, tuple[str, Callable[[Words], LogbookLine]]] = {
    "call": ("REASON [coming|done]", _call),
    "incident": ("[ROUND] mispay|complaint|note …", _incident),
    "strike": ("INCIDENT because REASON", _strike),
    "acknowledge": ("ALERT [COMMENT]", _acknowledgement),
}
