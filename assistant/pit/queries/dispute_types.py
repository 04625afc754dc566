"""The shape of what a round's page shows."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

from assistant.game.kinds import Outcome
from assistant.game.views.report_types import Balance, ClosedDebt, DoubtReport
from assistant.pit.queries.line_parts import Part

StepKind = Literal["key", "correction", "ruling", "result", "felt"]


class FeltCard(TypedDict):
    face: str
    number: NotRequired[int]  # A recorded result does not number its cards.


class FeltHand(TypedDict):
    cards: list[FeltCard]
    total: int | None
    doubled: bool
    outcome: Outcome | None


class FeltBox(TypedDict):
    box: int
    turn: bool
    stake: str | None
    staked: str | None  # All the box's wagers, once the round has a result.
    confirmed: bool
    hands: list[FeltHand]
    net: str | None  # This and the next are given only in a recorded result.
    multiple: float | None


class ShownFelt(TypedDict):
    dealer: FeltHand
    boxes: list[FeltBox]
    spare: list[FeltCard]


class Picture(TypedDict):
    digest: str
    state: str


class ShownStep(TypedDict):
    kind: StepKind
    line: str
    parts: list[Part]  # The line's, if the step is an input.
    felt: ShownFelt | None
    card: int | None
    to: str | None
    time: str
    source: str
    actor: str
    picture: Picture | None
    without_effect: bool  # A ruling that was journalled, but did not fit the round.


class SpotPictures(TypedDict):
    box: int
    pictures: list[ShownStep | None]  # At the first card, and at settlement.


class Request(TypedDict):
    """A ruling that the table has not journalled."""

    state: str
    line: str
    parts: list[Part]
    actor: str
    refusal: str


class WagerDue(TypedDict):
    bettor: int
    hand: int | None  # Of a main wager.
    kind: str  # main, insurance, or a side bet's name
    net: str | None  # None if its stake is unknown.
    multiple: float


class NamedTable(TypedDict):
    id: str
    name: str


class Proof(TypedDict):
    journal: str
    seq: int
    hash: str


class Standing(TypedDict):
    """What is still to be settled or answered."""

    balances: list[Balance]
    debts_closed: list[ClosedDebt]
    doubts: list[DoubtReport]


class Dispute(Standing):
    id: str
    number: int
    version: str
    status: str
    table: NamedTable
    shared: bool  # Between several dealers.
    croupier: str
    shoe: int
    currency: str | None
    began: str
    steps: list[ShownStep]
    spots: list[SpotPictures]
    alerts: Sequence[Mapping[str, object]]  # Each kind has details of its own, which the index chooses.
    due: dict[int, list[WagerDue]]  # By box.
    incidents: Sequence[Mapping[str, object]]
    requests: list[Request]
    kept: bool
    previous: str | None
    next: str | None
    proof: Proof
