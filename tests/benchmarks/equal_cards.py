"""Hands with equal cards in rendered footage. The second may pass for the first, moved."""

import argparse
from collections import Counter
from dataclasses import replace
from itertools import chain
from multiprocessing import Pool
from random import Random

import cv2

from assistant.cards import RANKS, SUITS, Card
from assistant.readers.table_camera.sightings import FeltSeen
from assistant.readers.table_camera.watcher import TableWatcher
from calibration.footage.table_dealer import Dealer
from calibration.footage.table_film import Film, Moment
from calibration.footage.table_manner import Manner
from calibration.training.designs import held_out_design
from tests.benchmarks.table_sitting import camera_for

SHAPES = "AA", "AAB", "BAA", "BAAB", "AAA", "ABA", "A", "AB"
BOXES = 1, 2, 3
DECK = [Card(rank, suit) for rank in RANKS for suit in SUITS]


def sit(seed):
    random = Random(f"equal cards {seed}")
    scene = camera_for(held_out_design(seed), random, poor=False)
    manner = replace(Manner.random(random), nudges=0.25)
    dealer, film = Dealer(scene, manner, random), Film.random(scene, random)
    watcher = TableWatcher(scene.layout().with_felt(film.frame(Moment())))
    hands = {}
    for box in BOXES:
        faces = dict(zip("AB", random.sample(DECK, 2), strict=True))
        hands[box] = [faces[letter] for letter in random.choice(SHAPES)]
    dealing = [dealer.deal(card, box) for box, hand in hands.items() for card in hand]
    moments = chain(dealer.wait(0.5), *dealing, dealer.wait(2))
    sightings = (each for moment in moments for each in watcher.see(film.frame(moment), dealer.clock))
    *_, last = (each for each in sightings if isinstance(each, FeltSeen))
    return [(seed, box, *judged(hand, box, last)) for box, hand in hands.items()]


def judged(hand, box, report):
    dealt = sorted(card.rank for card in hand)
    seen = sorted(card.guess.rank if card.guess else "?" for card in report.cards if card.spot.area == box)
    verdict = "right" if seen == dealt else "WRONG IN A CLEAR VIEW" if box in report.verified else "unclear"
    return verdict, " ".join(map(str, hand)), "".join(seen)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200, help="each has three hands")
    parser.add_argument("--seed", type=int, default=50000, help="the first; tune only on seeds below 5000")
    parser.add_argument("--jobs", type=int, default=1, help="how many cores to use")
    arguments = parser.parse_args()
    verdicts = Counter()
    with Pool(arguments.jobs, cv2.setNumThreads, [1]) as pool:
        for hands in pool.imap(sit, range(arguments.seed, arguments.seed + arguments.tables)):
            for seed, box, verdict, dealt, seen in hands:
                verdicts[verdict] += 1
                if verdict != "right":
                    print(f"seed {seed}, box {box}: {dealt} seen as {seen}: {verdict}", flush=True)
    print(dict(verdicts))


if __name__ == "__main__":
    main()
