"""A round is certain only if nothing contradicts its payouts. Amounts are worked out from the cards."""

import pytest

from tests.game.helpers import Play


def test_a_clean_round_is_certain_however_oddly_it_was_played():
    play = Play("bet 1 10; 8S 6D 8H; 2C; 2D; stand; KC 2H")
    assert (play.certain, play.doubts, play.questions) == (True, [], ["split", "stood"])
    assert [question["boxes"] for question in play.view["questions"]] == [[], []]
    assert not any(step["in_doubt"] for step in play.view["settlement"])


@pytest.mark.parametrize(("level", "asked"), [("few", ["stood"]), ("off", [])])
def test_the_house_turns_hints_down_or_off(level, asked):
    assert Play("bet 1 10; 8S 6D 8H; 2C; 2D", hints=level).questions == asked


def test_a_doubt_marks_only_the_boxes_whose_money_it_touches():
    # Box 1 has bust. The missed three is box 2's, box 3's or the dealer's.
    play = Play("bet 1 10; bet 2 20; bet 3 50; KS QD KC 8H 6D 7H 6S; KH; stand; stand; TD; insert 9 3H")
    assert play.doubts == [("stories_differ", [2, 3])]
    assert {step["box"]: step["in_doubt"] for step in play.view["settlement"]} == {
        1: False,
        2: True,
        3: True,
    }


def test_one_touch_picks_the_story_that_matches_the_felt():
    log = "bet 1 100; KC 7D 6S; stand; TD; insert 4 3S"
    (question,) = Play(log).view["questions"][:1]
    nets = {answer["line"]: Play(log).then(answer["line"]) for answer in question["answers"]}
    assert {line: (play.nets, play.certain) for line, play in nets.items()} == {
        "holds 1 KC 6S 3S and D 7D TD": (["100.00"], True),
        "holds 1 KC 6S and D 7D 3S TD": (["-100.00"], True),
    }


def test_a_statement_that_a_shifted_deal_explains_offers_the_other_hands():
    play = Play("bet 1 10; bet 2 20; KS 7D 9H QC; stand; stand; TD; holds 2 5C QC")
    assert not play.certain
    assert play.pictures("stories_differ")[0] == "holds 1 KS 9H and D 7D TD"
    assert (play.answer("stories_differ", "story").nets, play.certain) == (["10.00", "-20.00"], True)


def test_a_doubt_outlasts_the_next_stakes_and_can_be_answered_until_the_next_card():
    play = Play("bet 1 100; KC 7D 6S; stand; TD; insert 4 3S; repeat")
    view = play.view
    assert [step["in_doubt"] for step in view["settlement"]] == [True]
    assert (view["questions"][0]["round"], play.game.may_answer(1)) == (1, True)
    play.then("answer 1 holds 1 KC 6S 3S and D 7D TD")
    assert (play.results[1]["certain"], play.results[1]["boxes"][0]["net"], play.questions) == (
        True,
        "100.00",
        [],
    )


def test_a_round_left_in_doubt_stays_so_once_the_next_is_dealt():
    play = Play("bet 1 100; KC 7D 6S; stand; TD; insert 4 3S; repeat; 2S")
    assert (play.results[1]["certain"], play.view["previous"]["in_doubt"]) == (False, [1])
    assert not play.game.may_answer(1)


def test_opening_the_next_round_rules_no_story_out_but_a_sweep_that_was_seen_does():
    log = (
        "bet 1 10; 5D 9H AC; stand; insert 4 AD; "  # The ace is the dealer's, or the dealer has yet to draw.
    )
    assert not Play(log + "bet 1 10").results[1]["certain"]
    assert Play(log + "sweep").certain


@pytest.mark.parametrize("answer", ["ok cards_missing", "holds 1 TS 2H and D 7D TD"])
def test_missing_cards_are_in_doubt_until_a_person_has_looked(answer):
    play = Play("bet 1 10; TS 7D 2H; gap; stand; TD")
    assert play.doubts == [("cards_missing", [1])]
    assert play.then(answer).certain


def test_an_answer_covers_no_later_gap_and_a_gap_after_the_result_spoils_nothing():
    assert not Play("bet 1 10; TS 7D; gap; ok cards_missing; 2H; gap; stand; TD").certain
    assert Play("bet 1 10; TS 7D 2H; stand; TD; gap").certain


def test_a_card_read_during_a_pause_is_offered_to_the_hand_that_it_would_have_joined():
    play = Play("bet 1 100; TS 7D 2H; table paused; 8C; table open; stand; TD")
    assert play.doubts == [("paused_cards", [1])]
    assert (play.answer("paused_cards", "story").nets, play.certain) == (["100.00"], True)


