"""These tests share a server and a browser profile, which are most of their cost. Each has a new table."""

from contextlib import ExitStack
from itertools import count

import pytest

from assistant.config import Config, TableConfig
from assistant.house import House
from assistant.setup.session import SetupSession
from assistant.table.live import LiveTable
from assistant.web.app import create_app
from assistant.web.server import serving
from tests.conftest import PATIENCE_MS
from tests.web.table.display.croupier import Croupier

_table_ids = map(str, count(2))


@pytest.fixture(scope="package")
def club(tmp_path_factory):
    config = Config(data=tmp_path_factory.mktemp("club"), port=0, tables=[TableConfig()])
    with House(config) as house, serving(create_app(house), house) as url:
        yield house, url


@pytest.fixture(scope="package")
def touch_screen(browser):
    with browser.new_context(viewport={"width": 1024, "height": 600}, has_touch=True) as context:
        context.set_default_timeout(PATIENCE_MS)
        yield context


@pytest.fixture
def page(touch_screen):
    """A script error or a missing message fails the test."""
    faults = []
    with touch_screen.new_page() as page:
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda message: "No message" in message.text and faults.append(message.text))
        yield page
    assert faults == []


@pytest.fixture
def new_table(club, tmp_path):
    house, _ = club
    with ExitStack() as tables:

        def open_table(**settings):
            id = next(_table_ids)
            table = LiveTable(TableConfig(id=id, **settings), tmp_path / id)
            tables.callback(table.stop)
            house.tables = house.tables | {table.id: table}
            tables.callback(house.tables.pop, table.id)
            house.setups[table.id] = SetupSession(table)
            tables.callback(house.setups[table.id].close)
            return table

        yield open_table


@pytest.fixture
def sit(club, new_table, page):
    """Plays these lines at a new table, and opens its display."""

    def at_table(*lines, **settings):
        croupier = Croupier(page, club[1], new_table(**settings))
        croupier.send(*lines)
        return croupier.arrive()

    return at_table


@pytest.fixture
def house_rules(tmp_path):
    def write(text):
        path = tmp_path / "house.toml"
        path.write_text(f'extends = "montmartre"\n{text}\n')
        return str(path)

    return write
