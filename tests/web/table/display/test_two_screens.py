"""The croupier, a supervisor's tablet and a bet sensor work one table, and none waits for the others."""

import pytest
from playwright.sync_api import expect

from assistant.store.journal.journal import Journal
from tests.waiting import eventually
from tests.web.table.display.croupier import AT_ONCE, Croupier
from tests.web.table.display.test_layout import assert_fits
from tests.web.table.display.test_stakes import BOTH_WIN, EVERY_STAKE, keying, offered

TWO_BLACKJACKS = ("play 1", "play 2", "AS AH 7D KC KD")


@pytest.fixture
def croupier(sit, house_rules):
    """After a round in which box 1 staked 10 and box 2 staked 20."""
    return sit("bet 1 10", "bet 2 20", *BOTH_WIN, rules=house_rules(EVERY_STAKE))


@pytest.fixture
def tablet(croupier, touch_screen):
    with touch_screen.new_page() as page:
        page.set_viewport_size({"width": 1180, "height": 820})
        page.goto(f"{croupier.url}/table/{croupier.table.id}/stakes?lang=en")
        yield Croupier(page, croupier.url, croupier.table).catch_up()


def hold_next_command(screen):
    """Gives a function that lets it go."""
    held = []
    screen.page.route("**/commands", lambda route: held.append(route), times=1)
    screen.page.reload()  # A page that is already open takes up a route some time after the call returns.
    screen.catch_up()
    return lambda: eventually(lambda: screen.page.title() and held)[0].continue_()


@pytest.mark.parametrize("way", ["key", "touch"])
def test_next_round_on_both_screens_confirms_nothing_however_far_apart(croupier, tablet, way):
    main = croupier.point_of(croupier.page.locator(".main"))
    tablet.touch("Next round")
    croupier.catch_up()
    croupier.key("Enter", 30) if way == "key" else croupier.tap(main, 30)
    expect(croupier.toast).to_contain_text("Round 2 was already open")
    croupier.happens(*BOTH_WIN)
    assert croupier.orders() == {1: "PAY", 2: "PAY"}


def test_nor_does_the_tablets_enter_after_the_croupiers(croupier, tablet):
    croupier.press("Enter")
    tablet.catch_up().press("Enter")
    croupier.happens(*BOTH_WIN)
    assert croupier.orders() == {1: "PAY", 2: "PAY"}


def test_nor_the_first_enter_on_a_page_that_has_just_loaded(croupier):
    croupier.happens("repeat")
    croupier.arrive().press("Enter")
    croupier.happens(*BOTH_WIN)
    assert croupier.orders() == {1: "PAY", 2: "PAY"}


def test_the_enter_after_that_confirms_as_on_any_round(croupier, tablet):
    tablet.touch("Next round")
    croupier.catch_up().press("Enter Enter")
    croupier.happens(*BOTH_WIN)
    assert croupier.orders() == {1: "PAY €10", 2: "PAY €20"}


def test_next_round_that_arrives_second_is_shown_as_ignored_and_pressing_again_confirms_nothing(croupier):
    let_go = hold_next_command(croupier)
    croupier.key("Enter")
    expect(croupier.page.locator("body.is-sending")).to_be_attached()
    croupier.send("repeat")
    let_go()
    expect(croupier.toast).to_contain_text("Ignored: the table had just moved on")
    croupier.catch_up().press("Enter")
    croupier.happens(*BOTH_WIN)
    assert croupier.orders() == {1: "PAY", 2: "PAY"}


# The cards before the stake of 50 is keyed on box 1, and those after.
MOMENTS = {
    "before the first card": ([], ["TS TH 7D 9C 9D", *BOTH_WIN[1:]]),
    "mid-deal": (["TS"], ["TH 7D 9C 9D", *BOTH_WIN[1:]]),
    "mid-hand": ([BOTH_WIN[0]], BOTH_WIN[1:]),
    "dealer's draw": (BOTH_WIN[:3], BOTH_WIN[3:]),
    "after the result": (BOTH_WIN, []),
}


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("source", ["keypad", "touch", "tablet"])
def test_a_stake_reaches_the_round_on_the_screen_from_every_source(croupier, tablet, source, moment):
    before, after = MOMENTS[moment]
    croupier.press("Enter")
    croupier.happens(*before)
    screen = (tablet if source == "tablet" else croupier).catch_up()
    if source == "keypad":
        croupier.press(". . 1 + 5 0 Enter" if before else "7 +")
    elif moment in ("dealer's draw", "after the result"):
        screen.touch(screen.box(1).locator(".spot, .keyable"))
        screen.touch("50")
    else:
        screen.touch(offered(screen, "50"))
    croupier.happens(*after)
    assert croupier.orders() == {1: "PAY €50", 2: "PAY"}
    assert len(croupier.view["raises"]) == (moment not in ("before the first card", "mid-deal"))


@pytest.mark.parametrize("played", [BOTH_WIN[:3], BOTH_WIN], ids=["dealer's draw", "after the result"])
def test_once_the_boxes_have_played_no_one_touch_gives_them_the_next_rounds_stakes(croupier, tablet, played):
    croupier.happens("repeat", *played)
    for screen in croupier, tablet.catch_up():
        expect(screen.page.locator(".usual, #chips [data-means]:enabled")).to_have_count(0)
    expect(tablet.page.get_by_role("button", name="Stakes right")).to_be_disabled()


