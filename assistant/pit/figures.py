"""What a round adds to a report. Every field can be summed; rates and shares are worked out afterwards."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple, Self

from assistant.game import Report
from assistant.game.kinds import Fault
from assistant.game.views.report_types import DoubtReport

QUARTER = 900
USUAL_ROUNDS_AN_HOUR = (209, 139, 105, 84, 70, 60, 52)  # With one to seven boxes (Kilby).
LONGEST_ROUND = 600  # Seconds from one result to the next; a longer wait was a break in play.


class Figures(NamedTuple):
    rounds: int = 0
    unsettled: int = 0  # Void or incomplete. Their stakes are not counted.
    boxes: int = 0
    cards: int = 0
    staked: int = 0
    confirmed: int = 0  # The part of `staked` that the croupier keyed or confirmed.
    house: int = 0
    unknown_stakes: int = 0
    dealing_errors: int = 0
    reader_errors: int = 0
    keypad_errors: int = 0
    open_errors: int = 0  # Nothing tells whose fault they were.
    timed: int = 0  # Rounds that followed another with no break, and so tell the pace.
    seconds: int = 0
    usual_seconds: int = 0
    in_doubt: int = 0  # Rounds with a doubt that nobody has answered.
    unfinished: int = 0  # The part of `unsettled` that is not void, so chips may have moved.

    @classmethod
    def of(cls, row: object) -> Self:
        return cls._make(getattr(row, name) for name in cls._fields)

    def without_a_reader(self) -> Self:
        """A wrong card that came as a key may be a dealer's slip, or that of a program which sends keys."""
        return self._replace(reader_errors=0, open_errors=self.open_errors + self.reader_errors)

    @property
    def exact(self) -> bool:
        """Whether `house` is all that the cards should have won. Otherwise it is an estimate."""
        return self.confirmed == self.staked and not (self.unknown_stakes or self.in_doubt or self.unfinished)

    @property
    def confirmed_share(self) -> Fraction | None:
        """A stake of unknown amount is unconfirmed, and is taken to be as large as the average."""
        known = self.boxes - self.unknown_stakes
        if not self.staked:
            return Fraction(0) if self.unknown_stakes else None
        return Fraction(self.confirmed * max(known, 0), self.staked * self.boxes)

    @property
    def pace(self) -> int | None:
        return round(3600 * self.timed / self.seconds) if self.seconds else None

    @property
    def usual_pace(self) -> int | None:
        return round(3600 * self.timed / self.usual_seconds) if self.seconds else None


def total(parts: Iterable[Figures]) -> Figures:
    return Figures(*map(sum, zip(*parts, strict=True)))


def doubts_of(report: Report) -> list[DoubtReport]:
    """Without those that only restate its status."""
    return [
        doubt
        for doubt in report.get("doubts", [])
        if doubt["kind"] not in ("unfinished", "void", "unread_card")
    ]


def _slips(report: Report) -> Iterator[Fault | None]:
    """One slip can shift several hands, so `holds` lines in a row count once."""
    for kind, run in groupby(report["mends"], lambda correction: correction["kind"]):
        faults = [correction["fault"] for correction in run]
        if kind == "holds":
            yield faults[0] if len(set(faults)) == 1 else None
        else:
            yield from faults


def figures_of(report: Report, seconds_since_last: float | None) -> Figures:
    faults = Counter(alert["fault"] for alert in report["alerts"] if not alert.get("quiet"))
    faults.update(_slips(report))
    hands = [report["dealer"], *(hand for box in report["boxes"] for hand in box["hands"])]
    figures = Figures(
        rounds=1,
        cards=sum(len(hand["cards"]) for hand in hands),
        dealing_errors=faults["dealing"],
        reader_errors=faults["reader"],
        keypad_errors=faults["keypad"],
        open_errors=faults[None],
        in_doubt=int(bool(doubts_of(report))),
    )
    if report["status"] != "settled":
        return figures._replace(unsettled=1, unfinished=int(report["status"] != "void"))
    boxes = len(report["boxes"])
    if boxes and seconds_since_last is not None and 0 <= seconds_since_last <= LONGEST_ROUND:
        usual = round(3600 / USUAL_ROUNDS_AN_HOUR[boxes - 1])
        figures = figures._replace(timed=1, seconds=round(seconds_since_last), usual_seconds=usual)
    return figures._replace(
        boxes=boxes,
        staked=report["staked"],
        confirmed=report["staked_confirmed"],
        house=report["house"],
        unknown_stakes=report["unknown_stakes"],
    )
