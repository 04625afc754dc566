"""A round as a test: the files beside its clip that `replay --expect` needs."""

import json
from collections.abc import Mapping
from typing import Any

from assistant.game import Report
from assistant.game.views.report_types import DealerReport


def expected_line(report: Report) -> str:
    """What a right reading of the clip gives. No camera sees a stake, so there is no `net`."""
    boxes = [
        {"box": box["box"], "hands": list(map(_hand, box["hands"])), "multiple": box["multiple"]}
        for box in report["boxes"]
    ]
    answer: dict[str, Any] = {
        "round": 1,
        "status": report["status"],
        "dealer": _hand(report["dealer"]),
        "boxes": boxes,
    }
    if report.get("partial"):
        answer["partial"] = True
    if not report["rulings"]:  # Otherwise they came of the wrong reading, and the right one's are unknown.
        answer["alerts"] = [
            {key: alert[key] for key in ("kind", "box") if key in alert} for alert in report["alerts"]
        ]
    return json.dumps(answer) + "\n"


def _hand(hand: DealerReport) -> dict[str, object]:
    """A card that was corrected to a value alone could be read as several, so only its total is expected."""
    by_value = any(face.endswith("*") for face in hand["cards"])
    return {key: value for key, value in hand.items() if not (by_value and key == "cards")}


def rules_file(rules: Mapping[str, Any]) -> str:
    return "".join(f"{key} = {_toml(value)}\n" for key, value in rules.items() if value is not None)


def _toml(value: object) -> str:
    """JSON's texts, numbers and lists are TOML too."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(each)}" for key, each in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)
