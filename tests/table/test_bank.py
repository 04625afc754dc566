import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.errors import BadInput
from assistant.store.journal.journal import Journal
from assistant.table.bank import read_shifts
from assistant.table.commands import Command, Forbidden
from assistant.table.table import Table
from tests.table.test_table import MONTMARTRE, WON, nets, play, played

NIGHT = "bank open 100x100 5x200; bank fill 2000; bank cash 200; bank cash 300; bank credit 500"


def totals(table):
    """Of each shift, in whole euros."""
    shifts = (shift.totals._asdict() for shift in read_shifts(table.journal, 100))
    return [{name: cents and cents / 100 for name, cents in shift.items()} for shift in shifts]


def test_the_win_rests_on_the_buy_ins_until_the_drop_is_counted_and_never_on_tips():
    table = played(NIGHT)
    under_way = {"opening": 11_000, "fills": 2000, "credits": 500, "cash": 500, "drop": 500}
    assert totals(table) == [under_way | {"closing": None, "tips": None, "win": None}]
    assert totals(play(table, "bank close 12400"))[0]["win"] == 400
    counted = {"drop": 1600, "closing": 12_400, "tips": 310, "win": 1500}
    assert totals(play(table, "bank drop 1600; bank tips 310")) == [under_way | counted]


def test_with_no_buy_in_and_no_count_the_drop_and_the_win_are_unknown():
    (shift,) = totals(played("bank open 1000; bank close 400"))
    assert (shift["drop"], shift["win"]) == (None, None)


@pytest.mark.parametrize("between", ["bank fill 100", "bank open 5", "call fill"])
def test_undo_passes_over_the_bank_and_the_logbook(between):
    table = played(f"bank open 1000; {WON}; {between}")
    before = totals(table)
    assert nets(play(table, "undo")) == []
    assert totals(table) == before


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("", "bank fill 5"),
        ("", "bank reverse 1 because none"),
        ("bank open 9", "bank open 5"),
        ("bank open 9", "bank 2 open 5"),
        ("bank open 9", "bank reverse 2 because none"),
        ("bank open 9; bank fill 5; bank reverse 2 because twice", "bank reverse 2 because twice"),
        ("bank open 9; bank fill 5 slip 7", "bank fill 5 slip 7"),
        ("bank open 9; bank close 9", "bank cash 5"),
        ("bank open 9; bank close 9", "bank close 5"),
        ("bank open 9; bank drop 9", "bank drop 5"),
        ("bank 5 open 9", "bank 3 open 5"),
        ("bank open 9; bank fill 5 slip A7", "bank fill 5 slip a7"),
        ("", "bank 999999999 open 5"),
    ],
)
def test_a_line_at_the_wrong_moment_changes_nothing_and_raises_an_alert(before, line):
    table = played(f"{before}; {WON}")
    unchanged = totals(table)
    assert totals(play(table, line)) == unchanged
    (report,) = table.journal.results(5)
    assert [alert["kind"] for alert in report["alerts"]] == ["illegal_action"]
    assert report["certain"]


def test_a_count_is_corrected_by_a_reversal_and_both_stay():
    table = played(
        "bank open 1000; bank drop 0; bank close 90; bank reverse 3 because a slip; bank close 900"
    )
    (shift,) = read_shifts(table.journal, 1)
    assert [posting.reason for posting in shift.postings] == ["", "", "a slip", ""]
    assert shift.totals.win == -10_000


def test_last_nights_drop_and_a_late_slip_go_to_the_shift_that_they_name():
    table = played(
        "bank open 1000; bank close 900; bank open 900; bank 1 drop 700; bank 1 fill 200; bank cash 5"
    )
    assert [(shift["drop"], shift["win"]) for shift in totals(table)] == [(700, 400), (5, None)]


@pytest.mark.parametrize("line", ["bank 1 cash 5", "bank reverse 1 because wrong", "bank 7 open 9"])
def test_only_a_supervisor_corrects_a_shift(line):
    with pytest.raises(Forbidden, match="supervisor"):
        play(played("bank open 9; bank close 9"), line, supervisor=False)


def test_an_old_shift_that_awaits_a_recount_is_not_open_to_a_dealer():
    table = played("bank open 9; bank close 9; bank open 9; bank 1 reverse 2 because miscounted")
    with pytest.raises(Forbidden, match="supervisor"):
        play(table, "bank 1 cash 5", supervisor=False)


@pytest.mark.parametrize(
    "line", ["bank fill 5", "bank credit 5", "bank close 5", "bank reverse 1 because no"]
)
def test_where_there_are_accounts_two_different_people_sign(line):
    table = played("bank open 9")
    for signers in ((), ("Zoé",), ("Zoé", "Zoé")):
        with pytest.raises(Forbidden, match="two different people"):
            table.enter(Command("id", line, supervisor=True, signers=signers))
    table.enter(Command("id", line, supervisor=True, signers=("Ana", "Zoé")))
    assert (table.journal.head.kind, table.journal.head.actor) == ("bank", "Ana + Zoé")


def test_an_opening_in_another_currency_is_refused():
    with pytest.raises(BadInput, match="plays in EUR"):
        played("bank open 9 USD")


def test_what_was_not_saved_is_forgotten():
    table = played("bank open 9")
    table.enter(Command("id", "bank close 9"))
    table.roll_back()
    assert table.view()["shift"]["open"]


LINES = st.one_of(
    st.builds(
        "bank {} {}".format, st.sampled_from(["open", "fill", "cash", "close", "drop"]), st.integers(1, 9)
    ),
    st.builds("bank reverse {} because wrong".format, st.integers(1, 4)),
    st.builds("bank {} {} 7".format, st.integers(1, 3), st.sampled_from(["open", "fill", "close"])),
    st.sampled_from(["call fill", "call fill coming", "call fill done", "call cards"]),
)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(LINES, max_size=25))
def test_a_restart_after_every_line_changes_nothing(lines):
    steady, journal = played(""), Journal()
    for line in lines:
        play(steady, line)
        restarted = play(Table(journal, MONTMARTRE), line)
        assert totals(restarted) == totals(steady)
        assert (
            restarted.view()["shift"] == steady.view()["shift"] == Table(journal, MONTMARTRE).view()["shift"]
        )
        assert [call["reason"] for call in restarted.view()["calls"]] == [
            call["reason"] for call in steady.view()["calls"]
        ]
