"""The shape of a round's report. Journals store it, so its keys are never renamed."""

from typing import Literal, NotRequired, TypedDict

from assistant.game.chips import Mispay
from assistant.game.kinds import (
    AlertKind,
    CorrectionKind,
    DebtEnd,
    Fault,
    MispayDoubt,
    MispayEnd,
    NoticeKind,
    Outcome,
    RulingKind,
    Status,
    UncertaintyKind,
)


class DealerReport(TypedDict):
    cards: list[str]
    total: int | None


class HandReport(DealerReport):
    outcome: Outcome | None
    doubled: bool


class BoxReport(TypedDict):
    box: int
    hands: list[HandReport]
    net: str | None
    multiple: float | None
    stake: str | None
    staked: str | None
    confirmed: bool
    asked: NotRequired[int]  # How many of its amounts are known only because they had to be multiplied.


class RaiseReport(TypedDict):
    """A stake that was raised or lowered after the first card, and the cards that were then showing."""

    box: int
    bettor: int
    bet: str | None
    before: str
    after: str
    currency: str
    hands: list[list[str]]
    dealer: list[str]


class BreachReport(TypedDict):
    """A wager that is over its maximum or under its minimum."""

    bet: str | None  # None for the box's main stakes together.
    amount: str
    limit: str
    currency: str


class AlertReport(TypedDict):
    kind: AlertKind
    fault: Fault | None
    card: NotRequired[int]
    face: NotRequired[str]
    box: NotRequired[int]
    line: NotRequired[str]
    allowed: NotRequired[bool]  # A supervisor let it stand.
    stated: NotRequired[bool]  # It is about a stated hand, which is settled as it lies.
    # One of a flood, a mispay that can still be put right, or a stake that only newer limits exclude.
    quiet: NotRequired[bool]  # The pit is not told.
    outside: NotRequired[list[BreachReport]]
    how: NotRequired[Mispay]
    stake: NotRequired[RaiseReport]  # What was placed, and what a bet sensor then saw.


class CorrectionReport(TypedDict):
    line: str
    kind: CorrectionKind
    fault: Fault | None


class RulingReport(TypedDict):
    kind: RulingKind
    line: str
    reason: str
    applied: bool


class DoubtReport(TypedDict):
    kind: UncertaintyKind
    boxes: list[int]


class Sum(TypedDict):
    amount: int  # In minor units.
    stakes: float  # And so many times a stake that was never keyed.


class Debt(Sum):
    """What the house owes a box or, if negative, what the box owes."""

    box: int


class Reckoned(Debt):
    moved: Sum  # What the box is taken to be up by so far.


class Balance(Reckoned):
    due: Sum
    unsure: bool  # `moved` is a guess, since the box's orders had been changed, withdrawn or in doubt.
    why: MispayDoubt | None  # Or since its mispays can be read in several ways.
    instead: list[Reckoned]  # From orders that may well have been carried out. Screens show these beside it.
    otherwise: list[Reckoned]  # From all the other orders, for a supervisor to pick from.


class ClosedDebt(Debt):
    how: DebtEnd


class MispayReport(TypedDict):
    wager: str | None
    due: int
    paid: int
    end: MispayEnd
    put_right: int  # What the box was handed to that end, unless that is on record already.
    dealer: str | None  # Who settled the wager, unless that is unsure or they paid what the cards gave.


class MispaidBox(TypedDict):
    box: int
    written_off: int  # What rulings have left of it. Below zero, the house lost it.
    unsure: bool
    mispays: list[MispayReport]


class Report(TypedDict):
    round: int
    status: Status
    dealer: DealerReport
    boxes: list[BoxReport]
    alerts: list[AlertReport]
    certain: NotRequired[bool]  # Results of the journal's first version lack this and the next three.
    doubts: NotRequired[list[DoubtReport]]
    balances: NotRequired[list[Balance]]  # Of the boxes whose orders a ruling has upset.
    debts_closed: NotRequired[list[ClosedDebt]]
    mispaid: NotRequired[list[MispaidBox]]
    shared_by: NotRequired[list[str]]  # Its dealers, if it had several.
    settled_by: NotRequired[str]  # Older results have only this: the last of them.
    partial: NotRequired[bool]  # The camera began or ended in the middle of it.
    began: NotRequired[float]  # Seconds into a video that is replayed.
    ended: NotRequired[float]
    mends: list[CorrectionReport]
    rulings: list[RulingReport]
    notices: list[NoticeKind]
    raises: NotRequired[list[RaiseReport]]
    abandoned: bool
    dealer_name: str | None
    shoe: int
    currency: str
    staked: int  # This and the next two are in minor units, and leave out boxes with `asked` amounts.
    staked_confirmed: int
    house: int
    unknown_stakes: int


class Withdrawn(TypedDict):
    """Stands in the journal for a result that is no longer shown."""

    round: int
    status: Literal["withdrawn"]
