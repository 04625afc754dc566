"""What every screen shares: templates, static files and the choice of language."""

from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

from babel.numbers import format_currency
from fastapi import Request
from fastapi.responses import HTMLResponse, Response
from fastapi.staticfiles import StaticFiles
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from assistant.web.catalogs import LANGUAGES, Translator

_HERE = Path(__file__).parent
_LANGUAGE_COOKIE = "language"
_A_YEAR = 365 * 24 * 3600

_templates = Environment(
    loader=FileSystemLoader(_HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class _RevalidatedFiles(StaticFiles):
    """A screen that has cached its scripts must not run them against an upgraded server."""

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = "no-cache"
        return response


static_files = _RevalidatedFiles(directory=_HERE / "static")


def compile_templates() -> None:
    """Done at start-up, so that the first request for each page need not wait."""
    for name in _templates.list_templates():
        _templates.get_template(name)


def language_of(request: Request, configured: str | None = None) -> str:
    """The first we speak of: `?lang=`, this browser's last choice, the configured one, the browser's own."""
    accepted = [part.strip()[:2].lower() for part in request.headers.get("accept-language", "").split(",")]
    wishes = [request.query_params.get("lang"), request.cookies.get(_LANGUAGE_COOKIE), configured, *accepted]
    return next((wish for wish in wishes if wish is not None and wish in LANGUAGES), "en")


def money(amount: str | Decimal, currency: str, language: str) -> str:
    return format_currency(Decimal(amount), currency, locale=language)


def render(
    request: Request,
    template: str,
    catalog: str,
    language: str | None = None,
    status_code: int = 200,
    **context: object,
) -> HTMLResponse:
    language = language_of(request, language)
    page = _templates.get_template(template).render(
        request=request,
        language=language,
        languages=LANGUAGES,
        token=getattr(request.state, "token", None),
        t=Translator(catalog, language),
        money=partial(money, language=language),
        **{"data": None, **context},
    )
    response = HTMLResponse(page, status_code, headers={"Cache-Control": "no-store"})
    if request.query_params.get("lang") == language:
        response.set_cookie(_LANGUAGE_COOKIE, language, max_age=_A_YEAR, httponly=True, samesite="lax")
    return response
