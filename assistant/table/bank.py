"""A table's bank in its journal: which shift a line is for, and who must sign it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypedDict

from assistant.bank.lines import BankLine, Kind, Movement, Reversal, parse_bank, prefix_of, shift_of
from assistant.bank.shift import COUNTS, WHY, Misfit, Shift, Signature
from assistant.errors import BadInput, Refused
from assistant.store.journal.entries import Entry
from assistant.store.journal.journal import Journal
from assistant.table.commands import Command, Forbidden

SIGNED_BY_TWO: tuple[Kind, ...] = ("open", "fill", "credit", "close")

_HIGHEST_CHOSEN_NUMBER = 999_999  # So that the shifts which follow it have numbers that can be written.


@dataclass(slots=True)
class FormCommand(Command):
    """A line from a form. At the wrong moment it is refused with a cause, for its sender to read."""

    late: bool = False
    """Its sender knows that the shift is over."""


class ShiftView(TypedDict):
    number: int
    open: bool
    seq: int  # Of the bank's last entry, by which a page knows to fetch the shift again.


def fold_shift(entries: Iterable[Entry], number: int) -> Shift:
    shift = Shift(number)
    for entry in entries:
        shift.apply(parse_bank(entry.text), _signature(entry))
    return shift


def read_shift(journal: Journal, number: int) -> Shift:
    """It has no postings if it was never opened."""
    return fold_shift(journal.of_kind("bank", prefix_of(number)), number)


def read_shifts(journal: Journal, limit: int) -> list[Shift]:
    """The latest, oldest first."""
    by_shift: dict[int, list[Entry]] = {}
    for entry in journal.of_kind("bank"):
        by_shift.setdefault(shift_of(entry.text), []).append(entry)
    return [fold_shift(by_shift[number], number) for number in sorted(by_shift)[-limit:]]


class Bank:
    """Only lines that fit are journalled, each with its shift's number, so a shift folds by itself."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._latest = next(iter(read_shifts(journal, 1)), Shift(0))
        self.view = self._view(journal.latest("bank"))

    def enter(self, command: Command, line: BankLine, currency: str) -> bool:
        """Says whether the line fitted."""
        if isinstance(line, Movement) and line.kind == "open":
            if line.currency not in ("", currency):
                raise BadInput(f"this table plays in {currency}, not {line.currency}")
            line = replace(line, currency=currency)
        command.check(self._journal)
        shift = self._shift_for(line)
        misfit = shift.misfit(line) if shift else "no_shift"
        if isinstance(command, FormCommand) and (cause := misfit or self._staleness(command, line, shift)):
            raise Refused(WHY[cause], cause)
        if shift is None or misfit:
            return False
        self._check_signers(command, line, shift)
        line = replace(line, shift=shift.number)
        signers = " + ".join(dict.fromkeys(command.signers or [command.actor]))
        entry = self._journal.append("bank", str(line), command.origin._replace(actor=signers))
        shift.apply(line, _signature(entry))
        self._latest = max(self._latest, shift, key=lambda each: each.number)
        self.view = self._view(entry)
        return True

    def _staleness(self, command: FormCommand, line: BankLine, shift: Shift | None) -> Misfit | None:
        """A form names the shift that its page showed, and that may be out of date."""
        if shift is None or self._skips_numbers(shift):
            return "no_shift"
        return "shift_closed" if self._is_late(line, shift) and not command.late else None

    def _check_signers(self, command: Command, line: BankLine, shift: Shift) -> None:
        corrects = isinstance(line, Reversal) or self._is_late(line, shift)
        if (corrects or self._skips_numbers(shift)) and not command.supervisor:
            raise Forbidden("only a supervisor may correct a shift, or choose its number")
        movement = line if isinstance(line, Movement) else shift.postings[line.number - 1].movement
        if movement.kind in SIGNED_BY_TWO and command.signers is not None and len(set(command.signers)) < 2:
            raise Forbidden("that needs two different people", "needs_two_people")

    def _is_late(self, line: BankLine, shift: Shift) -> bool:
        """A slip or a buy-in for a shift that is over, even one that awaits a recount."""
        is_over = shift.ended is not None or shift.number < self._latest.number
        return is_over and isinstance(line, Movement) and line.kind not in COUNTS

    def _skips_numbers(self, shift: Shift) -> bool:
        return shift.number > self._latest.number + 1

    def _shift_for(self, line: BankLine) -> Shift | None:
        latest = self._latest
        opens = isinstance(line, Movement) and line.kind == "open"
        between_shifts = not latest.postings or latest.ended is not None
        number = line.shift or latest.number + (opens and between_shifts)
        if number > latest.number:
            in_reach = number <= max(latest.number + 1, _HIGHEST_CHOSEN_NUMBER)
            return Shift(number) if between_shifts and in_reach else None
        if number == latest.number:
            return latest
        self._journal.commit()  # Reads see only what is committed.
        earlier = read_shift(self._journal, number)
        return earlier if earlier.postings else None

    def _view(self, last: Entry | None) -> ShiftView | None:
        return last and {"number": self._latest.number, "open": not self._latest.ended, "seq": last.seq}


def _signature(entry: Entry) -> Signature:
    return Signature(entry.time, entry.actor, entry.command)
