import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.table.display.scenes import SETTLED, crowded

SIZES = [{"width": 1024, "height": 600}, {"width": 1920, "height": 1080}]

OVERFLOWING = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const frames = all("html, .box, .bar, .stage, .keys, .sheet-body");
    return [
        ...frames.filter((each) => each.scrollHeight > each.clientHeight + 1),
        ...[...frames, ...all(".hand, .slip, .button, .next, .question")].filter(
            (each) => each.scrollWidth > each.clientWidth + 1
        ),
    ].map((each) => `${each.className}: ${each.innerText.slice(0, 40)}`);
}"""

TOO_SMALL = """() => [...document.querySelectorAll("button, a, input")]
    .filter((each) => each.checkVisibility() && Math.min(each.offsetWidth, each.offsetHeight) < 48)
    .map((each) => each.innerText)"""


def assert_fits(page):
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    assert page.evaluate(OVERFLOWING) == []
    assert page.evaluate(TOO_SMALL) == []


def assert_accessible(page):
    violations = Axe().run(page).response["violations"]
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []


@pytest.mark.parametrize("size", SIZES, ids=lambda size: str(size["width"]))
def test_seven_boxes_of_four_hands_fit_with_their_payouts(sit, page, house_rules, size):
    page.set_viewport_size(size)
    croupier = sit(*crowded(), rules=house_rules("decks = 8"))
    assert_fits(page)
    croupier.happens("KS")
    for language in ("en", "fr", "it"):
        croupier.arrive(language)
        expect(page.locator(".box .hand")).to_have_count(28)
        expect(page.locator(".box .slip")).to_have_count(28)
        assert_fits(page)


@pytest.mark.parametrize("language", ["en", "fr", "it"])
def test_every_sheet_fits_the_small_screen(sit, page, language):
    croupier = sit(*SETTLED).arrive(language)
    assert_fits(page)
    for keys in [".", "1", "+", "* 0", "- . . 1", "+", "- . . .", "/", "."]:
        croupier.press(keys)
        assert_fits(page)


@pytest.mark.parametrize("language", ["en", "fr", "it"])
def test_a_box_with_every_side_bet_on_offer_has_a_small_sheet_that_leaves_the_cards_in_view(
    sit, page, house_rules, language
):
    rules = house_rules('side_bets = ["perfect-pairs", "21+3", "lucky-ladies", "hyper"]')
    croupier = sit("bet 1 10", "9S AD 9C", rules=rules).arrive(language)
    assert_fits(page)
    croupier.touch(croupier.spot(1))
    assert croupier.sheet.get_by_role("button").count() <= 16
    assert croupier.sheet.bounding_box()["y"] > croupier.card_of(1, 1).bounding_box()["y"] + 100
    assert_fits(page)
    croupier.touch(croupier.sheet.locator('[data-id="sides"]'))
    expect(croupier.sheet.locator(".choices .button")).to_have_count(10)
    assert_fits(page)


@pytest.mark.parametrize("language", ["en", "fr", "it"])
def test_four_stories_of_six_hands_fit_under_seven_boxes(sit, page, language):
    hits = [line for card in ["4S", "5S", "6S", "7S", "4H", "5H", "6H"] for line in (card, "stand")]
    deal = "TS TH TD TC KS KH KD 6D 2S 2H 2D 2C 3S 3H 3D"
    croupier = sit(*(f"bet {box} {box}0" for box in range(1, 8)), deal, *hits, "5D 9D", "holds 1 TS 2S")
    croupier.arrive(language)
    expect(page.locator("#attention .story")).to_have_count(4)
    assert_fits(page)
    croupier.press(". 9")
    assert_fits(page)


def test_nothing_serious_stands_in_the_way_of_accessibility(sit, page):
    croupier = sit(*SETTLED, "3S")
    assert_accessible(page)
    for target in [croupier.card(1), croupier.spot(1), "Menu"]:
        croupier.touch(target)
        assert_accessible(page)
        croupier.press("-")
    croupier.happens("table checking", "AS AS 2H?")
    assert_fits(page)
    assert_accessible(page)
    page.goto(croupier.url)
    assert_accessible(page)


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("en", ["Hand 1", "Hand 2", "Holder", "Behind 1", "Insurance", "Perfect Pairs"]),
        ("fr", ["Main 1", "Main 2", "Assis", "Debout 1", "Assurance", "Perfect Pairs"]),
        ("it", ["Mano 1", "Mano 2", "Titolare", "Dietro 1", "Assicurazione", "Perfect Pairs"]),
    ],
)
def test_a_crowded_box_names_each_hand_bettor_and_wager_at_a_full_table(
    sit, page, house_rules, language, names
):
    stakes = [*(f"bet {box} {box}2.50" for box in range(1, 8)), "behind 2 15", "side 2 perfect-pairs 5"]
    play = [
        "insure 2",
        "insure 5",
        "stand",
        "split",
        "TS",
        "stand",
        "2S",
        "double",
        "9S",
        *["stand"] * 5,
        "KH",
    ]
    deal = "TS 8H 9D 9C TS 8H TC AD KS 8D TS TC 9S TC 9C"
    rules = house_rules('side_bets = ["perfect-pairs"]')
    croupier = sit(*stakes, deal, *play, "ok who_insured", rules=rules).arrive(language)
    assert_fits(page)
    shown = " ".join(croupier.slips(2))
    assert [name for name in names if name not in shown] == []
    assert names[-2] in " ".join(croupier.slips(5))


@pytest.mark.parametrize("language", ["en", "fr", "it"])
def test_a_ruling_that_changes_seven_boxes_fits(sit, page, language):
    stakes = [f"bet {box} {box}2.50" for box in range(1, 8)]
    played = ["TS 9H 8D 9C TS 8H TC 7D KS 9D TS TC 9S TC 9C", *["stand"] * 7, "KH"]
    croupier = sit(*stakes, *played, "amend 1 holds D 7D 4H KH because of the footage").arrive(language)
    assert_fits(page)
    croupier.press(". . . * *")
    expect(page.locator(".owed-boxes .button")).to_have_count(7)
    assert_fits(page)
    for target in page.locator(".ruling-card").nth(1), page.locator(".ruling-values button").nth(1):
        croupier.touch(target)
    expect(page.locator(".ruling-effect .balance").first).to_be_visible()
    assert_fits(page)


@pytest.mark.parametrize("language", ["en", "fr", "it"])
@pytest.mark.parametrize("house", ["when-needed", "all"])
def test_the_rows_for_stakes_fit_beside_a_full_tables_payouts(sit, page, house_rules, house, language):
    rules = house_rules(f'side_bets = ["perfect-pairs"]\nstakes = "{house}"')
    stakes = [*(f"bet {box} {box}2.50" for box in range(1, 8)), "behind 3 15", "side 5 perfect-pairs 5"]
    played = ["AS 9H 8D 9C TS 8H TC 7D KS 9D TS TC TD TC 9C", *["stand"] * 6, "KH"]
    opening = "repeat" if house == "all" else "carry"
    croupier = sit(*stakes, *played, opening, *played, rules=rules).arrive(language)
    expect(page.locator(".keying")).to_be_visible()
    assert_fits(page)
    croupier.happens(opening)
    assert_fits(page)
    assert_accessible(page)


@pytest.mark.parametrize("language", ["fr", "it"])
def test_long_words_fit_a_round_with_every_kind_of_payout_and_a_doubt(sit, page, house_rules, language):
    rules = house_rules('side_bets = ["hyper"]\nsurrender = "not-against-ace"\nstakes = "all"')
    stakes = [*(f"bet {box} 50" for box in range(1, 7)), "play 7", "side 1 hyper-17 5", "side 2 hyper-18 5"]
    played = ["TS 9H 8D 9C TS 8H TC 7D 6S 9D 9S TC TD 7C 5C", "surrender", *["stand"] * 6, "KH"]
    croupier = sit(*stakes, *played, rules=rules).arrive(language)
    expect(page.locator(".order li")).to_have_count(5)
    assert_fits(page)
    for line in ("3S", "undo", "repeat"):
        croupier.happens(line)
        assert_fits(page)


def test_who_insured_is_asked_in_full_while_the_next_rounds_stakes_are_keyed(sit, page, house_rules):
    stakes = [*(f"bet {box} 500" for box in range(1, 7)), "behind 5 10"]
    played = ["TS 9H 8D 9C TS 8H AD KS 9D TS TC 9S TC", *["stand"] * 6, "KH", "repeat"]
    croupier = sit(*stakes, *played, rules=house_rules('stakes = "all"')).arrive("it")
    assert_fits(page)
    croupier.touch(croupier.answer("insured", 4))
    assert_fits(page)


def test_a_question_and_a_repeated_scan_share_the_strip_whole(sit, page):
    page.set_viewport_size(SIZES[0])
    croupier = sit("bet 1 10", "8S", "gap", "rescan")
    expect(croupier.strip.locator(".messages p")).to_have_count(2)
    assert_fits(page)
    hidden = "(lines) => lines.map((line) => line.scrollHeight - line.clientHeight)"
    assert max(croupier.strip.locator(".messages p").evaluate_all(hidden)) <= 1
