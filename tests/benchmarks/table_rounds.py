"""Rounds followed from rendered overhead footage, with decks that the reader was not trained on.

Each sitting has its own deck, layout, camera, light and dealer. Finished sittings are kept in a file, so the
run can be stopped and resumed; a change to the product or the renderer starts it afresh.
"""

import argparse
import hashlib
import json
import time
from collections import Counter
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import cv2

from tests.benchmarks.table_sitting import ROUNDS_A_SITTING, Sitting
from tests.benchmarks.table_verdicts import CLEAN_VERDICTS, PLANTED_VERDICTS, judged

ROOT = Path(__file__).parents[2]
SOURCES = "assistant/readers", "assistant/follow", "assistant/game", "assistant/table", "calibration/footage"
LEAST_RIGHT, MOST_BLAMED = 0.94, 0.02


def sit(plan, spoil, poor):
    seed, planted = plan
    started, sitting = time.process_time(), Sitting(seed, planted, spoil, poor=poor)
    rounds = [judged(round) for round in sitting.play()]
    seconds = {"all": time.process_time() - started, **sitting.seconds}
    return {"seed": seed, "planted": planted, "rounds": rounds, "seconds": seconds}


def show(seed, planted, spoil, film, poor):
    sitting = Sitting(seed, planted, spoil, film, poor)
    print(sitting.describe())
    for number, round in enumerate(sitting.play(), 1):
        print(f"\nround {number}:", *(f"{key}={value}" for key, value in judged(round).items() if value))
        for at, side, line in sorted(round.log, key=lambda entry: entry[0]):
            print(f"{at:7.2f} {'' if side == 'dealt' else ' ' * 24}{side} {line}")


def fingerprint():
    files = [file for folder in SOURCES for file in (ROOT / folder).rglob("*")]
    files += Path(__file__).parent.glob("table_*.py")
    sources = (file.read_bytes() for file in sorted(files) if file.suffix in (".py", ".onnx"))
    return hashlib.sha256(b"".join(sources)).hexdigest()[:12]


def summarise(sittings):
    clean, planted = (
        [round for each in sittings if each["planted"] == wanted for round in each["rounds"]]
        for wanted in (False, True)
    )
    for title, rounds, verdicts in (
        ("rounds dealt rightly", clean, CLEAN_VERDICTS),
        ("planted errors", planted, PLANTED_VERDICTS),
    ):
        print(f"\n{len(rounds)} {title}")
        counts = Counter(round["verdict"] for round in rounds)
        for verdict in verdicts if rounds else ():
            print(f"{counts[verdict]:5} {counts[verdict] / len(rounds):6.1%}  {verdict}")
    print(f"\n{sum(len(round['alerts']) for round in clean)} false dealing alerts")
    print(f"{sum(bool(round['faults']) for round in clean + planted)} rounds with a false camera fault")
    print(f"{sum(round['open_suit'] for round in clean)} right rounds with a suit left open")
    each = {
        part: sum(sitting["seconds"][part] for sitting in sittings) / len(clean + planted)
        for part in ("all", "rendering", "following")
    }
    print(
        "CPU a round: {all:.2f} s, of which rendering {rendering:.2f} and following {following:.2f}".format(
            **each
        )
    )


def shortfalls(sittings):
    """Against the figures reached, with room for a short run's luck."""
    rounds = [round for each in sittings for round in each["rounds"]]
    clean = [round for round in rounds if not round["error"]]
    if sum(round["verdict"] == "right and certain" for round in clean) < LEAST_RIGHT * len(clean):
        yield f"under {LEAST_RIGHT:.0%} of rounds are right and certain"
    if sum(bool(round["alerts"]) for round in clean) > MOST_BLAMED * len(clean):
        yield f"over {MOST_BLAMED:.0%} of rounds have a false dealing alert"
    yield from {round["verdict"] for round in rounds} & {"WRONG AND CERTAIN", "MISSED"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=500)
    parser.add_argument(
        "--errors", type=int, help="further rounds, each with a dealing error (a tenth as many)"
    )
    parser.add_argument("--seed", type=int, default=20000, help="the first; tune only on seeds below 5000")
    parser.add_argument(
        "--spoil",
        type=float,
        default=0.0,
        help="the share of sightings dropped or delayed, and of indices misnamed",
    )
    parser.add_argument("--poor", action="store_true", help="cameras whose ranks calibration finds too small")
    parser.add_argument("--results", type=Path, help="where finished sittings are kept")
    parser.add_argument("--jobs", type=int, default=1, help="how many cores to use")
    parser.add_argument("--only", type=int, metavar="SEED", help="print what one sitting dealt and heard")
    parser.add_argument("--planted", action="store_true", help="with --only: that seed's sitting of errors")
    parser.add_argument(
        "--film", type=Path, metavar="FILE", help="with --only: write its .mp4, keys and layout"
    )
    parser.add_argument("--hold", action="store_true", help="fail if it does worse than has been reached")
    arguments = parser.parse_args()
    if arguments.only is not None:
        cv2.setNumThreads(1)
        show(arguments.only, arguments.planted, arguments.spoil, arguments.film, arguments.poor)
        return
    if arguments.film or arguments.planted:
        parser.error("--film and --planted need --only")
    errors = arguments.rounds // 10 if arguments.errors is None else arguments.errors
    plans = [
        (arguments.seed + sitting, planted)
        for planted, rounds in ((False, arguments.rounds), (True, errors))
        for sitting in range(-(-rounds // ROUNDS_A_SITTING))
    ]
    if not plans:
        parser.error("there are no rounds to play")
    results = arguments.results or Path(f"build/table-rounds-{fingerprint()}-{arguments.spoil:g}.jsonl")
    summarise(sittings := run(plans, arguments.spoil, arguments.poor, results, arguments.jobs))
    print(f"details are in {results}")
    if arguments.hold and (found := list(shortfalls(sittings))):
        raise SystemExit("; ".join(found))


def run(plans, spoil, poor, results, jobs):
    results.parent.mkdir(parents=True, exist_ok=True)
    results.touch()
    kept = (
        each
        for each in map(json.loads, results.read_text().splitlines())
        if (each["spoil"], each["poor"]) == (spoil, poor)
    )
    done = {(each["seed"], each["planted"]): each for each in kept}
    with Pool(jobs, cv2.setNumThreads, [1]) as pool:
        for sitting in pool.imap_unordered(
            partial(sit, spoil=spoil, poor=poor), [p for p in plans if p not in done]
        ):
            done[sitting["seed"], sitting["planted"]] = sitting
            with results.open("a") as file:
                print(json.dumps({"spoil": spoil, "poor": poor, **sitting}), file=file)
            verdicts = ", ".join(
                round["verdict"] + " (false alert)" * bool(round["alerts"] and not round["error"])
                for round in sitting["rounds"]
            )
            print(f"sitting {sitting['seed']}{' --planted' * sitting['planted']}: {verdicts}", flush=True)
    return [done[plan] for plan in plans]


if __name__ == "__main__":
    main()
