"""The web application over one running house."""

from importlib.metadata import version

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from assistant.errors import BadInput
from assistant.house import House
from assistant.review.queue.review import Trouble
from assistant.review.queue.store import NoSuchReview
from assistant.setup.session import SetupUnavailable
from assistant.store.accounts.database import AccountsDamaged
from assistant.store.journal.journal import NotSaved
from assistant.table.commands import Forbidden, RoundChanged
from assistant.web import apidocs, metrics, pages
from assistant.web.auth import access, login
from assistant.web.pit import floor, reports, rounds
from assistant.web.review import packs, queue
from assistant.web.review import rounds as review_rounds
from assistant.web.setup import cameras, codes, deck
from assistant.web.table import api, bank, display, spread

_ROUTERS = (
    api.router,
    login.router,
    metrics.router,
    apidocs.router,
    codes.router,
    display.router,
    bank.router,
    spread.router,
    floor.router,
    rounds.router,
    reports.router,
    queue.router,
    review_rounds.router,
    packs.router,
    cameras.router,
    deck.router,
)

_STATUS_OF = {
    AccountsDamaged: 503,  # Before BadInput, of which it is a kind.
    BadInput: 422,
    Forbidden: 403,
    NoSuchReview: 404,
    RoundChanged: 409,
    SetupUnavailable: 409,
    NotSaved: 507,
}


def create_app(house: House) -> FastAPI:
    app = FastAPI(
        title="dealer-assistant",
        version=version("dealer-assistant"),
        docs_url=None,  # FastAPI's own pages load from a CDN.
        redoc_url=None,
        openapi_url=None,
    )
    app.state.house = house
    for router in _ROUTERS:
        app.include_router(router)
    app.mount("/static", pages.static_files, name="static")
    for kind in _STATUS_OF:
        app.add_exception_handler(kind, _refuse)
    app.add_exception_handler(Trouble, _refuse_with_cause)
    app.add_exception_handler(RequestValidationError, _refuse_malformed)
    access.install(app, house)
    return app


async def _refuse(_: Request, error: Exception) -> JSONResponse:
    status = next(status for kind, status in _STATUS_OF.items() if isinstance(error, kind))
    return _refusal(str(error), status, getattr(error, "cause", None))


async def _refuse_with_cause(_: Request, error: Exception) -> JSONResponse:
    assert isinstance(error, Trouble)
    return JSONResponse({"detail": str(error), "cause": error.problem.code}, 409)


async def _refuse_malformed(_: Request, error: Exception) -> JSONResponse:
    """Names each field and its fault. FastAPI's own answer would echo the values, passwords included."""
    assert isinstance(error, RequestValidationError)
    faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()[:5])
    return _refusal("; ".join(faults), 422)


def _refusal(detail: str, status: int, cause: str | None = None) -> JSONResponse:
    # JSON lets a client send half a surrogate pair, which cannot be sent back.
    body = {"detail": detail.encode(errors="replace").decode()}
    return JSONResponse(body | {"cause": cause} if cause else body, status)
