"""Finds each box's printed betting spot: a ring just beyond its card, on the side away from the dealer."""

import math
from collections.abc import Iterator, Mapping, Sequence

import cv2
import numpy as np

from assistant.readers.recognition import SeenCard
from assistant.readers.recognition.crops import Array
from assistant.readers.table_camera.layout import DEALER, Circle, Polygon, depth_in, middle
from assistant.readers.video.watcher import Image
from assistant.setup.areas import flattening, through, unit

# In card lengths.
BEYOND_THE_CARD = 1.0  # Where a spot's middle usually is,
LEEWAY = 0.85  # and how far from there it may be.
RADII = 0.26, 0.75

_PIXELS = 72  # To a card's length, in the picture that is searched.
_ROUNDNESS = 0.7  # A ring may be partly under the card, and the camera's tilt is known only roughly.


def find(picture: Image, cards: Sequence[SeenCard], areas: Mapping[int, Polygon]) -> dict[int, Circle]:
    flatten = flattening(cards, (picture.shape[1], picture.shape[0]))
    (dealer,) = through(flatten, [middle(areas[DEALER])])
    spots = {}
    for box in areas.keys() - {DEALER}:
        laid = [card.centre for card in cards if depth_in(areas[box], card.centre) >= 0]
        if not laid:
            continue
        first = max(through(flatten, laid), key=lambda centre: float(np.linalg.norm(centre - dealer)))
        (inside,) = through(flatten, [middle(areas[box])])
        usual = first + BEYOND_THE_CARD * unit(unit(first - dealer) + unit(first - inside))
        near = rings(picture, flatten, usual, LEEWAY + RADII[1])
        ring = min(near, key=lambda ring: math.dist(ring[:2], usual), default=None)
        if ring is not None and math.dist(ring[:2], usual) <= LEEWAY:
            spot = in_picture(ring, np.linalg.inv(flatten))
            if box == max(areas, key=lambda area: depth_in(areas[area], spot.centre)):
                spots[box] = spot
    return spots


def rings(picture: Image, flatten: Array, around: Array, reach: float) -> Array:
    """The middle and radius of each ring of a spot's size, on the table as seen from above."""
    corner, side = around - reach, round(2 * reach * _PIXELS)
    to_window = np.array([[1, 0, -corner[0]], [0, 1, -corner[1]], [0, 0, 1 / _PIXELS]]) @ flatten
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    window = cv2.warpPerspective(grey, to_window, (side, side), borderMode=cv2.BORDER_REPLICATE)
    least, most = (round(radius * _PIXELS) for radius in RADII)
    window = cv2.GaussianBlur(window, (0, 0), 1)
    found = cv2.HoughCircles(window, cv2.HOUGH_GRADIENT_ALT, 1, 4, None, 150, _ROUNDNESS, least, most)
    if found is None:
        return np.empty((0, 3))
    flat = np.array(list(_merged(found.reshape(-1, 3) / _PIXELS + (*corner, 0))))
    centres = through(np.linalg.inv(flatten), flat[:, :2])
    return np.asarray(flat[((centres >= 0) & (centres < grey.shape[::-1])).all(axis=1)])


def _merged(rings: Array) -> Iterator[Array]:
    """One ring is found many times over: by each of its edges, and by its arcs."""
    while len(rings):
        is_same = np.linalg.norm(rings[:, :2] - rings[0, :2], axis=1) < RADII[0]
        is_same &= np.abs(np.log(rings[:, 2] / rings[0, 2])) < 0.15
        yield np.median(rings[is_same], axis=0)
        rings = rings[~is_same]


def in_picture(ring: Array, back: Array) -> Circle:
    turns = np.linspace(0, 2 * np.pi, 12, endpoint=False)
    rim = through(back, ring[:2] + ring[2] * np.c_[np.cos(turns), np.sin(turns)])
    centre = rim.mean(axis=0)
    across, down = centre.round().tolist()
    return Circle(across, down, round(np.linalg.norm(rim - centre, axis=1).mean()))
