import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.errors import BadInput
from assistant.game import PRESETS, report_of
from assistant.store.journal.journal import Journal, Origin
from assistant.table.commands import Command, Forbidden
from assistant.table.history import revisit
from assistant.table.table import Table

MONTMARTRE = PRESETS["montmartre"]
WON = "bet 1 10; TS TD 9H; stand; 8C"


def play(table, script, supervisor=True):
    for line in script.split("; "):
        table.enter(Command("id", line, supervisor=supervisor))
    table.journal.commit()
    return table


def played(script, rules=MONTMARTRE):
    return play(Table(Journal(), rules), script)


def nets(table):
    return [report["boxes"][0]["net"] for report in table.journal.results(100)]


def test_a_decision_is_journalled_with_its_hand():
    table = played("bet 3 10; TS TD 9H; stand")
    assert table.journal.head.text.startswith("stand 3")


def test_a_correction_adds_a_result_and_the_first_one_stays():
    table = played(f"{WON}; fix 3 5H")
    shown = [json.loads(entry.text) for entry in table.journal.round_entries(1) if entry.kind == "result"]
    assert [report["boxes"][0]["net"] for report in shown] == ["10.00", "-10.00"]
    assert nets(table) == ["-10.00"]


def test_an_undone_result_is_no_longer_listed():
    assert nets(played(f"{WON}; undo")) == []


def test_a_ruling_reaches_a_round_long_past_and_says_what_is_owed():
    table = played("; ".join([WON] * 5 + ["amend 1 stake 1 25 because the picture shows 25"]))
    assert nets(table) == ["25.00"] + ["10.00"] * 4
    assert [(each["round"], each["box"], each["amount"]) for each in table.view()["balances"]] == [
        (1, 1, 1500)
    ]
    play(table, "amend 1 fix 3 5H because it was a five")
    assert nets(table)[0] == "-25.00"


def test_a_ruling_needs_a_supervisor_and_a_round():
    table = played(WON)
    head = table.journal.head
    with pytest.raises(Forbidden):
        play(table, "void 1 because why", supervisor=False)
    with pytest.raises(BadInput, match="no round 7"):
        play(table, "void 7 because why")
    assert table.journal.head == head


def test_a_ruling_finds_a_round_as_it_was_left_though_the_next_was_renumbered():
    table = played(f"{WON}; 5S; round 50; next; TD TH; stand; 8C; {WON}; {WON}; void 1 because of a misdeal")
    assert table.journal.results(100)[0]["alerts"] == []


def test_a_restart_passes_over_a_round_that_was_undone_and_whose_number_was_skipped():
    table = played(f"{WON}; bet 2 25; undo; fix 3 5H; round 30; {WON}")
    restarted = Table(table.journal, MONTMARTRE).game
    assert report_of(restarted.previous) == report_of(table.game.previous)
    assert restarted.checkpoint() == table.game.checkpoint()


def test_round_numbers_never_go_back():
    with pytest.raises(BadInput, match="only rise"):
        played(f"{WON}; {WON}; round 1")


def test_limits_set_at_the_table_outlive_a_restart():
    table = played("limits 10 200")
    assert Table(table.journal, MONTMARTRE).view()["max_bet"] == 20000


def test_new_rules_wait_for_the_next_round_and_leave_history_alone():
    table = played("bet 1 10; AS 7D KH; bet 1 10; AS 7D")
    six_to_five = type(MONTMARTRE).from_dict(MONTMARTRE.to_dict() | {"blackjack_pays": "6:5"})
    table = play(Table(table.journal, six_to_five), "KH; bet 1 10; AS 7D KH")
    assert nets(table) == ["15.00", "15.00", "12.00"]


def test_rules_stored_before_a_key_existed_are_no_change():
    table = played("limits 10 200")
    older = {key: value for key, value in MONTMARTRE.to_dict().items() if key != "shuffler"}
    table.journal.append("rules", json.dumps(older), Origin())
    table.journal.commit()
    assert Table(table.journal, MONTMARTRE).view()["max_bet"] == 20000


def test_a_table_can_start_closed():
    table = play(Table(Journal(), MONTMARTRE, starts_open=False), WON)
    assert (table.view()["table_state"]["state"], nets(table)) == ("closed", [])


def test_hole_cards_and_burns_are_listed_as_hidden_with_their_lines_masked():
    table = played("shuffle; burn 2S; burn none; bet 1 10; TS 7D 9H QC", replace(MONTMARTRE, hole_card=True))
    assert sorted(table.hidden().values()) == ["??", "burn ??"]


LINES = [
    *["AS", "TD", "8H", "8C", "5S", "6D", "KH"] * 4,
    *["bet 1 10", "bet 2 25", "stand", "stand", "undo", "undo"] * 2,
    *["?", "play 3", "behind 1 5", "stake 1 20", "double", "split", "insure 1", "fix 2 AH", "fix 4 9C"],
    *["shuffle", "burn none", "sweep", "next", "repeat", "abandon", "drop 3", "7C@1", "TC@D", "cut", "gap"],
    *[
        "table paused",
        "table open",
        "dealer A",
        "limits 5 100",
        "void 1 because x",
        "complete 2 TH because x",
    ],
    *["amend 1 stake 1 15 because x", "bet 1 10; AS 7D KH", "bet 1 10; TS TD 9H; stand; 8C"],
    *["round 9", "reclaim", "allow 1 1 because x", "amend 2 fix 1 9D because x", "; ".join(["undo"] * 7)],
]


@settings(max_examples=80)
@given(st.lists(st.sampled_from(LINES), min_size=10, max_size=60), st.sampled_from(list(PRESETS.values())))
def test_a_table_restarted_after_every_line_shows_what_one_that_never_stopped_shows(scripts, rules):
    steady, restarted = Table(Journal(), rules), Table(Journal(), rules)
    for script in scripts:
        try:
            play(steady, script)
        except BadInput:
            continue
        restarted = Table(play(restarted, script).journal, rules)
        assert restarted.game.view() == steady.game.view()
        assert restarted.hidden() == steady.hidden()
    assert restarted.journal.results(100) == steady.journal.results(100)
    for report in steady.journal.results(100):
        assert report_of(revisit(steady.journal, report["round"]).find(report["round"])) == report
