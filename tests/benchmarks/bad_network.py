"""The fixture clips, played over real RTSP on loopback through delays, stalls, cuts and damaged packets.

Each play is a live table with a camera's process of its own. Keys are pressed at their times, whatever the
screen shows, and no question is answered. A round is wrong if it is none of those that were dealt. Finished
plays are kept in a file, under a digest of the code, so a run that is stopped takes up where it was.
"""

import argparse
import hashlib
import itertools
import json
import os
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

from assistant.config import TableConfig
from assistant.readers.video.files import Video
from assistant.review.logfiles import read_keys
from assistant.store.journal.journal import Journal
from assistant.table.commands import Command
from assistant.table.equipment import equip
from assistant.table.live import LiveTable
from tests.readers.video.rtsp import HOW_TO_GET_IT, Link, Sender, Server, encode, find_server
from tests.waiting import eventually

ROOT = Path(__file__).parents[2]
CLIPS = ROOT / "fixtures/clips"
MEASURED = (
    "assistant/**/*.py",
    "assistant/**/*.onnx",
    "tests/readers/video/rtsp.py",
    "tests/benchmarks/bad_network.py",
)
FAULTS = ("none", "delay", "stall", "cut", "lost", "garbled")
KEY_FRAMES = 1, 2, 4  # Seconds apart.
PADDING = 4  # Seconds of the clip's first picture before it, and of its last after it.
WARM_UP = 11  # Seconds. The server first gives its time of day after 10, as it would long before a real cut.
TABLE_EVERY = 5  # One play in so many is of the table camera, which costs ten times as much.


def footage(folder, clip, key_every):
    path = folder / f"{clip}-{key_every}.mp4"
    if not path.exists():
        video = Video(CLIPS / f"{clip}.mp4")
        fps = round(video.fps)
        encode(folder / "new.mp4", padded(video, PADDING * fps), fps, key_every).replace(path)
    return path


def padded(video, count):
    """With a sensor's noise, or the camera would be taken for frozen."""
    noise = np.random.default_rng(0)

    def still(image):
        return (
            np.clip(image + noise.integers(-2, 3, (*image.shape[:2], 1)), 0, 255).astype(np.uint8)
            for _ in range(count)
        )

    for number, (image, _) in enumerate(video.frames()):
        yield from () if number else still(image)
        yield image
    yield from still(image)


def plan(seed):
    """One or two faults, or none. A shoe's keys may come early, while the card before is still passing."""
    random = Random(seed)
    clip = "table" if seed % TABLE_EVERY == TABLE_EVERY - 1 else "shoe"
    kinds = [FAULTS[seed % len(FAULTS)]]
    kinds += random.sample(FAULTS[1:], 1) if kinds != ["none"] and random.random() < 0.4 else []
    sizes = {
        "none": (0, 0),
        "delay": (0.3, 3),
        "stall": (0.3, 7),
        "cut": (0.1, 3),
        "lost": (1, 6),
        "garbled": (1, 6),
    }
    last = 15 if clip == "table" else 20
    faults = [
        (round(random.uniform(0.5, last), 2), kind, round(random.uniform(*sizes[kind]), 2)) for kind in kinds
    ]
    return {
        "seed": seed,
        "clip": clip,
        "key_every": random.choice(KEY_FRAMES),
        "delay": random.choice([0, 0.4, 1.0]),
        "early": random.choice([0, 0.4]) if clip == "shoe" else 0,
        "faults": sorted(faults),
    }


def events(played, link, press, random):
    """What is done, and at which second of the clip."""
    for key in read_keys(CLIPS / f"{played['clip']}.keys"):
        at = key.at - played["early"] * (not key.text.startswith("bet"))
        yield at, partial(press, Command(str(key.number), key.text))
    for at, kind, size in played["faults"]:
        match kind:
            case "delay":  # It grows in ten steps, and may go again.
                for step in range(1, 11):
                    yield at + step / 5, partial(setattr, link, "delay", played["delay"] + size * step / 10)
                yield at + random.uniform(3, 20), partial(setattr, link, "delay", played["delay"])
            case "stall":
                yield at, partial(link.hold, size)
            case "cut":
                yield at, partial(link.cut, size)
            case "lost":
                yield at, partial(link.lose, round(size))
            case "garbled":
                yield at, partial(link.garble, random, round(size))


