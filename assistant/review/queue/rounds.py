"""A review's journal: the rounds that were found in the footage, and the reviewer's corrections.

The serving process is its only writer, and takes a whole round at a time. A line from the footage has its
second as its command's id.
"""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, cast

from assistant.errors import BadInput
from assistant.game import Report, Rules
from assistant.game import inputs as i
from assistant.game.ruling_preview import RulingPreview
from assistant.review.queue.corrected_chips import Corrected, as_corrected
from assistant.review.replay import unshuffled
from assistant.store.journal.entries import Entry
from assistant.store.journal.journal import Journal
from assistant.table import history
from assistant.table.commands import Command
from assistant.table.table import Table

FOOTAGE, REVIEWER = "table-camera", "pit"

_writing = threading.Lock()


class FoundRound(NamedTuple):
    span: tuple[float, float]  # Of its clip.
    lines: list[tuple[float, str]]  # Of the table log, each with its second.


def second_of(entry: Entry) -> float | None:
    return float(entry.command) if entry.source == FOOTAGE else None


class Rounds:
    def __init__(self, path: Path, rules: Rules) -> None:
        self._path, self._rules = path, unshuffled(rules)

    def add(self, found: FoundRound, note_span: Callable[[int], object]) -> None:
        """`note_span` gets the round's number before it is committed, so that no round lacks its span."""
        with self._table() as table:
            for second, line in found.lines:
                table.enter(Command(f"{second:.2f}", line, FOOTAGE, supervisor=True))
            assert table.game.round
            if not table.game.round.felt.over:
                table.enter(Command(f"{found.lines[-1][0]:.2f}", "sweep unseen", FOOTAGE))
            note_span(table.game.round.number)

    def correct(self, number: int, id: str, line: str, judged: str, actor: str) -> None:
        """`line` is a ruling. The same `id` again changes nothing."""
        history.ruling_in(line, number)
        with self._table() as table:
            if not table.journal.has_command(id, REVIEWER):
                history.refuse_idle_ruling(line, table.journal, judged)
                table.enter(Command(id, line, REVIEWER, actor, supervisor=True))

    def preview(self, number: int, line: str) -> RulingPreview:
        """Nobody paid by a review's figures, so a correction leaves nothing owing."""
        with self._reading() as journal:
            tried = history.try_ruling(journal, number, history.ruling_in(line, number) if line else None)
        return tried | {"balances": []}

    def reports(self) -> list[Report]:
        if not self._path.exists():
            return []
        with self._reading() as journal:
            reports = list(journal.final_results())
        return [self.report(each["round"]) if each["rulings"] else each for each in reports]

    def report(self, number: int) -> Report:
        return self.corrected(number).report

    def corrected(self, number: int) -> Corrected:
        entered = (json.loads(entry.text) for entry in self.entries(number) if entry.kind == "result")
        results = [cast(Report, result) for result in entered if result["status"] != "withdrawn"]
        if not results:
            raise BadInput(f"this review has no round {number}")
        return as_corrected(results)

    def is_cut_off(self, number: int) -> bool:
        """Whether the footage ends in it. Then `partial` is its last line, but for the sweep of `add`."""
        lines = [
            each.text for each in self.entries(number) if each.kind == "input" and each.source == FOOTAGE
        ]
        return str(i.PARTIAL) in lines[-2:]

    def entries(self, number: int) -> list[Entry]:
        with self._reading() as journal:
            return journal.round_entries(number)

    def _reading(self) -> Journal:
        with _writing:  # A round that is being added has its span already, so it may be asked for.
            return Journal(self._path, readonly=True)

    @contextmanager
    def _table(self) -> Iterator[Table]:
        with _writing, Journal(self._path, table="review") as journal:
            yield Table(journal, self._rules)
            journal.commit()
