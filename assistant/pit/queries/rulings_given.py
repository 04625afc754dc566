"""The rulings that belong on a table's closing sheet, with the money that they moved or left owing."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

import sqlalchemy as sa

from assistant.game import parse, past_round
from assistant.game.kinds import RulingKind
from assistant.game.views.balances import is_open
from assistant.game.views.report_types import Balance, ClosedDebt
from assistant.pit import replica
from assistant.pit.clock import Span, moment_of
from assistant.pit.figures import figures_of
from assistant.pit.index.changes import Result
from assistant.pit.schema import Record, alerts, entries, journals, logbook, rounds
from assistant.table.logbook.lines import HASH_SIGN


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
    change: int  # What its rulings added to the cards' result.

    @property
    def debts_tell_the_change(self) -> bool:
        owed = sum(each["amount"] for each in self.owing) + sum(each["amount"] for each in self.closed)
        return owed == -self.change


def ruled_rounds(connection: sa.Connection, span: Span, table_id: str) -> list[RuledRound]:
    """Those that began then, and earlier ones whose money changed or whose balance was closed then."""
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
    ids = sa.union(own, earlier, rounds_with_lines(connection, span, table_id, ("owed",)))
    query = sa.select(rounds).where(rounds.c.id.in_(ids)).order_by(rounds.c.began)
    ruled = connection.execute(query).all()
    results = defaultdict(list)
    of_rounds = entries.c.round.in_({round.number for round in ruled}), entries.c.kind == "result"
    for journal in {round.journal for round in ruled}:
        for entry in replica.chain_entries(connection, journal, *of_rounds):
            results[journal, entry.round].append(Result.of(entry))
    found = (_ruled(round, results[round.journal, round.number]) for round in ruled)
    return [round for round in found if round.rulings]


def rounds_with_lines(
    connection: sa.Connection, span: Span, table_id: str, topics: tuple[str, ...]
) -> sa.Select[tuple[str]]:
    """The rounds whose ledgers had such an entry then."""
    lines = sa.select(logbook.c.text).where(logbook.c.table_id == table_id, logbook.c.topic.in_(topics))
    lines = lines.where(logbook.c.time >= span.start, logbook.c.time < span.end)
    numbers = {past_round(parse(line)[0]) for line in connection.scalars(lines)}
    its_journals = sa.select(journals.c.uuid).where(journals.c.table_id == table_id)
    return sa.select(rounds.c.id).where(rounds.c.journal.in_(its_journals), rounds.c.number.in_(numbers))


def _ruled(round: Record, results: list[Result]) -> RuledRound:
    given: list[GivenRuling] = []
    for entry, report in results:
        applied = [ruling for ruling in report["rulings"] if ruling["applied"]] if report else []
        given += [
            GivenRuling(
                moment_of(entry.time), entry.actor, ruling["kind"], ruling["reason"].replace(HASH_SIGN, "#")
            )
            for ruling in applied[len(given) :]
        ]
    owing = list(filter(is_open, results[-1].balances))
    closed = results[-1].debts_closed
    return RuledRound(round.id, round.number, round.currency, given, owing, closed, _change(results))


def _change(results: list[Result]) -> int:
    shown = [each for each in results if each.report]
    return sum(_house(now) - _house(was) for was, now in pairwise(shown) if now.rulings > was.rulings)


def _house(result: Result) -> int:
    return figures_of(result.report, None).house if result.report else 0
