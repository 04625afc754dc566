"""Finding a round by table, time, dealer, number or alert."""

from collections import defaultdict
from typing import Any, NamedTuple

import sqlalchemy as sa

from assistant.pit.figures import LONGEST_ROUND
from assistant.pit.schema import Record, alerts, rounds

PAGE = 40
ANY_ALERT = "any"
OPEN_ALERT = "open"


class Search(NamedTuple):
    table: str | None = None
    dealer: str | None = None
    number: int | None = None
    alert: str | None = None  # A kind, ANY_ALERT or OPEN_ALERT.
    since: float | None = None
    until: float | None = None
    before: str | None = None  # The last round of the page before.

    @property
    def forwards(self) -> bool:
        """Whoever gives only a start wants the rounds nearest to it."""
        return self.since is not None and self.until is None


class Found(NamedTuple):
    round: Record
    alerts: list[Record]


def find(connection: sa.Connection, search: Search) -> tuple[list[Found], bool]:
    """A page of rounds, newest first unless the search goes forwards, and whether more match."""
    ids = connection.execute(_matching(connection, search).limit(PAGE + 1)).scalars(1).all()
    page = ids[:PAGE]
    by_id = {row.id: row for row in connection.execute(sa.select(rounds).where(rounds.c.id.in_(page)))}
    raised = defaultdict(list)
    for row in connection.execute(
        sa.select(alerts).where(alerts.c.round_id.in_(page)).order_by(alerts.c.raised)
    ):
        raised[row.round_id].append(row)
    return [Found(by_id[id], raised[id]) for id in page], len(ids) > PAGE


def _matching(connection: sa.Connection, search: Search) -> sa.Select[Any]:
    # Alerts are few, so a search for them walks their index rather than that of the rounds.
    source, id = (alerts, alerts.c.round_id) if search.alert else (rounds, rounds.c.id)
    began = source.c.began
    query = sa.select(began, id).order_by(*((began, id) if search.forwards else (began.desc(), id.desc())))
    if search.alert:
        query = query.distinct()
        if search.dealer or search.since is not None:
            query = query.join(rounds, rounds.c.id == id)
        if search.alert == OPEN_ALERT:
            query = query.where(alerts.c.open == sa.true())
        elif search.alert != ANY_ALERT:
            query = query.where(alerts.c.kind == search.alert)
    if search.table:
        query = query.where(source.c.table_id == search.table)
    if search.dealer:
        query = query.where(rounds.c.dealer == search.dealer)
    if search.number is not None:
        query = query.where(source.c.number == search.number)
    if search.since is not None:  # A round that was in play at that time counts.
        ended = sa.func.coalesce(rounds.c.ended, rounds.c.began + LONGEST_ROUND)
        query = query.where(began >= search.since - 6 * LONGEST_ROUND, ended >= search.since)
    if search.until is not None:
        query = query.where(began < search.until)
    if search.before:
        last = connection.scalar(sa.select(rounds.c.began).where(rounds.c.id == search.before)) or 0
        if search.forwards:
            return query.where(began >= last, (began > last) | (id > search.before))
        return query.where(began <= last, (began < last) | (id < search.before))
    return query


def dealers(connection: sa.Connection) -> list[str]:
    """Hops along the index from one name to the next: DISTINCT would read every round."""
    first = sa.select(sa.func.min(rounds.c.dealer).label("name")).where(rounds.c.dealer > "")
    names = first.cte(recursive=True)
    following = sa.select(sa.func.min(rounds.c.dealer)).where(rounds.c.dealer > names.c.name)
    names = names.union_all(sa.select(following.scalar_subquery()).where(names.c.name.is_not(None)))
    return sorted(
        connection.scalars(sa.select(names.c.name).where(names.c.name.is_not(None))), key=str.casefold
    )
