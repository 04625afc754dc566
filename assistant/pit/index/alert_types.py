"""The shape of the pit's alerts. The database stores them, so keys and kinds are never renamed."""

from typing import Literal, Required, TypedDict

from assistant.game import kinds
from assistant.game.chips import Mispay
from assistant.game.views.report_types import Balance, BreachReport, ClosedDebt, DoubtReport, RaiseReport

AlertKind = Literal[
    "result_changed",
    "ruled",
    "in_doubt",
    "round_abandoned",
    "stake_raised",
    "stake_lowered",
    kinds.AlertKind,
    kinds.NoticeKind,
    "doubt",  # A hint that a shadow table would have shown. It is for the morning report, and never opens.
]
RoundStatus = Literal[kinds.Status, "playing"]
ResultStatus = Literal[RoundStatus, "withdrawn"]


class BoxResult(TypedDict):
    box: int
    stake: str | None
    net: str | None
    multiple: float | None


class Summary(TypedDict):
    status: ResultStatus
    dealer: int | None


class Brief(Summary):
    """A result, cut down to what money depends on."""

    boxes: list[BoxResult]


class BoxChange(TypedDict):
    box: int
    before: BoxResult | None
    after: BoxResult | None
    owed: str | None  # Had the result before been paid.


class Alert(TypedDict, total=False):
    kind: Required[AlertKind]
    answered: bool  # A supervisor has dealt with it.

    # An irregularity, as the game tells it.
    position: int  # How a ruling names it.
    card: int
    face: str
    box: int
    line: str
    allowed: bool
    stated: bool
    how: Mispay
    outside: list[BreachReport]

    # A result that changed, was ruled on or was never reached.
    before: Summary
    after: Summary
    boxes: list[BoxChange]
    in_doubt: list[int]  # The boxes whose later result may be wrong.
    currency: str
    by: str
    unruled: bool  # Of kind `ruled`, though a correction or a mispay made its last change.
    balances: list[Balance]
    debts_closed: list[ClosedDebt]

    stake: RaiseReport

    doubts: list[DoubtReport]
    question: kinds.QuestionCode
