import pytest

from assistant.errors import BadInput
from assistant.table.commands import Command, Forbidden
from assistant.table.lines import parse_line
from tests.table.test_table import play, played


def calls(table):
    return [(call["reason"], call["coming"]) for call in table.view()["calls"]]


def test_a_call_stands_until_it_is_done_and_says_who_is_coming():
    table = play(played(""), "call fill; call dispute; call fill", supervisor=False)
    table.enter(Command("id", "call dispute coming", actor="Zoé", supervisor=True))
    assert calls(table) == [("fill", None), ("dispute", "Zoé")]
    assert calls(play(table, "call dispute done; call dispute coming")) == [("fill", None)]


@pytest.mark.parametrize(
    "line", ["call fill coming", "incident note x", "acknowledge a1", "strike a1 because x"]
)
def test_the_rest_is_for_a_supervisor(line):
    with pytest.raises(Forbidden):
        play(played(""), line, supervisor=False)


@pytest.mark.parametrize(
    "line",
    [
        "incident 12 mispay 3 due -25 paid 25 recovered He gave it back",
        "incident mispay 1 due 37.50 paid 0 repaid",
        "incident 3 mispay 1 on main.2/3 due 10 paid 0 written-off",
        "incident 3 mispay 1 on 21+3 due 45 paid 0 repaid",
        "mispaid 3 1 on insurance due 25 paid -12.50 repaid struck",
        "incident 4 complaint 12 was too slow",
        "acknowledge ab-mispay-0-3-1 Seen, and put right",
        "acknowledge at 2026-03-14T21:05:00.250Z taken_back ab-mispay-0-3-1 at seat ＃3",
        "incident at 2026-03-14T21:05:00.000Z 4 note at last",
    ],
)
def test_a_line_is_written_as_it_is_read(line):
    assert list(map(str, parse_line(line))) == [line]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("call lunch", "not one of dispute"),
        ("incident at 21:05 note x", "not a time with its zone"),
        ("incident note", "something is missing"),
        ("incident mispay 3 due 25 paid 25 repaid", "no mispay"),
        ("incident mispay 3 due 25 paid 50 repaid", "an overpayment is `recovered`"),
        ("incident mispay 3 due 25 paid -25 recovered", "an underpayment is `repaid`"),
        ("incident mispay 3 due 1x paid 2x recovered", "in money"),
        ("incident 1 mispay 3 on insurance.2 due 5 paid 0 repaid", "is not a wager"),
        ("incident note " + "x" * 501, "at most 500"),
    ],
)
def test_a_malformed_line_names_its_cause(line, cause):
    with pytest.raises(BadInput, match=cause):
        parse_line(line)
