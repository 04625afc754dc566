import pytest

from tests.game.helpers import Play

THREE = "bet 1 10; bet 2 10; bet 3 10; "
TWO = "bet 1 10; bet 2 10; "


def same_round(play, log, **rules):
    right = Play(log, **rules)
    assert right.status == "settled"
    assert (play.report["boxes"], play.dealer, play.alerts) == (right.report["boxes"], right.dealer, [])


def test_a_decision_lapses_quietly_when_a_fix_makes_it_impossible():
    play = Play("bet 1 10; 8S 6D 8H; split; 2C; fix 3 3H")
    assert (play.hands, play.alerts) == (["8S 3H 2C"], [])
    assert play.then("undo").hands == ["8S 2C", "8H"]


def test_a_refused_decision_takes_effect_when_a_fix_makes_it_possible():
    play = Play("bet 1 10; 5S 6D 3H; double; 9C; fix 3 6H; KD 2C", extends="italian")
    assert (play.nets, play.alerts) == (["20.00"], [])


def test_cards_that_a_fix_moves_are_shown():
    play = Play(TWO + "JS 5C 7D 5H 6S; 4D; fix 4 AH")
    assert play.view["moved"] == [{"card": 6, "face": "4D", "from": "1", "to": "2"}]
    assert play.then("ok moved").view["moved"] == []


def test_a_forgotten_stand_is_corrected_five_cards_later():
    deal = THREE + "JS 2C 3C 7D 8H 3S 2S; "
    play = Play(deal + "2D 4D 8D; stand; 5D 9D; stand; KH").then("did stand 1.1 before 8")
    same_round(play, deal + "stand; 2D 4D 8D; stand; 5D 9D; stand; KH")
    assert play.report["mends"] == [{"line": "did stand 1.1 before 8", "kind": "did", "fault": "keypad"}]


def test_a_key_that_came_late_does_not_count_twice():
    deal = TWO + "JS 2C 6D 3H 3S; "
    play = Play(deal + "4D; stand; KD; stand; KH 2H").then("did stand 1 before 6")
    same_round(play, deal + "stand; 4D KD; stand; KH 2H")


def test_a_forgotten_double_is_corrected():
    deal = TWO + "6S JC 6D 5H 9S; "
    same_round(
        Play(deal + "2D; stand; KH 2H").then("did double 1 before 6"), deal + "double; 2D; stand; KH 2H"
    )


def test_a_forgotten_split_is_corrected():
    deal, rest = "bet 1 10; 8S 6D 8H; ", "2C 9C; stand; JC; stand; KH AH"
    same_round(Play(deal + rest).then("did split 1 before 4"), deal + "split; " + rest)


def test_a_hit_on_soft_21_is_a_correction():
    play = Play("bet 1 10; AS 9D 4H; 6C; 8D").then("did hit 1 before 5").then("stand; 9S")
    assert (play.hands, play.dealer, play.nets) == (["AS 4H 6C 8D"], "9D 9S", ["10.00"])


@pytest.mark.parametrize(
    ("log", "line"),
    [
        ("JS 5C 7D 8H 6S; stand; 9D; stand; KH", "fix 4 9H"),
        ("JS 7D 9H 6S 9D KH", "insert 2 5C; did stand 1 before 6; did stand 2 before 7"),
        ("JS 5C 7D 9H 6S; stand; stand; KH", "insert 6 9D"),
        ("JS 5C 7D 9H 6S; stand; stand; KH", "insert after 5 9D"),
        ("JS 5C 5C 7D 9H 6S; stand; 9D; stand; KH", "drop 3"),
        ("JS 5C 7D 9H 6S; 8C; stand; 9D; stand; KH", "discard 6"),
        ("JS 5C 7D 9H 6S; stand; 2C 9D; stand; KH", "exposed 6"),
    ],
)
def test_a_card_is_corrected_by_its_number(log, line):
    play = Play(TWO + log).then(line)
    same_round(play, TWO + "JS 5C 7D 9H 6S; stand; 9D; stand; KH")


def test_an_exposed_card_stays_in_play_where_the_house_offers_it_on():
    play = Play("bet 1 10; JS 7D 2H; 5C; exposed 4", exposed_card="offer")
    assert (play.hands, play.view["notices"][0]["handling"]) == (["JS 2H 5C"], "offer")


def test_a_box_wrongly_in_or_out_of_play_is_corrected():
    cards = "JS 5C 7D 9H 6S; stand; 9D; stand; KH"
    same_round(Play(THREE + cards + "; clear 3"), TWO + cards)
    same_round(Play("bet 1 10; " + cards + "; did bet 2 10"), TWO + cards)


