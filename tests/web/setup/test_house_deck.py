import io
from dataclasses import replace
from zipfile import ZipFile

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from assistant.readers.recognition import Recognizer
from calibration.training.designs import own_design
from tests.readers.recognition.felt import felt, lay, names
from tests.setup.scenes import a_suit_in_order
from tests.web.setup.technician import call, choose_files, press

# Boer, Vrouw, Heer: to a reader that knows French decks, this queen is a jack.
DUTCH = replace(own_design(), letters="ABVH")


def test_a_deck_that_the_stock_reader_gets_wrong_is_learnt_kept_and_forgotten(serve, page):
    served = serve()
    kept = served.table.folder / "house-deck.npz"
    page.goto(f"{served.url}/table/1/setup#deck")
    photographs = [a_suit_in_order(suit, DUTCH) for suit in "SHDC"]
    choose_files(page, page.get_by_role("button", name="Use photographs"), *photographs)
    expect(page.get_by_text("52 of the 52 cards are here.")).to_be_visible()
    press(page, "Learn this deck")
    expect(page.get_by_text("better than the stock reader")).to_be_visible()
    expect(page.locator("tr[data-id=wrong] td").last).to_have_text("0")
    assert Axe().run(page).violations_count == 0
    assert not kept.exists()

    press(page, "Keep this deck")
    expect(page.get_by_text("reads with its house deck")).to_be_visible()
    queen = lay(felt(), "QD", 200, 170, 40, 125, DUTCH)
    assert names(Recognizer().cards(queen)) != ["QD"]
    assert names(Recognizer(house_deck=kept).cards(queen)) == ["QD"]

    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Go back to the stock reader")
    expect(page.get_by_text("uses the stock reader")).to_be_visible()
    assert not kept.exists()


def test_cards_held_before_the_shoe_camera_are_taken_once_each_and_can_be_renamed(serve, camera, page):
    served = serve(shoe_camera=camera.address, starts_open=False)
    page.goto(f"{served.url}/table/1/setup#deck")
    expect(page.get_by_text("Live", exact=True)).to_be_visible()
    press(page, "Start watching")
    for name in ("7S", "KD"):
        camera.show(lay(felt(), name, 240, 180, 90, 220))
        expect(page.locator(f".slot[data-id='{name}'] .shown")).to_have_count(1)
    press(page, "Stop")
    page.locator(".slot[data-id='7S'] .shown").click()
    page.get_by_role("dialog").get_by_role("button", name="8 of clubs").click()
    assert page.locator(".slot:has(.shown)").evaluate_all("slots => slots.map(slot => slot.dataset.id)") == [
        "KD",
        "8C",
    ]
    assert page.locator(".shown").count() == 2


def test_fixed_cards_come_as_a_zip(serve):
    assert ZipFile(io.BytesIO(call(serve(), "GET", "/fixed-cards.zip").content)).namelist() == [
        "labels.jsonl"
    ]
