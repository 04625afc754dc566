from fractions import Fraction
from itertools import count

import pytest

from assistant.errors import BadInput
from assistant.game import Game, Rules, parse
from assistant.table.practice import questions
from assistant.table.practice.drills import DRILLS
from assistant.table.practice.questions import Answer
from assistant.table.practice.runs import MAX_RUNS, Run, Runs
from tests.table.practice.trainee import right_answer, value

SIDES = {"side_bets": ["perfect-pairs", "21+3", "lucky-ladies", "hyper"]}
HOUSES = {
    "french": ({}, {}),
    "american": ({"extends": "american"}, {}),
    "stingy": (
        {
            "blackjack_pays": "6:5",
            "smallest_chip": "2.50",
            "rounding": "up",
            "chips": ["25", "5"],
            "decks": 1,
        },
        {"pays": Fraction(6, 5), "chip": 250, "rounding": "up"},
    ),
}
WRONG = Answer("say", 99)


def played(run, **house):
    """Answers every question, and gives each as it was shown, with its answer."""
    while (shown := run.view())["subject"]:
        answer = Answer(*right_answer(shown, **house))
        run.answer(shown["number"], answer)
        assert run.view()["verdict"]["is_right"], (shown, run.view()["verdict"])
        yield shown, answer


@pytest.mark.parametrize("drill", DRILLS)
@pytest.mark.parametrize("house", HOUSES)
def test_a_trainee_who_works_it_out_from_the_felt_is_always_right(house, drill):
    given, known = HOUSES[house]
    rules, actions = Rules.from_dict(given | SIDES), set()
    for seed in range(15 if drill == "rounds" else 2):
        run = Run(drill, rules, seed=seed)
        for shown, answer in played(run, **known):
            actions.add(answer.action)
            if shown["subject"].kind != "total":
                assert value(run.view()["verdict"]["chips"]) == answer.amount
            wagers = [wager for box in shown["felt"]["boxes"] for wager in box["wagers"]]
            stakes = [wager["stacks"][0] for wager in wagers if wager["wager"] == "main"]
            assert all(500 <= value(stake) <= 50000 for stake in stakes)
            assert {chip for stake in stakes for chip, _ in stake} <= set(rules.tray)
        assert run.score["right"] == run.score["asked"] >= DRILLS[drill].rounds
    assert (
        actions
        >= {
            "rounds": {"say", "take", "push", "pay"},
            "totals": {"say"},
            "blackjack": {"pay"},
            "insurance": {"say", "take", "pay"},
            "side-bets": {"take", "pay"},
        }[drill]
    )


@pytest.mark.parametrize("drill", DRILLS)
def test_a_figure_is_shown_only_once_it_has_been_answered(drill):
    answered = {}
    for shown, answer in played(Run(drill, Rules.from_dict(SIDES), seed=1)):
        felt, (kind, box, *_) = shown["felt"], shown["subject"]
        hands = [felt["dealer"], *(hand for each in felt["boxes"] for hand in each["hands"])]
        wagers = [wager for each in felt["boxes"] for wager in each["wagers"]]
        figures = [hand["total"] for hand in hands if hand["total"]]
        figures += [wager["settled"].amount for wager in wagers if wager["settled"]]
        assert sorted(figures) == sorted(answered.setdefault(shown["round"], []))
        assert (shown["verdict"] is None) == (shown["number"] == 1)
        if kind != "payout" and box:
            assert len(felt["dealer"]["cards"]) == 1
        if kind == "cost":
            assert [wager["wager"] for wager in wagers] == ["main"]
        else:
            answered[shown["round"]].append(answer.amount)


