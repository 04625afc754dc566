import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from assistant.table.equipment import equip
from calibration.footage.shoe import film
from tests.readers.shoe_camera.test_shoe_passes import RIG, dealt
from tests.readers.video.rtsp import encode
from tests.waiting import eventually
from tests.web.setup.technician import call, press

LAP, PULLED_AT = 3, 1.0


@pytest.fixture
def link(rtsp_camera, tmp_path):
    """A card is pulled once in each lap."""
    images = (frame.image for frame in film(RIG, dealt("9H", start=PULLED_AT), end=LAP))
    return rtsp_camera(encode(tmp_path / "shoe.mp4", images, round(RIG.fps), 1), lead_in=LAP)


def test_a_delay_is_measured_by_pressing_as_cards_are_pulled_and_is_kept(serve, link, page):
    link.delay = 1.0
    served = serve(shoe_camera=link.address, starts_open=False)
    page.goto(f"{served.url}/table/1/setup")
    step = page.locator("[data-id=delay_shoe]")
    expect(step).to_contain_text("Delay in use: 0.00 sec")

    def measured():
        time.sleep((link.sender.began + PULLED_AT - time.monotonic()) % LAP)
        step.locator("[data-id=now]").dispatch_event("pointerdown")
        time.sleep(LAP * 4 / 3)
        return call(served, "GET").json()["delays"]["shoe-camera"]["measured"]

    delay = eventually(measured, 180)
    assert delay == pytest.approx(1.0, abs=0.4)
    expect(step).to_contain_text(f"The camera is {delay:.2f} sec late.")
    assert Axe().run(page).violations_count == 0
    press(page, "Keep this delay")
    expect(step).to_contain_text(f"Delay in use: {delay:.2f} sec")
    served.stop()
    assert serve(shoe_camera=link.address).table.readers["shoe-camera"].delay == delay


def test_a_delay_that_has_grown_is_doubted_until_it_is_measured_whatever_else_is_saved(serve, link, tmp_path):
    (folder := tmp_path / "data/tables/1").mkdir(parents=True)
    (measured := folder / "shoe-camera-delay.toml").write_text("delay = 0")
    table = (served := serve(shoe_camera=link.address, starts_open=False)).table

    def becomes(state, words=""):
        camera = table.readers["shoe-camera"]
        eventually(lambda: camera.health.state == state and words in camera.health.detail, 60)

    becomes("ok")
    link.delay = 1.5
    becomes("warning", "has grown")
    time.sleep(1)  # Keys are told after the screens.
    equip(table, saved=folder / "house-deck.npz")
    becomes("warning", "cannot be checked")
    served.stop()
    table = serve(shoe_camera=link.address, starts_open=False).table
    becomes("warning", "cannot be checked")
    equip(table, saved=measured)
    becomes("ok")


def test_nothing_is_measured_on_an_open_table_nor_kept_before_it_is_measured(serve, camera):
    served = serve(shoe_camera=camera.address)
    pressed = call(served, "POST", "/delay/press", params={"camera": "shoe-camera"})
    kept = call(served, "PUT", "/delay", params={"camera": "shoe-camera"})
    assert (pressed.status_code, "close the table" in pressed.text) == (409, True)
    assert (kept.status_code, "has been measured" in kept.text) == (409, True)


def test_the_configuration_goes_before_a_measured_delay(serve, camera, tmp_path):
    (folder := tmp_path / "data/tables/1").mkdir(parents=True)
    (folder / "shoe-camera-delay.toml").write_text("delay = 1.5")
    served = serve(shoe_camera={"source": camera.address, "delay": 0.3})
    assert served.table.readers["shoe-camera"].delay == 0.3
    assert "configuration file" in call(served, "PUT", "/delay", params={"camera": "shoe-camera"}).text


@pytest.mark.parametrize("content", ["", "delay = 40", "delay = 'soon'", "delay ="])
def test_a_damaged_delay_stops_its_camera_alone_and_is_named(serve, camera, tmp_path, content):
    (folder := tmp_path / "data/tables/1").mkdir(parents=True)
    (folder / "shoe-camera-delay.toml").write_text(content)
    served = serve(shoe_camera=camera.address)
    served.send("bet 1 10")
    health = served.table.view["readers"]["shoe-camera"]
    assert (health["state"], "shoe-camera-delay.toml" in health["detail"]) == ("down", True)
