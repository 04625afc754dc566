"""Every choice of the hand sheet: by touch and by keypad, in mid-round and after the result.

Box 1 stakes 10 and box 2 stakes 20. The first five cards go to box 1, box 2, the dealer, box 1 and box 2.
"""

from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from tests.web.table.display.croupier import Croupier
from tests.web.table.display.scenes import TWO_BOXES

ADD, CHANGE, GIVE = "Add a card", "Change it to", "Give it to"
HOUSE = 'surrender = "not-against-ace"\nhints = "off"'


class Slip(NamedTuple):
    played: str  # Up to where the screen is wrong.
    rest: str  # What ends the round.
    card: tuple  # The one that is touched.
    touch: str | tuple
    keys: str
    hands: str
    orders: dict


SLIPS = {
    "a missed hit": Slip(
        "TS TH 7D 2C 9D; stand", "stand; KH",
        (1, 1), (ADD, "8"), ". 1 8", "T 2 8", {1: "PAY €10", 2: "PAY €20"},
    ),
    "a misread last card": Slip(
        "TS TH 7D 8C 9D; stand", "stand; KH",
        (1, 2), (CHANGE, "5"), ". 1 * 5", "T 5", {1: "TAKE €10", 2: "PAY €20"},
    ),
    "a misread earlier card": Slip(
        "TS TH 7D 8C 9D; stand", "stand; KH",
        (1, 1), (CHANGE, "9"), ". 1 Enter * 9", "9 8", {1: "PUSH", 2: "PAY €20"},
    ),
    "a card that never came": Slip(
        "TS TH 7D 5C 9D; 4S; stand", "stand; KH",
        (1, 3), "Remove it", ". 1 /", "T 5", {1: "TAKE €10", 2: "PAY €20"},
    ),
    "a card on the wrong box": Slip(
        "TS TH 7D 5C 6D; 4S; stand", "stand; KH",
        (1, 3), (GIVE, "Box 2"), ". 1 + 2", "T 5", {1: "TAKE €10", 2: "PAY €20"},
    ),
    "a double not keyed": Slip(
        "6S TH 7D 5C 9D; 9S; stand", "stand; KH",
        (1, 1), "Doubled", ". 1 . 1", "6 5 9", {1: "PAY €20", 2: "PAY €20"},
    ),
    "a double keyed by mistake": Slip(
        "6S TH 7D 5C 9D; double; 9S", "stand; KH",
        (1, 1), "Not doubled", ". 1 . 1", "6 5 9", {1: "PAY €10", 2: "PAY €20"},
    ),
    "a split keyed by mistake": Slip(
        "4S TH 7D 4C 9D; split; 2S; stand; 9C; stand", "stand; KH",
        (1, 1), "Not split", ". 1 2 . 3", "4 4 2 9", {1: "PAY €10", 2: "PAY €20"},
    ),
    "a surrender not keyed": Slip(
        "TS TH 7D 6C 9D; stand", "stand; KH",
        (1, 1), "Surrendered", ". 1 . 4", "T 6", {1: "TAKE €5", 2: "PAY €20"},
    ),
    "a surrender keyed by mistake": Slip(
        "TS TH 7D 8C 9D; surrender", "stand; KH",
        (1, 1), "Not surrendered", ". 1 . 4", "T 8", {1: "PAY €10", 2: "PAY €20"},
    ),
    "a card drawn by mistake": Slip(
        "TS TH 7D 5C 9D; 4S; stand", "stand; KH",
        (1, 3), "Drawn by mistake", ". 1 . 6", "T 5", {1: "TAKE €10", 2: "PAY €20"},
    ),
    "an exposed card": Slip(
        "TS TH 7D 5C 9D; 4S; stand", "stand; KH",
        (1, 3), "Exposed", ". 1 . 7", "T 5", {1: "TAKE €10", 2: "PAY €20"},
    ),
}  # fmt: skip


def vouch(croupier):
    """A correction may leave it open whether other hands are wrong too. Here they are not."""
    if croupier.view["questions"]:
        croupier.touch(croupier.answer("as_shown"))


def touch(croupier, *targets):
    for target in targets:
        croupier.touch(croupier.in_row(*target) if isinstance(target, tuple) else target)


def correct(croupier, slip, by_keypad):
    if by_keypad:
        croupier.press(slip.keys)
    else:
        touch(croupier, croupier.card_of(*slip.card), slip.touch)
    expect(croupier.sheet).to_be_hidden()


def finish(croupier, rest):
    """A correction may leave a hand open that had ended, as the prompt then says."""
    for line in rest.split(";"):
        while line.strip() != "stand" and croupier.view["prompt"]["code"] == "decide":
            croupier.happens("stand")
        croupier.happens(line)


