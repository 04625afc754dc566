import pytest
from playwright.sync_api import expect

from tests.web.table.display.scenes import SETTLED, TWO_BOXES


def test_a_full_round_by_keypad_alone(sit):
    croupier = sit()
    croupier.press("* 2 5 Enter")  # Boxes 2 and 5 play.
    croupier.press("8 6 7 8 5")
    expect(croupier.prompt).to_have_text("Box 2: 16")
    croupier.press("/ 0 Enter 9 Enter + 0")
    expect(croupier.prompt).to_have_text("Dealer 7: DRAW")
    croupier.press("5 - 0")
    expect(croupier.prompt).to_have_text("Dealer 17: STAND")
    assert croupier.hands(2) == "8 T | 8 9"
    assert sorted(croupier.slips(2)) == ["Hand 1 PAY ×1", "Hand 2 PUSH"]
    assert croupier.slips(5) == ["PAY ×2"]


def test_a_full_round_by_touch_alone(sit):
    croupier = sit()
    for box, stake in [(1, "25"), (7, "10")]:
        croupier.touch(croupier.spot(box))
        croupier.touch(stake)
    for target in ["A", "9", "6", "10", "5"]:
        croupier.touch(target)
    expect(croupier.prompt).to_have_text("Box 7: 14")
    for target in ["Stand", "10"]:
        croupier.touch(target)
    expect(croupier.prompt).to_have_text("Dealer 16: DRAW")
    croupier.touch("2")
    assert croupier.slips(1)[0].startswith("PAY ×1.5 €37.50")
    assert croupier.slips(7) == ["TAKE ×1 €10"]


def test_a_stake_can_be_typed_on_the_keypad(sit):
    croupier = sit()
    croupier.press(". 3 + 1 1 . 5 Enter")
    expect(croupier.spot(3)).to_contain_text("€11.50")


def test_insurance_is_one_key_for_the_box_in_turn(sit):
    croupier = sit(*TWO_BOXES, "9S 9H AD 9C 9D")
    croupier.press("*")
    expect(croupier.spot(1)).to_contain_text("insured")
    expect(croupier.spot(2)).not_to_contain_text("insured")


def insured(croupier):
    return [box["box"] for box in croupier.view["boxes"] if any(each["insured"] for each in box["bettors"])]


def test_with_a_reader_a_boxs_digit_insures_it_until_play_begins(sit):
    croupier = sit(*TWO_BOXES, "bet 3 10", "9S 9H 4H AD 9C 9D 5H").attach_shoe()
    expect(croupier.box(2).locator("kbd")).to_have_text("2")
    croupier.press("2 Enter 3")
    assert (insured(croupier), croupier.hands(2)) == ([2], "9 9 3")


def test_before_the_peek_a_boxs_digit_insures_it(sit):
    croupier = sit(*TWO_BOXES, "9S 9H AD 9C 9D 5C", rules="american")
    croupier.press("2 Enter")  # Enter is the peek, and stands nobody.
    assert insured(croupier) == [2]
    expect(croupier.prompt).to_have_text("Box 1: 18")


def test_with_no_reader_the_digits_stay_cards_under_an_ace(sit):
    croupier = sit(*TWO_BOXES, "4S 9H AD 5C 9D")
    croupier.press("2")
    assert (insured(croupier), croupier.hands(1)) == ([], "4 5 2")


def test_even_money_is_one_key(sit):
    croupier = sit("bet 1 10", "AS AD KC")
    croupier.press("*")
    assert insured(croupier) == [1]


def test_insurance_is_on_the_keypad_where_surrender_has_its_key(sit, house_rules):
    croupier = sit(*TWO_BOXES, "TS 9H AD 6C 9D", rules=house_rules('surrender = "late"'))
    croupier.press("* . / 2")
    assert (croupier.view["boxes"][0]["hands"][0]["state"], insured(croupier)) == ("surrendered", [2])


def test_surrender_is_one_key(sit, house_rules):
    croupier = sit("bet 1 10", "TS TH 6D", rules=house_rules('surrender = "not-against-ace"'))
    croupier.press("*")
    assert "×0.5 €5" in croupier.slips(1)[0]


@pytest.mark.parametrize(("card", "slip"), [("KH", "Insurance PAY 2 to 1 €10"), ("8H", "Insurance TAKE €5")])
def test_insurance_is_shown_against_its_own_stake(sit, card, slip):
    croupier = sit("bet 1 10", "TS AD TC", "insure 1", "stand", card)
    assert [each for each in croupier.slips(1) if each.startswith(slip)] != []


@pytest.mark.parametrize(("key", "name"), [("+", "Double"), ("/", "Split")])
def test_a_forbidden_double_or_split_looks_refused_and_is_recorded(sit, key, name):
    croupier = sit("bet 1 10", "TS 7D 2C", rules="italian")
    expect(croupier.page.locator(".keys .refused", has_text=name)).to_be_enabled()
    croupier.press(key)
    expect(croupier.strip).to_contain_text(f"Box 1 · {name} was refused")
    assert [alert["kind"] for alert in croupier.view["alerts"]] == ["illegal_action"]
    expect(croupier.prompt).to_have_text("Box 1: 12")


def test_keys_and_stakes_work_while_the_table_is_paused(sit):
    croupier = sit("table paused")
    croupier.press("* 1 Enter")
    croupier.touch(croupier.spot(1))
    croupier.touch("25")
    croupier.press("Enter 6 7 5")  # Enter ends a pause between rounds.
    croupier.happens("table paused")
    croupier.press("+")
    croupier.happens("table open", "9S", "KH")
    assert croupier.orders() == {1: "PAY €50"}


