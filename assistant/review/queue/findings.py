"""What a review has found: alerts in the footage, and where it differs from the table's record.

A finding is *proven* only in a round that was seen whole and clearly. Any other has no figure and no fault.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Literal, NamedTuple, TypedDict

from assistant.game import Report
from assistant.game.views.report_types import AlertReport, BoxReport, DealerReport, HandReport
from assistant.review.queue.lineup import Recorded, box_numbers, line_up, same_hands

# These say that the footage was hard to read, which the round's doubts say too.
_ABOUT_THE_READER = ("unread_card", "readers_disagree", "impossible_card")
_NO_DOUBT = ("unfinished", "void")  # A dealer who was seen to stop short leaves a round unfinished.

Label = Literal["certain", "doubtful", "partial"]


class Differing(TypedDict):
    box: int  # The dealer is 0.
    footage: Sequence[DealerReport]
    record: Sequence[DealerReport]


class Finding(TypedDict):
    kind: str  # An alert's, or `differs`, `not_recorded` or `not_in_footage`.
    proven: bool
    alert: AlertReport | None
    places: list[Differing]
    records: list[str]  # The pit's ids of rounds that the footage lacks, which came before this one.
    stakes: float | None  # What turns on it, as a multiple of the stakes,
    amount: int | None  # and in minor units, if the record has those stakes.


class ReviewedRound(NamedTuple):
    report: Report
    label: Label
    findings: list[Finding]
    record: Recorded | None


class Outcome(NamedTuple):
    rounds: list[ReviewedRound]
    renumbered: dict[int, int]  # The record's numbers for the boxes, where they differ.


def judge(
    rounds: Sequence[tuple[float, Report]],
    record: Sequence[Recorded],
    same_numbers: bool,
    broken: Container[int] = (),
) -> Outcome:
    """Each round comes with its time. `same_numbers` says that the areas are the table's own.

    `broken` has the numbers of the rounds in which time is missing from the footage.
    """
    pairs = line_up(rounds, record)
    paired = [(rounds[ours][1], record[theirs].report) for ours, theirs in pairs.items()]
    numbers = {} if same_numbers else box_numbers(paired)
    reviewed = []
    for place, (_, report) in enumerate(rounds):
        recorded = record[pairs[place]] if place in pairs else None
        label = label_of(report)
        if label == "certain" and report["round"] in broken:
            label = "doubtful"
        found = list(_findings(report, label, recorded and recorded.report, numbers))
        reviewed.append(ReviewedRound(report, label, found, recorded))
    # Only between two pairs is it known that both the footage and the record were running.
    for (ours, theirs), (next_ours, next_theirs) in pairwise(pairs.items()):
        for unpaired in reviewed[ours + 1 : next_ours]:
            if unpaired.label == "certain":
                unpaired.findings.append(_finding("not_recorded"))
        if next_theirs - theirs > next_ours - ours:
            lacking = [each.id for each in record[theirs + 1 : next_theirs]]
            reviewed[next_ours].findings.append(_finding("not_in_footage") | {"records": lacking})
    return Outcome(reviewed, numbers)


def label_of(report: Report) -> Label:
    if report.get("partial"):
        return "partial"
    doubts = {doubt["kind"] for doubt in report.get("doubts", [])}
    unexplained = "unfinished" in doubts and not any(
        each["kind"] == "dealer_underdraw" for each in report["alerts"]
    )
    return "doubtful" if unexplained or doubts - set(_NO_DOUBT) else "certain"


def weight(finding: Finding, least_stake: int) -> tuple[bool, float]:
    """To sort by, with most money first. A stake that nobody knows was at least the table's minimum."""
    amount = finding["amount"]
    return not finding["proven"], -((finding["stakes"] or 0) * least_stake if amount is None else amount)


def _finding(kind: str) -> Finding:
    return Finding(kind=kind, proven=False, alert=None, places=[], records=[], stakes=None, amount=None)


def _findings(
    report: Report, label: Label, record: Report | None, numbers: Mapping[int, int]
) -> Iterator[Finding]:
    if label == "partial":
        return
    boxes = {box["box"]: box for box in report["boxes"] if box["hands"]}
    ours = {theirs: ours for ours, theirs in numbers.items()}
    recorded = {}
    for box in record["boxes"] if record else []:
        # A box whose number now names another has no area in the footage, and is kept apart by its sign.
        if box["hands"]:
            recorded[ours.get(box["box"], -box["box"] if box["box"] in numbers else box["box"])] = box

    def with_figures(finding: Finding, stakes: Mapping[int, float]) -> Finding:
        amounts = [_amount(recorded.get(box), multiple) for box, multiple in stakes.items() if multiple]
        known = [amount for amount in amounts if amount is not None]
        amount = sum(known) if known and len(known) == len(amounts) else None
        return finding | {"proven": True, "stakes": sum(stakes.values()), "amount": amount}

    for alert in report["alerts"]:
        if alert["kind"] in _ABOUT_THE_READER or alert.get("allowed"):
            continue
        if label == "certain" and not alert.get("quiet"):
            concerned = [box for number, box in boxes.items() if alert.get("box", number) == number]
            staked = {box["box"]: sum(1 + hand["doubled"] for hand in box["hands"]) for box in concerned}
            yield with_figures(_finding(alert["kind"]) | {"alert": alert}, staked)
        else:
            yield _finding(alert["kind"]) | {"alert": alert | {"fault": None}}

    if record and (places := list(_differing(report, record, boxes, recorded))):
        finding = _finding("differs") | {"places": places}
        differing = {place["box"] for place in places}
        # Where the cards agree, the results differ only by what no camera sees, such as even money.
        concerned_boxes = [box for box in boxes.keys() | recorded.keys() if differing & {0, abs(box)}]
        if label == "certain" and report["status"] == record["status"] == "settled":
            apart = {
                box: abs(_multiple(boxes.get(box)) - _multiple(recorded.get(box))) for box in concerned_boxes
            }
            finding = with_figures(finding, apart)
        yield finding


def _differing(
    report: Report, record: Report, boxes: Mapping[int, BoxReport], recorded: Mapping[int, BoxReport]
) -> Iterator[Differing]:
    if not same_hands([report["dealer"]["cards"]], [record["dealer"]["cards"]]):
        yield Differing(box=0, footage=[report["dealer"]], record=[record["dealer"]])
    for box in sorted(boxes.keys() | recorded.keys(), key=abs):
        ours, theirs = _hands(boxes.get(box)), _hands(recorded.get(box))
        same_cards = same_hands([hand["cards"] for hand in ours], [hand["cards"] for hand in theirs])
        if not same_cards or [hand["doubled"] for hand in ours] != [hand["doubled"] for hand in theirs]:
            yield Differing(box=abs(box), footage=ours, record=theirs)


def _hands(box: BoxReport | None) -> list[HandReport]:
    return box["hands"] if box else []


def _multiple(box: BoxReport | None) -> float:
    return (box["multiple"] or 0) if box else 0


def _amount(box: BoxReport | None, multiple: float) -> int | None:
    if box is None or box["stake"] is None or not box["confirmed"]:
        return None
    return round(Decimal(box["stake"]) * 100 * Decimal(str(multiple)))
