import json
import random
import subprocess
import sys
from datetime import date, timedelta

import pytest

from assistant.cards import DECK
from assistant.game import PRESETS
from assistant.review.files import ReplayJob
from assistant.table.bank import read_shifts
from assistant.table.simulation import Simulation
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


def careless_day(simulation, chance):
    """Now and then a shuffle is not keyed, or a suit is misread, so that a shoe seems to give too many."""
    lines = [line for _ in range(chance.randint(2, 25)) for line in simulation.round()]
    cards = set(map(str, DECK))
    misread = (line[0] + "S" if line in cards and chance.random() < 0.15 else line for line in lines)
    return [line for line in misread if line != "shuffle" or chance.random() < 0.8]


@pytest.mark.parametrize("seed", range(4))
def test_every_days_log_replays_with_the_alerts_that_were_shown(serve, config, tmp_path, seed):
    rules, chance = ["montmartre", "american"][seed % 2], random.Random(seed)
    simulation = Simulation(PRESETS[rules], seed=seed, boxes=7)
    days = [date(2025, 1, 1) + timedelta(day) for day in range(10)]
    write_past(
        config, *((f"{day}T21:00+00:00", careless_day(simulation, chance)) for day in days), rules=rules
    )
    served, log = serve(config), tmp_path / "table.log"
    shown = {report["round"]: told(report) for report in results(served.table)}
    assert any(kind == "impossible_card" for _, alerts in shown.values() for kind, _ in alerts)
    replayed = set()
    for day in days:
        log.write_bytes(get(served, "/api/pit/export.log", table="1", first=str(day)).content)
        for report in ReplayJob(log).run().rounds():
            assert told(report) == shown[report["round"]], (day, report["round"])
            replayed.add(report["round"])
    assert replayed == shown.keys()


def told(report):
    return report["boxes"], [(alert["kind"], alert.get("card")) for alert in report["alerts"]]


def test_a_card_made_impossible_by_a_hidden_burn_is_so_in_the_log_which_keeps_the_burn_hidden(
    read_back, tmp_path
):
    assert read_back([], ["shuffle", "burn TS 2H 2H 2H 2H", *WIN * 6], []) == list(range(1, 7))
    lines = [line.partition("#")[0].strip() for line in (tmp_path / "table.log").read_text().splitlines()]
    assert (lines.count("repeated 1"), lines.count("TS"), any("2H" in line for line in lines)) == (
        1,
        6,
        False,
    )


def test_a_log_reaches_back_through_the_shoe_for_a_flood_that_the_pit_was_not_told_of(read_back):
    assert read_back(WIN * 8, [*WIN, "shuffle", "burn none"], []) == list(range(1, 10))


def test_a_log_carries_its_shifts_whole_and_its_logbook(read_back, tmp_path):
    eve = ["bank open 500", *WIN, "bank close 490", "incident note eve"]
    day = [
        "bank open 1000",
        "bank drop 1",
        "bank reverse 2 because early",
        "call fill",
        *LOSS,
        "bank 1 drop 0",
    ]
    day += ["bank fill 300", "call fill done", "incident 2 mispay 1 due -10 paid 0 written-off"]
    morrow = ["bank close 1310", "bank drop 200", "bank open 70", "incident note morrow", *WIN]
    assert read_back(eve, day, morrow) == [2]
    journal = ReplayJob(tmp_path / "table.log").run().table.journal
    journal.commit()
    assert [(shift.number, shift.totals.win) for shift in read_shifts(journal, 9)] == [(2, 21_000)]
    assert [entry.text for entry in journal.of_kind("logbook")] == [day[3], *day[-2:]]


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