def test_a_stake_that_is_overtaken_by_the_next_round_is_shown_as_ignored(croupier, tablet):
    croupier.happens("repeat", *BOTH_WIN)
    let_go = hold_next_command(tablet)
    tablet.touch(tablet.box(1).locator(".keyable"))
    tablet.tap(tablet.point_of(offered(tablet, "50")))
    expect(tablet.page.locator("body.is-sending")).to_be_attached()
    croupier.press("Enter")
    let_go()
    expect(tablet.toast).to_contain_text("Ignored: the table had just moved on")
    croupier.happens(*BOTH_WIN)
    assert croupier.orders() == {1: "PAY", 2: "PAY"}


def test_an_amount_touched_just_as_another_screen_gave_that_wager_its_stake_is_not_the_next_wagers(croupier):
    croupier.happens("repeat")
    croupier.arrive()
    point = croupier.point_of(offered(croupier, "5"))
    when = croupier.stamp(AT_ONCE)
    croupier.happens("stake 1 5")
    croupier.tap_at(point, when + 0.3)
    expect(croupier.toast).to_contain_text("the button has just changed")
    croupier.happens(*BOTH_WIN)
    assert croupier.orders() == {1: "PAY €5", 2: "PAY"}


@pytest.mark.parametrize("way", ["typed", "touched"])
def test_a_stake_that_is_being_given_for_a_payout_stays_with_its_box_and_round(sit, way):
    croupier = sit(*TWO_BLACKJACKS)
    croupier.touch(croupier.box(1).locator(".slips"))
    if way == "typed":
        croupier.press("* 2")
    croupier.happens("sensed 1 100", "play 2")
    if way == "typed":
        croupier.press("0 Enter")
    else:
        expect(keying(croupier)).to_contain_text("Box 1")
        croupier.touch(offered(croupier, "20"))
    assert croupier.orders() == {1: "PAY €30", 2: "PAY"}
    assert [box["wagers"][0]["stake"] for box in croupier.view["boxes"][:2]] == [10000, None]


def test_digits_typed_for_a_round_that_has_gone_are_neither_a_stake_nor_cards(sit):
    croupier = sit("bet 1 10", "TS 7D TH", "stand", "KC")
    croupier.press(". . 1 + 2")
    croupier.happens("sensed 1 100")
    croupier.press("5 Enter")
    expect(croupier.toast).to_contain_text("Ignored")
    assert (croupier.hands(1), croupier.view["boxes"][0]["wagers"][0]["stake"]) == ("", 10000)


def test_the_croupier_is_told_what_a_sensor_sees_with_cards_out(sit, house_rules):
    croupier = sit("sensed 1 20", "sensed 2 50", "TS TD 7S KH 9C", rules=house_rules(EVERY_STAKE))
    croupier.happens("sensed 2 none")
    expect(croupier.strip).to_contain_text("The sensor saw chips go · Box 2 · €50")
    croupier.happens("sensed 2 50", "stand", "stand", "sensed 1 none", "sensed 2 none")
    croupier.happens("sensed 1 100", "sensed 2 10", "TC")
    assert croupier.orders() == {1: "PAY €20", 2: "PAY €50"}
    for language in ("fr", "it", "en"):
        assert_fits(croupier.arrive(language).page)
    expect(croupier.strip).to_contain_text("kept for the next round · Box 1 · €100, Box 2 · €10")
    croupier.press("Enter")
    expect(croupier.strip).not_to_contain_text("next round")


def test_the_journal_says_who_sent_each_line_and_an_id_counts_once_whoever_sends_it(croupier, tablet):
    tablet.touch("Next round")
    croupier.catch_up().touch(offered(croupier, "50"))
    for line in ("sensed 2 25", "stake 2 30"):
        address = f"{croupier.url}/api/tables/{croupier.table.id}/commands"
        assert croupier.page.request.post(address, data={"id": "one", "line": line}).ok
    with Journal(croupier.table.journal_path, readonly=True) as journal:
        lines = [(entry.source, entry.text) for entry in journal.round_entries(2) if entry.kind == "input"]
    assert lines == [("tablet", "repeat"), ("keypad", "stake 1 50"), ("sensor", "sensed 2 25")]


def test_the_croupiers_undo_takes_back_the_stand_and_not_the_stake_that_the_tablet_keyed_since(
    croupier, tablet
):
    croupier.press("Enter Enter")
    croupier.happens("5S", "JC", "7H", "4D", "QH")
    croupier.press("Enter")
    tablet.catch_up().touch(tablet.box(2).locator(".keyable"))
    tablet.touch(offered(tablet, "10"))
    croupier.catch_up().press("-")
    croupier.happens("JH", "stand", "stand", "KD")
    assert croupier.orders() == {1: "PAY €10", 2: "PAY €10"}


def test_chips_that_were_counted_before_the_deal_are_no_raise_when_confirmed_after_it(croupier):
    croupier.press("Enter 7")
    for card in ("TS", "TD", "6H", "QS", "QD"):
        croupier.happens(card)
    croupier.happens("confirm", "stand", "stand", "KH", "2C")
    assert croupier.orders() == {1: "PAY €50", 2: "PAY €20"}
    with Journal(croupier.table.journal_path, readonly=True) as journal:
        assert "raises" not in list(journal.final_results())[-1]


@pytest.mark.parametrize("keyed", ["7 + 7 +", "7 + 7"])
def test_after_a_deal_with_no_stakes_right_the_first_enter_is_a_stand(croupier, keyed):
    croupier.press(f"Enter {keyed}")
    for card in ("TS", "9H", "7S", "6H", "3D"):
        croupier.happens(card)
    croupier.press("Enter")
    croupier.happens("7D", "stand", "KH")
    assert croupier.orders() == {1: "TAKE €50", 2: "PAY €50"}
