"""Turns whatever a route raises into a refusal."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from assistant.errors import BadInput
from assistant.pit.database import Unreachable
from assistant.review.queue.review import Trouble
from assistant.review.queue.store import NoSuchReview
from assistant.setup.session import SetupUnavailable
from assistant.store.accounts.database import AccountsDamaged
from assistant.store.journal.journal import NotSaved
from assistant.table.commands import Forbidden, RoundChanged
from assistant.web.auth.gate import HEADERS
from assistant.web.refusals import HttpRefusal, answer, asks_for_page

# Each kind's status, and its cause unless the error gives one. A kind stands before those that it refines.
_KINDS: dict[type[Exception], tuple[int, str | None]] = {
    AccountsDamaged: (503, "accounts"),
    Unreachable: (503, "pit_database"),
    Trouble: (409, None),
    BadInput: (422, None),
    Forbidden: (403, "needs_supervisor"),
    NoSuchReview: (404, "no_such_review"),
    RoundChanged: (409, "round_changed"),
    SetupUnavailable: (409, None),
    NotSaved: (507, "not_saved"),
}


def install(app: FastAPI) -> None:
    for kind in (*_KINDS, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _refuse)
    app.add_exception_handler(Exception, _own_up)


async def _refuse(request: Request, error: Exception) -> Response:
    return answer(request, _as_refusal(request, error))


async def _own_up(request: Request, _: Exception) -> Response:
    """A bug. This runs outside the gate, and the server then logs the traceback."""
    return answer(
        request, HttpRefusal(500, "The service met a fault; its log has the details.", headers=HEADERS)
    )


def _as_refusal(request: Request, error: Exception) -> HttpRefusal:
    match error:
        case HttpRefusal():
            return error
        case HTTPException():
            return HttpRefusal(error.status_code, error.detail, headers=error.headers)
        case RequestValidationError():
            return _malformed(request, error)
    status, cause = next(how for kind, how in _KINDS.items() if isinstance(error, kind))
    cause = error.problem.code if isinstance(error, Trouble) else getattr(error, "cause", cause)
    return HttpRefusal(status, str(error), cause, getattr(error, "values", None))


def _malformed(request: Request, error: RequestValidationError) -> HttpRefusal:
    """Names each field and its fault. FastAPI's own answer would echo the values, passwords included."""
    faults = error.errors()[:5]
    detail = "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in faults)
    part, *names = faults[0]["loc"]
    if part == "path" and asks_for_page(request):
        return HttpRefusal(404, detail)
    cause = "too_long" if faults[0]["type"] == "string_too_long" else "malformed"
    return HttpRefusal(422, detail, cause, {"field": names[0]} if names else None)
