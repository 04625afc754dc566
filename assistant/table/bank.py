"""A table's bank in its journal: which shift a line is for, and who must sign it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypedDict

from assistant.bank.lines import BankLine, Kind, Movement, parse_bank, prefix_of, shift_of
from assistant.bank.shift import Misfit, Shift, Signature
from assistant.errors import BadInput
from assistant.store.journal.entries import Entry
from assistant.store.journal.journal import Journal
from assistant.table.commands import Command, Forbidden

SIGNED_BY_TWO: tuple[Kind, ...] = ("open", "fill", "credit", "close")


class ShiftView(TypedDict):
    number: int
    open: bool
    seq: int  # Of the bank's last entry, by which a page knows to fetch the shift again.


def fold_shift(entries: Iterable[Entry], number: int) -> Shift:
    shift = Shift(number)
    for entry in entries:
        shift.apply(parse_bank(entry.text), Signature(entry.time, entry.actor))
    return shift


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

    def misfit(self, line: BankLine) -> Misfit | None:
        shift = self._shift_for(line)
        return shift.misfit(line) if shift else "no_shift"

    def enter(self, command: Command, line: BankLine, currency: str) -> bool:
        """Says whether the line fitted."""
        if isinstance(line, Movement) and line.kind == "open":
            if line.currency not in ("", currency):
                raise BadInput(f"this table plays in {currency}, not {line.currency}")
            line = replace(line, currency=currency)
        command.check(self._journal)
        shift = self._shift_for(line)
        if shift is None or shift.misfit(line):
            return False
        if shift.is_corrected_by(line) and not command.supervisor:
            raise Forbidden("only a supervisor may correct a shift")
        movement = line if isinstance(line, Movement) else shift.postings[line.number - 1].movement
        if movement.kind in SIGNED_BY_TWO and command.signers is not None and len(set(command.signers)) < 2:
            raise Forbidden("that needs two different people", "needs_two_people")
        line = replace(line, shift=shift.number)
        signers = " + ".join(dict.fromkeys(command.signers or [command.actor]))
        entry = self._journal.append("bank", str(line), command.origin._replace(actor=signers))
        shift.apply(line, Signature(entry.time, entry.actor))
        self._latest = max(self._latest, shift, key=lambda each: each.number)
        self.view = self._view(entry)
        return True

    def _shift_for(self, line: BankLine) -> Shift | None:
        latest = self._latest
        opens = isinstance(line, Movement) and line.kind == "open"
        between_shifts = not latest.postings or latest.ended is not None
        number = line.shift or latest.number + (opens and between_shifts)
        if number > latest.number:
            return Shift(number) if between_shifts else None
        if number == latest.number:
            return latest
        self._journal.commit()  # Reads see only what is committed.
        earlier = fold_shift(self._journal.of_kind("bank", prefix_of(number)), number)
        return earlier if earlier.postings else None

    def _view(self, last: Entry | None) -> ShiftView | None:
        return last and {"number": self._latest.number, "open": not self._latest.ended, "seq": last.seq}
