"""Every kind of question, answered by touch and by keypad, through to the amounts.

Box 1 stakes 10 and box 2 stakes 20. The first five cards go to box 1, box 2, the dealer, box 1 and box 2.
"""

from typing import NamedTuple, get_args

import pytest
from playwright.sync_api import expect

from assistant.game.kinds import QuestionCode
from assistant.web.catalogs import messages
from tests.web.table.display.scenes import TWO_BOXES

# Box 1 turns out not to hold the 5. Either it never came and box 2 has 18, or box 2 has it and 23.
WHOSE_FIVE = "TS TH 7D 2C 4D; 5S; stand; 4H; stand; KH; holds 1 TS 2C"


class Asked(NamedTuple):
    played: str  # Up to the question.
    rest: str  # What ends the round.
    words: str
    answer: str
    key: str  # After the result. In play it is ". 9" and the answer's place in the list.
    in_doubt: list
    orders: dict
    rules: str = ""
    taken_in_play: tuple = ()


QUESTIONS = {
    "stories_differ": Asked(
        "TS TH 7D 2C 5D; 5S; stand; 3H; stand; holds 1 TS 2C", "KH",
        "Which is on the table?", "story", "2", [2], {1: "TAKE €10", 2: "TAKE €20"},
        taken_in_play=((2, "TAKEN €20"),),
    ),
    "stories_differ, as shown": Asked(
        "TS TH 7D 2C 5D; 5S; stand; 3H; stand; holds 1 TS 2C", "KH",
        "Which is on the table?", "as_shown", "+", [2], {1: "TAKE €10", 2: "PAY €20"},
    ),
    "other_hands": Asked(
        "TS TH 7D 9C 9D; stand; stand; holds 3 TH 8D", "stand; KH",
        "Do the other hands match", "as_shown", "+", [1, 2, 3], {1: "PAY €10", 2: "PAY €20", 3: "PAY"},
    ),
    "refused_key": Asked(
        "5S TH 7D 4C 9D; TS; double; stand; stand", "KH",
        "Box 1 · Double was refused", "story", "1", [1], {1: "PAY €20", 2: "PAY €20"},
    ),
    "refused_key, a wager": Asked(
        "9S TH 7D 9H 9D; side 1 perfect-pairs 5; stand", "stand; KH",
        "Box 1 · Side bet was refused", "yes", "+", [1], {1: "PAY €10, PAY €30", 2: "PAY €20"},
        'side_bets = ["perfect-pairs"]',
    ),
    "lapsed_key": Asked(
        "9S TH 7D 9C 9D; split; fix 4 TC; stand", "stand; KH",
        "Box 1 · Split no longer fits", "as_shown", "+", [1], {1: "PAY €10", 2: "PAY €20"},
    ),
    "paused_cards": Asked(
        "TS TH 7D 2C 9D; table paused; 7S; table open; stand", "stand; KH",
        "Drawn in the pause", "story", "1", [1, 2], {1: "PAY €10", 2: "PAY €20"},
    ),
    "cards_missing": Asked(
        "TS TH 7D 8C 9D; gap; stand", "stand; KH",
        "Cards may be missing", "no", "/", [1, 2], {1: "PAY €10", 2: "PAY €20"},
    ),
    "out_of_order": Asked(
        "TS TH 7D 8C 9D; lagged; stand", "stand; KH",
        "A key or a card came late", "as_shown", "+", [1, 2], {1: "PAY €10", 2: "PAY €20"},
    ),
    "card_left": Asked(
        "TS TH 7D 5C 9D; 4S@1; unclear card_left 6; stand", "stand; KH",
        "Taken off the table", "yes", "+", [1], {1: "TAKE €10", 2: "PAY €20"},
    ),
    "read_twice": Asked(
        "TS TH 7D 8C 9D; 2S; unclear read_twice 6; stand", "stand; KH",
        "Read by mistake", "yes", "+", [1, 2], {1: "PAY €10", 2: "PAY €20"},
    ),
    "doubled, as a camera's doubt": Asked(
        "6S TH 7D 5C 9D; 9S@1; unclear doubled 6; stand", "stand; KH",
        "Box 1: doubled?", "no", "/", [1], {1: "PAY €10", 2: "PAY €20"},
    ),
    "doubled": Asked(
        "6S TH 7D 5C 9D; 9S; stand", "stand; KH",
        "Box 1: doubled?", "yes", "+", [], {1: "PAY €20", 2: "PAY €20"},
    ),
    "stood": Asked(
        "TS TH 7D 8C 6D; 2S; stand", "stand; KH",
        "Box 1: stood?", "no", "/", [], {1: "PAY €10", 2: "TAKE €20"},
    ),
    "split": Asked(
        "AS TH 7D AC 9D; 7S; stand", "stand; KH",
        "Box 1: split?", "no", "/", [], {1: "PAY €10", 2: "PAY €20"},
    ),
    "surrendered": Asked(
        "TS TH TD 6C 2D; 4S; stand", "stand; 7H",
        "Box 1: surrendered?", "no", "/", [], {1: "PAY €10", 2: "TAKE €20"},
        'surrender = "not-against-ace"',
    ),
    "readers_disagree": Asked(
        "TS TH 7D 8C 9D; disagree 4 8C 6C; stand", "stand; KH",
        "Box 1, card 2 · The readers disagree", "face", ". 9 1", [], {1: "PAY €10", 2: "PAY €20"},
    ),
}  # fmt: skip