@pytest.mark.parametrize("slip", SLIPS.values(), ids=SLIPS)
def test_a_slip_is_corrected_from_its_hand(sit, house_rules, slip):
    croupier = sit(rules=house_rules(HOUSE))
    for by_keypad, finished in [(False, False), (True, False), (False, True), (True, True)]:
        croupier.deal(slip.played, slip.rest * finished)
        correct(croupier, slip, by_keypad)
        if not finished:
            finish(croupier, slip.rest)
        vouch(croupier)
        assert (croupier.hands(1), croupier.orders()) == (slip.hands, slip.orders), (by_keypad, finished)


@pytest.mark.parametrize("by_keypad", [False, True])
@pytest.mark.parametrize("finished", [False, True])
def test_a_split_that_was_not_keyed_is_made_and_then_given_its_card(sit, house_rules, by_keypad, finished):
    croupier = sit(rules=house_rules(HOUSE))
    croupier.deal("4S TH 7D 4C 9D; 6S 5S; stand", "stand; KH" * finished)
    if by_keypad:
        croupier.press(". 1 . 2")
        croupier.press(". 1 1 + 1")
    else:
        touch(croupier, croupier.card_of(1, 1), "Split")
        touch(croupier, croupier.card_of(1, -1), (GIVE, "Box 1"))
    if not finished:
        finish(croupier, "KH")
    assert (croupier.hands(1), croupier.orders()[1]) == ("4 6 | 4 5", "TAKE €10, TAKE €10")


@pytest.mark.parametrize("by_keypad", [False, True])
def test_the_turn_goes_back_to_a_hand_that_had_not_stood(sit, by_keypad):
    croupier = sit()
    for rest in ["", "stand; KH"]:
        croupier.deal("TS TH 7D 2C 9D; stand", rest)
        if by_keypad:
            croupier.press(". 1 . 5")
        else:
            touch(croupier, croupier.card_of(1, 1), "This hand’s turn")
        expect(croupier.prompt).to_have_text("Box 1: 12")
        croupier.happens("8S", "stand", "stand", *["KH"] * (not rest))
        vouch(croupier)
        assert croupier.orders()[1] == "PAY €10"


@pytest.mark.parametrize(
    ("played", "keys", "rest", "orders"),
    [
        # 19 and 19 beat 17, but the dealer's last card was a 3, and then comes a king: 20.
        ("TS TH 7D 9C 9D; stand; stand; KH", ". * 3", "KS", {1: "TAKE €10", 2: "TAKE €20"}),
        # The 4 was box 2's: 15 loses to 17, and 20 wins.
        ("TS TH 7D 5C 6D; 4S", ". + 2", "KH", {1: "TAKE €10", 2: "PAY €20"}),
    ],
)
def test_the_last_card_is_changed_or_given_in_three_presses(sit, house_rules, played, keys, rest, orders):
    croupier = sit(rules=house_rules(HOUSE))
    croupier.deal(played)
    croupier.press(keys)
    expect(croupier.sheet).to_be_hidden()
    finish(croupier, rest)
    vouch(croupier)
    assert croupier.orders() == orders


def test_a_card_that_the_dealer_took_goes_in_before_the_last(sit):
    croupier = sit()
    for correction in [
        lambda: touch(croupier, croupier.card_of(0, 1), (ADD, "3")),
        lambda: croupier.press(". 0 3"),
    ]:
        croupier.deal("TS TH 7D 9C TD; stand; stand; KH")
        correction()
        expect(croupier.page.locator("#dealer-cards .card")).to_have_text(["7", "3", "K"])
        assert croupier.orders() == {1: "TAKE €10", 2: "PUSH"}
        # Both had been told to win: 10 back and 10 lost, and 20 back.
        expect(croupier.page.locator(".if-paid b")).to_have_text(["take €20", "take €20"])


def test_a_missing_card_goes_in_before_the_one_chosen_in_the_sheet(sit):
    croupier = sit(*TWO_BOXES, "TS TH 7D 5C 9D")
    touch(croupier, croupier.card_of(1, 1), "5 of clubs", (ADD, "2"))
    assert (croupier.hands(1), croupier.touches) == ("T 2 5", 3)


def test_a_card_is_given_to_the_dealer_and_to_one_hand_of_a_split(sit):
    croupier = sit(*TWO_BOXES, "8S TH 7D 8C 2D", "split", "TS", "stand", "3C", "stand", "9H")
    touch(croupier, croupier.card_of(2, 3), (GIVE, "Box 1"), "Hand 2")
    assert (croupier.hands(1), croupier.touches) == ("8 T | 8 3 9", 3)
    croupier.happens("KH")
    touch(croupier, croupier.card_of(2, 3), (GIVE, "Dealer"))
    vouch(croupier)
    assert croupier.orders() == {1: "PAY €10, PAY €10", 2: "TAKE €20"}


