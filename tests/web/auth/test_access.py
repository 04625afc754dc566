import asyncio
import shutil
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import httpx
import pytest
from fastapi import HTTPException
from websockets import ConnectionClosedError

from assistant.config import Config, TableConfig
from assistant.errors import BadInput
from assistant.store.journal.journal import Journal
from assistant.web.auth.listening import listening
from assistant.web.auth.rate_limit import WINDOW_SECONDS, RateLimit
from tests.streams import opened, opened_by
from tests.web.staff import PASSWORD, PIN, staffed_house  # noqa: F401

COMMANDS = "/api/tables/1/commands"
ROUNDS = "/api/tables/1/rounds"
RULING = "void 1 because a card fell"


@pytest.mark.parametrize(
    ("header", "value", "status"),
    [
        ("Host", "localhost:{port}", 200),
        ("Host", "[::1]:{port}", 200),
        ("Host", "localhost.other.example", 403),
        ("Host", "other.example@localhost", 403),
        ("Host", "[", 403),
        ("Origin", "http://localhost:{port}", 200),
        ("Origin", "http://127.0.0.1:1", 403),
        ("Origin", "null", 403),
    ],
)
def test_with_no_account_only_this_machines_own_pages_are_served(serve, header, value, status):
    url = serve().url
    headers = {header: value.format(port=httpx.URL(url).port)}
    assert httpx.get(url + ROUNDS, headers=headers).status_code == status


def test_with_no_account_another_machine_is_refused_whatever_host_it_names(serve):
    async def ask(app):
        transport = httpx.ASGITransport(app, client=("192.0.2.7", 5000))  # In process: no socket is opened.
        return await httpx.AsyncClient(transport=transport).get("http://localhost" + ROUNDS)

    with ThreadPoolExecutor() as pool:
        assert pool.submit(asyncio.run, ask(serve().app)).result().status_code == 403


def test_nothing_listens_beyond_loopback_until_an_account_exists(serve):
    config, accounts = Config(host="0.0.0.0"), serve().house.accounts
    assert listening(config, accounts)["host"] == "127.0.0.1"
    accounts.add("Zoé", "supervisor", PASSWORD)
    assert listening(config, accounts)["host"] == "0.0.0.0"


def assert_ends_soon(stream):
    """A stream beats each second, so one that stayed open would give all of these messages."""
    with pytest.raises(ConnectionClosedError, match="received 1008"):
        list(islice(stream, 15))


def test_the_first_account_counts_at_once_and_ends_open_streams(serve):
    served = serve()
    with opened(served.url + "/api/tables/1/stream") as stream:
        served.house.accounts.add("Zoé", "supervisor", PASSWORD)
        assert httpx.get(served.url + ROUNDS).status_code == 401
        assert_ends_soon(stream)


def test_a_stream_ends_with_its_login(house):
    ana = house.signed_in("Ana", "1")
    with opened_by(ana, "/api/tables/1/stream") as stream:
        assert list(islice(filter({}.__eq__, stream), 2)) == [{}, {}]
        ana.post("/logout")
        assert_ends_soon(stream)


def test_signing_out_ends_the_login_itself_not_just_the_cookie(house):
    ana = house.signed_in("Ana", "1")
    [secret] = ana.cookies.values()
    assert house.client(secret).get(ROUNDS).status_code == 200
    ana.post("/logout")
    assert house.client(secret).get(ROUNDS).status_code == 401


def test_a_dealer_signs_in_only_at_a_table_of_their_own(house):
    house.accounts.set_tables("Ana", ["2"])
    form = {"name": "Ana", "password": PASSWORD}
    assert house.client().post("/login", json=form | {"table": "1"}).status_code == 403
    assert house.client().post("/login", json=form).json() == {"home": "/table/2"}


def sign_in(client, name):
    return client.post("/login", json={"name": name, "password": PASSWORD}).json()["home"]


def test_whoever_signs_in_at_a_table_is_its_dealer_from_then_on(house):
    house.accounts.add("Léo D’Orsay", "dealer", PASSWORD)
    house.served.send("dealer Eva")
    for name in ("ana", "Ana", "Zoé", "Léo D’Orsay"):
        house.signed_in(name, "1")
    with Journal(house.served.table.journal_path, readonly=True) as journal:
        turns = [(entry.text, entry.actor) for entry in journal.entries() if entry.text.startswith("dealer ")]
    assert turns == [("dealer Eva", ""), ("dealer Ana", "Ana"), ("dealer Léo D’Orsay", "Léo D’Orsay")]
    assert not house.served.house.tables["2"].view["table_state"]["dealer"]


def test_a_pairing_outlasts_the_logins_made_on_its_screen(house):
    screen = house.screen("2")

    def is_held_by(holder):
        return screen.get("/api/admission", params={"holder": holder}).status_code == 204

    assert sign_in(screen, "Zoé") == "/pit"
    assert sign_in(screen, "Ana") == "/table/2"
    assert is_held_by("Ana") and not is_held_by("screen:2")
    assert sorted(token.holder for token in house.accounts.tokens.current()) == ["Ana", "screen:2"]
    for _ in range(2):  # The second is from a page that was left open.
        assert screen.post("/logout").json() == {"home": "/table/2"}
        assert is_held_by("screen:2")
    sign_in(screen, "Zoé")
    house.accounts.remove("Zoé")
    assert is_held_by("screen:2")
    assert screen.get("/api/pit/floor").status_code == 403


