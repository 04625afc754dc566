"""A ruling leaves cards where they lay."""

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


@pytest.mark.parametrize(
    ("card", "action", "multiple", "amount"), [("KC", "pay", 2, 1000), ("7C", "take", -1, 500)]
)
def test_insurance_is_shown_against_its_own_stake(card, action, multiple, amount):
    steps = Play(f"bet 1 10; JS AD 9H; insure 1; stand; {card}").view["settlement"]
    (step,) = (step for step in steps if step["wager"] == "insurance")
    assert (step["action"], step["multiple"], step["amount"]) == (action, multiple, amount)
    assert step["bettors"][0]["stake"] == 500


def test_boxes_have_yet_to_play_once_a_hole_card_misread_as_a_blackjack_is_corrected():
    play = Play("bet 1 20; bet 2 20; 6S 9D TH 5S 3D AC; holds D TH 8*", hole_card=True)
    assert (play.view["prompt"]["code"], play.view["prompt"]["box"], play.view["settlement"]) == (
        "decide",
        1,
        [],
    )
    assert play.then("holds 1 6S 5C").view["prompt"]["box"] == 1
    assert play.then("9C; stand; stand").nets == ["20.00", "-20.00"]


# Box 1's hand ended by itself, so the Stand was box 2's, and the dealer bust. The screen has box 2 bust.
SHIFTED = "bet 1 10; bet 2 20; {}; stand; 7H; 4C; 9D; "


@pytest.mark.parametrize(
    ("dealt", "then"),
    [
        ("6S TD 5D 5H 5S; 8C", "amend 1 holds 1 6S 5H 8C+ because a double"),
        ("6S TD 5D 5H 5S; 8C", "amend 1 holds 1 6S 5H 8C+ because a double; amend 1 fix 6 9C because a nine"),
        ("6S TD 5D 5H 5S; 8C", "holds 1 6S 5H 8C+; bet 1 5; amend 1 holds 1 6S 5H 9C+ because a nine"),
        ("TS TD 5D 4H 5S", "amend 1 holds 1 TS 4H KC because it bust"),
        ("TS TD 5D 2H 5S; double; 7C", ""),
        ("TS TD 5D 2H 5S; double; 7C", "holds 1 TS 2H 7C+"),
        ("TS TD 5D 2H 5S; 7C", "holds 1 TS 2H 7C+"),
    ],
)
def test_a_box_that_another_boxs_slip_may_have_shifted_is_in_doubt_whoever_put_that_right(dealt, then):
    doubts = Play(SHIFTED.format(dealt) + then, double_on="9-11").results[1]["doubts"]
    assert 2 in {box for doubt in doubts for box in doubt["boxes"]}


def test_a_blackjack_that_the_peek_should_have_shown_is_in_doubt_until_answered():
    play = Play("bet 4 10; 6C TD 5C ??; peek; double; 9S; turn AS", hole_card=True)
    assert play.report["doubts"] == [{"kind": "missed_peek", "boxes": [4]}]
    assert play.then("amend 1 ok missed_peek because the house takes both").report["certain"]


def test_no_hint_questions_a_round_that_a_supervisor_has_judged():
    played = "bet 4 10; bet 5 20; TS 9D 7D 2H 4C; double; 3C; 6H; stand; KS; allow 1 1 because it was dealt"
    assert [each for each in Play(played, double_on="9-11").view["questions"] if not each["boxes"]] == []