def test_an_empty_box_is_given_its_cards(sit):
    croupier = sit("bet 1 10", "TS 7D 9C", "stand", "KH")
    touch(croupier, "Add a card to box 3", (ADD, "10"))
    croupier.press(". 3 8")
    touch(croupier, croupier.card_of(3, 1), "Stakes")
    croupier.touch("25")
    vouch(croupier)
    assert (croupier.hands(3), croupier.orders()) == ("T 8", {1: "PAY €10", 3: "PAY €25"})


@pytest.mark.parametrize(
    ("touched", "keys", "spare", "box_2"),
    [
        ((GIVE, "Box 2"), "2", [], "PAY? €20"),
        ("Remove it", "/", [], "TAKE €20"),
        ("Drawn by mistake", ". 6", [], "TAKE €20"),
        ((CHANGE, "3"), "* 3", ["3"], "TAKE? €20"),
    ],
)
def test_a_spare_card_is_corrected_like_any_other(sit, touched, keys, spare, box_2):
    croupier = sit()
    for by_keypad in [False, True]:
        croupier.deal("TS TH 7D 9C 6D; stand; stand; KH; 4S")
        if by_keypad:
            croupier.press(f". 8 {keys}")
        else:
            touch(croupier, croupier.card_of("spare", 1), touched)
        expect(croupier.page.locator(".spare .card")).to_have_text(spare)
        assert croupier.orders()[2] == box_2


def test_the_same_value_again_asks_for_the_exact_card(sit, house_rules):
    lines = ("bet 1 10", "side 1 perfect-pairs 5", "KS 7D QH", "stand", "KH")
    croupier = sit(*lines, rules=house_rules('side_bets = ["perfect-pairs"]'))
    assert croupier.orders() == {1: "PAY €10, TAKE €5"}
    croupier.press(". 1 * 0")
    expect(croupier.sheet.get_by_role("heading")).to_have_text("Box 1, card 2 · Which exactly?")
    croupier.press("4 1")  # A king, of spades.
    assert croupier.orders() == {1: "PAY €10, PAY €125"}


def test_an_unread_card_is_named_from_its_hand_and_those_behind_it_follow(sit):
    croupier = sit(*TWO_BOXES, "TS TH 7D 6C 2D", "?", "5S")
    touch(croupier, croupier.card_of(1, 3), (CHANGE, "10"))
    assert (croupier.hands(1), croupier.hands(2)) == ("T 6 T", "T 2 5")


def test_the_hole_card_stays_hidden_when_the_dealers_hand_is_corrected(sit):
    croupier = sit("bet 1 10", "9S 6H 9D KC", rules="american")
    touch(croupier, croupier.card_of(0, 1), (CHANGE, "8"))
    expect(croupier.page.locator("#dealer-cards .card")).to_have_text(["8", ""])
    croupier.press("Enter")
    assert croupier.orders() == {1: "PUSH"}


def test_a_bust_stake_that_was_taken_by_mistake_is_to_be_given_back(sit):
    croupier = sit(*TWO_BOXES, "TS TH 7D 6C 9D", "KS")
    croupier.press(". 1 * 3")
    expect(croupier.box(1)).to_contain_text("If the box is €10 down: give €10")


def test_a_forbidden_split_that_lies_on_the_table_is_settled_and_reported(sit):
    croupier = sit(*TWO_BOXES, "TS TH 7D 2C 9D")
    touch(croupier, croupier.card_of(1, 1), "Split")
    expect(croupier.strip).to_contain_text("It is settled as it lies. Tell the supervisor.")
    croupier.happens("9S", "stand", "TC", "stand", "stand", "KH")
    assert croupier.orders() == {1: "PAY €10, TAKE €10", 2: "PAY €20"}


def test_the_days_report_has_the_corrected_amounts(serve, page):
    served = serve()
    croupier = Croupier(page, served.url, served.table).arrive()
    for name, by_keypad in [
        ("a missed hit", False),
        ("a double not keyed", True),
        ("a misread last card", True),
    ]:
        croupier.deal(SLIPS[name].played, SLIPS[name].rest)
        correct(croupier, SLIPS[name], by_keypad)
    croupier.deal("TS TH 7D 2C 4D; 5S; stand; 4H; stand; KH; holds 1 TS 2C; next")
    croupier.touch(croupier.answer("story"))  # Box 2 had the 5, and bust.
    assert served.house.pit.catch_up(60)
    page.goto(f"{served.url}/pit/reports?lang=en")
    # The players are up by 30, 40 and 10, and then down by 30.
    expect(page.locator(".cards-result")).to_contain_text("−€50.00")


def test_a_key_that_nothing_shows_does_not_work_the_panel_that_has_closed(sit):
    croupier = sit(*TWO_BOXES, "TS TH 7D 6C 5D", "4S", "stand", "KH")
    croupier.press(". 1 * 9")
    expect(croupier.strip).to_contain_text("Which is on the table?")
    croupier.press("3 2")
    expect(croupier.strip).not_to_contain_text("Which is on the table?")
    assert (croupier.hands(1), croupier.hands(2)) == ("T 6 9", "T 5 4")
