"""A supervisor's rulings on one round, each as an edit of its script."""

from typing import NamedTuple

from assistant.game import inputs as i
from assistant.game.corrections import edits
from assistant.game.play.fold import fold
from assistant.game.play.script import Script, Step
from assistant.game.play.state import RoundState


class GivenRuling(NamedTuple):
    id: int
    ruling: i.Ruling
    applied: bool


def ruled(script: Script, felt: RoundState, ruling: i.Ruling, id: int) -> Script | None:
    """None if the ruling does not fit."""
    if ruling.kind == "complete":
        # Its cards need ids of their own, and the journal's are never negative.
        cards = [Step(-id * 100 - n, i.Draw(face), "fixed") for n, face in enumerate(ruling.faces, 1)]
        closing = [Step(id, i.SWEEP)] if felt.closed else []
        return [*script, Step(id, ruling), *cards, *closing]
    if ruling.alert:
        alerts = felt.alerts[ruling.alert - 1 : ruling.alert]
        ids = [alert.id for alert in alerts if alert.input and alert.id is not None]
        return edits.let_stand(script, felt, ids[0]) if ids else None
    if ruling.amendment:
        about_stakes = isinstance(ruling.amendment, i.Stake | i.Clear | i.Confirm)
        at, step = len(script) if about_stakes else edits.end_of_play(script), Step(id, ruling.amendment)
        amended = [*script[:at], step, *script[at:]]
        return None if step in fold(amended, felt.rules, felt.carryover).lapsed else amended
    return [*script, Step(id, ruling)]