def test_a_dealer_rules_only_by_a_supervisors_pin_and_the_journal_names_who_did(house):
    house.accounts.set_pin("Zoé", PIN)
    house.served.send("bet 1 10", "AS 9H")
    ana = house.signed_in("Ana", "1")
    ruling = {"id": "ruling", "line": RULING}
    assert ana.post(COMMANDS, json=ruling).status_code == 403
    assert ana.post(COMMANDS, json=ruling | {"pin": "000000"}).status_code == 403
    assert ana.post(COMMANDS, json=ruling | {"pin": PIN}).status_code == 200
    assert ana.post(COMMANDS, json=ruling | {"id": "again"}).status_code == 403
    assert ana.post("/api/tables/2/commands", json=ruling | {"pin": PIN}).status_code == 403
    ana.post(COMMANDS, json={"id": "next", "line": "bet 2 10"})
    with Journal(house.served.table.journal_path, readonly=True) as journal:
        actors = {entry.command: entry.actor for entry in journal.entries() if entry.kind == "input"}
    assert (actors["ruling"], actors["next"]) == ("Zoé", "Ana")


def test_wrong_pins_lock_that_table_alone_and_play_goes_on(house):
    house.accounts.set_pin("Zoé", PIN)
    screen, ruling = house.screen("1"), {"id": "ruling", "line": RULING}
    tries = [screen.post(COMMANDS, json=ruling | {"pin": pin}) for pin in [*"12345", PIN]]
    assert [answer.status_code for answer in tries] == [403] * 5 + [429]
    assert screen.post(COMMANDS, json={"id": "bet", "line": "bet 1 10"}).status_code == 200
    other = house.screen("2").post("/api/tables/2/commands", json={"id": "a", "line": "bet 1 10", "pin": PIN})
    assert other.status_code == 200


def test_passwords_sent_all_at_once_are_limited_too(house):
    client = house.client()

    def attempt(password, name="Zoé"):
        return client.post("/login", json={"name": name, "password": password, "table": "1"}).status_code

    with ThreadPoolExecutor(12) as pool:
        assert sorted(pool.map(attempt, map(str, range(12)))) == [401] * 5 + [429] * 7
    assert (attempt(PASSWORD, "ZOÉ"), attempt(PASSWORD, "Ana")) == (429, 200)


def test_wrong_pairing_codes_are_limited(house):
    codes = [*"12345", house.accounts.tokens.pairing_code("1")]
    assert [house.client().post("/pair", json={"code": code}).status_code for code in codes] == [401] * 5 + [
        429
    ]


def test_a_lock_lifts_by_itself():
    now = [0.0]

    async def story():
        rate_limit = RateLimit(lambda: now[0])
        await rate_limit.attempt({"door": 1}, lambda: None)
        now[0] = WINDOW_SECONDS - 1
        with pytest.raises(HTTPException, match="1 min"):
            await rate_limit.attempt({"door": 1}, lambda: "in")
        now[0] += 2
        return await rate_limit.attempt({"door": 1}, lambda: "in")

    with ThreadPoolExecutor() as pool:  # Playwright keeps a loop running in the main thread.
        assert pool.submit(asyncio.run, story()).result() == "in"


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_over_the_limit_is_refused(house, chunked):
    body = b" " * (1 << 20) + b"{}"
    headers = {"Content-Type": "application/json"}
    assert (
        house.client().post("/login", content=iter([body]) if chunked else body, headers=headers).status_code
        == 413
    )


def test_a_refusal_does_not_echo_the_password(house):
    answer = house.client().post("/login", json={"password": PASSWORD})
    assert answer.status_code == 422
    assert PASSWORD not in answer.text


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl: apt-get install openssl")
def test_over_tls_the_login_cookie_never_travels_without_it(serve, tmp_path):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    request = "req -x509 -newkey ed25519 -nodes -subj /CN=pit -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        ["openssl", *request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    config = Config(data=tmp_path / "data", tables=[TableConfig()], tls_certificate=certificate, tls_key=key)
    served = serve(config)
    served.house.accounts.add("Ana", "dealer", PASSWORD)
    trust = ssl.create_default_context(cafile=certificate)
    answer = httpx.post(served.url + "/login", json={"name": "Ana", "password": PASSWORD}, verify=trust)
    assert answer.url.scheme == "https"
    assert {"HttpOnly", "Secure"} <= set(answer.headers["set-cookie"].split("; "))
    assert "frame-ancestors 'none'" in answer.headers["content-security-policy"]
    with pytest.raises(BadInput, match="not a PEM certificate"):
        listening(config.model_copy(update={"tls_key": certificate}), served.house.accounts)
