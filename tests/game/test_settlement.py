import pytest

from assistant.game import settlement
from assistant.game.sidebets import PAYTABLES
from tests.game.helpers import Play

SPLITS = {
    "two live, one doubled": "8S KD 8H; split; 2C; double; 9D; JC; stand",
    "one doubled, one bust": "8S KD 8H; split; 2C; double; 9D; 7C QD",
    "two live, one bust": "8S KD 8H; split; 8C; split; JC; stand; QC; stand; 7C QD",
}
LOSSES = {"all": (30, 30, 30), "obbo": (20, 20, 30), "bb+1": (10, 20, 20), "original": (10, 10, 10)}
ALL_BETS = ["perfect-pairs", "21+3", "lucky-ladies", "hyper"]


@pytest.mark.parametrize("takes", LOSSES)
def test_what_a_dealer_blackjack_takes(takes):
    nets = [Play(f"bet 1 10; {log}; AS", dealer_blackjack_takes=takes).nets for log in SPLITS.values()]
    assert nets == [[f"-{loss}.00"] for loss in LOSSES[takes]]


@pytest.mark.parametrize(("rounding", "amount", "shown"), [("down", 1100, -25), ("up", 1150, 25)])
def test_each_wager_is_rounded_by_itself_and_broken_into_chips(rounding, amount, shown):
    (step,) = Play("bet 1 7.50; behind 1 7.50; AS 7D KH", rounding=rounding).view["settlement"]
    assert (step["action"], step["amount"], step["multiple"]) == ("pay", 2 * amount, 1.5)
    for bettor in step["bettors"]:
        assert (sum(chip * count for chip, count in bettor["chips"]), bettor["rounding"]) == (amount, shown)


def test_half_stakes_are_lost_to_the_cent():
    assert Play("bet 1 7.50; JS AD 9H; insure 1; stand; 8C").nets == ["-3.75"]
    assert Play("bet 1 7.50; behind 1 5; JS 9D 6H; surrender", surrender="late").nets == ["-6.25"]


def test_a_late_surrender_loses_all_to_a_blackjack():
    assert Play("bet 1 10; JS KD 6H; surrender; AC", surrender="late").nets == ["-10.00"]


def test_insurance_is_each_bettors_own():
    log = "bet 1 10; behind 1 20; JS AD 9H; insure {}; stand; KC"
    assert (Play(log.format("1")).nets, Play(log.format("1/2")).nets) == (["-20.00"], ["-10.00"])


@pytest.mark.parametrize("line", ["even 1", "insure 1"])
@pytest.mark.parametrize("card", ["KC", "5C"])
def test_even_money_is_an_insured_blackjack(line, card):
    assert Play(f"bet 1 10; AS AD KH; {line}; {card}").nets == ["10.00"]


def test_a_bettor_behind_may_decline_a_double():
    assert Play("bet 1 10; behind 1 20; 6S 6D 5H; double; decline 1/2; 9C; JS 2C").nets == ["40.00"]


def test_a_bettor_who_declines_a_split_stays_on_the_first_hand():
    play = Play("bet 1 10; behind 1 20; 9S 8D 9H; split; decline 1/2; KC; stand; 8C; stand; JS")
    assert play.nets == ["20.00"]


@pytest.mark.parametrize(
    ("bet", "cards", "multiple"),
    [
        ("perfect-pairs", "7H 9D 7H", 25),
        ("perfect-pairs", "7H 9D 7D", 12),
        ("perfect-pairs", "7H 9D 7S", 6),
        ("perfect-pairs", "KH 9D QH", -1),
        ("21+3", "QH KD AS", 9),
        ("21+3", "KH AD 2S", -1),
        ("21+3", "2H 9H KH", 9),
        ("lucky-ladies", "QH 9D QH", 125),
        ("lucky-ladies", "KS 9D KS", 19),
        ("lucky-ladies", "AS 9D 9S", 9),
        ("lucky-ladies", "AS 9D 9H", 4),
    ],
)
def test_side_bets_pay_by_their_tables(bet, cards, multiple):
    play = Play(f"bet 1 10; side 1 {bet} 5; {cards}; stand 1; 9C", side_bets=ALL_BETS)
    assert [step["multiple"] for step in play.view["settlement"] if step["wager"] == bet] == [multiple]


def test_a_side_bet_is_judged_on_the_cards_before_a_split_by_the_houses_table():
    rules = {"side_bets": ALL_BETS, "paytables": {"perfect-pairs": {"same-suit": 30}}}
    assert Play("bet 1 10; side 1 perfect-pairs 1; AS 9D AS; split; 8C 8H; KD", **rules).nets == ["30.00"]


def test_hyper_bets_are_taken_first_and_paid_last_and_each_step_starts_at_the_last_box():
    stakes = "bet 1 10; bet 2 10; bet 3 10; bet 4 10; side 1 hyper-17 5; side 4 hyper-18 5"
    play = Play(f"{stakes}; KS KH KD KC 8D 7S JH 6D JC; stand; stand; stand; stand; QS", side_bets=ALL_BETS)
    assert [(step["action"], step["box"], step["wager"]) for step in play.view["settlement"]] == [
        ("take", 1, "hyper-17"),
        ("take", 3, "main"),
        ("take", 1, "main"),
        ("pay", 4, "main"),
        ("pay", 2, "main"),
        ("pay", 4, "hyper-18"),
    ]


def test_the_payouts_stay_in_view_until_the_next_deal():
    play = Play("bet 1 10; AS 7D KH; bet 1 20")
    assert (play.view["settlement"][0]["amount"], play.view["settlement_round"]) == (1500, 1)
    assert play.then("2S").view["settlement"] == []


def test_a_bust_is_marked_to_be_taken_at_once():
    assert Play("bet 1 10; bet 2 10; JS 2C 7D 6H 3S; KD").view["boxes"][0]["hands"][0]["take_now"]


def test_another_bet_may_have_a_prize_named_as_one_of_lucky_ladies(monkeypatch):
    monkeypatch.setitem(PAYTABLES["perfect-pairs"], "queens", 50)
    monkeypatch.setattr(settlement, "possible_prizes", lambda bet, faces: {"queens"})
    play = Play("bet 1 10; side 1 perfect-pairs 1; QS KD QH; stand; AS", side_bets=ALL_BETS)
    assert play.nets == ["40.00"]
