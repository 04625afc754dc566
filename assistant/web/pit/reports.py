"""Reports over gaming days, the closing and shadow reports, and their exports."""

import time
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import chain, islice
from typing import Annotated, Any, get_args

import sqlalchemy as sa
from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import HTMLResponse, StreamingResponse

from assistant.errors import BadInput, Refused
from assistant.house import House
from assistant.pit.figures import Figures, total
from assistant.pit.index.alerts import DOUBTS
from assistant.pit.queries import records, reports, search
from assistant.pit.queries.closing_sheet import closing_sheet, tables_with_logbook
from assistant.pit.queries.csv_export import CsvExport, Grouping, wager_name
from assistant.pit.queries.log_export import table_log
from assistant.pit.queries.periods import Unit
from assistant.pit.queries.reports import BREAKDOWNS, Line
from assistant.pit.queries.shifts import shifts_in
from assistant.pit.queries.takings import takings_by, takings_by_table, takings_in_all
from assistant.web.auth.access import AsSupervisor, as_supervisor
from assistant.web.catalogs import messages
from assistant.web.deps import TheHouse
from assistant.web.pages import language_of
from assistant.web.pit.charts import Chart, bar_chart
from assistant.web.pit.pages import formats, render
from assistant.web.pit.period import Period, ReportRoute, ThePeriod

router = APIRouter(route_class=ReportRoute, include_in_schema=False, dependencies=[Depends(as_supervisor)])

SHEETS_A_PAGE = 8
MOST_BALANCES = 100  # On a summary of several tables that has no sheets below it.
MOST_ROUNDS_OF_WAGERS = 25_000  # Each is folded again, in the process that also runs tables.

_CHARTS = {
    "staked": ["staked"],
    "house": ["house"],
    "rounds": ["rounds"],
    "errors": ["dealing_errors", "reader_errors", "open_errors"],
}


@router.get("/pit/reports")
def report_page(request: Request, house: TheHouse, period: ThePeriod) -> HTMLResponse:
    selection, config, clock = period.selection, house.config, house.pit.clock
    with house.pit.database.reading() as connection:
        context = _overview(connection, house, period)
        breakdowns = {"table": context["by_table"]}
        if config.dealer_figures:
            breakdowns["dealer"] = context["by_dealer"]
        if period.one_day:
            course = reports.figures_by_hour(connection, selection)
        else:
            course = breakdowns["day"] = reports.figures_by_day(connection, selection, clock)
            for unit in get_args(Unit):
                context["takings"][unit] = takings_by(unit, context["shifts"], period.days, clock)
        if len({line.key for line in context["by_table"]}) == 1:
            breakdowns["shoe"] = reports.figures_by(connection, selection, *BREAKDOWNS["shoe"])
        dealers = search.dealers(connection) if config.dealer_figures else None
    charts = {line.currency: _charts(request, house, course, line.currency) for line in context["totals"]}
    context |= {"breakdowns": breakdowns, "charts": charts, "dealers": dealers}
    return render(request, house, "reports", most_rounds=MOST_ROUNDS_OF_WAGERS, **context)


@router.get("/pit/reports/closing")
def closing_page(
    request: Request,
    house: TheHouse,
    period: ThePeriod,
    actor: AsSupervisor,
    page: Annotated[int, Query(ge=1)] = 1,
) -> HTMLResponse:
    """A summary of the floor and, for one gaming day, each table's sheet. One table needs no summary."""
    selection = period.selection
    with house.pit.database.reading() as connection:
        context = _overview(connection, house, period)
        heads = [head for head in records.heads(connection) if selection.table in (None, head.table_id)]
        tables = {head.table_id for head in heads}
        summary = len(tables) != 1 or not period.one_day
        if summary:
            tables = _busy_tables(connection, period, context) if period.one_day else set()
        pages = _pages_of(sorted(tables, key=reports.natural))
        page = min(page, len(pages))
        context |= {
            "sheets": [closing_sheet(connection, selection.span, table_id) for table_id in pages[page - 1]],
            "alerts": reports.alerts_by_kind(connection, selection),
            "still_open": reports.alerts_by_kind(connection, selection, reports.OPEN),
            "taken_back": reports.alerts_by_kind(connection, selection, reports.TAKEN_BACK),
        }
        most = None if selection.table or pages[page - 1] else MOST_BALANCES + 1
        balances = {
            name: list(islice(query(connection, selection, pages[page - 1]), most))
            for name, query in (("owed", reports.still_owed), ("written_off", reports.written_off))
        }
    context |= {
        "heads": heads,
        "balances": balances,
        "most_balances": most and MOST_BALANCES,
        "wager_name": wager_name,
    }
    context |= {"summary": summary and page == 1, "page_number": page, "pages": pages}
    return render(request, house, "closing", now=time.time(), by=actor.name, **context)


