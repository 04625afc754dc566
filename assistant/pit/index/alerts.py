"""What the pit is told of a round's irregularities, and of a round that was never finished."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import cast, get_args

from assistant.game import Report, kinds
from assistant.game.views.report_types import AlertReport, RaiseReport
from assistant.pit.index.alert_types import Alert, AlertKind, BoxChange
from assistant.pit.index.changes import brief

KINDS: tuple[AlertKind, ...] = get_args(AlertKind)
# Where the product was unsure, as against where it found something.
DOUBTS: tuple[AlertKind, ...] = (
    "in_doubt",
    "doubt",
    "unread_card",
    "readers_disagree",
    "gap",
    "fault",
    "overflow",
    "new_shoe",
)
# Those that a table's view shows before the round has a result.
IN_PLAY: tuple[AlertKind, ...] = (
    *get_args(kinds.AlertKind),
    "overflow",
    "exposed_card",
    "stake_raised",
    "stake_lowered",
)

_TOLD = ("kind", "card", "face", "box", "line", "allowed", "stated", "how", "stake", "outside")


def raised(
    irregularities: Mapping[int, AlertReport],
    notices: Iterable[kinds.NoticeKind],
    raises: Iterable[RaiseReport],
) -> list[Alert]:
    """Irregularities come by their positions. Quiet ones are a flood, or may yet be put right."""
    numbered = [
        cast(Alert, {"position": position, **{key: value for key, value in alert.items() if key in _TOLD}})
        for position, alert in irregularities.items()
        if not alert.get("quiet")
    ]
    return numbered + [{"kind": kind} for kind in notices] + [_of_stake(each) for each in raises]


def _of_stake(change: RaiseReport) -> Alert:
    is_raise = Decimal(change["after"]) > Decimal(change["before"])
    return {"kind": "stake_raised" if is_raise else "stake_lowered", "box": change["box"], "stake": change}


def of_report(report: Report, *, ruled: bool) -> list[Alert]:
    """With `ruled`, a ruling changed the result, and its own alert tells if it left the round short."""
    rulings = {ruling["kind"] for ruling in report["rulings"] if ruling["applied"]}
    found = raised(dict(enumerate(report["alerts"], 1)), report["notices"], report.get("raises", []))
    underdraw = next((alert for alert in found if alert["kind"] == "dealer_underdraw"), None)
    unfinished = report["status"] == "incomplete" and not ruled
    if report["abandoned"] or (unfinished and not underdraw):  # The game accuses nobody while in doubt.
        found.append(_left_on_the_felt("round_abandoned", report))
    elif unfinished and underdraw:
        underdraw.update(_left_on_the_felt("dealer_underdraw", report))
    finished_by_ruling = ("dealer_underdraw", "round_abandoned") if "complete" in rulings else ()
    return [
        {**alert, "answered": True} if "void" in rulings or alert["kind"] in finished_by_ruling else alert
        for alert in found
    ]


def _left_on_the_felt(kind: AlertKind, report: Report) -> Alert:
    after, staked = brief(report), {box["box"]: box["staked"] for box in report["boxes"]}
    boxes: list[BoxChange] = [
        {
            "box": box["box"],
            "before": {**box, "stake": staked[box["box"]], "net": None, "multiple": None},
            "after": box,
            "owed": None,
        }
        for box in after["boxes"]
    ]
    return {
        "kind": kind,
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
        # A further change is news, though the first was acknowledged. A box has only one `late_bet`.
        if "stake" in alert and alert["kind"] != "late_bet":
            stem += f"-{alert['stake']['after']}"
        seen[stem] += 1
        by_id[f"{stem}-{seen[stem]}"] = alert
    return by_id


def read_id(id: str) -> tuple[str, Alert] | None:
    """An alert's round, and as much of the alert as its id tells."""
    parts = re.fullmatch(r"(\w+)-(\w+)(?:-(\d{1,9})-(\d)-\S+|-\w+)?", id)
    if not parts or parts[2] not in KINDS:
        return None
    return parts[1], {
        "kind": cast(AlertKind, parts[2]),
        "card": int(parts[3] or 0),
        "box": int(parts[4] or 0),
    }


def is_dealt_with(alert: Alert) -> bool:
    return bool(alert.get("answered") or alert.get("allowed"))
