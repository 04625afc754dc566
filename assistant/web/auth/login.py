"""Signing in and out, and pairing a table's screen."""

from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from assistant.errors import BadInput
from assistant.store.accounts.account import Account
from assistant.store.accounts.accounts import MAX_PASSWORD, key_of
from assistant.store.accounts.tokens import SCREEN_SECONDS
from assistant.web.auth.access import AsSupervisor, SignedIn
from assistant.web.auth.gate import cookie_name, secret_of
from assistant.web.auth.rate_limit import RateLimit
from assistant.web.catalogs import Translator
from assistant.web.deps import TheHouse, TheTable
from assistant.web.pages import language_of, render

router = APIRouter(include_in_schema=False)

# Failures allowed in each window. The wider two stop guessing across names or addresses, while a
# prankster at one screen cannot lock a supervisor out of the others.
TRIES_FOR_A_NAME_FROM_AN_ADDRESS = 5
TRIES_FOR_A_NAME = 20
TRIES_FROM_AN_ADDRESS = 30
PAIRING_TRIES_FROM_AN_ADDRESS = 5
PAIRING_TRIES = 30

Short = Annotated[str, Field(max_length=MAX_PASSWORD)]


class SigningIn(BaseModel):
    name: Short
    password: Short
    table: Short | None = None


class Pairing(BaseModel):
    code: Short


@router.get("/login")
def login_page(request: Request, house: TheHouse) -> HTMLResponse:
    return _page(request, house, "login.html")


@router.get("/pair")
def pairing_page(request: Request, house: TheHouse) -> HTMLResponse:
    return _page(request, house, "pair.html")


@router.get("/account")
def account_page(request: Request, actor: SignedIn, house: TheHouse) -> HTMLResponse:
    screens = [token.table for token in house.accounts.tokens.current() if token.kind == "screen"]
    return _page(request, house, "account.html", actor=actor, screens=screens)


@router.get("/api/admission", status_code=204)
async def admission(_: SignedIn) -> None:
    """A page that has lost its stream asks here why, since a WebSocket never tells."""


@router.post("/login")
async def sign_in(form: SigningIn, request: Request, response: Response, house: TheHouse) -> dict[str, str]:
    name, address = key_of(form.name), _address(request)
    limits = {
        ("login", name, address): TRIES_FOR_A_NAME_FROM_AN_ADDRESS,
        ("name", name): TRIES_FOR_A_NAME,
        ("address", address): TRIES_FROM_AN_ADDRESS,
    }
    account = await _rate_limit(request).attempt(
        limits, lambda: house.accounts.with_password(name, form.password)
    )
    if account is None:
        raise HTTPException(401, _words(request, house)("wrong_password"))
    table = _table_for(account, form.table, request, house)
    secret = await to_thread.run_sync(house.accounts.tokens.sign_in, account, house.config.login_hours, table)
    _set_cookie(request, response, secret, int(house.config.login_hours * 3600))
    return {"home": "/pit" if table is None else f"/table/{table}"}


@router.post("/pair")
async def pair(form: Pairing, request: Request, response: Response, house: TheHouse) -> dict[str, str]:
    code = "".join(filter(str.isdigit, form.code))
    limits = {("pair", _address(request)): PAIRING_TRIES_FROM_AN_ADDRESS, ("pair",): PAIRING_TRIES}
    paired = await _rate_limit(request).attempt(limits, lambda: house.accounts.tokens.pair(code))
    if paired is None:
        raise HTTPException(401, _words(request, house)("wrong_code"))
    table, secret = paired
    # A supervisor who pairs the screen they are signed in at must leave no login behind.
    await to_thread.run_sync(house.accounts.tokens.sign_out, request.cookies.get(cookie_name(request), ""))
    _set_cookie(request, response, secret, SCREEN_SECONDS)
    return {"home": f"/table/{table}"}


@router.post("/logout")
def sign_out(request: Request, response: Response, house: TheHouse) -> dict[str, str]:
    house.accounts.tokens.sign_out(secret_of(request))
    response.delete_cookie(cookie_name(request))
    return {"home": "/login"}


@router.post("/api/tables/{table_id}/pairing")
def pairing_code(_: AsSupervisor, table: TheTable, house: TheHouse) -> dict[str, str]:
    return {"code": house.accounts.tokens.pairing_code(table.id)}


@router.delete("/api/tables/{table_id}/pairing")
def unpair(_: AsSupervisor, table: TheTable, house: TheHouse) -> dict[str, int]:
    return {"screens": house.accounts.tokens.unpair(table.id)}


def _table_for(account: Account, asked: str | None, request: Request, house: TheHouse) -> str | None:
    if not asked and len(house.tables) == 1:
        asked = next(iter(house.tables))
    try:
        table = account.table_for_token(asked or None)
        if table is None or table in house.tables:
            return table
    except BadInput:
        pass
    raise HTTPException(403, _words(request, house)("choose_table"))


def _set_cookie(request: Request, response: Response, secret: str, seconds: int) -> None:
    secure = request.scope["scheme"] == "https" or request.headers.get("origin", "").startswith("https:")
    response.set_cookie(cookie_name(request), secret, seconds, httponly=True, samesite="lax", secure=secure)


def _page(request: Request, house: TheHouse, template: str, **context: object) -> HTMLResponse:
    tables = {table.id: table.name for table in house.config.tables}
    return render(request, f"login/{template}", "login", house.config.language, 200, tables=tables, **context)


def _words(request: Request, house: TheHouse) -> Translator:
    return Translator("login", language_of(request, house.config.language))


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


def _rate_limit(request: Request) -> RateLimit:
    rate_limit: RateLimit = request.app.state.rate_limit
    return rate_limit
