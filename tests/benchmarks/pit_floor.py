"""A floor of simulated tables at real pace feeds PostgreSQL, which is stopped for a minute meanwhile.

The tables are real ones, with journals flushed to disk, shared among `--machines` services that each have
their own feed and run in two processes. The pit is a third. One of its screens is Chromium; the others
read the same stream. An alert's delay runs from keying the card to the screen's having it, or to the frame
after Chromium has put it on the page.
"""

import argparse
import heapq
import logging
import multiprocessing
import random
import resource
import shutil
import tempfile
import threading
import time
from collections import ChainMap
from contextlib import ExitStack, suppress
from math import ceil, inf
from pathlib import Path
from uuid import uuid4

import httpx
import sqlalchemy as sa
from playwright.sync_api import sync_playwright
from websockets import ConnectionClosed

from assistant.config import Config, TableConfig
from assistant.game import PRESETS
from assistant.house import House
from assistant.pit import schema
from assistant.pit.database import Database
from assistant.pit.figures import USUAL_ROUNDS_AN_HOUR
from assistant.table.commands import Command
from assistant.table.simulation import Simulation
from tests.benchmarks.pit_serving import served
from tests.pit.cluster import private_cluster
from tests.pit.playing import journalled, results
from tests.streams import opened

OVERDRAWS = 0.4  # Of rounds: far more than in life, so that there are enough alerts to time.
WATCH_PAINTING = """() => {
  window.painted = {};
  new MutationObserver(() => {
    for (const alert of document.querySelectorAll(".alert")) {
      const id = alert.dataset.id;
      if (id in painted) continue;
      painted[id] = null;
      requestAnimationFrame(() => setTimeout(() => (painted[id] = Date.now() / 1000)));
    }
  }).observe(document.getElementById("tiles"), { childList: true, subtree: true });
}"""


def script(seed):
    """Endless (seconds to wait, line, round if the line is an overdraw), joined at a random point."""
    chance = random.Random(seed)
    boxes = chance.randint(1, 7)
    simulation = Simulation(PRESETS["montmartre"], seed=seed, boxes=boxes)
    hurried = chance.random()
    while True:
        lines = simulation.round()
        pause = 3600 / USUAL_ROUNDS_AN_HOUR[boxes - 1] / len(lines)
        for place, line in enumerate(lines):
            yield (0 if place < hurried * len(lines) else pause * chance.uniform(0.5, 1.5)), line, None
        hurried = 0
        if chance.random() < OVERDRAWS:
            yield 0.5, chance.choice("23456789") + chance.choice("SHDC"), simulation.truth["round"]


def run_tables(configs, pipe):
    logging.disable(logging.WARNING)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # A table holds about eight.
    with ExitStack() as stack:
        houses = [stack.enter_context(House(config)) for config in configs]
        tables = {id: table for house in houses for id, table in house.tables.items()}
        scripts = {id: script(int(id)) for id in tables}
        due = []
        for id, table in tables.items():
            while not (step := next(scripts[id]))[0]:
                table.submit(Command(uuid4().hex, step[1])).result()
            due.append((step[0], id, *step[1:]))
        assert all(house.pit.catch_up(300) for house in houses)
        pipe.send("ready")
        pipe.recv()
        start, raised, keys = time.time(), {}, []
        heapq.heapify(due)
        while not pipe.poll(max(0, start + due[0][0] - time.time())):
            moment, id, line, overdrawn = heapq.heappop(due)
            if overdrawn:
                raised[id, overdrawn] = time.time()
            keys.append(tables[id].submit(Command(uuid4().hex, line)))
            pause, *step = next(scripts[id])
            heapq.heappush(due, (moment + pause, id, *step))
        for key in keys:
            key.result()
        assert all(house.pit.catch_up(300) for house in houses)
        record = {
            id: ([entry.hash for entry in journalled(table)], results(table)) for id, table in tables.items()
        }
        pipe.send((raised, record, len(keys)))


class Tables:
    """Two processes: in one, the machines would queue for an interpreter's lock, as real ones do not."""

    def __init__(self, configs, stack):
        self._pipes = []
        for share in filter(None, (configs[::2], configs[1::2])):
            pipe, far_end = multiprocessing.Pipe()
            process = multiprocessing.get_context("spawn").Process(target=run_tables, args=(share, far_end))
            process.start()
            far_end.close()
            stack.callback(process.terminate)
            self._pipes.append(pipe)

    def tell(self, word):
        for pipe in self._pipes:
            pipe.send(word)

    def answers(self):
        return [pipe.recv() for pipe in self._pipes]

    def stop(self):
        self.tell("stop")
        raised, records, inputs = zip(*self.answers(), strict=True)
        return ChainMap(*raised), ChainMap(*records), sum(inputs)


