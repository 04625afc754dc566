"""Puts the steps of a script on the felt."""

from collections.abc import Callable, Iterable
from typing import Any

from assistant.game import inputs as i
from assistant.game.play import dealing, decisions, stakes, statements
from assistant.game.play.script import Alert, Carryover, Script, Step
from assistant.game.play.state import RoundState
from assistant.game.rules import Rules


def fold(script: Iterable[Step], rules: Rules, carryover: Carryover) -> RoundState:
    felt = RoundState(rules, carryover)
    for step in script:
        if not take(felt, step):
            if step.mark in ("refused", "rejected"):
                refuse(felt, step)
            else:
                felt.lapsed.append(step)
    return felt


def take(felt: RoundState, step: Step) -> bool:
    """Applies a step if it fits, and says whether it did."""
    taker = _TAKERS.get(type(step.input))
    return taker is not None and step.mark != "rejected" and taker(felt, step.input, step)


def pinned(script: Script, felt: RoundState) -> Script:
    """The script that gave this state, with each key tied to the hand that it turned out to be for."""
    pins, felt.pins = felt.pins, {}
    return [step._replace(input=pins[step.id]) if step.id in pins else step for step in script]


def refusal(step: Step, first_format: bool) -> Step:
    """A key refused for the cards then showing may fit once they are corrected. No other line may."""
    turns_on_cards = isinstance(step.input, i.Decision | i.Insurance | i.Turn) or step.input == i.PEEK
    return Step(step.id, step.input, "refused" if turns_on_cards or first_format else "rejected")


def refuse(felt: RoundState, step: Step) -> None:
    input = step.input
    box = input.place.box if isinstance(input, i.Decision) and input.place else getattr(input, "box", None)
    felt.flags.append(Alert("illegal_action", step.id, box, input))


def _shuffle(felt: RoundState, shuffle: i.Shuffle, _: Step) -> bool:
    felt.shoe = felt.shoe.shuffled(shuffle.burns)
    felt.hole_counted = felt.hole is not None  # It came from the old shoe.
    return True


def _burn(felt: RoundState, burn: i.Burn, step: Step) -> bool:
    for face in burn.faces:
        dealing.burn(felt, i.Draw(face), step.id)
    return True


def _burn_due(felt: RoundState, due: i.BurnDue, _: Step) -> bool:
    felt.shoe.burns_owed += due.count
    return True


def _vouch(felt: RoundState, *_: object) -> bool:
    felt.shoe.vouched = True
    return True


def _duplicate_tag(felt: RoundState, duplicate: i.DuplicateTag, _: Step) -> bool:
    id = duplicate.number
    stands = any(card.id == id and not card.fixed for card in felt.cards)
    flagged = any((alert.kind, alert.id) == ("impossible_card", id) for alert in felt.flags)
    if stands and not flagged and felt.rules.shuffler != "continuous":
        felt.flag("impossible_card", id)
    return True


def _rule(felt: RoundState, ruling: i.Ruling, _: Step) -> bool:
    if ruling.kind == "void":
        felt.void = True
    else:
        felt.closed = felt.abandoned = felt.void = False
        felt.all_stand = True
        felt.advance()
    return True


def _signal(felt: RoundState, signal: i.Signal, step: Step) -> bool:
    match signal:
        case i.SWEEP:
            felt.seen_swept = felt.seen_swept or not (felt.over or step.mark == "implied")
            _close(felt, blames=not (felt.watched and step.mark == "implied"))
        case i.SWEEP_UNSEEN:
            _close(felt, blames=False)
        case i.WATCHED:
            felt.watched = True
        case i.PARTIAL:
            felt.watched = felt.partial = True
        case i.ABANDON if felt.boxes:
            felt.closed = felt.abandoned = True
        case i.PEEK if felt.rules.hole_card and felt.hole and not (felt.over or felt.queue):
            felt.peek()
        case i.CUT:
            felt.shoe.cut = True
        case i.EMPTY:
            felt.shoe.empty = True
        case i.NO_BURN:
            felt.shoe.burns_owed = 0
        case i.RECLAIM:
            felt.reclaimed = True
            for step in felt.carryover.spare:
                if isinstance(step.input, i.Draw):
                    felt.shoe.uncount(step.input.face, felt.rules.decks)
        case _:
            return False
    return True


def _close(felt: RoundState, blames: bool) -> None:
    if felt.over or not felt.cards:
        return
    if felt.phase == "insurance":
        felt.peek()
    felt.closed = True
    in_doubt = felt.stalled or (felt.turn is not None and felt.turn.may_be_over)
    flagged = any(alert.kind == "dealer_underdraw" for alert in felt.flags)
    if blames and felt.phase in ("dealing", "playing", "dealer") and not (in_doubt or flagged):
        felt.flag("dealer_underdraw")


_TAKERS: dict[type[i.Input], Callable[[RoundState, Any, Step], bool]] = {
    i.Draw: dealing.take_card,
    i.Turn: dealing.turn_up,
    i.Pair: statements.name_pair,
    i.Holds: statements.hold,
    i.Decision: decisions.decide,
    i.Insurance: decisions.insure,
    i.Decline: decisions.decline,
    i.Bet: stakes.stake,
    i.Stake: stakes.stake,
    i.Behind: stakes.stake,
    i.Side: stakes.stake,
    i.Repeat: stakes.repeat,
    i.Confirm: stakes.confirm,
    i.Clear: stakes.clear,
    i.Shuffle: _shuffle,
    i.Burn: _burn,
    i.BurnDue: _burn_due,
    i.Dismissal: _vouch,  # Only that of "New shoe?" reaches the script.
    i.DuplicateTag: _duplicate_tag,
    i.Ruling: _rule,
    i.Signal: _signal,
    i.RefusedLine: lambda *_: False,
}
