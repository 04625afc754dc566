"""What the floor needs of a table's view. It comes from the view alone, where hidden cards are masked."""

from typing import Any

from assistant.game.views.view_types import BoxView, DealerView
from assistant.pit.index.alerts import DOUBT, Alert, raised
from assistant.table.snapshot import LiveView

_ASKED_ABOUT_AN_ALERT = (
    "name_card",
    "readers_disagree",
    "spare_card",
    "new_round",
    "new_shoe",
    "cards_missing",
)


def status_of(view: LiveView) -> dict[str, Any]:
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
        "faulty_decks": sum(bool(deck["missing"] or deck["extra"]) for deck in check["done"]) if check else 0,
    }


def alerts_in_play(view: LiveView) -> list[Alert]:
    return raised(view["alerts"], (notice["kind"] for notice in view["notices"]))


def unasked_questions(view: LiveView) -> list[Alert]:
    """What a table in shadow mode would have asked the croupier before the payouts."""
    if not view["table"]["shadow"] or view["phase"] != "settled":
        return []
    return [
        {"kind": DOUBT, "question": asked["code"], "box": asked.get("box"), "card": asked.get("card")}
        for asked in view["questions"]
        if asked["code"] not in _ASKED_ABOUT_AN_ALERT
    ]


def _hand(hand: DealerView) -> dict[str, Any]:
    return {"cards": [card["face"] for card in hand["cards"]], "total": hand["total"]}


def _box(box: BoxView) -> dict[str, Any]:
    stakes = [bettor["stake"] for bettor in box["bettors"]]
    return {
        "box": box["box"],
        "turn": box["turn"],
        "stake": None if None in stakes else sum(filter(None, stakes)),
        "totals": [hand["total"] if hand["cards"] else None for hand in box["hands"]],
    }
