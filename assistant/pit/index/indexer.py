"""Rounds, alerts and totals, derived from the entries as they arrive."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

import sqlalchemy as sa

from assistant.game.views.report_types import Report, Withdrawn
from assistant.pit import replica
from assistant.pit.clock import moment_of
from assistant.pit.figures import QUARTER, Figures, figures_of
from assistant.pit.index import alerts as alerting
from assistant.pit.index.alerts import DOUBT, RESULT_CHANGED, WITHDRAWN, Alert
from assistant.pit.schema import acknowledgements, alerts, entries, journals, rounds, tallies
from assistant.store.journal.entries import Entry

PLAYING = "playing"
ID_LENGTH = 20
_REBUILD_BATCH = 5000

Row = dict[str, Any]

_NUMBERED = rounds.c.journal == sa.bindparam("j"), rounds.c.number == sa.bindparam("n")
_FIND = sa.select(rounds).where(*_NUMBERED)
_PLAY_ON = rounds.update().where(*_NUMBERED, rounds.c.status == PLAYING)
_UPDATE = rounds.update().where(rounds.c.id == sa.bindparam("round_id"))
_ALERTS = sa.select(alerts).where(alerts.c.round_id == sa.bindparam("round_id"))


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
        self._rounds: dict[tuple[str, int], Row] = {}
        self._stored: dict[str, Row] = {}
        self._alerts: dict[str, dict[str, Row]] = {}
        self._stored_alerts: dict[str, Row] = {}
        self._quarters: set[int] = set()

    def add(self, new: Sequence[Entry]) -> None:
        if len(new) == 1 and self._play_on(new[0]):
            return
        for entry in new:
            if entry.round < 1 or entry.kind not in ("checkpoint", "input", "result"):
                continue
            round = self._find(entry.journal, entry.round) or self._open(entry)
            if makes_version(entry, round["status"] != PLAYING):
                round.update(version=entry.hash[:ID_LENGTH], version_seq=entry.seq, journal=entry.journal)
            if entry.kind == "checkpoint" and round["shown"] is None:
                round["began"] = moment_of(entry.time)  # An undo may have freed the number for a later round.
            elif entry.kind == "result":
                self._take_result(round, entry)

    def show(self, journal: str, number: int, dealer: str, found: list[Alert], moment: float) -> None:
        """The round in play, whose alerts cannot wait for its result."""
        round = self._find(journal, number)
        if round is not None and round["status"] == PLAYING:
            round["dealer"] = dealer
            self._raise(round, found, moment)

    def note_doubts(self, journal: str, number: int, doubts: list[Alert], moment: float) -> None:
        if round := self._find(journal, number):
            standing = self._alerts_of(round)
            for id, doubt in alerting.named(round["id"], doubts).items():
                standing.setdefault(id, {**_alert_row(id, round, doubt, moment), "open": False})

    def save(self) -> list[str]:
        """Returns the ids of the rounds that have alerts."""
        touched = {round["id"]: round for round in self._rounds.values()}
        if fresh := [round for id, round in touched.items() if id not in self._stored]:
            self._connection.execute(rounds.insert(), fresh)
        for id, stored in self._stored.items():
            if changes := {key: value for key, value in touched[id].items() if value != stored[key]}:
                self._connection.execute(_UPDATE, {"round_id": id, **changes})
        self._save_alerts()
        if self._quarters:
            tally(self._connection, self._table_id, self._quarters)
        return [id for id, standing in self._alerts.items() if standing]

    # Rounds

    def _play_on(self, entry: Entry) -> bool:
        """Most entries are a card or a key in a round in play, which need not be read to take its version."""
        if entry.kind != "input" or self._rounds:
            return False
        version = {"version": entry.hash[:ID_LENGTH], "version_seq": entry.seq}
        return (
            self._connection.execute(_PLAY_ON, {"j": entry.journal, "n": entry.round, **version}).rowcount > 0
        )

    def _find(self, journal: str, number: int) -> Row | None:
        if (journal, number) not in self._rounds:
            round = self._load(journal, number) or self._inherit(journal, number)
            if round is None:
                return None
            self._rounds[journal, number] = round
        return self._rounds[journal, number]

    def _load(self, journal: str, number: int) -> Row | None:
        stored = self._connection.execute(_FIND, {"j": journal, "n": number}).mappings().first()
        if stored is None:
            return None
        self._stored[stored["id"]] = dict(stored)
        return self._rounds.setdefault((journal, number), dict(stored))

    def _inherit(self, journal: str, number: int) -> Row | None:
        """A restored journal goes on with the rounds in its backup. Those played since stay apart.

        A round with a result in the backup is the same round however it was amended since, and must
        not be counted twice.
        """
        has_result = entries.c.round == number, entries.c.kind == "result"
        for older, last in list(replica.lineage(self._connection, journal).items())[1:]:
            round = self._rounds.get((older, number)) or self._load(older, number)
            if round is not None and (
                round["version_seq"] <= last
                or replica.chain_entries(self._connection, older, *has_result, entries.c.seq <= last)
            ):
                return round
        return None

    def _open(self, entry: Entry) -> Row:
        round = self._rounds[entry.journal, entry.round] = {
            "id": entry.hash[:ID_LENGTH],
            "journal": entry.journal,
            "number": entry.round,
            "table_id": self._table_id,
            "began": moment_of(entry.time),
            "ended": None,
            "status": PLAYING,
            "version": "",
            "version_seq": entry.seq,
            "shown": None,
            "ruled": False,
            "dealer": "",
            "shoe": 0,
            "currency": "",
            **Figures()._asdict(),
        }
        self._alerts[round["id"]] = {}
        return round

    def _take_result(self, round: Row, entry: Entry) -> None:
        report: Report | Withdrawn = json.loads(entry.text)
        moment = moment_of(entry.time)
        self._quarters.add(int(round["began"] // QUARTER))
        if report["status"] == "withdrawn":
            self._compare(round, WITHDRAWN, entry)
            round.update(Figures()._asdict(), status=PLAYING)
            return
        shown = alerting.brief(report)
        self._compare(round, shown, entry)
        self._raise(round, alerting.of_report(report), moment)
        ended = round["ended"] or moment
        last = self._find(entry.journal, entry.round - 1)
        round.update(
            figures_of(report, ended - last["ended"] if last and last["ended"] else None)._asdict(),
            status=report["status"],
            ended=ended,
            shown=shown,
            ruled=bool(report["rulings"]),
            dealer=report["dealer_name"] or "",
            shoe=report["shoe"],
            currency=report["currency"],
        )

    # Alerts

    def _alerts_of(self, round: Row) -> dict[str, Row]:
        if round["id"] not in self._alerts:
            stored = self._connection.execute(_ALERTS, {"round_id": round["id"]}).mappings().all()
            self._stored_alerts.update({row["id"]: dict(row) for row in stored})
            self._alerts[round["id"]] = {row["id"]: dict(row) for row in stored}
        return self._alerts[round["id"]]

    def _compare(self, round: Row, result: alerting.Brief, entry: Entry) -> None:
        """Tells of a result that is not the one last shown. A withdrawal stands until another comes."""
        if round["shown"] is None:
            return
        standing = self._alerts_of(round)
        for id, alert in list(standing.items()):
            if alert["kind"] == RESULT_CHANGED and alert["detail"]["after"]["status"] == "withdrawn":
                del standing[id]
        if change := alerting.change(round["shown"], result, round["currency"]):
            id = f"{round['id']}-{RESULT_CHANGED}-{entry.hash[:8]}"
            standing[id] = _alert_row(id, round, {**change, "by": entry.actor}, moment_of(entry.time))

    def _raise(self, round: Row, found: list[Alert], moment: float) -> None:
        """Makes these the round's alerts: one whose cause was undone or fixed goes."""
        standing, current = self._alerts_of(round), alerting.named(round["id"], found)
        for id, alert in list(standing.items()):
            if id not in current and alert["kind"] not in (RESULT_CHANGED, DOUBT):
                del standing[id]
        for id, detail in current.items():
            row = standing.setdefault(id, _alert_row(id, round, detail, moment))
            row.update(
                detail=detail, open=row["open"] and not (detail.get("answered") or detail.get("allowed"))
            )

    def _save_alerts(self) -> None:
        execute, stored = self._connection.execute, self._stored_alerts
        standing = {id: row for of_round in self._alerts.values() for id, row in of_round.items()}
        if gone := stored.keys() - standing.keys():
            execute(alerts.delete().where(alerts.c.id.in_(gone)))
            execute(acknowledgements.delete().where(acknowledgements.c.alert.in_(gone)))
        if fresh := [row for id, row in standing.items() if id not in stored]:
            execute(alerts.insert(), fresh)
        for id in standing.keys() & stored.keys():
            # Only what changed, or an acknowledgement made meanwhile would be overwritten.
            if changes := {key: value for key, value in standing[id].items() if value != stored[id][key]}:
                execute(alerts.update().where(alerts.c.id == id).values(changes))


