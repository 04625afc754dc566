"""What a trainee is asked about a finished round. Each right answer is read off the game's own view of it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, NotRequired, TypedDict

from assistant.game import View
from assistant.game.faces import value_of
from assistant.game.views.view_types import DealerView, HandView, Payout

DEALER = 0
HIDDEN = "??"

Kind = Literal["total", "cost", "payout"]
Action = Literal["say", "take", "push", "pay"]


class Subject(NamedTuple):
    """A hand's total, what a box's insurance costs, or what becomes of a wager."""

    kind: Kind
    box: int
    hand: int | None = None
    wager: str | None = None


class Answer(NamedTuple):
    """A total or a cost is said. A take with no amount is of all that lies on the wager."""

    action: Action
    amount: int | None = None


class Working(TypedDict):
    """How the answer comes about, in codes and numbers."""

    values: NotRequired[list[int]]  # What each card counts.
    stake: NotRequired[int]
    multiple: NotRequired[float]
    rounding: NotRequired[int]
    outcome: NotRequired[str | None]
    total: NotRequired[int | None]
    dealer: NotRequired[int | Literal["blackjack", "bust"] | None]
    spared: NotRequired[bool]  # The rules keep some of the hand's stakes from a dealer blackjack.


@dataclass(frozen=True)
class Question:
    subject: Subject
    right: Answer
    working: Working
    at_stake: int = 0

    def accepts(self, given: Answer) -> bool:
        unsaid = self.at_stake if given.action == "take" else 0
        return Answer(given.action, unsaid if given.amount is None else given.amount) == self.right


def totals(view: View) -> list[Question]:
    """Each hand's, in the order of play; then the dealer's, unless the dealer had no need to draw."""
    asked = [
        _total(Subject("total", box["box"], hand["hand"]), hand)
        for box in view["boxes"]
        for hand in box["hands"]
    ]
    faces = [card["face"] for card in view["dealer"]["cards"]]
    if len(faces) > 1 and HIDDEN not in faces:
        asked.append(_total(Subject("total", DEALER), view["dealer"]))
    return asked


def insurance_costs(view: View) -> list[Question]:
    return [
        Question(
            Subject("cost", payout["box"]),
            Answer("say", stake_of(payout)),
            {"stake": view["boxes"][payout["box"] - 1]["bettors"][0]["stake"] or 0},
        )
        for payout in view["settlement"]
        if payout["wager"] == "insurance"
    ]


def payouts(view: View) -> list[Question]:
    """In the order in which the croupier settles."""
    return [_payout(view, payout) for payout in view["settlement"]]


def subject_of(payout: Payout) -> Subject:
    return Subject("payout", payout["box"], payout["hand"], payout["wager"])


def stake_of(payout: Payout) -> int:
    (share,) = payout["bettors"]  # Nobody bets behind in a drill.
    return share["stake"] or 0


def _total(subject: Subject, hand: HandView | DealerView) -> Question:
    values = [value_of(card["face"][0]) for card in hand["cards"]]
    if hand["soft"]:
        values[values.index(1)] = 11
    return Question(subject, Answer("say", hand["total"]), {"values": values})


def _payout(view: View, payout: Payout) -> Question:
    dealer, stake = view["dealer"], stake_of(payout)
    hand = view["boxes"][payout["box"] - 1]["hands"][payout["hand"] - 1] if payout["hand"] else None
    at_stake = 2 * stake if hand and hand["doubled"] else stake
    working: Working = {
        "stake": stake,
        "multiple": abs(payout["multiple"]),
        "rounding": payout["bettors"][0]["rounding"],
        "outcome": payout["outcome"],
        "total": hand["total"] if hand else None,
        "dealer": "blackjack" if dealer["blackjack"] else "bust" if dealer["bust"] else dealer["total"],
        "spared": payout["outcome"] in ("lose", "bust") and payout["amount"] != at_stake,
    }
    return Question(subject_of(payout), Answer(payout["action"], payout["amount"]), working, at_stake)
