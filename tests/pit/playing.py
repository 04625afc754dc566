"""Rounds to play, and ways to ask the pit what it made of them."""

import json
import re
from datetime import datetime, timedelta
from uuid import uuid4

import sqlalchemy as sa

from assistant.pit import schema
from assistant.pit.index.rebuild import rebuild
from assistant.rulesfile import load_rules
from assistant.store.journal.journal import Journal
from assistant.table.commands import Command
from assistant.table.table import Table
from tests import loopback
from tests.waiting import eventually

WIN = ["bet 1 10", "TS 9H QD", "stand", "8C"]  # 20 against 17. The fourth card is the dealer's 8.
LOSS = ["bet 1 10", "TS 9H 7D", "stand", "KC"]


def write_past(config, *sittings, table="1", rules="montmartre", seconds_a_line=10):
    """Journals each `(start, lines)` as if played then, with a reading shoe. Call it before serving."""
    now = datetime.fromisoformat(sittings[0][0])
    with Journal(config.folder_of(table) / "journal.sqlite", table=table, clock=lambda: now) as journal:
        playing = Table(journal, load_rules(rules))
        for start, lines in sittings:
            now = datetime.fromisoformat(start)
            for line in lines:
                source = "shoe" if re.fullmatch(r"(\w[SHDC] ?)+", line) else "keypad"
                playing.enter(Command(uuid4().hex, line, source, supervisor=True))
                now += timedelta(seconds=seconds_a_line)
        journal.commit()


def rows(served, table, *order):
    assert served.house.pit.catch_up(60)
    with served.house.pit.database.reading() as connection:
        return connection.execute(sa.select(table).order_by(*(order or table.primary_key))).all()


def rounds(served):
    return rows(served, schema.rounds, schema.rounds.c.began, schema.rounds.c.number)


def alerts(served):
    return rows(served, schema.alerts, schema.alerts.c.raised, schema.alerts.c.id)


def delivered(served):
    """Waits until the tables have dealt with all that the pit has for them."""
    eventually(lambda: all(row.sent for row in rows(served, schema.acknowledgements)))
    eventually(lambda: all(row.state != "pending" for row in rows(served, schema.requests)))


def reindexed(served):
    """The alerts, once `reindex` is seen to give the same again."""

    def told():
        return [(a.id, a.detail, a.open, a.ended) for a in rows(served, schema.alerts)], rows(
            served, schema.acknowledgements
        )

    delivered(served)
    before = told()
    with served.house.pit.database.writing() as connection:
        rebuild(connection)
    assert told() == before
    return alerts(served)


def acknowledge_all(served):
    post(served, "/api/pit/acknowledgements", alerts=[alert.id for alert in alerts(served)])


def get(served, path, **query):
    assert served.house.pit.catch_up(60)
    return loopback.get(served.url + path, params=query)


def post(served, path, **body):
    return loopback.post(served.url + path, json=body)


def tiles(served):
    return {tile["id"]: tile for tile in loopback.get(f"{served.url}/api/pit/floor").json()["tiles"]}


def rule(served, round, line, reason="seen on camera", id=None):
    body = {"id": id or uuid4().hex, "version": round.version, "line": line, "reason": reason}
    return post(served, f"/api/pit/rounds/{round.id}/rulings", **body)


def journalled(table):
    with Journal(table.journal_path, readonly=True) as journal:
        return list(journal.entries())


def results(table):
    latest = {entry.round: json.loads(entry.text) for entry in journalled(table) if entry.kind == "result"}
    return [report for report in latest.values() if report["status"] != "withdrawn"]
