"""The line that brings a round's ledger into step with a mispay in the logbook, or with its strike.

The ledger is the one account of what moved on a box, so each mispay is entered there too, by a `mispaid`
line. That is journalled first. An exported log holds both, and so its replay finds nothing left to enter.
"""

from dataclasses import replace

from assistant.game.inputs import Mispaid
from assistant.store.journal.entries import Entry
from assistant.store.journal.journal import Journal
from assistant.table.logbook.lines import LogbookLine, Mispay, Strike, parse_logbook

_ID_LENGTH = 20


def for_the_ledger(line: LogbookLine, journal: Journal) -> Mispaid | None:
    if not isinstance(line, Mispay | Strike):
        return None
    journal.commit()  # Reads see only what is committed.
    return _to_enter(line, journal) if isinstance(line, Mispay) else _to_strike(line, journal)


def _to_enter(mispay: Mispay, journal: Journal) -> Mispaid | None:
    entered = _as_entered(mispay)
    if entered is None or not (record := _record(journal, entered.round)):
        return None
    written = sum(
        _as_entered(each) == entered for entry, each in _mispays(journal) if entry.seq > record[0].seq
    )
    return entered if _count(entered, record) <= written else None


def _to_strike(strike: Strike, journal: Journal) -> Mispaid | None:
    earlier = (parse_logbook(entry.text) for entry in journal.of_kind("logbook", "strike "))
    if any(isinstance(each, Strike) and each.incident == strike.incident for each in earlier):
        return None
    for entry, mispay in _mispays(journal):
        if entry.hash[:_ID_LENGTH] == strike.incident and (entered := _as_entered(mispay)):
            record, struck = _record(journal, entered.round), replace(entered, struck=True)
            if _count(entered, record) > _count(struck, record) and entry.seq > record[0].seq:
                return struck
    return None


def _mispays(journal: Journal) -> list[tuple[Entry, Mispay]]:
    entries = (entry for entry in journal.of_kind("logbook", "incident ") if " mispay " in entry.text)
    return [(entry, line) for entry in entries if isinstance(line := parse_logbook(entry.text), Mispay)]


def _as_entered(mispay: Mispay) -> Mispaid | None:
    if mispay.round is None:
        return None
    return Mispaid(mispay.round, mispay.box, mispay.wager, mispay.due, mispay.paid, mispay.end)


def _record(journal: Journal, round: int) -> list[Entry]:
    """From its last checkpoint, since an undo may have freed its number for a later round."""
    record = journal.round_entries(round)
    opened = [at for at, entry in enumerate(record) if entry.kind == "checkpoint"]
    return record[opened[-1] :] if opened else []


def _count(line: Mispaid, record: list[Entry]) -> int:
    return sum(entry.text == str(line) for entry in record if entry.kind == "input")
