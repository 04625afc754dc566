from concurrent.futures import ThreadPoolExecutor

import pytest

from tests import loopback
from tests.streams import opened_by


@pytest.fixture
def client(serve):
    with loopback.Client(base_url=f"{serve().url}/api/tables/1") as client:
        yield client


def post(client, id, line):
    return client.post("/commands", json={"id": id, "line": line})


def test_a_round_is_listed_once_settled_and_a_correction_updates_it(client):
    for id, line in enumerate(["bet 1 10", "TS TD 6H", "stand"]):
        assert post(client, str(id), line).is_success
    assert client.get("/rounds").json() == {"rounds": []}
    nets = []
    for line in ("8C", "fix 3 9H"):
        post(client, line, line)
        nets += [round["boxes"][0]["net"] for round in client.get("/rounds?limit=5").json()["rounds"]]
    assert nets == ["-10.00", "10.00"]


def test_the_same_id_again_changes_nothing(client):
    post(client, "stake", "bet 1 10")
    answers = [post(client, "card", "AS") for _ in range(2)]
    assert [answer.status_code for answer in answers] == [200, 200]
    assert answers[0].json() == answers[1].json()


@pytest.mark.parametrize("line", ["bet 9 10", "AS ZZ", "bet 1 10.25", "dance", "x" * 30_000])
def test_a_malformed_line_is_refused_whole(client, line):
    before = client.get("/view").json()["seq"]
    assert post(client, "id", line).status_code == 422
    assert client.get("/view").json()["seq"] == before


@pytest.mark.parametrize("ruling", ["amend 1 fix 9 QH", "allow 1 1", "amend 1 stake 4 10"])
def test_a_ruling_that_names_no_such_card_alert_or_box_is_refused(client, ruling):
    for line in ("bet 1 10", "AS 7D KH"):
        post(client, line, line)
    answer = post(client, "ruling", f"{ruling} because of the footage")
    assert (answer.status_code, "does not fit round 1" in answer.json()["detail"]) == (422, True)
    assert post(client, "ruling", "amend 1 fix 3 QH because of the footage").is_success
    (round,) = client.get("/rounds").json()["rounds"]
    assert [ruling["applied"] for ruling in round["rulings"]] == [True]


def test_half_a_surrogate_pair_is_refused_and_not_a_fault(client):
    for body in (r'{"id": "\ud800", "line": "AS"}', r'{"id": "1", "line": "dealer \ud800"}'):
        answer = client.post("/commands", content=body, headers={"Content-Type": "application/json"})
        assert answer.status_code == 422


def test_a_burst_of_a_thousand_is_accepted(client):
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda id: post(client, str(id), "bet 1 10"), range(1000)))
    assert all(answer.is_success for answer in answers)
    assert client.get("/view").json()["seq"] >= 1000


def test_an_unknown_table_and_too_many_rounds_are_refused(client):
    assert client.get(client.base_url.join("../9/rounds")).status_code == 404
    assert client.get("/rounds?limit=1001").status_code == 422


def test_the_stream_gives_the_view_at_once_and_after_each_change(client):
    with opened_by(client, "/stream") as stream:
        views = (message["view"] for message in stream if message)
        assert next(views)["phase"] == "idle"
        post(client, "id", "bet 1 10")
        assert next(views)["phase"] == "betting"


def test_a_table_with_no_table_camera_has_no_picture(client):
    assert client.get("/camera.jpg").status_code == 404


def test_a_bet_sensor_reports_stakes_with_no_keying_slip(client):
    lines = ["sensed 3 20", "sensed 5 10", "sensed 5 none", "sensed 3 15", "AS", "7D KH"]
    assert all(post(client, line, line).is_success for line in lines)
    (round,) = client.get("/rounds").json()["rounds"]
    assert ([(box["box"], box["net"]) for box in round["boxes"]], round["mends"]) == ([(3, "22.50")], [])
