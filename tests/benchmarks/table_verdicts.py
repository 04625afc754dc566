"""Compares what a table reported with what was dealt."""

from collections import Counter
from dataclasses import dataclass, field

from calibration.footage.table_rounds import ERRORS

CLEAN_VERDICTS = "right and certain", "right but in doubt", "wrong and in doubt", "WRONG AND CERTAIN"
PLANTED_VERDICTS = "flagged by name", "in doubt", "MISSED"


@dataclass
class DealtRound:
    truth: dict
    error: str | None = None
    reports: list = field(default_factory=list)  # The final ones of the rounds that the table made of it.
    faults: list = field(default_factory=list)
    log: list = field(default_factory=list)  # A time, who says so, and a line.


def judged(round):
    """Nobody touches the screen, so a certain round needed no touch. Hints leave it certain."""
    reports = round.reports
    alerts = [
        alert["kind"]
        for report in reports
        for alert in report["alerts"]
        if alert["kind"] in ERRORS or alert["fault"] == "dealing"
    ]
    certain = [report for report in reports if report["certain"]]
    right = not round.error and len(reports) == 1 and matches(reports[0], round.truth)
    if round.error:
        doubted = len(certain) < len(reports)
        verdict = "flagged by name" if round.error in alerts else "in doubt" if doubted else "MISSED"
    elif right:
        verdict = "right and certain" if certain else "right but in doubt"
    elif len(certain) > 1 or any(not matches(report, round.truth) for report in certain):
        verdict = "WRONG AND CERTAIN"
    else:
        verdict = "wrong and in doubt"
    return {
        "verdict": verdict,
        "error": round.error,
        "alerts": alerts,
        "doubts": [doubt["kind"] for report in reports for doubt in report["doubts"]],
        "faults": round.faults,
        "open_suit": right and "*" in told(reports[0]),
        "dealt": None if right or round.error else told(round.truth),
        "reported": None if right else [told(report) for report in reports],
    }


def matches(read, dealt):
    """The same cards in each hand, in any order, and the same money."""
    return _money(read) == _money(dealt) and all(map(_same_cards, _hands(read), _hands(dealt)))


def told(report):
    def hands(box):
        return " | ".join(" ".join(hand["cards"]) + "+" * hand["doubled"] for hand in box["hands"])

    boxes = (f"{box['box']}: {hands(box)} = {box['net']}" for box in report["boxes"])
    return "; ".join([report["status"], "D: " + " ".join(report["dealer"]["cards"]), *boxes])


def _money(report):
    return report["status"], [
        (box["box"], box["net"], [(hand["outcome"], hand["doubled"]) for hand in box["hands"]])
        for box in report["boxes"]
    ]


def _hands(report):
    return [report["dealer"]["cards"], *(hand["cards"] for box in report["boxes"] for hand in box["hands"])]


def _same_cards(read, dealt):
    """A card whose suit was left open, as `Q*`, is right if its rank is."""
    unexplained, unread = Counter(read) - Counter(dealt), Counter(dealt) - Counter(read)
    return sorted(unexplained.elements()) == sorted(face[:-1] + "*" for face in unread.elements())
