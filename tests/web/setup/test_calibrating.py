import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from assistant.readers.table_camera.layout import Layout
from calibration.footage.table_film import Film, Moment
from tests.readers.recognition.felt import felt, lay
from tests.setup.scenes import a_card_on_each_spot, in_picture, pictures, scene
from tests.waiting import eventually
from tests.web.setup.technician import call, choose_files, drag_with_a_finger, press, show


def test_a_live_camera_is_calibrated_and_the_table_follows_it_at_once(serve, camera, page):
    table = scene(tilt=22, turn=184, printed_cards=True)
    empty, laid = pictures(table)
    camera.show(empty)
    served = serve(table_camera=camera.address)
    page.goto(f"{served.url}/table/1/setup")
    press(page, "Close the table")
    expect(page.get_by_text("Live", exact=True)).to_be_visible()
    press(page, "Learn the felt")
    expect(page.get_by_text("taken for print")).to_be_visible()
    show(served, camera, laid)
    press(page, "Propose the areas")
    expect(page.get_by_text("Found the dealer’s spot and 5 boxes.")).to_be_visible()
    expect(page.locator("[data-id=focus]")).to_contain_text("sharp")
    expect(page.locator("[data-id=rate]")).to_contain_text("frames a second")
    assert Axe().run(page).violations_count == 0

    show(served, camera, empty)
    press(page, "Save")
    expect(page.get_by_text("Saved, and in use.")).to_be_visible()
    layout = Layout.load(served.table.folder / "layout.toml")
    spots = [in_picture(table, piece.at) for piece in a_card_on_each_spot(table)]
    assert list(map(layout.area_at, spots)) == [0, 1, 2, 3, 4, 5]
    assert layout.index_height == pytest.approx(12, abs=2)
    assert not layout.felt_picture()[layout.scaled(240, 135).mask() == 0].any()
    assert [path for path in served.table.folder.rglob("*") if path.suffix in (".jpg", ".png")] == []

    press(page, "Open the table")
    eventually(lambda: served.table.view["table_state"]["state"] == "open")
    show(served, camera, empty)
    assert len(camera.viewers) == 1
    dealt = a_card_on_each_spot(table)[2]
    camera.show(Film(table, noise=2).frame(Moment((dealt,))))
    hand = eventually(lambda: served.table.view["boxes"][1]["hands"], 180)[0]
    assert [card["face"] for card in hand["cards"]] == [str(dealt.what)]


def downloaded(page, folder):
    with page.expect_download() as download:
        press(page, "Download")
    download.value.save_as(folder / "layout.toml")
    return Layout.load(folder / "layout.toml")


def test_areas_from_a_photograph_are_adjusted_by_touch_and_downloaded(serve, page, tmp_path):
    page.goto(f"{serve().url}/table/1/setup")
    from_a_file = page.locator("[data-id=cards] button")
    choose_files(page, from_a_file, b"not a picture")
    expect(page.get_by_role("alert").get_by_text("table.jpg: this is text")).to_be_visible()
    choose_files(page, from_a_file, pictures(scene())[1])
    before = downloaded(page, tmp_path)
    zoom = 1600 / page.locator("#stage").bounding_box()["width"]

    drag_with_a_finger(page, page.get_by_role("button", name="Dealer", exact=True), 30, 10)
    page.get_by_role("button", name="Box 3", exact=True).tap()
    drag_with_a_finger(page, page.get_by_role("button", name="Corner 1 of Box 3"), 0, -20)
    after = downloaded(page, tmp_path)
    moved = {area: np.subtract(after.areas[area], before.areas[area]) / zoom for area in before.areas}
    assert moved[0] == pytest.approx(np.tile((30, 10), (len(before.areas[0]), 1)), abs=1)
    assert moved[3].sum(axis=0) == pytest.approx((0, -20), abs=1)
    assert (moved[2] + moved[4]).sum(axis=0) == pytest.approx((0, -20), abs=1), (
        "a neighbour's corner goes along"
    )

    page.get_by_label("This area is").select_option("1")
    press(page, "Box 5")
    press(page, "Remove it")
    renumbered = {1: after.boxes[3], 2: after.boxes[2], 3: after.boxes[1], 4: after.boxes[4]}
    assert downloaded(page, tmp_path).boxes == renumbered


def test_a_shoe_camera_is_aimed_only_while_the_table_is_out_of_play(serve, camera, page):
    camera.show(lay(felt(), "QH", 240, 180, 90, 220))
    served = serve(shoe_camera=camera.address)
    page.goto(f"{served.url}/table/1/setup?lang=fr")
    expect(page.get_by_text("elle ne montre rien")).to_be_visible()
    press(page, "Fermer la table")
    expect(page.get_by_text("En direct")).to_be_visible()
    press(page, "Vérifier")
    expect(page.get_by_role("img", name="Dame de cœur")).to_be_visible()
    expect(page.locator("[data-id=index]")).to_have_attribute("data-verdict", "good")

    press(page, "Revenir au direct")
    for state, status in (("open", 409), ("checking", 200), ("paused", 409)):
        served.send(f"table {state}")
        for method, path in (("GET", "/picture"), ("POST", "/shoe"), ("POST", "/deck/cards")):
            assert call(served, method, path, params={"camera": "shoe-camera"}).status_code == status
    expect(page.locator("#picture")).to_be_hidden()
