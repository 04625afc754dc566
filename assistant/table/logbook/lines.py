"""The logbook's lines of the table log."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, get_args

from assistant.errors import BadInput
from assistant.game.money import parse_gain, short_money
from assistant.game.words import Words, plain_text

Reason = Literal["dispute", "fill", "buy-in", "cards", "relief"]
CallStep = Literal["coming", "done"]
MispayEnd = Literal["recovered", "repaid", "written-off"]

MAX_TEXT = 500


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

    def __str__(self) -> str:
        amounts = "due", short_money(self.due), "paid", short_money(self.paid)
        return _line("incident", self.round, "mispay", self.box, *amounts, self.end, self.text)


@dataclass(frozen=True, slots=True)
class Remark(LogbookLine):
    """An incident that moved no money."""

    round: int | None
    kind: Literal["complaint", "note"]
    text: str

    def __str__(self) -> str:
        return _line("incident", self.round, self.kind, self.text)


@dataclass(frozen=True, slots=True)
class Strike(LogbookLine):
    """Strikes out an incident, which stays on record."""

    incident: str  # The start of its entry's hash.
    reason: str

    def __str__(self) -> str:
        return _line("strike", self.incident, "because", self.reason)


@dataclass(frozen=True, slots=True)
class Acknowledgement(LogbookLine):
    alert: str  # The pit's id for it.
    comment: str = ""

    def __str__(self) -> str:
        return _line("acknowledge", self.alert, self.comment)


def parse_logbook(text: str) -> LogbookLine:
    """`text` starts with one of `TOPICS`, and has no comment."""
    first, *rest = text.split()
    usage, read = TOPICS[first.lower()]
    words = Words(rest, f"{first.lower()} {usage}")
    line = read(words)
    words.end()
    return line


def _call(words: Words) -> Call:
    return Call(words.one_of(get_args(Reason)), words.one_of(get_args(CallStep)) if words.left else None)


def _incident(words: Words) -> Mispay | Remark:
    round = words.number("a round's number") if words.left and words.left[0].isdigit() else None
    kind = words.one_of(("mispay", "complaint", "note"))
    if kind != "mispay":
        return Remark(round, "note" if kind == "note" else "complaint", words.text(MAX_TEXT))
    words.usage = "incident [ROUND] mispay BOX due GAIN paid GAIN recovered|repaid|written-off [TEXT]"
    box, due, paid = words.box(), _gain(words, "due"), _gain(words, "paid")
    end: MispayEnd = words.one_of(get_args(MispayEnd))
    if due == paid:
        raise BadInput("what was paid is what was due, so that is no mispay")
    if end == ("recovered" if paid < due else "repaid"):
        raise BadInput("an overpayment is `recovered`, and an underpayment is `repaid`")
    return Mispay(round, box, due, paid, end, _any_text(words))


def _gain(words: Words, name: str) -> int:
    words.one_of((name,))
    gain = parse_gain(words.word())
    if gain.stakes:
        raise BadInput("give a mispay's amounts in money")
    return gain.amount


def _strike(words: Words) -> Strike:
    incident = _id(words)
    words.one_of(("because",))
    return Strike(incident, words.text(MAX_TEXT))


def _id(words: Words) -> str:
    return plain_text(words.word(), 200)


def _any_text(words: Words) -> str:
    return words.text(MAX_TEXT) if words.left else ""


def _line(*parts: object) -> str:
    return " ".join(str(part) for part in parts if part)


TOPICS: dict[str, tuple[str, Callable[[Words], LogbookLine]]] = {
    "call": ("REASON [coming|done]", _call),
    "incident": ("[ROUND] mispay|complaint|note …", _incident),
    "strike": ("INCIDENT because REASON", _strike),
    "acknowledge": ("ALERT [COMMENT]", lambda words: Acknowledgement(_id(words), _any_text(words))),
}
