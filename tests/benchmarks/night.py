"""Plays a 12-hour night at speed, signed in and with both screens open. Does the service's memory stay flat?

python -m tests.benchmarks.night [HOURS]
"""

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from websockets import ConnectionClosed

from assistant.game import PRESETS
from assistant.store.accounts.accounts import Accounts
from assistant.table.simulation import Simulation
from tests.service import Service
from tests.streams import opened_by

ROUNDS_AN_HOUR = 80  # Brisk, for four boxes.
SCREENS_STREAMS = ("/api/tables/1/stream", "/api/pit/stream")
LOOKED_AT_HOURLY = ("/table/1", "/pit", "/pit/rounds", "/pit/reports", "/api/tables/1/rounds", "/metrics")
WARM_UP_HOURS = 2
FLAT_WITHIN = 0.05


def resident_megabytes(service):
    status = Path(f"/proc/{service.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024


def watch(service, path):
    """Reads a live stream until the service stops, and gives the number of events."""
    events = 0
    with suppress(ConnectionClosed), opened_by(service.client, path) as stream:
        for _ in stream:
            events += 1
    return events


def play_an_hour(service, simulation):
    for _ in range(ROUNDS_AN_HOUR):
        for line in simulation.round():
            service.send(line).raise_for_status()
    for path in LOOKED_AT_HOURLY:
        service.client.get(path).raise_for_status()


def main(hours=12):
    simulation = Simulation(PRESETS["montmartre"], seed=1, slips=0.02)
    with TemporaryDirectory() as data, ThreadPoolExecutor() as screens, Service(data) as service:
        assert service.started(), service.output
        with closing(Accounts(Path(data))) as accounts:
            token = accounts.tokens.issue_api_token(
                accounts.add("Zoé", "supervisor", "all night"), "night", 1
            )
        service.client.headers["Authorization"] = f"Bearer {token}"
        watching = [screens.submit(watch, service, path) for path in SCREENS_STREAMS]
        memory = []
        for hour in range(1, hours + 1):
            play_an_hour(service, simulation)
            memory.append(resident_megabytes(service))
            print(f"hour {hour:2}: {memory[-1]:.1f} MB", flush=True)
        last_round = service.rounds()[-1]["round"]
        service.process.terminate()
        events = [stream.result() for stream in watching]
        stored = sum(path.stat().st_size for path in Path(data).rglob("*")) / 2**20
    warm = memory[WARM_UP_HOURS - 1]
    growth = memory[-1] - warm
    print(f"{last_round} rounds, {stored:.0f} MB on disk; the screens got {events[0]} and {events[1]} events")
    print(f"From hour {WARM_UP_HOURS} to hour {hours}: {growth:+.1f} MB ({growth / warm:+.1%})")
    return growth > FLAT_WITHIN * warm


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
