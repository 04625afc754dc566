"""These tests share one table and two open pages, which are most of their cost. Each deals its own round."""

import pytest

from assistant.config import Config, TableConfig
from assistant.house import House
from assistant.web.app import create_app
from assistant.web.server import serving
from tests.conftest import PATIENCE_MS, Served
from tests.web.rulings.supervisor import AtTheTable, InThePit

RULES = """
extends = "montmartre"
burn = 0
double_on = "9-11"
surrender = "not-against-ace"
side_bets = ["perfect-pairs"]
"""
PLACES = {"table": AtTheTable, "pit": InThePit}


@pytest.fixture(scope="package")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    (folder / "house.toml").write_text(RULES)
    config = Config(data=folder / "data", port=0, tables=[TableConfig(rules=str(folder / "house.toml"))])
    with House(config) as house, serving(app := create_app(house), house) as url:
        yield Served(url, house, app, None)


@pytest.fixture(scope="package")
def screens(browser):
    with browser.new_context(viewport={"width": 1024, "height": 600}, has_touch=True) as context:
        context.set_default_timeout(PATIENCE_MS)
        yield {place: context.new_page() for place in PLACES}


@pytest.fixture(params=PLACES)
def supervisor(request, club, screens):
    """A script error or a missing message fails the test."""
    page, faults = screens[request.param], []
    listeners = {
        "pageerror": lambda error: faults.append(error.message),
        "console": lambda message: "No message" in message.text and faults.append(message.text),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    yield PLACES[request.param](page, club)
    page.unroute_all()
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert faults == []
