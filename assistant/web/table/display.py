"""The croupier's display, and the first page, which leads to every screen."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Request
from fastapi.responses import HTMLResponse, JSONResponse

from assistant.store.journal.journal import Journal
from assistant.table.history import ruling_in, try_ruling
from assistant.web.auth.access import AsSupervisor, AtTable, SignedIn
from assistant.web.catalogs import LANGUAGES
from assistant.web.deps import TheHouse, TheTable
from assistant.web.pages import render
from assistant.web.table import practice

router = APIRouter(include_in_schema=False)
router.include_router(practice.router)


@router.get("/")
def home(request: Request, actor: SignedIn, house: TheHouse) -> HTMLResponse:
    tables = [table for table in house.tables.values() if actor.may_use(table.id)]
    return render(request, "home.html", "table", house.config.language, actor=actor, tables=tables)


@router.get("/table/{table_id}")
def display(request: Request, actor: AtTable, table: TheTable, house: TheHouse) -> HTMLResponse:
    about = table.view["table"]
    return render(
        request,
        "shadow.html" if about["shadow"] else "table.html",
        "table",
        about["language"],
        table=table,
        shows_camera=bool(about["demo"]),
        practice_tables=list(house.practice),
        data={"table": table.id, "supervisor": actor.supervisor, "languages": LANGUAGES},
    )


@router.get("/table/{table_id}/stakes")
def stakes(request: Request, _: AsSupervisor, table: TheTable) -> HTMLResponse:
    """For a supervisor who keys the stakes from a tablet."""
    data = {"table": table.id, "supervisor": True, "stakesOnly": True}
    return render(request, "stakes.html", "table", table.view["table"]["language"], table=table, data=data)


@router.get("/api/tables/{table_id}/dealers")
def dealers(_: AtTable, table: TheTable, house: TheHouse) -> dict[str, list[str]]:
    """Those who may take over this table."""
    accounts = [account for account in house.accounts.all() if account.role == "dealer"]
    return {"dealers": [each.name for each in accounts if not each.tables or table.id in each.tables]}


@router.get("/api/tables/{table_id}/rulings/{number}")
def preview_ruling(
    _: AtTable,
    table: TheTable,
    number: Annotated[int, Path(ge=1, lt=2**31)],
    line: Annotated[str, Query(max_length=2000)] = "",
) -> JSONResponse:
    """A round as it now stands or, given a ruling's line, as it would be. Nothing is changed."""
    ruling = ruling_in(line, number) if line else None
    with Journal(table.journal_path, readonly=True) as journal:
        return JSONResponse(try_ruling(journal, number, ruling))
