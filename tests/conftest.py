import shutil
from contextlib import ExitStack
from dataclasses import dataclass
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail the run if any test is skipped")


def pytest_sessionfinish(session):
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and session.config.getoption("--no-skips"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@dataclass
class Served:
    url: str
    house: object
    app: object
    resources: ExitStack

    @property
    def table(self):
        return next(iter(self.house.tables.values()))

    def send(self, *lines, table=None):
        from assistant.table.commands import Command

        target = self.house.tables[table] if table else self.table
        for line in lines:
            target.submit(Command(uuid4().hex, line, supervisor=True)).result(60)

    def stop(self):
        self.resources.close()


@pytest.fixture
def serve(tmp_path):
    """Starts a real server on a free port. `serve(port=n)` after `.stop()` resumes the same data."""
    from assistant.config import Config, TableConfig
    from assistant.house import House
    from assistant.web.app import create_app
    from assistant.web.server import serving

    with ExitStack() as servers:

        def start(config=None, port=0, **table):
            config = config or Config(data=tmp_path / "data", tables=[TableConfig(**table)])
            resources = servers.enter_context(ExitStack())
            house = resources.enter_context(House(config.model_copy(update={"port": port})))
            app = create_app(house)
            return Served(resources.enter_context(serving(app, house)), house, app, resources)

        yield start


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if chromium is None:
        pytest.skip("needs Chromium: apt-get install chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """The table PC's 10-inch touch screen. A script error fails the test."""
    context = browser.new_context(viewport={"width": 1024, "height": 600}, has_touch=True)
    page = context.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error.message))
    yield page
    context.close()
    assert errors == []
