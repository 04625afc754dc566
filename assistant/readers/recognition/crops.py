"""Upright views of an index, cut the same way for training and for reading.

A pose is a row of x, y (the middle of the rank), angle (radians, clockwise) and the rank's height.
"""

import math
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


class View(NamedTuple):
    side: int
    rank_height: float
    rank_at: tuple[float, float]


CLOSE = View(48, 15, (17, 16))  # The rank, and the suit below or beside it.
WIDE = View(32, 2.5, (15.5, 7))  # The card around it.


class Cropper:
    def __init__(self, picture: Array) -> None:
        self._halvings = [picture]
        self.longest_side: int = max(picture.shape[:2])

    def views(self, poses: Array) -> tuple[Array, Array]:
        return self.cut(poses, CLOSE), self.cut(poses, WIDE)

    def scaled(self, scale: float) -> Array:
        """The whole picture at another size, without aliasing."""
        height, width = self._halvings[0].shape[:2]
        size = max(1, round(width * scale)), max(1, round(height * scale))
        source = self._halved(max(0, math.floor(-math.log2(scale) + 0.2)))
        return source if source.shape[1::-1] == size else cv2.resize(source, size)

    def _halved(self, times: int) -> Array:
        while len(self._halvings) <= times:
            last = self._halvings[-1]
            height, width = max(1, last.shape[0] // 2), max(1, last.shape[1] // 2)
            self._halvings.append(cv2.resize(last[: 2 * height, : 2 * width], (width, height)))
        return self._halvings[times]

    def cut(self, poses: Array, view: View) -> Array:
        crops = np.empty((len(poses), view.side, view.side, 3), np.uint8)
        u, v = view.rank_at
        for crop, (x, y, angle, height) in zip(crops, poses.tolist(), strict=True):
            times = max(0, math.floor(math.log2(height / view.rank_height) + 0.35))
            step = height / view.rank_height / 2**times
            cos, sin = step * math.cos(angle), step * math.sin(angle)
            x, y = (x + 0.5) / 2**times - 0.5, (y + 0.5) / 2**times - 0.5
            matrix = np.array([[cos, -sin, x - cos * u + sin * v], [sin, cos, y - sin * u - cos * v]])
            flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            cv2.warpAffine(self._halved(times), matrix, (view.side, view.side), crop, flags)
        return crops


def moved(poses: Array, steps: Array) -> Array:
    """Poses after steps in their own terms: right and down in rank heights, a turn, and a log of growth."""
    x, y, angle, height = poses.T
    right, down, turn, growth = steps.T
    cos, sin = np.cos(angle) * height, np.sin(angle) * height
    places = x + cos * right - sin * down, y + sin * right + cos * down
    return np.stack([*places, wrapped(angle + turn), height * np.exp(growth)], -1)


def steps_between(poses: Array, goals: Array) -> Array:
    """The inverse of `moved`. The two broadcast."""
    dx, dy, turn, _ = np.moveaxis(goals - poses, -1, 0)
    angle, height = poses[..., 2], poses[..., 3]
    cos, sin = np.cos(angle) / height, np.sin(angle) / height
    return np.stack(
        [cos * dx + sin * dy, cos * dy - sin * dx, wrapped(turn), np.log(goals[..., 3] / height)], -1
    )


def wrapped(angle: Array) -> Array:
    return (angle + np.pi) % (2 * np.pi) - np.pi


def distinct(poses: Array, scores: Array, apart: float, turned: float, swell: float = 0) -> list[int]:
    """The best of each group of poses that lie within so many rank heights and radians of each other.

    Poses of unlike sizes may lie further apart, by `swell` times the difference of their heights.
    """
    kept: list[int] = []
    beaten: set[int] = set()
    points, rows = poses[:, 0] + 1j * poses[:, 1], poses.tolist()
    widest = (apart + swell) * poses[:, 3].max(initial=0)
    for best in np.argsort(-scores).tolist():
        if best in beaten:
            continue
        kept.append(best)
        *_, angle, height = rows[best]
        distances = np.abs(points - points[best])
        for other in np.flatnonzero(distances < widest).tolist():
            *_, its_angle, its_height = rows[other]
            near = distances[other] < apart * min(height, its_height) + swell * abs(height - its_height)
            if near and abs(math.remainder(angle - its_angle, math.tau)) <= turned:
                beaten.add(other)
    return kept
