"""The secrets that a browser carries. A person's login lies over a screen's pairing, which outlasts it."""

from typing import Literal

from fastapi import Request, Response
from fastapi.requests import HTTPConnection

Cookie = Literal["login", "screen"]

# In the order in which they count. Screens keep their cookie for over a year, so its name must not change.
_PREFIXES: dict[Cookie, str] = {"login": "login", "screen": "pass"}


def secrets_of(request: HTTPConnection) -> list[str]:
    """The first of these that is still good says who is asking."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return [token.strip()]
    return [secret for cookie in _PREFIXES if (secret := request.cookies.get(_name(request, cookie)))]


def set_cookie(request: Request, response: Response, cookie: Cookie, secret: str, seconds: int) -> None:
    secure = request.scope["scheme"] == "https" or request.headers.get("origin", "").startswith("https:")
    response.set_cookie(_name(request, cookie), secret, seconds, httponly=True, samesite="lax", secure=secure)


def _name(request: HTTPConnection, cookie: Cookie) -> str:
    """Browsers share cookies between ports, and one machine may run two services."""
    return f"{_PREFIXES[cookie]}-{request.scope['server'][1]}"
