"""What the pit is told of a round: the game's irregularities, and results that changed or were abandoned."""

import time
from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

import sqlalchemy as sa

from assistant.game import Report
from assistant.pit.database import insert
from assistant.pit.schema import acknowledgements, alerts

Alert = dict[str, Any]  # Its `kind`, and whatever the game says of it.
Brief = dict[str, Any]  # A result, cut down to what money depends on.

RESULT_CHANGED = "result_changed"
ABANDONED = "round_abandoned"
DOUBT = "doubt"  # What a shadow table would have asked. It is for the morning report, and never opens.
DOUBTS = (
    DOUBT,
    "unread_card",
    "readers_disagree",
    "gap",
    "fault",
    "overflow",
    "new_shoe",
)
KINDS = (
    RESULT_CHANGED,
    ABANDONED,
    "dealer_overdraw",
    "dealer_underdraw",
    "missed_box",
    "dealer_card_missed",
    "illegal_action",
    "stake_out_of_limits",
    "impossible_card",
    "exposed_card",
    *DOUBTS,
)

WITHDRAWN: Brief = {"status": "withdrawn", "dealer": None, "boxes": []}


def brief(report: Report) -> Brief:
    boxes = [
        {"box": box["box"], "stake": box["stake"], "net": box["net"], "multiple": box["multiple"]}
        for box in report["boxes"]
    ]
    return {"status": report["status"], "dealer": report["dealer"]["total"], "boxes": boxes}


def change(before: Brief, after: Brief, currency: str) -> Alert | None:
    """Before and after, if the result is another. Naming a stake that was unknown changes nothing."""
    boxes = _changed_boxes(before, after)
    if not boxes and before["status"] == after["status"]:
        return None
    return {
        "kind": RESULT_CHANGED,
        "before": {"status": before["status"], "dealer": before["dealer"]},
        "after": {"status": after["status"], "dealer": after["dealer"]},
        "boxes": boxes,
        "currency": currency,
    }


def _changed_boxes(before: Brief, after: Brief) -> list[dict[str, Any]]:
    was, now = ({box["box"]: box for box in result["boxes"]} for result in (before, after))
    changed = []
    for number in sorted(was.keys() | now.keys()):
        old, new = was.get(number), now.get(number)
        paid, due = _gain(old, before), _gain(new, after)
        same_hands = (old and old["multiple"]) == (new and new["multiple"])
        if not same_hands or paid not in (None, due):
            owed = None if paid is None or due is None or after is WITHDRAWN else f"{due - paid:.2f}"
            changed.append({"box": number, "before": old, "after": new, "owed": owed})
    return changed


def _gain(box: dict[str, Any] | None, result: Brief) -> Decimal | None:
    """What a box is up by this result. Only a settled round moves money."""
    if box is None or result["status"] != "settled":
        return Decimal(0)
    return None if box["net"] is None else Decimal(box["net"])


def raised(irregularities: Iterable[Mapping[str, Any]], notices: Iterable[str]) -> list[Alert]:
    """`position` is how a ruling names an irregularity. Quiet ones all follow from one missed shuffle."""
    kept = ("kind", "card", "face", "box", "line", "allowed")
    numbered = [
        {"position": alert.get("number", position), **{key: alert[key] for key in kept if key in alert}}
        for position, alert in enumerate(irregularities, 1)
        if not alert.get("quiet")
    ]
    return numbered + [{"kind": kind} for kind in notices]


def of_report(report: Report) -> list[Alert]:
    """`answered` marks those that a ruling has dealt with."""
    rulings = {ruling["kind"] for ruling in report["rulings"] if ruling["applied"]}
    found = raised(report["alerts"], report["notices"])
    underdraw = next((alert for alert in found if alert["kind"] == "dealer_underdraw"), None)
    unfinished = report["status"] == "incomplete"
    if report["abandoned"] or (unfinished and not underdraw):  # The game accuses nobody while in doubt.
        found.append({"kind": ABANDONED, **_left_on_the_felt(report)})
    elif unfinished and underdraw:
        underdraw.update(_left_on_the_felt(report))
    finished_by_ruling = ("dealer_underdraw", ABANDONED) if "complete" in rulings else ()
    return [
        {**alert, "answered": True} if "void" in rulings or alert["kind"] in finished_by_ruling else alert
        for alert in found
    ]


def _left_on_the_felt(report: Report) -> dict[str, Any]:
    after = brief(report)
    boxes = [
        {"box": box["box"], "before": {**box, "net": None, "multiple": None}, "after": box, "owed": None}
        for box in after["boxes"]
    ]
    return {
        "before": {"status": "playing", "dealer": after["dealer"]},
        "after": {"status": after["status"], "dealer": None},
        "boxes": boxes,
        "currency": report["currency"],
    }


def named(round_id: str, found: Iterable[Alert]) -> dict[str, Alert]:
    """Gives each an id that stays the same from the round in play to its result, and after a rebuild."""
    seen: Counter[str] = Counter()
    by_id = {}
    for alert in found:
        stem = f"{round_id}-{alert['kind']}-{alert.get('card') or 0}-{alert.get('box') or 0}"
        seen[stem] += 1
        by_id[f"{stem}-{seen[stem]}"] = alert
    return by_id


def acknowledge(connection: sa.Connection, which: sa.ColumnElement[bool], actor: str) -> None:
    """Closes the open alerts that meet the condition. The first to acknowledge one stays on record."""
    closing = alerts.update().where(which, alerts.c.open == sa.true()).values(open=False)
    ids = connection.scalars(closing.returning(alerts.c.id)).all()
    if ids:
        rows = [{"alert": id, "actor": actor, "time": time.time()} for id in ids]
        connection.execute(insert(connection, acknowledgements).on_conflict_do_nothing(), rows)
