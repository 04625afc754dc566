"""Each numbered correction as edits of the script: one for each moment at which it may have happened."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from assistant.game import inputs as i
from assistant.game.faces import Place
from assistant.game.hands import Dealt
from assistant.game.play.script import Mark, Script, Step, input_id
from assistant.game.play.state import RoundState

MAX_POSITIONS = 8  # Tried between two cards: as many as the keys that can lie there.
MAX_POSITIONS_ANYWHERE = 60  # Tried for a key that names no card: as many as the play of a full table has.


class Edit(NamedTuple):
    script: Script
    slip: int | None = None  # From this step on, keys may have been booked to the wrong hand.
    needs: int | None = None  # The id of a step that must fit, or the edit makes no sense.
    position: int = 0  # Which of the moments it is.
    late: bool = False  # The key came after its card, and the later press is taken out.


def is_edit(input: i.Input, felt: RoundState) -> bool:
    if isinstance(input, i.Clear):
        return input.whole_box and bool(felt.cards)
    numbered = i.SetFace | i.SetPlace | i.Insertion | i.Removal | i.LateInput | i.Retraction
    return isinstance(input, numbered) or input == i.RECLAIM


def edits_of(
    script: Script, felt: RoundState, correction: i.Input, id: int, first_format: bool
) -> list[Edit]:
    """There are none if the correction names something that is not there."""
    card = felt.card(getattr(correction, "number", None))
    read = card if card and any(step.id == card.id for step in script) else None  # Not only stated.
    match correction:
        case i.SetFace(_, face) if read:
            named = edited(script, read.id, lambda draw: draw.named(face), "fixed")
            return [Edit(named, None if first_format else index_of(script, read.id))]
        case i.SetPlace(_, place, sideways) if read:
            moved = edited(script, read.id, lambda draw: replace(draw, place=place, sideways=sideways))
            return [Edit(moved, index_of(script, read.id))]
        case i.Removal(kind) if read:
            return [_without(script, felt, index_of(script, read.id), kind)]
        case i.Insertion():
            step = Step(id, correction.draw, "fixed" if first_format else "added")
            return list(_with_card(script, felt, correction, step))
        case i.LateInput(i.Decision() as key, before):
            return list(_with_key(script, felt, Step(id, key, "" if first_format else "late"), before))
        case i.LateInput(forgotten):
            return _with_forgotten(script, felt, Step(id, forgotten))
        case i.Retraction(place):
            return _without_key(script, felt, place)
        case i.Clear(box) if box in felt.boxes:
            return [_before_deal(_without_box(script, box), felt, [Step(id, correction)])]
        case i.RECLAIM if felt.carryover.spare and not felt.reclaimed:
            return [_before_deal(script, felt, [Step(id, correction), *felt.carryover.spare])]
    return []


def edited(script: Script, id: int, edit: Callable[[i.Draw], i.Draw], mark: Mark = "") -> Script:
    return [
        Step(id, edit(step.input), step.mark if step.mark == "added" else mark or step.mark)
        if step.id == id and isinstance(step.input, i.Draw)
        else step
        for step in script
    ]


def letting_stand(script: Script, id: int) -> Edit:
    at = index_of(script, id)
    return Edit([*script[:at], script[at]._replace(mark="forced"), *script[at + 1 :]], at + 1, id)


def misnamed_key(
    script: Script, felt: RoundState, key: i.Decision, before: int | None, id: int
) -> Iterator[Edit]:
    """For a forgotten key that does not fit where it is said to belong.

    With no card named, it came earlier than the end. A Stand for a hand that had already ended names either
    the wrong card or the wrong hand, and both are tried.
    """
    if before and (key.kind != "stand" or not felt.card(before)):
        return
    moments = _between_cards(script, felt, before or len(felt.cards) + 1)
    for position, at in enumerate(moments if before else ()):
        yield from _key_at(script, Step(id, i.Decision(key.kind), "late"), at, position)
    named = Step(id, replace(key, seen=any(card.draw.place for card in felt.cards)), "late")
    for position, at in enumerate(range(moments[-1] - 1, 0, -1)[:MAX_POSITIONS_ANYWHERE], MAX_POSITIONS):
        yield from _key_at(script, named, at, position)


def end_of_play(script: Script) -> int:
    """Where a forgotten last card or key belongs: before the round was closed."""
    return next(
        (at for at, step in enumerate(script) if step.input in (i.SWEEP, i.SWEEP_UNSEEN, i.ABANDON)),
        len(script),
    )


def index_of(script: Script, id: int) -> int:
    """Of the step with this id or, for a card that a statement brought, of that statement."""
    steps = {step.id: at for at, step in reversed(list(enumerate(script)))}
    return steps[id if id in steps else input_id(id)]


def _between_cards(script: Script, felt: RoundState, number: int) -> range:
    """The positions between a card and the one before it, latest first."""
    card, earlier = felt.card(number), felt.card(number - 1)
    last = index_of(script, card.id) if card else end_of_play(script)
    first = min(index_of(script, earlier.id) + 1, last) if earlier else last
    return range(last, first - 1, -1)[:MAX_POSITIONS]


def _without(script: Script, felt: RoundState, at: int, kind: str) -> Edit:
    if kind == "exposed" and felt.rules.exposed_card == "offer":
        return Edit(script.copy())
    burned = [] if kind in ("drop", "withdraw") else [script[at]._replace(mark="discarded")]
    return Edit(script[:at] + burned + script[at + 1 :], at)


def _without_box(script: Script, number: int) -> Script:
    return [
        step._replace(input=step.input.without(number)) if isinstance(step.input, i.Holds) else step
        for step in script
        if getattr(step.input, "box", None) != number
    ]


def _with_card(script: Script, felt: RoundState, insertion: i.Insertion, step: Step) -> Iterator[Edit]:
    number = insertion.number + insertion.after
    if number <= len(felt.cards) + 1:
        moments = _between_cards(script, felt, number)
        for position, at in enumerate(reversed(moments) if insertion.after else moments):
            yield Edit([*script[:at], step, *script[at:]], at, position=position)


def _with_key(script: Script, felt: RoundState, step: Step, before: int | None) -> Iterator[Edit]:
    card: Dealt | None = felt.card(before)
    if before and not card:
        return
    if card and card.draw.place and isinstance(step.input, i.Decision) and step.input.kind != "hit":
        step = step._replace(input=replace(step.input, seen=True))  # The hands before it have stood.
    for position, at in enumerate(_between_cards(script, felt, before or len(felt.cards) + 1)):
        yield from _key_at(script, step, at, position)


def _key_at(script: Script, step: Step, at: int, position: int) -> Iterator[Edit]:
    """The key may also have come late, and then it must not count twice."""
    assert isinstance(step.input, i.Decision)
    head, tail = [*script[:at], step], script[at:]
    keys = [(n, later.input) for n, later in enumerate(tail) if isinstance(later.input, i.Decision)]
    if keys and keys[0][1].kind == step.input.kind and keys[0][0] > 0:
        late = keys[0][0]
        yield Edit(head + tail[:late] + tail[late + 1 :], at + 1, step.id, position, late=True)
    yield Edit(head + tail, at + 1, step.id, position)


def _with_forgotten(script: Script, felt: RoundState, step: Step) -> list[Edit]:
    forgotten = step.input
    script = [
        each for each in script if not (each.mark in ("refused", "rejected") and each.input == forgotten)
    ]
    if isinstance(forgotten, i.Shuffle):
        return [Edit([step, *script])]
    if isinstance(forgotten, i.Bet):
        return [] if forgotten.box in felt.boxes else [_before_deal(script, felt, [step])]
    assert isinstance(forgotten, i.Insurance | i.Behind | i.Side)
    box = felt.boxes.get(forgotten.box)
    if not box or not box.hands:
        return []
    if isinstance(forgotten, i.Insurance):
        after = [card.id for card in (*box.first_cards, *felt.dealer.cards[:1])]
        after += [other.id for other in script if isinstance(other.input, i.Behind)]
        taken_back = i.Clear(forgotten.box, forgotten.bettor, "insurance")
        if any(other.input == taken_back for other in script):
            given = (forgotten.box, forgotten.bettor)
            script = [o for o in script if o.input != taken_back and _insurer(o.input) != given]
    else:
        after = [card.id for card in box.first_cards[:1]]
        after += [other.id for other in script if _same_kind(other.input, forgotten)]
        step = step._replace(mark="forced")
    stated = [
        id for id, holds, _ in script if isinstance(holds, i.Holds) and {0, box.number} & {*holds.numbers}
    ]
    if stated:  # The cards that it rests on may be there only since.
        after += stated
        step = step._replace(mark="forced" if step.mark else "late")
    at = max(index_of(script, id) for id in after) + 1 if after else len(script)
    return [Edit([*script[:at], step, *script[at:]], needs=step.id)]


def _insurer(input: i.Input) -> tuple[int, int] | None:
    return (input.box, input.bettor) if isinstance(input, i.Insurance) else None


def _same_kind(input: i.Input, wager: i.Behind | i.Side) -> bool:
    """Earlier lines that a late wager must follow, to keep bettors' numbers and replace a side bet."""
    if isinstance(input, i.Clear):
        return input.box == wager.box and isinstance(wager, i.Side) and input.wager == wager.bet
    return isinstance(input, i.Behind | i.Side) and type(input) is type(wager) and input.box == wager.box


def _before_deal(script: Script, felt: RoundState, steps: Script) -> Edit:
    at = index_of(script, felt.cards[0].id) if felt.cards else len(script)
    return Edit(script[:at] + steps + script[at:], at, steps[0].id)


def _without_key(script: Script, felt: RoundState, place: Place) -> list[Edit]:
    wanted = Place(place.box, place.hand or 1)
    unused = {step.id for step in felt.lapsed + felt.ignored}
    for at in reversed(range(len(script))):
        step = script[at]
        if isinstance(step.input, i.Decision) and step.input.place == wanted and step.id not in unused:
            return [Edit(script[:at] + script[at + 1 :], at)]
    return []
