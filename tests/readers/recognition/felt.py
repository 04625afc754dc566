"""Pictures of the project's own cards, laid where a test wants them."""

from dataclasses import replace

import cv2
import numpy as np

from assistant.cards import Card
from calibration.training.designs import own_design

HEIGHT = 150
INDEX_HEIGHT = HEIGHT * own_design().index_height
STUDIO = {"studio": True, "index_height": 0.27, "widest": 1.0, "stretch": 1.2, "pip_size": 0.85}


def felt(width=480, height=360):
    return np.full((height, width, 3), (60, 105, 30), np.uint8)


def lay(picture, thing, x, y, angle=0, height=HEIGHT, design=None):
    """`thing` is a card's name or a BGRA picture; the angle is clockwise."""
    if isinstance(thing, str):
        thing = (design or own_design()).face(Card.parse(thing), 300)
    thing = cv2.resize(
        thing, None, fx=height / len(thing), fy=height / len(thing), interpolation=cv2.INTER_AREA
    )
    middle = (thing.shape[1] - 1) / 2, (thing.shape[0] - 1) / 2
    matrix = cv2.getRotationMatrix2D(middle, -angle, 1)
    matrix[:, 2] += np.subtract((x, y), middle)
    layer = cv2.warpAffine(thing, matrix, picture.shape[1::-1])
    alpha = layer[..., 3:] / 255
    picture[:] = picture * (1 - alpha) + layer[..., :3] * alpha
    return picture


def names(cards):
    """Sorted, with a ? after each that is not sure."""
    return sorted(str(seen.card or "joker") + ("" if seen.sure else "?") for seen in cards)


def studio_fan(*cards):
    """Each card covers the suit of the one before, which a studio deck prints beside the rank."""
    picture, design = felt(400, 240), replace(own_design(), **STUDIO)
    for number, name in enumerate(cards):
        lay(picture, name, 110 + 52 * number, 120, design=design)
    return picture
