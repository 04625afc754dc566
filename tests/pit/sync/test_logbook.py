"""Calls, incidents and acknowledgements on their way from the pit to a table's journal, and back."""

import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from assistant.pit import schema
from tests.pit.playing import (
    LOSS,
    WIN,
    alerts,
    delivered,
    get,
    journalled,
    post,
    reindexed,
    rounds,
    rows,
    tiles,
)
from tests.stored import STORED
from tests.waiting import eventually

MISPAY = {"kind": "mispay", "box": 1, "due": -1000, "paid": 1000, "end": "recovered"}


def logbook(served):
    return [(entry.text, entry.actor) for entry in journalled(served.table) if entry.kind == "logbook"]


def log(served):
    return [item for table in get(served, "/api/pit/log").json()["log"] for item in table["items"]]


def acknowledge(served, alert, comment=""):
    return post(served, "/api/pit/acknowledgements", alerts=[alert.id], comment=comment)


def incident(served, id="one", **fields):
    assert served.house.pit.catch_up(60)
    return post(
        served, "/api/pit/incidents", **{"id": id, "table": "1", "round": 1, "what": MISPAY, **fields}
    )


def without_its_database(serve, served, config):
    delivered(served)
    served.stop()
    for file in config.data.glob("pit.sqlite*"):
        file.unlink()
    return serve(config)


def only_the_pit(config):
    return config.model_copy(update={"tables": []})


def test_an_incident_sent_twice_counts_once_and_keeps_all_its_words(serve, config):
    served = serve(config)
    served.send(*LOSS)
    for _ in range(2):
        assert incident(served, round=1, text="Seat #3\nsaid\u200d so").status_code == 202
        delivered(served)
    reworded = incident(served, round=1, text="Other words")
    assert (reworded.status_code, reworded.json()["cause"]) == (422, "incident_recorded")
    [item] = log(served)
    assert (item["text"], item["due"], item["paid"]) == ("Seat #3 said so", -1000, 1000)
    assert get(served, f"/api/pit/rounds/{rounds(served)[0].id}").json()["incidents"] == [item]

    assert post(served, f"/api/pit/incidents/{item['id']}/strike", reason="Box #2").status_code == 202
    served = without_its_database(serve, served, config)
    assert incident(served, round=1, text="Seat #3 said so").status_code == 202
    delivered(served)
    [again] = log(served)
    assert (again["struck"]["reason"], again | {"struck": None}) == ("Box #2", item)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"what": MISPAY | {"end": "repaid"}}, "malformed"),
        ({"what": MISPAY | {"paid": -1000}}, "malformed"),
        ({"what": MISPAY | {"paid": 10**30}}, "malformed"),
        ({"what": {"kind": "note"}, "text": " \n"}, "malformed"),
        ({"round": None}, "malformed"),
        ({"what": MISPAY | {"wager": {"kind": "roulette"}}}, "malformed"),
        ({"table": "9"}, "unknown_table"),
    ],
)
def test_an_incident_that_a_table_would_refuse_is_refused_at_once(serve, fields, cause):
    served = serve()
    assert (incident(served, **fields).json()["cause"], rows(served, schema.requests)) == (cause, [])


def test_what_is_given_while_a_table_is_off_is_pending_and_keeps_its_time(serve, either_config):
    served = serve(either_config)
    served.send(*WIN, "5C", "call fill")
    [alert], [call] = alerts(served), tiles(served)["1"]["calls"]
    served.stop()

    pit, given = serve(only_the_pit(either_config)), time.time()
    incident(pit, what={"kind": "complaint"}, text="Too slow")
    acknowledge(pit, alert, "Burned it")
    post(pit, "/api/pit/calls", table="1", reason="fill", since=call["since"], step="coming")
    tile, waiting = tiles(pit)["1"], log(pit)[1:]
    assert (tile["open"], [each["kind"] for each in tile["requests"]]) == (0, ["incident", "call"])
    assert [(item["text"], item["state"]) for item in waiting] == [
        ("Too slow", "pending"),
        ("Burned it", "pending"),
    ]
    pit.stop()

    back, served = time.time(), serve(either_config)
    delivered(served)
    arrived = log(served)[1:]
    assert [(item["text"], item["state"]) for item in arrived] == [
        ("Too slow", "done"),
        ("Burned it", "done"),
    ]
    assert all(given - 0.001 < item["time"] < back for item in arrived)
    assert served.table.view["calls"] == [call | {"coming": ""}]


