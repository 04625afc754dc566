"""What becomes of the chips' findings when a round is corrected.

At a table, a ruling that changes a box's result opens a balance, and its chips are never judged again. In a
review nobody is paid afterwards, so what the chips showed stands whenever the result is back as first read.
"""

from collections.abc import Sequence
from typing import NamedTuple

from assistant.game import Report
from assistant.review.queue.findings import label_of


class Corrected(NamedTuple):
    report: Report
    unjudged: list[int]  # The boxes of whose chips nothing can now be said.


def as_corrected(results: Sequence[Report]) -> Corrected:
    """Takes all of a round's results, oldest first."""
    last, ruled = results[-1], [result for result in results if result["rulings"]]
    first = next((result for result in reversed(results) if not result["rulings"]), last)
    judged = {alert["box"] for alert in last["alerts"] if alert["kind"] == "mispay"}
    changed = {
        box
        for box in (each["box"] for each in last["boxes"] if each["hands"])
        if box not in judged and any(_result(result, box) != _result(first, box) for result in ruled)
    }
    back = {
        box for box in changed if label_of(first) == "certain" and _result(last, box) == _result(first, box)
    }
    standing = [alert for alert in first["alerts"] if alert["kind"] == "mispay" and alert["box"] in back]
    return Corrected(last | {"alerts": [*last["alerts"], *standing]}, sorted(changed - back))


def _result(report: Report, number: int) -> list[object]:
    return [
        (box["multiple"], hand["outcome"], hand["doubled"])
        for box in report["boxes"]
        if box["box"] == number
        for hand in box["hands"]
    ]
