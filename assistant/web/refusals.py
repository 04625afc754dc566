"""How a refusal is told: to a program as JSON, and to a person as a page in their language.

A refusal has an English `detail`, and may have a `cause`: a code that the message `refusal.CAUSE` puts into
words, with `values` for its blanks. `static/lib/server.js` does the same for a page's own requests.
"""

from collections.abc import Mapping

from fastapi import HTTPException, Request
from fastapi.requests import HTTPConnection
from fastapi.responses import JSONResponse, Response

from assistant.web.catalogs import Translator
from assistant.web.pages import language_of, render

_FOR_PROGRAMS = ("/api/", "/metrics", "/openapi.json")
_CATALOGS = "table pit"
_EXPLAINED_BY_DETAIL = (409, 422)  # Statuses that alone say too little.
_INPUT_TYPES = {
    "first": "date",
    "last": "date",
    "day": "date",
    "since": "datetime-local",
    "until": "datetime-local",
    "number": "number",
    "table": "text",
    "dealer": "text",
}


class HttpRefusal(HTTPException):
    def __init__(
        self,
        status: int,
        detail: str,
        cause: str | None = None,
        values: Mapping[str, object] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(status, _sendable(detail), headers)
        self.cause = cause
        self.values = {name: _sendable(str(value)) for name, value in (values or {}).items()}


def only_reads(request: HTTPConnection) -> bool:
    return request.scope["type"] == "websocket" or request.scope["method"] in ("GET", "HEAD")


def asks_for_page(request: HTTPConnection) -> bool:
    is_http = request.scope["type"] == "http"
    return is_http and only_reads(request) and not request.scope["path"].startswith(_FOR_PROGRAMS)


def answer(request: HTTPConnection, refusal: HttpRefusal) -> Response:
    if asks_for_page(request) or _follows_link(request):
        return _page(Request(request.scope), refusal)
    body = {"detail": refusal.detail, "cause": refusal.cause, "values": refusal.values}
    return JSONResponse(
        {key: value for key, value in body.items() if value}, refusal.status_code, refusal.headers
    )


def _follows_link(request: HTTPConnection) -> bool:
    """As to an export. Some HTTP libraries accept text/html, but only a browser asks for XHTML."""
    return request.scope["type"] == "http" and "application/xhtml+xml" in request.headers.get("accept", "")


def _page(request: Request, refusal: HttpRefusal) -> Response:
    language, status = language_of(request, _configured_language(request)), refusal.status_code
    t = Translator(_CATALOGS, language)
    words = _in_words(refusal, t)
    fields = _fields_to_mend(request, refusal) if status == 422 and asks_for_page(request) else []
    page = render(
        request, "refusal.html", _CATALOGS, language, status, status=status, words=words, fields=fields
    )
    page.headers.update(refusal.headers or {})
    return page


def _in_words(refusal: HttpRefusal, t: Translator) -> str:
    if (key := f"refusal.{refusal.cause}") in t.messages:
        return t(key, **refusal.values)
    if t.language == "en" and refusal.status_code in _EXPLAINED_BY_DETAIL:
        return refusal.detail
    return t(key if (key := f"error.{refusal.status_code}") in t.messages else "error.refused")


def _configured_language(request: Request) -> str:
    config = request.app.state.house.config
    own = {table.id: table.language for table in config.tables}
    return str(own.get(request.scope.get("path_params", {}).get("table_id")) or config.language)


def _fields_to_mend(request: Request, refusal: HttpRefusal) -> list[dict[str, object]]:
    """What a form sent, to be put right and sent again. A faulty field that nobody types is dropped."""
    faulty = refusal.values.get("field")
    return [
        {"name": name, "value": value, "type": _INPUT_TYPES.get(name, "hidden"), "faulty": name == faulty}
        for name, value in request.query_params.items()
        if value and (name in _INPUT_TYPES or name != faulty)
    ]


def _sendable(text: str) -> str:
    """JSON lets a client send half a surrogate pair, which cannot be sent back."""
    return text.encode(errors="replace").decode()
