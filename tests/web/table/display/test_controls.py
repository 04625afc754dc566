import re

import pytest
from playwright.sync_api import expect

from assistant.config import Config, TableConfig
from assistant.table.commands import Command
from tests.table.test_controls import SHORT, STRICT, WHOLE
from tests.web.staff import PASSWORD, PIN
from tests.web.table.display.croupier import Croupier
from tests.web.table.display.scenes import SETTLED
from tests.web.table.display.test_layout import assert_accessible, assert_fits


@pytest.fixture
def ana(tmp_path, house_rules, serve, page):
    """A dealer who is signed in at a closed table, in a house with every control on."""
    table = TableConfig(rules=house_rules('decks = 2\nside_bets = ["hyper"]'))
    served = serve(Config(data=tmp_path / "data", controls=STRICT, tables=[table]))
    accounts = served.house.accounts
    accounts.add("Zoé", "supervisor", PASSWORD)
    accounts.set_pin("Zoé", PIN)
    for name in "Ana", "Léo":
        accounts.add(name, "dealer", PASSWORD)
    page.request.post(f"{served.url}/login", data={"name": "Ana", "password": PASSWORD})
    yield Croupier(page, served.url, served.table)
    page.context.clear_cookies()


def test_a_failed_check_opens_only_on_a_pin_and_one_put_right_needs_none(ana, page):
    ana.arrive("fr")
    ana.press("Enter")
    ana.happens(SHORT, "check next", WHOLE, "check next")
    expect(ana.prompt).to_have_text("Retour au jeu 1")
    ana.press("*")
    expect(ana.sheet.locator(".deck-fault")).to_have_text(re.compile("Jeu 1 sur 2 · manquante 7"))
    assert_fits(page)
    ana.press("1 1 1 1 1 1 Enter")
    expect(ana.toast).to_have_text("Ce code n’est pas celui d’un chef de table.")
    ana.press(f"{' '.join(PIN)} Enter")
    expect(ana.prompt).to_have_text("Mélangez")
    assert ana.view["opened_on"] == "failed"

    ana.happens("table closed", "table checking", SHORT, "check next", WHOLE, "check next")
    ana.arrive("en").touch("7 of clubs: missing")
    ana.press("Enter")
    expect(page.locator("#prompt")).to_contain_text("All 2 decks are complete")
    ana.press("Enter")
    expect(ana.prompt).to_have_text("Shuffle")
    assert ana.view["opened_on"] == "passed"
    float = ana.strip.get_by_role("link", name="Opening float")
    expect(float).to_have_attribute("href", f"/table/{ana.table.id}/bank#open")


def test_a_side_bets_limits_change_on_a_pin(ana, page):
    ana.send("table open")
    ana.arrive()
    for target in "Menu", "Limits", "Hyper Blackjack No limits", "1", "50":
        ana.touch(target)
    expect(ana.sheet).to_contain_text("New limits · Hyper Blackjack: €1 to €50")
    assert ana.view["rules"]["side_limits"] == {}
    ana.press(" ".join(PIN))
    ana.touch("Confirm")
    ana.happens("bet 1 10", "side 1 hyper-blackjack 5000", "TS")
    expect(ana.strip).to_contain_text("Settle it as staked, and tell the supervisor.")


def test_rounds_go_to_another_than_the_dealer_signed_in_only_on_purpose(ana, page):
    ana.arrive()
    expect(page.locator(".dealer-name")).to_have_text("Ana0 min")
    page.evaluate("{ const now = Date.now; Date.now = () => now() + 65.5 * 60_000 }")
    ana.happens("table open")
    expect(page.locator(".turn-time")).to_have_text("1 h 05")
    ana.touch(page.locator(".dealer-name"))
    ana.touch("Léo")
    expect(ana.sheet.get_by_role("link", name="Next dealer signs in")).to_have_attribute("href", "/login")
    assert ana.view["table_state"]["dealer"] == "Ana"
    ana.touch("Book to Léo")
    assert ana.view["table_state"]["dealer"] == "Léo"
    ana.touch("Is Ana dealing?")
    assert ana.view["table_state"]["dealer"] == "Ana"


def test_a_call_leaves_the_payouts_in_view_and_says_who_is_coming(sit, page):
    croupier = sit(
        *SETTLED, "dealer Marie-Antoinette de la Tour", "cut", "last", name="Blackjack des Ambassadeurs"
    )
    croupier.attach_shoe().touch("Call the floor")
    felt = page.locator(".felt").bounding_box()
    assert croupier.sheet.bounding_box()["y"] >= felt["y"] + felt["height"]
    assert_accessible(page)
    croupier.touch("Dispute")
    expect(page.locator(".call")).to_have_text("Called: Dispute")
    croupier.table.submit(Command("coming", "call dispute coming", actor="Zoé", supervisor=True)).result(60)
    for language, coming in ("it", "Arriva Zoé: Contestazione"), ("fr", "Zoé arrive : Litige"):
        croupier.arrive(language)
        expect(page.locator(".call")).to_have_text(coming)
        assert_fits(page)
    croupier.press(". . . * 2 . . . *")
    assert_fits(page)
    croupier.press("1")
    assert [call["reason"] for call in croupier.view["calls"]] == ["fill"]


def test_a_night_ends_with_the_last_round_and_the_closing_count(sit, page):
    croupier = sit("bank open 20000", "last", "bet 1 10", "TS 7D")
    for target in "Menu", "Record a buy-in", "200":
        croupier.touch(target)
    expect(croupier.toast).to_have_text("Buy-in of €200 recorded")
    [shift] = page.request.get(f"{croupier.url}/api/tables/{croupier.table.id}/shifts").json()["shifts"]
    assert shift["cash"] == "200.00"
    croupier.press(". . .")
    assert_fits(page)
    croupier.press("8")
    expect(croupier.sheet).to_contain_text("Round 1 is not finished")
    croupier.press("Enter 9 Enter 0")
    assert croupier.orders() == {1: "PAY €10"}
    croupier.touch("Close table")
    count = croupier.strip.get_by_role("link", name="Closing count")
    expect(count).to_have_attribute("href", f"/table/{croupier.table.id}/bank#close")


def test_a_doubted_bust_is_not_ordered_taken(sit, page):
    croupier = sit("bet 1 10", "bet 2 10", "TS 9H 7D 6C 9D", "gap", "KS")
    expect(page.locator("#prompt")).to_contain_text("Box 1 bust? Check the hand before you take")
    croupier.happens("ok cards_missing")
    expect(page.locator("#prompt")).to_contain_text("Box 1 bust: take now")


def test_a_voided_round_is_not_to_be_settled(serve, page):
    served = serve()
    served.send("limits 5 100", "bet 1 500", "TS 9D 7S")
    page.goto(f"{served.url}/table/1")
    remedy = page.locator(".note.remedy")
    expect(remedy).to_contain_text("Settle it as staked")
    served.send("void 1 because misdealt")
    page.get_by_text("The round is void: nothing is won or lost.").wait_for(state="attached")
    expect(page.get_by_text("Settle it as staked")).to_have_count(0)
