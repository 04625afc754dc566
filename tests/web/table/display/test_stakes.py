"""Every way to give a stake, through to the amount that is paid."""

import pytest
from playwright.sync_api import expect

from tests.web.staff import PASSWORD, PIN
from tests.web.table.display.croupier import Croupier
from tests.web.table.display.test_layout import assert_accessible, assert_fits

BOTH_WIN = ("TS TH 7D 9C 9D", "stand", "stand", "KH")
BLACKJACK_AND_WIN = ("play 1", "play 2", "AS TH 7D KC 9D", "stand", "KH")
EVERY_STAKE = 'stakes = "all"\nside_bets = ["perfect-pairs"]\nshuffler = "continuous"'


def offered(croupier, amount):
    return croupier.page.locator("#offer").get_by_role("button", name=amount, exact=True)


def keying(croupier):
    return croupier.page.locator(".keying")


@pytest.fixture
def every_stake(sit, house_rules):
    """After a round in which box 1 staked 10 and box 2 staked 20."""
    return sit("bet 1 10", "bet 2 20", *BOTH_WIN, rules=house_rules(EVERY_STAKE))


def test_an_even_money_round_asks_for_nothing_and_its_boxes_carry_over(sit):
    croupier = sit("bet 1 10", "bet 2 20", *BOTH_WIN)
    croupier.press("Enter")
    croupier.happens(*BOTH_WIN)
    assert (croupier.slips(1), croupier.slips(2), keying(croupier).count()) == (["PAY ×1"], ["PAY ×1"], 0)


@pytest.mark.parametrize("way", ["preset", "keypad", "after Next round"])
def test_a_blackjacks_stake_is_asked_for(sit, way):
    croupier = sit(*BLACKJACK_AND_WIN)
    expect(keying(croupier)).to_have_text("Box 1 · BlackjackStake?")
    assert croupier.slips(1) == ["PAY ×1.5 Stake?"]
    if way == "after Next round":
        croupier.press("Enter")
    if way == "keypad":
        croupier.press("* 2 5 Enter")
    else:
        croupier.touch(offered(croupier, "25"))
    assert (croupier.orders(), keying(croupier).count()) == ({1: "PAY €37.50", 2: "PAY"}, 0)


def test_the_next_deal_does_not_wait_for_the_stake(sit):
    croupier = sit(*BLACKJACK_AND_WIN)
    croupier.press("Enter 5")
    assert (croupier.hands(1), keying(croupier).count()) == ("5", 0)


@pytest.mark.parametrize(
    ("played", "orders"),
    [("TS TD 6H; surrender", "TAKE €12.50"), ("TS AD 9H; insure 1; stand; KC", "PAY €25, TAKE €25")],
    ids=["surrender", "insurance"],
)
def test_so_is_that_of_a_surrender_or_of_winning_insurance(sit, house_rules, played, orders):
    croupier = sit("play 1", *played.split(";"), rules=house_rules('surrender = "not-against-ace"'))
    croupier.touch(offered(croupier, "25"))
    assert croupier.orders() == {1: orders}


def test_winning_insurance_says_that_it_wants_the_main_bet(sit):
    croupier = sit("play 1", "TS AD 9H", "insure 1", "stand", "KC")
    expect(keying(croupier)).to_have_text("Box 1 · InsuranceMain bet?")
    expect(croupier.box(1).locator(".wanted")).to_have_text("Main bet?")


@pytest.mark.parametrize("by_keypad", [False, True])
def test_a_pair_is_paid_if_the_croupier_says_that_it_was_staked(sit, house_rules, by_keypad):
    croupier = sit("play 1", "9S 7D 9C", "stand", "KH", rules=house_rules('side_bets = ["perfect-pairs"]'))
    expect(croupier.box(1)).to_contain_text("Perfect Pairs ×12 if staked")
    if by_keypad:
        croupier.press(". . 1 3 5 Enter")
    else:
        croupier.touch(croupier.box(1).locator(".slips"))
        croupier.touch(offered(croupier, "5"))
    assert croupier.orders() == {1: "PAY, PAY €60"}


def test_chips_add_up_by_touch(every_stake):
    for target in ["Same bets", "Add €100", "Clear", "Add €20", "Add €5", "Next", "×2", "Stakes right"]:
        every_stake.touch(target)
    every_stake.happens(*BOTH_WIN)
    assert every_stake.orders() == {1: "PAY €25", 2: "PAY €40"}


@pytest.mark.parametrize(
    ("keys", "paid"),
    [
        ("6 4 +", [25, 20]),  # The chips are 0.50, 1, 2, 5, 10, 20, 50, 100 and 500.
        ("/ 7 7 *", [10, 200]),
        ("* 9 - 4", [20, 5]),
        ("+ 8", [10, 100]),
    ],
)
def test_chips_add_up_on_the_keypad(every_stake, keys, paid):
    every_stake.press(f"Enter {keys} Enter")
    every_stake.press("0 0 7 9 9 Enter Enter 0")  # The digits are cards again.
    assert every_stake.orders() == {1: f"PAY €{paid[0]}", 2: f"PAY €{paid[1]}"}


