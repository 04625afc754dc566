"""What the floor needs of a table's view. It comes from the view alone, where hidden cards are masked."""

from typing import TypedDict

from assistant.game.deck_check import is_faulty
from assistant.game.kinds import QuestionCode, TableMode
from assistant.game.questions.types import Question
from assistant.game.views.view_types import BoxView, DealerView, ShownPhase
from assistant.pit.index.alert_types import Alert
from assistant.pit.index.alerts import raised
from assistant.table.logbook.events import CheckVerdict
from assistant.table.logbook.logbook import OpenCall
from assistant.table.snapshot import Disk, LiveView, ReaderHealth

STALE_SECONDS = 8  # A status that has had no heartbeat for this long is out of date.

_ASKED_ABOUT_AN_ALERT: tuple[QuestionCode, ...] = (
    "name_card",
    "readers_disagree",
    "spare_card",
    "new_round",
    "new_shoe",
    "cards_missing",
)


class DealerStatus(TypedDict):
    cards: list[str]
    total: int | None


class BoxStatus(TypedDict):
    box: int
    turn: bool
    stake: int | None
    totals: list[int | None]


class TableStatus(TypedDict):
    name: str
    shadow: bool
    state: TableMode
    croupier: str | None
    shoe: int
    round: int | None
    phase: ShownPhase
    dealer: DealerStatus
    boxes: list[BoxStatus]
    currency: str
    readers: dict[str, ReaderHealth]
    disk: Disk
    journal_lost: bool
    faulty_decks: int
    calls: list[OpenCall]
    opened_on: CheckVerdict | None
    dealer_since: str | None  # UTC.


def status_of(view: LiveView) -> TableStatus:
    table_state, table, check = view["table_state"], view["table"], view["check"]
    return {
        "name": table["name"],
        "shadow": table["shadow"],
        "state": table_state["state"],
        "croupier": table_state["dealer"],
        "shoe": table_state["shoe"],
        "round": view["round"],
        "phase": view["phase"],
        "dealer": _hand(view["dealer"]),
        "boxes": [_box(box) for box in view["boxes"] if box["in_play"]],
        "currency": view["currency"],
        "readers": view["readers"],
        "disk": view["disk"],
        "journal_lost": view["journal_lost"],
        "calls": view["calls"],
        "opened_on": view["opened_on"],
        "dealer_since": view["dealer_since"],
        "faulty_decks": sum(map(is_faulty, check["done"])) if check else 0,
    }


def alerts_in_play(view: LiveView) -> list[Alert]:
    numbered = {alert["number"]: alert for alert in view["alerts"]}
    return raised(numbered, (notice["kind"] for notice in view["notices"]), view["raises"])


def unshown_hints(view: LiveView) -> list[Alert]:
    """What a shadow table would have asked before the payouts. Its doubts come with the round's result."""
    if not view["table"]["shadow"] or view["phase"] != "settled":
        return []
    return [
        _hint(asked)
        for asked in view["questions"]
        if not asked["boxes"] and asked["code"] not in _ASKED_ABOUT_AN_ALERT
    ]


def _hint(asked: Question) -> Alert:
    return {
        "kind": "doubt",
        "question": asked["code"],
        "box": asked.get("box", 0),
        "card": asked.get("card", 0),
    }


def _hand(hand: DealerView) -> DealerStatus:
    return {"cards": [card["face"] for card in hand["cards"]], "total": hand["total"]}


def _box(box: BoxView) -> BoxStatus:
    stakes = [bettor["stake"] for bettor in box["bettors"]]
    return {
        "box": box["box"],
        "turn": box["turn"],
        "stake": None if None in stakes else sum(filter(None, stakes)),
        "totals": [hand["total"] if hand["cards"] else None for hand in box["hands"]],
    }
