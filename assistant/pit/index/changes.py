"""What the pit is told of a result that did not stay as it was first shown.

However often it changed, a round has at most two such alerts: one for the croupier's corrections, and one
for the rulings. Only one of them names an amount for a box, so there is never anything to add up.
"""

import json
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple, Self

from assistant.game.views.balances import is_open
from assistant.game.views.report_types import Balance, BoxReport, ClosedDebt, MispaidBox, Report, Withdrawn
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
    def is_whole(self) -> bool:
        return self.report is not None and self.report["status"] != "incomplete"

    @property
    def balances(self) -> list[Balance]:
        return self.report.get("balances", []) if self.report else []

    @property
    def owed(self) -> list[tuple[int, int, float]]:
        return [(each["box"], each["amount"], each["stakes"]) for each in filter(is_open, self.balances)]

    @property
    def debts_closed(self) -> list[ClosedDebt]:
        return self.report.get("debts_closed", []) if self.report else []

    @property
    def mispaid(self) -> list[MispaidBox]:
        return self.report.get("mispaid", []) if self.report else []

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
    last = shown[-1]
    ruled = ruled_at is not None or any(result.balances or result.debts_closed for result in shown)
    found = []
    if change := _corrected(shown, ruled_at):
        found.append(change)
    if ruled:
        news, alert = _last_change(shown), _ruled(shown[:ruled_at][-1], last)
        found.append((news, alert if _is_by_ruling(shown, news) else alert | {"unruled": True}))
    return [(entry, alert | {"currency": currency, "by": entry.actor}) for entry, alert in found]


def brief(report: Report | None) -> Brief:
    if report is None:
        return {"status": "withdrawn", "dealer": None, "boxes": []}
    boxes: list[BoxResult] = [
        {"box": box["box"], "stake": box["stake"], "net": _net_shown(box), "multiple": box["multiple"]}
        for box in report["boxes"]
    ]
    return {"status": report["status"], "dealer": report["dealer"]["total"], "boxes": boxes}


def _net_shown(box: BoxReport) -> str | None:
    """The table shows an unconfirmed stake's payout as a multiple, so nobody was told to move its amount."""
    return box["net"] if box.get("confirmed", True) else None


def _corrected(shown: Sequence[Result], ruled_at: int | None) -> tuple[Entry, Alert] | None:
    """What the croupier changed. A box with a balance gets no amount here, since that takes it in."""
    last, results = shown[-1], shown[:ruled_at]
    balanced = {each["box"] for each in last.balances}
    if last.is_whole and any(box["box"] not in balanced for box in _changed_boxes(results[-1], last)):
        results = shown  # No ruling changes a box's money without giving it a balance.
    # As it stood before its first change, with any stake that had been named by then.
    first = next((was for was, now in pairwise(results) if _differ(was, now)), results[-1])
    if not _differ(first, results[-1]):
        return None
    alert = _change(first, results[-1])
    for box in alert["boxes"] if first.is_whole and last.is_whole else ():
        paid, due = _gain(box["before"], alert["before"]), _gain(box["after"], alert["after"])
        if box["box"] not in balanced and paid is not None and due is not None:
            box["owed"] = f"{due - paid:.2f}"
    return _last_change(results), alert


def _first_ruled(shown: Sequence[Result]) -> int | None:
    """Where a ruling first changed the result. The boxes that it upset have balances from there on.

    Results of the journal's first version have no balance, so their rulings count as corrections do.
    """
    if not any(result.report and "balances" in result.report for result in shown):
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


def _is_by_ruling(shown: Sequence[Result], news: Entry) -> bool:
    """A mispay opens a balance too, and a croupier's correction may change one."""
    at = next(at for at, result in enumerate(shown) if result.entry == news)
    was, now = shown[max(at - 1, 0)], shown[at]
    return now.rulings > was.rulings or (now.rulings > 0 and not _differ(was, now))


def _differ(was: Result, now: Result) -> bool:
    """Naming a stake that was unknown changes nothing."""
    return brief(was.report)["status"] != brief(now.report)["status"] or bool(_changed_boxes(was, now))


def _change(was: Result, now: Result) -> Alert:
    return {
        "kind": "result_changed",
        "before": _summary(brief(was.report)),
        "after": _summary(brief(now.report)),
        "boxes": _changed_boxes(was, now),
        "in_doubt": now.in_doubt,
    }


def _ruled(was: Result, now: Result) -> Alert:
    return _change(was, now) | {
        "kind": "ruled",
        "balances": now.balances,
        "debts_closed": now.debts_closed,
        "answered": now.is_whole and not now.owed,
    }


def _summary(result: Brief) -> Summary:
    return {"status": result["status"], "dealer": result["dealer"]}


def _changed_boxes(earlier: Result, later: Result) -> list[BoxChange]:
    before, after = brief(earlier.report), brief(later.report)
    was, now = ({box["box"]: box for box in result["boxes"]} for result in (before, after))
    changed: list[BoxChange] = []
    for number in sorted(was.keys() | now.keys()):
        old, new = was.get(number), now.get(number)
        paid, due = _gain(old, before), _gain(new, after)
        same_hands = (old and old["multiple"]) == (new and new["multiple"])
        named = _amounts_asked(later, number) > _amounts_asked(earlier, number)
        if not same_hands or (paid not in (None, due) and not named):
            changed.append({"box": number, "before": old, "after": new, "owed": None})
    return changed


def _amounts_asked(result: Result, number: int) -> int:
    boxes = result.report["boxes"] if result.report else []
    return sum(box.get("asked", 0) for box in boxes if box["box"] == number)


def _gain(box: BoxResult | None, result: Summary) -> Decimal | None:
    """What a box is up by this result. Only a settled round moves money."""
    if box is None or result["status"] != "settled":
        return Decimal(0)
    return None if box["net"] is None else Decimal(box["net"])
