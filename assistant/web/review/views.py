"""A review and its rounds as the pages get them."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from assistant.game import Rules
from assistant.house import House
from assistant.pit.clock import HouseClock
from assistant.pit.database import Unreachable
from assistant.pit.queries.dispute_types import ShownFelt, StepKind
from assistant.pit.queries.line_parts import Part, parts_of
from assistant.pit.queries.steps import steps_of
from assistant.review.queue.findings import Finding, Label, Outcome, ReviewedRound, weight
from assistant.review.queue.review import Review, State
from assistant.review.queue.rounds import second_of


class Summary(TypedDict):
    id: str
    files: list[str]
    state: State
    problem: dict[str, str] | None
    may_resume: bool
    numbers_are_guessed: bool
    table: str | None
    start: str | None
    start_is_guessed: bool
    duration: float | None
    reached: float | None  # Given while it is being read, as is the next.
    seconds_left: float | None
    rounds: int
    cards_outside: int
    holes: list[dict[str, object]]


class ListedFinding(Finding):
    parts: list[Part] | None  # Of the action that raised its alert, if one did.


class ListedRound(TypedDict):
    number: int
    time: str
    label: Label
    findings: list[ListedFinding]
    record: str | None  # The pit's id for the same round.
    corrected: bool
    concluded: bool


class RoundList(TypedDict):
    rounds: list[ListedRound]
    currency: str
    record_is_away: bool
    renumbered: dict[int, int]
    blind: list[str]
    ends_in: int | None  # The round in the middle of which the footage ends.


class TimedStep(TypedDict):
    kind: StepKind
    line: str
    parts: list[Part]
    felt: ShownFelt | None
    card: int | None
    to: str | None
    second: float | None  # Into the round's clip. A correction has none.
    time: str
    actor: str


class ShownRound(TypedDict):
    number: int
    status: str
    doubts: Sequence[Mapping[str, object]]
    unjudged: list[int]  # The boxes whose chips a correction has left unjudged.
    felt: ShownFelt | None  # As it ended, with every correction.
    steps: list[TimedStep]
    clock: float  # The recorder's, at the clip's start, in seconds of its day.
    conclusion: str


def shown_time(clock: HouseClock, review: Review, second: float, form: str = "%H:%M:%S") -> str:
    """What the recorder's clock shows."""
    return format(clock.local((review.start or 0) + second), form)


def summary(house: House, review: Review) -> Summary:
    progress, state = house.reviews.progress, review.state
    if progress and progress.id != review.id:
        progress, state = None, "queued" if state == "running" else state  # It has given way to another.
    return {
        "id": review.id,
        "files": [source.name for source in review.sources],
        "state": state,
        "problem": review.problem.model_dump() if review.problem else None,
        "may_resume": house.reviews.may_resume(review),
        "numbers_are_guessed": review.numbers_are_guessed,
        "table": review.table,
        "start": shown_time(house.pit.clock, review, 0, "%Y-%m-%dT%H:%M:%S") if review.start else None,
        "start_is_guessed": review.start_is_guessed,
        "duration": review.duration,
        "reached": progress.reached if progress else None,
        "seconds_left": progress.seconds_left if progress else None,
        "rounds": len(review.spans),
        "cards_outside": review.cards_outside or 0,
        "holes": [hole.model_dump() for hole in review.holes],
    }


def outcome_of(house: House, review: Review) -> tuple[Outcome, bool]:
    """Also says whether the pit's database was away, in which case nothing was lined up."""
    try:
        return house.reviews.outcome(review), False
    except Unreachable:
        return house.reviews.outcome(review, with_record=False), True


def _parts(finding: Finding) -> list[Part] | None:
    alert = finding["alert"]
    return parts_of(alert["line"]) if alert and "line" in alert else None


def round_list(house: House, review: Review) -> RoundList:
    """Findings first, most money first; then what is in doubt; then the rest, in order."""
    (outcome, is_away), clock, rules = (
        outcome_of(house, review),
        house.pit.clock,
        Rules.from_dict(review.rules),
    )

    def rank(round: ReviewedRound) -> tuple[bool, tuple[bool, float], bool]:
        weights = [weight(finding, rules.min_bet) for finding in round.findings]
        return not weights, min(weights, default=(True, 0)), round.label != "doubtful"

    def listed(round: ReviewedRound) -> ListedRound:
        number = round.report["round"]
        return {
            "number": number,
            "time": shown_time(clock, review, review.spans[number][0]),
            "label": round.label,
            "findings": [{**finding, "parts": _parts(finding)} for finding in round.findings],
            "record": round.record.id if round.record else None,
            "corrected": bool(round.report["rulings"]),
            "concluded": number in review.conclusions,
        }

    last = outcome.rounds[-1].report["round"] if outcome.rounds else None
    return {
        "ends_in": last if last and house.reviews.rounds(review).is_cut_off(last) else None,
        "rounds": [listed(round) for round in sorted(outcome.rounds, key=rank)],
        "currency": rules.currency,
        "record_is_away": is_away,
        "renumbered": outcome.renumbered,
        "blind": [shown_time(clock, review, second) for second in review.blind],
    }


def shown_round(house: House, review: Review, number: int) -> ShownRound:
    rounds, clock, start = house.reviews.rounds(review), house.pit.clock, review.spans[number][0]
    every_step = list(steps_of(number, rounds.entries(number)))
    steps: list[TimedStep] = []
    for step in every_step:
        if step.kind == "result":  # Its payouts belong to the step that caused it.
            steps[-1]["felt"] = step.felt
            continue
        second = second_of(step.entry)
        steps.append(
            {
                "kind": step.kind,
                "line": step.line,
                "parts": parts_of(step.line),
                "felt": step.felt,
                "card": step.card,
                "to": step.to,
                "second": None if second is None else round(second - start, 2),
                "time": "" if second is None else shown_time(clock, review, second),
                "actor": step.entry.actor,
            }
        )
    (report, unjudged), began = rounds.corrected(number), clock.local((review.start or 0) + start)
    conclusion = review.conclusions.get(number)
    return {
        "number": number,
        "status": report["status"],
        "doubts": report["doubts"],
        "unjudged": unjudged,
        "felt": next(step.felt for step in reversed(every_step) if step.kind == "result"),
        "steps": steps,
        "clock": 3600 * began.hour + 60 * began.minute + began.second + began.microsecond / 1e6,
        "conclusion": conclusion.text if conclusion else "",
    }
