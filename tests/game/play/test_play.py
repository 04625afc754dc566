import pytest

from tests.game.helpers import Play

TWO = "bet 1 10; bet 2 10; "


def test_the_deal_goes_round_the_boxes_from_the_left_with_one_card_for_the_dealer():
    play = Play("bet 5 10; bet 2 10; 2S 3S 4S 5S 6S")
    assert (play.hands, play.dealer) == (["2S 5S", "3S 6S"], "4S")


@pytest.mark.parametrize(("hits", "dealer", "net"), [(False, "6D AC", "10.00"), (True, "6D AC 3S", "-10.00")])
def test_soft_17_is_the_houses_choice(hits, dealer, net):
    play = Play("bet 1 10; JS 6D 9H; stand; AC 3S", dealer_hits_soft_17=hits)
    assert (play.dealer, play.nets) == (dealer, [net])


def test_a_hand_ends_by_itself_at_soft_21():
    assert Play("bet 1 10; AS 9D 4H; 6C; QD").nets == ["10.00"]


def test_the_second_card_of_a_pair_starts_a_hand_just_after_the_first():
    play = Play("bet 1 10; 9S 5D 9H; split; 9C; split; 2C; double; 8C; JD; stand; 7H; stand; KD 3C")
    assert (play.hands, play.nets) == (["9S 2C 8C", "9C JD", "9H 7H"], ["20.00"])
    assert play.report["boxes"][0]["multiple"] == 2


@pytest.mark.parametrize(
    ("log", "rules"),
    [
        ("4S 5D 4H; double", {"extends": "italian"}),
        ("5S 5D 4H; double", {"double_on": "10-11"}),
        ("AS 5D 8H; double", {"extends": "italian"}),
        ("2S 5D 3H; 4C; double", {}),
        ("5S 5D 5H; split; 6C; double", {"double_after_split": False}),
        ("9S 5D TH; split", {}),
        ("8S 5D 8H; split; 8C; split", {"max_hands": 2}),
        ("8S 5D 8H; split; stand", {}),
        ("6S 5D 5H; double; stand", {}),
        ("AS 5D AH; split; AC; double", {"resplit_aces": True}),
        ("JS 9D 6H; surrender", {}),
        ("JS AD 6H; surrender", {"surrender": "not-against-ace"}),
        ("8S 9D 8H; split; 8C; surrender", {"surrender": "late"}),
        ("JS KD 6H; insure 1", {}),
        ("JS AD 6H; insure 1", {"insurance": False}),
        ("JS AD 6H; insure 1; insure 1", {}),
        ("JS AD 6H; insure 2", {}),
        ("JS AD 6H; stand; 2C; insure 1", {}),
        ("JS AD 6H; even 1", {}),
        ("JS; stand", {}),
        ("JS; behind 1 10", {}),
        ("JS; stake 4 10", {}),
        ("JS; fix 2 AS", {}),
        ("side 1 21+3 5", {}),
    ],
)
def test_a_line_at_the_wrong_moment_changes_nothing_and_is_flagged(log, rules):
    earlier, _, last = f"bet 1 10; {log}".rpartition(";")
    play = Play(earlier, **rules)
    before = play.report["boxes"]
    assert (play.then(last).alerts, play.report["boxes"]) == (["illegal_action"], before)
    assert play.then("undo").alerts == []


def test_soft_totals_may_double_as_hard():
    play = Play("bet 1 10; AS 5D 8H; double; 2C; KD 7C", extends="italian", double_soft_as_hard=True)
    assert (play.nets, play.alerts) == (["20.00"], [])


def test_a_card_stands_a_split_ace_that_could_split_again():
    assert Play("bet 1 10; AS 7D AH; split; AC 9S KD", resplit_aces=True).hands == ["AS AC", "AH 9S"]


def test_a_stand_for_a_finished_box_is_ignored_but_one_out_of_turn_is_not():
    assert Play(TWO + "AS 5C 9D KH 6S; stand 1").alerts == []
    assert Play(TWO + "9S 5C 9D KH 6S; stand 2").alerts == ["illegal_action"]


@pytest.mark.parametrize(
    ("log", "rules", "drawn"),
    [
        ("AS 9D KH", {}, 0),
        ("AS QD KH", {}, 1),
        ("JS AD 6H; 9C", {}, 0),
        ("JS AD 6H; insure 1; 9C", {}, 1),
        ("JS KD 6H; surrender", {"surrender": "late"}, 1),
        ("JS KD 6H; surrender", {"surrender": "not-against-ace"}, 0),
        ("JS KD 2H; double; QC", {"dealer_blackjack_takes": "original"}, 1),
        ("JS KD 2H; double; QC", {"dealer_blackjack_takes": "obbo"}, 0),
        ("side 1 lucky-ladies 5; QH KD QH; 5C", {"side_bets": ["lucky-ladies"]}, 1),
        ("side 1 hyper-17 5; AS KD KH", {"side_bets": ["hyper"]}, 4),
    ],
)
def test_the_dealer_draws_only_as_far_as_something_depends_on_it(log, rules, drawn):
    play = Play(f"bet 1 10; {log}", **rules).then("2S 2H 2D 2C 3S")
    assert len(play.dealer.split()) == 1 + drawn
    assert play.alerts == ["dealer_overdraw"] * (5 - drawn)


def test_a_second_bet_replaces_the_first_and_the_next_round_has_only_its_own_stakes():
    play = Play(TWO + "bet 1 20; AS AC 7D KH KC")
    assert play.nets == ["30.00", "15.00"]
    (box,) = play.then("play 2; AS 7D KH").report["boxes"]
    assert (box["box"], box["net"], box["multiple"]) == (2, None, 1.5)


def test_repeated_stakes_are_unconfirmed_until_touched():
    play = Play(TWO + "behind 2 5; AS AC 7D KH KC; repeat; AS AC 7D KH KC")
    assert (play.nets, play.report["staked_confirmed"]) == (["15.00", "22.50"], 0)
    assert play.then("stake 1 20").report["staked_confirmed"] == 2000
    assert play.then("confirm").report["staked_confirmed"] == play.report["staked"] == 3500


def test_named_burns_count_towards_the_rule_and_a_placed_card_cancels_the_rest():
    assert Play("shuffle; burn 2S 3S; bet 1 10; 4S 5S 6S AS 7D KH").hands == ["AS KH"]
    assert Play("shuffle; bet 1 10; 4S AS@1 7D KH").hands == ["AS KH"]


def test_a_round_goes_on_through_a_shuffle():
    play = Play("bet 1 10; KS 7D 9H; empty", decks=1, burn=1)
    assert play.view["prompt"] == {"code": "shuffle"}
    assert (play.then("shuffle; 2C; stand; KS").dealer, play.alerts) == ("7D KS", [])
