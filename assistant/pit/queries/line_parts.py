"""A line of the table log as typed parts, so that the pit's pages only translate and draw them.

The parts hold no more than the line does. Lines reach the pit with their hidden faces already masked.
"""

from collections.abc import Iterator
from typing import Literal, TypedDict

from assistant.errors import BadInput
from assistant.game import inputs as i
from assistant.game import money, parse, verbs
from assistant.game.faces import Face, Place
from assistant.game.money import as_number
from assistant.pit.index.alert_types import Alert

PartKind = Literal[
    "verb",  # A word of the table log, to be translated.
    "text",  # Shown as it is.
    "reason",  # A ruling's.
    "card",
    "card_number",
    "amount",
    "wager",  # Insurance, or a side bet.
    "place",  # The box, hand or bettor that an input is for.
    "destination",  # Where a card went.
    "holder",  # The box whose stated hands follow.
    "mark",  # What a statement says beside its cards.
    "question",
    "doubted_card",  # The number of the card that a question is about.
    "debtor",  # The box whose chips a supervisor speaks of.
    "debt_end",
    "mispaid",
    "stacks",  # What a camera saw of them: a word, and perhaps a count after a space.
    "moved",  # An amount and a multiple of the stake, with a space between.
]
Mark = Literal["doubled", "in_turn", "surrendered", "played", "no_cards", "next_hand"]


class Part(TypedDict):
    kind: PartKind
    value: str


def parts_of(line: str) -> list[Part]:
    """A line that this release cannot read is shown as text."""
    try:
        return [part for input in parse(line) for part in _parts(input)]
    except BadInput:
        return [_part("text", line)]


def alert_parts(alert: Alert) -> list[Part] | None:
    """Of the input that raised it, if one did."""
    return parts_of(alert["line"]) if "line" in alert else None


def _part(kind: PartKind, value: object) -> Part:
    return {"kind": kind, "value": str(value)}


def _given(kind: PartKind, *values: object) -> list[Part]:
    return [_part(kind, value) for value in values if value is not None]


def _verbs(*words: str | None) -> list[Part]:
    return _given("verb", *words)


def _cards(*faces: Face | None) -> list[Part]:
    return _given("card", *faces)


def _mark(mark: Mark) -> Part:
    return _part("mark", mark)


def _parts(input: i.Input) -> list[Part]:
    return _of_play(input) or _of_wager(input) or _of_correction(input) or _of_table(input)


def _of_play(input: i.Input) -> list[Part] | None:
    match input:
        case i.Draw(place=place, guesses=(one, other)):  # It is one card, on which the readers disagree.
            return [*_cards(one), _part("text", "/"), *_cards(other), *_given("destination", place)]
        case i.Draw(face, place, guesses=guesses):
            return [*_cards(*guesses or [face]), *_given("destination", place)]
        case i.Decision(kind, place, seen):
            return [*_verbs("seen" if seen else None, kind), *_given("place", place)]
        case i.Insurance(box, bettor) | i.Decline(box, bettor):
            return [*_verbs(verbs.of_key(input)), _part("place", i.who(box, bettor))]
        case i.Turn(face):
            return [*_verbs("turn"), *_cards(face)]
        case i.Burn(faces):
            return [*_verbs("burn"), *_cards(*faces)]
        case i.Disagreement(number, faces):
            return [*_verbs("disagree"), _part("card_number", number), *_cards(*faces)]
        case i.DuplicateTag(number):
            return [*_verbs("repeated"), _part("card_number", number)]
        case i.Checked(boxes):
            return [*_verbs("checked"), *_given("place", *map(Place, boxes))]
        case i.Unclear(kind, number):
            return [*_verbs("unclear"), _part("question", kind), _part("doubted_card", number)]
    return None


def _of_wager(input: i.Input) -> list[Part] | None:
    match input:
        case i.Bet(box, amount) | i.Behind(box, amount):
            return [*_verbs(verbs.of_key(input)), _part("place", box), *_amounts(amount)]
        case i.Stake(box, bettor, amount, bet, verb):
            return [
                *_verbs(verb),
                _part("place", i.who(box, bettor)),
                *_given("wager", bet),
                *_amounts(amount),
            ]
        case i.Side(box, bet, amount):
            return [*_verbs("side"), _part("place", box), _part("wager", bet), *_amounts(amount)]
        case i.Confirm():
            return [*_verbs("confirm"), *_given("place", input.box)]
        case i.Clear(box, bettor, wager):
            seen = "seen" if input.by_reader else None
            return [*_verbs(seen, "clear"), _part("place", i.who(box, bettor)), *_given("wager", wager)]
        case i.StacksFinal():
            return [*_verbs("stacks"), _part("stacks", "final")]
        case i.Stacks(box, _, added, given):
            moves = {"added": added, "given": max(given, 0), "taken": max(-given, 0)}
            counted = (_part("stacks", f"{move} {count}") for move, count in moves.items() if count)
            return [*_verbs("stacks"), _part("place", box), *counted, *_given("stacks", *input.marks)]
    return None