def marked(croupier):
    boxes = croupier.page.locator(".box:has(.doubt, .slip.doubtful)")
    return boxes.evaluate_all("(boxes) => boxes.map((box) => Number(box.dataset.box))")


def test_every_question_has_its_words():
    assert {f"question.{code}" for code in get_args(QuestionCode)} <= messages("table", "it").keys()


@pytest.mark.parametrize("asked", QUESTIONS.values(), ids=QUESTIONS)
def test_a_question_marks_only_its_boxes_until_it_is_answered(sit, house_rules, asked):
    croupier = sit(rules=house_rules(asked.rules))
    for by_keypad, finished in [(False, False), (True, False), (False, True), (True, True)]:
        croupier.deal(asked.played, asked.rest * finished)
        expect(croupier.strip).to_contain_text(asked.words)
        assert marked(croupier) == asked.in_doubt
        if by_keypad:
            codes = [answer["code"] for answer in croupier.view["questions"][0]["answers"]]
            croupier.press(asked.key if finished else f". 9 {codes.index(asked.answer) + 1}")
        else:
            croupier.touch(croupier.answer(asked.answer))
        if not finished:
            croupier.happens(*asked.rest.split(";"))
        # A bust that an answer brings out in mid-round is taken at once.
        orders = asked.orders if finished else asked.orders | dict(asked.taken_in_play)
        assert (marked(croupier), croupier.orders()) == ([], orders), (by_keypad, finished)


@pytest.mark.parametrize(
    ("played", "words", "answer", "key", "then", "orders"),
    [
        ("KH 4S", "Was the spare card", "yes", "+", "", {1: "PAY €10", 2: "TAKE €20"}),
        ("KH 4S", "Was the spare card", "no", "/", "", {1: "PAY €10", 2: "TAKE €20"}),
        ("5H 5S 9S", "Was the spare card", "story", "1", "", {1: "TAKE €10", 2: "PUSH"}),
        (
            "KH 9S; bet 1 10; bet 2 20; 8H",
            "Did this round begin",
            "yes",
            "+",
            "7D TS TH; stand; stand; KH",
            {1: "PAY €10", 2: "PAY €20"},
        ),
        (
            "KH 9S 8H; ok spare_card",
            "New round",
            "yes",
            "+",
            "7D 7S TH; stand; stand; KH",
            {1: "TAKE", 2: "PAY"},
        ),
    ],
)
def test_cards_after_the_result_are_asked_about(sit, house_rules, played, words, answer, key, then, orders):
    croupier = sit(rules=house_rules('hints = "off"'))
    for by_keypad in [False, True]:
        croupier.deal("TS TH 7D 9C 6D; stand; stand", played)
        expect(croupier.strip).to_contain_text(words)
        if by_keypad:
            croupier.press(". 9 1" if croupier.view["phase"] == "dealing" else key)
        else:
            croupier.touch(croupier.answer(answer))
        croupier.happens(*filter(None, then.split(";")))
        assert croupier.orders() == orders


