"""Comparing replayed rounds with those in a file of earlier `--json` output.

Only what a release promises is compared, and of that only what the file gives, so an answer may be cut down
by hand. A round's number and times are left out: they shift when a clip is trimmed or encoded again.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from difflib import SequenceMatcher
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from assistant.errors import BadInput
from assistant.textfiles import read_text

MAX_EXPECTED_BYTES = 64 << 20  # Some 50,000 rounds.

Answer = Mapping[str, Any]


class Difference(NamedTuple):
    round: int  # As replayed. For a round that is missing, its place in the file.
    what: str
    expected: str
    got: str

    def __str__(self) -> str:
        return f"Round {self.round}, {self.what}: expected {self.expected}, got {self.got}"


class _Hand(BaseModel):
    cards: list[str] = []
    total: int | None = None
    outcome: str | None = None
    doubled: bool = False


class _Box(BaseModel):
    box: int
    hands: list[_Hand] = []
    net: Decimal | None = None
    multiple: float | None = None


class _Finding(BaseModel):
    kind: str
    box: int | None = None
    boxes: list[int] = []


class _Round(BaseModel):
    status: str = ""
    partial: bool = False
    dealer: _Hand = _Hand()
    boxes: list[_Box] = []
    alerts: list[_Finding] = []
    certain: bool = False
    doubts: list[_Finding] = []


def read_expected(path: Path) -> list[Answer]:
    """An empty file expects no rounds. A line that starts with `#` is a comment."""
    answers = []
    for number, text in enumerate(read_text(path, MAX_EXPECTED_BYTES).split("\n"), 1):
        try:
            answers += [_answer(text)] if text.strip()[:1] not in ("", "#") else []
        except BadInput as error:
            raise error.within(path, number) from None
    return answers


def differences(rounds: Iterable[Answer], expected: Iterable[Answer]) -> list[Difference]:
    found = []
    got, wanted = ([_Round.model_validate(each) for each in side] for side in (rounds, expected))
    for place, wanted_place in _paired(got, wanted):
        if place is None:
            found.append(Difference(wanted_place + 1, "missing", _in_brief(wanted[wanted_place]), "no round"))
        elif wanted_place is None:
            found.append(Difference(place + 1, "extra", "no round", _in_brief(got[place])))
        else:
            found += [Difference(place + 1, *each) for each in _of_round(got[place], wanted[wanted_place])]
    return found


def _answer(text: str) -> Answer:
    advice = "each line should be one round, as `replay --json` prints it"
    try:
        given = json.loads(text.strip())
        is_a_round = isinstance(given, dict) and _Round.model_validate(given).model_fields_set
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        raise BadInput(f"{'.'.join(map(str, fault['loc']))}: {fault['msg'].lower()}") from None
    except (ValueError, RecursionError):
        raise BadInput(f"this is not valid JSON; {advice}") from None
    if not is_a_round:
        raise BadInput(f"this gives nothing to compare; {advice}")
    return dict(given)


def _paired(got: Sequence[_Round], wanted: Sequence[_Round]) -> Iterator[tuple[Any, Any]]:
    """Places in both lists. The dealer's cards line them up, so that one lost round is one difference."""
    ours, theirs = ([tuple(round.dealer.cards) for round in side] for side in (got, wanted))
    if len(got) == len(wanted):
        yield from enumerate(range(len(got)))
        return
    for _, start, end, wanted_start, wanted_end in SequenceMatcher(None, ours, theirs).get_opcodes():
        yield from zip_longest(range(start, end), range(wanted_start, wanted_end))


def _of_round(got: _Round, wanted: _Round) -> Iterator[tuple[str, str, str]]:
    if got.partial != wanted.partial:  # A whole round has no such field.
        yield "partial", _shown(wanted.partial), _shown(got.partial)
    yield from _of_fields("", got, wanted, "status")
    yield from _of_fields("dealer's ", got.dealer, wanted.dealer, "cards", "total")
    if "boxes" in wanted.model_fields_set:
        yield from _of_boxes(got.boxes, wanted.boxes)
    for name in sorted({"alerts", "doubts"} & wanted.model_fields_set):
        ours, theirs = getattr(got, name), getattr(wanted, name)
        pairs = zip(ours, theirs, strict=False)
        if len(ours) != len(theirs) or any(
            any(_of_fields("", *two, *_Finding.model_fields)) for two in pairs
        ):
            yield name, _findings(theirs), _findings(ours)
    yield from _of_fields("", got, wanted, "certain")


def _of_boxes(got: Sequence[_Box], wanted: Sequence[_Box]) -> Iterator[tuple[str, str, str]]:
    ours, theirs = ({box.box: box for box in side} for side in (got, wanted))
    for number in sorted(ours.keys() | theirs.keys()):
        box, answer = ours.get(number), theirs.get(number)
        if (
            not box
            or not answer
            or ("hands" in answer.model_fields_set and len(box.hands) != len(answer.hands))
        ):
            yield f"box {number}", _hands(answer), _hands(box)
        else:
            for count, (hand, its_answer) in enumerate(zip(box.hands, answer.hands, strict=False), 1):
                name = f"box {number}, hand {count}, " if len(box.hands) > 1 else f"box {number}, "
                yield from _of_fields(name, hand, its_answer, *_Hand.model_fields)
        if box and answer:
            yield from _of_fields(f"box {number}, ", box, answer, "net", "multiple")


def _of_fields(owner: str, got: BaseModel, wanted: BaseModel, *names: str) -> Iterator[tuple[str, str, str]]:
    for name in names:
        if name in wanted.model_fields_set and getattr(got, name) != getattr(wanted, name):
            yield owner + name, _shown(getattr(wanted, name)), _shown(getattr(got, name))


def _shown(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:g}"
        case list():
            return " ".join(map(str, value)) or "none"
    return "none" if value is None else str(value)


def _hands(box: _Box | None) -> str:
    return " | ".join(_shown(hand.cards) for hand in box.hands) or "no cards" if box else "no such box"


def _findings(findings: Sequence[_Finding]) -> str:
    places = ([each.box] if each.box else each.boxes for each in findings)
    named = (each.kind + f" (box {_shown(at)})" * bool(at) for each, at in zip(findings, places, strict=True))
    return ", ".join(named) or "none"


def _in_brief(round: _Round) -> str:
    kind = "a partial round" if round.partial else "a round"
    return f"{kind} in which the dealer has {_shown(round.dealer.cards)}" if round.dealer.cards else kind
