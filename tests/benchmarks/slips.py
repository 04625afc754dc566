"""How rounds with one to three slips end, for each way of correcting them, against a model of the table."""

import argparse
from collections import Counter
from functools import partial
from statistics import median

from tests.game.model import trials

WAYS = {
    "every hand stated": trials.stating_every_hand,
    "every wrong hand edited": trials.matching_every_hand,
    "the hands hit, then answers": trials.correcting_what_was_hit,
    "the hands hit alone": partial(trials.correcting_what_was_hit, answering=False),
    "numbered lines, then answers": trials.by_numbered_lines,
    "numbered lines alone": partial(trials.by_numbered_lines, answering=False),
    "rulings": lambda seed: trials.by_rulings(seed).trial,
}
VERDICTS = ("right and certain", "in doubt", "wrong and certain")


def measure(way, seeds):
    tally, seconds = Counter(), []
    for trial in map(way, seeds):
        tally[trial.verdict] += 1
        seconds += trial.screen.seconds
        if trial.verdict == "wrong and certain" and trial.overlooked:
            tally["overlooked"] += 1
        elif trial.verdict == "wrong and certain":
            print(f"  {trial}")
    seconds.sort()
    print("  " + ", ".join(f"{verdict} {tally[verdict] / len(seeds):.1%}" for verdict in VERDICTS))
    print(f"  of the {tally[VERDICTS[2]]} wrong and certain, {tally['overlooked']} had an uncorrected slip")
    times = median(seconds), seconds[len(seconds) * 99 // 100], seconds[-1]
    print(f"  {len(seconds) / len(seeds):.1f} corrections and answers a round")
    print(
        "  CPU for each, with its view: {:.0f} ms, 99th percentile {:.0f}, most {:.0f}".format(
            *(1000 * t for t in times)
        )
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="that of the first round")
    options = parser.parse_args()
    for name, way in WAYS.items():
        print(name)
        measure(way, range(options.seed, options.seed + options.rounds))


if __name__ == "__main__":
    main()