def test_chips_that_were_being_counted_when_the_first_card_came_are_not_lost(every_stake):
    every_stake.attach_shoe().press("Enter 6")
    every_stake.happens("TS")
    every_stake.press("4 + /")
    assert (every_stake.hands(2), every_stake.view["alerts"]) == ("", [])
    every_stake.happens("TH 7D 9C 9D", *BOTH_WIN[1:])
    assert every_stake.orders() == {1: "PAY €25", 2: "PAY €20"}


def test_the_keypad_counts_chips_until_stakes_right_though_the_whole_deal_has_come(every_stake):
    every_stake.press("Enter 6")
    every_stake.happens("TS", "TH 7D 9C 9D")
    every_stake.press("4 + / Enter")
    every_stake.happens(*BOTH_WIN[1:])
    assert every_stake.orders() == {1: "PAY €25", 2: "PAY €20"}


def test_a_boxs_last_three_amounts_take_one_touch(every_stake):
    for amount in (35, 45, 55, 65):
        every_stake.happens(f"bet 1 {amount}", "bet 2 20", *BOTH_WIN)
    every_stake.touch("Same bets")
    lately = every_stake.box(1).locator(".lately")
    expect(lately).to_have_text(["55", "45", "35"])
    every_stake.touch(lately.last)
    every_stake.happens(*BOTH_WIN)
    assert every_stake.orders() == {1: "PAY €35", 2: "PAY"}  # Nobody confirmed box 2.


def test_a_touch_under_a_box_brings_up_the_presets_of_the_next_wager_that_has_no_room_for_them(every_stake):
    every_stake.happens("bet 1 10", "bet 2 20", "behind 2 5", *BOTH_WIN, "repeat")
    every_stake.touch(every_stake.box(1).get_by_role("button", name="15", exact=True))
    expect(keying(every_stake)).to_contain_text("Box 2 · Behind 1")
    for target in offered(every_stake, "100"), "Stakes right":
        every_stake.touch(target)
    every_stake.happens(*BOTH_WIN)
    assert every_stake.slips(1) + every_stake.slips(2) == ["PAY ×1 €15", "PAY ×1 Holder €20 Behind 1 €100"]


def test_the_presets_follow_new_limits(sit):
    croupier = sit("limits 25 100", *BLACKJACK_AND_WIN)
    expect(croupier.page.locator("#offer .usual")).to_have_text(["25", "50", "75", "100"])


@pytest.mark.parametrize("size", [(820, 1180), (1180, 820)], ids=["upright", "sideways"])
def test_a_supervisor_keys_the_stakes_from_a_tablet(sit, touch_screen, size):
    croupier = sit("bet 1 10", "bet 2 20", *BOTH_WIN)
    with touch_screen.new_page() as page:
        page.set_viewport_size({"width": size[0], "height": size[1]})
        tablet = Croupier(page, croupier.url, croupier.table)
        for language in ("fr", "it", "en"):
            page.goto(f"{croupier.url}/table/{croupier.table.id}/stakes?lang={language}")
            tablet.catch_up()
            assert_fits(page)
        for target in ["Next round", "Add €20", "Add €5", "Next"]:
            tablet.touch(target)
        croupier.happens("TS TH")  # The deal does not wait.
        tablet.touch(offered(tablet, "50"))
        assert_fits(page)
        assert_accessible(page)
    croupier.happens("7D 9C 9D", *BOTH_WIN[1:])
    assert (croupier.orders(), croupier.view["raises"]) == ({1: "PAY €25", 2: "PAY €50"}, [])


def test_a_large_raise_needs_a_pin_and_reaches_the_pit_with_the_cards(serve, house_rules, page):
    served = serve(rules=house_rules('raise_needs_pin_above = "50"'))
    accounts = served.house.accounts

    def sign_in(name, role, table=None):
        token = accounts.tokens.issue_api_token(accounts.add(name, role, PASSWORD), "screen", 1, table=table)
        page.set_extra_http_headers({"Authorization": f"Bearer {token}"})

    sign_in("Zoé", "supervisor")
    accounts.set_pin("Zoé", PIN)
    sign_in("Ana", "dealer", "1")
    assert page.goto(f"{served.url}/table/1/stakes").status == 403
    served.send("bet 1 20", "TS 6D TH")
    croupier = Croupier(page, served.url, served.table).arrive()
    for target in croupier.spot(1), "200":
        croupier.touch(target)
    expect(croupier.sheet).to_contain_text("Raising box 1 to €200 needs a supervisor’s PIN")
    assert croupier.view["boxes"][0]["bettors"][0]["stake"] == 2000
    croupier.press(f"{' '.join(PIN)} Enter")
    croupier.happens("stand", "KC 9S")
    assert croupier.orders() == {1: "PAY €200"}

    sign_in("Max", "supervisor")
    page.goto(f"{served.url}/pit?lang=en")
    alert = page.locator(".tile .alert")
    expect(alert).to_contain_text("Stake raised after the first card")
    expect(alert).to_contain_text("€20 → €200")
    expect(alert.locator(".card")).to_have_text(["10", "10", "6"])
