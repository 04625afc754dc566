"""The shape of a question, and of a line that a screen may send."""

from typing import NotRequired, TypedDict, Unpack

from assistant.game.inputs import Input
from assistant.game.kinds import QuestionCode


class Subject(TypedDict, total=False):
    """What an action or a question is about."""

    box: int
    hand: int
    bettor: int
    bet: str
    face: str


class Action(Subject):
    code: str
    line: str  # It may have a blank for the screen to fill, such as `{face}` or `{amount}`.


class Question(Subject):
    code: QuestionCode
    answers: list[Action]
    card: NotRequired[int]
    faces: NotRequired[list[str]]
    guesses: NotRequired[list[str]]
    line: NotRequired[str]  # Any card may be the answer, in place of `{face}`.


def action(code: str, line: Input | str, **subject: Unpack[Subject]) -> Action:
    return {"code": code, "line": str(line), **subject}
