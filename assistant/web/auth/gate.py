"""What every request passes before its route: whose site it comes from, who sends it, how big it is.

The gate is shut unless a path is listed as public, so a route that forgets to name a role still needs a
login. While no account exists the house is open, to this machine's own pages alone.
"""

import logging
import time
from urllib.parse import urlencode, urlsplit

from anyio import CancelScope, CapacityLimiter, to_thread
from anyio.lowlevel import checkpoint
from fastapi import Request, status
from fastapi.requests import HTTPConnection
from fastapi.responses import RedirectResponse, Response
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from assistant.store.accounts.accounts import Accounts
from assistant.store.accounts.database import AccountsDamaged
from assistant.store.accounts.tokens import Token
from assistant.web.auth.cookies import secrets_of
from assistant.web.auth.listening import is_loopback
from assistant.web.pages import render
from assistant.web.refusals import HttpRefusal, answer, asks_for_page, only_reads

log = logging.getLogger(__name__)

MAX_BODY = 1 << 20
MAX_UPLOAD = 64 << 20
RECHECK_SECONDS = 0.9  # Just under a stream's heartbeat, so that each one checks the login.

_PUBLIC_PAGES = ("/login", "/pair", "/logout")
_SAME_FOR_EVERYONE = ("/healthz", "/static/")
_UPLOADS = ("image/", "video/", "multipart/", "application/octet-stream")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def signed_out() -> HttpRefusal:
    return HttpRefusal(401, "Sign in first.", "signed_out", headers={"WWW-Authenticate": "Bearer"})


class Gate:
    def __init__(self, app: ASGIApp, accounts: Accounts, language: str) -> None:
        self._app = app
        self._language = language
        self._damage_logged = False
        self._accounts = accounts
        # Its own threads, so that a key never waits behind pit pages that wait for PostgreSQL.
        self._threads = CapacityLimiter(4)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        send = _with_headers(send)
        try:
            request.state.no_accounts, request.state.token = await self._identify(request)
            refusal = _refusal(request)
        except AccountsDamaged as damage:
            request.state.no_accounts, request.state.token = False, None
            is_open = scope["path"].startswith(_SAME_FOR_EVERYONE)
            refusal = _refusal(request) if is_open else self._out_of_order(request, damage)
        if refusal:
            return await refusal(scope, receive, send)
        return await self._serve(request, _limited(receive, _body_limit(request)), send)

    def _out_of_order(self, request: HTTPConnection, damage: AccountsDamaged) -> Response:
        """Nobody can be told from anybody else, so nobody is let in."""
        if not self._damage_logged:
            self._damage_logged = True
            log.error("%s", damage)
        if not asks_for_page(request):
            return answer(request, HttpRefusal(503, str(damage), "accounts"))
        page = Request(request.scope)
        return render(page, "login/damaged.html", "login", self._language, 503, path=damage.path)

    async def _identify(self, request: HTTPConnection) -> tuple[bool, Token | None]:
        """Asks the database each time, so that a change made from the command line counts at once."""

        def look_up() -> tuple[bool, Token | None]:
            if not self._accounts.exist():
                return True, None
            return False, next(filter(None, map(self._accounts.tokens.find, secrets_of(request))), None)

        return await to_thread.run_sync(look_up, limiter=self._threads)

    async def _still_admitted(self, request: HTTPConnection) -> bool:
        try:
            return await self._identify(request) == (request.state.no_accounts, request.state.token)
        except AccountsDamaged:
            return False

    async def _serve(self, request: HTTPConnection, receive: Receive, send: Send) -> None:
        """Runs the route, and ends a live stream when the login that opened it ends."""
        checked = time.monotonic()

        async def send_while_admitted(message: Message) -> None:
            nonlocal checked
            if message["type"] == "websocket.send" and time.monotonic() - checked > RECHECK_SECONDS:
                checked = time.monotonic()
                if not await self._still_admitted(request):
                    admission.cancel()
                    await checkpoint()
            await send(message)

        with CancelScope() as admission:
            await self._app(request.scope, receive, send_while_admitted)
        if admission.cancel_called:
            await send({"type": "websocket.close", "code": status.WS_1008_POLICY_VIOLATION})


def _refusal(request: HTTPConnection) -> Response | None:
    path: str = request.scope["path"]
    token: Token | None = request.state.token
    if request.state.no_accounts and not _is_local(request):
        detail = "Until an account exists, only this machine is served, as localhost."
        return answer(request, HttpRefusal(403, detail, "local_only"))
    if not _is_own_origin(request):
        return answer(request, HttpRefusal(403, "Requests from another site are refused.", "other_site"))
    is_public = path in _PUBLIC_PAGES or path.startswith(_SAME_FOR_EVERYONE)
    if not (token or is_public or request.state.no_accounts):
        if not asks_for_page(request):
            return answer(request, signed_out())
        query = request.scope["query_string"].decode("latin-1")
        return RedirectResponse("/login?" + urlencode({"next": f"{path}?{query}" if query else path}), 303)
    if token and token.read_only and not (only_reads(request) or (is_public and token.kind == "login")):
        return answer(request, HttpRefusal(403, "This token may only read.", "read_only"))
    if int(request.headers.get("content-length", 0)) > (limit := _body_limit(request)):
        return answer(request, _too_big(limit))
    return None


def _site(address: str) -> tuple[str, int | None] | None:
    """The host and port of `//host:port`, with all of this machine's names counting as one."""
    try:
        parts = urlsplit(address)
        name, port = parts.hostname, parts.port
    except ValueError:
        return None
    if not name or "@" in parts.netloc or parts.path:
        return None
    return "localhost" if is_loopback(name) else name, port


def _is_local(request: HTTPConnection) -> bool:
    """The Host matters too: another site can point its own name at 127.0.0.1."""
    host = _site("//" + request.headers.get("host", ""))
    return bool(host and host[0] == "localhost" and request.client and is_loopback(request.client.host))


def _is_own_origin(request: HTTPConnection) -> bool:
    if (origin := request.headers.get("origin")) is None:
        return True  # Browsers name the origin of a WebSocket, and of any request that can change something.
    site = _site(origin)
    return site is not None and site == _site("//" + request.headers.get("host", ""))


def _body_limit(request: HTTPConnection) -> int:
    is_upload = request.headers.get("content-type", "").lower().startswith(_UPLOADS)
    is_admitted = request.state.no_accounts or request.state.token
    return MAX_UPLOAD if is_upload and is_admitted else MAX_BODY


def _too_big(limit: int) -> HttpRefusal:
    detail = f"The request is over the limit of {limit >> 20} MB."
    return HttpRefusal(413, detail, "too_large", {"megabytes": limit >> 20})


def _limited(receive: Receive, limit: int) -> Receive:
    """A chunked body declares no length, so it is counted as it comes."""
    received = 0

    async def receive_within_limit() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise _too_big(limit)
        return message

    return receive_within_limit


def _with_headers(send: Send) -> Send:
    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in HEADERS.items():
                headers.setdefault(name, value)
        await send(message)

    return send_with_headers
