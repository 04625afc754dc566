"""What any release stored opens in this one. Each sample is a data folder, beside what it should give."""

import json
import shutil

import pytest

from assistant.pit import schema
from assistant.pit.clock import Span
from assistant.pit.index.rebuild import rebuild
from assistant.pit.queries.incidents import incidents_in
from tests import loopback
from tests.cli.typed import run
from tests.pit import playing
from tests.stored import STORED, disputed, listed, on_screen, send

SAMPLES = sorted(log.parent for log in STORED.glob("*/night.log"))


@pytest.fixture(params=SAMPLES, ids=lambda sample: sample.name)
def expected(request, tmp_path):
    shutil.copytree(request.param / "data", tmp_path / "data")
    expected, shown = (
        json.loads((request.param / name).read_text()) for name in ("expected.json", "shown.json")
    )
    return expected | shown


@pytest.fixture
def served(expected, serve):
    return serve()


@pytest.fixture
def client(expected, served):
    with loopback.Client(base_url=served.url) as client:
        client.post("/login", json=expected["account"]).raise_for_status()
        yield client


def cut_to(stored, value):
    """`value` without the fields that were added since `stored` was written."""
    if isinstance(stored, dict) and isinstance(value, dict):
        return {key: cut_to(stored[key], value[key]) for key in stored if key in value}
    if isinstance(stored, list) and isinstance(value, list):
        return [*map(cut_to, stored, value), *value[len(stored) :]]
    return value


def assert_same(rounds, stored):
    assert cut_to(stored, rounds) == stored


def test_the_record_is_whole_and_agrees_with_the_pit(expected, tmp_path):
    result = run("verify", "--data", tmp_path / "data")
    assert result.exit_code == 0
    assert "agrees with the pit's database" in result.stdout


def test_the_account_signs_in_and_its_pin_is_known(expected, served, client):
    assert loopback.get(f"{served.url}/api/tables/1/rounds").status_code == 401
    assert client.get("/pit").status_code == 200
    assert served.house.accounts.with_pin(expected["pin"]).name == expected["account"]["name"]


def test_the_rounds_are_listed_as_they_were_stored(expected, client):
    assert_same(listed(client), expected["rounds"])


def test_the_unfinished_round_resumes_and_the_chain_goes_on(expected, served, client, tmp_path):
    unfinished = expected["unfinished"]
    assert on_screen(client) == expected["screen"]
    send(client, expected["used_id"], "bet 7 10")
    for line in unfinished["lines"]:
        send(client, line, line)
    round = listed(client)[-1]
    assert (round["round"], round["status"], round["alerts"]) == (unfinished["round"], "settled", [])
    assert [box["net"] for box in round["boxes"]] == unfinished["nets"]
    served.stop()
    assert run("verify", "--data", tmp_path / "data").exit_code == 0


def test_a_ruling_works_a_stored_round_out_again_to_the_same_result(expected, client):
    for stored in expected["rounds"]:
        number = stored["round"]
        preview = client.get(f"/api/tables/1/rulings/{number}").json()
        assert preview["status"] == stored["status"]
        send(client, f"ruling {number}", f"amend {number} confirm because it was counted")
    rounds = listed(client)
    assert {round["rulings"].pop()["reason"] for round in rounds} == {"it was counted"}
    for stored in expected["rounds"]:
        for alert in stored["alerts"]:
            alert.pop("line", None)  # A ruling may spell it anew: `double 1` becomes `double 1.1`.
    assert_same(rounds, expected["rounds"])


def test_the_pit_finds_the_rounds(expected, served, client):
    indexed = {round.number: round for round in playing.rounds(served)}
    found = client.get("/pit/rounds", params={"table": "1"}).text
    for stored in expected["rounds"]:
        round = indexed[stored["round"]]
        assert round.house == stored["house"]
        assert round.id in found


def test_reindexing_gives_the_same_figures_and_one_alert_with_amounts_a_round(expected, served, client):
    before = [(round.id, round.house) for round in playing.rounds(served)]
    with served.house.pit.database.writing() as connection:
        rebuild(connection)
    assert [(round.id, round.house) for round in playing.rounds(served)] == before
    changed = [alert.number for alert in playing.alerts(served) if alert.kind == "result_changed"]
    assert len(changed) == len(set(changed))
    for page in "", "/rounds?alert=any", "/reports", "/reports/closing":
        assert client.get(f"/pit{page}").status_code == 200


def test_a_rounds_page_in_the_pit_shows_the_same_cards_at_each_step(expected, served, client):
    steps = {str(round.number): disputed(client, round) for round in playing.rounds(served)}
    assert steps == expected["steps"]


def test_an_exported_log_replays_to_the_same_rounds(expected, served, client, tmp_path):
    indexed = playing.rounds(served)
    first, last = (served.house.pit.clock.day_of(indexed[end].began) for end in (0, -1))
    log = client.get("/api/pit/export.log", params={"table": "1", "first": str(first), "last": str(last)})
    (tmp_path / "table.log").write_bytes(log.raise_for_status().content)
    replayed = map(json.loads, run("replay", tmp_path / "table.log", "--json").stdout.splitlines())
    finished = [round for round in replayed if round["round"] != expected["unfinished"]["round"]]
    assert_same(finished, expected["rounds"])


@pytest.mark.parametrize("expected", [STORED / "shift-1"], indirect=True, ids=["shift-1"])
def test_the_shifts_the_call_and_the_incident_are_as_they_were_left(expected, served, client):
    """The first shift won 20,450 + 1,700 + 1,000 - 20,000 - 2,000."""
    send(client, "a buy-in", "bank cash 50")
    names = "opening", "fills", "credits", "drop", "closing", "tips", "win"
    assert [
        [shift[name] for name in names] for shift in client.get("/api/tables/1/shifts").json()["shifts"]
    ] == [
        ["20000.00", "2000.00", "1000.00", "1700.00", "20450.00", "310.00", "1150.00"],
        ["20450.00", "0.00", "0.00", "250.00", None, None, None],
    ]
    fill = client.get("/api/tables/1/bank", params={"shift": 1}).json()["entries"][2]
    assert (fill["counts"], fill["slip"], fill["reason"]) == (
        [[10_000, 30]],
        "A-17",
        "slip #A-17 says 20 chips",
    )
    assert [(call["reason"], call["coming"]) for call in served.table.view["calls"]] == [("fill", None)]

    def in_the_pit():
        shifts = {shift.number: (shift.drop, shift.win) for shift in playing.rows(served, schema.shifts)}
        with served.house.pit.database.writing() as connection:
            return shifts, [each.overpaid for each in incidents_in(connection, Span(0, 2**33))]

    as_stored = in_the_pit()
    with served.house.pit.database.writing() as connection:
        rebuild(connection)
    assert as_stored == in_the_pit() == ({1: (170_000, 115_000), 2: (25_000, None)}, [500])
