"""The page on which a table's shift is opened, filled, counted and corrected."""

import asyncio
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel, Field

from assistant.bank.lines import Chips, Kind, Movement, parse_bank
from assistant.bank.shift import Posting, Shift
from assistant.errors import BadInput
from assistant.store.journal.journal import Journal
from assistant.table.bank import SIGNED_BY_TWO, FormCommand, read_shift
from assistant.web.auth.access import AtTable
from assistant.web.auth.signing import Proof, signers_of
from assistant.web.deps import TheHouse, TheTable
from assistant.web.pages import render

router = APIRouter(include_in_schema=False)


class Form(BaseModel):
    id: str = Field(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]+$")
    line: str = Field(max_length=4000, pattern=r"^bank ")  # It has no comment, so a reason may hold a `#`.
    late: bool = False
    proofs: list[Proof] = Field([], max_length=2)


@router.get("/table/{table_id}/bank")
def bank_page(request: Request, actor: AtTable, house: TheHouse, table: TheTable) -> HTMLResponse:
    view = table.view
    data = {
        "table": table.id,
        "name": table.settings.name,
        "practice": table.settings.practice,
        "zone": house.config.time_zone,
        "cctvOffset": house.config.cctv_offset,
        "accounts": not request.state.no_accounts,
        "person": actor.name if actor.is_person else None,
        "supervisor": actor.supervisor,
        "signedByTwo": SIGNED_BY_TWO,
        "view": view,
    }
    return render(request, "bank.html", "bank", view["table"]["language"], table=table, data=data)


@router.get("/api/tables/{table_id}/bank")
def show_shift(_: AtTable, table: TheTable, shift: Annotated[int, Query(ge=1, lt=10**9)]) -> JSONResponse:
    """One shift, which has no entries if it is yet to be opened, and what it takes over from the last."""
    with Journal(table.journal_path, readonly=True) as journal:
        shown, before = read_shift(journal, shift), read_shift(journal, shift - 1)
    entries = [_entry(shown, posting) for posting in shown.postings]
    return JSONResponse(
        _summary(shown, table.view["currency"])
        | {"entries": entries, "before": _summary(before, "") if before.postings else None}
    )


@router.post("/api/tables/{table_id}/bank", status_code=204)
async def enter_form(request: Request, actor: AtTable, table: TheTable, form: Form) -> None:
    """Answers once the line is on disk. The same `id` again changes nothing, whatever its line."""
    line = parse_bank(form.line)
    if line.shift is None:
        raise BadInput("name the shift, as in `bank 12 fill 500`")
    command = FormCommand(form.id, str(line), actor=actor.name, supervisor=actor.supervisor, late=form.late)
    if not request.state.no_accounts:
        signers = await signers_of(request, actor, table.id, form.proofs)
        command.signers = tuple(signer.name for signer in signers)
        command.supervisor = any(signer.supervisor for signer in signers)
    await asyncio.wrap_future(table.submit(command))


def _summary(shift: Shift, currency: str) -> dict[str, Any]:
    """Amounts are in minor units."""
    closing = next((posting.movement.chips for posting in shift.standing("close")), None)
    return {
        "number": shift.number,
        "currency": shift.currency if shift.postings else currency,
        "began": shift.began if shift.postings else None,
        "ended": shift.ended,
        "totals": shift.totals._asdict(),
        "drop_counted": shift.drop_counted,
        "closing_counts": closing and closing.counts,
        "misfits": {kind: shift.misfit(Movement(kind, Chips(1), shift.number)) for kind in get_args(Kind)},
    }


def _entry(shift: Shift, posting: Posting) -> dict[str, Any]:
    movement = posting.movement
    return {
        "number": posting.number,
        "kind": movement.kind,
        "total": movement.chips.total,
        "counts": movement.chips.counts,
        "slip": shift.slip_of(posting),
        "own_slip": movement.slip,
        "signed": posting.signed._asdict(),
        "reversed": posting.reversed and posting.reversed._asdict(),
        "reason": posting.reason,
        "late": shift.is_late(posting),
    }
