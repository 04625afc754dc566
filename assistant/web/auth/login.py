"""Signing in and out, and pairing a table's screen."""

import asyncio
from typing import Annotated
from uuid import uuid4

from anyio import to_thread
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from assistant.errors import BadInput
from assistant.store.accounts.account import Account
from assistant.store.accounts.accounts import MAX_PASSWORD, Accounts, key_of
from assistant.store.accounts.tokens import SCREEN_SECONDS, Token
from assistant.table.commands import Command
from assistant.table.live import LiveTable
from assistant.web.auth.access import AsSupervisor, SignedIn
from assistant.web.auth.cookies import Cookie, secrets_of, set_cookie
from assistant.web.auth.gate import signed_out
from assistant.web.auth.rate_limit import RateLimit
from assistant.web.deps import TheHouse, TheTable
from assistant.web.pages import render
from assistant.web.refusals import HttpRefusal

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
    return _page(request, house, "login.html", paired=_paired_table(request, house))


@router.get("/pair")
def pairing_page(request: Request, house: TheHouse) -> HTMLResponse:
    return _page(request, house, "pair.html")


@router.get("/account")
def account_page(request: Request, actor: SignedIn, house: TheHouse) -> HTMLResponse:
    screens = [token.table for token in house.accounts.tokens.current() if token.kind == "screen"]
    return _page(request, house, "account.html", actor=actor, screens=screens)


@router.get("/api/admission", status_code=204)
async def admission(actor: SignedIn, holder: str | None = None) -> None:
    """A page that has lost its stream asks here why, since a WebSocket never tells.

    `holder` is whom the page was drawn for. On a paired screen, that login may have given way to the pairing.
    """
    if holder not in (None, actor.name):
        raise signed_out()


@router.post("/login")
async def sign_in(form: SigningIn, request: Request, response: Response, house: TheHouse) -> dict[str, str]:
    account = await with_password(request, form.name, form.password)
    if account is None:
        raise HttpRefusal(401, "Wrong name or password.", "wrong_password")
    paired = await to_thread.run_sync(_paired_table, request, house)
    table = _table_for(account, form.table or paired, house)
    if table is not None:
        await _take_over(house.tables[table], account)
    await to_thread.run_sync(_end, request, house, "login")
    secret = await to_thread.run_sync(house.accounts.tokens.sign_in, account, house.config.login_hours, table)
    set_cookie(request, response, "login", secret, int(house.config.login_hours * 3600))
    return {"home": "/pit" if table is None else f"/table/{table}"}


@router.post("/pair")
async def pair(form: Pairing, request: Request, response: Response, house: TheHouse) -> dict[str, str]:
    code = "".join(filter(str.isdigit, form.code))
    limits = {("pair", _address(request)): PAIRING_TRIES_FROM_AN_ADDRESS, ("pair",): PAIRING_TRIES}
    paired = await _rate_limit(request).attempt(limits, lambda: house.accounts.tokens.pair(code))
    if paired is None:
        raise HttpRefusal(401, "That code is wrong, used or expired.", "wrong_code")
    table, secret = paired
    # A supervisor who pairs the screen they are signed in at must leave no login behind.
    await to_thread.run_sync(_end, request, house, "login", "screen")
    set_cookie(request, response, "screen", secret, SCREEN_SECONDS)
    return {"home": f"/table/{table}"}


@router.post("/logout")
def sign_out(request: Request, house: TheHouse, kind: Cookie = "login") -> dict[str, str]:
    """The form says what it ends, so that a page whose login has lapsed cannot end the pairing under it."""
    _end(request, house, kind)
    paired = _paired_table(request, house)
    return {"home": "/login" if paired is None else f"/table/{paired}"}


@router.post("/api/tables/{table_id}/pairing")
def pairing_code(_: AsSupervisor, table: TheTable, house: TheHouse) -> dict[str, str]:
    return {"code": house.accounts.tokens.pairing_code(table.id)}


@router.delete("/api/tables/{table_id}/pairing")
def unpair(_: AsSupervisor, table: TheTable, house: TheHouse) -> dict[str, int]:
    return {"screens": house.accounts.tokens.unpair(table.id)}


async def with_password(request: Request, name: str, password: str) -> Account | None:
    """Every check of a password comes here, so that no page is a second place to guess."""
    accounts: Accounts = request.app.state.accounts
    name, address = key_of(name), _address(request)
    limits = {
        ("login", name, address): TRIES_FOR_A_NAME_FROM_AN_ADDRESS,
        ("name", name): TRIES_FOR_A_NAME,
        ("address", address): TRIES_FROM_AN_ADDRESS,
    }
    return await _rate_limit(request).attempt(limits, lambda: accounts.with_password(name, password))


def _table_for(account: Account, asked: str | None, house: TheHouse) -> str | None:
    if not asked and len(house.tables) == 1:
        asked = next(iter(house.tables))
    try:
        table = account.table_for_token(asked or None)
        if table is None or table in house.tables:
            return table
    except BadInput:
        pass
    raise HttpRefusal(403, "Choose a table at which you may deal.", "choose_table")


async def _take_over(table: LiveTable, dealer: Account) -> None:
    """A dealer who signs in again, as on a second screen, goes on with the same turn."""
    if table.view["table_state"]["dealer"] != dealer.name:
        command = Command(uuid4().hex, f"dealer {dealer.name}", actor=dealer.name)
        await asyncio.wrap_future(table.submit(command))


def _held(request: Request, house: TheHouse) -> dict[str, Token]:
    """The tokens in this browser that are still good, by their secrets."""
    return {secret: token for secret in secrets_of(request) if (token := house.accounts.tokens.find(secret))}


def _paired_table(request: Request, house: TheHouse) -> str | None:
    return next((token.table for token in _held(request, house).values() if token.kind == "screen"), None)


def _end(request: Request, house: TheHouse, *kinds: Cookie) -> None:
    for secret, token in _held(request, house).items():
        if token.kind in kinds:
            house.accounts.tokens.sign_out(secret)


def _page(request: Request, house: TheHouse, template: str, **context: object) -> HTMLResponse:
    tables = {table.id: table.name for table in house.config.tables}
    return render(request, f"login/{template}", "login", house.config.language, 200, tables=tables, **context)


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


def _rate_limit(request: Request) -> RateLimit:
    rate_limit: RateLimit = request.app.state.rate_limit
    return rate_limit
