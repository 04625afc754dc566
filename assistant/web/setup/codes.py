"""The page where a house teaches a table its barcodes or RFID tags."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool

from assistant.readers.serial.codebook import Codebook, CodebookView, Step
from assistant.readers.serial.codetable import FILE_NAME, parse_codes
from assistant.readers.serial.shoe import SerialShoe
from assistant.table.live import LiveTable
from assistant.web.auth.access import AsSupervisor
from assistant.web.deps import TheHouse, TheTable
from assistant.web.pages import render
from assistant.web.refusals import HttpRefusal

router = APIRouter(include_in_schema=False)

_IN_MID_ROUND = {"dealing", "insurance", "playing", "dealer", "waiting"}


class CodesView(CodebookView):
    reader: Mapping[str, object] | None  # Its health.
    round_open: bool  # The next scan may be a card that is dealt, so the page may not take it.


async def _codebook(_: AsSupervisor, table: TheTable) -> Codebook:
    shoe = table.readers.get("shoe")
    if not isinstance(shoe, SerialShoe) or shoe.codebook is None:
        detail = "this table has no scanner or RFID reader; its protocol must be codes"
        raise HttpRefusal(404, detail, "no_scanner")
    return shoe.codebook


TheCodebook = Annotated[Codebook, Depends(_codebook)]


@router.get("/table/{table_id}/codes", dependencies=[Depends(_codebook)])
def page(request: Request, house: TheHouse, table: TheTable) -> Response:
    language = table.settings.language or house.config.language
    data = {"table": table.id, "unused": _is_unused(table)}
    return render(request, "codes.html", "codes", language, table_id=table.id, data=data)


@router.get("/api/tables/{table_id}/codes", response_model=None)
def state(codebook: TheCodebook, table: TheTable) -> CodesView:
    return {
        **codebook.view(),
        "reader": table.view["readers"].get("shoe"),
        "round_open": _has_a_round_open(table),
    }


@router.post("/api/tables/{table_id}/codes/lesson/{step}", response_model=None)
def take_step(step: Step, codebook: TheCodebook, table: TheTable) -> CodesView:
    if step == "start" and _has_a_round_open(table):
        raise HttpRefusal(409, "a round is open; finish or abandon it on the table's display", "round_open")
    codebook.step("play" if step == "test" and _has_a_round_open(table) else step)
    return state(codebook, table)


@router.get("/api/tables/{table_id}/codes.csv")
def export(codebook: TheCodebook) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{FILE_NAME}"'}
    return Response(codebook.export(), media_type="text/csv", headers=headers)


@router.post("/api/tables/{table_id}/codes.csv", response_model=None)
async def import_(
    request: Request, codebook: TheCodebook, table: TheTable, name: str = FILE_NAME
) -> CodesView:
    data = await request.body()
    _refuse_in_mid_round(table)
    await run_in_threadpool(lambda: codebook.replace(parse_codes(data, name[:80])))
    return await run_in_threadpool(state, codebook, table)


def _has_a_round_open(table: LiveTable) -> bool:
    return table.view["phase"] in {"betting", *_IN_MID_ROUND}


def _is_unused(table: LiveTable) -> bool:
    """Then a scan can only be a test. Between rounds it may be a burn, or a card too many for the dealer."""
    state = table.view["table_state"]
    untouched = state["state"] == "open" and table.view["phase"] == "idle"
    return (untouched or state["state"] == "closed") and not state["burns_owed"]


def _refuse_in_mid_round(table: LiveTable) -> None:
    if table.view["phase"] in _IN_MID_ROUND:
        raise HttpRefusal(409, "a round is being played; change the codes once it is over", "round_open")
