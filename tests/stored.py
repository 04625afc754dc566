"""`python -m tests.stored` writes this version's sample under fixtures/stored/. Run it once for a release."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from assistant.config import Config, TableConfig
from assistant.house import House
from assistant.store.journal.journal import Journal
from assistant.table.commands import Command

STORED = Path(__file__).parent.parent / "fixtures" / "stored"

ACCOUNT = {"name": "Zoé", "password": "a sample's password"}
PIN = "4711"
NIGHT = (
    *("dealer Ana", "limits 5 500", "shuffle", "burn 2S", "burn none"),
    *("bet 1 10", "bet 3 25", "behind 3 10", "8S AS 7D 8H KD", "split", "3C", "double", "TH"),
    *("9D", "stand", "QC"),
    *("bet 1 10", "TS TD 5H", "stand", "8C", "fix 3 9H"),
    *("bet 2 20", "9S 6D 9C", "stand", "TC 7H"),
    *("bet 4 50", "amend 1 stake 1 15 because the picture shows 15", "KS 9H"),
)
UNFINISHED = {"lines": ["QD", "stand", "8D"], "round": 4, "nets": ["50.00"]}


def play(data):
    with House(Config(data=data, tables=[TableConfig()])) as house:
        house.accounts.add(ACCOUNT["name"], "supervisor", ACCOUNT["password"])
        house.accounts.set_pin(ACCOUNT["name"], PIN)
        table = house.tables["1"]
        for number, line in enumerate(NIGHT):
            table.submit(Command(f"key-{number}", line, actor=ACCOUNT["name"], supervisor=True)).result()
        assert house.pit.catch_up()
    with Journal(table.journal_path, readonly=True) as journal:
        return journal.results(100)


def write(folder):
    with TemporaryDirectory() as scratch:
        rounds = play(Path(scratch))
        for database in Path(scratch).rglob("*.sqlite"):
            with closing(sqlite3.connect(database)) as connection:
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        shutil.copytree(scratch, folder / "data", ignore=shutil.ignore_patterns("*-wal", "*-shm", "*.lock"))
    expected = {
        "account": ACCOUNT,
        "pin": PIN,
        "used_id": "key-5",
        "unfinished": UNFINISHED,
        "rounds": rounds,
    }
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")


if __name__ == "__main__":
    if (sample := STORED / version("dealer-assistant")).exists():
        sys.exit(f"{sample} exists, and a release's sample is never rewritten")
    write(sample)