def _alert_row(id: str, round: Row, detail: Alert, moment: float) -> Row:
    place = {key: round[key] for key in ("table_id", "number", "began")}
    alert = {"id": id, "kind": detail["kind"], "detail": detail, "raised": moment, "open": True}
    return {"round_id": round["id"], **place, **alert}


def _tallying() -> sa.Insert:
    quarter = sa.bindparam("quarter", type_=sa.BigInteger)
    keys = [rounds.c.table_id, rounds.c.dealer, rounds.c.shoe, rounds.c.currency]
    sums = sa.select(quarter, *keys, *(sa.func.sum(rounds.c[name]) for name in Figures._fields)).where(
        rounds.c.table_id == sa.bindparam("table"),
        rounds.c.began >= sa.bindparam("start"),
        rounds.c.began < sa.bindparam("end"),
        rounds.c.status != PLAYING,
    )
    return tallies.insert().from_select(tallies.c.keys(), sums.group_by(*keys))


_TALLY = _tallying()
_UNTALLY = tallies.delete().where(
    tallies.c.quarter == sa.bindparam("quarter"), tallies.c.table_id == sa.bindparam("table")
)


def tally(connection: sa.Connection, table_id: str, quarters: Iterable[int]) -> None:
    """Adds up these quarter hours afresh, so that no amendment can leave a total adrift."""
    spans = [
        {"table": table_id, "quarter": quarter, "start": quarter * QUARTER, "end": (quarter + 1) * QUARTER}
        for quarter in quarters
    ]
    connection.execute(_UNTALLY, spans)
    connection.execute(_TALLY, spans)


