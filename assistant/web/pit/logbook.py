"""Answering calls, recording incidents, and the incident log."""

import time
from datetime import date, timedelta
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Path, Request
from fastapi.responses import HTMLResponse
from pydantic import AfterValidator, BaseModel, Field

from assistant.errors import BadInput, Refused
from assistant.game.faces import BOXES
from assistant.game.inputs import WagerName
from assistant.game.kinds import MispayEnd
from assistant.game.words import MAX_BETTORS
from assistant.pit.queries import reports
from assistant.pit.queries.incident_log import items_by_table
from assistant.pit.queries.incidents import sat_out
from assistant.pit.queries.statuses import statuses
from assistant.pit.sync import logbook
from assistant.table.logbook import lines
from assistant.web.auth.access import AsSupervisor, as_supervisor
from assistant.web.deps import TheHouse
from assistant.web.pit.pages import Blankable, PitRoute, TableId, render

router = APIRouter(route_class=PitRoute, include_in_schema=False, dependencies=[Depends(as_supervisor)])


def _on_one_line(text: str) -> str:
    return " ".join("".join(letter for letter in text if letter.isprintable() or letter.isspace()).split())


Words = Annotated[str, Field(max_length=lines.MAX_TEXT), AfterValidator(_on_one_line)]
Day = Annotated[date, Field(ge=date(2000, 1, 1), lt=date(2200, 1, 1))]


class Answer(BaseModel):
    table: TableId
    reason: lines.Reason
    since: str = Field(pattern=r"^[0-9TZ:.+-]{1,40}$")
    step: lines.CallStep


class Wager(BaseModel):
    kind: str = Field(pattern=r"^[a-z0-9+-]{1,40}$")
    hand: int = Field(0, ge=0, le=9)
    bettor: int = Field(1, ge=1, le=MAX_BETTORS)


class Mispay(BaseModel):
    """Amounts are in minor units, and are what the box gains."""

    kind: Literal["mispay"]
    box: int = Field(ge=BOXES[0], le=BOXES[-1])
    due: int
    paid: int
    end: MispayEnd
    wager: Wager | None = None


class Remark(BaseModel):
    kind: Literal["complaint", "note"]


class Incident(BaseModel):
    id: str = Field(pattern=r"^[A-Za-z0-9_-]{1,80}$")
    table: TableId
    round: int | None = Field(None, ge=1, le=999_999_999)
    what: Mispay | Remark = Field(discriminator="kind")
    text: Words = ""

    def line(self) -> lines.Mispay | lines.Remark:
        what = self.what
        if isinstance(what, Remark):
            return lines.Remark(self.round, what.kind, self.text)
        wager = WagerName(what.wager.kind, what.wager.hand, what.wager.bettor) if what.wager else None
        return lines.Mispay(self.round, what.box, what.due, what.paid, what.end, self.text, wager=wager)


class Striking(BaseModel):
    reason: Words


@router.post("/api/pit/calls", status_code=202)
def answer_call(body: Answer, house: TheHouse, actor: AsSupervisor) -> None:
    with house.pit.database.writing() as connection:
        logbook.answer_call(
            connection, body.table, body.since, lines.Call(body.reason, body.step), actor.name
        )


@router.post("/api/pit/incidents", status_code=202)
def record_incident(body: Incident, house: TheHouse, actor: AsSupervisor) -> None:
    _check(line := body.line())
    with house.pit.database.writing() as connection:
        if not statuses(connection, body.table):
            raise Refused("the pit knows no such table", "unknown_table")
        # An empty box can be handed chips, but nothing can have been due on it.
        if isinstance(line, lines.Mispay) and line.due and sat_out(connection, body.table, line):
            raise Refused("that box did not play in that round", "box_sat_out")
        logbook.record_incident(connection, body.id, body.table, line, actor.name)


@router.post("/api/pit/incidents/{incident}/strike", status_code=202)
def strike_incident(
    body: Striking,
    incident: Annotated[str, Path(pattern=r"^[0-9a-f]{1,64}$")],
    house: TheHouse,
    actor: AsSupervisor,
) -> None:
    _check(line := lines.Strike(incident, body.reason))
    with house.pit.database.writing() as connection:
        logbook.strike(connection, line, actor.name)


@router.get("/api/pit/log")
def incident_log(
    house: TheHouse, day: Blankable[Day] = None, table: Blankable[TableId] = None
) -> dict[str, Any]:
    clock = house.pit.clock
    with house.pit.database.reading() as connection:
        items = items_by_table(connection, clock.span(day or clock.day_of(time.time())), table)
    return {"log": [{"table": id, "items": items[id]} for id in sorted(items, key=reports.natural)]}


@router.get("/pit/log")
def log_page(
    request: Request, house: TheHouse, day: Blankable[Day] = None, table: Blankable[TableId] = None
) -> HTMLResponse:
    today = house.pit.clock.day_of(time.time())
    day = day or today
    with house.pit.database.reading() as connection:
        tables, shown = reports.known_tables(connection), statuses(connection)
    data = {
        **incident_log(house, day, table),
        "query": {"day": str(day), "table": table or ""},
        "tables": [{"id": id, "name": shown[id]["name"], "currency": shown[id]["currency"]} for id in tables],
    }
    days = {"day": day, "today": today, "eve": day - timedelta(1), "morrow": day + timedelta(1)}
    return render(request, house, "log", 200, data=data, tables=tables, table=table, **days)


def _check(line: lines.LogbookLine) -> None:
    """Now, while whoever wrote it can still put it right: its table may not read it for hours."""
    try:
        lines.check_new(lines.parse_logbook(str(line)))
    except BadInput as error:
        raise Refused(str(error), "malformed") from None
