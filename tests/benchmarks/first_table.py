"""Replay speeds and a serving table's memory: python -m tests.benchmarks.first_table [SHOE_CLIP]

The clip needs its .keys file beside it. Times are of the whole command, start-up included.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
import psutil

from assistant.demo.footage import FOOTAGE
from assistant.game import PRESETS
from assistant.readers.video.files import Video
from assistant.table.simulation import Simulation
from tests.service import COMMAND, running
from tests.streams import opened

ROUNDS = 10_000
SERVING_SECONDS = 25


def timed_replay(*arguments):
    began = time.perf_counter()
    result = subprocess.run([*COMMAND, "replay", "--json", *arguments], stdout=subprocess.PIPE, check=True)
    return time.perf_counter() - began, len(result.stdout.splitlines())


def log_speed(folder):
    simulation = Simulation(PRESETS["montmartre"], seed=1, boxes=4)
    log = folder / "night.log"
    log.write_text("\n".join(line for _ in range(ROUNDS) for line in simulation.round()))
    rates = sorted(round(rounds / seconds) for seconds, rounds in (timed_replay(log) for _ in range(3)))
    print(f"log: {ROUNDS} four-box rounds, three times: {rates} a second")


def clip_speed(clip):
    seconds, rounds = timed_replay(clip, "--keys", clip.with_suffix(".keys"))
    speed = Video(clip).duration / seconds
    print(f"{clip.name}: {rounds} rounds in {seconds:.1f} s, {speed:.1f} times real time")


def serving_memory(clip, folder):
    with running("serve", "--data", folder / "data", "--port", 0, "--camera", clip) as (process, url):
        server, peak = psutil.Process(process.pid), 0
        with opened(f"{url}/api/tables/1/stream"):
            httpx.get(f"{url}/table/1").raise_for_status()
            httpx.post(
                f"{url}/api/tables/1/commands", json={"id": "1", "line": "bet 1 10"}
            ).raise_for_status()
            for _ in range(SERVING_SECONDS * 4):
                time.sleep(0.25)
                peak = max(peak, sum(each.memory_info().rss for each in [server, *server.children(True)]))
        health = httpx.get(f"{url}/api/tables/1/view").json()["readers"]["shoe-camera"]["state"]
    print(
        f"serving with a shoe camera ({health}): {peak / 1e6:.0f} MB resident at most, all processes together"
    )


if __name__ == "__main__":
    shoe_clip = Path(sys.argv[1]) if len(sys.argv) > 1 else FOOTAGE / "shoe.mp4"
    with tempfile.TemporaryDirectory() as scratch:
        log_speed(Path(scratch))
        clip_speed(shoe_clip)
        serving_memory(shoe_clip, Path(scratch))
