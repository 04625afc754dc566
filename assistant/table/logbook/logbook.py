"""A table's logbook in its journal. Only the calls leave any state at the table; the pit reads the rest."""

from collections.abc import Callable
from typing import TypedDict

from assistant.game.inputs import Mispaid
from assistant.store.journal.entries import Entry
from assistant.store.journal.journal import Journal
from assistant.table.commands import Command, Forbidden
from assistant.table.logbook.lines import Call, LogbookLine, Reason, check_new, parse_logbook
from assistant.table.logbook.mispays import for_the_ledger


class OpenCall(TypedDict):
    reason: Reason
    since: str  # UTC, as the journal writes it.
    coming: str | None  # The supervisor's name, which is empty where there are no accounts.


class Logbook:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._calls: dict[Reason, OpenCall] = {}
        for entry in journal.of_kind("logbook", "call "):
            self._follow(parse_logbook(entry.text), entry)

    @property
    def calls(self) -> list[OpenCall]:
        return list(self._calls.values())

    def enter(self, command: Command, line: LogbookLine, play: Callable[[Mispaid], object]) -> None:
        is_the_croupiers = isinstance(line, Call) and line.step != "coming"
        if not (is_the_croupiers or command.supervisor):
            raise Forbidden("only a supervisor may do that")
        check_new(line)
        command.check(self._journal)
        if mispaid := for_the_ledger(line, self._journal):
            play(mispaid)
        self._follow(line, self._journal.append("logbook", str(line), command.origin))

    def _follow(self, line: LogbookLine, entry: Entry) -> None:
        """Two people may answer one call at once, so a step that comes too late changes nothing."""
        match line:
            case Call(reason, None):
                self._calls.setdefault(reason, {"reason": reason, "since": entry.time, "coming": None})
            case Call(reason, "coming") if reason in self._calls:
                self._calls[reason] = self._calls[reason] | {"coming": entry.actor}
            case Call(reason, "done"):
                self._calls.pop(reason, None)
