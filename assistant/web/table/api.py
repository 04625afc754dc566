"""A table's API: commands in; rounds and the live view out."""

import asyncio
import time
from functools import partial
from typing import Annotated, Any, Literal, Self

from fastapi import APIRouter, HTTPException, Path, Query, Request, Response, WebSocket
from fastapi.responses import FileResponse, JSONResponse
from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema

from assistant.bank.shift import Shift
from assistant.follow.follower import is_spot_picture
from assistant.game import money
from assistant.game.kinds import Stage
from assistant.store.journal.journal import Journal
from assistant.table.bank import read_shifts
from assistant.table.commands import Command
from assistant.table.history import refuse_idle_ruling
from assistant.table.meant_for import MeantFor
from assistant.web.auth.access import AtTable, with_pin
from assistant.web.deps import TheTable
from assistant.web.stream import push

router = APIRouter(tags=["tables"])

MAX_ROUNDS = 1000
MAX_SHIFTS = 1000
MAX_AGE = 3600


class Refusal(BaseModel):
    detail: str


def _refusals(*statuses: int) -> dict[int | str, dict[str, Any]]:
    meanings = {
        401: "An account exists, and the request has no login",
        403: "The login, or the site that the request comes from, may not do this",
        404: "No such table",
        422: "The request or its line is malformed, or a ruling does not fit its round",
        507: "The disk refused; nothing was changed",
    }
    return {status: {"model": Refusal, "description": meanings[status]} for status in statuses}


class CommandBody(BaseModel):
    id: str = Field(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]+$", examples=["7f3a-1"])
    line: str = Field(max_length=20_000, description="One line of a table log", examples=["bet 1 10"])
    pin: str | None = Field(None, max_length=64, description="A supervisor's PIN, to rule or to sign")
    age: float = Field(0, ge=0, le=MAX_AGE, description="Seconds for which the sender has held the line back")
    judged: SkipJsonSchema[str | None] = Field(None, max_length=64)  # The display's own: see `RulingPreview`.
    pressed: SkipJsonSchema[float | None] = Field(None, allow_inf_nan=False)  # By the stream's `clock`.
    shown: SkipJsonSchema[tuple[int | None, Stage] | None] = None  # The view's `round` and `stage`.
    screen: SkipJsonSchema[Literal["keypad", "tablet"]] = "keypad"

    @property
    def source(self) -> str:
        return "sensor" if self.line.lower().split()[:1] == ["sensed"] else self.screen

    def keyed_at(self, now: float) -> float:
        age = self.age if self.pressed is None else min(max(now - self.pressed, 0), MAX_AGE)
        return now - age


class Accepted(BaseModel):
    seq: int = Field(description="The journal holds the command at or before this sequence number")


class Rounds(BaseModel):
    rounds: list[dict[str, Any]] = Field(description="Oldest first, as `replay --json` prints them")


class ShiftFigures(BaseModel):
    shift: int
    currency: str
    began: str = Field(description="UTC")
    ended: str | None
    opening: str | None
    fills: str
    credits: str
    cash: str = Field(description="The buy-ins that were keyed")
    drop: str | None = Field(description="As counted; until then, the buy-ins")
    drop_counted: bool
    closing: str | None
    tips: str | None
    win: str | None = Field(description="closing + drop + credits - opening - fills")

    @classmethod
    def of(cls, shift: Shift) -> Self:
        amounts = {name: None if sum is None else money(sum) for name, sum in shift.totals._asdict().items()}
        about = {name: getattr(shift, name) for name in ("currency", "began", "ended", "drop_counted")}
        return cls.model_validate({"shift": shift.number, **about, **amounts})


class Shifts(BaseModel):
    shifts: list[ShiftFigures] = Field(description="Oldest first")


@router.get("/healthz", summary="Whether the service is up")
async def healthz() -> dict[str, str]:
    return {"status": "ok"}


@router.post("/api/tables/{table_id}/commands", responses=_refusals(401, 403, 404, 422, 507))
async def send_command(request: Request, actor: AtTable, table: TheTable, body: CommandBody) -> Accepted:
    """Answers once the line is on disk. The same `id` again changes nothing, after a restart too."""
    keyed_at = body.keyed_at(time.monotonic())
    sender, actor = actor, await with_pin(request, actor, body.pin)
    guard = partial(refuse_idle_ruling, body.line, judged=body.judged)
    command = Command(body.id, body.line, body.source, actor.name, actor.supervisor, guard)
    command.meant_for = MeantFor(*body.shown) if body.shown else None
    if not request.state.no_accounts:
        command.signers = tuple(each.name for each in (sender, actor) if each.is_person)
    await asyncio.wrap_future(table.submit(command, keyed_at))
    return Accepted(seq=table.view["seq"])


@router.get("/api/tables/{table_id}/rounds", responses=_refusals(401, 403, 404, 422))
def list_rounds(
    _: AtTable, table: TheTable, limit: Annotated[int, Query(ge=1, le=MAX_ROUNDS)] = 100
) -> Rounds:
    """The latest finished rounds. A round is listed once it is settled, and a correction updates it."""
    with Journal(table.journal_path, readonly=True) as journal:
        return Rounds(rounds=[dict(report) for report in journal.results(limit)])


@router.get("/api/tables/{table_id}/shifts", responses=_refusals(401, 403, 404, 422))
def list_shifts(
    _: AtTable, table: TheTable, limit: Annotated[int, Query(ge=1, le=MAX_SHIFTS)] = MAX_SHIFTS
) -> Shifts:
    """The latest shifts. Amounts have two decimals, and are null while unknown."""
    with Journal(table.journal_path, readonly=True) as journal:
        return Shifts(shifts=[ShiftFigures.of(shift) for shift in read_shifts(journal, limit)])


@router.get("/api/tables/{table_id}/view", include_in_schema=False)
async def view(_: AtTable, table: TheTable) -> JSONResponse:
    return JSONResponse(table.view)


@router.websocket("/api/tables/{table_id}/stream")
async def stream(socket: WebSocket, _: AtTable, table: TheTable) -> None:
    await push(socket, "view", table, lambda: table.view)


@router.get("/api/tables/{table_id}/camera.jpg", include_in_schema=False)
def camera(_: AtTable, table: TheTable) -> Response:
    """The table camera only: a shoe camera sees hole cards and burns."""
    snapshot = getattr(table.readers.get("table-camera"), "snapshot", None)
    if snapshot is None or (jpeg := snapshot()) is None:
        raise HTTPException(404, "this table has no picture from a table camera")
    return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": "no-store"})


@router.get("/api/tables/{table_id}/rounds/{number}/felt.jpg", include_in_schema=False)
def felt(_: AtTable, table: TheTable, number: Annotated[int, Path(ge=1, lt=10**9)]) -> FileResponse:
    """The round's latest picture of the whole felt, in which face-down cards are painted over."""
    with Journal(table.journal_path, readonly=True) as journal:
        pictures = [entry for entry in journal.round_entries(number) if entry.kind == "picture"]
    digests = [entry.picture for entry in pictures if not is_spot_picture(entry.text)]
    if not (digests and (path := table.pictures.path(digests[-1])).exists()):
        raise HTTPException(404, "this round has no picture of the felt")
    return FileResponse(path, media_type="image/jpeg")
