import time

import pytest

from assistant.cards import Card
from assistant.config import Config, TableConfig
from assistant.pit import schema
from assistant.pit.queries import floor
from assistant.readers.sightings import Passed
from tests import loopback
from tests.pit.playing import LOSS, WIN, get, journalled, rounds, rows, rule, tiles
from tests.waiting import eventually


@pytest.fixture
def machine(serve, cluster, tmp_path):
    """Starts a service with these tables, on a data folder of its own and the floor's database."""
    database = cluster.new_database()

    def start(name, *ids):
        return serve(
            Config(data=tmp_path / name, database=database, tables=[TableConfig(id=id) for id in ids])
        )

    return start


def test_tables_play_through_an_outage_and_everything_then_arrives_once(machine, cluster):
    pit, left, right = machine("pit"), machine("left", "1"), machine("right", "2")
    left.send(*WIN)
    eventually(lambda: len(tiles(pit)) == 2)

    cluster.stop()
    left.send(*LOSS, "5C")
    right.stop()
    right = machine("right", "2")
    right.send(*WIN, *WIN)
    assert [tile["stale"] for tile in tiles(pit).values()] == [True, True]
    assert get(pit, "/pit").status_code == 200
    assert get(pit, "/pit/rounds").status_code == 503

    cluster.start()
    assert left.house.pit.catch_up(60)
    assert right.house.pit.catch_up(60)
    sent = [entry.hash for served in (left, right) for entry in journalled(served.table)]
    assert sorted(row.hash for row in rows(pit, schema.entries)) == sorted(sent)
    assert sorted((r.table_id, r.house) for r in rounds(pit)) == [
        ("1", -1000),
        ("1", 1000),
        ("2", -1000),
        ("2", -1000),
    ]
    assert [(tile["stale"], tile["open"]) for tile in tiles(pit).values()] == [(False, 1), (False, 0)]


def test_a_lost_database_fills_again_from_a_table_that_is_idle_and_never_restarted(machine, cluster):
    table = machine("table", "7")
    table.send(*WIN)
    before = rounds(table)
    cluster.replace_with_an_empty_one(table.house.config.database)
    eventually(lambda: "Round 1" in get(table, "/pit/rounds").text)
    assert rounds(table) == before
    assert tiles(table)["7"]["problem"] is None


def test_a_ruling_for_a_table_that_is_off_stays_pending_until_it_is_back(machine, monkeypatch):
    pit, table = machine("pit"), machine("table", "7")
    table.send(*WIN)
    round = rounds(table)[0]
    table.stop()
    rule(pit, round, "void 1")
    monkeypatch.setattr(floor, "STALE_SECONDS", 0)
    assert (tiles(pit)["7"]["stale"], len(tiles(pit)["7"]["requests"])) == (True, 1)
    assert get(pit, f"/api/pit/rounds/{round.id}").json()["requests"][0]["state"] == "pending"

    table = machine("table", "7")
    eventually(lambda: rounds(pit)[0].status == "void")
    assert tiles(pit)["7"]["requests"] == []
    assert sum(entry.text.startswith("void") for entry in journalled(table.table)) == 1


def test_a_remote_tables_pictures_reach_the_pit_but_not_that_of_a_burned_card(machine):
    pit, table = machine("pit"), machine("table", "7")
    table.send(*WIN, "shuffle", "burn none", "burn next", "bet 1 10")
    for id, face in enumerate(["2S", "AS"]):
        table.table.report(
            "shoe-camera", Passed(time.monotonic(), id, Card.parse(face), picture=face.encode())
        )
    eventually(lambda: table.table.view["boxes"][0]["hands"][0]["cards"])
    address = f"/api/pit/rounds/{rounds(table)[1].id}"

    def pictures():
        return [step["picture"] for step in get(pit, address).json()["steps"] if step["picture"]]

    eventually(lambda: pictures()[0]["state"] == "here")
    assert [get(pit, f"/api/pit/pictures/{each['digest']}").content for each in pictures()] == [b"AS"]
    burned = next(entry.picture for entry in journalled(table.table) if entry.text == "2S")
    assert get(table, f"/api/pit/pictures/{burned}").status_code == 404


def test_an_account_added_at_the_pit_works_at_a_table_that_is_then_cut_off(machine, cluster):
    pit, table = machine("pit"), machine("table", "7")
    pit.house.accounts.add("marie", "supervisor", "correct horse battery")
    pit.house.accounts.set_pin("marie", "481516")
    eventually(lambda: [account for account in table.house.accounts.all() if account.pin_hash])
    cluster.stop()
    assert loopback.get(f"{table.url}/api/tables/7/view").status_code == 401
    assert table.house.accounts.with_password("marie", "correct horse battery").supervisor
    assert table.house.accounts.with_pin("481516").name == "marie"


def test_two_machines_under_one_id_are_both_shown_and_flagged(machine):
    one, other = machine("one", "1"), machine("other", "1")
    assert one.house.pit.catch_up(60)
    assert [tile["twinned"] for tile in get(other, "/api/pit/floor").json()["tiles"]] == [True, True]
