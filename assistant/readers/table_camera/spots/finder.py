"""Finds the tops of stacks, and hands, in a small picture of one spot. `calibration/chips` trains it."""

import math
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from assistant.readers.recognition.networks import session
from assistant.readers.table_camera.layout import Point
from assistant.readers.video.watcher import Image

WEIGHTS = Path(__file__).with_name("stacks.onnx")
CHIP_RADIUS = 9  # In pixels of the picture.
STRIDE = 4  # Pixels to a cell of the network's map. A picture's sides are multiples of twice this.
PRESENCE, OFFSET, COVER = 0, slice(1, 3), 3


class Found(NamedTuple):
    tops: list[tuple[Point, float]]  # The middle of each, and how likely it is to be one; likeliest first.
    cover: Image  # For each cell, whether a hand hides it.


class StackFinder:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._session = session(weights, threads=1)

    def find(self, picture: Image, least: float) -> Found:
        cells = self._session.run(None, {"picture": _softened(picture)[None]})[0][0]
        likelihood = 1 / (1 + np.exp(-cells[PRESENCE].clip(-20, 20)))
        tops: list[tuple[Point, float]] = []
        for row, column in sorted(np.argwhere(likelihood > least).tolist(), key=lambda at: -likelihood[*at]):
            x, y = ((np.array([column, row]) + 0.5 + cells[OFFSET, row, column]) * STRIDE).tolist()
            if all(math.dist((x, y), top) > CHIP_RADIUS for top, _ in tops):
                tops.append(((x, y), float(likelihood[row, column])))
        return Found(tops, cells[COVER] > 0)


def _softened(picture: Image) -> Image:
    """Fine detail of colour makes the network miss a chip, so that is blurred, and the brightness is not."""
    levels = cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb)
    levels[..., 1:] = cv2.GaussianBlur(levels, (0, 0), 1.3)[..., 1:]
    return cv2.cvtColor(levels, cv2.COLOR_YCrCb2BGR)
