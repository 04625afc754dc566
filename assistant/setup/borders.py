"""Moves the borders between areas so that none runs through a hand.

Shapes are convex, and given by their corners on the table as seen from above, in card lengths.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

import cv2
import numpy as np

from assistant.readers.recognition.crops import Array

_DIRECTIONS = np.array([(np.cos(turn), np.sin(turn)) for turn in np.radians(np.arange(0, 360, 3))])
_SLIVER = 0.001  # An overlap this small is rounding.


class _Side(NamedTuple):
    """One side of a line: the points that reach no further than `limit` in the direction `outward`."""

    outward: Array
    limit: float

    @property
    def opposite(self) -> "_Side":
        return _Side(-self.outward, -self.limit)

    def part_of(self, shape: Array) -> Array:
        beyond, kept = shape @ self.outward - self.limit, []
        for n, corner in enumerate(shape):
            if beyond[n - 1] * beyond[n] < 0:
                kept.append(corner + (shape[n - 1] - corner) * beyond[n] / (beyond[n] - beyond[n - 1]))
            if beyond[n] <= 0:
                kept.append(corner)
        return np.reshape(kept, (-1, 2))


def around_hands(areas: Sequence[Array], hands: Sequence[Array]) -> list[Array]:
    """Each area grows to hold its hand, and is cut back where it then overlaps another.

    The dealer's comes first, and then the boxes in their order round the table.
    """
    grown = [_hull(area, hand) for area, hand in zip(areas, hands, strict=True)]
    neighbours = list(pairwise(range(1, len(areas))))
    for turn, (a, b) in enumerate([*neighbours, *combinations(range(len(areas)), 2)]):
        if size_of(shared(grown[a], grown[b])) > _SLIVER:
            border = min(_borders(hands[a], hands[b]), key=lambda side: _lost(areas[a], areas[b], side))
            for own, other, side in (a, b, border), (b, a, border.opposite):
                # What one box loses goes to its neighbour, so that no felt between them is left to neither.
                gained = [side.part_of(areas[other])] if turn < len(neighbours) else []
                grown[own] = side.part_of(_hull(grown[own], *gained))
    return grown


def shared(one: Array, other: Array) -> Array:
    """Where two shapes overlap. OpenCV's `intersectConvexConvex` errs when they have an edge in common."""
    corners = _hull(other)
    for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        outward = np.array([end[1] - start[1], start[0] - end[0]])
        one = _Side(outward, start @ outward).part_of(one)
    return one


def size_of(shape: Array) -> float:
    return cv2.contourArea(shape.astype(np.float32)) if len(shape) else 0


def _hull(*shapes: Array) -> Array:
    return cv2.convexHull(np.concatenate(shapes).astype(np.float32)).reshape(-1, 2).astype(float)


def _borders(one: Array, other: Array) -> Iterator[_Side]:
    """The first hand's side of lines that pass between two. If they touch, of the one that cuts least."""
    ends, starts = (one @ _DIRECTIONS.T).max(axis=0), (other @ _DIRECTIONS.T).min(axis=0)
    gaps = starts - ends
    for n in np.flatnonzero(gaps >= min(0, gaps.max())):
        for share in (0.1, 0.5, 0.9) if gaps[n] > 0 else (0.5,):
            yield _Side(_DIRECTIONS[n], ends[n] + share * gaps[n])


def _lost(one: Array, other: Array, side_of_one: _Side) -> float:
    return size_of(side_of_one.opposite.part_of(one)) + size_of(side_of_one.part_of(other))
