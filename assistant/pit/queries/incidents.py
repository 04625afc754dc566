"""The incidents that supervisors recorded: mispays, complaints and notes."""

from typing import NamedTuple

import sqlalchemy as sa

from assistant.game.views.report_types import MispayReport
from assistant.pit import replica
from assistant.pit.clock import Span
from assistant.pit.index.changes import Result
from assistant.pit.queries.statuses import statuses
from assistant.pit.schema import Record, entries, logbook, rounds
from assistant.table.logbook.lines import Mispay, Remark, Strike, parse_logbook


class Struck(NamedTuple):
    time: float
    actor: str
    reason: str


class Incident(NamedTuple):
    id: str
    table_id: str
    time: float
    actor: str
    line: Mispay | Remark
    round_id: str | None  # If it names a round that the pit holds.
    currency: str
    struck: Struck | None  # One that is struck out stays on record, and counts for nothing.
    dealer: str = ""  # Who answers for a mispay, where its round's ledger names somebody.
    in_ledger: bool = False  # The round's result takes the mispay in.
    box_played: bool = True
    written_off_on_box: int | None = (
        None  # What is left of all its write-offs. Below zero, the house lost it.
    )

    @property
    def kind(self) -> str:
        return "mispay" if isinstance(self.line, Mispay) else self.line.kind

    @property
    def overpaid(self) -> int:
        """What the box got beyond its due, before anything was put right. Below zero if it got less."""
        return self.line.paid - self.line.due if isinstance(self.line, Mispay) else 0


def incidents_in(connection: sa.Connection, span: Span, table_id: str | None = None) -> list[Incident]:
    """Oldest first. Each is marked if it was struck out, however much later."""
    in_span = [logbook.c.time >= span.start, logbook.c.time < span.end]
    return _incidents(connection, *in_span, *([] if table_id is None else [logbook.c.table_id == table_id]))


class WriteOffs(NamedTuple):
    """Of one box in one round. Below zero, the house lost it."""

    recorded: int
    left: int


def write_offs_made_good(incidents: list[Incident]) -> dict[str, WriteOffs]:
    """For each box whose write-offs no longer stand as recorded, by the id of the last of them."""
    by_box: dict[tuple[str | None, int], list[Incident]] = {}
    for each in incidents:
        line = each.line
        if isinstance(line, Mispay) and line.end == "written-off" and each.in_ledger and not each.struck:
            by_box.setdefault((each.round_id, line.box), []).append(each)
    sums = {
        of_box[-1].id: WriteOffs(-sum(each.overpaid for each in of_box), of_box[-1].written_off_on_box or 0)
        for of_box in by_box.values()
    }
    return {id: each for id, each in sums.items() if each.left != each.recorded}


def is_of(line: Mispay | Remark, box: int, entered: MispayReport) -> bool:
    """Whether a round's ledger has that entry for this line."""
    if isinstance(line, Remark):
        return False
    terms = line.box, str(line.wager) if line.wager else None, line.due, line.paid, line.end
    return terms == (box, entered["wager"], entered["due"], entered["paid"], entered["end"])


def incidents_of_round(connection: sa.Connection, round: Record) -> list[Incident]:
    likely = logbook.c.table_id == round.table_id, logbook.c.text.contains(f" {round.number} ")
    return [each for each in _incidents(connection, *likely) if each.round_id == round.id]


def incident_of(connection: sa.Connection, row: Record, text: str) -> Incident:
    """`row` is of the logbook, or of the requests that are on their way to it."""
    line = parse_logbook(text)
    assert isinstance(line, Mispay | Remark)
    earlier = sa.select(rounds).order_by(rounds.c.began.desc()).limit(1)
    earlier = earlier.where(rounds.c.table_id == row.table_id, rounds.c.began <= row.time)
    named = connection.execute(earlier.where(rounds.c.number == line.round)).first() if line.round else None
    played = named or connection.execute(earlier).first()
    currency = (played and played.currency) or _currency_now(connection, row.table_id)
    incident = Incident(
        row.id, row.table_id, row.time, row.actor, line, named.id if named else None, currency, None
    )
    results = results_of(connection, named) if named and isinstance(line, Mispay) else []
    if isinstance(line, Remark) or not results or not results[-1].report:
        return incident
    incident = incident._replace(box_played=line.box in _boxes_in(results))
    for box in results[-1].mispaid:
        for each in box["mispays"]:
            if is_of(line, box["box"], each):
                dealer = each["dealer"] or ""
                return incident._replace(dealer=dealer, in_ledger=True, written_off_on_box=box["written_off"])
    return incident


def sat_out(connection: sa.Connection, table_id: str, line: Mispay) -> bool:
    """Whether the round has a result, and the box is in none that it has had."""
    named = sa.select(rounds).where(rounds.c.table_id == table_id, rounds.c.number == line.round)
    round = connection.execute(named.order_by(rounds.c.began.desc()).limit(1)).first()
    if round is None or round.status == "playing":
        return False
    return line.box not in _boxes_in(results_of(connection, round))


def _boxes_in(results: list[Result]) -> set[int]:
    return {box["box"] for _, report in results if report for box in report["boxes"]}


def results_of(connection: sa.Connection, round: Record) -> list[Result]:
    of_round = entries.c.round == round.number, entries.c.kind == "result"
    return list(map(Result.of, replica.chain_entries(connection, round.journal, *of_round)))


def _incidents(connection: sa.Connection, *which: sa.ColumnElement[bool]) -> list[Incident]:
    query = sa.select(logbook).where(logbook.c.topic == "incident", *which)
    found = connection.execute(query.order_by(logbook.c.time, logbook.c.id)).all()
    strikes = _strikes_at(connection, {row.table_id for row in found}) if found else {}
    return [
        incident_of(connection, row, row.text)._replace(struck=strikes.get((row.table_id, row.id)))
        for row in found
    ]


def _strikes_at(connection: sa.Connection, table_ids: set[str]) -> dict[tuple[str, str], Struck]:
    """By table and incident. Of two strikes of one incident, the first counts."""
    query = sa.select(logbook).where(logbook.c.table_id.in_(table_ids), logbook.c.topic == "strike")
    return {
        (row.table_id, line.incident): Struck(row.time, row.actor, line.reason)
        for row in connection.execute(query.order_by(logbook.c.time.desc()))
        if isinstance(line := parse_logbook(row.text), Strike)
    }


def _currency_now(connection: sa.Connection, table_id: str) -> str:
    return next((status["currency"] for status in statuses(connection, table_id).values()), "")
