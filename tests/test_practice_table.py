"""A practice table plays like any other, and nothing of it reaches the house's record."""

import shutil

import pytest

from assistant.config import load_config
from assistant.web.review.queue import _tables
from tests import loopback
from tests.cli.typed import refusal, run
from tests.store.journals import tamper

ROUND = ("bet 1 500", "AS 9H KD")


@pytest.fixture
def open_house(serve, tmp_path):
    """Serves the tables that these lines of TOML describe."""

    def start(*tables):
        (tmp_path / "house.toml").write_text("port = 0\n" + "".join(f"[[tables]]\n{t}\n" for t in tables))
        return serve(load_config(tmp_path / "house.toml"))

    return start


def command(tmp_path, *words):
    result = run(*words, "--config", tmp_path / "house.toml")
    return result.exit_code, result.stdout


def rows_in_the_pit(served):
    from assistant.pit.schema import metadata

    assert served.house.pit.catch_up()
    with served.house.pit.database.reading() as connection:
        return [row for table in metadata.tables.values() for row in connection.execute(table.select())]


def test_the_pit_never_hears_of_it(open_house, tmp_path):
    served = open_house("id = 'real'", "id = 'school'\npractice = true")
    served.send("bet 1 10", "TS 9H KD", "stand", "TC", table="real")
    served.send("bank open 5000", *ROUND, "2C", "call dispute", table="school")
    (round,) = loopback.get(f"{served.url}/api/tables/school/rounds").json()["rounds"]
    assert round["boxes"][0]["net"] == "750.00"
    stored = str(rows_in_the_pit(served))
    assert ("real" in stored, "school" in stored, "bet 1 500" in stored) == (True, False, False)
    for page in ("/pit", "/pit/rounds", "/pit/reports"):
        assert "school" not in loopback.get(served.url + page).raise_for_status().text
    _, rows = command(tmp_path, "export", "csv")
    assert (len(rows.splitlines()), "school" in rows) == (2, False)
    assert "school" in refusal("export", "log", "--table", "school", "--config", tmp_path / "house.toml")


def test_each_of_its_pages_is_marked_once_and_no_review_is_offered_it(open_house):
    served = open_house("id = 'real'", "id = 'school'\npractice = true")
    for page in ("", "/stakes", "/bank", "/setup"):
        texts = [loopback.get(f"{served.url}/table/{id}{page}").text for id in ("real", "school")]
        assert [text.count('class="practice-mark') for text in texts] == [0, 1], page
    assert [table["id"] for table in _tables(served.house)] == ["real"]


def test_a_table_lent_for_practice_goes_back_to_its_own_record(open_house, tmp_path):
    for practice, stake in (("false", 10), ("true", 500), ("false", 20)):
        if practice == "true":
            (tmp_path / "house.toml").write_text("port = 0\n[[tables]]\npractice = true")
            assert command(tmp_path, "doctor")[0] == 0
        served = open_house(f"practice = {practice}")
        served.send(f"bet 1 {stake}", "AS 9H KD")
        rounds = loopback.get(f"{served.url}/api/tables/1/rounds").json()["rounds"]
        stored = str(rows_in_the_pit(served))
        served.stop()
        assert [command(tmp_path, check)[0] for check in ("doctor", "verify")] == [0, 0]
    assert [(round["round"], round["boxes"][0]["net"]) for round in rounds] == [(1, "15.00"), (2, "30.00")]
    assert "bet 1 500" not in stored


def test_it_is_verified_but_not_backed_up(open_house, tmp_path):
    served = open_house("practice = true")
    served.send(*ROUND)
    served.stop()
    status, said = command(tmp_path, "verify", "--table", "1")
    assert (status, said.startswith("Practice table 1: whole")) == (0, True)
    assert "Practice table 1: left out" in command(tmp_path, "backup", tmp_path / "stick")[1]
    assert list((tmp_path / "stick").rglob("journal*")) == []

    data = tmp_path / "data"
    shutil.move(data / "practice", data / "tables")  # Where `tamper` looks.
    tamper(data, "UPDATE entries SET text = 'bet 1 5' WHERE text = 'bet 1 500'")
    shutil.move(data / "tables", data / "practice")
    status, said = command(tmp_path, "verify")
    assert (status, said.startswith("Practice table 1: NOT WHOLE")) == (1, True)
