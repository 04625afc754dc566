import re

import pytest
from playwright.sync_api import expect

from assistant.bank.shift import WHY
from assistant.web.catalogs import messages
from tests import loopback
from tests.conftest import PATIENCE_MS
from tests.web.staff import PASSWORD, PIN, staffed_house  # noqa: F401
from tests.web.table.teller import Teller, plain
from tests.web.test_catalogs import STATIC

ANA = ("Ana", PASSWORD)
POSTS = "**/api/tables/1/bank"


@pytest.fixture
def phone(browser):
    """A script error or a missing message fails the test."""
    faults = []
    with browser.new_context(viewport={"width": 360, "height": 740}, has_touch=True) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda message: "No message" in message.text and faults.append(message.text))
        yield page
    assert faults == []


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def amounts(served, name):
    return [shift[name] for shift in loopback.get(f"{served.url}/api/tables/1/shifts").json()["shifts"]]


def test_a_night_on_a_supervisors_phone_in_french(house, phone):
    phone.request.post(f"{house.url}/login", data={"name": "Zoé", "password": PASSWORD})
    teller = Teller(phone, house.url, language="fr")

    # 10 000 + 8 000 + 1 000 + 20,50, of which two plaques that the rules do not list.
    teller.go("open").count({5000: 2, 100: 80, 5: 200, 0.5: 41})
    assert plain(teller.total.inner_text()) == "19 020,50 €"
    assert fits(phone)
    teller.sign(("Ana", "a guess"))
    teller.record_button.click()
    expect(teller.problem).to_have_text("Nom ou mot de passe incorrect.")
    phone.reload()
    expect(teller.total).to_have_text("19 020,50 €")
    assert PASSWORD not in phone.evaluate("JSON.stringify(localStorage)")
    teller.sign(ANA)
    assert teller.record() == "Écriture 1 enregistrée : Avance initiale, 19 020,50 €."

    teller.enter("fill", {100: 30}, ANA, slip="#A 17")
    teller.reverse(1, 2, "bon #A-17 : 20 jetons, pas 30 <b>", ANA)
    teller.enter("fill", {100: 20}, ANA, slip="A-17")
    teller.enter("credit", "1 000,5", ANA)
    expect(phone.locator(".slip")).to_contain_text("Bon n° 1-4")
    phone.emulate_media(media="print")
    assert phone.locator(".sign-here span:visible").all_inner_texts() == [
        "Croupier",
        "Chef de table",
        "Caisse",
    ]
    phone.emulate_media(media="screen")
    teller.buy_in(1500)
    teller.go("close").count({5000: 2, 100: 85, 5: 190, 0.5: 40})
    assert not re.search(r"19.020|20.020|21.520", phone.inner_text("main"))  # The count is blind.
    teller.sign(ANA)
    teller.record()

    # 19 470 + 1 500 + 1 000,50 − 19 020,50 − 2 000 = 950, and 950 ÷ 1 500 = 63,3 %.
    figures = teller.figures(1)
    assert (figures["win"], figures["hold"]) == ("950,00 €", "63,3 %")
    expect(phone.locator("[data-id=win]")).to_contain_text("estimé")

    teller.go("open").count({5000: 2, 100: 84, 5: 190, 0.5: 40})
    expect(phone.locator(".comparison")).to_contain_text("Écart : -100,00 €")
    expect(phone.locator(".comparison li")).to_have_text(["100 € : 84 maintenant, 85 à la fermeture"])
    teller.sign(ANA)
    teller.record()
    phone.get_by_role("link", name="Compter ceux de la séance 1").tap()
    teller.count("1.700")
    expect(teller.problem).to_contain_text("sans point entre les milliers")
    expect(teller.record_button).to_be_disabled()
    teller.count({50: 30, 20: 10})
    teller.record()
    teller.enter("tips/1", "310")

    # The drop was 200 more than the buy-ins: 1 150 ÷ 1 700 = 67,6 %.
    assert teller.figures(1) == {
        "closing": "19 470,00 €",
        "drop": "1 700,00 €",
        "credits": "1 000,50 €",
        "opening": "19 020,50 €",
        "fills": "2 000,00 €",
        "win": "1 150,00 €",
        "hold": "67,6 %",
        "cash": "1 500,00 €",
        "tips": "310,00 €",
    }
    expect(phone.locator("[data-id=win]")).not_to_contain_text("estimé")
    assert fits(phone)
    assert re.fullmatch(
        r"2 Avance complémentaire 3 000,00 € \d\d:\d\d · Bon n° A-17 · Zoé \+ Ana 100 € × 30 "
        r"Contre-passée le .* · Zoé \+ Ana — bon #A-17 : 20 jetons, pas 30 <b>",
        teller.entries(1)[1],
    )
    phone.get_by_role("link", name="Séances précédentes").tap()
    expect(phone.locator(".entry .amount")).to_have_text(["", re.compile(r"1\s150,00\s€")])


