"""What the pit is told of a result that did not stay as it was first shown.

However often it changed, a round has at most two such alerts: one for the croupier's corrections, and one
for the rulings. Only one of them names amounts owed, so there is never anything to add up.
"""

import json
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple, Self

from assistant.game.views.report_types import ClosedDebt, Debt, Report, Withdrawn
from assistant.pit.index.alert_types import Alert, BoxChange, BoxResult, Brief, Summary
from assistant.store.journal.entries import Entry


class Result(NamedTuple):
    entry: Entry
    report: Report | None  # None if it withdraws the one before.

    @classmethod
    def of(cls, entry: Entry) -> Self:
        report: Report | Withdrawn = json.loads(entry.text)
        return cls(entry, None if report["status"] == "withdrawn" else report)

    @property
    def rulings(self) -> int:
        return sum(ruling["applied"] for ruling in self.report["rulings"]) if self.report else 0

    @property
    def owed(self) -> list[Debt]:
        return self.report.get("owed", []) if self.report else []

    @property
    def if_unpaid(self) -> list[Debt]:
        return self.report.get("if_unpaid", []) if self.report else []

    @property
    def debts_closed(self) -> list[ClosedDebt]:
        return self.report.get("debts_closed", []) if self.report else []

    @property
    def in_doubt(self) -> list[int]:
        """The doubts of a round that is not settled only restate that."""
        doubts = self.report.get("doubts", []) if self.report and self.report["status"] == "settled" else []
        return sorted({box for doubt in doubts for box in doubt["boxes"]})


def alerts_of(results: Sequence[Result]) -> list[tuple[Entry, Alert]]:
    """From all of a round's results, oldest first. Each alert comes with the entry that made it news."""
    shown = [result for result in results[:-1] if result.report] + [results[-1]]
    if shown[0].report is None:
        return []
    currency, ruled_at = shown[0].report["currency"], _first_ruled(shown)
    ruled = ruled_at is not None or any(
        result.owed or result.if_unpaid or result.debts_closed for result in shown
    )
    found = []
    corrected = shown[:ruled_at]
    # As it stood before its first change, with any stake that had been named by then.
    first = next((was for was, now in pairwise(corrected) if _differ(was, now)), corrected[-1])
    if _differ(first, corrected[-1]):
        change = _change(first, corrected[-1], with_amounts=not ruled)
        found.append((_last_change(corrected), change))
    if ruled:
        found.append((_last_change(shown), _ruled(corrected[-1], shown[-1])))
    return [(entry, alert | {"currency": currency, "by": entry.actor}) for entry, alert in found]


def brief(report: Report | None) -> Brief:
    if report is None:
        return {"status": "withdrawn", "dealer": None, "boxes": []}
    boxes: list[BoxResult] = [
        {"box": box["box"], "stake": box["stake"], "net": box["net"], "multiple": box["multiple"]}
        for box in report["boxes"]
    ]
    return {"status": report["status"], "dealer": report["dealer"]["total"], "boxes": boxes}


def _first_ruled(shown: Sequence[Result]) -> int | None:
    """Where a ruling first changed the result. From there on, the game's balance takes in every change.

    Results of the journal's first version have no balance, so their rulings count as corrections do.
    """
    if not any(result.report and "owed" in result.report for result in shown):
        return None
    steps = enumerate(pairwise(shown), 1)
    return next((at for at, (was, now) in steps if now.rulings > was.rulings and _differ(was, now)), None)


def _last_change(shown: Sequence[Result]) -> Entry:
    """Closing a debt is no change."""
    changed = [
        now
        for was, now in pairwise(shown)
        if _differ(was, now) or any(debt not in was.owed for debt in now.owed)
    ]
    return (changed[-1] if changed else shown[0]).entry


def _differ(was: Result, now: Result) -> bool:
    """Naming a stake that was unknown changes nothing."""
    before, after = brief(was.report), brief(now.report)
    return before["status"] != after["status"] or bool(_changed_boxes(before, after, with_amounts=False))


def _change(was: Result, now: Result, *, with_amounts: bool) -> Alert:
    before, after = brief(was.report), brief(now.report)
    whole = {before["status"], after["status"]} <= {"settled", "void"}
    return {
        "kind": "result_changed",
        "before": _summary(before),
        "after": _summary(after),
        "boxes": _changed_boxes(before, after, with_amounts=with_amounts and whole),
        "in_doubt": now.in_doubt,
    }


def _ruled(was: Result, now: Result) -> Alert:
    whole = now.report is not None and now.report["status"] != "incomplete"
    return _change(was, now, with_amounts=False) | {
        "kind": "ruled",
        "owed": now.owed if whole else [],
        "debts_closed": now.debts_closed,
        "if_unpaid": now.if_unpaid,
        "answered": whole and not (now.owed or now.if_unpaid),
    }


def _summary(result: Brief) -> Summary:
    return {"status": result["status"], "dealer": result["dealer"]}


def _changed_boxes(before: Brief, after: Brief, *, with_amounts: bool) -> list[BoxChange]:
    was, now = ({box["box"]: box for box in result["boxes"]} for result in (before, after))
    changed: list[BoxChange] = []
    for number in sorted(was.keys() | now.keys()):
        old, new = was.get(number), now.get(number)
        paid, due = _gain(old, before), _gain(new, after)
        same_hands = (old and old["multiple"]) == (new and new["multiple"])
        if not same_hands or paid not in (None, due):
            owed = None if paid is None or due is None or not with_amounts else f"{due - paid:.2f}"
            changed.append({"box": number, "before": old, "after": new, "owed": owed})
    return changed


def _gain(box: BoxResult | None, result: Brief) -> Decimal | None:
    """What a box is up by this result. Only a settled round moves money."""
    if box is None or result["status"] != "settled":
        return Decimal(0)
    return None if box["net"] is None else Decimal(box["net"])
