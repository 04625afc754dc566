"""A round for every sentence of the rules. The top of worked_rounds.txt explains the notation."""

import tomllib
from decimal import Decimal
from pathlib import Path

import pytest

from tests.game.helpers import Play


def worked_rounds():
    rule = ""
    for number, line in enumerate(Path(__file__).with_name("worked_rounds.txt").read_text().splitlines(), 1):
        if line.startswith("## "):
            rule = line.removeprefix("## ")
        elif line and not line.startswith("#"):
            yield pytest.param(*line.split(" | "), id=f"{rule}, line {number}")


def summary(report):
    if report["status"] == "settled":
        result = [f"{Decimal(box['net']).normalize():f}" if box["net"] else "null" for box in report["boxes"]]
    else:
        result = [report["status"]]
    return result + [f"!{alert['kind']}" for alert in report["alerts"]]


def details(report):
    yield "D=" + ",".join(report["dealer"]["cards"])
    for box in report["boxes"]:
        yield f"H{box['box']}=" + "/".join(",".join(hand["cards"]) for hand in box["hands"])
        yield f"O{box['box']}=" + "/".join(str(hand["outcome"]) for hand in box["hands"])


@pytest.mark.parametrize(("rules", "log", "answer"), list(worked_rounds()))
def test_a_worked_round_has_its_answer(rules, log, answer):
    play = Play(log, **tomllib.loads(rules.removeprefix("-").replace(" ", "\n")))
    reports = {number: report for number, report in play.results.items() if report}
    reports[play.report["round"]] = play.report
    for report, part in zip(reports.values(), answer.split("//"), strict=True):
        assert summary(report) == [word for word in part.split() if "=" not in word]
        assert {word for word in part.split() if "=" in word} <= set(details(report))