def rebuild(connection: sa.Connection) -> int:
    """Makes rounds, alerts and totals again from the entries, and returns the number of rounds."""
    known = connection.execute(sa.select(journals).order_by(journals.c.first_seq).with_for_update()).all()
    acknowledged = [row._asdict() for row in connection.execute(sa.select(acknowledgements))]
    for table in (tallies, rounds, acknowledgements):
        connection.execute(table.delete())
    connection.execute(alerts.delete().where(alerts.c.kind != DOUBT))  # Those are in no journal.
    for journal in known:
        for after in range(journal.first_seq - 1, journal.head_seq, _REBUILD_BATCH):
            batch = sa.select(*replica.ENTRY_COLUMNS).order_by(entries.c.seq)
            batch = batch.where(
                entries.c.journal == journal.uuid, entries.c.seq.between(after + 1, after + _REBUILD_BATCH)
            )
            index = RoundIndexer(connection, journal.table_id)
            index.add([Entry._make(row) for row in connection.execute(batch)])
            index.save()
    if acknowledged:
        connection.execute(acknowledgements.insert(), acknowledged)
        closed = alerts.c.id.in_(sa.select(acknowledgements.c.alert))
        connection.execute(alerts.update().where(closed).values(open=False))
    return connection.scalar(sa.select(sa.func.count()).select_from(rounds)) or 0
