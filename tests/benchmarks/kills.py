"""Kills the service at random moments, as it starts and as it plays. Is any input lost or doubled?

python -m tests.benchmarks.kills [KILLS]
"""

import math
import multiprocessing
import os
import random
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

import assistant.web.app  # noqa: F401  (Loaded once here, and not in each fork.)
from assistant.cli.main import app
from assistant.game import PRESETS, parse
from assistant.store.journal.journal import Journal
from assistant.table.simulation import Simulation
from tests.service import COMMAND, Service
from tests.store.journals import journal_path

SHARE_WHILE_STARTING = 0.15
LONGEST_PLAY_SECONDS = 0.1


class Fork(multiprocessing.get_context("fork").Process):
    """The command in a process forked from this one, which saves importing the product 200 times."""

    def __init__(self, arguments):
        reading, writing = os.pipe()
        super().__init__(args=(arguments, writing), target=self._serve)
        self.start()
        os.close(writing)
        self.stdout = os.fdopen(reading)

    @staticmethod
    def _serve(arguments, output):
        for stream in (sys.stdout, sys.stderr):
            os.dup2(output, stream.fileno())
        app(arguments)

    def wait(self, timeout):
        self.join(timeout)
        return self.exitcode


class ForkedService(Service):
    launch = Fork


class Croupier:
    """Keys simulated rounds. After a kill it sends again the last key answered, and the one that was not."""

    def __init__(self):
        self.simulation = Simulation(PRESETS["montmartre"], seed=1)
        self.lines, self.truths = [], []
        self.acknowledged = 0

    def play(self, service, up_to=math.inf):
        number = max(self.acknowledged - 1, 0)
        while number < up_to:
            if number == len(self.lines):
                self.lines += self.simulation.round()
                self.truths.append(self.simulation.truth)
            service.send(self.lines[number], id=f"key-{number}").raise_for_status()
            number += 1
            self.acknowledged = max(self.acknowledged, number)


def journalled(data):
    """How many entries each key has on disk."""
    with Journal(journal_path(data), readonly=True) as journal:
        keys = (entry.command for entry in journal.entries() if entry.kind == "input")
        return Counter(int(key.removeprefix("key-")) for key in keys if key.startswith("key-"))


def kill_repeatedly(data, croupier, kills):
    chance, start_seconds = random.Random(1), 1.0
    lost, moments = set(), Counter()
    for _ in range(kills):
        began = time.monotonic()
        with ForkedService(data) as service:
            if chance.random() < SHARE_WHILE_STARTING:
                time.sleep(chance.uniform(0, start_seconds))
                moments["while starting"] += 1
                continue
            assert service.started(), service.output
            start_seconds = time.monotonic() - began
            # Some keys first, so that kills fall all over a round however slow the machine is.
            croupier.play(service, up_to=croupier.acknowledged + chance.randrange(20))
            killer = threading.Timer(chance.uniform(0, LONGEST_PLAY_SECONDS), service.process.kill)
            killer.start()
            with suppress(httpx.TransportError):
                croupier.play(service)
            killer.join()
        on_disk = journalled(data)  # Before any retry could make up for a loss.
        lost |= set(range(croupier.acknowledged)) - on_disk.keys()
        saved = croupier.acknowledged in on_disk
        moments["between saving a key and answering" if saved else "before the key in hand was saved"] += 1
    return lost, moments


def main(kills=200):
    with TemporaryDirectory() as folder:
        data, croupier = Path(folder), Croupier()
        lost, moments = kill_repeatedly(data, croupier, kills)
        with Service(data) as service:
            assert service.started(), service.output
            croupier.play(service, up_to=len(croupier.lines))
            rounds = service.rounds()
        on_disk = journalled(data)
        doubled = [key for key, count in on_disk.items() if count > len(parse(croupier.lines[key]))]
        truths = croupier.truths[-1000:]
        right = sum(shown == truth for shown, truth in zip(rounds, truths, strict=True))
        verified = subprocess.run([*COMMAND, "verify", "--data", folder], capture_output=True).returncode
    print(f"{kills} kills: " + ", ".join(f"{count} {moment}" for moment, count in moments.most_common()))
    print(f"{croupier.acknowledged} inputs acknowledged: {len(lost)} lost, {len(doubled)} doubled")
    print(f"{right} of {len(truths)} rounds as the simulation dealt them; verify exits {verified}")
    return bool(lost or doubled or right < len(truths) or verified)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
