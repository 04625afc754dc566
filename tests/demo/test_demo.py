from decimal import Decimal

import pytest

from assistant.readers.serial.settings import PROTOCOLS
from tests import loopback
from tests.service import running
from tests.waiting import eventually

IN_PLAY = ("dealing", "playing", "dealer")


@pytest.fixture(scope="module")
def demo():
    with (
        running("demo", "--no-browser", "--port", 0) as (process, url),
        loopback.Client(base_url=f"{url}/api/tables") as client,
    ):
        yield client
    assert process.returncode == 0


def view(demo, table=1):
    return demo.get(f"/{table}/view").json()


def test_every_table_gets_cards_from_its_reader(demo):
    waiting = set(range(1, 3 + len(PROTOCOLS)))

    def all_have_dealt():
        waiting.difference_update([table for table in waiting if view(demo, table)["phase"] in IN_PLAY])
        return not waiting

    assert eventually(all_have_dealt, patience=240)


def test_the_simulated_tables_have_a_past(demo):
    rounds = demo.get("/3/rounds?limit=1000").json()["rounds"]
    assert len(rounds) > 100
    assert 0 < sum(bool(round["alerts"]) for round in rounds) < len(rounds) / 5


def test_only_the_last_minutes_of_the_past_are_left_to_acknowledge(demo):
    tables = demo.get(demo.base_url.join("/api/pit/floor")).json()["tiles"]
    raised = [alert["raised"] for table in tables for alert in table["alerts"]]
    assert raised and max(raised) - min(raised) < 20 * 60
    assert sum(table["open"] for table in tables) < 40


def test_a_finished_review_is_there_to_open(demo):
    (review,) = demo.get(demo.base_url.join("/api/pit/reviews")).json()
    assert (review["state"], review["rounds"]) == ("done", 3)


def test_a_visitor_deals_a_round_and_hands_the_table_back(demo):
    demo.post("/1/demo", json={"action": "deal"}).raise_for_status()
    demo.post("/1/commands", json={"id": "stake", "line": "bet 4 10"}).raise_for_status()
    for _ in range(30):
        demo.post("/1/demo", json={"action": "card"}).raise_for_status()
        if view(demo)["phase"] == "settled":
            break
    round = demo.get("/1/rounds?limit=1").json()["rounds"][0]
    assert (round["status"], [box["box"] for box in round["boxes"]], round["alerts"]) == ("settled", [4], [])
    demo.post("/1/demo", json={"action": "watch"}).raise_for_status()
    assert eventually(lambda: demo.get("/1/camera.jpg").is_success)


def test_every_table_has_a_shift_open_and_one_has_just_counted_a_win(demo):
    for table in range(1, 3 + len(PROTOCOLS)):
        shifts = demo.get(f"/{table}/shifts").json()["shifts"]
        assert (shifts[-1]["opening"], shifts[-1]["ended"]) == ("20000.00", None)
        assert Decimal(shifts[-1]["cash"]) > 0
        assert any(Decimal(shift["fills"]) for shift in shifts)
    evening, last_hour, _ = demo.get("/7/shifts").json()["shifts"]
    assert evening["drop_counted"] and last_hour["drop_counted"]
    assert 0 < Decimal(last_hour["win"]) < Decimal(last_hour["drop"])


def test_a_table_calls_the_floor(demo):
    assert "relief" in [call["reason"] for call in view(demo, 4)["calls"]]


def test_the_first_table_leads_to_a_practice_table_with_every_drill(demo):
    assert 'href="/table/P/practice"' in demo.get(demo.base_url.join("/table/1")).text
    assert [drill["offered"] for drill in demo.get("/P/practice").json()["drills"]] == [True] * 5
