"""One shift, as a fold over its bank lines.

Each movement becomes a numbered posting. None is ever changed or removed: a reversal marks one as no longer
standing, after which the right one can be entered. Every figure is a sum of the postings that stand.
"""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from assistant.bank.lines import BankLine, Kind, Movement, Reversal

MAX_POSTINGS = 5000

Misfit = Literal[
    "no_shift", "shift_open", "shift_closed", "counted_already", "slip_used", "no_such_posting", "shift_full"
]

WHY: dict[Misfit, str] = {
    "no_shift": "no such shift has been opened",
    "shift_open": "the shift is already open",
    "shift_closed": "the shift is closed",
    "counted_already": "that has been counted already; reverse the count to correct it",
    "slip_used": "that slip has been entered already",
    "no_such_posting": "the shift has no such entry, or it has been reversed already",
    "shift_full": f"a shift holds at most {MAX_POSTINGS} entries",
}

COUNTS: tuple[Kind, ...] = ("open", "close", "drop", "tips")  # One of each stands at a time.


class Signature(NamedTuple):
    time: str  # UTC, as the journal writes it.
    by: str
    command: str = ""  # The sender's id, by which a page whose answer was lost finds its entry.


@dataclass(frozen=True, slots=True)
class Posting:
    number: int
    movement: Movement
    signed: Signature
    reversed: Signature | None = None
    reason: str = ""  # For the reversal.


class Totals(NamedTuple):
    """None while unknown."""

    opening: int | None
    fills: int
    credits: int
    cash: int  # The buy-ins that were keyed.
    drop: int | None  # As counted; until then, the buy-ins.
    closing: int | None
    tips: int | None
    win: int | None


@dataclass
class Shift:
    number: int
    postings: list[Posting] = field(default_factory=list)

    @property
    def currency(self) -> str:
        return self.postings[0].movement.currency

    @property
    def began(self) -> str:
        """A recount of the opening float does not move it."""
        return self.postings[0].signed.time

    @property
    def ended(self) -> str | None:
        return next((posting.signed.time for posting in self.standing("close")), None)

    @property
    def drop_counted(self) -> bool:
        return bool(self.standing("drop"))

    @property
    def totals(self) -> Totals:
        opening, closing, cash = self._sum("open"), self._sum("close"), self._sum("cash")
        fills, credits = self._sum("fill") or 0, self._sum("credit") or 0
        drop = self._sum("drop") if self.drop_counted else cash
        win = None
        if opening is not None and closing is not None and drop is not None:
            win = closing + drop + credits - opening - fills
        return Totals(opening, fills, credits, cash or 0, drop, closing, self._sum("tips"), win)

    def standing(self, kind: Kind) -> list[Posting]:
        return [each for each in self.postings if each.movement.kind == kind and not each.reversed]

    def slip_of(self, posting: Posting) -> str:
        """Every fill and credit has a number: the cage's own, or else one made from the shift's."""
        if posting.movement.kind not in ("fill", "credit"):
            return ""
        return posting.movement.slip or f"{self.number}-{posting.number}"

    def is_late(self, posting: Posting) -> bool:
        """A slip or a buy-in entered while a closing count stood, even if that was reversed afterwards."""
        closings = (each for each in self.postings[: posting.number] if each.movement.kind == "close")
        was_closed = any(not each.reversed or each.reversed.time > posting.signed.time for each in closings)
        return was_closed and posting.movement.kind not in COUNTS

    def misfit(self, line: BankLine) -> Misfit | None:
        """Why the line cannot be applied now, if it cannot."""
        if isinstance(line, Reversal):
            stands = line.number <= len(self.postings) and not self.postings[line.number - 1].reversed
            return None if stands else "no_such_posting"
        if not self.postings:
            return None if line.kind == "open" else "no_shift"
        if line.kind in COUNTS:
            return self._misfit_count(line.kind)
        if self.ended and line.shift is None:
            return "shift_closed"
        if line.slip and line.slip.upper() in (
            self.slip_of(each).upper() for each in self.standing(line.kind)
        ):
            return "slip_used"
        return "shift_full" if len(self.postings) >= MAX_POSTINGS else None

    def apply(self, line: BankLine, signed: Signature) -> None:
        if isinstance(line, Movement):
            self.postings.append(Posting(len(self.postings) + 1, line, signed))
        else:
            at = line.number - 1
            self.postings[at] = replace(self.postings[at], reversed=signed, reason=line.reason)

    def _misfit_count(self, kind: Kind) -> Misfit | None:
        if not self.standing(kind):
            return None
        if kind in ("open", "close"):
            return "shift_closed" if self.ended else "shift_open"
        return "counted_already"

    def _sum(self, kind: Kind) -> int | None:
        amounts = [posting.movement.chips.total for posting in self.standing(kind)]
        return sum(amounts) if amounts else None
