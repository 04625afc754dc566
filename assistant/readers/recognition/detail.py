"""The parts of a picture that have any detail. Most of a table is plain cloth, and not worth searching."""

from typing import NamedTuple

import cv2
import numpy as np

from assistant.readers.recognition.crops import Array

TILE = 16  # Pixels.
_FAINTEST = 12  # Grey levels between neighbours, once noise is averaged down. The palest ink shows more.
_WORTH_SPLITTING = 300_000  # Pixels.
_MOST_PARTS = 40
_OVERLAP = 2  # Tiles on each side of a cut, so that an index on it is whole in both halves.


class Region(NamedTuple):
    top: int  # In tiles, as are the others.
    left: int
    bottom: int
    right: int

    def window(self, steps_a_tile: int) -> tuple[slice, slice]:
        top, left, bottom, right = (side * steps_a_tile for side in self)
        return slice(top, bottom), slice(left, right)

    @property
    def area(self) -> int:
        return (self.bottom - self.top) * (self.right - self.left)


def detailed_regions(picture: Array) -> list[Region]:
    """Regions may overlap, and each has a plain margin. The last tiles may overhang the picture."""
    rows, columns = (-(-side // TILE) for side in picture.shape[:2])
    whole = Region(0, 0, rows, columns)
    if whole.area * TILE**2 < _WORTH_SPLITTING or min(rows, columns) == 1:
        return [whole]
    grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), None, fx=0.5, fy=0.5)
    contrast = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    edges = cv2.threshold(contrast, _FAINTEST, 255, cv2.THRESH_BINARY)[1]
    below, beside = rows * TILE // 2 - edges.shape[0], columns * TILE // 2 - edges.shape[1]
    edges = cv2.copyMakeBorder(edges, 0, below, 0, beside, cv2.BORDER_CONSTANT)
    tiles = cv2.resize(edges, (columns, rows), interpolation=cv2.INTER_AREA) > 0.1 * 255
    with_margin = cv2.dilate(tiles.view(np.uint8), np.ones((3, 3), np.uint8))
    count, labels = cv2.connectedComponents(with_margin)
    if count > _MOST_PARTS:
        return [whole]
    regions = [region for label in range(1, count) for region in _cover((labels == label).view(np.uint8))]
    return regions if sum(region.area for region in regions) < 0.8 * whole.area else [whole]


def _cover(part: Array, top: int = 0, left: int = 0) -> list[Region]:
    """Boxes around a part. One would do, but for the plain cloth beside an arm that lies aslant."""
    x, y, width, height = cv2.boundingRect(part)
    part, top, left = part[y : y + height, x : x + width], top + y, left + x
    box = Region(top, left, top + height, left + width)
    if max(width, height) < 10 * _OVERLAP:
        return [box]
    half = max(width, height) // 2
    first, second = slice(half + _OVERLAP), slice(half - _OVERLAP, None)
    if height > width:
        halves = _cover(part[first], top, left) + _cover(part[second], top + second.start, left)
    else:
        halves = _cover(part[:, first], top, left) + _cover(part[:, second], top, left + second.start)
    return halves if sum(region.area for region in halves) < 0.9 * box.area else [box]
