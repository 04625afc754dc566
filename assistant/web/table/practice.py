"""A practice table's drills: their page, and the runs that it plays."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel, Field

from assistant.errors import quoted
from assistant.game import Rules
from assistant.table.practice.drills import DRILLS
from assistant.table.practice.questions import Action, Answer
from assistant.table.practice.runs import Run, Runs
from assistant.web.auth.access import AtTable
from assistant.web.deps import TheHouse, TheTable
from assistant.web.pages import render
from assistant.web.refusals import HttpRefusal

router = APIRouter(include_in_schema=False)

API = "/api/tables/{table_id}/practice"
_SCORES_SHOWN = 10


class Start(BaseModel):
    drill: str = Field(max_length=40)


class MoveOn(BaseModel):
    number: int


class Reply(MoveOn):
    action: Action
    amount: int | None = Field(None, ge=0, le=10**15)


async def _runs(_: AtTable, table: TheTable, house: TheHouse) -> Runs:
    if table.id not in house.practice:
        detail = f"table {quoted(table.id)} is not a practice table"
        raise HttpRefusal(404, detail, "not_for_practice", {"table": table.id})
    return house.practice[table.id]


TheRuns = Annotated[Runs, Depends(_runs)]


async def _run(run_id: str, actor: AtTable, runs: TheRuns) -> Run:
    run = runs.find(run_id)
    if run is None or run.trainee != actor.name:
        raise HttpRefusal(404, "this drill is no longer kept; start another", "no_such_run")
    return run


TheRun = Annotated[Run, Depends(_run)]


@router.get("/table/{table_id}/practice")
def page(request: Request, _: TheRuns, table: TheTable) -> HTMLResponse:
    language = table.view["table"]["language"]
    return render(request, "practice.html", "table practice", language, table=table, data={"table": table.id})


@router.get(API)
def menu(actor: AtTable, runs: TheRuns, table: TheTable) -> JSONResponse:
    """The drills and the latest scores. A trainee gets only their own, and a supervisor everyone's."""
    rules = Rules.from_dict(table.view["rules"])
    shown = [run for run in runs.finished() if actor.supervisor or run.trainee == actor.name]
    return JSONResponse(
        {
            "drills": [{"drill": name, "offered": drill.is_offered(rules)} for name, drill in DRILLS.items()],
            "blackjack_pays": rules.blackjack_pays.as_integer_ratio(),
            "scores": [
                {"drill": run.drill, "trainee": run.trainee, **run.score} for run in shown[:_SCORES_SHOWN]
            ],
        }
    )


@router.post(API)
def start(actor: AtTable, runs: TheRuns, table: TheTable, body: Start) -> JSONResponse:
    run = Run(body.drill, Rules.from_dict(table.view["rules"]), actor.name)
    runs.add(run)
    return JSONResponse(run.view())


@router.get(API + "/{run_id}")
def resume(run: TheRun) -> JSONResponse:
    return JSONResponse(run.view())


@router.post(API + "/{run_id}/answer")
def answer(run: TheRun, body: Reply) -> JSONResponse:
    run.answer(body.number, Answer(body.action, body.amount))
    return JSONResponse(run.view())


@router.post(API + "/{run_id}/next")
def move_on(run: TheRun, body: MoveOn) -> JSONResponse:
    run.move_on(body.number)
    return JSONResponse(run.view())
