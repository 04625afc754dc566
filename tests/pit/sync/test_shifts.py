"""A shift is in the table's journal first, so it outlasts a kill and the pit's database."""

from assistant.config import Config, TableConfig
from assistant.pit import schema
from assistant.pit.index.rebuild import rebuild
from tests import loopback
from tests.pit.playing import rows
from tests.service import Service

EVENING = ["bank open 100x80 25x80", "bank fill 2000", "bank cash 200", "bank credit 500"]
MORNING = ["bank close 11400", "bank drop 1600", "bank tips 310"]
WIN = 11_400 + 1600 + 500 - 10_000 - 2000


def test_a_shift_survives_a_kill_and_a_retry_counts_once(tmp_path):
    with Service(tmp_path) as service:
        assert service.started()
        for line in EVENING:
            service.send(line, id=line)
        service.process.kill()
    with Service(tmp_path) as service:
        assert service.started()
        for line in EVENING + MORNING:
            service.send(line, id=line)
        (shift,) = loopback.get(f"{service.url}/api/tables/1/shifts").json()["shifts"]
        assert service.rounds() == []
    wanted = {"opening": 10_000, "fills": 2000, "credits": 500, "drop": 1600, "closing": 11_400, "tips": 310}
    assert shift.items() >= {name: f"{sum}.00" for name, sum in (wanted | {"win": WIN}).items()}.items()


def test_a_shift_is_closed_while_postgresql_is_away_and_then_arrives_once(serve, tmp_path, cluster):
    served = serve(Config(data=tmp_path, database=cluster.new_database(), tables=[TableConfig()]))
    served.send(*EVENING)
    assert [(shift.opening, shift.win) for shift in rows(served, schema.shifts)] == [(1_000_000, None)]
    cluster.stop()
    served.send(*MORNING, "incident note The pit is dark")
    cluster.start()
    arrived = rows(served, schema.shifts), rows(served, schema.logbook)
    assert [shift.win for shift in arrived[0]] == [WIN * 100]
    assert "incident note The pit is dark" in [entry.text for entry in arrived[1]]
    with served.house.pit.database.writing() as connection:
        rebuild(connection)
    assert (rows(served, schema.shifts), rows(served, schema.logbook)) == arrived