@pytest.mark.parametrize("step", ["coming", "done"])
def test_a_late_answer_leaves_a_newer_call_alone(serve, step):
    served = serve()
    served.send("call fill")
    [old] = served.table.view["calls"]
    served.send("call fill done", *WIN, "call fill")
    newer = served.table.view["calls"]
    post(served, "/api/pit/calls", table="1", reason="fill", since=old["since"], step=step)
    delivered(served)
    assert (served.table.view["calls"], len(logbook(served))) == (newer, 3)
    assert [("done" in call, "coming" in call) for call in log(served)] == [(True, False), (False, False)]


def seen(served):
    """Each alert, and who acknowledged it, when and with what comment."""
    signed = {row.alert: (row.actor, row.comment, row.time) for row in rows(served, schema.acknowledgements)}
    told = [
        (row.number, row.kind, row.ended or "", row.open, signed.get(row.id, ())) for row in alerts(served)
    ]
    return sorted((*alert, *by) for *alert, by in told)


def assert_same(after, before):
    assert [list(each) for each in after] == [pytest.approx(list(each), abs=0.001) for each in before]


@pytest.mark.parametrize("batch", [1, 1000])
def test_acknowledgements_outlive_the_database_and_close_only_what_was_seen(
    serve, config, monkeypatch, batch
):
    served = serve(config)

    def acknowledge_one(number, kind, comment):
        [alert] = eventually(
            lambda: [a for a in alerts(served) if (a.number, a.kind, a.open) == (number, kind, True)]
        )
        acknowledge(served, alert, comment)
        delivered(served)

    served.send(*WIN[:2], "gap", *WIN[2:], "sweep")
    acknowledge_one(1, "in_doubt", "Raised only once all is fed")
    served.send("bet 1 900", "TS")
    acknowledge_one(2, "stake_out_of_limits", "Journalled before the result")
    served.send("9H QD", "stand", "8C", *LOSS, "fix 3 9D")
    acknowledge_one(3, "result_changed", "Replaced")
    served.send("fix 3 KD", "bet 1 900", "TS")
    acknowledge_one(4, "stake_out_of_limits", "Taken back, and then made again")
    served.send("stake 1 10")
    delivered(served)
    served.send("stake 1 900", "9H QD", "stand", "8C", "bet 1 900", "TS")
    acknowledge_one(5, "stake_out_of_limits", "Still in play")
    before, lines = seen(served), logbook(served)
    assert [each[:2] for each in before if each[3]] == [
        (1, "gap"),
        (3, "result_changed"),
        (4, "stake_out_of_limits"),
    ]
    assert [each[2] for each in before if each[2]] == ["replaced", "taken_back"]

    monkeypatch.setattr("assistant.pit.sync.feed.BATCH", batch)
    served = without_its_database(serve, served, config)
    eventually(lambda: len(alerts(served)) == len(before))
    delivered(served)
    assert_same(seen(served), before)
    assert logbook(served) == lines
    reindexed(served)
    assert all(get(served, f"/pit/rounds/{round.id}").is_success for round in rounds(served))


def test_a_comment_on_an_alert_that_another_has_closed_is_not_lost_in_silence(serve):
    served = serve()
    served.send(*WIN, "5C")
    [alert] = alerts(served)
    assert [acknowledge(served, alert, words).status_code for words in ("A", "A", "", "B")] == [
        204,
        204,
        204,
        422,
    ]


def test_acknowledgements_of_an_earlier_release_are_journalled(serve, config):
    shutil.copytree(STORED / "journal-2" / "data", config.data)
    with closing(sqlite3.connect(config.data / "pit.sqlite")) as stored, stored:
        stored.execute("INSERT INTO acknowledgements SELECT id, 'Zoé', raised + 5 FROM alerts WHERE open")
        stored.execute("UPDATE alerts SET open = false")
    served = serve(config)
    before = seen(served)
    assert sum("Zoé" in alert for alert in before) > 1
    served = without_its_database(serve, served, config)
    eventually(lambda: len(alerts(served)) == len(before))
    assert_same(seen(served), before)
