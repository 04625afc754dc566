"""Scores weights on rendered decks kept out of training: `python -m calibration.training.evaluate WORK`.

The table of thresholds that it prints is what `SURE` is chosen from.
"""

import argparse
import math
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from assistant.cards import RANKS, SUITS, Card
from assistant.readers.recognition import Recognizer, SeenCard
from assistant.readers.recognition.crops import Cropper, View
from assistant.readers.recognition.networks import WEIGHTS
from assistant.readers.recognition.pairing import SURE
from calibration.training.drawing import Picture
from calibration.training.scenes import JOKER, Scene, render_own
from calibration.training.shards import SCENES_PER_SHARD, shard

_THRESHOLDS = (0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99)
_HEIGHTS: tuple[float, ...] = (8, 10, 14, 20, 99)
_TILE = View(140, 30, (60, 45))


class Outcome(NamedTuple):
    kind: str  # right, missed, misread, doubled or phantom
    confidence: float
    index_height: float  # 0 unless the card has a whole index of 8 px or more in view.
    scene: Scene
    seen: SeenCard | None = None
    card: Card | None = None  # What it really was.


def outcomes(scene: Scene, cards: list[SeenCard]) -> Iterator[Outcome]:
    """A card whose indices are all partly covered may be reported or not, but not wrongly."""
    truth, reported = scene.truth, set()
    whole = truth[(truth["visible"] > 0.9) & (truth["pose"][:, 3] >= _HEIGHTS[0]) & (truth["rank"] != JOKER)]
    wanted = {int(row["card"]): float(row["pose"][3]) for row in whole}
    for seen in sorted((seen for seen in cards if not seen.joker), key=lambda seen: -seen.confidence):
        place = max(seen.indices, key=lambda index: index.confidence).position
        near = [
            row
            for row in truth
            if row["visible"] and math.dist(row["pose"][:2], place) < 0.6 * row["pose"][3]
        ]
        row = max(near, key=lambda row: row["visible"], default=None)  # Not one that lies beneath it.
        if row is None or row["rank"] == JOKER:
            yield Outcome("phantom", seen.confidence, 0, scene, seen)
            continue
        card = Card(RANKS[row["rank"]], SUITS[row["suit"]])
        kind = "doubled" if row["card"] in reported else "right" if seen.card == card else "misread"
        reported.add(row["card"])
        yield Outcome(kind, seen.confidence, wanted.pop(row["card"], 0), scene, seen, card)
    for height in wanted.values():
        yield Outcome("missed", 0, height, scene)


def bare_ranks(scene: Scene, cards: list[SeenCard]) -> Iterator[bool]:
    """For each card that shows a whole rank of 8 px or more and no suit: whether that rank was reported."""
    truth = scene.truth
    for row in truth[(truth["rank_visible"] > 0.9) & (truth["pose"][:, 3] >= _HEIGHTS[0])]:
        if truth["visible"][truth["card"] == row["card"]].max() < 0.35:
            yield any(
                seen.card is not None
                and seen.card.rank == RANKS[row["rank"]]
                and math.dist(seen.indices[0].position, row["pose"][:2]) < 0.6 * row["pose"][3]
                for seen in cards
            )


def _line(results: list[Outcome], threshold: float) -> str:
    cards = sum(result.index_height > 0 for result in results)
    sure = [result for result in results if result.confidence >= threshold]
    read = sum(result.kind == "right" and result.index_height > 0 for result in sure)
    asked = sum(0 < result.confidence < threshold and result.index_height > 0 for result in results)
    wrong = (
        f"{kind} {sum(r.kind == kind for r in sure) / cards:.2%}"
        for kind in ("misread", "doubled", "phantom")
    )
    right = np.mean([result.kind == "right" for result in sure])
    shares = f"read {read / cards:.2%}, asked {asked / cards:.2%}, {', '.join(wrong)}"
    return f"{cards} cards: {shares}; {right:.2%} of sure reports right"


def report(results: list[Outcome]) -> None:
    for threshold in _THRESHOLDS:
        print(f"sure from {threshold:.2f}: {_line(results, threshold)}")
    for low, high in pairwise(_HEIGHTS):
        if sized := [result for result in results if low <= result.index_height < high]:
            sure = [result.kind == "right" for result in sized if result.confidence >= SURE]
            print(f"{low} to {high} px: {len(sized)} cards, {sum(sure)} read, {sure.count(False)} misread")
    for low, high in pairwise((0.01, *_THRESHOLDS, 1.01)):
        if band := [result.kind == "right" for result in results if low <= result.confidence < high]:
            print(f"confidence {low:.2f} to {min(high, 1):.2f}: {np.mean(band):.2%} right of {len(band)}")


def failures(results: list[Outcome]) -> Picture:
    """A sheet of the most confident errors, each enlarged around its index."""
    wrong = [(r, r.seen) for r in results if r.kind != "right" and r.seen]
    wrong.sort(key=lambda pair: -pair[0].confidence)
    sheet = np.full((2, 6, _TILE.side + 40, _TILE.side + 4, 3), 255, np.uint8)
    for tile, (result, seen) in zip(sheet.reshape(-1, *sheet.shape[2:]), wrong, strict=False):
        index = max(seen.indices, key=lambda index: index.confidence)
        pose = np.array([(*index.position, math.radians(index.angle), index.index_height)])
        tile[: _TILE.side, : _TILE.side] = Cropper(result.scene.picture()).cut(pose, _TILE)[0]
        lines = (
            f"{result.card or 'nothing'} {result.kind}, {index.index_height:.0f} px",
            f"{seen.card} at {seen.confidence:.2f}: {'sure' if seen.sure else 'asked'}",
        )
        for y, line in zip((15, 31), lines, strict=True):
            cv2.putText(
                tile, line, (2, _TILE.side + y), cv2.FONT_HERSHEY_SIMPLEX, 0.42, (0, 0, 0), 1, cv2.LINE_AA
            )
    return np.vstack([np.hstack(list(row)) for row in sheet])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for scenes, and for failures.png")
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    parser.add_argument("--shards", type=int, default=5)
    parser.add_argument(
        "--own", action="store_true", help="the project's own cards, for a picture to publish"
    )
    arguments = parser.parse_args()
    recognizer = Recognizer(weights=arguments.weights)
    if arguments.own:
        scenes = [render_own(seed) for seed in range(arguments.shards * SCENES_PER_SHARD)]
    else:
        scenes = [scene for n in range(arguments.shards) for scene in shard(arguments.work, n, held_out=True)]
    read = [(scene, recognizer.cards(scene.picture())) for scene in scenes]
    results = [outcome for scene, cards in read for outcome in outcomes(scene, cards)]
    report(results)
    ranks = [found for scene, cards in read for found in bare_ranks(scene, cards)]
    print(f"ranks with the suit covered: {sum(ranks)} of {len(ranks)} reported")
    arguments.work.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(arguments.work / "failures.png"), failures(results))


if __name__ == "__main__":
    main()