def test_cards_that_the_shoe_cannot_hold_ask_for_a_new_one(sit, house_rules):
    croupier = sit(rules=house_rules('decks = 1\nhints = "off"'))
    won = "TS TH 7D 9C 9D; stand; stand; KH"
    croupier.deal(won)
    for shoe, yes in [(2, lambda: croupier.press("+")), (3, lambda: croupier.touch("Yes"))]:
        croupier.deal(won)
        expect(croupier.strip).to_contain_text("New shoe?")
        yes()
        assert (croupier.view["table_state"]["shoe"], croupier.orders()) == (
            shoe,
            {1: "PAY €10", 2: "PAY €20"},
        )


def test_a_hand_that_was_cleared_early_is_given_its_missing_card(sit):
    croupier = sit()
    croupier.deal("TS TH 7D 6C@1 9D; unclear cards_missing 4")
    croupier.touch(croupier.answer("missed_after"))
    croupier.press("9")
    croupier.happens("stand", "KH")
    assert croupier.orders() == {1: "TAKEN €10", 2: "PAY €20"}


def test_a_story_is_a_picture_of_the_hands_that_differ(sit):
    croupier = sit()
    croupier.deal(WHOSE_FIVE)
    for code, points, cards in [("as_shown", "218", "10 4 4"), ("story", "223", "10 4 5 4")]:
        expect(croupier.answer(code).locator(".points")).to_have_text([points])  # The box, and its total.
        expect(croupier.answer(code).locator(".card")).to_have_text(cards.split())


def test_enter_leaves_a_doubt_up_and_one_key_or_touch_still_answers_it(sit):
    croupier = sit()
    for round, pick in enumerate(
        [lambda: croupier.press("/"), lambda: croupier.touch(croupier.answer("story"))], 1
    ):
        croupier.deal(WHOSE_FIVE)
        croupier.press("Enter")
        expect(croupier.strip).to_contain_text(f"Round {round} · Which is on the table?")
        assert croupier.orders() == {1: "TAKE €10", 2: "PAY? €20"}
        pick()
        assert croupier.orders() == {1: "TAKE €10", 2: "TAKE €20"}


def test_a_keyed_card_picks_no_story_and_leaves_the_round_to_the_supervisor(sit):
    croupier = sit()
    croupier.deal(WHOSE_FIVE)
    croupier.press("Enter 2")
    assert croupier.hands(1) == "2"
    expect(croupier.strip).to_contain_text("Round 1 was left in doubt. Call the supervisor for box 2.")


def test_with_a_reader_the_digits_still_pick_after_enter(sit):
    croupier = sit().attach_shoe()
    croupier.deal(WHOSE_FIVE)
    croupier.press("Enter 2")
    assert croupier.orders() == {1: "TAKE €10", 2: "TAKE €20"}


def test_a_hint_is_quieter_than_a_doubt(sit):
    croupier = sit(*TWO_BOXES, "6S TH 7D 5C 9D", "9S", "stand")
    expect(croupier.strip).to_contain_text("Box 1: doubled?")
    expect(croupier.strip).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    croupier.happens("gap")
    expect(croupier.strip).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_a_scan_that_was_dropped_as_a_repeat_is_shown(sit):
    croupier = sit("bet 1 10", "8S", "rescan")
    expect(croupier.strip).to_contain_text("A repeated scan was ignored after")
    expect(croupier.strip.locator(".card")).to_have_text(["8"])
