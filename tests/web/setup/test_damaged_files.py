"""A damaged layout or codes file stops one reader, and its own page mends it."""

from playwright.sync_api import expect

from assistant.readers.serial.simulator import Simulator
from tests.waiting import eventually
from tests.web.setup.technician import call

LAYOUT = {
    "frame": [1280, 720],
    "dealer": [[400, 50], [900, 50], [900, 300], [400, 300]],
    "boxes": {"1": [[400, 400], [900, 400], [900, 700], [400, 700]]},
}


def faces(served):
    return [card["face"] for hand in served.table.view["boxes"][0]["hands"] for card in hand["cards"]]


def test_a_damaged_layout_stops_only_the_table_camera(serve, config, camera, page):
    config.folder_of("1").mkdir(parents=True)
    (path := config.folder_of("1") / "layout.toml").write_text("frame = [1280,")
    with Simulator() as shoe:
        served = serve(table_camera=camera.address, shoe=shoe.settings, record=True)
        assert shoe.wait_for_host()
        page.goto(f"{served.url}/table/1")
        expect(page.locator("#attention")).to_contain_text("Table camera: layout file damaged")
        served.send("bet 1 10")
        shoe.send("AS")
        eventually(lambda: faces(served) == ["AS"])

        served.send("table closed")
        page.goto(f"{served.url}/table/1/setup")
        expect(page.locator("#notices")).to_contain_text(str(path))
        expect(page.get_by_role("button", name="Learn the felt")).to_be_enabled()
        assert call(served, "PUT", "/layout", json=LAYOUT).is_success
        assert "table-camera" in served.table.readers
        eventually(lambda: served.table.view["readers"]["table-camera"]["problem"] != "layout_damaged")


def test_a_damaged_codes_file_stops_only_the_scanner(serve, config, page):
    config.folder_of("1").mkdir(parents=True)
    (path := config.folder_of("1") / "codes.csv").write_text(damaged := "101,AS\n102,ZZ\n")
    with Simulator("codes") as scanner:
        served = serve(shoe=scanner.settings.model_copy(update={"codes": None}))
        assert scanner.wait_for_host()
        served.send("bet 1 10")
        scanner.write(b"101\r")
        page.goto(f"{served.url}/table/1")
        expect(page.locator("#attention")).to_contain_text("Shoe: codes file damaged")

        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(f"{served.url}/table/1/codes")
        expect(page.locator("#problems")).to_contain_text(f"{path}, line 2: 'ZZ' is not a card")
        mended = {"name": "deck.csv", "mimeType": "text/csv", "buffer": b"101,AS\n102,KD\n"}
        page.locator("#file").set_input_files(mended)
        eventually(lambda: served.table.view["readers"]["shoe"]["state"] == "ok")
        scanner.write(b"102\r")
        assert eventually(lambda: faces(served)) == ["KD"]
    assert path.with_name("codes.csv.damaged").read_text() == damaged


def test_a_damaged_codes_file_is_still_named_while_scans_are_tested(serve, config, page):
    config.folder_of("1").mkdir(parents=True)
    (config.folder_of("1") / "codes.csv").write_text("101,AS\n102,ZZ\n")
    with Simulator("codes") as scanner:
        served = serve(shoe=scanner.settings.model_copy(update={"codes": None}))
        assert scanner.wait_for_host()
        page.goto(f"{served.url}/table/1/codes")
        expect(page.get_by_role("button", name="Stop testing")).to_be_visible()
        scanner.write(b"101\r")
        expect(page.locator("#trial")).to_contain_text("No card has the code 101")
        expect(page.locator("#problems")).to_contain_text("line 2: 'ZZ' is not a card")
