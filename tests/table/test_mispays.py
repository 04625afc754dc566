"""A mispay in the logbook is part of what its box has had, whatever rulings come before or after it."""

import pytest

from assistant.errors import BadInput
from assistant.game import PRESETS, Rules
from assistant.store.journal.journal import Journal
from assistant.table.table import Table
from tests.table.test_table import play

RULES = Rules.from_dict({**PRESETS["montmartre"].to_dict(), "side_bets": ["perfect-pairs"]})

LOST = "bet 1 25; TS 9D 7S; stand; TC"  # 17 against 19.
BEHIND = "bet 1 25; behind 1 10; TS 9D 7S; stand; TC"
TWINS = "bet 1 25; behind 1 25; TS 9D 7S; stand; TC"
SPLIT = "bet 1 25; 8S 9D 8H; split; 9C; stand; 9H; stand; TC"  # Both hands have 17.
WINS, PUSHES = "amend 1 fix 3 TH because seen", "amend 1 fix 3 9H because seen"
PAID = "incident 1 mispay 1 due -25 paid 25"
LATER = "; ".join([LOST] * 3)


def entered(table, script):
    """`strike` alone strikes out the last incident."""
    for line in script.split("; "):
        if line == "strike":
            line = f"strike {table.journal.of_kind('logbook', 'incident ')[-1].hash[:20]} because wrong"
        play(table, line)
    return table


def standing(table):
    """What the house owes box 1 in round 1, with any "?", and what it has lost by mispays written off."""
    report = table.journal.results(9)[0]
    owed = [f"{each['amount'] // 100}{'?' * each['unsure']}" for each in report.get("balances", [])]
    return "".join(owed), -sum(each["written_off"] for each in report.get("mispaid", [])) // 100


CASES = [
    (f"{LOST}; {PAID} written-off", "", 50),
    (f"{LOST}; {PAID} written-off; {WINS}", "0", 0),
    (f"{LOST}; {WINS}; {PAID} written-off", "0", 0),
    (f"{LOST}; {LATER}; {PAID} written-off; {WINS}", "0", 0),
    (f"{LOST}; {PAID} written-off; {PUSHES}", "0", 25),
    (f"{LOST}; {PAID} written-off; void 1 because seen", "0", 25),
    (f"{LOST}; {PAID} written-off; amend 1 stake 1 40 because seen", "-15", 50),
    (f"{LOST}; {PAID} written-off; fix 3 TH", "0", 0),
    (f"{LOST}; {PAID} recovered; {WINS}", "50", 0),
    (f"{LOST}; {WINS}; {PAID} recovered", "50", 0),
    (f"{LOST}; incident 1 mispay 1 due -25 paid -30 repaid; {WINS}", "50", 0),
    (f"{LOST}; incident 1 mispay 1 due -25 paid -30 written-off; {WINS}", "50", -5),
    # Its figures may be those of the round as ruled.
    (f"{LOST}; {WINS}; incident 1 mispay 1 due 25 paid -25 repaid", "0", 0),
    (f"{LOST}; {PUSHES}; incident 1 mispay 1 due 0 paid 25 written-off", "0", 25),
    (f"{LOST}; {WINS}; owed 1 1 written-off; incident 1 mispay 1 due 25 paid -25 written-off", "0", 0),
    # Struck out.
    (f"{LOST}; {PAID} written-off; strike; {WINS}", "50", 0),
    (f"{LOST}; {PAID} written-off; {WINS}; strike", "50", 0),
    (f"{LOST}; {PAID} written-off; {PAID} written-off; strike; strike; {WINS}", "0", 0),
    (f"{LOST}; {PAID} written-off; strike; {PAID} written-off; {WINS}", "0", 0),
    (f"{LOST}; {PAID} written-off; fix 3 TH; strike", "50?", 0),
    # A supervisor's word.
    (f"{LOST}; {WINS}; moved 1 1 25; {PAID} written-off", "0", 0),
    (f"{LOST}; {PAID} written-off; {WINS}; moved 1 1 -25", "50", 0),
    (f"{LOST}; {WINS}; moved 1 1 0; {PAID} written-off", "25?", 0),
    (f"{LOST}; {WINS}; moved 1 1 0; {PAID} written-off; moved 1 1 25", "0", 0),
    (f"{LOST}; {WINS}; owed 1 1 paid; {PAID} written-off", "0?", 0),
    (f"{LOST}; {WINS}; owed 1 1 paid; {PAID} written-off; moved 1 1 75", "-50", 0),
    # One bettor's write-off is not set against what another is owed.
    (f"{BEHIND}; {PAID} written-off; {WINS}", "20", 0),
    (f"{BEHIND}; {PAID} written-off; {PUSHES}", "10", 25),
    (f"{BEHIND}; {PAID} written-off; {PUSHES}; owed 1 1 paid", "0", 25),
    (f"{BEHIND}; incident 1 mispay 1 on main/2 due -10 paid 10 written-off; {WINS}", "50", 0),
    (
        f"{SPLIT}; incident 1 mispay 1 on main.1 due -25 paid 25 written-off; amend 1 fix 4 AC because x",
        "0",
        25,
    ),
    (
        f"{SPLIT}; incident 1 mispay 1 on main.2 due -25 paid 25 written-off; amend 1 fix 4 AC because x",
        "25",
        50,
    ),
    # Records that can be read two ways.
    (f"{SPLIT}; {PAID} written-off; amend 1 fix 4 AC because x; moved 1 1 0", "0?", 25),
    (f"{SPLIT}; {PAID} written-off; amend 1 fix 4 AC because x", "0?", 25),
    (f"{LOST}; {PAID} written-off; {PAID} written-off; {WINS}", "0?", 0),
    (f"{TWINS}; {PAID} written-off; {PAID.replace('due', 'on main due')} written-off; {WINS}", "0?", 0),
    (f"{BEHIND}; incident 1 mispay 1 due -35 paid 35 written-off; {WINS}", "0?", 0),
]


