"""The pit with 1,000,000 rounds stored in SQLite: 200 tables, 700 rounds a night, so 140,000 in one day.

One table's night is really played and fed. The others are copies of its rounds, alerts, totals, shift and
logbook, with only those journal entries that today's closing sheets read: the bank's and the ruled rounds'.
The data is kept in the temporary folder, and built again once its last night is no longer today.
"""

import shutil
import statistics
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx
import sqlalchemy as sa

from assistant.config import load_config
from assistant.game import PRESETS
from assistant.house import House
from assistant.pit import schema
from assistant.pit.clock import HouseClock
from assistant.pit.database import Database
from assistant.pit.figures import QUARTER
from assistant.table.simulation import Simulation
from tests.benchmarks.pit_serving import compile_package, served
from tests.pit.playing import write_past

ROUNDS, TABLES, ROUNDS_A_NIGHT = 1_000_000, 200, 700
FOLDER = Path(tempfile.gettempdir()) / "dealer-assistant-million"
CONFIG, BUILT = FOLDER / "pit.toml", FOLDER / "built"
DAY = 86_400
FLOAT = "1000x10 500x20 100x100 25x200 10x200 5x200 1x100 0.50x40"


def a_night():
    simulation = Simulation(PRESETS["montmartre"], seed=1, boxes=5)
    yield f"bank open {FLOAT}"
    for number in range(ROUNDS_A_NIGHT):
        if number % 40 == 0:
            yield f"dealer D{number // 40 % 4}"
        yield from simulation.round()
        if number % 25 == 0:
            yield "5C"
        if number % 10 == 0:
            yield "bank cash 200"
        if number % 100 == 50:
            yield from ("bank fill 100x10 25x20", "call fill", "call fill done")
            yield f"incident {number} mispay 1 due 15 paid 25 recovered"
            yield from (f"void {number} because of a misdeal", f"limits 5 {500 + number}")
    yield from (f"bank close {FLOAT}", "bank drop 14000", "bank tips 310")


def copy_night(connection, table_id, days_ago):
    def copy(table, **changed):
        changed["table_id"] = f"'{table_id}'"
        names = ", ".join(f'"{column.name}"' for column in table.c)
        values = ", ".join(changed.get(column.name, f'"{column.name}"') for column in table.c)
        connection.exec_driver_sql(
            f"INSERT INTO {table.name} ({names}) SELECT {values} FROM seed_{table.name}"
        )

    def renamed(column):
        return f"'{days_ago:02x}{int(table_id):04x}' || substr({column}, 7)"

    def earlier(*columns):
        return {column: f"{column} - {days_ago * DAY}" for column in columns}

    journal, dealer = f"'copy-{table_id}'", f"dealer || '-{int(table_id) // 3}'"
    number = f"number + {days_ago * ROUNDS_A_NIGHT}"  # Today's keep the numbers that their entries name.
    copy(
        schema.rounds,
        id=renamed("id"),
        journal=journal,
        number=number,
        dealer=dealer,
        **earlier("began", "ended"),
    )
    is_open = "0" if days_ago else "open"
    copy(
        schema.alerts,
        id=renamed("id"),
        round_id=renamed("round_id"),
        number=number,
        open=is_open,
        **earlier("began", "raised"),
    )
    copy(schema.tallies, dealer=dealer, quarter=f"quarter - {days_ago * DAY // QUARTER}")
    copy(schema.shifts, id=renamed("id"), journal=journal, **earlier("began", "ended", "until"))
    copy(schema.logbook, id=renamed("id"), **earlier("time"))
    if not days_ago:
        copy(schema.journals, uuid=journal)
        copy(schema.entries, journal=journal)


def build():
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir()
    opening = (datetime.now(UTC) - timedelta(hours=11)).replace(minute=0, second=0, microsecond=0)
    CONFIG.write_text(f'time_zone = "UTC"\ngaming_day_starts = "{opening:%H:%M}"\n[[tables]]\nid = "1"\n')
    config = load_config(CONFIG)
    lines = list(a_night())
    write_past(config, (opening.isoformat(), lines), seconds_a_line=11 * 3600 / len(lines))
    with House(config) as house:
        assert house.pit.catch_up(600)
        house.pit.acknowledge_before(datetime.now(UTC) - timedelta(minutes=30), "benchmark")
    with Database(config) as database, database.writing() as connection:
        connection.exec_driver_sql("PRAGMA cache_size = -400000")
        for table in (
            schema.rounds,
            schema.alerts,
            schema.tallies,
            schema.shifts,
            schema.logbook,
            schema.journals,
        ):
            connection.exec_driver_sql(f"CREATE TEMP TABLE seed_{table.name} AS SELECT * FROM {table.name}")
        connection.exec_driver_sql(
            "CREATE TEMP TABLE seed_entries AS SELECT * FROM entries WHERE kind = 'bank' "
            "OR (kind = 'result' AND round IN (SELECT number FROM rounds WHERE ruled)) "
            "OR seq = (SELECT head_seq FROM journals)"
        )
        for night in range(1, -(-ROUNDS // ROUNDS_A_NIGHT)):
            copy_night(connection, str(night % TABLES + 1), night // TABLES)
    BUILT.write_text(str(today(config)))


def today(config):
    return HouseClock.of(config).day_of(time.time())


def main():
    if not BUILT.exists() or BUILT.read_text() != str(today(load_config(CONFIG))):
        started = time.perf_counter()
        build()
        print(f"built in {time.perf_counter() - started:.0f} s")
    config = load_config(CONFIG)
    with Database(config) as database, database.reading() as connection:
        print(f"{connection.scalar(sa.select(sa.func.count()).select_from(schema.rounds)):,} rounds stored")
    then = f"{datetime.now(UTC) - timedelta(days=3, hours=2):%Y-%m-%dT%H:%M}"
    pages = {
        "floor": "/pit",
        "search, latest": "/pit/rounds",
        "search by table and time": f"/pit/rounds?table=77&since={then}&until={then}",
        "search by dealer": "/pit/rounds?dealer=D2-30",
        "search by alert": "/pit/rounds?alert=dealer_overdraw",
        "search by alert and dealer": "/pit/rounds?alert=any&dealer=D2-30",
        "search that finds nothing": "/pit/rounds?table=5&dealer=D2-30",
        "a day's report": f"/pit/reports?first={today(config)}",
        "a day's closing report": f"/pit/reports/closing?first={today(config)}",
        "eight closing sheets": f"/pit/reports/closing?first={today(config)}&page=5",
        "one table's closing sheet": f"/pit/reports/closing?first={today(config)}&table=77",
    }
    compile_package()
    started = time.perf_counter()
    with served(CONFIG) as url, httpx.Client(base_url=url, timeout=120) as client:
        client.get("/table/1").raise_for_status()
        client.get("/api/pit/floor").raise_for_status()
        print(f"restart, until the table and the floor answer: {time.perf_counter() - started:.2f} s")
        for name, path in pages.items():
            times = []
            for _ in range(5):
                time.sleep(2 if name == "floor" else 0)  # Or its totals would come from the last answer.
                times.append(1000 * client.get(path).raise_for_status().elapsed.total_seconds())
            print(f"{name}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


if __name__ == "__main__":
    main()