def play(played, server, folder):
    clip = played["clip"]
    with ExitStack() as stack:
        data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        file = footage(folder, clip, played["key_every"])
        sender = stack.enter_context(closing(Sender(server, file, lead_in=played["key_every"])))
        link = stack.enter_context(closing(Link(server, sender)))
        link.delay = played["delay"]
        camera = {f"{clip}_camera": {"source": link.address, "delay": played["delay"]}}
        table = LiveTable(TableConfig(**camera, layout=CLIPS / "table.layout.toml"), data)
        page = ThreadPoolExecutor(1)  # Like the display, it sends a key once the one before is answered.

        def press(command):
            page.submit(lambda at: table.submit(command, at).result(), time.monotonic())

        try:
            equip(table)
            reader = table.readers[f"{clip}-camera"]
            eventually(lambda: reader.last_frame_at, patience=180)
            time.sleep(
                WARM_UP - PADDING if {"cut", "stall"} & {kind for _, kind, _ in played["faults"]} else 0
            )
            began, length = sender.play() + PADDING, Video(file).duration - 2 * PADDING
            for at, act in sorted(
                events(played, link, press, Random(played["seed"])), key=lambda event: event[0]
            ):
                if at < length:
                    time.sleep(max(began + at - time.monotonic(), 0))
                    act()
            while (
                reader.last_frame_at < began + length + 1 and time.monotonic() < began + length + PADDING + 4
            ):
                time.sleep(0.1)
        finally:
            page.shutdown()
            table.stop()
        with Journal(table.journal_path, readonly=True) as journal:
            rounds = list(journal.final_results())
            lines = [entry.text for entry in journal.entries() if entry.kind == "input"]
    return played | {"verdicts": verdicts(rounds, clip), "lines": lines, "load": os.getloadavg()[0]}


def hands_and_money(report):
    boxes = [(box["box"], [hand["cards"] for hand in box["hands"]], box["net"]) for box in report["boxes"]]
    return report["dealer"]["cards"], boxes


def verdicts(rounds, clip):
    """One for each round that was dealt, and one more for each further round that was called certain."""
    dealt = [
        hands_and_money(json.loads(line))
        for line in (CLIPS / f"{clip}.expected.jsonl").read_text().splitlines()
    ]
    found = []
    for report in rounds:
        if hands_and_money(report) in dealt:
            found.append("right and certain" if report["certain"] else "right, in doubt")
        elif report["certain"]:
            found.append("WRONG AND CERTAIN")
    return found + ["wrong or unfinished, in doubt"] * (len(dealt) - len(found))


def digest():
    files = sorted(file for pattern in MEASURED for file in ROOT.glob(pattern))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def run(seeds, folder, record, jobs):
    plans = [plan(seed) for seed in seeds]
    for played in plans:
        footage(folder, played["clip"], played["key_every"])
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(Server(Path(scratch))) as server,
        ThreadPoolExecutor(jobs) as pool,
        record.open("a") as file,
    ):
        try:
            for done in as_completed([pool.submit(play, played, server, folder) for played in plans]):
                print(json.dumps(done.result()), file=file, flush=True)
        finally:
            pool.shutdown(cancel_futures=True)


def report(results):
    def fault_of(result):
        return result["faults"][0][1] if len(result["faults"]) == 1 else "two faults"

    for name, key in (("clip", lambda result: result["clip"]), ("fault", fault_of), ("all", lambda _: "")):
        for value, group in itertools.groupby(sorted(results, key=key), key):
            plays = list(group)
            counts = Counter(verdict for result in plays for verdict in result["verdicts"])
            print(
                f"{name} {value}: {len(plays)} plays;",
                "; ".join(f"{n} {v}" for v, n in sorted(counts.items())),
            )
    wrong = [result["seed"] for result in results if "WRONG AND CERTAIN" in result["verdicts"]]
    print(f"Mean load {np.mean([result['load'] for result in results]):.1f} on {os.cpu_count()} cores")
    print(f"Seeds with a round wrong and certain: {wrong or 'none'}")
    return bool(wrong)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plays", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=1000, help="lower seeds are for mending faults")
    parser.add_argument("--jobs", type=int, default=4, help="plays at once")
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir(), "bad-network"))
    options = parser.parse_args()
    if not find_server():
        sys.exit(f"This {HOW_TO_GET_IT}")
    options.folder.mkdir(exist_ok=True)
    record = options.folder / f"plays-{digest()}.jsonl"
    record.touch()

    def results():
        return [
            result for result in map(json.loads, record.read_text().splitlines()) if result["seed"] in seeds
        ]

    seeds = range(options.first_seed, options.first_seed + options.plays)
    run(sorted(set(seeds) - {result["seed"] for result in results()}), options.folder, record, options.jobs)
    print(f"Each play is in {record}")
    sys.exit(report(results()))


if __name__ == "__main__":
    main()
