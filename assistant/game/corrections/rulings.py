"""A supervisor's rulings on one round: how each is carried out."""

from typing import NamedTuple, Protocol

from assistant.game import inputs as i
from assistant.game.corrections import edits
from assistant.game.corrections.options import Meaning
from assistant.game.corrections.stories import tell
from assistant.game.kinds import NoticeKind
from assistant.game.play import limits
from assistant.game.play.script import Mark, Script, Step, card_id
from assistant.game.play.state import RoundState


class GivenRuling(NamedTuple):
    id: int
    ruling: i.Ruling
    applied: bool


class Amendable(Protocol):
    """What a ruling may do to its round."""

    script: Script
    felt: RoundState

    def choose(self, input: i.Input, id: int, meaning: Meaning) -> bool: ...
    def correct(self, correction: i.Input, given: i.Input, id: int, meaning: Meaning) -> bool: ...
    def take_statement(self, holds: i.Holds, given: i.Input, id: int, mark: Mark) -> bool: ...
    def dismiss(self, dismissal: i.Dismissal, id: int, meaning: Meaning) -> None: ...
    def adopt(self, script: Script) -> None: ...
    def close(self, id: int) -> None: ...
    def notice(self, kind: NoticeKind) -> None: ...


class Rulings:
    def __init__(self) -> None:
        self.given: list[GivenRuling] = []

    def take(self, round: Amendable, ruling: i.Ruling, id: int, meaning: Meaning) -> bool:
        """Says whether the ruling was applied. One that does not fit is kept all the same."""
        if len(self.given) >= limits.MAX_RULINGS:
            round.notice("overflow")
            return False
        had_finished = round.felt.finished
        self.given.append(GivenRuling(id, ruling, True))  # First, since each makes room for one correction.
        if not _carry_out(round, ruling, id, meaning):
            self.given[-1] = GivenRuling(id, ruling, False)
            return False
        if had_finished and not (round.felt.finished or meaning.first_format):
            round.close(id)  # The table has moved on, so the cards that it lacks must come by ruling too.
        return True


def _carry_out(round: Amendable, ruling: i.Ruling, id: int, meaning: Meaning) -> bool:
    amendment = ruling.amendment
    if ruling.alert:
        return round.choose(ruling, id, meaning)
    if isinstance(amendment, i.Dismissal):
        round.dismiss(amendment, id, meaning)
        return True
    if isinstance(amendment, i.Holds):
        return not round.felt.void and round.take_statement(amendment, amendment, id, "ruled")
    if amendment and edits.is_edit(amendment, round.felt):
        return round.correct(amendment, ruling, id, meaning)
    script = _with_steps(round.script, round.felt, ruling, id, meaning.first_format)
    round.adopt(script or round.script)
    return script is not None


def _with_steps(
    script: Script, felt: RoundState, ruling: i.Ruling, id: int, first_format: bool
) -> Script | None:
    """For a ruling that only adds steps to the script. None if it does not fit."""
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