def test_enter_stands_a_hand_while_the_table_is_paused(sit):
    croupier = sit(*TWO_BOXES, "TS 9H 7D 8C 9D", "table paused")
    croupier.press("Enter")
    croupier.happens("table open")
    expect(croupier.prompt).to_have_text("Box 2: 18")


def test_box_1_lies_at_the_dealers_left(sit):
    croupier = sit()
    lefts = [croupier.box(number).bounding_box()["x"] for number in range(1, 8)]
    assert lefts == sorted(lefts)


def test_a_bust_is_marked_to_be_taken_at_once(sit):
    croupier = sit(*TWO_BOXES, "TS 9H 7D 6C 9D", "KS")
    expect(croupier.page.get_by_text("Box 1 bust: take now")).to_be_visible()
    expect(croupier.prompt).to_have_text("Box 2: 18")


def test_the_settlement_is_listed_in_order_and_stays_until_the_next_deal(sit):
    croupier = sit(*SETTLED)
    order = croupier.page.locator(".order li")
    expect(order).to_have_text(["Take 6", "Push 4", "Pay 3 · 1"])
    croupier.touch("Next round")
    expect(croupier.spot(3)).to_contain_text("In play")
    expect(order).to_have_count(3)
    croupier.happens("2S")
    expect(order).to_have_count(0)


def test_each_bettor_gets_chips_and_sees_the_rounding(sit):
    holder, behind = sit(*SETTLED).box(1).locator(".share").all()
    expect(holder.locator(".amount")).to_have_text("€11")
    expect(holder.locator(".chip-stack")).to_have_text(["10", "1"])
    expect(holder.locator(".rounding")).to_have_text("rounded -€0.25")
    expect(behind.locator(".amount")).to_have_text("€37.50")


def test_the_display_speaks_the_trades_french_and_italian(sit):
    croupier = sit(*SETTLED)
    croupier.arrive("fr")
    expect(croupier.prompt).to_have_text("Banque 18 : RESTE")
    expect(croupier.box(1)).to_contain_text("37,50 €")
    expect(croupier.page.locator("#rules-in-force")).to_contain_text("Blackjack paie 3:2")
    croupier.arrive("it")
    expect(croupier.prompt).to_have_text("Banco 18: STA")


def test_the_hole_card_is_not_on_the_page(sit):
    croupier = sit("bet 1 10", "9S 6H 9D KC", rules="american")
    expect(croupier.page.locator("#dealer-cards .card")).to_have_text(["6", ""])
    assert "King of clubs" not in croupier.page.content()


@pytest.mark.parametrize(("hole", "rules"), [("", "montmartre"), ("5C", "american")])
def test_once_all_have_insured_a_boxs_digit_still_deals_no_card(sit, hole, rules):
    croupier = sit(*TWO_BOXES, f"9S 9H AD 9C 9D {hole}", rules=rules).attach_shoe()
    expect(croupier.prompt).to_have_text("Insurance?")
    croupier.press("1 2 2")
    expect(croupier.toast).to_contain_text("Key 2 ignored")
    assert (insured(croupier), croupier.hands(1), croupier.hands(2)) == ([1, 2], "9 9", "9 9")


def test_under_an_ace_the_prompt_calls_insurance_until_the_first_player_acts(sit, page):
    croupier = sit(*TWO_BOXES, "9S 9H AD 9C 9D")
    expect(page.locator("#prompt p")).to_have_text(["Insurance?", "Then: Box 1: 18"])
    croupier.press("Enter")
    expect(croupier.prompt).to_have_text("Box 2: 18")


@pytest.mark.parametrize(
    ("house", "keys"), [("when-needed", "Enter * 2"), ("when-needed", "* 2"), ("all", "* 2")]
)
def test_one_enter_too_many_does_not_bring_back_a_box_that_was_removed(sit, house_rules, house, keys):
    croupier = sit(
        *TWO_BOXES, "TS TH 7D 9C 9D", "stand", "stand", "KH", rules=house_rules(f'stakes = "{house}"')
    )
    croupier.press(f"{keys} Enter Enter Enter")
    assert [box["box"] for box in croupier.view["boxes"] if box["in_play"]] == [1]


@pytest.mark.parametrize(
    "asked", ["6S TH 7D 5C 9D; 9S; stand", "6S TH 7D 5C 9D; 9S; gap; stand"], ids=["hint", "doubt"]
)
def test_a_corrections_keys_are_the_same_with_a_question_up(sit, asked):
    croupier = sit()
    croupier.deal(asked)
    expect(croupier.strip.locator(".question")).to_be_visible()
    croupier.press(". 2 2")
    assert (croupier.hands(1), croupier.hands(2)) == ("6 5 9", "T 9 2")
    assert not croupier.view["boxes"][0]["hands"][0]["doubled"]


def test_chips_are_pictured_only_where_there_is_arithmetic(sit):
    croupier = sit("bet 1 35", "bet 2 35", "AS TH 7D KC 9D", "stand", "KH")
    assert (croupier.box(1).locator(".chip").all_inner_texts(), croupier.slips(2)) == (
        ["50", "2", "0.5"],
        ["PAY ×1 €35"],
    )


def test_even_money_taken_by_a_bettor_behind_is_paid_once_over(sit):
    croupier = sit("bet 1 10", "behind 1 25", "AS AD KC", "even 1/2", "KH")
    assert croupier.slips(1) == ["PUSH Holder", "PAY ×1 Behind 1 €25"]
