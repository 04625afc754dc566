"""The floor, and acknowledging its alerts."""

import json
import logging
import time
from typing import Annotated

from fastapi import APIRouter, Request, Response, WebSocket
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field, FiniteFloat, StringConstraints

from assistant.errors import Refused
from assistant.pit.index.acknowledgements import acknowledge, comment_on
from assistant.pit.queries.floor import Glance
from assistant.pit.schema import alerts, logbook
from assistant.pit.sync import lost_journals
from assistant.web.auth.access import AsSupervisor
from assistant.web.deps import TheHouse
from assistant.web.pit.logbook import Words
from assistant.web.pit.logbook import router as logbook_router
from assistant.web.pit.pages import PitRoute, TableId, render
from assistant.web.stream import push

log = logging.getLogger(__name__)

router = APIRouter(route_class=PitRoute, include_in_schema=False)
router.include_router(logbook_router)


class Acknowledgement(BaseModel):
    alerts: list[Annotated[str, StringConstraints(pattern=r"^[a-z0-9_.-]{1,100}$")]] = Field(max_length=500)
    comment: Words = ""


class Backlog(BaseModel):
    table: TableId
    until: FiniteFloat  # When the newest alert on the screen was raised: a later one has not been seen.


class NewRecord(BaseModel):
    journal: Annotated[str, StringConstraints(pattern=r"^[0-9a-f-]{36}$")]


@router.get("/pit")
def floor_page(request: Request, house: TheHouse, _: AsSupervisor) -> HTMLResponse:
    data = {
        "floor": json.loads(house.pit.floor.refresh().since(None)),
        "now": time.time(),  # A phone's own clock may be wrong.
    }
    return render(request, house, "floor", data=data)


@router.get("/api/pit/floor")
def floor(house: TheHouse, _: AsSupervisor) -> Response:
    return Response(house.pit.floor.refresh().since(None), media_type="application/json")


@router.websocket("/api/pit/stream")
async def floor_stream(socket: WebSocket, house: TheHouse, _: AsSupervisor) -> None:
    """The whole floor first, and from then on only the tables that changed."""
    shown: Glance | None = None

    def changes() -> str:
        nonlocal shown
        earlier, shown = shown, house.pit.floor.glance
        return shown.since(earlier)

    await push(socket, "floor", house.pit.floor, changes)


@router.post("/api/pit/acknowledgements", status_code=204)
def acknowledge_alerts(body: Acknowledgement, house: TheHouse, actor: AsSupervisor) -> None:
    with house.pit.database.writing() as connection:
        for among in alerts, logbook:
            acknowledge(connection, among.c.id.in_(body.alerts), actor.name, body.comment, among=among)
        if body.comment and any(comment_on(connection, id) != body.comment for id in body.alerts):
            raise Refused("that alert was closed meanwhile, so the comment was not kept", "alert_closed")


@router.post("/api/pit/acknowledgements/all", status_code=204)
def acknowledge_backlog(body: Backlog, house: TheHouse, actor: AsSupervisor) -> None:
    with house.pit.database.writing() as connection:
        for among, raised in (alerts, alerts.c.raised), (logbook, logbook.c.time):
            seen = (among.c.table_id == body.table) & (raised <= body.until)
            acknowledge(connection, seen, actor.name, among=among)


@router.post("/api/pit/acknowledgements/new-record", status_code=204)
def accept_new_record(body: NewRecord, house: TheHouse, actor: AsSupervisor) -> None:
    with house.pit.database.writing() as connection:
        given_up = lost_journals.give_up(connection, body.journal)
    for journal in given_up:
        log.warning("%s accepted the loss of journal %s", actor.name or "A supervisor", journal)