@router.get("/pit/reports/shadow")
def shadow_page(request: Request, house: TheHouse, period: ThePeriod) -> HTMLResponse:
    """What the product followed, doubted and found: at the tables in shadow mode, if there are any."""
    with house.pit.database.reading() as connection:
        context = _overview(connection, house, period)
        counts = reports.alerts_by_kind(connection, period.selection)
    tables = context["tables"]
    shadowed = [line for line in context["by_table"] if line.key[0] in tables and tables[line.key[0]].shadow]
    context |= {"lines": shadowed or context["by_table"], "any_shadow": bool(shadowed)}
    return render(request, house, "shadow", alerts=counts, doubts=DOUBTS, **context)


@router.get("/api/pit/export.csv")
def export_csv(
    request: Request, house: TheHouse, period: ThePeriod, by: Grouping = "round"
) -> StreamingResponse:
    if by == "wager":
        with house.pit.database.reading() as connection:
            played = total(line.figures for line in reports.figures_by(connection, period.selection))
        if played.rounds > MOST_ROUNDS_OF_WAGERS:
            raise BadInput(
                f"a download of wagers covers at most {MOST_ROUNDS_OF_WAGERS:,} rounds: "
                "choose a table or fewer days, or use `export csv --by wager`"
            )
    language = language_of(request, house.config.language)
    export = CsvExport(
        house.pit.database, house.config, period.selection, by, language, messages("table pit", language)
    )
    return _download(export.csv(), "text/csv", f"{by}-{period.days.first}-{period.days.last}.csv")


@router.get("/api/pit/export.log")
def export_log(house: TheHouse, period: ThePeriod) -> StreamingResponse:
    span, table, _ = period.selection
    if table is None:
        raise Refused("a table log is of one table: choose it", "one_table")
    chunks = table_log(house.pit.database, house.pit.clock, table, span)
    return _download(chunks, "text/plain", f"table-{table}-{period.days.first}-{period.days.last}.log")


def _download(chunks: Iterator[bytes], media_type: str, name: str) -> StreamingResponse:
    first = next(chunks)  # So that a refusal comes before the answer has begun.
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return StreamingResponse(chain([first], chunks), media_type=media_type, headers=headers)


def _overview(connection: sa.Connection, house: House, period: Period) -> dict[str, Any]:
    span, table, dealer = period.selection
    by_table, by_dealer = reports.figures_by_table_and_by_dealer(connection, period.selection)
    shifts = [] if dealer else shifts_in(connection, span, table)  # No count is any one dealer's.
    clock = house.pit.clock
    return {
        "period": period,
        "config": house.config,
        "hides_money": bool(dealer) and not house.config.dealer_results,
        "tables": reports.known_tables(connection),
        "by_table": by_table,
        "by_dealer": by_dealer,
        "totals": reports.regroup(by_table),
        "shifts": shifts,
        "takings": {"table": takings_by_table(shifts)},
        "takings_in_all": takings_in_all(shifts),
        "window": {  # As the search for rounds takes it.
            "since": f"{clock.cctv(span.start):%Y-%m-%dT%H:%M}",
            "until": f"{clock.cctv(span.end - 60):%Y-%m-%dT%H:%M}",
        },
    }


def _busy_tables(connection: sa.Connection, period: Period, overview: dict[str, Any]) -> set[str]:
    played = {line.key[0] for line in (*overview["by_table"], *overview["takings"]["table"])}
    return played | tables_with_logbook(connection, period.selection.span, overview["tables"].keys() - played)


def _pages_of(tables: list[str]) -> list[list[str]]:
    """Each page's sheets. On a large floor, the summary has the first page to itself."""
    if len(tables) <= SHEETS_A_PAGE:
        return [tables]
    return [[], *(tables[at : at + SHEETS_A_PAGE] for at in range(0, len(tables), SHEETS_A_PAGE))]


def _charts(request: Request, house: House, course: list[Line], currency: str) -> dict[str, Chart]:
    """From the first hour or day with play to the last, the idle ones between included."""
    played = {line.key[0]: line.figures for line in course if line.currency == currency}
    if not played:
        return {}
    first, last = min(played), max(played)
    step: Any = timedelta(1) if isinstance(first, date) else 3600
    slots = [first + n * step for n in range(round((last - first) / step) + 1)]
    if isinstance(first, date):
        labels = [formats(request, house).day(day, "d MMM") for day in slots]
    else:
        labels = [f"{house.pit.clock.local(hour):%H:%M}" for hour in slots]
    figures = [played.get(slot, Figures()) for slot in slots]
    return {
        name: bar_chart(labels, *([getattr(each, field) for each in figures] for field in fields))
        for name, fields in _CHARTS.items()
    }
