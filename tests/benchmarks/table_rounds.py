"""Rounds followed from rendered overhead footage, with decks that the reader was not trained on.

Each sitting has its own deck, layout, camera, light and dealer. Finished sittings are kept in a file, so the
run can be stopped and resumed; a change to the reader or the tracker starts it afresh.
"""

import argparse
import hashlib
import json
import re
from collections import Counter
from dataclasses import replace
from multiprocessing import Pool
from pathlib import Path
from random import Random

import cv2

import assistant
from assistant.demo.players import Simulation
from assistant.follow.table import TableFollower
from assistant.game import PRESETS, report_of
from assistant.readers.sightings import Health
from assistant.readers.table_camera.watcher import TableWatcher
from assistant.store.journal.journal import Journal
from assistant.table.commands import Command
from assistant.table.table import Table
from calibration.footage.table_dealer import Dealer, Manner
from calibration.footage.table_film import Film, Moment
from calibration.footage.table_rounds import ERRORS, Stage, with_error
from calibration.footage.table_scene import Scene
from calibration.training.designs import held_out_design

ROUNDS_A_SITTING = 5


class Sitting:
    def __init__(self, seed, with_errors):
        self.random = random = Random(seed)
        scene, manner = Scene.random(held_out_design(seed), random), Manner.random(random)
        preset = "italian" if with_errors else random.choice(["montmartre"] * 3 + ["italian", "american"])
        self.rules = replace(PRESETS[preset], max_hands=min(PRESETS[preset].max_hands, scene.room_for_hands))
        boxes = random.randint(2 if with_errors else 1, scene.boxes)
        self.players = players_within(scene, self.rules, boxes, random)
        self.film = Film(scene, noise=random.uniform(1, 5), flicker=random.uniform(0, 0.04))
        self.dealer = Dealer(scene, manner, random)
        self.stage = Stage(self.dealer, self.rules)
        layout = scene.layout()
        if random.random() < 0.5:
            layout = layout.with_felt(self.film.frame(Moment()))
        self.watcher = TableWatcher(layout)
        self.table = Table(Journal(), self.rules, TableFollower())

    def play(self, error=None):
        lines = self.players.round()
        while error and not (slipped := with_error(lines, error, self.rules, self.random)):
            lines = self.players.round()
        before = self.table.game.round.number if self.table.game.round else 0
        heard, faults = self.watch(slipped if error else lines)
        round = self.table.game.round
        report = report_of(round)
        # A dealer's blackjack always asks who insured, whatever the camera saw.
        questions = [each["code"] for each in self.table.view()["questions"] if each["code"] != "who_insured"]
        warnings = [*(alert["kind"] for alert in report["alerts"]), *questions, *faults]
        if error:
            verdict = "flagged" if error in warnings else "flagged as another" if warnings else "not flagged"
        elif warnings:
            verdict = "warned"
        elif round.number == before + 1 and matches(played(report), played(self.players.truth)):
            verdict = "right"
        else:
            verdict = "wrong card" if paid(report) == paid(self.players.truth) else "wrong payout"
        details = {} if verdict in ("right", "flagged") else {"dealt": lines, "heard": heard}
        open_suit = "*" in json.dumps(played(report))
        return {"error": error, "verdict": verdict, "open_suit": open_suit, "warnings": warnings, **details}

    def watch(self, lines):
        heard, faults = [], []
        for moment in self.stage.round(lines):
            while self.stage.keys:
                at, line = self.stage.keys.pop(0)
                self.table.enter(Command(f"{at} {line}", line))
            for sighting in self.watcher.see(self.film.frame(moment), self.dealer.clock):
                if not isinstance(sighting, Health):
                    heard += self.table.see(sighting, "table-camera")
                elif sighting.problem:
                    faults.append(sighting.problem)
        return heard, faults


def players_within(scene, rules, boxes, random):
    """Simulated players sit anywhere at seven boxes, and a scene may have fewer."""
    while True:
        seed = random.getrandbits(32)
        trial = Simulation(rules, seed, boxes, placed=True)
        if all(int(line.split()[1]) <= scene.boxes for line in trial.round() if line.startswith("bet")):
            return Simulation(rules, seed, boxes, placed=True)


def sit(plan):
    seed, errors = plan
    sitting = Sitting(seed, with_errors=any(errors))
    return seed, [sitting.play(error) for error in errors]


def played(report):
    return report["status"], report["dealer"], report["boxes"]


def matches(read, dealt):
    """A card whose suit was left open, as `Q*`, is right if its rank is."""
    return re.fullmatch(re.escape(json.dumps(read)).replace(r"\*", "[SHDC]"), json.dumps(dealt))


def paid(report):
    return [(box["box"], box["net"]) for box in report["boxes"]]


def fingerprint():
    package = Path(assistant.__file__).parent
    folders = package / "readers/recognition", package / "readers/table_camera", package / "follow"
    files = sorted(
        file for folder in folders for file in folder.rglob("*") if file.suffix in (".py", ".onnx")
    )
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def summarise(rounds):
    verdicts = Counter(round["verdict"] for round in rounds)
    errors = sum(bool(round["error"]) for round in rounds)
    open_suits = sum(round["open_suit"] for round in rounds if round["verdict"] == "right")
    print(f"{verdicts['right']} of {len(rounds) - errors} rounds right with no touch or warning")
    print(f"{open_suits} of those had a suit left open; {verdicts['warned']} other rounds had a warning")
    print(f"with no warning: {verdicts['wrong payout']} wrong payouts, {verdicts['wrong card']} other faults")
    print(f"{verdicts['flagged']} of {errors} errors flagged by name, {verdicts['not flagged']} not at all")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--errors", type=int, default=20, help="further rounds, each with a dealing error")
    parser.add_argument("--seed", type=int, default=5000, help="the tracker was tuned on seeds below 5000")
    parser.add_argument("--results", type=Path, default=Path(f"build/table-rounds-{fingerprint()}.jsonl"))
    parser.add_argument("--jobs", type=int, default=1, help="how many cores to use")
    arguments = parser.parse_args()
    arguments.results.parent.mkdir(parents=True, exist_ok=True)
    arguments.results.touch()
    done = {
        each["seed"]: each["rounds"] for each in map(json.loads, arguments.results.read_text().splitlines())
    }
    clean, slipped = (-(-rounds // ROUNDS_A_SITTING) for rounds in (arguments.rounds, arguments.errors))
    plans = {arguments.seed + 500 + n: ERRORS for n in range(slipped)}
    plans |= {arguments.seed + n: [None] * ROUNDS_A_SITTING for n in range(clean)}
    with Pool(arguments.jobs, cv2.setNumThreads, [1]) as pool:
        for seed, rounds in pool.imap_unordered(sit, [plan for plan in plans.items() if plan[0] not in done]):
            done[seed] = rounds
            with arguments.results.open("a") as file:
                print(json.dumps({"seed": seed, "rounds": rounds}), file=file)
            print(f"sitting {seed}:", ", ".join(round["verdict"] for round in rounds), flush=True)
    summarise([round for seed in plans for round in done[seed]])
    print(f"details are in {arguments.results}")


if __name__ == "__main__":
    main()
