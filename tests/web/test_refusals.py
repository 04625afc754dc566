"""A person is refused with a page in their language, and a program with JSON."""

import ast
import html
import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import assistant
from assistant.config import Config, TableConfig
from assistant.web.catalogs import FOLDER, read_catalog
from tests import loopback
from tests.web.staff import PASSWORD, staffed_house  # noqa: F401

BROWSER = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
NOTHING_HERE = "Il n’y a rien, ou plus rien, à cette adresse."
MALFORMED = "Une valeur manque ou n’est pas valable. Corrigez-la et réessayez."


def told(answer):
    assert answer.headers["content-type"].startswith("text/html")
    assert "frame-ancestors" in answer.headers["content-security-policy"]
    assert '<a class="button" href="/">' in answer.text
    return answer.status_code, html.unescape(re.search(r'id="refusal">(.*?)</p>', answer.text)[1])


def test_each_refused_page_says_why_in_french(house):
    house.accounts.add("Ugo", "observer", PASSWORD)
    clients = {name: house.signed_in(name, "1") for name in ("Zoé", "Ana", "Ugo")}
    for client in clients.values():
        client.get("/?lang=fr")
    expected = {
        ("Ana", "/pit"): (403, "Il faut un chef de table."),
        ("Ana", "/table/2"): (403, "Cette session ne vaut que pour la table 1."),
        ("Ugo", "/pit/reviews"): (403, "Il faut un chef de table."),
        ("Ugo", "/table/1"): (403, "Cette session permet seulement de consulter les pages de la salle."),
        ("Zoé", "/table/<b>9"): (404, "Cette machine ne suit aucune table « <b>9 »."),
        ("Zoé", "/nowhere"): (404, NOTHING_HERE),
        ("Zoé", "/static/nothing.js"): (404, NOTHING_HERE),
        ("Zoé", "/pit/rounds/xyz"): (404, NOTHING_HERE),
        ("Zoé", "/pit/reviews/abc"): (404, "Cet examen n’existe pas. Il a peut-être été supprimé."),
        ("Zoé", "/logout"): (405, "Cette adresse n’est pas une page."),
        ("Zoé", "/pit/rounds?number=0"): (422, MALFORMED),
        ("Zoé", "/pit/reports/closing?page=0"): (422, MALFORMED),
        ("Zoé", "/pit/reviews/morning?day=hier"): (422, MALFORMED),
    }
    assert {(name, path): told(clients[name].get(path)) for name, path in expected} == expected
    assert "<b>" not in clients["Zoé"].get("/table/<b>9").text


def test_a_tables_page_is_refused_in_the_tables_language(serve, tmp_path):
    url = serve(Config(data=tmp_path, language="fr", tables=[TableConfig(language="it")])).url
    status, words = told(loopback.get(url + "/table/1/codes"))
    assert (status, words[:47]) == (404, "Questo tavolo non ha un lettore di codici a bar")


def test_an_api_route_answers_a_program_with_json_and_a_followed_link_with_a_page(house):
    ana = house.signed_in("Ana", "1")
    answer = ana.get("/api/tables/2/rounds", headers={"Accept": "text/html, */*"})
    assert (answer.status_code, answer.json()) == (
        403,
        {"detail": "This login is for another table.", "cause": "other_table", "values": {"table": "1"}},
    )
    assert told(ana.get("/api/pit/export.csv?lang=it", headers=BROWSER)) == (403, "Serve un ispettore.")
    too_large = ana.post("/login?lang=fr", content=b" " * (2 << 20), headers=BROWSER)
    assert told(too_large) == (413, "Cela dépasse la limite de 1 Mo.")


def test_a_bug_is_owned_up_to_without_its_details(serve):
    served = serve()
    for path in ("/broken", "/api/broken"):
        served.app.get(path)(lambda: {}["a secret"])
    page, answer = loopback.get(served.url + "/broken?lang=fr"), loopback.get(served.url + "/api/broken")
    status, words = told(page)
    assert (status, words[:33]) == (500, "Le service a rencontré une panne.")
    assert (answer.status_code, list(answer.json())) == (500, ["detail"])
    assert "a secret" not in page.text + answer.text


def test_a_refused_search_keeps_its_form_and_has_a_way_back(serve, page):
    url = serve().url
    page.goto(url + "/pit/rounds?lang=fr")
    page.fill("[name=since]", "1025-03-01T21:30")
    page.fill("[name=number]", "12")
    page.keyboard.press("Enter")
    expect(page.locator("#refusal")).to_have_text(MALFORMED)
    assert Axe().run(page).violations_count == 0
    page.get_by_role("button", name="Retour").click()
    expect(page.locator("form.filters [name=number]")).to_have_value("12")
    page.go_forward()
    page.locator("[aria-invalid]").fill("2025-03-01T21:30")
    page.get_by_role("button", name="Réessayer").click()
    expect(page.locator("form.filters [name=since]")).to_have_value("2025-03-01T21:30")
    expect(page.locator("form.filters [name=number]")).to_have_value("12")


def test_a_pages_own_requests_are_refused_in_its_language(serve, page):
    page.goto(serve().url + "/account?lang=it")
    ask = """async ([url, body]) => {
        const { post } = await import("/static/lib/server.js");
        return post(url, body).catch((refusal) => refusal.message);
    }"""
    assert page.evaluate(ask, ["/api/tables/9/commands", {}]) == "Questa macchina non segue alcun tavolo «9»."
    assert page.evaluate(ask, ["/api/nowhere", {}]) == "A questo indirizzo non c’è nulla, o non più."
    long_line = {"id": "1", "line": "A" * 30_000}
    assert page.evaluate(ask, ["/api/tables/1/commands", long_line]) == "Il testo è troppo lungo. Accorcialo."


def test_every_cause_that_is_raised_has_words():
    positions = {"HttpRefusal": 2, "Refused": 1, "Forbidden": 1, "SetupUnavailable": 1}
    sources = (path.read_text("utf-8") for path in Path(assistant.__file__).parent.rglob("*.py"))
    causes = {
        cause.value
        for source in sources
        if any(f"{kind}(" in source for kind in positions)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and (position := positions.get(getattr(node.func, "id", None)))
        for cause in node.args[position : position + 1]
        if isinstance(cause, ast.Constant)
    }
    worded = {key for path in FOLDER.glob("*.toml") for key in read_catalog(path)}
    assert causes >= {"wrong_pin", "needs_two_people"}
    assert {cause for cause in causes if f"refusal.{cause}" not in worded} == set()


def test_whoever_is_signed_in_is_offered_another_account(house):
    house.accounts.add("Ugo", "observer", PASSWORD)
    page = house.signed_in("Ugo", "1").get("/table/1/bank?lang=en").text
    assert (">Switch account<" in page, ">Sign in<" in page) == (True, False)
