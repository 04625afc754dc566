"""The page's clock is the test's, so a busy machine changes nothing."""

import time

import pytest
from playwright.sync_api import expect

from assistant.readers.sightings import PassAbandoned, PassBegan
from assistant.table import ordering
from tests.conftest import PATIENCE_MS
from tests.waiting import eventually
from tests.web.table.display.croupier import Croupier

LATE = "No answer to that key yet"


@pytest.fixture
def touch_screen(browser):
    """A profile of its own, since a stopped clock would outlive the page."""
    with browser.new_context(viewport={"width": 1024, "height": 600}) as context:
        context.set_default_timeout(PATIENCE_MS)
        yield context


@pytest.fixture
def croupier(club, new_table, page):
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.on("websocket", lambda socket: socket.on("framereceived", croupier.messages.append))
    croupier = Croupier(page, club[1], new_table())
    croupier.messages = []
    croupier.send("bet 1 10")
    return croupier.arrive()


def let_pass(croupier, milliseconds):
    """Between heartbeats, or the page would take the server for lost."""
    heard = len(croupier.messages)
    eventually(lambda: croupier.page.title() and len(croupier.messages) > heard)
    croupier.page.clock.run_for(milliseconds)


def test_a_key_with_no_answer_in_two_seconds_says_so_until_the_answer_comes(croupier):
    page, held = croupier.page, []
    page.route("**/commands", lambda route: held.append(route))
    croupier.arrive()  # A page that is already open takes up a route some time after the call returns.
    page.keyboard.press("Numpad7")
    eventually(lambda: page.title() and held)
    let_pass(croupier, 1900)
    expect(page.get_by_role("alert")).to_have_count(0)
    let_pass(croupier, 200)
    expect(page.get_by_role("alert")).to_contain_text(LATE)
    held[0].continue_()
    expect(croupier.box(1).locator(".card")).to_have_text(["7"])
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_key_behind_a_passing_card_is_late_only_after_its_fair_wait(croupier, monkeypatch):
    monkeypatch.setattr(ordering, "LONGEST_WAIT", 600)
    page, table = croupier.page, croupier.table
    table.report("shoe-camera", PassBegan(time.monotonic(), 1))
    for _ in range(2):  # With its own clock stopped, the page has only heartbeats to tell the time by.
        let_pass(croupier, 0)
    page.keyboard.press("Numpad7")
    eventually(lambda: page.title() and table.view["key_waits"])
    let_pass(croupier, 1900)
    let_pass(croupier, 2000)
    expect(page.get_by_role("alert")).to_have_count(0)
    let_pass(croupier, 200)
    expect(page.get_by_role("alert")).to_contain_text(LATE)
    table.report("shoe-camera", PassAbandoned(time.monotonic(), 1))
    expect(croupier.box(1).locator(".card")).to_have_text(["7"])
    assert not table.view["key_waits"]
