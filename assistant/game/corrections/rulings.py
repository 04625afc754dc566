"""A supervisor's rulings on one round, where they only add steps to its script."""

from typing import NamedTuple

from assistant.game import inputs as i
from assistant.game.corrections import edits
from assistant.game.corrections.stories import tell
from assistant.game.play.script import Mark, Script, Step, card_id
from assistant.game.play.state import RoundState


class GivenRuling(NamedTuple):
    id: int
    ruling: i.Ruling
    applied: bool


def carried_out(
    script: Script, felt: RoundState, ruling: i.Ruling, id: int, first_format: bool
) -> Script | None:
    """None if the ruling does not fit."""
    card_mark: Mark = "fixed" if first_format else "added"
    match ruling.amendment:
        case None if ruling.kind == "complete":
            cards = [Step(card_id(id, n), i.Draw(face), card_mark) for n, face in enumerate(ruling.faces, 1)]
            closing = [Step(id, i.SWEEP, "implied")] if felt.closed else []
            return [*script, Step(id, ruling), *cards, *closing]
        case None:
            return [*script, Step(id, ruling)]
        case i.Stake() | i.Clear() | i.Confirm() | i.Pair():
            at, step = len(script), Step(id, ruling.amendment)
        case i.Decline() if not first_format:
            at, step = len(script), Step(id, ruling.amendment)
        case amendment:
            mark: Mark = "first_format" if first_format else "added" if isinstance(amendment, i.Draw) else ""
            at, step = edits.end_of_play(script), Step(id, amendment, mark)
    amended = [*script[:at], step, *script[at:]]
    return None if step in tell(amended, felt).felt.lapsed else amended
