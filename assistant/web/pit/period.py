"""A report's form: the days, the table and the dealer that it asks for."""

from typing import Annotated, NamedTuple
from urllib.parse import urlencode

from fastapi import Depends, Request, Response
from fastapi.concurrency import run_in_threadpool

from assistant.errors import BadInput, quoted
from assistant.house import House
from assistant.pit.queries import reports, search
from assistant.pit.queries.csv_export import refuse_hidden_dealers
from assistant.pit.queries.periods import EARLIEST, LATEST, MOST_DAYS, BadSelection, Days, read_day
from assistant.pit.queries.reports import Selection
from assistant.web.deps import TheHouse
from assistant.web.pit.pages import Blankable, PitRoute, render


class Period(NamedTuple):
    days: Days
    selection: Selection

    @property
    def one_day(self) -> bool:
        return self.days.first == self.days.last

    @property
    def fields(self) -> dict[str, object]:
        return self.days._asdict() | {"table": self.selection.table, "dealer": self.selection.dealer}

    def query(self, days: Days | None = None, **changes: object) -> str:
        fields = self.fields | (days or self.days)._asdict() | changes
        return urlencode({name: value for name, value in fields.items() if value})


def _period(
    house: TheHouse,
    first: Blankable[str] = None,
    last: Blankable[str] = None,
    table: Blankable[str] = None,
    dealer: Blankable[str] = None,
) -> Period:
    """With no day given, the latest gaming day that had any play: in the morning, last night."""
    refuse_hidden_dealers(house.config, bool(dealer))
    with house.pit.database.reading() as connection:
        if first := first or last:
            days = Days.checked(read_day(first), read_day(last or first))
        else:
            days = Days.around(reports.latest_day(connection, house.pit.clock), "day")
        if table and table not in house.tables and table not in reports.tables_on_record(connection):
            raise BadSelection("no_such_table", f"the pit knows no table {quoted(table)}")
    return Period(days, Selection(house.pit.clock.span(*days), table, dealer))


ThePeriod = Annotated[Period, Depends(_period)]


class ReportRoute(PitRoute):
    """Gives a page's form back as it was sent, with what is wrong with it."""

    async def page_for(self, request: Request, error: BadInput) -> Response | None:
        if isinstance(error, BadSelection):
            return await run_in_threadpool(_form_again, request, request.app.state.house, error)
        return await super().page_for(request, error)


def _form_again(request: Request, house: House, error: BadSelection) -> Response:
    with house.pit.database.reading() as connection:
        tables = reports.known_tables(connection)
        dealers = search.dealers(connection) if house.config.dealer_figures else None
    limits = {"earliest": EARLIEST.year, "latest": LATEST.year, "days": MOST_DAYS}
    return render(
        request, house, "report_form", 422, fault=error.fault, limits=limits, tables=tables, dealers=dealers
    )
