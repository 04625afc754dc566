"""A ruling leaves cards where they lay, and each box is owed one amount: what is due, less what has moved."""

import pytest

from assistant.game import parse
from assistant.game.ruling_preview import preview
from tests.game.helpers import Play

# Box 1 busts with 23, box 2 draws to 19, and the dealer has 17.
BUST = "bet 1 50; bet 2 20; JS JD 7D 4H 6S; 9H; 3C; stand; KS; "
# The only box busts, so the dealer draws nothing.
ALL_BUST = "bet 1 50; JS 7D 4H; 9H; "


@pytest.mark.parametrize("line", ["fix 6 4S", "holds 1 JS 4H 4S"])
@pytest.mark.parametrize("later", ["", "sweep; ", "bet 1 10; "])
def test_i_did_not_bust_moves_no_other_card(line, later):
    play = Play(f"{BUST}{later}amend 1 {line} because the picture shows a four")
    hands = [hand["cards"] for box in play.results[1]["boxes"] for hand in box["hands"]]
    assert hands == [["JS", "4H", "4S"], ["JD", "6S", "3C"]]
    assert (play.owed(), play.results[1]["certain"]) == ({1: 10000}, True)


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
    assert view["owed"] == [{"round": 1, "box": 1, "amount": 10000, "stakes": 0}]


def test_a_ruling_that_leaves_the_dealer_short_orders_nothing_and_reopens_nothing():
    play = Play(ALL_BUST + "amend 1 fix 4 4S because a four")
    assert (play.results[1]["status"], play.owed(), play.view["phase"]) == ("incomplete", {}, "incomplete")
    assert play.then("KC").dealer == "7D"
    assert play.then("amend 1 holds D 7D KC because drawn before me").owed() == {1: 10000}


def test_the_preview_names_the_hand_that_is_short_and_tells_an_idle_ruling():
    def tried(line):
        game = Play(ALL_BUST + "bet 1 10").game
        shown = preview(game, game.find(1), parse(f"amend 1 {line} because x")[0], 999)
        return shown["changes"], shown["short"], [debt["amount"] for debt in shown["difference"]]

    assert tried("holds 1 JS 4H 4S") == (True, "D", [])
    assert tried("holds 1 JS 4H 4S and D 7D KC") == (True, None, [10000])
    assert tried("holds 1 JS 4H 9H") == (False, None, [])


def test_the_preview_has_a_rounds_doubts_after_its_table_has_closed():
    game = Play("bet 1 10; TS 9H; gap; 7D; stand; KC; table closed").game
    asked = preview(game, game.find(1), None, 999)["view"]["questions"]
    assert [(each["code"], each["boxes"]) for each in asked] == [("cards_missing", [1])]


def test_a_preview_never_gives_the_hole_card_away():
    for line in (
        "complete 1",
        "amend 1 holds 1 TS 9H 2C",
        "amend 1 holds D 7D",
        "amend 1 holds D 7D and 1 TS 9H X*",
    ):
        game = Play("bet 1 10; TS 7D 9H KC", hole_card=True).game
        shown = preview(game, game.find(1), parse(f"{line} because x")[0], 999)
        assert "KC" not in repr(shown), line
        assert shown["difference"] == [], line


def test_a_void_in_mid_round_owes_back_the_bust_stake_alone():
    assert Play("bet 1 50; bet 2 20; JS JD 7D 4H 6S; 9H; void 1 because a misdeal").owed() == {1: 5000}


def test_a_bust_undone_in_mid_round_owes_its_stake_back_and_is_then_paid_as_usual():
    play = Play("bet 1 50; bet 2 20; JS JD 7D 4H 6S; 9H; 3C; amend 1 fix 6 4S because a four; stand; KS")
    assert (play.owed(), [step["amount"] for step in play.view["settlement"]]) == ({1: 5000}, [2000, 5000])


def test_completing_a_round_does_not_take_a_bust_stake_twice():
    play = Play("bet 1 50; bet 2 20; JS JD 7D 4H 9S; 9H; stand; bet 1 10; complete 1 KS because drawn late")
    assert play.owed() == {2: 2000}


def test_a_stake_that_was_never_keyed_is_owed_in_stakes_until_it_is_named():
    play = Play("play 1; JS 7D 6H; stand; KS; amend 1 holds 1 JS 6H 4D because the footage")
    assert play.report["owed"] == [{"box": 1, "amount": 0, "stakes": 2}]
    assert play.then("amend 1 stake 1 15 because the picture").owed() == {1: 3000}


@pytest.mark.parametrize(
    ("log", "line", "net"),
    [
        ("5S 7C 6H; 9S; stand; QH", "did double 1", "100.00"),
        ("JS 7C 9H; QH", "did stand 1", "50.00"),
        ("9S 7C 9H; KS; TD; stand; QH", "holds 1 9S KS | 9H TD and D 7C QH", "100.00"),
        ("5S 7C 6H; double; 9S; QH", "retract 1", "50.00"),
    ],
)
def test_a_decision_that_was_not_keyed_is_recorded(log, line, net):
    play = Play(f"bet 1 50; {log}; bet 1 10; amend 1 {line} because the footage")
    assert play.results[1]["boxes"][0]["net"] == net


