import os
import shutil
from contextlib import ExitStack, closing
from dataclasses import dataclass
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, settings

# Tests run in parallel already, and a library's idle threads would spin on the other workers' cores.
os.environ.update(OPENBLAS_NUM_THREADS="1", OPENCV_FOR_THREADS_NUM="1")

# The first is the same engine with no windows. It opens a page for a fifth of the work.
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
PATIENCE_MS = 60_000  # To end a failing test, not to time one.

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail the run if any test is skipped")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, because a third of a test's time goes in waiting for clocks and cameras."""
    return min(os.cpu_count() + 1, 8)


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
def config(tmp_path):
    from assistant.config import Config, TableConfig

    return Config(data=tmp_path / "data", tables=[TableConfig()])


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
def rtsp_server(tmp_path_factory):
    from tests.readers.video.rtsp import HOW_TO_GET_IT, Server, find_server

    if not (find_server() and shutil.which("openssl")):
        pytest.skip(f"{HOW_TO_GET_IT}; and openssl")
    with closing(Server(tmp_path_factory.mktemp("rtsp"))) as server:
        yield server


@pytest.fixture
def rtsp_camera(rtsp_server):
    """Starts sending a file to the server, and gives the link by which it can be read."""
    from tests.readers.video.rtsp import Link, Sender

    with ExitStack() as cameras:

        def start(file, **how):
            sender = cameras.enter_context(closing(Sender(rtsp_server, file, **how)))
            return cameras.enter_context(closing(Link(rtsp_server, sender)))

        yield start


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    chromium = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if chromium is None:
        pytest.skip("needs Chromium: apt-get install chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def touch_screen(browser):
    """The table PC's 10-inch screen, with a browser profile of its own."""
    with browser.new_context(viewport={"width": 1024, "height": 600}, has_touch=True) as context:
        context.set_default_timeout(PATIENCE_MS)
        yield context


@pytest.fixture
def page(touch_screen):
    """A script error fails the test."""
    page = touch_screen.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error.message))
    yield page
    page.close()
    assert errors == []
