"""Correcting wagers, and naming cards."""

import pytest
from playwright.sync_api import expect

from tests.web.table.display.scenes import TWO_BOXES

DEALT = (*TWO_BOXES, "TS 5H 7D 2C 4D")  # Box 1 has 12 and box 2 has 9, against a 7.


@pytest.mark.parametrize(
    ("lines", "touch", "shown"),
    [
        pytest.param(DEALT, "50", "1€50", id="wrong stake"),
        pytest.param(("play 1", "TS 7D 2C"), "50", "1€50", id="forgotten stake"),
        pytest.param(
            ("bet 1 10", "TS AD 9C", "stand", "7H"), "Had insured", "1€10insured", id="forgotten insurance"
        ),
        pytest.param(("bet 1 10", "TS AD 9C", "insure 1"), "Not insured", "1€10", id="wrong insurance"),
        pytest.param(TWO_BOXES, "Not in play", "1", id="box not in play"),
    ],
)
def test_a_wager_is_corrected_from_its_box(sit, lines, touch, shown):
    croupier = sit(*lines)
    croupier.touch(croupier.spot(1))
    croupier.touch(touch)
    expect(croupier.spot(1)).to_have_text(shown)
    assert croupier.touches == 2


@pytest.mark.parametrize(
    ("way", "mark"), [(["Bet behind"], "+1 behind"), (["Side bet", "Hyper 20"], "+1 side")]
)
def test_a_forgotten_bet_behind_or_side_bet_is_added_from_its_box(sit, house_rules, way, mark):
    croupier = sit(*DEALT, rules=house_rules('side_bets = ["perfect-pairs", "hyper"]'))
    for target in [croupier.spot(1), *way, "15"]:
        croupier.touch(target)
    expect(croupier.spot(1)).to_contain_text(mark)
    box = croupier.view["boxes"][0]
    assert [each["stake"] for each in box["bettors"] + box["sides"]] == [1000, 1500]


def test_a_stake_given_after_the_result_is_paid(sit):
    croupier = sit("play 1", "TS 8D TC", "stand", "KH")
    croupier.touch(croupier.spot(1))
    croupier.touch("25")
    assert croupier.slips(1)[0].startswith("PAY ×1 €25")


def test_an_unread_card_is_named_by_one_key(sit):
    croupier = sit(*TWO_BOXES, "TS 5H 7D ? 4D")
    expect(croupier.strip).to_contain_text("Box 1, card 2 · Not read")
    croupier.press("6")
    assert croupier.hands(1) == "T 6"
    expect(croupier.strip.locator(".question")).to_have_count(0)


def test_the_suit_is_asked_only_where_money_depends_on_it(sit, house_rules):
    lines = ("bet 1 10", "side 1 perfect-pairs 5", "9S 7D ?")
    croupier = sit(*lines, rules=house_rules('side_bets = ["perfect-pairs"]'))
    croupier.press("9")
    expect(croupier.strip).to_contain_text("Box 1, card 2 · Which exactly?")
    croupier.touch("9 of spades")
    croupier.happens("stand", "KH")
    assert any("×25 €125" in slip for slip in croupier.slips(1))


def test_who_insured_is_asked_on_a_dealer_blackjack(sit):
    croupier = sit(*TWO_BOXES, "TS 9H AD TC 9D", "stand", "stand", "KH")
    expect(croupier.strip).to_contain_text("Who insured?")
    croupier.press("5 2")  # No box 5, and no card either.
    assert croupier.view["spare"] == []
    assert any(slip.startswith("Insurance PAY") for slip in croupier.slips(2))


def test_cards_that_a_correction_moved_are_outlined_and_hold_up_no_payout(sit):
    croupier = sit(*TWO_BOXES, "TS TH 7D 6C 4D", "5S", "4H", "stand", "KH")
    croupier.happens("fix 6 AS")  # Box 1 has 17 and so took the 4 as well.
    expect(croupier.strip).to_contain_text("Box 2 › Box 1")
    expect(croupier.box(1).locator(".card.moved")).to_have_text(["4"])
    assert croupier.orders() == {1: "PAY €10", 2: "TAKE €20"}


def test_an_irregularity_shows_its_remedy(sit):
    croupier = sit("bet 1 10", "TS 7D 9C", "stand", "KH", "3S")
    expect(croupier.strip).to_contain_text("Burn it. The total and the payouts stand.")


def test_a_correction_in_hand_is_dropped_when_the_next_round_opens(sit):
    croupier = sit(*DEALT)
    croupier.touch(croupier.card(1))
    croupier.happens("abandon", "bet 1 10", "3S")
    expect(croupier.sheet).to_be_hidden()


def test_a_pulled_stake_moves_no_card_and_a_box_is_redealt_only_once_the_hands_are_confirmed(sit):
    croupier = sit("sensed 1 10", "sensed 2 200", "sensed 3 100", "TS TD 9C TH 9S 6H 7D")

    def choose(box, label):
        croupier.touch(croupier.spot(box))
        croupier.touch(label)

    def hands():
        return [croupier.hands(box) for box in (1, 2, 3)]

    choose(3, "Stake was pulled")
    expect(croupier.strip).to_contain_text("Box 3 · €100 → €0")
    choose(3, "No cards were dealt here")
    expect(croupier.sheet.locator(".points")).to_contain_text(["126", "226", "Dealer9"])
    croupier.touch("No, change nothing")
    assert hands() == ["T 9", "T 6", "9 7"]
    choose(3, "No cards were dealt here")
    croupier.touch("Yes, they lie like this")
    assert hands()[:2] == ["T T 6", "T 9 7"]
    choose(3, "Cards were dealt here")
    expect(croupier.sheet.locator(".points")).to_contain_text(["119", "216", "316", "Dealer10"])
    croupier.touch("Yes, they lie like this")
    assert hands() == ["T 9", "T 6", "9 7"]


def test_star_types_the_stake_that_is_still_asked_after_next_round(sit):
    croupier = sit("play 1", "AS 7D KC", "carry")
    croupier.press("* 7 . 3 Enter")
    expect(croupier.toast).to_contain_text("In chips of")
    croupier.press("- - - 4 5 Enter")
    assert [box["box"] for box in croupier.view["boxes"] if box["in_play"]] == [1]
    assert "€67.50" in croupier.slips(1)[0]
    croupier.happens("sensed 1 20", "TS 6D TH", "stake 1 400")
    expect(croupier.strip).to_contain_text("Stake raised · Box 1 · €20 → €400")


def test_a_redeal_that_would_show_the_hole_card_warns_instead_of_showing_hands(sit, house_rules):
    croupier = sit(*TWO_BOXES, "TS 5H 7D 2C 4D 3S", rules=house_rules("hole_card = true"))
    croupier.touch(croupier.spot(2))
    croupier.touch("No cards were dealt here")
    expect(croupier.sheet).to_contain_text("the hole card would show")
    expect(croupier.sheet.locator(".picture")).to_have_count(0)
