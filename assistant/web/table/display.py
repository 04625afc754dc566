"""The croupier's display, and the first page, which leads to every screen."""

import json
from typing import Annotated, Any

from fastapi import APIRouter, Path, Request
from fastapi.responses import HTMLResponse

from assistant.errors import BadInput
from assistant.game import difference, report_of
from assistant.store.journal.journal import Journal
from assistant.table.history import revisit
from assistant.web.auth.access import AtTable, SignedIn
from assistant.web.catalogs import LANGUAGES
from assistant.web.deps import TheHouse, TheTable
from assistant.web.pages import render

router = APIRouter(include_in_schema=False)


@router.get("/")
def home(request: Request, actor: SignedIn, house: TheHouse) -> HTMLResponse:
    tables = [table for table in house.tables.values() if actor.may_use(table.id)]
    return render(request, "home.html", "table", house.config.language, actor=actor, tables=tables)


@router.get("/table/{table_id}")
def display(request: Request, actor: AtTable, table: TheTable) -> HTMLResponse:
    about = table.view["table"]
    return render(
        request,
        "shadow.html" if about["shadow"] else "table.html",
        "table",
        about["language"],
        table=table,
        shows_camera=bool(about["demo"]),
        data={"table": table.id, "supervisor": actor.supervisor, "languages": LANGUAGES},
    )


@router.get("/api/tables/{table_id}/dealers")
def dealers(_: AtTable, table: TheTable, house: TheHouse) -> dict[str, list[str]]:
    """Those who may take over this table."""
    accounts = [account for account in house.accounts.all() if not account.supervisor]
    return {"dealers": [each.name for each in accounts if not each.tables or table.id in each.tables]}


@router.get("/api/tables/{table_id}/rulings/{number}")
def round_to_rule_on(
    _: AtTable, table: TheTable, number: Annotated[int, Path(ge=1, lt=2**31)]
) -> dict[str, Any]:
    """A round as it now stands, and what each box is owed against the result that was paid."""
    with Journal(table.journal_path, readonly=True) as journal:
        game = revisit(journal, number)
        entries = journal.round_entries(number)
    round = game.find(number)
    if round is None:
        raise BadInput(f"this table has no round {number}")
    report = report_of(round)
    results = [json.loads(entry.text) for entry in entries if entry.kind == "result"]
    before_rulings = [result for result in results if not result.get("rulings")]
    was_paid = before_rulings and before_rulings[-1]["status"] != "withdrawn"
    return {
        "view": game.view(number),
        "status": report["status"] if round.finished else None,
        "owed": difference(before_rulings[-1], report) if was_paid else [],
        "applied": all(ruling["applied"] for ruling in report["rulings"][-1:]),
    }
