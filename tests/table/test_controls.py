import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from assistant.cards import DECK
from assistant.config import ControlSettings
from assistant.store.journal.journal import Journal
from assistant.table.commands import Command, Forbidden
from assistant.table.table import Table
from tests.table.test_table import MONTMARTRE, WON, nets, play, played

TWO_DECKS = replace(MONTMARTRE, decks=2)
STRICT = ControlSettings(supervised_opening=True, supervised_limits=True)
WHOLE = " ".join(map(str, DECK))
SHORT = WHOLE.replace("7C", "")
PASSED = f"table checking; {WHOLE}; check next; {WHOLE}; check next"
FAILED = f"table checking; {SHORT}; check next; {WHOLE}; check next"


def strict(script, controls=STRICT):
    return play(Table(Journal(), TWO_DECKS, controls=controls), script, supervisor=False)


def events(table):
    return [json.loads(entry.text) for entry in table.journal.of_kind("event")]


@pytest.mark.parametrize(
    ("script", "verdict"),
    [
        ("dealer Ana", "none"),
        ("table checking", "none"),
        ("table paused", "none"),
        (f"table checking; {WHOLE}; check next", "unfinished"),
        (f"table checking; {WHOLE}; check next; {SHORT}", "failed"),
        (f"table checking; {WHOLE}; check next; {WHOLE} ?; check next", "failed"),
        (FAILED, "failed"),
        (f"{FAILED}; check next", "failed"),
        (f"{FAILED}; check again", "failed"),
        (f"{FAILED}; table paused", "failed"),
        (f"{FAILED}; table closed; table checking", "failed"),
        (f"{PASSED}; check again", "unfinished"),
        (f"{PASSED}; table open; table closed", "none"),
        (f"{PASSED}; table open; {PASSED}; table closed", "none"),
        (f"{PASSED}; table open; {FAILED}; table paused", "failed"),
        (f"{PASSED}; table open; table checking; {SHORT}; check again", "unfinished"),
    ],
)
def test_opening_on_decks_that_have_not_passed_needs_a_supervisor(script, verdict):
    table = Table(strict(script).journal, TWO_DECKS, controls=STRICT)
    head = table.journal.head
    with pytest.raises(Forbidden) as refusal:
        play(table, "table open", supervisor=False)
    assert (refusal.value.cause, table.journal.head) == ("opening_needs_supervisor", head)
    table.enter(Command("id", "table open", actor="Zoé", supervisor=True))
    table.journal.commit()
    assert (events(table)[-1]["check"], events(table)[-1]["supervised"]) == (verdict, True)
    assert Table(table.journal, TWO_DECKS).view()["opened_on"] == verdict


@pytest.mark.parametrize(
    "script",
    [
        PASSED,
        f"{PASSED}; 2S",
        f"{PASSED}; table closed",
        f"table checking; {WHOLE}; check next; {WHOLE}",
        f"{FAILED}; 7C",
        f"{FAILED}; check again; {WHOLE}; check next",
        f"{PASSED}; table open; table paused",
        f"{PASSED}; table open; table checking",
    ],
)
def test_a_croupier_opens_on_whole_decks_and_resumes_without_a_further_check(script):
    assert events(strict(f"{script}; table open")) == [
        {"what": "opened", "check": "passed", "decks": 2, "faults": [], "supervised": False, "dealer": None}
    ]


def test_a_house_that_checks_no_decks_opens_freely_but_not_on_a_check_that_failed():
    table = strict("table closed; table open", STRICT.model_copy(update={"deck_checks": False}))
    assert table.view()["opened_on"] == "not_required"
    with pytest.raises(Forbidden):
        play(table, f"{FAILED}; table open", supervisor=False)


@pytest.mark.parametrize("line", ["holds 1 AS KH", "insert 1 AS", "answer 1 holds 1 AS KH"])
def test_no_round_is_played_at_a_table_that_has_not_opened(line):
    table = strict(f"table paused; {WON}")
    with pytest.raises(Forbidden):
        play(table, line, supervisor=False)
    assert (table.game.round.felt.cards, nets(table)) == ([], [])


def test_the_last_round_can_be_corrected_after_closing():
    assert nets(strict(f"{PASSED}; table open; {WON}; table closed; holds 1 TS 5H")) == ["-10.00"]


def test_with_the_controls_off_nothing_is_refused_and_the_pit_hears_all():
    night = (
        f"dealer Ana; dealer Ana; {FAILED}; table open; limits 5 9000; limits 5 9000; limits 21+3 1 50; "
        "bet 1 10; TS; table closed; table checking; table closed"
    )
    limits = {"what": "limits", "currency": "EUR", "supervised": False}
    faults = [{"deck": 1, "missing": ["7C"], "extra": []}]
    assert events(strict(night, ControlSettings())) == [
        {"what": "dealer", "name": "Ana"},
        {
            "what": "opened",
            "check": "failed",
            "decks": 2,
            "faults": faults,
            "supervised": False,
            "dealer": "Ana",
        },
        limits | {"bet": None, "before": [500, 50000], "after": [500, 900000]},
        limits | {"bet": "21+3", "before": [None, None], "after": [100, 5000]},
        {"what": "closed", "in_mid_round": True},
    ]


@pytest.mark.parametrize("line", ["limits 5 9000", "limits hyper 5 9000"])
def test_changing_limits_needs_a_supervisor(line):
    with pytest.raises(Forbidden, match="limits"):
        strict(line)


def test_new_rules_report_their_limits_whether_from_a_line_or_a_file():
    table = played('rules {"max_bet": 800}; rules {"max_bet": 800, "burn": 1}')
    table = Table(table.journal, replace(MONTMARTRE, min_bet=1000))
    assert [(event["before"], event["after"]) for event in events(table)] == [
        ([500, 50000], [500, 80000]),
        ([500, 80000], [1000, 50000]),
    ]


def test_a_dealers_time_outlives_a_restart_and_starts_afresh_with_the_next_night():
    now = datetime(2026, 5, 1, 20, tzinfo=UTC)
    table = Table(Journal(clock=lambda: now), MONTMARTRE)
    shown = []
    for line in "dealer Ana", "dealer Ana", "dealer Léo", "table closed", "table open":
        now += timedelta(minutes=10)
        since = Table(play(table, line).journal, MONTMARTRE).view()["dealer_since"]
        shown.append(since and since[11:16])
    assert shown == ["20:10", "20:10", "20:30", None, "20:50"]
