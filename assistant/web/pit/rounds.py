"""Disputes: finding a round, stepping through it, and ruling on it."""

from datetime import datetime
from typing import Annotated

import sqlalchemy as sa
from fastapi import APIRouter, Depends, HTTPException, Path, Query, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel, Field, NaiveDatetime

from assistant.errors import BadInput
from assistant.house import House
from assistant.pit.index import alerts
from assistant.pit.queries import dispute, reports, search
from assistant.pit.queries.dispute_types import Dispute
from assistant.pit.queries.round_preview import try_ruling
from assistant.pit.schema import Record
from assistant.pit.sync import pictures, rulings
from assistant.table.history import ruling_in
from assistant.table.logbook.lines import HASH_SIGN
from assistant.web.auth.access import AsSupervisor, as_supervisor
from assistant.web.deps import TheHouse
from assistant.web.pit.logbook import Words
from assistant.web.pit.pages import Blankable, PitRoute, TableId, render
from assistant.web.refusals import HttpRefusal

router = APIRouter(route_class=PitRoute, include_in_schema=False, dependencies=[Depends(as_supervisor)])

_HEX = r"^[0-9a-f]{1,64}$"
LONGEST_LINE = 2000
Digest = Annotated[str, Path(pattern=_HEX)]
Reading = Annotated[
    NaiveDatetime, Field(ge=datetime.fromisoformat("2000-01-01"), le=datetime.fromisoformat("2200-01-01"))
]


class Ruling(BaseModel):
    id: str = Field(pattern=r"^[A-Za-z0-9_-]{1,80}$")
    version: str = Field(pattern=_HEX)
    line: str = Field(max_length=LONGEST_LINE)
    reason: Words = ""

    @property
    def whole_line(self) -> str:
        reason = self.reason.replace("#", HASH_SIGN)
        return f"{self.line} because {reason}" if reason else self.line  # Closing a debt needs none.


class Keeping(BaseModel):
    keep: bool


@router.get("/pit/rounds")
def search_page(
    request: Request,
    house: TheHouse,
    table: Blankable[TableId] = None,
    dealer: Blankable[str] = None,
    number: Blankable[Annotated[int, Field(ge=1, le=999_999_999)]] = None,
    alert: Blankable[Annotated[str, Field(pattern=r"^[a-z_]{1,40}$")]] = None,
    since: Blankable[Reading] = None,
    until: Blankable[Reading] = None,
    before: Blankable[Annotated[str, Field(pattern=_HEX)]] = None,
) -> HTMLResponse:
    """Times are read off the CCTV, to the minute. `until` includes its minute."""
    if since and until and until < since:
        raise HttpRefusal(422, "the search ends before it starts", "search_ends_first", {"field": "until"})
    clock = house.pit.clock
    start = clock.readings(since)[0] if since else None
    end = clock.readings(until)[1] + 60 if until else None
    wanted = search.Search(table, dealer, number, alert, start, end, before)
    with house.pit.database.reading() as connection:
        found, more = search.find(connection, wanted)
        choices = {"tables": reports.known_tables(connection), "dealers": search.dealers(connection)}
    results = {"found": found, "more": more, "forwards": wanted.forwards, "config": house.config}
    return render(request, house, "search", 200, kinds=alerts.KINDS, **choices, **results)


@router.get("/pit/rounds/{round_id}")
def round_page(request: Request, house: TheHouse, round_id: Digest) -> HTMLResponse:
    return render(request, house, "round", data=round_record(house, round_id))


@router.get("/api/pit/rounds/{round_id}", response_model=None)
def round_record(house: TheHouse, round_id: Digest) -> Dispute:
    record = _read(house, round_id)
    steps = [*record["steps"], *(step for spot in record["spots"] for step in spot["pictures"] if step)]
    if any(step["picture"] and step["picture"]["state"] == "unasked" for step in steps):
        with house.pit.database.writing() as connection:
            pictures.ask_for(connection, round_id)
    return record


@router.get("/api/pit/rounds/{round_id}/preview")
def preview_ruling(
    house: TheHouse, round_id: Digest, line: Annotated[str, Query(max_length=LONGEST_LINE)] = ""
) -> JSONResponse:
    """The round as it now stands or, given a ruling's line, as it would be. Nothing is changed."""
    with house.pit.database.reading() as connection:
        round = _existing(connection, round_id)
        return JSONResponse(try_ruling(connection, round, ruling_in(line, round.number) if line else None))


@router.post("/api/pit/rounds/{round_id}/rulings", status_code=202)
def request_ruling(body: Ruling, house: TheHouse, round_id: Digest, actor: AsSupervisor) -> None:
    with house.pit.database.writing() as connection:
        round = _existing(connection, round_id)
        try:
            rulings.request(connection, body.id, round, body.version, body.whole_line, actor.name)
        except BadInput as error:  # Its message is in the table log's terms.
            raise HttpRefusal(422, str(error), "ruling_misfit" if body.reason else "needs_reason") from None


@router.post("/api/pit/rounds/{round_id}/keep", status_code=204)
def keep_pictures(body: Keeping, house: TheHouse, round_id: Digest, actor: AsSupervisor) -> None:
    with house.pit.database.writing() as connection:
        dispute.keep(connection, _existing(connection, round_id).id, actor.name, body.keep)


@router.get("/api/pit/pictures/{digest}")
def picture(house: TheHouse, digest: Digest) -> Response:
    jpeg = pictures.fetch(house.pit.database, digest)
    if jpeg is None:
        raise HTTPException(404, "the pit has no such picture")
    return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})


def _read(house: House, round_id: str) -> Dispute:
    with house.pit.database.reading() as connection:
        return dispute.dispute(connection, _existing(connection, round_id), house.pit.clock)


def _existing(connection: sa.Connection, round_id: str) -> Record:
    round = dispute.stored_round(connection, round_id)
    if round is None:
        raise HttpRefusal(404, "there is no such round", "no_such_round")
    return round
