"""Small tools for putting ink on pictures."""

from collections.abc import Sequence
from typing import Any, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[Any]
Colour = tuple[float, ...]  # Blue, green, red, 0 to 255.
Random = np.random.Generator
T = TypeVar("T")


def pick(random: Random, choices: Sequence[T]) -> T:
    return choices[int(random.integers(len(choices)))]


def log_uniform(random: Random, low: float, high: float) -> float:
    return float(low * (high / low) ** random.random())


def any_colour(random: Random) -> Colour:
    return tuple(map(float, random.uniform(0, 255, 3)))


def trimmed(mask: Picture) -> Picture:
    x, y, width, height = cv2.boundingRect((mask > 60).astype(np.uint8))
    return np.ascontiguousarray(mask[y : y + height, x : x + width])


def resized(picture: Picture, width: float, height: float) -> Picture:
    size = max(1, round(width)), max(1, round(height))
    while len(picture) > 2 * size[1] and picture.shape[1] > 2 * size[0]:  # Quicker than INTER_AREA.
        picture = cv2.resize(picture, (picture.shape[1] // 2, len(picture) // 2))
    return cv2.resize(picture, size)


def stamp(canvas: Picture, mask: Picture, x: float, y: float, colour: Colour) -> None:
    """Prints a mask with its middle at (x, y), as far as it fits."""
    left, top = round(x - mask.shape[1] / 2), round(y - mask.shape[0] / 2)
    cut = mask[max(0, -top) :, max(0, -left) :]
    area = canvas[max(0, top) :, max(0, left) :][: cut.shape[0], : cut.shape[1]]
    cover = cut[: area.shape[0], : area.shape[1], None] * np.float32(1 / 255)
    area[:] = area + (np.array(colour, np.float32) - area) * cover


def rounded_rectangle(width: int, height: int, radius: int) -> Picture:
    mask = np.zeros((height, width), np.uint8)
    mask[radius : height - radius] = mask[:, radius : width - radius] = 255
    for x in (radius, width - 1 - radius):
        for y in (radius, height - 1 - radius):
            cv2.circle(mask, (x, y), radius, (255,), -1, cv2.LINE_AA)
    return mask


def clouds(random: Random, width: int, height: int, across: int, down: int) -> Picture:
    """Smooth noise of about unit size, with so many blobs each way."""
    coarse = random.standard_normal((down, across), np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def bent(random: Random, mask: Picture, amount: float) -> Picture:
    """The mask as another hand might have cut it: each part moved by about that share of its size."""
    padded = np.pad(mask, 6)
    height, width = padded.shape
    y, x = np.mgrid[:height, :width].astype(np.float32)
    dx, dy = (clouds(random, width, height, 3, 3) * amount * side for side in (width, height))
    return trimmed(cv2.remap(padded, x + dx, y + dy, cv2.INTER_LINEAR))