def test_a_rulings_cards_are_never_taken_for_burns():
    play = Play("bet 1 10; KS 6C 9D; stand; shuffle; complete 1 TH 2S because drawn late")
    assert (play.nets, play.view["table_state"]["burns_owed"]) == (["10.00"], 5)


def test_a_supervisor_answers_a_doubt():
    play = Play(
        "bet 1 10; TS 7D 9H; gap; stand; TD; bet 1 10; 2S; amend 1 ok cards_missing because the footage"
    )
    assert play.results[1]["certain"]


def test_a_croupiers_correction_says_what_is_owed_had_the_first_order_been_carried_out():
    view = Play("bet 1 10; JS 7D 6H; stand; KS; holds 1 JS 6H 4D").view
    assert (view["if_paid"], view["owed"]) == ([{"box": 1, "amount": 2000, "stakes": 0}], [])


@pytest.mark.parametrize(
    ("card", "action", "multiple", "amount"), [("KC", "pay", 2, 1000), ("7C", "take", -1, 500)]
)
def test_insurance_is_shown_against_its_own_stake(card, action, multiple, amount):
    steps = Play(f"bet 1 10; JS AD 9H; insure 1; stand; {card}").view["settlement"]
    (step,) = (step for step in steps if step["wager"] == "insurance")
    assert (step["action"], step["multiple"], step["amount"]) == (action, multiple, amount)
    assert step["bettors"][0]["stake"] == 500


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
        ("amend 1 stake 1 20 because the chips; KS", {1: 1000}),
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


@pytest.mark.parametrize(
    ("then", "owed", "if_unpaid"),
    [
        ("abandon; void 1 because a misdeal", {1: -1000}, {1: 0}),
        ("abandon; bet 1 10; complete 1 because it was whole", {}, {1: 1000}),
        ("undo; void 1 because a misdeal", {1: -1000}, {1: 0}),
        ("holds D 7D 5D; 2C; complete 1 6S because the dealer made 20", {1: -2000}, {1: -1000}),
        ("holds 1 TS 2H ... and D 7D; void 1 because a misdeal", {1: -1000}, {1: 0}),
        ("holds 1 TS 2H ... and D 7D; KS; void 1 because a misdeal", {1: 1000}, {}),
        ("abandon; void 1 because a misdeal; owed 1 1 collected", {}, {}),
        ("undo; TC; void 1 because the result was shown again", {1: -1000}, {}),
    ],
)
def test_a_withdrawn_result_counts_as_paid_and_the_other_amount_is_given_too(then, owed, if_unpaid):
    play = Play(f"bet 1 10; TS 7D 9H; stand; TD; {then}")  # 19 against 17 was shown to win 10.
    other = {debt["box"]: debt["amount"] for debt in play.results[1]["if_unpaid"]}
    assert (play.owed(), other) == (owed, if_unpaid)


def test_a_bust_after_a_withdrawn_result_is_taken_as_well():
    # Box 1 is shown to win 10, then busts and loses 10. Box 2 is shown to lose 20.
    play = Play("bet 1 10; bet 2 20; TS TH 7D 9H 6C; stand; stand; TD; holds 1 TS 2H ... and D 7D; KS")
    play.then("void 1 because a misdeal")
    other = {debt["box"]: debt["amount"] for debt in play.report["if_unpaid"]}
    assert (play.owed(), other) == ({2: 2000}, {1: 1000, 2: 0})


def amounts(debts):
    return {debt["box"]: debt["amount"] for debt in debts}


def test_a_bust_after_a_ruling_on_a_withdrawn_result_is_not_owed_as_well():
    # Box 1 is shown to win 10, and box 2 to lose 20. Play goes back, and each busts in its turn.
    play = Play("bet 1 10; bet 2 20; bet 3 5; TS TH TC 7D 9H 6C 9C; stand; stand; stand; TD")
    play.then("undo; undo; undo; undo; amend 1 stake 3 15 because the chips; KS; KH; stand; TD")
    assert play.owed() == {1: -1000, 3: 1000}
    assert amounts(play.report["if_unpaid"]) == {1: 0, 2: 0, 3: 1500}


