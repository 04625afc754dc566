"""Every correction takes at most two touches, or three where a card must be named."""

import pytest
from playwright.sync_api import expect

from tests.web.table.display.scenes import TWO_BOXES

DEALT = (*TWO_BOXES, "TS 5H 7D 2C 4D")  # Box 1 has 12 and box 2 has 9, against a 7.


@pytest.mark.parametrize(
    ("lines", "card", "touches", "box_1", "box_2"),
    [
        pytest.param(DEALT, 4, ["8"], "T 8", "5 4", id="misread card"),
        pytest.param(
            (*TWO_BOXES, "TS 5H 7D 4D"), 4, ["Missed a card before it", "2"], "T 2", "5 4", id="missed card"
        ),
        pytest.param((*TWO_BOXES, "TS 5H 9S 7D 2C 4D"), 3, ["No such card"], "T 2", "5 4", id="phantom card"),
        pytest.param((*DEALT, "3S"), 6, ["Box 1 had stood"], "T 2", "5 4 3", id="stand forgotten"),
        pytest.param(
            (*DEALT, "2S AS AH 2D AD AC"),
            6,
            ["Box 1 had stood"],
            "T 2",
            "5 4 2 A A 2 A A",
            id="five cards later",
        ),
        pytest.param((*DEALT, "3S 2H"), 6, ["Box 1 had doubled"], "T 2 3", "5 4 2", id="double forgotten"),
        pytest.param(
            (*TWO_BOXES, "8S 5H 7D 8C 4D 3S"), 6, ["Box 1 had split"], "8 3 | 8", "5 4", id="split forgotten"
        ),
        pytest.param(
            (*TWO_BOXES, "AS 5H 7D 4C 4D 6S 3H"),
            7,
            ["Box 1 took it on 21"],
            "A 4 6 3",
            "5 4",
            id="hit on soft 21",
        ),
        pytest.param((*DEALT, "3S"), 6, ["Drawn by mistake"], "T 2", "5 4", id="drawn by mistake"),
        pytest.param((*DEALT, "3S"), 6, ["Exposed"], "T 2", "5 4", id="exposed"),
    ],
)
def test_a_card_is_corrected_from_the_card_itself(sit, lines, card, touches, box_1, box_2):
    croupier = sit(*lines)
    for target in [croupier.card(card), *touches]:
        croupier.touch(target)
    assert (croupier.hands(1), croupier.hands(2)) == (box_1, box_2)
    assert croupier.touches <= (3 if touches[-1].isdigit() else 2)
    expect(croupier.sheet).to_be_hidden()


@pytest.mark.parametrize(
    ("lines", "touch", "shown"),
    [
        pytest.param(DEALT, "50", "1€50", id="wrong stake"),
        pytest.param(("play 1", "TS 7D 2C"), "50", "1€50", id="forgotten stake"),
        pytest.param(
            ("bet 1 10", "TS AD 9C", "stand", "7H"), "Had insured", "1€10insured", id="forgotten insurance"
        ),
        pytest.param(("bet 1 10", "TS AD 9C", "insure 1"), "Not insured", "1€10", id="wrong insurance"),
        pytest.param((*TWO_BOXES, "TS 7D 2C"), "Not in play", "1", id="box not in play"),
    ],
)
def test_a_wager_is_corrected_from_its_box(sit, lines, touch, shown):
    croupier = sit(*lines)
    croupier.touch(croupier.spot(1))
    croupier.touch(touch)
    expect(croupier.spot(1)).to_have_text(shown)
    assert croupier.touches == 2


@pytest.mark.parametrize(("wager", "mark"), [("Bet behind", "+1 behind"), ("Hyper 20", "+1 side")])
def test_a_forgotten_bet_behind_or_side_bet_takes_two_touches(sit, house_rules, wager, mark):
    croupier = sit(*DEALT, rules=house_rules('side_bets = ["perfect-pairs", "hyper"]'))
    croupier.touch(croupier.spot(1))
    croupier.touch(croupier.sheet.get_by_role("group", name=wager).get_by_text("15", exact=True))
    expect(croupier.spot(1)).to_contain_text(mark)
    box = croupier.view["boxes"][0]
    assert [each["stake"] for each in box["bettors"] + box["sides"]] == [1000, 1500]