@pytest.mark.parametrize(("script", "owed", "written_off"), CASES)
def test_a_balance_allows_for_the_mispays_on_its_box(script, owed, written_off):
    assert standing(entered(Table(Journal(), RULES), script)) == (owed, written_off)


@pytest.mark.parametrize(("script", "owed", "written_off"), CASES[1::4])
def test_it_is_the_same_with_a_restart_after_every_line(script, owed, written_off):
    journal = Journal()
    for line in script.split("; "):
        table = entered(Table(journal, RULES), line)
    assert standing(table) == (owed, written_off)


@pytest.mark.parametrize(("script", "owed", "written_off"), [case for case in CASES if "strike" in case[0]])
def test_the_journals_lines_replay_without_counting_a_mispay_twice(script, owed, written_off):
    entries = entered(Table(Journal(), RULES), script).journal.entries()
    lines = [entry.text for entry in entries if entry.kind in ("input", "logbook")]
    assert standing(play(Table(Journal(), RULES), "; ".join(lines))) == (owed, written_off)


def test_a_mispay_must_name_its_round():
    with pytest.raises(BadInput, match="needs its round"):
        entered(Table(Journal(), RULES), f"{LOST}; incident mispay 1 due -25 paid 25 written-off")


def test_a_mispay_of_a_round_yet_to_come_is_not_that_rounds():
    assert standing(entered(Table(Journal(), RULES), f"{PAID} written-off; {LOST}; {WINS}")) == ("50", 0)


def test_a_mispay_is_under_the_dealer_who_settled_its_wager():
    script = "dealer Anna; bet 1 25; bet 2 25; TS TH 9D 7S 7H; KD; dealer Bruno; stand; TC"
    table = entered(
        Table(Journal(), RULES), f"{script}; {PAID} recovered; {PAID.replace('y 1', 'y 2')} recovered"
    )
    [report] = table.journal.results(1)
    assert [box["mispays"][0]["dealer"] for box in report["mispaid"]] == ["Anna", "Bruno"]


@pytest.mark.parametrize(
    ("script", "dealer"),
    [
        (f"{WINS}; incident 1 mispay 1 due 25 paid -25 repaid", None),
        ("void 1 because seen; incident 1 mispay 1 due 0 paid -25 repaid", None),
        (f"{WINS}; incident 1 mispay 1 due 25 paid 10 repaid", "Ben"),
        (f"dealer Ana; {PAID} recovered", "Ben"),
        ("dealer Ana; stake 1 20; incident 1 mispay 1 due -20 paid 20 recovered", None),
    ],
)
def test_nobody_answers_for_paying_what_the_screen_ordered_nor_for_a_successor(script, dealer):
    [report] = entered(Table(Journal(), RULES), f"dealer Ben; {LOST}; {script}").journal.results(1)
    assert report["mispaid"][0]["mispays"][0]["dealer"] == dealer


@pytest.mark.parametrize("later", ["", f"{LATER}; "])
def test_a_ruling_on_a_box_in_doubt_leaves_its_slip_in_doubt(later):
    script = "bet 1 50; bet 2 100; TS TH 7D 6S 9D 9H; stand; KH"
    table = entered(Table(Journal(), RULES), f"{script}; {later}amend 1 fix 6 4H because seen")
    doubted = {box for doubt in table.journal.results(9)[0]["doubts"] for box in doubt["boxes"]}
    assert 1 in doubted
    assert [(each["box"], each["in_doubt"]) for each in table.view()["balances"]] == [(1, True)]
