"""What is on record to explain why a shift's counted win is not its cards' result."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from assistant.pit.queries.incidents import Incident
from assistant.pit.queries.rulings_given import RuledRound
from assistant.pit.queries.shifts import ShiftRow
from assistant.pit.schema import rounds
from assistant.table.logbook.lines import Mispay


class Explained(NamedTuple):
    """Parts of the difference. Above zero, each leaves the tray with more than the cards made."""

    rulings: int
    mispays: int


def explain(
    connection: sa.Connection, shift: ShiftRow, ruled: Sequence[RuledRound], incidents: Sequence[Incident]
) -> Explained:
    """A ruling changes the cards' result of its round's shift, but the tray of the shift that pays it."""

    def during(moment: float | None) -> bool:
        return moment is not None and shift.began <= moment and (shift.until is None or moment < shift.until)

    ruled = [round for round in ruled if round.currency == shift.currency]
    owed = sum(
        debt["amount"] for round in ruled if during(round.ended) for debt in (*round.owing, *round.closed)
    )
    paid = sum(amount for round in ruled for moment, amount in round.payments if during(moment))
    overpaid = sum(
        incident.overpaid
        for incident in incidents
        if _is_written_off(incident) and during(_time_of(connection, incident))
    )
    return Explained(owed - paid, -overpaid)


def _is_written_off(incident: Incident) -> bool:
    return isinstance(incident.line, Mispay) and incident.line.end == "written-off" and not incident.struck


def _time_of(connection: sa.Connection, incident: Incident) -> float:
    """Its round's, if it names one: it may have been written down after the count."""
    ended = connection.scalar(sa.select(rounds.c.ended).where(rounds.c.id == incident.round_id))
    return ended or incident.time