class Screen(threading.Thread):
    def __init__(self, url):
        super().__init__(daemon=True)
        self.url, self.seen, self.ids, self.stale = url, {}, {}, {}

    def run(self):
        with suppress(ConnectionClosed), opened(f"{self.url}/api/pit/stream") as stream:
            for message in filter(None, stream):
                for tile in message["floor"]["tiles"]:
                    self.stale[tile["id"]] = tile["stale"]
                    for alert in tile["alerts"]:
                        if alert["kind"] == "dealer_overdraw":
                            self.seen.setdefault((tile["id"], alert["number"]), time.time())
                            self.ids[tile["id"], alert["number"]] = alert["id"]


def supervise(url, screen, seconds):
    """Acknowledges what has been on screen for a while, as a supervisor would."""
    end = time.time() + seconds
    while time.time() < end:
        time.sleep(min(5, max(0, end - time.time())))
        old = [id for key, id in list(screen.ids.items()) if 10 < time.time() - screen.seen[key] < 90]
        httpx.post(f"{url}/api/pit/acknowledgements", json={"alerts": old}, timeout=30)


def mismatched(config, record):
    """The tables whose entries or rounds in the pit are not exactly their own."""
    entries, rounds, journals = schema.entries, schema.rounds, schema.journals
    with Database(config) as database, database.reading() as connection:
        for id, (hashes, reports) in record.items():
            held = sa.select(entries.c.hash).join(journals, journals.c.uuid == entries.c.journal)
            indexed = sa.select(rounds.c.number, rounds.c.status, rounds.c.house).order_by(rounds.c.number)
            indexed = connection.execute(indexed.where(rounds.c.table_id == id, rounds.c.status != "playing"))
            if connection.scalars(
                held.where(journals.c.table_id == id).order_by(entries.c.seq)
            ).all() != hashes or [tuple(row) for row in indexed] != [
                (report["round"], report["status"], report["house"]) for report in reports
            ]:
                yield id


def describe(name, delays):
    if not (delays := sorted(delays)):
        print(f"{name}: no alert was raised outside the outage")
        return
    p50, p99, worst = (1000 * delays[ceil(share * len(delays)) - 1] for share in (0.5, 0.99, 1))
    print(f"{name}: p50 {p50:.0f} ms, p99 {p99:.0f} ms, worst {worst:.0f} ms ({len(delays)} timings)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in ("tables", 200), ("machines", 20), ("screens", 20), ("play", 45), ("outage", 60):
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cluster = stack.enter_context(private_cluster(durable=True))
        database = cluster.new_database()
        ids = [str(number) for number in range(1, options.tables + 1)]
        configs = [
            Config(
                data=folder / str(n),
                database=database,
                tables=[TableConfig(id=id) for id in ids[n :: options.machines]],
            )
            for n in range(options.machines)
        ]
        tables = Tables(configs, stack)
        (folder / "pit.toml").write_text(f'data = "pit"\ndatabase = "{database}"\n')
        url = stack.enter_context(served(folder / "pit.toml"))
        tables.answers()

        screens = [Screen(url) for _ in range(options.screens - 1)]
        for screen in screens:
            screen.start()
        chromium = stack.enter_context(sync_playwright()).chromium
        browser = chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1024, "height": 768})
        page.goto(f"{url}/pit", timeout=300_000)
        page.evaluate(WATCH_PAINTING)

        tables.tell("play")
        supervise(url, screens[0], options.play)
        stopped = time.time()
        cluster.stop()
        time.sleep(options.outage)
        marked = sum(screens[0].stale.values())
        cluster.start()
        restarted = time.time()
        while any(screens[0].stale.values()) and time.time() < restarted + 300:
            time.sleep(0.1)
        recovered = time.time()
        supervise(url, screens[0], options.play)
        raised, record, inputs = tables.stop()
        time.sleep(2)
        painted = page.evaluate("painted")
        wrong = list(mismatched(configs[0], record))

    timed = {key: moment for key, moment in raised.items() if not stopped - 1 < moment < recovered}
    print(f"{options.tables} tables on {options.machines} feeds, {options.screens} screens, {inputs} inputs")
    describe(
        "alert to stream", [screen.seen.get(key, inf) - at for screen in screens for key, at in timed.items()]
    )
    describe(
        "alert to paint", [(painted.get(screens[0].ids.get(key)) or inf) - at for key, at in timed.items()]
    )
    print(f"outage of {options.outage} s: {marked} stale, all live {recovered - restarted:.1f} s later")
    print(f"alerts that never arrived: {len(raised.keys() - screens[0].seen.keys())} of {len(raised)}")
    rounds = sum(len(reports) for _, reports in record.values())
    print(f"tables whose entries or rounds differ from the pit's: {len(wrong)} ({rounds} rounds compared)")
    raise SystemExit(bool(wrong))


if __name__ == "__main__":
    main()
