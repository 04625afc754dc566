from assistant.game import PRESETS
from tests.benchmarks.forgotten_keys import run
from tests.game.helpers import Play


def test_a_plain_round_asks_nothing():
    assert Play("bet 1 10; JS KD 4H; 5C; stand; 8C").questions == []


def test_doubled_is_asked_of_a_9_to_11_that_took_one_card():
    log = "bet 1 10; 6S KD 5H; 9C; stand; 8C"
    assert Play(log).answer("doubled", "yes").nets == ["20.00"]
    assert Play(log).answer("doubled", "no").questions == []


def test_a_question_lapses_when_the_result_shows_that_no_money_depends_on_it():
    play = Play("bet 1 10; 6S KD 5H; 9C; stand")
    assert play.questions == ["doubled"]
    assert (play.then("QC").nets, play.questions) == (["0.00"], [])


def test_a_question_lapses_when_yes_would_leave_cards_with_no_place():
    play = Play("bet 1 10; JS 6D 3H; 5C; stand")
    assert play.questions == ["stood"]
    assert (play.then("6C 2C 5H").nets, play.questions) == (["-10.00"], [])


def test_stood_is_asked_after_a_hit_on_hard_17():
    play = Play("bet 1 10; JS 7D 8H; 2C").answer("stood", "yes")
    assert (play.dealer, play.questions) == ("7D 2C", [])


def test_a_forgotten_stand_is_offered_when_spare_cards_follow_a_bust():
    play = Play("bet 1 10; JS 7D 6H; 8C")
    assert play.questions == []
    assert (play.then("KD").answer("spare_card", "story").nets, play.alerts) == (["10.00"], [])


def test_a_refused_key_just_after_a_card_is_taken_for_a_late_one():
    play = Play("bet 1 10; 5S KD 3H; 9C; double")
    assert play.pictures("refused_key") == ["holds 1 5S 3H 9C+ and D KD ..."]
    play.answer("refused_key", "story").then("9D")
    assert (play.nets, play.certain) == (["-20.00"], True)


def test_who_insured_is_asked_on_a_blackjack_under_an_ace():
    assert Play("bet 1 10; JS AD 9H; stand; KC").answer("who_insured", "insured").nets == ["0.00"]
    assert Play("bet 1 10; JS KD 9H; stand; AC").questions == []


def test_who_insured_is_asked_when_the_key_came_late():
    play = Play("bet 1 10; JS AD 9H; stand; 7C; insure 1").answer("who_insured", "insured")
    assert (play.nets, play.alerts) == (["5.00"], [])


def test_surrendered_is_asked_of_a_16_that_hit_against_a_ten_where_the_house_allows_it():
    log = "bet 1 10; JS KD 6H; 2C"
    assert Play(log).questions == []
    assert Play(log, surrender="late").answer("surrendered", "yes").nets == ["-5.00"]


def test_cards_that_keep_coming_become_a_new_round_with_the_same_boxes():
    play = Play("bet 1 10; AS 7D KH; JS 8D 9H; stand; QC", decks=1, stakes="all")
    play.answer("new_round", "yes")
    assert (play.report["round"], play.nets, play.alerts, play.results[1]["alerts"]) == (2, ["10.00"], [], [])
    assert (play.then("undo").report["round"], play.alerts.count("dealer_overdraw")) == (1, 4)


def test_a_card_pulled_just_before_the_stakes_may_be_claimed():
    play = Play("bet 1 10; AS 7D KH; JS; repeat; 8D 9H; stand; QC").answer("first_card", "yes")
    assert (play.hands, play.nets, play.alerts, play.results[1]["alerts"]) == (["JS 9H"], ["10.00"], [], [])


def test_new_shoe_is_asked_once_in_place_of_a_flood():
    round = "bet 1 10; 2S 7D 3H; 4C 5C 6C; stand; KH; "
    play = Play(round * 2, decks=1)
    assert (len(play.view["alerts"]), play.questions.count("new_shoe")) == (3, 1)
    assert [alert.get("quiet", False) for alert in play.report["alerts"]] == [False] * 3 + [True] * 4
    assert (play.answer("new_shoe", "yes").alerts, play.report["shoe"]) == ([], 2)
    assert "new_shoe" not in Play(round * 2, decks=1).answer("new_shoe", "no").then(round).questions


def test_a_suit_or_a_ten_is_asked_for_only_where_money_depends_on_it():
    def answers(bet, cards):
        play = Play(f"bet 1 10; side 1 {bet} 5; {cards}; stand; 9C", side_bets=["perfect-pairs", "21+3"])
        return [answer["face"] for question in play.view["questions"] for answer in question["answers"]]

    assert answers("perfect-pairs", "7* 9D 8H") == []
    assert answers("perfect-pairs", "7* 9D 7H") == ["7S", "7H", "7D", "7C"]
    assert answers("21+3", "X* 9D 8H") == ["T*", "J*", "Q*", "K*"]


def test_a_gap_in_a_reader_is_put_to_the_croupier():
    play = Play("bet 1 10; JS; gap")
    assert (play.answer("cards_missing", "no").questions, play.report["notices"]) == ([], ["gap"])


def test_forgotten_keys_seldom_pay_wrongly_unasked():
    tally = run(PRESETS["montmartre"], rounds=500, boxes=4, slips=0.15, seed=3)
    assert tally["wrong, unasked"] * 10 < tally["wrong, asked"]
    assert tally["clean, asked"] * 3 < tally["clean"]
