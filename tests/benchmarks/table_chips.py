"""Mispays and late bets in rendered overhead footage, with chips and decks that were kept out of training."""

import argparse
import json
from collections import Counter
from dataclasses import replace
from multiprocessing import Pool
from pathlib import Path

import cv2
import numpy as np

from calibration.chips.designs import house_colours
from calibration.footage.table_chips import ChipDealer, Plan
from tests.benchmarks.table_sitting import ROUNDS_A_SITTING, Sitting
from tests.benchmarks.table_verdicts import judged

LEAST_NAMED, MOST_FALSE = 0.85, 0.04
FIRST_HELD_OUT_CHIP = 1_000_000
WRONG_ACTIONS = {"lose": ("pay", "leave"), "win": ("take", "leave"), "push": ("take", "pay")}


class ChipSitting(Sitting):
    """A third of its rounds have a mispay, a sixth a late bet, and a few a mispay that is put right."""

    def __init__(self, seed, video=None):
        self.seed, self.plans = seed, []
        super().__init__(seed, video=video)

    def set_the_table(self):
        chips = FIRST_HELD_OUT_CHIP + self.seed
        colours = house_colours(np.random.default_rng(chips))
        self.scene = replace(self.scene, chip_design=chips, chips=colours, spots=True)
        self.rules = replace(self.rules, side_bets=())
        return ChipDealer(self.scene, self.manner, self.random, straight_doubles=0.5, plans=self.plans)

    def next_round(self, error):
        lines = super().next_round(error)
        self.plans.append(self.planned(self.players.truth, lines))
        return lines

    def planned(self, truth, lines):
        random, chance = self.random, self.random.random()
        box = random.choice([box for box in truth["boxes"] if self.is_plain(box, lines)] or [None])
        if box is None or chance > 0.58:
            return Plan()
        number, hands = box["box"], box["hands"]
        if chance < 0.18:
            # A further stack before a single hit is a double, and under an ace it may be insurance.
            ambiguous = len(hands) > 1 or len(hands[0]["cards"]) == 3 or truth["dealer"]["cards"][0][0] == "A"
            return Plan(number, random.choice(["capped", "pinched", *["added"] * (not ambiguous)]))
        instead = random.choice(WRONG_ACTIONS[hands[0]["outcome"]])
        return Plan(number, None, instead, put_right=chance > 0.5 and instead != "take")

    @staticmethod
    def is_plain(box, lines):
        """Its hands all fare alike, and stay until the end. Elsewhere the camera makes fewer claims."""
        outcomes = {hand["outcome"] for hand in box["hands"]}
        return len(outcomes) == 1 and outcomes <= WRONG_ACTIONS.keys() and f"insure {box['box']}" not in lines


def sit(seed, film=None):
    sitting = ChipSitting(seed, film)
    rounds = sitting.play()
    results = []
    for round, plan in zip(rounds, sitting.plans, strict=True):
        kind = "late_bet" if plan.cheat else "mispay" if plan.instead and not plan.put_right else None
        raised = [
            [alert["kind"], alert["box"]]
            for report in round.reports
            for alert in report["alerts"]
            if alert["kind"] in ("mispay", "late_bet")
        ]
        cards = judged(round)
        results.append(
            {
                "plan": plan._asdict(),
                "planted": kind,
                "named": [kind, plan.box] in raised,
                "false": [each for each in raised if each != [kind, plan.box]],
                "cards": cards["verdict"],
                "dealt and reported": [cards["dealt"], cards["reported"]],
                "log": [f"{at:.1f} {side} {line}" for at, side, line in sorted(round.log)],
            }
        )
    return {"seed": seed, "table": sitting.describe(), "rounds": results}


def summarise(rounds):
    for kind in ("mispay", "late_bet"):
        planted = [round for round in rounds if round["planted"] == kind]
        print(f"{sum(round['named'] for round in planted)} of {len(planted)} named with their box: {kind}")
    print(f"{sum(bool(round['false']) for round in rounds)} of {len(rounds)} rounds with a false one")
    print(f"{sum(round['plan']['put_right'] for round in rounds)} mispays put right")
    print("cards:", dict(Counter(round["cards"] for round in rounds)))


def shortfalls(rounds):
    """Against the figures reached, with room for a short run's luck."""
    planted = [round for round in rounds if round["planted"]]
    if sum(round["named"] for round in planted) < LEAST_NAMED * len(planted):
        yield f"under {LEAST_NAMED:.0%} are named"
    if sum(bool(round["false"]) for round in rounds) > MOST_FALSE * len(rounds):
        yield f"over {MOST_FALSE:.0%} of rounds have a false one"
    yield from {round["cards"] for round in rounds} & {"WRONG AND CERTAIN"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=300)
    parser.add_argument("--seed", type=int, default=42000, help="the first; tune only on seeds below 5000")
    parser.add_argument("--jobs", type=int, default=1, help="how many cores to use")
    parser.add_argument(
        "--results", type=Path, default=Path("build/table-chips.jsonl"), help="every round's log"
    )
    parser.add_argument("--film", type=Path, metavar="FILE", help="only write the first sitting's .mp4")
    parser.add_argument("--hold", action="store_true", help="fail if it does worse than has been reached")
    arguments = parser.parse_args()
    if arguments.film:
        sit(arguments.seed, arguments.film)
        return
    seeds = range(arguments.seed, arguments.seed - (-arguments.rounds // ROUNDS_A_SITTING))
    rounds = []
    arguments.results.parent.mkdir(parents=True, exist_ok=True)
    with Pool(arguments.jobs, cv2.setNumThreads, [1]) as pool, arguments.results.open("w") as file:
        for sitting in pool.imap_unordered(sit, seeds):
            print(json.dumps(sitting), file=file, flush=True)
            rounds += sitting["rounds"]
    summarise(rounds)
    if arguments.hold and (found := list(shortfalls(rounds))):
        raise SystemExit("; ".join(found))


if __name__ == "__main__":
    main()
