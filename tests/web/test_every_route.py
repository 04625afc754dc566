"""Walks every route of the app as each role. A route is for supervisors unless it is listed here."""

import re

import pytest
from websockets import InvalidStatus

from tests.streams import opened_by
from tests.web.staff import PASSWORD, staffed_house  # noqa: F401

PUBLIC = {
    "GET /healthz",
    "GET /login",
    "POST /login",
    "GET /pair",
    "POST /pair",
    "POST /logout",
    "GET /static",
}
ANY_LOGIN = {"GET /", "GET /account", "GET /docs", "GET /openapi.json", "GET /api/admission"}
AT_THE_TABLE = {
    "GET /table/{table_id}",
    "GET /table/{table_id}/bank",
    "GET /api/tables/{table_id}/bank",
    "POST /api/tables/{table_id}/bank",
    "GET /api/tables/{table_id}/camera.jpg",
    "GET /api/tables/{table_id}/rounds/{number}/felt.jpg",
    "GET /api/tables/{table_id}/dealers",
    "GET /api/tables/{table_id}/rounds",
    "GET /api/tables/{table_id}/rulings/{number}",
    "GET /api/tables/{table_id}/shifts",
    "GET /api/tables/{table_id}/stream",
    "GET /api/tables/{table_id}/view",
    "POST /api/tables/{table_id}/commands",
    "POST /api/tables/{table_id}/spread",
    "GET /table/{table_id}/practice",
    "GET /api/tables/{table_id}/practice",
    "POST /api/tables/{table_id}/practice",
    "GET /api/tables/{table_id}/practice/{run_id}",
    "POST /api/tables/{table_id}/practice/{run_id}/answer",
    "POST /api/tables/{table_id}/practice/{run_id}/next",
}
TABLE_RECORDS = {"GET /api/tables/{table_id}/rounds", "GET /api/tables/{table_id}/shifts"}


def routes_of(app):
    from fastapi.routing import iter_route_contexts

    found = {
        f"{method} {route.path}"
        for route in iter_route_contexts(app.routes)
        for method in getattr(route, "methods", None) or ["GET"]
        if method != "HEAD"
    }
    assert found >= PUBLIC | ANY_LOGIN | AT_THE_TABLE
    return sorted(found, key=lambda route: (route == "POST /logout", route))


def handshake(client, path, headers):
    try:
        with opened_by(client, path, **headers):
            return 101
    except InvalidStatus as refusal:
        return refusal.response.status_code


def walk(house, client, **headers):
    """Each route's status, for table 1."""
    statuses = {}
    for route in routes_of(house.served.app):
        method, path = route.split()
        path = re.sub(r"{.*?}", "1", path).replace("/static", "/static/base.css")
        if path.endswith("/stream") and "Host" not in headers:  # The WebSocket client writes its own Host.
            statuses[route] = handshake(client, path, headers)
            continue
        with client.stream(method, path, headers=headers, json=None if method == "GET" else {}) as response:
            to_login = response.headers.get("location", "").startswith("/login")
            statuses[route] = "login" if to_login else response.status_code
    return statuses


def admitted(statuses):
    assert {route: status for route, status in statuses.items() if status != "login" and status >= 500} == {}
    return {route for route, status in statuses.items() if status not in ("login", 401, 403)}


@pytest.mark.parametrize("token", [None, "0" * 64])
def test_nobody_gets_only_the_public_routes(house, token):
    statuses = walk(house, house.client(token))
    assert admitted(statuses) == PUBLIC
    assert {status for route, status in statuses.items() if " /api/" in route} == {401}


@pytest.mark.parametrize(("table", "own_routes"), [("1", AT_THE_TABLE), ("2", set())])
@pytest.mark.parametrize("kind", ["login", "screen", "token"])
def test_a_dealer_or_a_screen_gets_one_table_and_no_more(house, kind, table, own_routes):
    client = {
        "login": lambda: house.signed_in("Ana", table),
        "screen": lambda: house.screen(table),
        "token": lambda: house.client(house.token("Ana", table=table)),
    }[kind]()
    statuses = walk(house, client)
    assert admitted(statuses) == PUBLIC | ANY_LOGIN | own_routes
    assert {statuses[route] for route in statuses.keys() - admitted(statuses)} == {403}


def test_a_supervisor_gets_every_route(house):
    statuses = walk(house, house.signed_in("Zoé"))
    assert admitted(statuses) == statuses.keys()


@pytest.mark.parametrize("kind", ["login", "token"])
def test_an_observer_reads_the_pit_but_for_its_reviews_and_changes_nothing(house, kind):
    house.accounts.add("Ugo", "observer", PASSWORD)
    statuses = walk(house, house.signed_in("Ugo") if kind == "login" else house.client(house.token("Ugo")))
    pit = {route for route in statuses if route.startswith(("GET /pit", "GET /api/pit/"))}
    reviews = {route for route in pit if "/reviews" in route}
    doors = {route for route in PUBLIC if kind == "login" or route.startswith("GET ")}
    assert admitted(statuses) == doors | ANY_LOGIN | TABLE_RECORDS | pit - reviews
    assert (statuses["GET /pit"], statuses["GET /api/pit/stream"]) == (200, 101)


def test_a_read_only_token_gets_only_what_reads(house):
    statuses = walk(house, house.client(house.token("Zoé", read_only=True)))
    assert admitted(statuses) == {route for route in statuses if route.startswith("GET ")}


def test_another_site_gets_nothing_even_in_a_supervisors_browser(house):
    assert set(walk(house, house.signed_in("Zoé"), Origin="https://other.example").values()) == {403}


@pytest.mark.parametrize("header", [{"Host": "other.example"}, {"Origin": "http://other.example"}])
def test_with_no_account_another_site_gets_nothing(house, header):
    for name in ("Ana", "Zoé"):
        house.accounts.remove(name)
    assert set(walk(house, house.client(), **header).values()) == {403}
