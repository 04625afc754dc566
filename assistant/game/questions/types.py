"""The shape of a question, and of a line that a screen may send."""

from typing import NotRequired, TypedDict, Unpack, cast

from assistant.game.hands import Dealt
from assistant.game.inputs import Dismissal, Input
from assistant.game.kinds import KeyKind, QuestionCode


class Subject(TypedDict, total=False):
    """What an action or a question is about."""

    box: int
    hand: int
    bettor: int
    bet: str
    face: str


class PicturedHand(TypedDict):
    cards: list[str]
    total: int | None
    doubled: bool
    surrendered: bool
    turn: bool


class PicturedBox(TypedDict):
    box: int  # The dealer's is 0.
    hands: list[PicturedHand]


class Action(Subject):
    code: str
    line: str  # It may have a blank for the screen to fill, such as `{face}` or `{amount}`.
    picture: NotRequired[list[PicturedBox]]  # The hands that the line states.
    refused: NotRequired[bool]  # The rules forbid it. Sending it records that, for a supervisor to let stand.


class Question(Subject):
    code: QuestionCode
    boxes: list[int]  # Those whose payouts are in doubt until it is answered. A hint has none.
    answers: list[Action]
    round: NotRequired[int]  # Given if it is about the round before.
    card: NotRequired[int]
    key: NotRequired[KeyKind]  # The key that it is about.
    faces: NotRequired[list[str]]
    guesses: NotRequired[list[str]]
    line: NotRequired[str]  # Any card may be the answer, in place of `{face}`.


def action(code: str, line: Input | str, **subject: Unpack[Subject]) -> Action:
    return cast(Action, {"code": code, "line": str(line), **subject})


def question(code: QuestionCode, answers: list[Action], card: Dealt | None = None) -> Question:
    asked: Question = {"code": code, "boxes": [], "answers": answers}
    if card:
        asked["card"] = card.number
    if card and card.hand:
        asked |= {"box": card.hand.box, "hand": card.hand.index}
    return asked


def yes_or_no(code: QuestionCode, yes: Input, card: Dealt | None = None) -> Question:
    no = Dismissal(code, card.number if card else None)
    return question(code, [action("yes", yes), action("no", no)], card)
