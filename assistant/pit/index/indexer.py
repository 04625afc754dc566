"""Rounds, alerts and totals, derived from the entries as they arrive."""

import json
import time
from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from assistant.game import Report
from assistant.pit import replica
from assistant.pit.clock import moment_of
from assistant.pit.dealers import counted_under
from assistant.pit.figures import QUARTER, Figures, doubts_of, figures_of
from assistant.pit.index import alerts, changes, doubts
from assistant.pit.index.alert_types import Alert, AlertKind
from assistant.pit.index.changes import Result
from assistant.pit.index.rows import RoundRow
from assistant.pit.index.standing import StandingAlerts
from assistant.pit.index.tallies import tally
from assistant.pit.schema import entries, rounds
from assistant.store.journal.entries import Entry
from assistant.table.commands import SENDERS
from assistant.table.logbook.lines import Ending

ID_LENGTH = 20

_NO_READERS = (*SENDERS, "pit", "table", "spread")  # Sources of entries.

_OF_A_REPORT: set[AlertKind] = set(alerts.KINDS) - {"result_changed", "ruled", "in_doubt", "doubt"}

_NUMBERED = rounds.c.journal == sa.bindparam("j"), rounds.c.number == sa.bindparam("n")
_FIND = sa.select(rounds).where(*_NUMBERED)
_PLAY_ON = rounds.update().where(*_NUMBERED, rounds.c.status == "playing")
_UPDATE = rounds.update().where(rounds.c.id == sa.bindparam("round_id"))


def makes_version(entry: Entry, finished: bool) -> bool:
    """A round's version is its latest result or, until it has one, its latest input."""
    return entry.kind == "result" or (entry.kind == "input" and not finished)


def version_of(round_entries: Iterable[Entry]) -> str:
    version, finished = "", False
    for entry in round_entries:
        if makes_version(entry, finished):
            version = entry.hash[:ID_LENGTH]
        if entry.kind == "result":
            finished = json.loads(entry.text)["status"] != "withdrawn"
    return version


