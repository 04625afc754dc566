"""Rounds with one to three slips, against a model that knows what really happened."""

import ast
from pathlib import Path

import pytest

from assistant.game import Rules, report_of
from assistant.game.corrections import unlikely_play
from assistant.store.journal.journal import Journal
from assistant.table.commands import Command
from assistant.table.table import Table
from tests.game.model import chips, trials

SEEDS = range(12)  # tests/benchmarks/slips.py runs thousands.


def test_the_model_shares_no_code_with_the_game():
    for path in Path(__file__).parent.glob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text())))
        imported = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
        imported += [name.name for node in nodes if isinstance(node, ast.Import) for name in node.names]
        uses_the_game = any(name.startswith(("assistant", "tests.game.helpers")) for name in imported)
        assert uses_the_game == (path.name in ("screen.py", "test_slips.py"))


def test_a_round_with_no_slip_is_right_and_certain():
    for seed in range(60):
        trial = trials.Trial(seed, kinds=())
        trial.croupier.deal()
        assert trial.verdict == "right and certain", trial


@pytest.mark.parametrize("way", [trials.stating_every_hand, trials.matching_every_hand])
def test_a_round_made_to_match_the_felt_is_right_and_certain(way):
    for trial in map(way, SEEDS):
        assert trial.verdict == "right and certain", trial


def test_correcting_the_hands_that_were_hit_is_never_wrong_and_certain():
    """A slip that leaves its own hand looking right is corrected by nobody, and no game can know of it."""
    corrected = [trial for trial in map(trials.correcting_what_was_hit, SEEDS) if not trial.overlooked]
    assert len(corrected) > len(SEEDS) / 3
    for trial in corrected:
        assert trial.verdict != "wrong and certain", trial


def test_numbered_lines_and_true_answers_are_never_wrong_and_certain():
    for trial in map(trials.by_numbered_lines, range(30)):
        assert trial.verdict != "wrong and certain", trial


@pytest.mark.parametrize("way", [trials.correcting_what_was_hit, trials.by_numbered_lines])
def test_once_every_slip_is_corrected_the_doubts_cover_every_wrong_box(way):
    for trial in (way(seed, answering=False) for seed in SEEDS):
        assert trial.overlooked or not trial.wrong_without_doubt, trial


def test_after_rulings_a_box_is_owed_what_is_due_less_what_has_moved():
    for trial, moved in map(trials.by_rulings, range(30)):
        due = {box: net - moved[box] for box, net in trial.round.nets.items() if net != moved[box]}
        assert not trial.wrong_boxes, trial
        assert {debt["box"]: debt["amount"] for debt in trial.screen.debts} == due, trial


def test_staff_who_follow_the_screen_end_with_the_right_chips_whatever_was_corrected_or_ruled():
    for screen, due in map(chips.meddled_with, range(60)):
        assert {box: screen.up[box] for box in due} == due, screen.log


def test_neither_a_restart_nor_other_weights_change_a_round(monkeypatch):
    usual = unlikely_play.HABITS
    reversed_weights = {
        name: 4 - weight for name, weight in usual._asdict().items() if isinstance(weight, int)
    }
    stories = 0
    for seed in SEEDS:
        screen = trials.by_numbered_lines(seed, answering=seed % 2).screen
        rules, journal = Rules.from_dict(screen.house), Journal()
        table = Table(journal, rules)
        for line in screen.log:
            table.enter(Command("", line))
        journal.commit()
        stories += sum(entry.text.startswith("story") for entry in journal.round_entries(1))
        with monkeypatch.context() as patch:
            patch.setattr(unlikely_play, "HABITS", usual._replace(**reversed_weights))
            assert report_of(Table(journal, rules).game.round) == screen.report
    assert stories