@pytest.mark.parametrize(
    ("rules", "lines", "accepted", "refused"),
    [
        ({}, "bet 1 12.50;AS 9H KD", [("pay", 1850)], [("pay", 1875), ("pay", None), ("take", 1850)]),
        ({}, "bet 1 10;5S 9H 6D;double;2C TC", [("take", None), ("take", 2000)], [("take", 1000)]),
        ({"surrender": "late"}, "bet 1 25;TS 9H 6D;surrender", [("take", 1250)], [("take", None)]),
        (
            {"dealer_blackjack_takes": "original"},
            "bet 1 10;5S TH 6D;double;9C AC",
            [("take", 1000)],
            [("take", None), ("take", 2000)],
        ),
        ({}, "bet 1 10;TS 9H 9D;stand;TC", [("push", None)], [("take", None), ("pay", 0)]),
    ],
    ids=["rounded", "lost double", "surrender", "original bets only", "push"],
)
def test_a_take_with_no_amount_is_of_everything_on_the_hand(rules, lines, accepted, refused):
    game, ids = Game(Rules.from_dict(rules)), count(1)
    for input in (input for line in lines.split(";") for input in parse(line)):
        game.apply(input, next(ids))
    (question,) = questions.payouts(game.view())
    assert [each for each in accepted + refused if question.accepts(Answer(*each))] == accepted


def test_a_wrong_answer_counts_once_and_holds_its_question():
    run = Run("totals", Rules(), seed=0)
    right = Answer(*right_answer(run.view()))
    run.move_on(1)
    assert run.view()["number"] == 1
    for answer in (WRONG, right):
        run.answer(1, answer)
    shown = run.view()
    assert (shown["is_held"], shown["score"]) == (True, {"asked": 1, "right": 0, "seconds": None})
    assert (shown["verdict"]["right"], sum(shown["verdict"]["working"]["values"])) == (right, right.amount)
    for _ in range(2):
        run.move_on(1)
        run.answer(1, WRONG)
    assert (run.view()["number"], run.view()["is_held"]) == (2, False)


def test_speed_is_the_median_of_the_right_answers_and_leaves_out_reading_a_correction():
    now = 0.0
    run = Run("totals", Rules(), seed=0, clock=lambda: now)
    run.answer(1, WRONG)
    now += 60
    run.move_on(1)
    for seconds in (2, 300, 1.5):
        now += seconds
        run.answer(run.view()["number"], Answer(*right_answer(run.view())))
    assert run.score == {"asked": 4, "right": 3, "seconds": 2}


@pytest.mark.parametrize(("least", "most"), [("12.50", "12.50"), ("0.50", "1"), ("5.20", "999999999")])
def test_odd_limits_still_give_stakes_within_them(least, most):
    rules = Rules.from_dict({"min_bet": least, "max_bet": most})
    for shown, _ in played(Run("blackjack", rules, seed=0)):
        assert rules.min_bet <= value(shown["felt"]["boxes"][0]["wagers"][0]["stacks"][0]) <= rules.max_bet


def test_a_side_bet_keeps_to_its_own_limits():
    limits = {"perfect-pairs": {"max": "2"}, "21+3": {"min": "100", "max": "150"}}
    stakes = {"perfect-pairs": set(), "21+3": set(), "main": set()}
    for shown, _ in played(
        Run("side-bets", Rules.from_dict({"side_bets": [*limits], "side_limits": limits}), seed=0)
    ):
        for wager in shown["felt"]["boxes"][0]["wagers"]:
            stakes[wager["wager"]].add(value(wager["stacks"][0]))
    assert max(stakes["perfect-pairs"]) <= 200
    assert 10000 <= min(stakes["21+3"]) < max(stakes["21+3"]) <= 15000


@pytest.mark.parametrize("drill", ["insurance", "side-bets", "poker"])
def test_a_drill_that_the_table_does_not_play_is_refused_by_name(drill):
    with pytest.raises(BadInput, match=drill):
        Run(drill, Rules(insurance=False))


def test_a_table_forgets_its_oldest_run():
    runs, added = Runs(), [Run("rounds", Rules(), seed=0) for _ in range(MAX_RUNS + 1)]
    for run in added:
        runs.add(run)
    assert [runs.find(run.id) for run in added[:2]] == [None, added[1]]