class RoundIndexer:
    """Indexes one table's entries within one transaction. `save` writes what has changed."""

    def __init__(self, connection: sa.Connection, table_id: str) -> None:
        self._connection = connection
        self._table_id = table_id
        self._rounds: dict[tuple[str, int], RoundRow] = {}
        self._stored: dict[str, RoundRow] = {}
        self._alerts = StandingAlerts(connection)
        self._quarters: set[int] = set()

    def add(self, new: Sequence[Entry]) -> None:
        if len(new) == 1 and self._play_on(new[0]):
            return
        for entry in new:
            if entry.round < 1 or entry.kind not in ("checkpoint", "input", "result"):
                continue
            round = self._find(entry.journal, entry.round) or self._open(entry)
            if makes_version(entry, round.status != "playing"):
                round.version, round.version_seq, round.journal = (
                    entry.hash[:ID_LENGTH],
                    entry.seq,
                    entry.journal,
                )
            if entry.kind == "checkpoint" and round.ended is None:
                round.began = moment_of(entry.time)  # An undo may have freed the number for a later round.
            elif entry.kind == "result":
                self._take_result(round, Result.of(entry))

    def show(self, journal: str, number: int, dealer: str, found: list[Alert], moment: float) -> None:
        """The round in play, whose alerts cannot wait for its result."""
        round = self._find(journal, number)
        if round is not None and round.status == "playing":
            round.dealer = dealer
            current = alerts.named(round.id, found)
            self._alerts.end(round, alerts.IN_PLAY, "taken_back", but=current)
            for id, alert in current.items():
                self._alerts.put(round, id, alert, moment)

    def note_hints(self, journal: str, number: int, hints: list[Alert], moment: float) -> None:
        if round := self._find(journal, number):
            for id, hint in alerts.named(round.id, hints).items():
                self._alerts.put(round, id, hint, moment, opens=False)

    def raise_doubts(self, *, shadow: bool) -> None:
        """Tells of rounds that have been left in doubt. A shadow table asks nobody, so its do not open."""
        for waiting in self._connection.execute(
            doubts.WAITING.where(rounds.c.table_id == self._table_id)
        ).all():
            round = self._find(waiting.journal, waiting.number)
            if (
                round
                and (left := doubts.left_at(self._connection, round, waiting.doubted_since)) <= time.time()
            ):
                round.doubted_since = None
                if report := self._results(round, round.version_seq)[-1].report:
                    alert: Alert = {"kind": "in_doubt", "doubts": doubts_of(report)}
                    self._alerts.put(round, f"{round.id}-in_doubt", alert, left, opens=not shadow)

    def save(self) -> list[str]:
        """Returns the ids of the rounds that have alerts."""
        touched = {round.id: round.columns() for round in self._rounds.values()}
        if fresh := [round for id, round in touched.items() if id not in self._stored]:
            self._connection.execute(rounds.insert(), fresh)
        for id, round in self._stored.items():
            stored = round.columns()
            if changed := {key: value for key, value in touched[id].items() if value != stored[key]}:
                self._connection.execute(_UPDATE, {"round_id": id, **changed})
        if self._quarters:
            tally(self._connection, self._table_id, self._quarters)
        return self._alerts.save()

    # Rounds

    def _play_on(self, entry: Entry) -> bool:
        """Most entries are a card or a key in a round in play, which need not be read to take its version."""
        if entry.kind != "input" or self._rounds:
            return False
        version = {"version": entry.hash[:ID_LENGTH], "version_seq": entry.seq}
        return (
            self._connection.execute(_PLAY_ON, {"j": entry.journal, "n": entry.round, **version}).rowcount > 0
        )

    def _find(self, journal: str, number: int) -> RoundRow | None:
        if (journal, number) not in self._rounds:
            round = self._load(journal, number) or self._inherit(journal, number)
            if round is None:
                return None
            self._rounds[journal, number] = round
        return self._rounds[journal, number]

    def _load(self, journal: str, number: int) -> RoundRow | None:
        stored = self._connection.execute(_FIND, {"j": journal, "n": number}).first()
        if stored is None:
            return None
        self._stored[stored.id] = RoundRow.of(stored)
        return self._rounds.setdefault((journal, number), RoundRow.of(stored))

    def _inherit(self, journal: str, number: int) -> RoundRow | None:
        """A restored journal goes on with the rounds in its backup. Those played since stay apart.

        A round with a result in the backup is the same round however it was amended since, and must
        not be counted twice.
        """
        has_result = entries.c.round == number, entries.c.kind == "result"
        for older, last in list(replica.lineage(self._connection, journal).items())[1:]:
            round = self._rounds.get((older, number)) or self._load(older, number)
            if round is not None and (
                round.version_seq <= last
                or replica.chain_entries(self._connection, older, *has_result, entries.c.seq <= last)
            ):
                return round
        return None

    def _open(self, entry: Entry) -> RoundRow:
        began = moment_of(entry.time)
        round = RoundRow(entry.hash[:ID_LENGTH], entry.journal, entry.round, self._table_id, began, entry.seq)
        self._rounds[entry.journal, entry.round] = round
        self._alerts.begin(round)
        return round

    def _results(self, round: RoundRow, up_to: int) -> list[Result]:
        """Oldest first. Those that a restore lost to the table are among them, since they were shown."""
        query = sa.select(*replica.ENTRY_COLUMNS).order_by(entries.c.seq)
        query = query.where(entries.c.round == round.number, entries.c.kind == "result")
        found: list[Entry] = []
        for journal, last in reversed(replica.lineage(self._connection, round.journal).items()):
            held = list(map(Entry._make, self._connection.execute(query.where(entries.c.journal == journal))))
            if found or (held and held[0].seq <= last):
                found += [entry for entry in held if journal != round.journal or entry.seq <= up_to]
        return list(map(Result.of, found))

    def _take_result(self, round: RoundRow, result: Result) -> None:
        entry, report = result
        self._quarters.add(int(round.began // QUARTER))
        self._tell(round, [result] if round.ended is None else self._results(round, entry.seq))
        if report is None:
            round.status, round.figures = "playing", Figures()
            return
        round.ended = round.ended or moment_of(entry.time)
        last = self._find(entry.journal, entry.round - 1)
        round.figures = figures_of(report, round.ended - last.ended if last and last.ended else None)
        if round.figures.reader_errors and not self._had_a_reader(round):
            round.figures = round.figures.without_a_reader()
        round.status, round.ruled = report["status"], bool(report["rulings"])
        round.dealer, round.shoe, round.currency = (
            counted_under(report),
            report["shoe"],
            report["currency"],
        )

    def _had_a_reader(self, round: RoundRow) -> bool:
        inputs = entries.c.round == round.number, entries.c.kind == "input"
        read = entries.c.source.not_in(_NO_READERS)
        return bool(replica.chain_entries(self._connection, round.journal, *inputs, read))

    # Alerts

    def _tell(self, round: RoundRow, results: Sequence[Result]) -> None:
        """Makes the round's alerts those that its results give."""
        entry, report = results[-1]
        moment = moment_of(entry.time)
        found = changes.alerts_of(results)
        changed = {f"{round.id}-{alert['kind']}-{news.hash[:8]}": alert for news, alert in found}
        self._alerts.end(
            round, ("result_changed", "ruled"), "replaced" if changed else "taken_back", but=changed
        )
        for id, (news, alert) in zip(changed, found, strict=True):
            self._alerts.put(round, id, alert, moment_of(news.time))
        self._note_doubts(round, report, moment)
        if report is None:  # The round is in play again, and `show` tells which irregularities remain.
            self._alerts.end(round, ("round_abandoned",), "taken_back")
            return
        ruled = any(alert["kind"] == "ruled" for alert in changed.values())
        current = alerts.named(round.id, alerts.of_report(report, ruled=ruled))
        by_ruling = results[-1].rulings > max((earlier.rulings for earlier in results[:-1]), default=0)
        self._alerts.end(round, _OF_A_REPORT, "answered" if by_ruling else "taken_back", but=current)
        for id, alert in current.items():
            self._alerts.put(round, id, alert, moment)

    def _note_doubts(self, round: RoundRow, report: Report | None, moment: float) -> None:
        found = doubts_of(report) if report else []
        told = self._alerts.of(round).get(f"{round.id}-in_doubt")
        if told and found and not doubts.has_grown(told.detail["doubts"], found):
            self._alerts.put(round, told.id, {"kind": "in_doubt", "doubts": found}, moment)
            return
        ending: Ending = "replaced" if found else "answered" if report else "taken_back"
        self._alerts.end(round, ("in_doubt",), ending)
        round.doubted_since = (round.doubted_since or moment) if found else None