def test_forgotten_and_wrong_wagers_are_corrected_after_the_result():
    play = Play("bet 1 10; JS AD JH; stand; KC; insure 1", side_bets=["perfect-pairs"])
    assert (play.then("did insure 1").nets, play.alerts) == (["0.00"], [])
    assert play.then("did behind 1 20; did side 1 perfect-pairs 1").nets == ["-14.00"]
    assert play.then("clear 1 insurance; clear 1/2; clear 1 perfect-pairs").nets == ["-10.00"]
    assert play.then("did insure 1").nets == ["0.00"]


def test_a_decision_that_was_never_made_is_retracted():
    assert Play("bet 1 10; JS 7D 2H; stand; 5C; retract 1").hands == ["JS 2H 5C"]


@pytest.mark.parametrize(
    ("correction", "fault"),
    [
        ("fix 1 9S", "reader"),
        ("drop 4", "reader"),
        ("stake 1 20", "keypad"),
        ("discard 4", "dealing"),
        ("move 4 D", None),
    ],
)
def test_the_fault_is_inferred_from_the_kind_of_correction(correction, fault):
    assert Play(f"bet 1 10; JS 7D 2H; 5C; {correction}").report["mends"][0]["fault"] == fault


@pytest.mark.parametrize("mistake", ["shuffle", "cut", "empty", "burn next"])
def test_undo_takes_back_what_was_said_of_the_shoe_and_no_card(mistake):
    play = Play(f"bet 1 10; JS 7D 2H; {mistake}; undo")
    shoe = [play.view["table_state"][key] for key in ("shoe", "burns_owed", "cut", "empty")]
    assert (play.hands, shoe) == (["JS 2H"], [1, 0, False, False])


def test_undoing_what_opened_a_round_reopens_the_one_before_and_no_further():
    play = Play("bet 1 10; AS 7D KH; bet 1 10; JS 7D 9H; bet 1 10")
    assert play.results[2]["status"] == "incomplete"
    assert (play.then("undo").alerts, play.results[2]) == ([], None)
    assert play.then("undo; " * 6).game.round is None
    assert (play.results[1]["status"], play.then("bet 1 10").report["round"]) == ("settled", 2)


def test_abandoning_starts_clean_and_accuses_nobody():
    play = Play("bet 1 10; JS 7D 2H; abandon; 5C; stand; bet 1 10; AS 7D KH")
    assert [play.results[1][key] for key in ("status", "abandoned", "alerts")] == ["incomplete", True, []]
    assert (play.nets, play.questions) == (["15.00"], [])


def ruled(play, ruling):
    return list(play.then(ruling).owed().items())


def test_a_void_round_returns_what_was_paid_and_taken():
    play = Play(TWO + "JS 9C 7D 9H 7S; stand; stand; KH")
    assert ruled(play, "void 1 because two backs differ") == [(1, -1000), (2, 1000)]
    assert (play.then("undo").status, play.report["rulings"][0]["reason"]) == ("void", "two backs differ")


def test_a_supervisor_completes_the_round_before():
    play = Play("bet 1 10; JS KD 9H; stand; 5C; bet 1 10; 2S")
    assert ruled(play, "complete 1 AS 2H because drawn from the shoe") == [(1, 1000)]
    assert play.results[1]["alerts"] == [{"kind": "dealer_underdraw", "fault": "dealing"}]
    assert play.hands == ["2S"]


def test_a_supervisor_lets_an_illegal_double_stand():
    play = Play("bet 1 10; 5S 6D 3H; double; KC; JS AC; allow 1 1 because accepted", extends="italian")
    assert (play.nets, play.report["alerts"][0]["allowed"]) == (["20.00"], True)


def test_a_supervisor_amends_a_past_round():
    play = Play("bet 1 10; JS KD 7H; stand; 8C; bet 1 10")
    assert ruled(play, "amend 1 fix 3 9H because the picture shows a nine") == [(1, 2000)]
    assert ruled(play, "amend 1 stake 1 25 because the camera shows a green chip") == [(1, 3500)]
    assert ruled(play, "amend 1 drop 40 because of a slip") == [(1, 3500)]
    assert [ruling["applied"] for ruling in play.results[1]["rulings"]] == [True, True, False]


def test_a_spare_card_can_be_renamed_or_dropped_since_no_statement_reaches_it():
    view = Play("bet 1 10; TS 7D 9C; stand; KH; 4S").view
    assert [each["line"] for each in view["spare"][0]["corrections"]][:2] == ["fix 5 {face}", "drop 5"]
    assert [each["code"] for each in view["dealer"]["cards"][1]["corrections"]] == ["discard", "exposed"]


def test_a_bust_that_a_correction_brings_out_is_ordered_taken_and_not_shown_as_cleared():
    played = "bet 1 10; bet 2 10; TS TH 7D 6C 6D; KS; stand; KH"
    steps = Play(f"{played}; holds 2 TH 6D 9C").view["settlement"]
    assert {step["box"]: step["cleared"] for step in steps} == {1: True, 2: False}