def test_a_stake_given_after_the_result_is_paid(sit):
    croupier = sit("play 1", "TS 8D TC", "stand", "KH")
    croupier.touch(croupier.spot(1))
    croupier.touch(croupier.sheet.locator('[data-code="stake"]').get_by_role("button", name="25", exact=True))
    assert croupier.slips(1)[0].startswith("PAY ×1 €25")


def test_a_correction_can_be_keyed(sit):
    croupier = sit(*DEALT)
    croupier.press(". / 8")  # Correct, the card before the last, is an 8.
    assert croupier.hands(1) == "T 8"


def test_an_unread_card_is_named_by_one_key(sit):
    croupier = sit(*TWO_BOXES, "TS 5H 7D ? 4D")
    expect(croupier.strip).to_contain_text("Card 4 was not read")
    croupier.press("6")
    assert croupier.hands(1) == "T 6"
    expect(croupier.strip.locator(".question")).to_have_count(0)


def test_the_suit_is_asked_only_where_money_depends_on_it(sit, house_rules):
    lines = ("bet 1 10", "side 1 perfect-pairs 5", "9S 7D ?")
    croupier = sit(*lines, rules=house_rules('side_bets = ["perfect-pairs"]'))
    croupier.press("9")
    croupier.touch("9 of spades")
    croupier.happens("stand", "KH")
    assert any("×25 €125" in slip for slip in croupier.slips(1))


def test_a_forgotten_double_is_asked_about_and_its_payout_shows_as_doubtful(sit):
    croupier = sit("bet 1 10", "6S 7D 5C 9H", "stand", "KH")
    expect(croupier.strip).to_contain_text("Box 1: doubled?")
    assert croupier.slips(1)[0].startswith("PAY? ×1")
    croupier.press("+")
    assert croupier.slips(1)[0].startswith("PAY ×2 €20")


def test_who_insured_is_asked_on_a_dealer_blackjack(sit):
    croupier = sit(*TWO_BOXES, "TS 9H AD TC 9D", "stand", "stand", "KH")
    expect(croupier.strip).to_contain_text("Who insured?")
    croupier.press("5 2")  # No box 5, and no card either.
    assert croupier.view["spare"] == []
    assert any(slip.startswith("Insurance PAY") for slip in croupier.slips(2))


def test_what_a_fix_moved_is_shown_before_the_payouts(sit):
    croupier = sit(*TWO_BOXES, "TS TH 7D 6C 4D", "5S", "4H", "stand", "KH")
    croupier.happens("fix 6 AS")  # Box 1 has 17 and so took the 4 as well.
    expect(croupier.strip).to_contain_text("Box 2 › Box 1")
    croupier.happens("stand 2", "KH")
    assert croupier.view["settlement"]
    expect(croupier.page.locator(".order, .slip")).to_have_count(0)
    croupier.press("Enter")
    assert croupier.slips(1)[0].startswith("PAY")


def test_a_card_placed_on_the_wrong_box_is_moved_in_two_touches(sit):
    croupier = sit(*DEALT, "3S@2")
    croupier.touch(croupier.card(6))
    croupier.touch("Box 1")
    assert (croupier.hands(1), croupier.hands(2)) == ("T 2 3", "5 4")


def test_an_irregularity_shows_its_remedy(sit):
    croupier = sit("bet 1 10", "TS 7D 9C", "stand", "KH", "3S")
    expect(croupier.strip).to_contain_text("Burn it. The total and the payouts stand.")


def test_a_correction_in_hand_is_dropped_when_the_next_round_opens(sit):
    croupier = sit(*DEALT)
    croupier.touch(croupier.card(1))
    croupier.happens("abandon", "bet 1 10", "3S")
    expect(croupier.sheet).to_be_hidden()