def test_a_paired_screen_with_no_keyboard_for_its_figures(house, page):
    house.accounts.set_pin("Zoé", PIN)
    house.served.send("dealer Ana")
    page.request.post(f"{house.url}/pair", data={"code": house.accounts.tokens.pairing_code("1")})
    teller = Teller(page, house.url)

    def press(*keys):
        for key in keys:
            page.locator(".pad").get_by_role("button", name=key, exact=True).tap()

    teller.go("open")
    press("2", "Next field", "1", "9", "Erase a digit", "0")
    expect(teller.total).to_have_text("€7,000.00")
    expect(page.get_by_label("Name").first).to_have_value("Ana")
    teller.sign(ANA, PIN)
    page.get_by_label("How many of €500").tap()
    press("4")
    expect(teller.record_button).to_have_text("Sign")  # They signed for another figure.
    teller.sign(ANA)
    teller.record_button.tap()
    press(*PIN)
    assert teller.record() == "Entry 1 is recorded: Opening float, €4,000.00."

    teller.go("cash")
    page.get_by_role("button", name="€200", exact=True).tap()
    press(*"350")
    expect(teller.total).to_have_text("€350.00")
    page.get_by_role("button", name="€200", exact=True).tap()
    teller.record_button.tap()
    page.wait_for_url(f"{house.url}/table/1")
    assert teller.reverse(1, 2, "it was change", PIN) == "Entry 2 is reversed: Buy-in, €200.00."
    assert teller.entries(1)[0].endswith("Ana + Zoé €1,000 × 2 €500 × 4")


def test_a_lost_answer_never_enters_twice_and_a_stale_form_never_enters_at_all(serve, phone):
    served = serve()
    served.send("bank open 1000")
    teller = Teller(phone, served.url)
    online = {"reads": True}
    phone.route(f"{POSTS}?*", lambda route: route.continue_() if online["reads"] else route.abort())

    def lose(route, arrives):
        online["reads"] = False
        if arrives:
            route.fetch()
        route.abort()

    def send_unanswered(arrives):
        phone.route(POSTS, lambda route: lose(route, arrives), times=1)
        teller.record_button.click()
        expect(teller.problem).to_contain_text("No answer came")

    teller.go("fill").count({100: 5})
    send_unanswered(arrives=False)
    online["reads"] = True
    assert teller.record() == "Entry 2 is recorded: Fill, €500.00."

    teller.go("fill").count({100: 7})
    send_unanswered(arrives=True)
    teller.count({100: 8})
    online["reads"] = True
    assert teller.record().startswith("Entry 3 is recorded: Fill, €700.00. That is what was sent first.")

    teller.go("fill").count({100: 9})
    send_unanswered(arrives=True)
    online["reads"] = True
    phone.reload()
    expect(teller.notice).to_contain_text("did arrive")
    expect(teller.total).to_have_text("—")
    assert amounts(served, "fills") == ["2100.00"]

    teller.go("close").count({100: 30})
    online["reads"] = False
    served.send("bank close 2900", "bank open 2900")
    teller.record_button.click()
    expect(teller.problem).to_contain_text("This shift is closed")
    online["reads"] = True
    phone.reload()
    expect(teller.total).to_have_text("€3,000.00")
    expect(teller.record_button).to_be_disabled()
    assert amounts(served, "closing") == ["2900.00", None]

    teller.go("shift/1").page.get_by_role("link", name="Forgotten fill").tap()
    teller.count("50")
    teller.record()
    assert amounts(served, "fills") == ["2150.00", "0.00"]


def test_every_message_that_the_page_names_exists():
    scripts = STATIC.glob("bank/*.js")
    named = {key for path in scripts for key in re.findall(r'\bt\("([^"]+)"', path.read_text("utf-8"))}
    causes = {f"refusal.{cause}" for cause in WHY}
    assert len(named) > 30
    assert (named | causes) - messages("bank", "en").keys() == set()


def test_a_slip_that_was_refused_as_entered_already_is_not_the_next_ones_draft(serve, phone):
    served = serve()
    served.send("bank open 1000", "bank fill 500 slip A-1")
    teller = Teller(phone, served.url)
    teller.go("fill").count(500)
    phone.fill("[name=slip]", "A-1")
    teller.record_button.click()
    expect(teller.problem).to_contain_text("already")
    phone.reload()
    expect(phone.locator("[name=slip]")).to_have_value("")
