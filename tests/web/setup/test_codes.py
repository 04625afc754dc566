import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from assistant.readers.serial.simulator import Simulator
from tests import loopback


@pytest.fixture
def scanner():
    with Simulator("codes") as device:
        yield device


@pytest.fixture
def served(serve, scanner):
    server = serve(shoe=scanner.settings.model_copy(update={"codes": None}))
    assert scanner.wait_for_host()
    return server


def test_a_deck_is_learned_as_it_is_scanned_and_then_exported(served, scanner, page):
    page.goto(f"{served.url}/table/1/codes?lang=en")
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#lesson h2")).to_contain_text("ace of spades", ignore_case=True)
    scanner.write(b"000\r000\r")
    expect(page.locator("#lesson")).to_contain_text("That code was just learned")
    assert Axe().run(page).response["violations"] == []
    scanner.write(b"".join(b"%03d\r" % number for number in range(1, 52)))
    expect(page.locator("#lesson h2")).to_contain_text("last card")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#deck h2")).to_have_text("Cards with a code: 52 of 52")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    lines = download.value.path().read_text().splitlines()
    assert (lines[:2], lines[-1], len(lines)) == (["code,card", "000,AS"], "051,KC", 53)
    assert served.table.view["round"] is None


def test_a_bad_import_names_its_line_and_changes_nothing(served, page):
    def choose(text):
        page.locator("#file").set_input_files({"name": "deck.csv", "mimeType": "text/csv", "buffer": text})

    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{served.url}/table/1/codes?lang=en")
    choose(b"1;AS\r\n2;KD\r\n")
    expect(page.locator("#deck h2")).to_contain_text("2 of 52")
    choose(b"1,AS\n2,<b>\n")
    expect(page.locator("#problems")).to_contain_text("deck.csv, line 2: '<b>' is not a card")
    assert (served.table.folder / "codes.csv").read_text() == "code,card\n1,AS\n2,KD\n"


def test_codes_do_not_change_in_mid_round(served):
    served.send("bet 1 10", "AS")
    api = f"{served.url}/api/tables/1/codes"
    assert loopback.post(f"{api}/lesson/start").status_code == 409
    assert loopback.post(f"{api}.csv", content=b"1,AS").status_code == 409


def test_a_table_with_no_scanner_has_no_codes(serve):
    assert loopback.get(f"{serve().url}/table/1/codes").status_code == 404
