"""Whether a picture is good enough to read cards from. The page has the words for each finding."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from assistant.readers.recognition import CornerIndex, SeenCard
from assistant.readers.video.watcher import Image
from assistant.setup.answers import Finding, Topic, Verdict
from assistant.setup.areas import length_of


class Scale(NamedTuple):
    """Where good ends and where bad begins, whichever way is worse."""

    good: float
    bad: float

    def judge(self, value: float | None) -> Verdict:
        if value is None:
            return "unknown"
        worse = (value - self.good) / (self.bad - self.good)
        return "good" if worse <= 0 else "warn" if worse <= 1 else "bad"


class Needs(NamedTuple):
    height: Scale  # Of the smallest rank, in pixels.
    rate: Scale
    sees_felt: bool


TABLE = Needs(height=Scale(12, 8), rate=Scale(20, 10), sees_felt=True)
SHOE = Needs(height=Scale(16, 10), rate=Scale(25, 15), sees_felt=False)  # Its cards are moving.

BLUR = Scale(10, 15)  # An edge's spread, in hundredths of a rank's height.
FELT_GLARE = Scale(1, 6)  # Hundredths of the felt that are washed out.
INK = Scale(35, 20)  # By how many hundredths the faintest rank is darker than its paper.
PAPER = Scale(110, 60)  # Levels of 255.

_WORST_LAST: tuple[Verdict, ...] = ("unknown", "good", "warn", "bad")


def findings(picture: Image, cards: Sequence[SeenCard], fps: float | None, needs: Needs) -> list[Finding]:
    rate = _finding("rate", fps, needs.rate)
    if not cards:
        return [rate]
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    focus = _finding("focus", float(np.percentile([_blur(grey, card) for card in cards], 75)), BLUR)
    glare = _finding("glare", _washed_out(picture, cards) if needs.sees_felt else 0, FELT_GLARE)
    if focus["verdict"] == "good":  # Blur makes ink faint too, and calls for other advice.
        ink = min(max(_ink(picture, index) for index in card.indices) for card in cards)
        glare["verdict"] = max(glare["verdict"], INK.judge(ink), key=_WORST_LAST.index)
    paper = min(np.percentile(_around(grey, card.centre, 0.3 * length_of(card)), 90) for card in cards)
    return [
        _finding("index", min(card.index_height for card in cards), needs.height),
        focus,
        glare,
        _finding("light", float(paper), PAPER),
        rate,
    ]


def _finding(topic: Topic, value: float | None, scale: Scale) -> Finding:
    shown = None if value is None else round(value)
    return Finding(topic=topic, verdict=scale.judge(shown), value=shown)


def _around(picture: Image, point: tuple[float, float], reach: float) -> Image:
    side = 2 * max(2, round(reach)) + 1
    return cv2.getRectSubPix(picture, (side, side), point)


def _blur(grey: Image, card: SeenCard) -> float:
    """A step of height h, blurred by a Gaussian of spread s, is at its steepest h / (s √(2π))."""
    length = length_of(card)
    patch = _around(grey, card.centre, 0.7 * length).astype(np.float32)
    slopes = cv2.magnitude(cv2.Sobel(patch, cv2.CV_32F, 1, 0), cv2.Sobel(patch, cv2.CV_32F, 0, 1)) / 8
    steepest = np.sort(slopes, axis=None)[-round(2 * length) :].mean()  # About half of the card's edge.
    dark, pale = np.percentile(patch, (5, 95))
    return float(100 * (pale - dark) / (steepest + 1e-6) / math.sqrt(math.tau) / card.index_height)


def _ink(picture: Image, index: CornerIndex) -> float:
    ink, paper = np.percentile(
        _around(picture, index.position, 0.45 * index.index_height).min(axis=2), (3, 90)
    )
    return float(100 * (paper - ink) / (paper + 1))


def _washed_out(picture: Image, cards: Sequence[SeenCard]) -> float:
    """Glare is white and broad. Print is white and thin, and is opened away."""
    zoom = 24 / float(np.median([length_of(card) for card in cards]))
    small = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    centres = (np.array([card.centre for card in cards]) * zoom).round().astype(np.int32)
    felt = cv2.fillConvexPoly(np.zeros(small.shape[:2], np.uint8), cv2.convexHull(centres), 1)
    felt = cv2.dilate(felt, np.ones((25, 25), np.uint8))
    for centre, card in zip(centres.tolist(), cards, strict=True):
        cv2.circle(felt, centre, round(0.7 * zoom * length_of(card)), 0, cv2.FILLED)
    if not felt.any():
        return 0.0
    pallor = small.min(axis=2)
    white = pallor > min(245, max(150, np.percentile(pallor[felt > 0], 30) + 70))
    broad = cv2.morphologyEx(white.view(np.uint8), cv2.MORPH_OPEN, np.ones((9, 9), np.uint8))
    return float(100 * broad[felt > 0].mean())
