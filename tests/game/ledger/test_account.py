"""Each amount is what is due less what has moved, and says what it takes to have moved."""

import pytest

from assistant.errors import BadInput
from assistant.game import parse
from tests.game.helpers import Play

WON = "bet 1 10; TS 7D 9H; stand; TD; "  # 19 against 17.
TAKEN = "bet 1 50; bet 2 20; JS JD 7D 4H 6S; 9H; "  # Box 1 is bust, and its 50 is taken.
BUST = TAKEN + "3C; stand; KS; "  # Box 2 then draws to 19, and the dealer has 17.


def cases(reckonings):
    """What is owed, in euros, by box and by what has moved."""
    return {(each["box"], each["moved"]["amount"] // 100): each["amount"] // 100 for each in reckonings}


def open_cases(play):
    """Each balance, and the others beside one that rests on a withdrawn result."""
    balances = play.view["balances"]
    return cases(balances), cases(other for each in balances for other in each["instead"])


def payouts(play):
    steps = play.view["settlement"]
    return [
        (step["box"], "taken" if step["cleared"] else step["action"], step["amount"] // 100) for step in steps
    ]


def test_many_rulings_leave_one_amount_a_box():
    play = Play(BUST + "bet 1 10; amend 1 fix 6 4S because a four; amend 1 stake 1 25 because a green chip")
    assert play.owed() == {1: 7500}  # 50 was taken, and 25 is due.
    assert play.then("amend 1 holds D 7D AS because an ace").owed() == {1: 5000}  # It is a push.


def test_a_debt_is_closed_once_and_a_later_ruling_counts_from_there():
    play = Play(BUST + "amend 1 fix 6 4S because a four; owed 1 1 collected")
    assert play.owed() == {1: 10000}
    assert play.then("owed 1 1 paid; owed 1 1 paid").owed() == {}
    assert play.report["debts_closed"] == [{"box": 1, "amount": 10000, "stakes": 0, "how": "paid"}]
    assert play.then("void 1 because a misdeal").owed() == {1: -5000, 2: -2000}


def test_the_balance_takes_the_place_of_the_payout_of_each_box_that_changed():
    view = Play(BUST + "amend 1 fix 6 4S because a four").view
    assert [(step["box"], step["action"]) for step in view["settlement"]] == [(2, "pay")]
    (balance,) = view["balances"]
    assert [balance["amount"], balance["due"]["amount"], balance["moved"]["amount"]] == [10000, 5000, -5000]


def test_a_void_in_mid_round_owes_back_the_bust_stake_alone():
    assert Play("bet 1 50; bet 2 20; JS JD 7D 4H 6S; 9H; void 1 because a misdeal").owed() == {1: 5000}


def test_completing_a_round_does_not_take_a_bust_stake_twice():
    play = Play("bet 1 50; bet 2 20; JS JD 7D 4H 9S; 9H; stand; bet 1 10; complete 1 KS because drawn late")
    assert play.owed() == {2: 2000}


def test_a_stake_that_was_never_keyed_is_owed_in_stakes_until_it_is_named():
    play = Play("play 1; JS 7D 6H; stand; KS; amend 1 holds 1 JS 6H 4D because the footage")
    assert [(each["amount"], each["stakes"]) for each in play.report["balances"]] == [(0, 2)]
    assert play.then("moved 1 1 0").report["balances"][0]["stakes"] == 1
    assert play.then("moved 1 1 -1x").report["balances"][0]["stakes"] == 2
    assert play.then("amend 1 stake 1 15 because the picture").owed() == {1: 3000}


@pytest.mark.parametrize(
    ("later", "owed"),
    [
        ("amend 1 holds 1 JS 6H because wrong footage", {}),
        ("amend 1 holds 1 JS 6H AD because a push", {}),
        ("amend 1 holds 1 JS 6H 4D+ because a double", {1: 1000}),
        ("amend 1 holds 1 JS 6H 9D+ because a double", {1: -1000}),
        ("amend 1 holds 1 JS 6H 4D+ because a double; owed 1 1 paid; void 1 because a misdeal", {}),
        (
            "amend 1 holds 1 JS 6H 4D+ because a double; owed 1 1 paid; amend 1 holds 1 JS 6H because no",
            {1: -1000},
        ),
    ],
)
def test_what_was_written_off_moved_no_chips_and_is_never_owed_back(later, owed):
    # The box's 10 was taken. A ruling makes it a win, and the 20 that it is then owed is written off.
    play = Play("bet 1 10; JS 7D 6H; stand; KS; amend 1 holds 1 JS 6H 4D because a hit; owed 1 1 written-off")
    assert play.owed() == {}
    assert play.then(later).owed() == owed


@pytest.mark.parametrize(
    ("then", "owed"),
    [
        ("void 1 because a misdeal", {1: -1000}),
        ("complete 1 9S because the next card", {1: -2000}),
        ("bet 1 10; complete 1 9S because the next card", {1: -2000}),
        ("sweep; complete 1 KS because the next card", {}),
        ("2C; void 1 because a misdeal", {1: -1000}),
    ],
)
def test_payouts_count_as_made_though_a_correction_then_left_the_dealer_short(then, owed):
    assert Play(f"bet 1 10; TS 7D 9H; stand; TD; holds D 7D 5D; {then}").owed() == owed


@pytest.mark.parametrize(
    ("hands", "written_off"),
    [(["JS 6H AD"], [1000]), (["JS 6H"], []), (["JS 6H 4D+"], [2000]), (["JS 6H AD", "JS 6H 4D"], [2000])],
)
def test_a_write_off_is_no_larger_than_the_debt_that_later_rulings_leave(hands, written_off):
    # 10 was taken. A win is owed 20, which is written off; a push would be owed 10, and a won double 30.
    play = Play("bet 1 10; JS 7D 6H; stand; KS; amend 1 holds 1 JS 6H 4D because a hit; owed 1 1 written-off")
    for hand in hands:
        play.then(f"amend 1 holds 1 {hand} because the footage")
    assert [debt["amount"] for debt in play.report["debts_closed"]] == written_off


def test_a_write_off_in_mid_round_goes_when_the_hand_is_bust_again():
    play = Play("bet 1 50; bet 2 20; JS JD 7D 4H 6S; 9H; amend 1 fix 6 4S because a four")
    play.then("owed 1 1 written-off; amend 1 fix 6 9H because a nine; stand; KS")
    assert (play.owed(), play.report["debts_closed"]) == ({}, [])


@pytest.mark.parametrize(
    ("then", "balance", "orders"),
    [
        ("", {(1, -50): 50}, []),
        ("stand; KS", {(1, -50): 100}, [(2, "pay", 20)]),
        ("stand; 3S KS", {(1, -50): 0}, [(2, "take", 20)]),  # The house already holds the stake that it wins.
        ("owed 1 1 paid; stand; KS", {}, [(2, "pay", 20), (1, "pay", 50)]),
        ("owed 1 1 paid; stand; 3S KS", {}, [(2, "take", 20), (1, "take", 50)]),
        ("moved 1 1 0; stand; KS", {}, [(2, "pay", 20), (1, "pay", 50)]),
        ("stand; KS; holds D 7D 3S KS", {(1, -50): 0}, [(2, "take", 20)]),
        ("amend 1 fix 6 9H because a nine; void 1 because a misdeal", {(1, -50): 50}, []),
    ],
)
def test_a_box_ruled_out_of_a_bust_gets_no_other_order_until_it_is_square(then, balance, orders):
    play = Play(f"{TAKEN}3C; amend 1 fix 6 4S because a four; {then}")
    assert (cases(play.view["balances"]), payouts(play)) == (balance, orders)


def test_a_hand_ruled_out_of_a_bust_that_doubles_and_busts_owes_its_second_stake():
    play = Play("bet 1 50; bet 2 20; JS JD 7D 2H 6S; KH; amend 1 holds 1 JS 2H ... because no card came")
    assert not play.then("double; QH").view["boxes"][0]["hands"][0]["take_now"]
    assert (play.then("stand; KS").owed(), payouts(play)) == ({1: -5000}, [(2, "take", 20)])


@pytest.mark.parametrize(
    ("then", "balance", "otherwise"),
    [
        ("abandon; void 1 because a misdeal", {(1, 10): -10}, {(1, 0): 0}),
        ("abandon; bet 1 10; complete 1 because it was whole", {(1, 10): 0}, {(1, 0): 10}),
        ("undo; void 1 because a misdeal", {(1, 10): -10}, {(1, 0): 0}),
        ("holds D 7D 5D; 2C; complete 1 6S because the dealer made 20", {(1, 10): -20}, {(1, 0): -10}),
        ("holds 1 TS 2H ... and D 7D; void 1 because a misdeal", {(1, 10): -10}, {(1, 0): 0}),
        (
            "holds 1 TS 2H ... and D 7D; KS; void 1 because a misdeal",
            {(1, -10): 10},
            {(1, 0): 0, (1, 10): -10},
        ),
        ("undo; TC; void 1 because the result was shown again", {(1, 10): -10}, {}),
        ("abandon; void 1 because a misdeal; moved 1 1 10", {(1, 10): -10}, {}),
        ("abandon; void 1 because a misdeal; moved 1 1 0", {(1, 0): 0}, {}),
        ("abandon; void 1 because a misdeal; owed 1 1 collected", {(1, 0): 0}, {}),
    ],
)
def test_a_withdrawn_result_counts_as_paid_until_a_supervisor_says_what_had_moved(then, balance, otherwise):
    assert open_cases(Play(WON + then)) == (balance, otherwise)


def test_a_bust_after_a_withdrawn_result_is_one_more_case():
    # Box 1 is shown to win 10, and then busts. Box 2 is shown to lose 20.
    play = Play("bet 1 10; bet 2 20; TS TH 7D 9H 6C; stand; stand; TD; holds 1 TS 2H ... and D 7D; KS")
    play.then("void 1 because a misdeal")
    assert open_cases(play) == ({(1, 10): -10, (2, -20): 20}, {(1, 0): 0, (1, -10): 10, (2, 0): 0})


def test_a_payout_that_a_withdrawn_result_may_have_made_is_not_ordered_again():
    play = Play("bet 1 10; bet 2 20; TS TH 7D 9H KC; stand; stand; TD; abandon")
    play.then("amend 1 holds 1 TS 6H because a six; complete 1 because it was whole")
    assert payouts(play) == []
    assert open_cases(play) == ({(1, 10): -20, (2, 20): 0}, {(1, 0): -10, (2, 0): 20})


@pytest.mark.parametrize(
    ("then", "owed", "orders"),
    [
        ("abandon; void 1 because a misdeal", {1: -1000}, []),
        ("amend 1 stake 1 20 because the chips; fix 6 2C", {1: 1000}, [(2, "pay", 40)]),
        ("amend 1 holds D 7D 3D TD because a three; fix 6 2C", {1: -2000}, [(2, "take", 40)]),
        ("amend 1 fix 6 2C because a two", {}, [(2, "pay", 40), (1, "pay", 10)]),
    ],
)
def test_a_payout_shown_while_another_box_waits_on_a_card_counts_as_made(then, owed, orders):
    play = Play("bet 1 10; bet 2 20; TS TH 7D 9H 6C; stand; double; ?; TD")
    assert payouts(play) == [(1, "pay", 10)]
    assert (play.then(then).owed(), payouts(play)) == (owed, orders)


def test_a_bust_ordered_while_a_result_is_withdrawn_does_not_hide_what_was_paid():
    play = Play("bet 1 10; bet 2 20; TS TD 6D 4H 9S; stand; stand; 9H; 8D; holds 1 TS 4H 9H and D 6D 8D")
    assert cases(play.view["if_paid"]) == {(1, 10): -20}
    assert (1, "take", 10) in payouts(play.then("KC"))


def test_a_bust_ordered_after_a_withdrawn_result_and_then_corrected_is_remembered():
    play = Play("bet 1 10; bet 2 20; TS 3D 6D 9H 2C; stand; stand; KC; 9D; undo; undo; undo; KC; 9D")
    play.then("holds 2 3D 2C KC 4*; stand; QH; 8C")
    assert cases(play.view["if_paid"]) == {(2, -20): 40}


def test_a_bust_in_doubt_may_not_have_been_taken():
    play = Play("bet 1 10; bet 2 20; TS TD 7D 6H 9C; gap; KH; void 1 because a misdeal")
    assert open_cases(play) == ({(1, 0): 0}, {(1, -10): 10})


def test_the_croupier_cannot_abandon_what_a_ruling_has_left_owed():
    assert Play(WON + "amend 1 holds 1 TS 6H because a six; abandon").owed() == {1: -2000}


def test_a_void_asks_whether_a_bust_stake_that_the_croupier_took_back_was_returned():
    assert open_cases(Play(TAKEN + "holds 1 JS 4H 4S; void 1 because a misdeal")) == (
        {(1, 0): 0},
        {(1, -50): 50},
    )


def test_a_debt_marked_paid_by_mistake_is_opened_again():
    play = Play(BUST + "amend 1 fix 6 4S because a four; owed 1 1 paid")
    assert cases(play.report["balances"][0]["otherwise"]) == {(1, -50): 100}
    assert (play.then("moved 1 1 -50").owed(), play.report["debts_closed"]) == ({1: 10000}, [])


@pytest.mark.parametrize(
    ("then", "balance", "otherwise"),
    [
        ("void 1 because a misdeal", {(1, 0): 0}, {(1, 100): -100}),
        ("amend 1 ok cards_missing because the footage", {(1, 0): 100}, {(1, 100): 0}),
        ("amend 1 holds 1 KC 6S and D 7D TD because the footage", {(1, 0): -100}, {(1, 100): -200}),
    ],
)
def test_a_payout_in_doubt_counts_as_held_back_until_a_supervisor_says(then, balance, otherwise):
    assert open_cases(Play(f"bet 1 100; KC 7D 9S; stand; gap; TD; bet 5 10; 9S; {then}")) == (
        balance,
        otherwise,
    )


def test_a_payout_that_only_a_later_ruling_put_in_doubt_counts_as_made():
    play = Play("bet 1 10; bet 2 20; 6S TD 5D 5H 5S; 8C; stand; stand; 4C; 9D; bet 1 5; 2S")
    play.then("amend 1 holds 1 6S 5H 8C+ because a double; amend 1 holds 2 TD 5S 3C because a hit")
    assert open_cases(play) == ({(1, 10): 10, (2, -20): 20}, {})


@pytest.mark.parametrize(
    ("log", "paid", "owed"),
    [
        ("bet 1 100; KC 7D 9S; stand; TD; insert 4 2S; sweep; amend 1 holds 1 KC 9S 2S and D 7D TD", 100, 0),
        ("bet 1 100; KC 7D 8S; stand; TD; holds D 7D AS; sweep; amend 1 holds 1 KC 6S", 100, -200),
        (
            "bet 1 100; bet 2 10; KC TS 7D 8S 9S; stand; stand; TD; amend 1 stake 2 20 because the chips; "
            "insert 6 3S; amend 1 holds 1 KC 8S 3S and D 7D TD",
            100,
            0,
        ),
    ],
)
def test_a_balance_on_a_box_that_had_more_than_one_order_is_never_sure(log, paid, owed):
    balance = Play(f"{log} because the footage").report["balances"][0]
    assert balance["unsure"]
    assert cases([balance, *balance["instead"]])[1, paid] == owed


def test_a_doubt_answered_while_the_cards_are_out_leaves_the_payout_on_the_screen():
    play = Play("bet 1 100; KC 7D 9S; stand; gap; TD; amend 1 ok cards_missing because I saw it")
    assert (payouts(play), play.view["balances"]) == ([(1, "pay", 100)], [])


def test_a_ruling_made_before_any_chip_moved_is_told_so():
    play = Play(WON + "amend 1 holds 1 TS 6H because a six")
    assert cases(play.report["balances"][0]["otherwise"]) == {(1, 0): -10, (1, -10): 0}
    assert (play.owed(), play.then("moved 1 1 0").owed()) == ({1: -2000}, {1: -1000})
    assert cases(play.report["balances"][0]["otherwise"]) == {
        (1, 10): -20,
        (1, -10): 0,
    }  # A slip of the finger.


@pytest.mark.parametrize(
    ("log", "instead"),
    [
        (WON + "holds 1 TS 6H", {(1, 10): -20}),
        (WON + "undo", {}),  # Another card is about to come.
        (WON + "undo; TC", {}),
        (WON + "undo; 3C KC", {(1, 10): -20}),
        (WON + "stake 1 20; stake 1 30; stake 1 40; stake 1 50", {(1, 10): 40, (1, 20): 30, (1, 40): 10}),
        (WON + "holds D 7D 5D; amend 1 stake 1 20 because the chips; KS", {(1, 10): 10}),
        ("bet 1 10; TS 6D 5H; 9C; holds 1 TS 5H 4C", {(1, -10): 10}),
        (BUST + "holds 1 JS 4H", {(1, -50): 0}),
        (TAKEN + "undo", {(1, -50): 50}),
        (TAKEN + "undo; KH", {}),
        (TAKEN + "undo; stand; stand; KS", {}),
        (TAKEN + "undo; 6H; stand; stand; KS", {(1, -50): 100}),
        (TAKEN + "holds 1 JS 4H 4S; holds 1 JS 4H 9H", {}),
        # One hand was taken and the other paid, so the box is level.
        ("bet 1 50; 8S 9D 8H; split; 6C; TC; AD; stand; 8C; holds D 9D A*", {(1, 0): -100, (1, -50): -50}),
        (BUST + "stake 1 20", {(1, -50): 30}),
        # A ruling on one box leaves what the croupier was told of another, before it or after.
        (BUST + "holds 2 JD 6S; amend 1 stake 1 25 because the chips", {(2, 20): -40}),
        (BUST + "amend 1 stake 1 25 because the chips; holds 2 JD 6S", {(2, 20): -40}),
    ],
)
def test_a_croupiers_correction_says_what_to_do_had_an_earlier_order_been_carried_out(log, instead):
    assert cases(Play(log).view["if_paid"]) == instead


def test_a_second_correction_keeps_the_line_for_the_first_result():
    play = Play(
        "bet 1 100; side 1 perfect-pairs 25; bet 2 20; TS TD 8H 6S 9D; KC; stand; TH",
        side_bets=["perfect-pairs"],
    )
    play.then("holds 1 TS 6S 2*; holds 1 TS 6S 3*")  # It wins 100 and loses 25.
    assert cases(play.view["if_paid"]) == {(1, -125): 200, (1, -100): 175, (1, -25): 100}


def test_a_balance_that_play_has_changed_says_what_to_do_had_the_first_been_paid():
    (balance,) = Play(f"{TAKEN}3C; amend 1 fix 6 4S because a four; stand; KS").view["balances"]
    assert (cases([balance]), cases(balance["instead"])) == ({(1, -50): 100}, {(1, 0): 50})


def test_a_balance_that_was_written_off_was_never_handed_over():
    play = Play(f"{TAKEN}3C; amend 1 fix 6 4S because a four; owed 1 1 written-off; stand; KS")
    assert open_cases(play) == ({(1, -50): 50}, {})


def test_a_balance_takes_in_a_later_correction():
    view = Play(WON + "amend 1 stake 1 20 because the chips; owed 1 1 paid; stake 1 30").view
    assert (cases(view["balances"]), view["if_paid"]) == ({(1, 20): 10}, [])


@pytest.mark.parametrize(
    ("log", "box_1"),
    [
        (BUST, (1, "taken", 50)),
        ("bet 1 50; JS 7D 4H; 9H", (1, "take", 50)),  # The bust ends the round, so this is its first order.
        ("bet 1 50; JS 7D 4H; stand; KS; holds 1 JS 4H 9H", (1, "take", 50)),
        (BUST + "holds 1 JS 4H", (1, "take", 50)),
        ("bet 1 50; bet 2 20; JS JD 7D 4H 9S; gap; KH; stand; TS; ok cards_missing", (1, "take", 50)),
        (BUST + "stake 1 25", (1, "take", 25)),
    ],
)
def test_a_bust_shows_as_taken_only_if_the_screen_had_ordered_just_that(log, box_1):
    assert box_1 in payouts(Play(log))


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("0", "0"),
        ("+12,50", "12.50"),
        ("-50", "-50"),
        ("1.5X", "1.5x"),
        ("10.00 -1x", "10 -1x"),
        ("0.00 0x", "0"),
    ],
)
def test_what_moved_is_an_amount_or_so_many_stakes(typed, kept):
    assert str(parse(f"moved 3 1 {typed}")[0]) == f"moved 3 1 {kept}"


@pytest.mark.parametrize("typed", ["", "--5", "x", "1,000", "5 euros"])
def test_anything_else_is_refused(typed):
    with pytest.raises(BadInput):
        parse(f"moved 3 1 {typed}")
