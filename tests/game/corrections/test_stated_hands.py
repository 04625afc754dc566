"""Statements among hole cards, unread cards and other corrections."""

from tests.game.helpers import Play


def test_a_hole_card_stated_face_up_says_that_the_boxes_have_played():
    play = Play("bet 3 5; KC 8C QS TH 6C; holds D 8C TH; holds 3 KC 5S TD | QS 2S 4H", hole_card=True)
    assert (play.nets, play.certain) == (["-10.00"], True)


def test_a_missed_hole_card_can_be_stated_face_up():
    play = Play("bet 1 10; TS AS 9H; holds D AS KD", hole_card=True)
    assert (play.dealer, play.nets) == ("AS KD", ["-10.00"])


def test_a_hole_card_stated_face_down_is_not_vouched_for():
    play = Play("bet 1 10; TS 9D 9H 8C; stand; holds 1 TS 9H ... and D 9D ??", hole_card=True)
    assert (play.dealer, play.view["phase"]) == ("9D ??", "playing")


def test_insurance_can_be_added_after_the_upcard_is_restated():
    play = Play("bet 6 20; 9C TC KC 8D; holds D A* ??; did insure 6; stand", hole_card=True)
    assert play.nets == ["-10.00"]


def test_a_hole_card_that_was_only_stated_can_be_named():
    play = Play("bet 1 10; TS 7D 9H; holds D 7D ??; stand; fix 4 X*", hole_card=True)
    assert (play.dealer, play.nets) == ("7D X*", ["10.00"])


def test_keys_can_be_pressed_while_cards_wait_behind_an_unread_one():
    play = Play("bet 1 10; bet 2 10; TS 9S 8D 5H KH; ?; 2C")
    play.then(next(each["line"] for each in play.view["actions"] if each["code"] == "stand"))
    assert play.then("stand; KD; fix 6 3C").nets == ["10.00", "10.00"]


def test_stories_that_differ_only_in_knowing_a_suit_are_one_story():
    play = Play(
        "bet 2 10; bet 4 10; bet 6 10; bet 7 10; side 6 perfect-pairs 5; 4D 3S JS ? 7C KD TD;"
        "holds 4 A* 7*; holds 7 2* X*; holds 6 3* X*",
        hole_card=True,
        side_bets=["perfect-pairs"],
    )
    assert ("stories_differ", [6]) not in play.doubts


def test_a_wager_that_cannot_be_placed_is_not_offered():
    play = Play("bet 3 10; 9S; behind 1 5")
    assert [each["code"] for each in play.view["questions"][0]["answers"]] == ["as_shown"]


def test_spare_cards_of_a_ruling_can_be_accepted():
    play = Play("bet 1 10; TS 7D 9H; complete 1 KS 9S because x; ok spare_card")
    assert (play.nets, play.certain) == (["10.00"], True)


def test_the_dealers_cards_are_not_asked_after_as_a_bust_hand():
    assert Play("bet 1 10; TS 7D 9H; unclear cards_missing 2").questions == []


def test_no_question_turns_on_the_hidden_hole_card():
    def view(hole):
        return Play(
            f"bet 1 25; bet 4 15; 3C 4H 2D 7H 2H {hole}; double; holds 4 AC 7*; 8D 4S", hole_card=True
        ).view

    assert all(view(hole) == view("9H") for hole in ("2S", "7S", "AS"))


def test_stating_a_card_read_in_a_pause_leaves_the_hands_that_it_shifted_in_doubt():
    play = Play("bet 1 10; bet 2 10; TS; table paused; 9D; table open; 7H 8C KD 6S")
    play.then("stand; stand; KH; holds 2 9D KD")
    assert 1 in dict(play.doubts)["paused_cards"]


def test_a_stated_hand_that_draws_again_shares_a_doubt_that_is_still_open():
    play = Play("bet 1 10; bet 2 10; TS 9S 7D 5H KH; gap; holds 1 TS 5H; KD; stand; TD")
    assert play.doubts == [("cards_missing", [1, 2])]
    assert Play("bet 1 10; TS 7D 5H; gap; holds 1 TS 5H and D 7D; KD").certain
