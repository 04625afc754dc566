"""Learns a Dutch deck, whose queen (V) the stock reader takes for a French jack, and tries it afresh.

python -m tests.benchmarks.house_deck
"""

import time
from collections import Counter
from dataclasses import replace

import numpy as np

from assistant.cards import DECK
from assistant.readers.recognition import Recognizer
from assistant.setup.adaptation import DeckView, adapt
from calibration.training.designs import own_design
from calibration.training.optics import photograph
from calibration.training.scenes import Scene, Stage

DUTCH = replace(own_design(), letters="ABVH")
SIDE = 320
TRIALS = 10  # Of each card.


def picture(random, card, height, squash):
    """One card at any angle, in random light, blur and noise."""
    felt = np.full((SIDE, SIDE, 3), random.uniform(20, 130, 3), np.uint8)
    stage = Stage(random, felt, False, squash, random.uniform(0, np.pi))
    stage.deal(DUTCH, card, np.array([SIDE / 2, SIDE / 2]), random.uniform(0, 7), height)
    return Scene(photograph(random, stage.picture, height * DUTCH.index_height), stage.truth()).picture()


def score(recognizer, trials):
    tally = Counter(read=0, asked=0, wrong=0)
    for card, view in trials:
        for seen in recognizer.cards(view):
            tally["asked" if not seen.sure else "read" if seen.card == card else "wrong"] += 1
    return dict(tally)


def main():
    random = np.random.default_rng(0)
    views = [DeckView(picture(random, card, 200, 1), (card,)) for card in DECK]
    start = time.perf_counter()
    result = adapt(views)
    print(f"learnt from {len(views)} pictures in {time.perf_counter() - start:.1f} s")
    print(f"its own report: {result.before} before, {result.after} after")
    trials = [
        (card, picture(random, card, random.uniform(90, 200), random.uniform(0.7, 1)))
        for card in DECK * TRIALS
    ]
    print(f"{len(trials)} other pictures, stock: {score(Recognizer(), trials)}")
    print(f"{len(trials)} other pictures, taught: {score(Recognizer(house_deck=result.deck), trials)}")


if __name__ == "__main__":
    main()
