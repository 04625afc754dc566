"""The API reference, drawn on the server from the OpenAPI description, so that it needs no internet."""

import json

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, JSONResponse

from assistant.web.auth.access import SignedIn
from assistant.web.pages import render

router = APIRouter(include_in_schema=False)


@router.get("/docs")
def reference(request: Request, _: SignedIn) -> HTMLResponse:
    return render(request, "apidocs.html", "", "en", api=request.app.openapi(), as_json=json.dumps)


@router.get("/openapi.json")
def description(request: Request, _: SignedIn) -> JSONResponse:
    return JSONResponse(request.app.openapi())
