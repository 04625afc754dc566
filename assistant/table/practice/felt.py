"""The felt as the trainee sees it: cards and chips, and only the figures that have been answered already."""

from collections.abc import Mapping
from typing import TypedDict

from assistant.game import View
from assistant.game.money import in_chips
from assistant.game.views.view_types import BoxView, CardView
from assistant.table.practice.questions import DEALER, HIDDEN, Answer, Subject, stake_of, subject_of


class ShownWager(TypedDict):
    wager: str
    hand: int | None
    stacks: list[list[list[int]]]  # A double lies beside its stake, as a second stack.
    settled: Answer | None


class ShownHand(TypedDict):
    cards: list[str | None]  # None lies face down.
    total: int | None
    surrendered: bool


class ShownBox(TypedDict):
    box: int
    hands: list[ShownHand]
    wagers: list[ShownWager]


class Felt(TypedDict):
    dealer: ShownHand
    boxes: list[ShownBox]


def felt_at(view: View, asked: Subject, answered: Mapping[Subject, Answer]) -> Felt:
    """The round is over in `view`. This takes it back to the moment at which `asked` comes up."""
    dealer_has_drawn = asked.kind == "payout" or asked.box == DEALER
    cards = view["dealer"]["cards"][: None if dealer_has_drawn else 1]
    return {
        "dealer": _hand(cards, answered.get(Subject("total", DEALER))),
        "boxes": [_box(view, box, asked, answered) for box in view["boxes"] if box["in_play"]],
    }


def _box(view: View, box: BoxView, asked: Subject, answered: Mapping[Subject, Answer]) -> ShownBox:
    number, has_played = box["box"], asked.kind != "cost"
    doubled = {hand["hand"] for hand in box["hands"] if hand["doubled"] and has_played}
    return {
        "box": number,
        "hands": [
            _hand(
                hand["cards"][: None if has_played else 2],
                answered.get(Subject("total", number, hand["hand"])),
                surrendered=has_played and hand["state"] == "surrendered",
            )
            for hand in box["hands"]
        ],
        "wagers": sorted(
            (
                {
                    "wager": payout["wager"],
                    "hand": payout["hand"],
                    "stacks": [in_chips(stake_of(payout), view["chips"])] * (1 + (payout["hand"] in doubled)),
                    "settled": answered.get(subject_of(payout)),
                }
                for payout in view["settlement"]
                if payout["box"] == number and (has_played or payout["wager"] != "insurance")
            ),
            key=lambda shown: (shown["wager"], shown["hand"]),  # The order of settlement tells who won.
        ),
    }


def _hand(cards: list[CardView], total: Answer | None, surrendered: bool = False) -> ShownHand:
    return {
        "cards": [None if card["face"] == HIDDEN else card["face"] for card in cards],
        "total": total.amount if total else None,
        "surrendered": surrendered,
    }
