import httpx
import pytest

from assistant.readers.serial.settings import PROTOCOLS
from tests.service import running
from tests.waiting import eventually


@pytest.fixture(scope="module")
def demo():
    with (
        running("demo", "--no-browser", "--port", 0) as (process, url),
        httpx.Client(base_url=f"{url}/api/tables", timeout=60) as client,
    ):
        yield client
    assert process.returncode == 0


def view(demo, table=1):
    return demo.get(f"/{table}/view").json()


@pytest.mark.parametrize("table", range(1, 3 + len(PROTOCOLS)))
def test_every_table_gets_cards_from_its_reader(demo, table):
    def dealing():
        seen = view(demo, table)
        return seen["phase"] == "dealing" and [reader["state"] for reader in seen["readers"].values()] == [
            "ok"
        ]

    assert eventually(dealing, patience=240)


def test_the_simulated_tables_have_a_past(demo):
    rounds = demo.get("/3/rounds?limit=1000").json()["rounds"]
    assert len(rounds) > 100
    assert 0 < sum(bool(round["alerts"]) for round in rounds) < len(rounds) / 5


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
