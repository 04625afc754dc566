"""The project's own logs, against answers worked out apart from the code."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from assistant.cli.main import app

LOGS = Path(__file__).parents[2] / "fixtures" / "logs"


@pytest.mark.parametrize("name", ["montmartre", "corrections", "club"])
def test_a_log_replays_to_its_known_rounds(name):
    rules = LOGS / f"{name}.toml"
    arguments = ["replay", str(LOGS / f"{name}.log"), "--json", *(["--rules", str(rules)] * rules.exists())]
    rounds = map(json.loads, CliRunner().invoke(app, arguments, catch_exceptions=False).stdout.splitlines())
    assert [
        {
            "round": round["round"],
            "status": round["status"],
            "dealer": " ".join(round["dealer"]["cards"]),
            "nets": [box["net"] for box in round["boxes"]],
            "alerts": [alert["kind"] for alert in round["alerts"]],
        }
        for round in rounds
    ] == [json.loads(line) for line in (LOGS / f"{name}.expected.jsonl").read_text().splitlines()]
