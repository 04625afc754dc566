import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from assistant.cards import Card
from assistant.readers.serial import codebook
from assistant.readers.serial.simulator import Simulator
from tests import loopback
from tests.waiting import eventually
from tests.web.setup.technician import call, declining, press
from tests.web.setup.test_routes import DRAWN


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


def begin_lesson(served, scanner, page, scans):
    page.goto(f"{served.url}/table/1/codes?lang=en")
    press(page, "Start")
    expect(page.locator("#lesson")).to_contain_text("Scanned: 0 of 52")
    scanner.write(b"".join(b"%03d\r" % number for number in range(scans)))
    expect(page.locator("#lesson")).to_contain_text(f"Scanned: {scans} of 52")


def questions(served):
    served.send("dealer Ana")  # Its answer comes after whatever the scanner had reported.
    return [question["code"] for question in served.table.view["questions"]]


def test_scans_outlast_a_declined_cancel_a_layout_saved_elsewhere_and_a_long_wait(
    served, scanner, page, monkeypatch
):
    begin_lesson(served, scanner, page, 50)
    with declining(page) as asked:
        press(page, "Cancel")
    assert asked == ["Throw away the 50 cards scanned?"]
    assert call(served, "PUT", "/layout", json=DRAWN).is_success
    with monkeypatch.context() as later:
        later.setattr(codebook, "LESSON_IDLE_SECONDS", -1)
        expect(page.locator("#lesson")).to_contain_text("The scans are kept")
    expect(page.locator("#lesson h2")).to_contain_text("queen of clubs", ignore_case=True)
    scanner.write(b"050\r")
    expect(page.locator("#lesson")).to_contain_text("Scanned: 51 of 52")


def test_a_scan_that_a_lesson_cannot_use_is_shown_and_stays_off_the_display(served, scanner, page):
    begin_lesson(served, scanner, page, 52)
    for sent, said in (
        (b"\xfe\xf8\x9c\r", "came garbled"),
        (b"999\r", "that scan was not used"),
        (b"NR\r", "Not read"),
        (b"Reader <b>ready</b> now\r", "words, not a code: “Reader <b>ready</b> now”"),
    ):
        eventually(lambda sent=sent, said=said: scanner.write(sent) or said in page.inner_text("#lesson"))
    assert questions(served) == []


def test_test_scans_are_shown_on_the_page_and_played_only_once_a_round_opens(served, scanner, page):
    served.table.readers["shoe"].codebook.replace({"007": Card.parse("AS")})
    page.goto(f"{served.url}/table/1/codes?lang=en")
    expect(page.locator("#trial")).to_contain_text("Scans are not played")
    scanner.write(b"007\r123\r")
    expect(page.locator(".scans li")).to_contain_text(
        ["No card has the code 123.", "ace of spades"], ignore_case=True
    )
    assert Axe().run(page).response["violations"] == []
    assert (questions(served), served.table.view["spare"]) == ([], [])

    served.send("bet 1 10")
    expect(page.locator("#trial")).to_contain_text("Scans are being played")
    scanner.write(b"007\r")
    assert eventually(lambda: served.table.view["boxes"][0]["hands"][0]["cards"])[0]["face"] == "AS"
    assert questions(served) == []


@pytest.mark.parametrize(("scans", "asked"), [(b"", []), (b"002\r", ["cards_missing"])])
def test_a_lesson_casts_doubt_only_on_a_round_that_it_took_a_scan_from(served, scanner, scans, asked):
    api = f"{served.url}/api/tables/1/codes"

    def scanned(count):
        return len(loopback.get(api).json()["lesson"]["learned"]) == count

    loopback.post(f"{api}/lesson/start").raise_for_status()
    scanner.write(b"001\r")
    eventually(lambda: scanned(1) and served.table.view["readers"]["shoe"]["problem"] == "learning")
    served.send("bet 1 10")
    scanner.write(scans)
    eventually(lambda: scanned(1 + len(asked)))
    loopback.post(f"{api}/lesson/cancel").raise_for_status()
    eventually(lambda: served.table.view["readers"]["shoe"]["state"] == "ok")
    assert questions(served) == asked
    assert loopback.post(f"{api}/lesson/start").status_code == 409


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
