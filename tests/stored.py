"""`python -m tests.stored FOLDER` plays FOLDER/night.log, and keeps the data and what was shown beside it.

See fixtures/stored/README.md.
"""

import json
import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from assistant.config import Config, TableConfig
from assistant.house import House
from assistant.table.commands import Command
from assistant.web.app import create_app
from assistant.web.server import serving
from tests.pit import playing

STORED = Path(__file__).parent.parent / "fixtures" / "stored"

ACCOUNT = {"name": "Zoé", "password": "a sample's password"}
PIN = "4711"
RESTART = "# After the restart"


def felt_text(felt):
    """The cards and totals of a table's view or of a dispute's step, as `1: JS 2H =12 | D: 7D =7`."""

    def faces(cards):
        return " ".join(card["face"] for card in cards)

    hands = [(box["box"], hand) for box in felt["boxes"] for hand in box["hands"]] + [("D", felt["dealer"])]
    parts = [f"{owner}: {faces(hand['cards'])} ={hand['total']}" for owner, hand in hands if hand["cards"]]
    return " | ".join(parts + ([f"spare: {faces(felt['spare'])}"] if felt["spare"] else []))


def on_screen(client):
    return felt_text(client.get("/api/tables/1/view").json())


def disputed(client, round):
    """Each step of a round's page in the pit: its line, and the cards after it."""
    steps = client.get(f"/api/pit/rounds/{round.id}").json()["steps"]
    return [f"{step['line']} > {felt_text(step['felt']) if step['felt'] else ''}" for step in steps]


def listed(client):
    return client.get("/api/tables/1/rounds").json()["rounds"]


def send(client, id, line):
    client.post("/api/tables/1/commands", json={"id": id, "line": line}).raise_for_status()


class OpenedHouse:
    def __init__(self, house, client):
        self.house, self.client = house, client

    def play(self, lines, key):
        for number, line in enumerate(lines):
            command = Command(f"{key}-{number}", line, actor=ACCOUNT["name"], supervisor=True)
            self.house.tables["1"].submit(command).result()


@contextmanager
def opened(data, *, new=False):
    with House(Config(data=data, port=0, tables=[TableConfig()])) as house:
        if new:
            house.accounts.add(ACCOUNT["name"], "supervisor", ACCOUNT["password"])
            house.accounts.set_pin(ACCOUNT["name"], PIN)
        with serving(create_app(house), house) as url, httpx.Client(base_url=url, timeout=60) as client:
            client.post("/login", json=ACCOUNT).raise_for_status()
            yield OpenedHouse(house, client)


def keep(data, folder):
    for database in data.rglob("*.sqlite"):
        with closing(sqlite3.connect(database)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    shutil.copytree(data, folder / "data", ignore=shutil.ignore_patterns("*-wal", "*-shm", "*.lock"))


def write(folder):
    before, after = (
        [line for line in part.splitlines() if line and not line.startswith("#")]
        for part in (folder / "night.log").read_text().split(RESTART)
    )
    with TemporaryDirectory() as scratch:
        with opened(Path(scratch), new=True) as night:
            night.play(before, "key")
            rounds = listed(night.client)
            shown = {
                "screen": on_screen(night.client),
                "steps": {round.number: disputed(night.client, round) for round in playing.rounds(night)},
            }
        keep(Path(scratch), folder)
        with opened(Path(scratch)) as night:
            night.play(after, "later")
            last = listed(night.client)[-1]
    unfinished = {"lines": after, "round": last["round"], "nets": [box["net"] for box in last["boxes"]]}
    expected = {
        "account": ACCOUNT,
        "pin": PIN,
        "used_id": "key-5",
        "unfinished": unfinished,
        "rounds": rounds,
    }
    for name, content in ("expected", expected), ("shown", shown):
        (folder / f"{name}.json").write_text(json.dumps(content, indent=1) + "\n")


if __name__ == "__main__":
    if (Path(sys.argv[1]) / "data").exists():
        sys.exit(f"{sys.argv[1]} holds its data, and a release's sample is never rewritten")
    write(Path(sys.argv[1]))