def test_stakes_and_keys_count_during_a_pause():
    play = Play(
        "bet 1 10; table paused; bet 1 100; bet 2 5; table open; TS 9C 7D 9H 7C; table paused; stand; stand"
    )
    assert play.then("table open; TD").nets == ["100.00", "-5.00"]


def test_cards_read_in_a_pause_between_rounds_put_the_next_in_doubt_unless_a_shuffle_follows():
    paused, round = "bet 1 10; AS 7D KH; table paused; 2S; table open; ", "bet 1 10; AS 7D KH"
    assert Play(paused + round).doubts == [("cards_missing", [1])]
    assert Play(paused + "shuffle; " + round, burn=0).certain


def test_a_double_that_a_name_cancels_is_in_doubt_on_its_box_alone():
    play = Play("bet 1 10; bet 2 10; ? TS 6D 4H 9S; double; 9C; stand; TD 9D; fix 1 8S", extends="italian")
    assert play.doubts == [("lapsed_key", [1])]
    assert play.then("holds 1 8S 4H 9C+").nets == ["20.00", "10.00"]


def test_a_refused_double_is_offered_recorded_and_can_be_let_stand():
    play = Play("bet 1 10; 5S 7D 3H", extends="italian")
    (double,) = (action for action in play.view["actions"] if action["code"] == "double")
    assert double["refused"]
    play.then(f"{double['line']}; KC; stand; JS")
    assert (play.nets, play.doubts) == (["10.00"], [("refused_key", [1])])
    assert (play.then("allow 1 1 because the chips were down").nets, play.certain) == (["20.00"], True)


def test_a_correction_that_was_refused_leaves_the_round_in_doubt():
    assert Play("bet 1 10; TS 7D 9H; stand; TD; fix 9 AS").doubts == [("refused_key", [1])]


def test_a_hole_card_turned_to_another_value_is_put_to_the_croupier():
    play = Play("bet 1 100; TS TD 9H 7C; stand; turn X*", extends="american")
    assert (play.certain, play.alerts) == (False, ["readers_disagree"])
    assert play.answer("readers_disagree", "X*").nets == ["-100.00"]


@pytest.mark.parametrize(
    ("wager", "rules", "net"),
    [("behind 1 12", '{"smallest_chip": "5"}', "22.00"), ("side 1 lucky-ladies 5", "{}", "30.00")],
)
def test_new_rules_wait_if_they_would_drop_a_wager(wager, rules, net):
    play = Play(f"bet 1 10; {wager}; rules {rules}; TS 7D KH; stand; TD", side_bets=["lucky-ladies"])
    assert play.nets == [net]


def test_a_decline_never_moves_to_another_raise():
    play = Play("bet 1 10; behind 1 100; 8S 6D 8H; split; 3C; double; decline 1/2; 9C; TC; stand; TD 9D")
    assert play.nets == ["230.00"]
    assert play.then("retract 1.1; did stand 1.1 before 6").nets == ["220.00"]


@pytest.mark.parametrize("refused", ["clear 1/2", "stake 1/2 5"])
def test_a_refused_line_stays_refused(refused):
    assert Play(f"bet 1 10; TS 7D 9H; {refused}; did behind 1 30; stand; TD").nets == ["40.00"]


def test_a_spare_card_before_the_stakes_may_have_begun_the_next_round():
    log = "bet 1 10; AS 7D KH; 5S; {}bet 1 10; 8S 9D 6H; stand; TD"  # 14 against 19, or 20 against 18.
    assert Play(log.format("")).doubts == [("first_card", [1])]
    assert Play(log.format("ok spare_card; ")).certain


def test_both_of_the_dealers_cards_may_go_face_down_and_insurance_waits_for_the_first():
    play = Play("bet 1 10; KS@1; down@D; 9H@1; down@D; turn AC", extends="american")
    assert play.view["prompt"]["code"] == "insurance"
    assert (play.then("insure 1; turn KD").dealer, play.nets) == ("AC KD", ["0.00"])


@pytest.mark.parametrize(("second", "net"), [("8C", "42.00"), ("8H", "36.00")])
def test_a_side_bet_on_a_box_stated_as_three_hands_asks_which_pair_was_dealt(second, net):
    hands = "holds 1 8S KD | 8C KH | 8H KS and D 7D TD"
    play = Play(
        f"bet 1 10; side 1 perfect-pairs 1; 8S 7D 5H; stand; TD; {hands}", side_bets=["perfect-pairs"]
    )
    assert play.doubts == [("which_pair", [1])]
    assert (play.answer("which_pair", second).nets, play.certain) == ([net], True)


def test_a_value_does_not_lend_a_side_bet_the_suit_of_a_spare_card():
    play = Play("bet 1 10; side 1 perfect-pairs 1; 9S 7D 5H; stand; TD; 9C", side_bets=["perfect-pairs"])
    assert (play.then("holds 1 9S 9*").hands, "which_card" in play.questions) == (["9S 9*"], True)
