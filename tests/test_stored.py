"""What any release stored opens in this one. Each sample is a data folder, beside what it should give."""

import json
import shutil

import httpx
import pytest

from tests.cli.typed import run
from tests.pit import playing
from tests.stored import STORED


@pytest.fixture(params=sorted(STORED.iterdir()), ids=lambda sample: sample.name)
def expected(request, tmp_path):
    shutil.copytree(request.param / "data", tmp_path / "data")
    return json.loads((request.param / "expected.json").read_text())


@pytest.fixture
def served(expected, serve):
    return serve()


@pytest.fixture
def client(expected, served):
    with httpx.Client(base_url=served.url, timeout=60) as client:
        client.post("/login", json=expected["account"]).raise_for_status()
        yield client


def listed(client):
    return client.get("/api/tables/1/rounds").json()["rounds"]


def send(client, id, line):
    client.post("/api/tables/1/commands", json={"id": id, "line": line}).raise_for_status()


def test_the_record_is_whole_and_agrees_with_the_pit(expected, tmp_path):
    result = run("verify", "--data", tmp_path / "data")
    assert result.exit_code == 0
    assert "agrees with the pit's database" in result.stdout


def test_the_account_signs_in_and_its_pin_is_known(expected, served, client):
    assert httpx.get(f"{served.url}/api/tables/1/rounds", timeout=60).status_code == 401
    assert client.get("/pit").status_code == 200
    assert served.house.accounts.with_pin(expected["pin"]).name == expected["account"]["name"]


def test_the_rounds_are_listed_as_they_were_stored(expected, client):
    assert listed(client) == expected["rounds"]


def test_the_unfinished_round_resumes_and_the_chain_goes_on(expected, served, client, tmp_path):
    unfinished = expected["unfinished"]
    send(client, expected["used_id"], "bet 7 10")
    for line in unfinished["lines"]:
        send(client, line, line)
    round = listed(client)[-1]
    assert (round["round"], round["status"], round["alerts"]) == (unfinished["round"], "settled", [])
    assert [box["net"] for box in round["boxes"]] == unfinished["nets"]
    served.stop()
    assert run("verify", "--data", tmp_path / "data").exit_code == 0


def test_a_stored_round_is_worked_out_again_to_the_same_result(expected, client):
    for stored in expected["rounds"]:
        assert client.get(f"/api/tables/1/rulings/{stored['round']}").json()["status"] == stored["status"]
        send(client, f"ruling {stored['round']}", f"amend {stored['round']} confirm because it was counted")
    nets = [[box["net"] for box in round["boxes"]] for round in listed(client)]
    assert nets == [[box["net"] for box in round["boxes"]] for round in expected["rounds"]]


def test_the_pit_finds_the_rounds(expected, served, client):
    indexed = {round.number: round for round in playing.rounds(served)}
    for stored in expected["rounds"]:
        round = indexed[stored["round"]]
        assert round.house == stored["house"]
        assert round.id in client.get("/pit/rounds", params={"table": "1"}).text
        assert client.get(f"/api/pit/rounds/{round.id}").json()["steps"]
