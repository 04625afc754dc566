import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from assistant.config import Config, TableConfig
from tests import loopback
from tests.web.staff import PASSWORD, staffed_house  # noqa: F401


def sign_in(page, name, password=PASSWORD):
    page.fill("[name=name]", name)
    page.fill("[name=password]", password)
    page.keyboard.press("Enter")


def test_a_supervisor_signs_in_arrives_where_they_were_going_and_signs_out(house, page):
    page.goto(house.url + "/account?lang=fr")
    page.get_by_label("Français").click()
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    page.wait_for_load_state()  # The form is there before its script.
    sign_in(page, "zoé", "not this one")
    expect(page.locator("form [role=alert]")).to_have_text("Nom ou mot de passe incorrect.")
    assert Axe().run(page).violations_count == 0
    sign_in(page, "zoé")
    expect(page.get_by_role("heading", level=1)).to_have_text("Zoé")
    assert Axe().run(page).violations_count == 0
    page.get_by_role("button", name="Se déconnecter").click()
    page.wait_for_url("**/login")
    assert page.request.get(house.url + "/api/tables/1/rounds").status == 401


@pytest.mark.parametrize("elsewhere", ["//localhost:{port}/docs", "javascript:alert(1)"])
def test_signing_in_never_leads_to_another_site(house, page, elsewhere):
    page.goto(f"{house.url}/login?next={elsewhere.format(port=house.url.rsplit(':')[-1])}")
    sign_in(page, "Zoé")
    page.wait_for_url(house.url + "/pit")


def test_a_screen_is_paired_by_touch_and_stays_so_across_a_restart(house, page, serve):
    code = house.signed_in("Zoé").post("/api/tables/2/pairing").json()["code"]
    page.goto(house.url + "/table/2")
    page.get_by_role("link", name="Pair this screen").tap()
    page.wait_for_url(re.compile("/pair"))
    for digit in code:
        page.get_by_role("button", name=digit).tap()
    assert Axe().run(page).violations_count == 0
    page.get_by_role("button", name="Pair", exact=True).tap()
    page.wait_for_url(house.url + "/table/2")
    house.served.stop()
    again = serve(house.served.house.config, port=int(house.url.rsplit(":")[-1]))
    assert page.request.get(house.url + "/api/tables/2/rounds").status == 200
    again.house.accounts.tokens.unpair("2")
    page.wait_for_url("**/login?*")


def test_pairing_ones_own_screen_and_signing_it_out_each_ask_first(house, page):
    page.goto(house.url + "/account")
    sign_in(page, "Zoé")
    for answer in ("Cancel", "Make it the table’s screen"):
        page.locator("[data-table='2']").get_by_role("button", name="Pair this screen").click()
        expect(page.get_by_role("alertdialog")).to_contain_text("becomes the screen of “Salon”")
        assert Axe().run(page).violations_count == 0
        assert [token.kind for token in house.accounts.tokens.current()] == ["login"]
        page.get_by_role("button", name=answer).click()
    page.wait_for_url(house.url + "/table/2")
    assert [token.kind for token in house.accounts.tokens.current()] == ["screen"]

    page.goto(house.url + "/account")
    page.get_by_role("button", name="Sign this screen out").click()
    page.get_by_role("button", name="End the pairing").click()
    page.wait_for_url("**/login")
    assert house.accounts.tokens.current() == []


def test_a_paired_display_goes_back_to_its_pairing_when_a_login_ends(house, page):
    page.request.post(house.url + "/pair", data={"code": house.accounts.tokens.pairing_code("2")})
    page.goto(house.url)
    page.get_by_role("link", name="Sign in").click()
    page.wait_for_url("**/login")
    sign_in(page, "Ana")
    page.wait_for_url(house.url + "/table/2")
    expect(page.locator("body")).to_have_attribute("data-holder", "Ana")
    expect(page.get_by_text("Ana")).to_be_visible()
    house.accounts.set_password("Ana", "another password")
    expect(page.locator("body")).to_have_attribute("data-holder", "screen:2")
    expect(page.locator(".prompt")).to_be_visible()


def test_an_observer_watches_the_floor_without_the_controls_that_change_it(house, page):
    house.accounts.add("Ugo", "observer", PASSWORD)
    page.goto(house.url + "/login")
    sign_in(page, "Ugo")
    page.wait_for_url(house.url + "/pit")
    house.served.send("dealer Eva", table="2")
    expect(page.get_by_text("Eva")).to_be_visible()
    page.evaluate("document.querySelector('main').classList.add('changes')")
    expect(page.locator("main")).to_be_hidden()
    page.goto(house.url + "/account")
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("**/login")


def test_the_api_reference_lists_every_documented_route_and_needs_no_network(serve, page):
    served, asked = serve(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(served.url + "/docs", wait_until="networkidle")
    documented = page.request.get(served.url + "/openapi.json").json()["paths"]
    assert set(page.locator("h2 code").all_inner_texts()) == documented.keys() >= {"/healthz"}
    assert [url for url in asked if not url.startswith(served.url)] == []
    assert Axe().run(page).violations_count == 0


def test_the_first_page_leads_to_each_bank_and_to_a_practice_tables_drills(serve, tmp_path):
    url = serve(Config(data=tmp_path, tables=[TableConfig(), TableConfig(id="2", practice=True)])).url
    links = set(re.findall(r'href="(/table/\d/(?:bank|practice))"', loopback.get(url).text))
    assert links == {"/table/1/bank", "/table/2/bank", "/table/2/practice"}
