"""Reports over gaming days, the closing and shadow reports, and their exports."""

import time
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import chain
from typing import Annotated, Any, NamedTuple
from urllib.parse import urlencode

import sqlalchemy as sa
from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse, StreamingResponse

from assistant.errors import BadInput
from assistant.house import House
from assistant.pit.figures import Figures
from assistant.pit.index.alerts import DOUBTS
from assistant.pit.queries import records, reports, search
from assistant.pit.queries.csv_export import CsvExport, Grouping
from assistant.pit.queries.log_export import table_log
from assistant.pit.queries.reports import BREAKDOWNS, Line, Selection
from assistant.web.auth.access import AsSupervisor, as_supervisor
from assistant.web.catalogs import Translator
from assistant.web.deps import TheHouse
from assistant.web.pages import language_of
from assistant.web.pit.charts import Chart, bar_chart
from assistant.web.pit.pages import Blankable, PitRoute, TableId, formats, render

router = APIRouter(route_class=PitRoute, include_in_schema=False, dependencies=[Depends(as_supervisor)])

_CHARTS = {
    "staked": ["staked"],
    "house": ["house"],
    "rounds": ["rounds"],
    "errors": ["dealing_errors", "reader_errors", "open_errors"],
}


class Period(NamedTuple):
    first: date
    last: date
    selection: Selection

    def query(self, **changes: object) -> str:
        _, table, dealer = self.selection
        fields = {"first": self.first, "last": self.last, "table": table, "dealer": dealer, **changes}
        return urlencode({name: value for name, value in fields.items() if value})

    def shifted(self, direction: int) -> str:
        step = direction * (self.last - self.first + timedelta(1))
        return self.query(first=self.first + step, last=self.last + step)


def _period(
    house: TheHouse,
    first: Blankable[date] = None,
    last: Blankable[date] = None,
    table: Blankable[TableId] = None,
    dealer: Blankable[str] = None,
) -> Period:
    """With no day given, the latest gaming day that had any play: in the morning, last night."""
    if dealer and not house.config.dealer_figures:
        raise BadInput("figures by dealer are switched off in this house's configuration")
    if (first := first or last) is None:
        with house.pit.database.reading() as connection:
            first = reports.latest_day(connection, house.pit.clock)
    span = reports.span_of_days(house.pit.clock, first, last or first)
    return Period(first, last or first, Selection(span, table, dealer))


ThePeriod = Annotated[Period, Depends(_period)]


@router.get("/pit/reports")
def report_page(request: Request, house: TheHouse, period: ThePeriod) -> HTMLResponse:
    selection, dealer_figures = period.selection, house.config.dealer_figures
    with house.pit.database.reading() as connection:
        context = _overview(connection, period)
        breakdowns = {"table": context["by_table"]}
        if dealer_figures:
            breakdowns["dealer"] = context["by_dealer"]
        if period.first == period.last:
            course = reports.figures_by_hour(connection, selection)
        else:
            course = breakdowns["day"] = reports.figures_by_day(connection, selection, house.pit.clock)
        if len({line.key for line in context["by_table"]}) == 1:
            breakdowns["shoe"] = reports.figures_by(connection, selection, *BREAKDOWNS["shoe"])
        dealers = search.dealers(connection) if dealer_figures else None
    charts = {line.currency: _charts(request, house, course, line.currency) for line in context["totals"]}
    return render(request, house, "reports", breakdowns=breakdowns, charts=charts, dealers=dealers, **context)


@router.get("/pit/reports/closing")
def closing_page(request: Request, house: TheHouse, period: ThePeriod, actor: AsSupervisor) -> HTMLResponse:
    with house.pit.database.reading() as connection:
        context = _overview(connection, period)
        heads = [
            head for head in records.heads(connection) if period.selection.table in (None, head.table_id)
        ]
        counts = reports.alerts_by_kind(connection, period.selection)
        still_open = reports.alerts_by_kind(connection, period.selection, reports.OPEN)
        taken_back = reports.alerts_by_kind(connection, period.selection, reports.TAKEN_BACK)
        owed, written_off = reports.balances(connection, period.selection)
    context |= {"heads": heads, "alerts": counts, "still_open": still_open, "taken_back": taken_back}
    context |= {"owed": owed, "written_off": written_off}
    return render(request, house, "closing", now=time.time(), by=actor.name, **context)


@router.get("/pit/reports/shadow")
def shadow_page(request: Request, house: TheHouse, period: ThePeriod) -> HTMLResponse:
    """What the product followed, doubted and found: at the tables in shadow mode, if there are any."""
    with house.pit.database.reading() as connection:
        context = _overview(connection, period)
        counts = reports.alerts_by_kind(connection, period.selection)
    tables = context["tables"]
    shadowed = [line for line in context["by_table"] if line.key[0] in tables and tables[line.key[0]].shadow]
    clock = house.pit.clock
    start, end = period.selection.span
    window = {
        "since": f"{clock.cctv(start):%Y-%m-%dT%H:%M}",
        "until": f"{clock.cctv(end - 60):%Y-%m-%dT%H:%M}",
    }
    context |= {"lines": shadowed or context["by_table"], "any_shadow": bool(shadowed), "window": window}
    return render(request, house, "shadow", alerts=counts, doubts=DOUBTS, **context)


@router.get("/api/pit/export.csv")
def export_csv(
    request: Request, house: TheHouse, period: ThePeriod, by: Grouping = "round"
) -> StreamingResponse:
    language = language_of(request, house.config.language)
    export = CsvExport(house.pit.database, house.pit.clock, period.selection, by, house.config.dealer_figures)
    chunks = export.csv(language, Translator("pit", language))
    return _download(chunks, "text/csv", f"{by}-{period.first}-{period.last}.csv")


@router.get("/api/pit/export.log")
def export_log(house: TheHouse, period: ThePeriod) -> StreamingResponse:
    span, table, _ = period.selection
    if table is None:
        raise BadInput("a table log is of one table: choose it")
    chunks = table_log(house.pit.database, house.pit.clock, table, span)
    return _download(chunks, "text/plain", f"table-{table}-{period.first}-{period.last}.log")


def _download(chunks: Iterator[bytes], media_type: str, name: str) -> StreamingResponse:
    first = next(chunks)  # So that a refusal comes before the answer has begun.
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return StreamingResponse(chain([first], chunks), media_type=media_type, headers=headers)


def _overview(connection: sa.Connection, period: Period) -> dict[str, Any]:
    by_table, by_dealer = reports.figures_by_table_and_by_dealer(connection, period.selection)
    return {
        "period": period,
        "tables": reports.known_tables(connection),
        "by_table": by_table,
        "by_dealer": by_dealer,
        "totals": reports.regroup(by_table),
    }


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
