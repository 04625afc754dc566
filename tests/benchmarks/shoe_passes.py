"""Rendered passes of a shoe camera, with decks that training never saw. It needs the training packages.

Each shift is one deck, one camera and 100 cards. Finished shifts are kept in a file, under a digest of the
code and weights, so a run that is stopped takes up where it was.
"""

import argparse
import contextlib
import hashlib
import json
import multiprocessing
import os
import tempfile
import time
from collections import Counter
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from assistant.readers.recognition import Recognizer
from assistant.readers.shoe_camera.watcher import ShoeWatcher
from assistant.readers.sightings import CutCard, Gap, Passed
from calibration.footage.shoe import film
from calibration.footage.shoe_shifts import random_shift
from calibration.training.designs import held_out_design

CARDS_A_SHIFT = 100
ROOT = Path(__file__).parents[2]
MEASURED = (
    "assistant/readers/recognition/**/*",
    "assistant/readers/shoe_camera/*",
    "calibration/training/artwork.py",
    "calibration/training/designs.py",
    "calibration/training/drawing.py",
    "calibration/training/penwork.py",
    "calibration/footage/shoe*",
    "tests/benchmarks/shoe_passes.py",
)


@cache
def recognizer():
    cv2.setNumThreads(1)
    return Recognizer(threads=1)


def shift_of(seed):
    return random_shift(np.random.default_rng(seed), held_out_design(seed), CARDS_A_SHIFT)


def play(seed):
    """Everything in one shift that was not simply right."""
    began = time.process_time()
    shift, watcher = shift_of(seed), ShoeWatcher(recognizer())
    sightings = [s for image, at in film(shift.rig, shift.pulls) for s in watcher.see(image, at)]
    sightings += watcher.finish(shift.gone_at[-1] + 1)
    faults = compare(shift, [s for s in sightings if isinstance(s, Passed)])
    faults += [{"kind": "false alarm", "at": s.at} for s in sightings if isinstance(s, Gap | CutCard)]
    return {"seed": seed, "faults": faults, "cpu": time.process_time() - began}


def compare(shift, passes):
    """Lines the passes up with the cards dealt by the fewest edits, and names each edit."""
    best = [(n, [{"kind": "doubled", "at": p.at} for p in passes[:n]]) for n in range(len(passes) + 1)]
    for card, manner, gone_at in zip(shift.cards, shift.manners, shift.gone_at, strict=True):
        dealt = {"card": str(card), "manner": manner, "at": round(gone_at, 2)}
        above, best = best, [(best[0][0] + 1, [*best[0][1], {"kind": "lost", **dealt}])]
        for n, seen in enumerate(passes):
            kind = "wrong" if seen.card or seen.joker else "asked"
            read = "joker" if seen.joker else str(seen.card or seen.guess)
            misread = [] if seen.card == card else [{"kind": kind, "read": read, **dealt}]
            lateness = min(abs(seen.at - gone_at), 10) / 100  # Breaks ties among equal cards.
            choices = (
                (above[n][0] + len(misread) + lateness, above[n][1], misread),
                (above[n + 1][0] + 1, above[n + 1][1], [{"kind": "lost", **dealt}]),
                (best[n][0] + 1, best[n][1], [{"kind": "doubled", "at": round(seen.at, 2)}]),
            )
            cost, earlier, latest = min(choices, key=lambda choice: choice[0])
            best.append((cost, earlier + latest))
    return best[-1][1]


def digest():
    files = sorted(f for pattern in MEASURED for f in ROOT.glob(pattern) if f.suffix in (".py", ".onnx"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def results_of(seeds, record, jobs, minutes):
    """Those in the record, and as many of the others as there is time for."""
    deadline = minutes and time.monotonic() + 60 * minutes
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each job has one core.
    with record.open("a+") as file, multiprocessing.get_context("spawn").Pool(jobs) as pool:
        file.seek(0)
        done = {result["seed"]: result for result in map(json.loads, file)}
        coming = pool.imap_unordered(play, [seed for seed in seeds if seed not in done])
        with contextlib.suppress(StopIteration, multiprocessing.TimeoutError):
            while True:
                result = coming.next(deadline and max(0, deadline - time.monotonic()))
                done[result["seed"]] = result
                print(json.dumps(result), file=file, flush=True)
    return [done[seed] for seed in seeds if seed in done]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passes", type=int, default=20_000)
    parser.add_argument("--first-seed", type=int, default=4000, help="the tracker was tuned on lower seeds")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--minutes", type=float, help="stop then, and report the shifts that are finished")
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir()))
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + -(-options.passes // CARDS_A_SHIFT))
    record = options.folder / f"shoe-passes-{digest()}.jsonl"
    results = results_of(seeds, record, options.jobs, options.minutes or None)
    if len(results) < len(seeds):
        print(f"UNFINISHED: {len(results)} of {len(seeds)} shifts. Run it again to go on.")
    counts = Counter(fault["kind"] for result in results for fault in result["faults"])
    passes = len(results) * CARDS_A_SHIFT
    print(f"{passes} passes, {len(results)} decks and cameras, {sum(r['cpu'] for r in results):.0f} s of CPU")
    for kind in ("wrong", "lost", "doubled", "asked", "false alarm"):
        shifts = sum(any(fault["kind"] == kind for fault in result["faults"]) for result in results)
        print(f"{kind:12}{counts[kind]:6}  {counts[kind] / max(passes, 1):7.3%}  in {shifts} shifts")
    print(f"Each fault is in {record}")


if __name__ == "__main__":
    main()
