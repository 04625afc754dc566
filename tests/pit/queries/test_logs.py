import json
import subprocess
import sys

import pytest

from assistant.demo.players import Simulation
from assistant.game import PRESETS
from assistant.review.files import ReplayJob
from tests.pit.playing import LOSS, WIN, get, results, write_past

EVE, DAY, MORROW = "2025-01-09T21:00+00:00", "2025-01-10T21:00+00:00", "2025-01-11T21:00+00:00"


@pytest.fixture
def read_back(serve, config, tmp_path):
    """The numbers of the rounds that DAY's log replays to, once each is seen to be as it was played."""

    def check(eve, day, morrow, rules="montmartre"):
        write_past(config, (EVE, eve), (DAY, day), (MORROW, morrow), rules=rules, seconds_a_line=1)
        served = serve(config)
        log = tmp_path / "table.log"
        log.write_bytes(get(served, "/api/pit/export.log", table="1", first="2025-01-10").content)
        played = {report["round"]: report for report in results(served.table)}
        replayed = list(ReplayJob(log).run().rounds())
        for report in replayed:
            assert report | {"shoe": 0} == played[report["round"]] | {
                "shoe": 0
            }  # A log counts its own shoes.
        return [report["round"] for report in replayed]

    return check


@pytest.mark.parametrize("rules", ["italian", "american"])
def test_a_days_log_replays_to_the_same_rounds(read_back, rules):
    simulation = Simulation(PRESETS[rules], seed=3, boxes=5)
    eve, day, morrow = ([line for _ in range(count) for line in simulation.round()] for count in (5, 25, 2))
    assert read_back(["dealer Ana", *eve], day, morrow, rules) == list(range(6, 31))


def test_limits_burns_corrections_and_later_rulings_are_carried(read_back):
    eve = [*WIN, "limits 20 100", "shuffle", "burn 2S 3S 4S"]
    day = ["bet 1 10", "5S 6S", *WIN[1:], "fix 4 AC", *LOSS, "undo", "8C", *WIN, "void 1 because eve", *WIN]
    assert read_back(eve, day, [*WIN, "amend 2 stake 1 50 because seen later"]) == [2, 3, 4, 5]


def test_a_log_reaches_back_to_stakes_that_were_repeated_and_on_to_what_ended_its_last_round(read_back):
    assert read_back(WIN + LOSS, ["repeat", *WIN[1:], *WIN[:-1]], WIN + WIN) == [2, 3, 4, 5]


def test_a_log_reaches_back_through_the_shoe_for_an_impossible_card(read_back):
    assert read_back(WIN * 6, WIN, []) == list(range(1, 8))


def test_stories_answers_debts_and_both_formats_are_carried(read_back, tmp_path):
    missed_hit = ["bet 1 10", "bet 2 10", "TS 9C 7H 2D 3C", "stand", "4H", "stand", "KC", "insert 6 5S"]
    day = ["format 1", *missed_hit, "format 2", *missed_hit, *missed_hit, "bet 1 10"]
    day += ["answer 4 holds 1 TS 2D 5S and 2 9C 3C 4H and D 7H KC", *LOSS[1:], "holds 1 TS 9D"]
    morrow = [*WIN, *WIN, "amend 5 holds 1 TS KD because a", "owed 5 1 paid", "void 2 because b"]
    assert read_back([*WIN, "shuffle", "burn none"], day, morrow) == [2, 3, 4, 5]
    words = {line.split()[0] for line in (tmp_path / "table.log").read_text().splitlines() if line}
    assert {"story", "format", "answer", "owed", "holds"} <= words


@pytest.mark.parametrize("eve", [["5C"], ["table paused", "5C", "table open"]], ids=["spare", "paused"])
def test_a_log_reaches_back_to_a_card_that_puts_its_first_round_in_doubt(read_back, eve):
    assert read_back([*WIN, *WIN, *eve], LOSS, []) == [2, 3]


def test_the_command_line_exports_and_explains_its_refusals(serve, config, tmp_path):
    def run(*arguments):
        command = [sys.executable, "-m", "assistant", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8")

    served = serve(config)
    served.send(*WIN)
    served.stop()
    run("export", "log", "--data", config.data, "-o", tmp_path / "out.log")
    assert json.loads(run("replay", tmp_path / "out.log", "--json").stdout) == results(served.table)[0]
    assert run("reindex", "--data", config.data).stdout == "Rounds indexed: 1\n"
    assert ";-10,00;" in run("export", "csv", "--data", config.data, "--language", "FR").stdout
    refused = run("export", "csv", "--data", config.data, "--day", "10/01/2025")
    assert (refused.returncode, "is not a day" in refused.stderr) == (2, True)
