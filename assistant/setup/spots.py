"""Finds each box's printed betting spot: a ring just beyond its card, on the side away from the dealer."""

from collections.abc import Mapping, Sequence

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
_SIDE = round(2 * (LEEWAY + RADII[1]) * _PIXELS)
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
        x, y = first + BEYOND_THE_CARD * unit(unit(first - dealer) + unit(first - inside))
        window = np.array(
            [[_PIXELS, 0, _SIDE / 2 - _PIXELS * x], [0, _PIXELS, _SIDE / 2 - _PIXELS * y], [0, 0, 1]]
        )
        spot = _ring(picture, window @ flatten)
        if spot and box == max(areas, key=lambda area: depth_in(areas[area], spot.centre)):
            spots[box] = spot
    return spots


def _ring(picture: Image, to_window: Array) -> Circle | None:
    """The one nearest to the window's middle, as it lies in the picture."""
    window = cv2.warpPerspective(picture, to_window, (_SIDE, _SIDE), borderMode=cv2.BORDER_REPLICATE)
    grey = cv2.GaussianBlur(cv2.cvtColor(window, cv2.COLOR_BGR2GRAY), (0, 0), 1)
    least, most = (round(radius * _PIXELS) for radius in RADII)
    found = cv2.HoughCircles(grey, cv2.HOUGH_GRADIENT_ALT, 1, 4, None, 150, _ROUNDNESS, least, most)
    if found is None:
        return None
    x, y, radius = min(found.reshape(-1, 3), key=lambda ring: float(np.hypot(*(ring[:2] - _SIDE / 2))))
    turns = np.linspace(0, 2 * np.pi, 12, endpoint=False)
    rim = through(np.linalg.inv(to_window), np.c_[x + radius * np.cos(turns), y + radius * np.sin(turns)])
    centre = rim.mean(axis=0)
    is_shown = (centre >= 0).all() and (centre < picture.shape[1::-1]).all()
    if not is_shown or np.hypot(x - _SIDE / 2, y - _SIDE / 2) > LEEWAY * _PIXELS:
        return None
    across, down = centre.round().tolist()
    return Circle(across, down, round(np.linalg.norm(rim - centre, axis=1).mean()))
