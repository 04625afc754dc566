"""A night from opener to signed closing sheet, in French: Ana at the table's screen, and Zoé on her phone.

The chips are followed by hand. The tray opens with 10,000, takes a fill of 2,000, sends 500 back and sells
1,200. The cards make 525, but a loser of 500 is paid, which costs 1,000. So it closes with 9,825.
"""

import re

import pytest
from playwright.sync_api import expect

from assistant.config import load_config
from tests.conftest import PATIENCE_MS
from tests.pit.playing import LOSS, WIN
from tests.service import run
from tests.table.test_controls import SHORT
from tests.web.auth.test_login_pages import sign_in
from tests.web.pit.test_closing_sheet import pages_printed
from tests.web.pit.test_logbook import assert_fits, choose, tap
from tests.web.staff import PASSWORD, PIN
from tests.web.table.display.croupier import Croupier
from tests.web.table.teller import Teller

ANA = "Ana", PASSWORD
ROUNDS = [
    (["bet 1 100", *WIN[1:]], "PAYER 100 €"),
    (["bet 1 200", *LOSS[1:]], "RAMASSER 200 €"),
    (["bet 1 50", "AS 9H KD"], "PAYER 75 €"),
    (["bet 1 500", *LOSS[1:]], "RAMASSER 500 €"),
]
SHEET = {
    ".money .opening": "10 000,00 €",
    ".money .fills": "2 000,00 €",
    ".money .credits": "500,00 €",
    ".money .closing": "9 825,00 €",
    ".money .drop": "1 200,00 €",
    ".money .win": re.compile(r"[-−]475,00"),
    ".money .hold": re.compile(r"[-−]39,6"),
    ".money .tips": "85,00 €",
    ".money .difference": re.compile(r"[-−]1\s000,00"),
    ".money .explained": re.compile(r"passées en pertes.*[-−]1\s000,00", re.DOTALL),
    ".counts": "100 € × 80 × 81",
    ".movements": "2 000,00 € · bon A-17 · Zoé + Ana",
    ".movements li:has(s)": "Un zéro de trop",
    ".turns": "Ana",
    ".happenings .fault": "Jeux non conformes",
    ".incidents": "Trop-payé de 1 000,00 €",
}


@pytest.fixture
def served(serve, tmp_path):
    """A house as `init` sets it up."""
    assert run("init", tmp_path / "house.toml").returncode == 0
    served = serve(load_config(tmp_path / "house.toml").model_copy(update={"language": "fr"}))
    served.house.accounts.add("Zoé", "supervisor", PASSWORD)
    served.house.accounts.set_pin("Zoé", PIN)
    served.house.accounts.add("Ana", "dealer", PASSWORD)
    return served


@pytest.fixture
def phone(browser):
    with browser.new_context(viewport={"width": 390, "height": 800}, has_touch=True, locale="fr") as context:
        context.set_default_timeout(PATIENCE_MS)
        yield context.new_page()


def test_a_night_from_opener_to_signed_closing_sheet(served, page, phone):
    for screen, name, home in (page, "Ana", "/table/1"), (phone, "Zoé", "/pit"):
        screen.goto(f"{served.url}/login?lang=fr")
        sign_in(screen, name)
        screen.wait_for_url(served.url + home)
    ana, zoe = Croupier(page, served.url, served.table).arrive("fr"), Teller(phone, served.url, language="fr")

    zoe.enter("open", {100: 80, 25: 80}, ANA)
    ana.happens("table checking", SHORT, "check next")
    ana.press(f"* {' '.join(PIN)} Enter")
    expect(ana.prompt).to_have_text("Mélangez")
    ana.happens("shuffle", "burn none")

    Teller(page, served.url, language="fr").buy_in(200)  # One of 1,000 is never keyed.
    ana.arrive("fr")
    for lines, order in ROUNDS:
        ana.happens(*lines)
        assert " ".join(ana.orders()[1].split()) == order

    phone.goto(f"{served.url}/pit?lang=fr")
    ana.touch("Appel chef")
    ana.touch("Litige")
    tap(phone, "J’arrive")
    expect(page.locator(".call")).to_have_text("Zoé arrive : Litige")
    tap(phone, "Incident")
    form = phone.locator("dialog[open]")
    form.get_by_label("Coup", exact=True).fill("4")
    choose(form, "1", "Perdre", "L’a payée")
    for amount in form.locator("input[inputmode=decimal]:visible").all():
        amount.fill("500")
    choose(form, "Passé en pertes")
    tap(form, "Inscrire")
    tap(phone, "Terminé")
    expect(page.locator(".call")).to_have_text("Appel chef")

    zoe.enter("fill", {100: 200}, ANA, slip="A-17")
    zoe.reverse(1, 3, "Un zéro de trop", ANA)
    zoe.enter("fill", {100: 20}, ANA, slip="A-17")
    zoe.enter("credit", {25: 20}, ANA)

    ana.happens("last", "table closed")
    zoe.enter("close", {100: 81, 25: 69}, ANA)
    zoe.enter("drop/1", 1200)
    zoe.enter("tips/1", 85)

    assert served.house.pit.catch_up(60)
    phone.goto(f"{served.url}/pit/reports/closing?table=1&lang=fr")
    sheet = phone.locator(".sheet")
    for part, text in SHEET.items():
        expect(sheet.locator(part)).to_contain_text(text, use_inner_text=True)
    expect(sheet.locator(".signatures > *")).to_have_text(["Croupier", "Chef de table", "Caisse"])
    assert_fits(phone)
    assert pages_printed(phone) == 1
    head = re.search(r"\d+:[0-9a-f]{64}", sheet.locator(".head").text_content())[0]
    assert run("verify", "--data", served.house.config.data, "--head", head).returncode == 0
