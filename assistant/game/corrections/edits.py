"""Each correction as an edit of the script. One that names something that is not there gives None.

A correction that shifts the cards leaves a doubt about the keys pressed after the slip: the croupier may have
meant the hand that the screen showed, or the hand that was really playing. So the script is read both
ways, and the likelier round is kept. `fix` has no such doubt: each decision stays with its hand.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from assistant.game import inputs as i
from assistant.game.corrections.unlikely_play import implausibility
from assistant.game.faces import Place
from assistant.game.hands import Dealt
from assistant.game.kinds import (
    Fault,
)
from assistant.game.play.fold import fold
from assistant.game.play.script import Mark, Script, Step, unpinned
from assistant.game.play.state import RoundState

MAX_POSITIONS = 8  # Tried for one correction: as many as the keys that can lie between two cards.


def is_correction(input: i.Input, felt: RoundState) -> bool:
    if isinstance(input, i.Clear):
        return input.whole_box and bool(felt.cards)
    return isinstance(
        input, i.SetFace | i.SetPlace | i.Insertion | i.Removal | i.LateInput | i.Retraction
    ) or (input == i.RECLAIM)


def fault_of(correction: i.Input) -> Fault | None:
    """Who slipped, where the kind of correction tells."""
    match correction:
        case i.SetFace() | i.Insertion() | i.Removal(kind="drop"):
            return "reader"
        case i.Removal():
            return "dealing"
        case i.LateInput(input=i.Decision(kind="hit")) | i.SetPlace():
            return None
    return "keypad"


def card_at(felt: RoundState, number: int | None) -> Dealt | None:
    return felt.cards[number - 1] if number and number <= len(felt.cards) else None


def corrected(script: Script, felt: RoundState, correction: i.Input, id: int) -> Script | None:
    match correction:
        case i.SetFace(number, face) if card := card_at(felt, number):
            return edited(script, card.id, lambda draw: draw.named(face), "fixed")
        case i.SetPlace(number, place, sideways) if card := card_at(felt, number):
            moved = edited(script, card.id, lambda draw: replace(draw, place=place, sideways=sideways))
            return _likeliest(felt, _readings(moved, _index(script, card.id)))
        case i.Removal(kind, number) if card := card_at(felt, number):
            return _without(script, felt, _index(script, card.id), kind)
        case i.Insertion():
            return _with_card(script, felt, correction, id)
        case i.LateInput(i.Decision() as decision, before):
            return _with_decision(script, felt, Step(id, decision), before)
        case i.LateInput(omitted):
            return _with_omitted(script, felt, Step(id, omitted))
        case i.Retraction(place):
            return _without_decision(script, felt, place)
        case i.Clear(box) if box in felt.boxes:
            kept = [step for step in script if getattr(step.input, "box", None) != box]
            return _before_deal(kept, felt, [Step(id, correction)])
        case i.RECLAIM if felt.carryover.spare and not felt.reclaimed:
            return _before_deal(script, felt, [Step(id, correction), *felt.carryover.spare])
    return None


def edited(script: Script, id: int, edit: Callable[[i.Draw], i.Draw], mark: Mark = "") -> Script:
    return [
        Step(id, edit(step.input), mark or step.mark)
        if step.id == id and isinstance(step.input, i.Draw)
        else step
        for step in script
    ]


def let_stand(script: Script, felt: RoundState, id: int) -> Script | None:
    at = _index(script, id)
    forced = [*script[:at], script[at]._replace(mark="forced"), *script[at + 1 :]]
    chosen = _likeliest(felt, _readings(forced, at + 1), needs=id)
    return chosen if chosen and _fold(chosen, felt).alerts != felt.alerts else None


def end_of_play(script: Script) -> int:
    """Where a forgotten last card or key belongs: before the round was closed."""
    return next((at for at, step in enumerate(script) if step.input in (i.SWEEP, i.ABANDON)), len(script))


def _index(script: Script, id: int) -> int:
    return next(at for at, step in enumerate(script) if step.id == id)


def _fold(script: Script, felt: RoundState) -> RoundState:
    return fold(script, felt.rules, felt.carryover)


def _readings(script: Script, slip: int) -> Iterator[Script]:
    """The later keys stay with their hands, or go to whichever hand is then in turn."""
    yield script
    loose = script[:slip] + [unpinned(step) for step in script[slip:]]
    if loose != script:
        yield loose


def _likeliest(felt: RoundState, readings: Iterable[Script], needs: int | None = None) -> Script | None:
    """The first of the least strange readings, among those in which step `needs` fits."""
    best, least = None, 0
    for script in readings:
        trial = _fold(script, felt)
        if all(step.id != needs for step in trial.lapsed + trial.ignored):
            score = implausibility(trial)
            if best is None or score < least:
                best, least = script, score
    return best


def _gaps(script: Script, felt: RoundState, number: int) -> range:
    """The positions between a card and the one before it, latest first."""
    card, earlier = card_at(felt, number), card_at(felt, number - 1)
    last = _index(script, card.id) if card else end_of_play(script)
    first = min(_index(script, earlier.id) + 1, last) if earlier else last
    return range(last, first - 1, -1)[:MAX_POSITIONS]


def _without(script: Script, felt: RoundState, at: int, kind: str) -> Script | None:
    if kind == "exposed" and felt.rules.exposed_card == "offer":
        return script.copy()
    burned = [] if kind == "drop" else [script[at]._replace(mark="discarded")]
    return _likeliest(felt, _readings(script[:at] + burned + script[at + 1 :], at))


def _with_card(script: Script, felt: RoundState, insertion: i.Insertion, id: int) -> Script | None:
    number = insertion.number + insertion.after
    if number > len(felt.cards) + 1:
        return None
    step, gaps = Step(id, insertion.draw, "fixed"), _gaps(script, felt, number)
    order = reversed(gaps) if insertion.after else gaps
    return _likeliest(felt, (r for at in order for r in _readings([*script[:at], step, *script[at:]], at)))


def _with_decision(script: Script, felt: RoundState, step: Step, before: int | None) -> Script | None:
    card = card_at(felt, before)
    if before and not card:
        return None
    if card and card.draw.place and isinstance(step.input, i.Decision) and step.input.kind != "hit":
        step = step._replace(input=replace(step.input, seen=True))  # The hands before it have stood.
    gaps = _gaps(script, felt, before or len(felt.cards) + 1)
    return _likeliest(felt, (r for at in gaps for r in _decision_readings(script, step, at)), needs=step.id)


def _decision_readings(script: Script, step: Step, at: int) -> Iterator[Script]:
    """The key may also have come late, and then it must not count twice."""
    assert isinstance(step.input, i.Decision)
    head, tail = [*script[:at], step], script[at:]
    keys = [(n, later.input) for n, later in enumerate(tail) if isinstance(later.input, i.Decision)]
    if keys and keys[0][1].kind == step.input.kind and keys[0][0] > 0:
        late = keys[0][0]
        yield from _readings(head + tail[:late] + tail[late + 1 :], at + 1)
    yield from _readings(head + tail, at + 1)


def _with_omitted(script: Script, felt: RoundState, step: Step) -> Script | None:
    omitted = step.input
    script = [other for other in script if not (other.mark == "refused" and other.input == omitted)]
    if isinstance(omitted, i.Shuffle):
        return [step, *script]
    if isinstance(omitted, i.Bet):
        return None if omitted.box in felt.boxes else _before_deal(script, felt, [step])
    assert isinstance(omitted, i.Insurance | i.Behind | i.Side)
    box = felt.boxes.get(omitted.box)
    if not box or not box.hands:
        return None
    if isinstance(omitted, i.Insurance):
        after = [card.id for card in (*box.first_cards, *felt.dealer.cards[:1])]
        after += [other.id for other in script if isinstance(other.input, i.Behind)]
        taken_back = i.Clear(omitted.box, omitted.bettor, "insurance")
        if any(other.input == taken_back for other in script):
            given = (omitted.box, omitted.bettor)
            script = [o for o in script if o.input != taken_back and _insurer(o.input) != given]
    else:
        after = [card.id for card in box.first_cards[:1]]
        after += [other.id for other in script if _same_kind(other.input, omitted)]
        step = step._replace(mark="forced")
    at = max(_index(script, id) for id in after) + 1 if after else len(script)
    return _likeliest(felt, [[*script[:at], step, *script[at:]]], needs=step.id)


def _insurer(input: i.Input) -> tuple[int, int] | None:
    return (input.box, input.bettor) if isinstance(input, i.Insurance) else None


def _same_kind(input: i.Input, wager: i.Behind | i.Side) -> bool:
    """Earlier lines that a late wager must follow, to keep bettors' numbers and replace a side bet."""
    if isinstance(input, i.Clear):
        return input.box == wager.box and isinstance(wager, i.Side) and input.wager == wager.bet
    return isinstance(input, i.Behind | i.Side) and type(input) is type(wager) and input.box == wager.box


def _before_deal(script: Script, felt: RoundState, steps: Script) -> Script | None:
    at = _index(script, felt.cards[0].id) if felt.cards else len(script)
    return _likeliest(felt, _readings(script[:at] + steps + script[at:], at), needs=steps[0].id)


def _without_decision(script: Script, felt: RoundState, place: Place) -> Script | None:
    wanted = Place(place.box, place.hand or 1)
    unused = {step.id for step in felt.lapsed + felt.ignored}
    for at in reversed(range(len(script))):
        step = script[at]
        if isinstance(step.input, i.Decision) and step.input.place == wanted and step.id not in unused:
            return _likeliest(felt, _readings(script[:at] + script[at + 1 :], at))
    return None
