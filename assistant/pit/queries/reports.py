"""Figures by table, dealer, shoe, hour and gaming day, summed from the quarter-hour tallies."""

import json
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from datetime import date
from typing import Any, NamedTuple

import sqlalchemy as sa

from assistant.game.views.balances import is_open
from assistant.game.views.report_types import Debt
from assistant.pit.clock import HouseClock, Span
from assistant.pit.figures import QUARTER, Figures, total
from assistant.pit.index.alert_types import Alert
from assistant.pit.schema import alerts, journals, shifts, tallies
from assistant.pit.sync.status import TableStatus

BREAKDOWNS = {
    "table": (tallies.c.table_id,),
    "dealer": (tallies.c.dealer,),
    "shoe": (tallies.c.table_id, tallies.c.shoe),
}

STANDING = alerts.c.ended.is_(None)
OPEN = alerts.c.open == sa.true()
TAKEN_BACK = alerts.c.ended == "taken_back"
_DETAIL = sa.cast(alerts.c.detail, sa.Text)


class Selection(NamedTuple):
    span: Span
    table: str | None = None
    dealer: str | None = None


class Line(NamedTuple):
    """Amounts in different currencies are never added, so each has its own line."""

    key: tuple[Any, ...]
    currency: str
    figures: Figures


def figures_by(connection: sa.Connection, selection: Selection, *keys: sa.Column[Any]) -> list[Line]:
    sums = (sa.cast(sa.func.sum(tallies.c[name]), sa.BigInteger) for name in Figures._fields)
    start, end = (int(moment // QUARTER) for moment in selection.span)
    query = sa.select(*keys, tallies.c.currency, *sums).group_by(*keys, tallies.c.currency)
    query = query.where(tallies.c.quarter >= start, tallies.c.quarter < end)
    if selection.table:
        query = query.where(tallies.c.table_id == selection.table)
    if selection.dealer:
        query = query.where(tallies.c.dealer == selection.dealer)
    width = len(keys)
    lines = [Line(row[:width], row[width], Figures(*row[width + 1 :])) for row in connection.execute(query)]
    return _in_order(lines)


def figures_by_table_and_by_dealer(
    connection: sa.Connection, selection: Selection
) -> tuple[list[Line], list[Line]]:
    """Both breakdowns from one pass over the tallies."""
    pairs = figures_by(connection, selection, tallies.c.table_id, tallies.c.dealer)
    by_table, by_dealer = regroup(pairs, lambda line: line.key[:1]), regroup(pairs, lambda line: line.key[1:])
    return by_table, _in_order(by_dealer)


def _in_order(lines: Iterable[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: [natural(part) for part in line.key])


def figures_by_day(connection: sa.Connection, selection: Selection, clock: HouseClock) -> list[Line]:
    quarters = figures_by(connection, selection, tallies.c.quarter)
    return regroup(quarters, lambda line: (clock.day_of(line.key[0] * QUARTER),))


def figures_by_hour(connection: sa.Connection, selection: Selection) -> list[Line]:
    """Keyed by the moment each hour starts, so an hour that the clocks show twice has two lines."""
    start = selection.span.start
    quarters = figures_by(connection, selection, tallies.c.quarter)
    return regroup(quarters, lambda line: (start + (line.key[0] * QUARTER - start) // 3600 * 3600,))


def regroup(lines: Iterable[Line], key: Callable[[Line], tuple[Hashable, ...]] = lambda _: ()) -> list[Line]:
    """With no key, the grand total in each currency."""
    groups = defaultdict(list)
    for line in lines:
        groups[key(line), line.currency].append(line.figures)
    return [Line(key, currency, total(parts)) for (key, currency), parts in groups.items()]


def latest_day(connection: sa.Connection, clock: HouseClock) -> date:
    """The last gaming day, up to today, on which a round was played or a shift opened."""
    now = time.time()
    played = sa.select(sa.func.max(tallies.c.quarter) * QUARTER).where(
        tallies.c.quarter <= int(now // QUARTER)
    )
    opened = sa.select(sa.func.max(shifts.c.began)).where(shifts.c.began <= now)
    return clock.day_of(max(filter(None, map(connection.scalar, (played, opened))), default=now))


def _alerts_in(selection: Selection) -> sa.ColumnElement[bool]:
    in_span = (alerts.c.began >= selection.span.start) & (alerts.c.began < selection.span.end)
    return in_span & (alerts.c.table_id == selection.table) if selection.table else in_span


def alerts_by_kind(
    connection: sa.Connection, selection: Selection, which: sa.ColumnElement[bool] = STANDING
) -> dict[str, dict[str, int]]:
    """For each table, how many alerts of each kind its rounds bear."""
    query = sa.select(alerts.c.table_id, alerts.c.kind, sa.func.count()).where(_alerts_in(selection), which)
    counts: dict[str, dict[str, int]] = defaultdict(dict)
    for table_id, kind, count in connection.execute(query.group_by(alerts.c.table_id, alerts.c.kind)):
        counts[table_id][kind] = count
    return {table_id: counts[table_id] for table_id in sorted(counts, key=natural)}


class ListedDebt(NamedTuple):
    table_id: str
    round_id: str
    number: int
    currency: str
    debt: Debt
    in_doubt: bool = False


def still_owed(
    connection: sa.Connection, selection: Selection, tables: Collection[str] = ()
) -> Iterator[ListedDebt]:
    """What rulings have left owing either way: at those tables, if any are named."""
    for place, alert in _rulings(connection, selection, tables):
        for each in filter(is_open, alert["balances"]):
            yield ListedDebt(
                *place, alert["currency"], each, each["unsure"] or each["box"] in alert["in_doubt"]
            )


def written_off(
    connection: sa.Connection, selection: Selection, tables: Collection[str] = ()
) -> Iterator[ListedDebt]:
    for place, alert in _rulings(connection, selection, tables, _DETAIL.contains("written-off")):
        closed = alert["debts_closed"]
        yield from (
            ListedDebt(*place, alert["currency"], debt) for debt in closed if debt["how"] == "written-off"
        )


def _rulings(
    connection: sa.Connection, selection: Selection, tables: Collection[str], *only: sa.ColumnElement[bool]
) -> Iterator[tuple[tuple[str, str, int], Alert]]:
    """Each is decoded only when it is reached, since a large floor's summary lists just the first."""
    query = sa.select(alerts.c.table_id, alerts.c.round_id, alerts.c.number, _DETAIL).order_by(alerts.c.began)
    if tables:
        query = query.where(alerts.c.table_id.in_(tables))
    rows = connection.execute(query.where(_alerts_in(selection), alerts.c.kind == "ruled", STANDING, *only))
    for table_id, round_id, number, detail in sorted(rows, key=lambda row: natural(row[0])):
        yield (table_id, round_id, number), json.loads(detail)


class KnownTable(NamedTuple):
    name: str
    shadow: bool


def known_tables(connection: sa.Connection) -> dict[str, KnownTable]:
    query = sa.select(journals.c.table_id, journals.c.status).where(journals.c.status.is_not(None))
    newest: dict[str, TableStatus] = {
        id: json.loads(status) for id, status in connection.execute(query.order_by(journals.c.seen))
    }
    return {id: KnownTable(newest[id]["name"], newest[id]["shadow"]) for id in sorted(newest, key=natural)}


def tables_on_record(connection: sa.Connection) -> set[str]:
    """Those whose journals were given up too."""
    return set(connection.scalars(sa.select(journals.c.table_id)))


def natural(key: object) -> tuple[int, int, str]:
    """Table 2 comes before table 10."""
    text = str(key)
    return (0, len(text), text) if text.isdigit() else (1, 0, text.casefold())