def _amounts(*amounts: int | None) -> list[Part]:
    return [_part("amount", money(amount)) for amount in amounts if amount is not None]


def _of_correction(input: i.Input) -> list[Part] | None:
    match input:
        case i.SetFace(number, face):
            return [*_verbs(verbs.of_correction(input)), _part("card_number", number), *_cards(face)]
        case i.SetPlace(number, place):
            verb = verbs.of_correction(input)
            return [*_verbs(verb), _part("card_number", number), _part("destination", place)]
        case i.Insertion(number, draw, after):
            return [
                *_verbs("insert", "after" if after else None),
                _part("card_number", number),
                *_parts(draw),
            ]
        case i.Removal(kind, number):
            return [*_verbs(kind), _part("card_number", number)]
        case i.LateInput(late, before):
            when = [*_verbs("before"), _part("card_number", before)] if before else []
            return [*_verbs("did"), *_parts(late), *when]
        case i.Retraction(place):
            return [*_verbs("retract"), _part("place", place)]
        case i.Holds(by_reader=seen):
            return [*_verbs("seen" if seen else None), *_statement(input)]
        case i.Pair(box, face):
            return [*_verbs("pair"), _part("place", box), *_cards(face)]
        case i.Dismissal(question):
            return [*_verbs("ok"), _part("question", question)]
        case i.Answer(input=i.Stacks() | i.StacksFinal() as stacks):
            return _parts(stacks)
        case i.Answer(input=answer):
            return [*_verbs("answer"), *_parts(answer)]
    return None


def _statement(holds: i.Holds) -> Iterator[Part]:
    for position, box in enumerate(holds.boxes):
        if position:
            yield _part("text", "·")
        yield _part("holder", Place(box.box))
        for index, hand in enumerate(box.hands):
            if index:
                yield _mark("next_hand")
            yield from _cards(*hand.faces) or [_mark("no_cards")]
            if hand.doubled:
                yield _mark("doubled")
            if hand.in_turn:
                yield _mark("in_turn")
        if box.surrendered is not None:
            yield _mark("surrendered" if box.surrendered else "played")


def _of_table(input: i.Input) -> list[Part]:
    match input:
        case i.Ruling(kind, reason=reason, faces=faces, amendment=amendment):
            amended = _parts(amendment) if amendment else []
            return [*_verbs(kind), *_cards(*faces), *amended, _part("reason", reason)]
        case i.DebtClosed(box=box, how=how):
            return [_part("debtor", box), _part("debt_end", how)]
        case i.ChipsMoved(box=box, gain=gain):
            return [_part("debtor", box), _part("moved", f"{gain.amount} {as_number(gain.stakes)}")]
        case i.Mispaid(box=box, struck=struck):
            return [_part("debtor", box), _part("mispaid", "entered_struck" if struck else "entered")]
        case i.StateChange(state):
            return _verbs("table", state)
        case i.DealerChange(name):
            return [*_verbs("dealer"), _part("text", name)]
        case i.Limits(least, most, bet):
            return [*_verbs("limits"), *_given("wager", bet), *_amounts(least, most)]
        case i.RulesChange():
            return _verbs("rules")
        case i.Check(action, face):
            return [*_verbs("check"), _part("text", action), *_cards(face)]
        case i.BurnDue():
            return _verbs("burn_next")
        case i.NO_BURN:
            return _verbs("burn_none")
        case i.LAST_OFF:
            return _verbs("last_off")
        case i.SWEEP_UNSEEN:
            return _verbs("sweep", "unseen")
        case i.Repeat(reclaim=True):
            return _verbs("next")
        case i.RefusedLine():
            return _verbs("refused")
        case i.Signal() | i.Shuffle() | i.Repeat():
            return _verbs(str(input))  # Each is one word.
    return [_part("text", input)]
