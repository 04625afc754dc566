import io
from dataclasses import replace
from zipfile import ZipFile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from assistant.readers.recognition import Recognizer
from calibration.training.designs import own_design
from tests.readers.recognition.felt import felt, lay, names
from tests.setup.scenes import a_suit_in_order
from tests.web.setup.technician import call, choose_files, declining, press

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
    disputes = page.locator(".disputes li")
    expect(disputes.filter(has_text="Taught as: queen")).to_have_count(4)
    while waiting := disputes.count():
        disputes.first.get_by_role("button").first.click()
        expect(disputes).to_have_count(waiting - 1)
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


def test_a_wrongly_named_card_is_pointed_at_and_cannot_be_kept_unconfirmed(serve, page):
    served = serve()
    page.goto(f"{served.url}/table/1/setup#deck")
    choose_files(page, page.get_by_role("button", name="Use photographs"), *map(a_suit_in_order, "SH"))
    page.locator(".slot[data-id='6H'] .shown").click()
    page.get_by_role("dialog").get_by_role("button", name="8 of hearts").click()
    with page.expect_response("**/deck/lesson") as learnt:
        press(page, "Learn this deck")
    dispute = page.locator(".disputes li").first
    expect(dispute).to_contain_text("Taught as: 8 of hearts. The reader sees: 6 of hearts.")
    expect(page.locator("[data-id=learn] .good")).to_have_count(0)
    expect(page.get_by_role("button", name="Keep this deck")).to_be_disabled()
    assert Axe().run(page).violations_count == 0
    refusal = call(served, "PUT", "/deck", json={"lesson": learnt.value.json()["lesson"]})
    assert "disputes a card's name" in refusal.json()["detail"]

    dispute.get_by_role("button", name="It is 6 of hearts").click()
    press(page, "Learn this deck")
    expect(page.locator("[data-id=learn] .good")).to_contain_text("26 of these 26 cards")
    press(page, "Keep this deck")
    expect(page.get_by_text("reads with its house deck")).to_be_visible()


def test_a_bad_photograph_does_not_stop_the_rest_and_no_card_is_thrown_away_unasked(serve, page):
    page.goto(f"{serve().url}/table/1/setup#deck")
    photographs = b"not a picture", felt(), lay(felt(), "7S", 240, 180)
    choose_files(page, page.get_by_role("button", name="Use photographs"), *photographs)
    step = page.locator("[data-id=show]")
    expect(step).to_contain_text("1 of the 52 cards are here.")
    expect(step).to_contain_text("A picture was left out. table.jpg: ")
    expect(step).to_contain_text("table-2.jpg: no card was found.")

    with declining(page) as asked:
        press(page, "Start again")
    assert asked == ["Throw away the one card shown?"]
    with declining(page):
        page.get_by_role("link", name="Français").click(no_wait_after=True)
    expect(page.locator(".shown")).to_have_count(1)

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("link", name="Français").click()
    expect(page.get_by_role("heading", name="Montrer un jeu")).to_be_visible()


@pytest.mark.parametrize(
    ("stock", "adapted", "tone", "words"),
    [
        ((48, 0, 4), (47, 5, 0), "good", "better than the stock reader"),
        ((52, 0, 0), (51, 1, 0), "warn", "needs no teaching"),
        ((48, 0, 4), (51, 0, 1), "warn", "still gets 1 wrong"),
        ((40, 12, 0), (51, 0, 1), "bad", "Do not keep it"),
    ],
)
def test_a_verdict_goes_by_misread_cards_first_and_blames_no_undisputed_name(
    serve, page, stock, adapted, tone, words
):
    before, after = (
        dict(zip(("read", "asked", "wrong"), each, strict=True), cards=52) for each in (stock, adapted)
    )
    page.goto(f"{serve().url}/table/1/setup#deck")
    said = page.evaluate(
        """async (lesson) => {
            const [line] = (await import("/static/setup/verdict.js")).scores(lesson, []);
            return [line.className, line.textContent];
        }""",
        {"before": before, "after": after, "missing": []},
    )
    assert (said[0], words in said[1]) == (tone, True)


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
