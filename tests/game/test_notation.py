import pytest

from assistant.errors import BadInput
from assistant.game import Rules, RulesChange, needs_supervisor, parse, past_round

LINES = """bet 3 12.50|play 3|stake 3/2 25|behind 3 10|side 3 21+3 5|repeat|next|confirm|confirm 2
clear 3|clear 3/2 insurance|7C|?|??|7*|X*|7C?|7C?7S?|7C@3.2+|KH@D|stand|split 3.2|seen split 3
insure 3/2|even 3|decline 3/2|peek|turn KH|sweep|name 4 QH|place 4 3+|disagree 4 7C 7S|repeated 4|gap|lagged
cut|empty|fix 4 QH|insert 4 QH@2|insert after 4 QH|drop 4|discard 4|exposed 4|move 4 D
did stand 3 before 7|did hit 3|did insure 3|did play 2|did shuffle|retract 3.2|reclaim|undo|abandon
ok stood 7|shuffle|burn 2S QD|burn next|burn none|table paused|dealer Léo Blanc|last|last off
seen clear 3|stacks 3 1|stacks 3 2 added 1 given -2 changed unsure swept|answer 4 stacks 3 1 given 1
stacks final|watched|partial|checked D 1 3|sweep unseen|ok not_seen
carry|carry next|amount 3 25|amount 3/2 10|stake 3 21+3 5|sensed 3 perfect-pairs 5|sensed 3/2 none
answer 2 amount 3 25
limits 21+3 1 50
limits 5 500|round 9|check next|check add 7C|void 2 because of a fight|complete 2 5H because drawn
allow 2 1 because accepted|amend 2 fix 4 QH because it was, because seen"""


@pytest.mark.parametrize("line", LINES.replace("\n", "|").split("|"))
def test_a_canonical_line_parses_back_to_itself(line):
    assert [str(input) for input in parse(line)] == [line]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  BET\t3  12,5 # a note", "bet 3 12.50"),
        ("bet 3 €25", "bet 3 25"),
        ("as, 10h; q♠@d", "AS TH QS@D"),
        ("Side 1 Perfect-Pairs 5", "side 1 perfect-pairs 5"),
        ("down@D", "??@D"),
        ("# nothing", ""),
    ],
)
def test_lines_may_be_typed_loosely(typed, meant):
    assert parse(typed) == parse(meant)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bet 8 10", "not a box"),
        ("bet 1", "bet BOX AMOUNT"),
        ("bet 1 -5", "not an amount"),
        ("bet 1 1,000", "thousands"),
        ("bet 1 1e9", "not an amount"),
        ("bet 1 0", "more than zero"),
        ("bet 1 12.30", "smallest chip"),
        ("sensed 1 12.30", "smallest chip"),
        ("sensed 1 pairs 5", "perfect-pairs"),
        ("amount 1/2 21+3 5", "the holder's"),
        ("amount 1 none", "not an amount"),
        ("answer 2 stake 1 10", "an answer is"),
        ("bet ² 10", "not a box"),
        ("stnad", "did you mean 'stand'"),
        ("stand 1 2", "not expected"),
        ("stand D", "no decisions"),
        ("AS 1X", "not a card"),
        ("AS@9", "not a place"),
        (",", "not a card"),
        ("side 1 perfect-pears 5", "did you mean 'perfect-pairs'"),
        ("checked", "checked BOX"),
        ("stacks 3", "stacks BOX COUNT"),
        ("stacks 3 1 given many", "not a count"),
        ("checked 9", "not a place"),
        ("sweep seen", "not expected"),
        ("fix 0 AS", "card's number"),
        ("void 3", "reason"),
        ("amend 3 undo because so", "one correction"),
        ("rules " + "[" * 5000, "JSON object"),
        ("AS\nKH", "one command a line"),
        ("AS " * 2000, "limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_malformed_line_names_its_cause(line, cause):
    with pytest.raises(BadInput, match=cause):
        parse(line, Rules())


def test_a_rules_line_keeps_the_houses_own_words():
    change = RulesChange(
        Rules.from_dict({"extends": "american", "remedies": {"missed_box": "Voir règle #4"}})
    )
    assert parse(str(change)) == [change]


def test_only_rulings_and_rules_need_a_supervisor():
    inputs = [parse(line)[0] for line in ("void 4 because so", "rules {}", "abandon", "limits 5 50")]
    assert [needs_supervisor(input) for input in inputs] == [True, True, False, False]
    assert [past_round(input) for input in inputs] == [4, None, None, None]
