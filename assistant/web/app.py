"""The web application over one running house."""

from importlib.metadata import version

from fastapi import FastAPI

from assistant.house import House
from assistant.web import apidocs, error_handlers, metrics, pages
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
    error_handlers.install(app)
    access.install(app, house)
    return app
