import json
from pathlib import Path

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from assistant.readers.table_camera.layout import Layout
from assistant.readers.video.files import writer
from calibration.footage.table_film import Film, Moment
from calibration.footage.table_scene import CIRCLE
from tests.readers.recognition.felt import felt, lay
from tests.setup.scenes import a_card_on_each_spot, in_picture, pictures, scene
from tests.waiting import eventually
from tests.web.setup.technician import call, choose_files, declining, drag_with_a_finger, press, show

ROOT = Path(__file__).parents[3]
CARDS_LAID = ["5 of spades", "8 of spades", "2 of hearts", "9 of hearts", "3 of diamonds", "10 of diamonds"]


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
    for box in range(1, 6):
        assert layout.spots[box].centre == pytest.approx(in_picture(table, table.point(box, CIRCLE)), abs=6)
    assert not layout.felt_picture()[layout.scaled(240, 135).mask() == 0].any()
    assert [path for path in served.table.folder.rglob("*") if path.suffix in (".jpg", ".png")] == []

    trial = page.locator("[data-id=trial_table]")
    expect(trial).to_contain_text("Areas read: 0 of 6.")
    camera.show(laid)
    expect(trial).to_contain_text("The trial deal was read.")
    for area, name in enumerate(CARDS_LAID):
        expect(trial.locator(f"li[data-id='{area}']").get_by_role("img")).to_have_accessible_name(name)
    assert served.table.view["round"] is None
    assert Axe().run(page).violations_count == 0

    camera.show(np.roll(laid, 40, axis=1))
    expect(page.locator("#notices")).to_contain_text("The camera has moved")
    expect(page.locator("#caption")).to_contain_text("The camera has moved")
    expect(page.locator("[data-id=areas]")).to_contain_text("Saved, but the camera is reading no cards.")
    expect(trial).not_to_contain_text("was read")
    show(served, camera, empty)
    expect(page.get_by_text("Saved, and in use.")).to_be_visible()

    press(page, "Open the table")
    eventually(lambda: served.table.view["table_state"]["state"] == "open")
    show(served, camera, empty)
    assert len(camera.viewers) == 1
    dealt = a_card_on_each_spot(table)[2]
    camera.show(Film(table, noise=2).frame(Moment((dealt,))))
    hand = eventually(lambda: served.table.view["boxes"][1]["hands"], 180)[0]
    assert [card["face"] for card in hand["cards"]] == [str(dealt.what)]


def test_a_betting_spot_is_removed_added_and_dragged_by_hand(serve, page):
    served = serve()
    empty, laid = pictures(scene())
    page.goto(f"{served.url}/table/1/setup")
    choose_files(page, page.locator("[data-id=cards] button"), laid)
    expect(page.get_by_text("Each box has a betting spot")).to_be_visible()
    page.get_by_role("button", name="Box 2", exact=True).click()
    press(page, "Remove its betting spot")
    expect(page.get_by_text("Box 2 has no betting spot")).to_be_visible()
    press(page, "Add its betting spot")
    press(page, "Save")
    expect(page.get_by_text("Saved.")).to_be_visible()
    added = Layout.load(served.table.folder / "layout.toml").spots[2]

    page.reload()
    choose_files(page, page.locator("[data-id=felt] button"), empty)
    page.get_by_role("button", name="Box 2", exact=True).click()
    middle = page.get_by_role("button", name="Betting spot of Box 2", exact=True)
    rim = page.get_by_role("button", name="Size of the betting spot of Box 2")
    assert rim.bounding_box()["x"] - middle.bounding_box()["x"] > middle.bounding_box()["width"] - 1
    middle.press("ArrowDown")
    rim.press("ArrowRight")
    press(page, "Save")
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert Layout.load(served.table.folder / "layout.toml").spots[2] == (
        added.x,
        added.y + 6,
        added.radius + 6,
    )


def test_a_video_file_is_not_called_live_nor_in_use_once_it_has_ended(serve, page, tmp_path):
    video = writer(tmp_path / "felt.avi", 12, (480, 360))
    for number in range(6):
        video.write(felt() + number)
    video.release()
    page.goto(f"{serve(table_camera=str(tmp_path / 'felt.avi')).url}/table/1/setup")
    expect(page.locator("#caption")).to_have_text("A video file, not a camera")
    for name in ("Learn the felt", "Add the dealer’s area", "Add a box"):
        press(page, name)
    with declining(page):
        page.get_by_role("link", name="Italiano").click(no_wait_after=True)
    press(page, "Save")
    expect(page.locator("#caption")).to_contain_text("played to its end")
    expect(page.locator("[data-id=areas]")).to_contain_text("Saved, but the camera is reading no cards.")
    page.get_by_role("link", name="Italiano").click()  # Nothing would be lost now, so nothing is asked.
    expect(page.locator("#notices")).to_contain_text("Il file video è finito")


def downloaded(page, folder):
    with page.expect_download() as download:
        press(page, "Download")
    download.value.save_as(folder / "layout.toml")
    return Layout.load(folder / "layout.toml")


def test_areas_from_a_photograph_are_adjusted_by_touch_and_downloaded(serve, page, tmp_path):
    page.goto(f"{serve().url}/table/1/setup")
    from_a_file = page.locator("[data-id=cards] button")
    choose_files(page, from_a_file, b"not a picture")
    expect(page.get_by_role("alert").get_by_text("not a picture or a video")).to_be_visible()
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


def test_cards_pulled_past_the_shoe_camera_of_a_closed_table_are_its_trial_deal(serve, page):
    served = serve(shoe_camera=str(ROOT / "assistant/demo/clips/shoe.mp4"), starts_open=False)
    page.goto(f"{served.url}/table/1/setup")
    expect(page.locator("[data-id=trial_shoe]")).to_contain_text("The trial deal was read.")
    rounds = map(json.loads, (ROOT / "fixtures/clips/demo-shoe.expected.jsonl").read_text().splitlines())
    hands = [hand for r in rounds for hand in (r["dealer"], *(h for b in r["boxes"] for h in b["hands"]))]
    passes = call(served, "GET").json()["trial"]["passes"]
    assert len(passes) == 5
    assert set(passes) <= {card for hand in hands for card in hand["cards"]}