@pytest.mark.parametrize(
    ("then", "owed", "if_unpaid"),
    [
        ("abandon; void 1 because a misdeal", {1: -1000}, {1: 0}),
        ("undo; void 1 because a misdeal", {1: -1000}, {1: 0}),
        ("abandon; amend 1 fix 6 2C because a two", {2: 4000}, {1: 1000}),
        ("amend 1 stake 1 20 because the chips; fix 6 2C", {1: 1000, 2: 4000}, {}),
        ("amend 1 holds D 7D 3D TD because a three; fix 6 2C", {1: -2000, 2: -4000}, {}),
        ("amend 1 fix 6 2C because a two", {}, {}),
    ],
)
def test_a_payout_shown_while_another_box_waits_on_a_card_counts_as_made(then, owed, if_unpaid):
    play = Play("bet 1 10; bet 2 20; TS TH 7D 9H 6C; stand; double; ?; TD")
    assert [(step["box"], step["action"], step["amount"]) for step in play.view["settlement"]] == [
        (1, "pay", 1000)
    ]
    play.then(then)
    assert (play.owed(), amounts(play.report["if_unpaid"])) == (owed, if_unpaid)


@pytest.mark.parametrize(
    ("then", "to_return"),
    [
        ("undo", {1: 5000}),
        ("undo; KH", {}),
        ("undo; KH; stand; KS", {}),
        ("undo; stand; stand; KS", {}),
        ("undo; 6H; stand; stand; KS", {1: 5000}),
        ("amend 1 holds 1 JS 4H 2S and 2 JD 6S ... because a two; stand; KS", {}),
        ("holds 1 JS 4H 4S; holds 1 JS 4H 9H", {}),
        ("amend 1 holds 1 JS 4H 4S because a four", {1: 5000}),
        ("amend 1 holds 1 JS 4H 4S because a four; amend 1 holds 1 JS 4H 9H because a nine", {}),
        ("amend 1 fix 6 4S because a four; amend 1 fix 6 9H because a nine; void 1 because x", {1: 5000}),
    ],
)
def test_a_hand_that_loses_after_all_is_not_owed_its_stake(then, to_return):
    view = Play(f"bet 1 50; bet 2 20; JS JD 7D 4H 6S; 9H; {then}").view
    assert amounts(view["if_paid"] + view["owed"]) == to_return


def test_a_write_off_in_mid_round_goes_when_the_hand_is_bust_again():
    play = Play("bet 1 50; bet 2 20; JS JD 7D 4H 6S; 9H; amend 1 fix 6 4S because a four")
    play.then("owed 1 1 written-off; amend 1 fix 6 9H because a nine; stand; KS")
    assert (play.owed(), play.report["debts_closed"]) == ({}, [])


def test_a_correction_after_a_ruling_is_owed_once():
    play = Play("bet 1 10; TS 7D 9H; stand; TD; amend 1 stake 1 20 because the chips; owed 1 1 paid")
    view = play.then("stake 1 30").view
    assert (amounts(view["owed"]), view["if_paid"]) == ({1: 1000}, [])


TAKEN = "bet 1 50; bet 2 20; JS JD 7D 4H 6S; 9H; "  # Box 1 is bust, and its 50 is taken.


@pytest.mark.parametrize(
    ("ruled", "then", "owed", "if_paid"),
    [
        ("stake 1 25", "holds 1 JS 4H 4S", {1: 2500}, {1: 2500}),
        ("stake 1 25", "holds 1 JS 4H 4S; undo", {1: 2500}, {}),
        ("holds 1 JS 4H 2S ...", "KH; undo", {}, {1: 5000}),
        # It is paid 50, so it is level, and should be 50 down.
        ("holds 1 JS 4H 4S and 2 JD 6S ...", "stand; KS; holds D 7D 3S KS", {1: 5000}, {1: -10000}),
        # It is 50 down, and should be 50 up. Box 2 goes from losing 20 to winning it.
        ("holds 1 JS 4H 2S and 2 JD 6S ...", "stand; KS; holds D 7D 8S KS", {}, {1: 10000, 2: 4000}),
    ],
)
def test_a_correction_after_a_ruling_on_a_bust_counts_the_stake_once(ruled, then, owed, if_paid):
    view = Play(f"{TAKEN}amend 1 {ruled} because the picture; {then}").view
    assert (amounts(view["owed"]), amounts(view["if_paid"])) == (owed, if_paid)


def test_a_hand_ruled_out_of_a_bust_that_doubles_and_busts_loses_two_stakes():
    play = Play("bet 1 50; bet 2 20; JS JD 7D 2H 6S; KH; amend 1 holds 1 JS 2H ... because no card came")
    play.then("double; QH; stand; KS")
    taken = {step["box"]: step["amount"] for step in play.view["settlement"] if step["action"] == "take"}
    assert (taken, play.owed()) == ({1: 10000, 2: 2000}, {1: 5000})


def test_a_payout_that_a_withdrawn_result_may_have_made_is_not_ordered_again_as_certain():
    play = Play("bet 1 10; bet 2 20; TS TH 7D 9H KC; stand; stand; TD; abandon")
    steps = play.then("amend 1 holds 1 TS 6H because a six").view["settlement"]
    assert [(step["box"], step["amount"], step["in_doubt"]) for step in steps] == [(2, 2000, True)]
