"""Layouts found from rendered play, judged by where every card of that play came to rest.

Each seed has its own deck, table, camera, light and dealer, as in `table_rounds`. The picture is also turned
by any angle, and a third of the tables have no printed spots. Only the stills are rendered.
"""

import argparse
from collections import Counter
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from assistant.cards import Card
from assistant.errors import BadInput
from assistant.readers.recognition import Recognizer
from assistant.readers.table_camera.layout import DEALER
from assistant.setup.areas import through
from assistant.setup.auto.layout import layout_of
from assistant.setup.auto.stills import MOMENT, Still
from assistant.setup.auto.survey import survey
from calibration.footage.table_film import Film
from calibration.footage.table_scene import CIRCLE, Scene
from tests.benchmarks.table_sitting import Sitting

STILLS = 45


@dataclass(frozen=True)
class SceneWithNoSpots(Scene):
    def point(self, box, reach, left=0.0):
        return super().point(box, 10 * reach if reach == CIRCLE else reach, left)


class Footage:
    def __init__(self, seed, seconds=None):
        random, sitting = Random(f"auto {seed}"), Sitting(seed)
        self.scene, self.fps = sitting.scene, sitting.manner.fps
        self.moments = [each for _ in range(4) for each in sitting.stage.round(sitting.next_round(None))]
        if seconds:  # From a moment when hands are on the table, and not about to be swept.
            counts = [len(cards_in(each)) for each in self.moments]
            later = counts[round(3 * self.fps) :]
            start = random.choice([n for n, count in enumerate(later) if 3 <= counts[n] <= count])
            self.moments = self.moments[start : start + round(seconds * self.fps)]
        self.seconds = len(self.moments) / self.fps
        drawn = self.scene if seed % 3 else SceneWithNoSpots(**vars(self.scene))
        self.film = Film.random(drawn, random)
        self.turn, self.size = turning(self.scene.size, random.uniform(0, 360))

    def stills(self):
        gap = max(1, round(MOMENT * self.fps))
        for n in range(0, len(self.moments) - gap, max(len(self.moments) // STILLS, round(0.6 * self.fps))):
            moments = self.moments[n], self.moments[n + gap]
            yield Still(
                *(cv2.warpPerspective(self.film.frame(each), self.turn, self.size) for each in moments)
            )

    def laid(self):
        """Each place in the picture where a card lay for a second, with its true area."""
        frames = Counter(piece for moment in self.moments for piece in cards_in(moment))
        places = through(self.scene.homography(), [piece.at for piece, n in frames.items() if n >= self.fps])
        areas = map(replace(self.scene, spots=False).layout().area_at, places)
        return [
            (at, area) for at, area in zip(through(self.turn, places), areas, strict=True) if area is not None
        ]


def cards_in(moment):
    return [piece for piece in moment.resting if isinstance(piece.what, Card)]


def turning(size, degrees):
    turn = np.r_[cv2.getRotationMatrix2D((0, 0), degrees, 1), [(0, 0, 1)]]
    corners = through(turn, np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size)
    turn[:2, 2] = -corners.min(axis=0)
    return turn, tuple(np.ptp(corners, axis=0).round().astype(int).tolist())


def verdict(found, seconds, laid):
    try:
        layout, is_guessed = layout_of(found, seconds)
    except BadInput as error:
        return "refused", str(error)
    pairs = Counter((area, layout.area_at(at)) for at, area in laid)
    details = f"{len(layout.boxes)} boxes, {len(layout.spots)} spots, {dict(pairs)}"
    if all(true == given for true, given in pairs):
        return "right" + ", said to be a guess" * is_guessed, details
    trues, givens = map(set, zip(*pairs, strict=True))
    is_apart = len(trues) == len(givens) == len(pairs) and None not in givens and (DEALER, DEALER) in pairs
    if is_apart:
        return "other numbers" + (", said to be a guess" if is_guessed else ", NOT SAID"), details
    return "A CARD IN THE WRONG AREA, OR IN NONE", details


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=60)
    parser.add_argument("--seed", type=int, default=20000, help="the first; tune only on seeds below 5000")
    parser.add_argument(
        "--seconds", type=float, help="a clip this short, from mid-round, and not four rounds"
    )
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    reader, tally = Recognizer(), Counter()
    for seed in range(arguments.seed, arguments.seed + arguments.tables):
        footage = Footage(seed, arguments.seconds)
        result, details = verdict(survey(footage.stills(), reader), footage.seconds, footage.laid())
        tally[result] += 1
        print(f"{seed}: {result}: {details}", flush=True)
    for result, count in tally.most_common():
        print(f"{count:5}  {result}")


if __name__ == "__main__":
    main()
