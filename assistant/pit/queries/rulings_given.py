"""The rulings that belong on a table's closing sheet, with the money that they moved or left owing."""

from collections import defaultdict
from typing import NamedTuple

import sqlalchemy as sa

from assistant.game.kinds import RulingKind
from assistant.game.views.balances import is_open
from assistant.game.views.report_types import Balance, ClosedDebt
from assistant.pit import replica
from assistant.pit.clock import Span, moment_of
from assistant.pit.index.changes import Result
from assistant.pit.schema import Record, alerts, entries, rounds


class GivenRuling(NamedTuple):
    time: float
    by: str
    kind: RulingKind
    reason: str


class RuledRound(NamedTuple):
    """However many rulings a round had, each box has one balance."""

    id: str
    number: int
    currency: str
    rulings: list[GivenRuling]
    owing: list[Balance]
    closed: list[ClosedDebt]


def ruled_rounds(connection: sa.Connection, span: Span, table_id: str) -> list[RuledRound]:
    """Those that began then, and earlier ones whose money a ruling changed then."""
    own = sa.select(rounds.c.id).where(
        rounds.c.table_id == table_id,
        rounds.c.began >= span.start,
        rounds.c.began < span.end,
        rounds.c.ruled == sa.true(),
    )
    # Naming both states lets the index of alerts by state and time serve.
    raised = alerts.c.open.in_((True, False)), alerts.c.raised >= span.start, alerts.c.raised < span.end
    earlier = sa.select(alerts.c.round_id).where(
        *raised, alerts.c.table_id == table_id, alerts.c.kind + "" == "ruled"
    )
    query = sa.select(rounds).where(rounds.c.id.in_(sa.union(own, earlier))).order_by(rounds.c.began)
    ruled = connection.execute(query).all()
    results = defaultdict(list)
    of_rounds = entries.c.round.in_({round.number for round in ruled}), entries.c.kind == "result"
    for journal in {round.journal for round in ruled}:
        for entry in replica.chain_entries(connection, journal, *of_rounds):
            results[journal, entry.round].append(Result.of(entry))
    found = (_ruled(round, results[round.journal, round.number]) for round in ruled)
    return [round for round in found if round.rulings]


def _ruled(round: Record, results: list[Result]) -> RuledRound:
    given: list[GivenRuling] = []
    for entry, report in results:
        applied = [ruling for ruling in report["rulings"] if ruling["applied"]] if report else []
        given += [
            GivenRuling(moment_of(entry.time), entry.actor, ruling["kind"], ruling["reason"])
            for ruling in applied[len(given) :]
        ]
    owing = list(filter(is_open, results[-1].balances))
    return RuledRound(round.id, round.number, round.currency, given, owing, results[-1].debts_closed)
