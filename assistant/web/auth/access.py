"""Who may do what. Routes name the role they need; `gate` has already found out who is asking."""

import re
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, FastAPI, Request
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPBearer

from assistant.house import House
from assistant.store.accounts.accounts import Accounts
from assistant.store.accounts.tokens import Token
from assistant.web.auth.gate import Gate, signed_out
from assistant.web.auth.rate_limit import RateLimit
from assistant.web.refusals import HttpRefusal

PIN_TRIES = 5

# All of the pit but its reviews, and a table's record. The gate lets an observer do nothing but read.
_OPEN_TO_OBSERVERS = re.compile(r"(/api)?/pit(?!/reviews)(/.*)?|/api/tables/[^/]+/(rounds|shifts)")


class _Bearer(HTTPBearer):
    """Depending on this is what tells OpenAPI that a route takes a token."""

    async def __call__(self, request: HTTPConnection) -> None:
        """The gate has read the token already, for a WebSocket too."""


_bearer = _Bearer(scheme_name="HTTPBearer", description="From `dealer-assistant user token`.")


@dataclass(frozen=True)
class Actor:
    name: str
    supervisor: bool
    table: str | None = None  # The one table open to a dealer or a paired screen.
    is_person: bool = True  # A paired screen is not, and so cannot sign for money.
    observer: bool = False

    def may_use(self, table_id: str) -> bool:
        return self.supervisor or self.table == table_id

    def may_observe(self, request: HTTPConnection) -> bool:
        return self.observer and _OPEN_TO_OBSERVERS.fullmatch(request.scope["path"]) is not None


def install(app: FastAPI, house: House) -> None:
    app.state.accounts = house.accounts
    app.state.rate_limit = RateLimit()
    app.add_middleware(Gate, accounts=house.accounts, language=house.config.language)


async def signed_in(request: HTTPConnection, _: Annotated[object, Depends(_bearer)]) -> Actor:
    token: Token | None = request.state.token
    if token is not None:
        return Actor(token.holder, token.supervisor, token.table, token.account is not None, token.observer)
    if request.state.no_accounts:
        return Actor("", supervisor=True)
    raise signed_out()


SignedIn = Annotated[Actor, Depends(signed_in)]


async def at_table(request: HTTPConnection, actor: SignedIn) -> Actor:
    if not (actor.may_use(request.path_params["table_id"]) or actor.may_observe(request)):
        if actor.observer:
            raise HttpRefusal(403, "An observer has no table.", "read_only")
        raise HttpRefusal(403, "This login is for another table.", "other_table", {"table": actor.table})
    return actor


async def as_supervisor(request: HTTPConnection, actor: SignedIn) -> Actor:
    """A supervisor or, where the route is open to observers, one who looks over a supervisor's shoulder."""
    if not (actor.supervisor or actor.may_observe(request)):
        raise HttpRefusal(403, "This needs a supervisor.", "needs_supervisor")
    return actor


AtTable = Annotated[Actor, Depends(at_table)]
AsSupervisor = Annotated[Actor, Depends(as_supervisor)]


async def with_pin(request: Request, actor: Actor, pin: str | None) -> Actor:
    """The supervisor whose PIN was keyed at the table, for this one request; with no PIN, the actor."""
    if not pin or request.state.no_accounts:
        return actor
    accounts: Accounts = request.app.state.accounts
    rate_limit: RateLimit = request.app.state.rate_limit
    limits = {("pin", actor.table or actor.name): PIN_TRIES}
    supervisor = await rate_limit.attempt(limits, lambda: accounts.with_pin(pin))
    if supervisor is None:
        raise HttpRefusal(403, "Wrong PIN.", "wrong_pin")
    return Actor(supervisor.name, supervisor=True)
