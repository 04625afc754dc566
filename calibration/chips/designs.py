"""Chips drawn at random. It needs no packages, so clips for the repository may use them."""

import colorsys
import math
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.training.drawing import Colour, Picture, Random, any_colour, clouds, pick, stamp

SIDE = 96
_MIDDLE = SIDE // 2, SIDE // 2
_WHITE, _BLACK = (232.0, 236.0, 236.0), (30.0, 28.0, 28.0)


def clay_colour(random: Random) -> Colour:
    if random.random() < 0.3:
        return (random.choice([random.uniform(15, 70), random.uniform(100, 245)]),) * 3
    shade = colorsys.hsv_to_rgb(random.random(), random.uniform(0.25, 0.95), random.uniform(0.25, 1))
    return tuple(255 * level for level in shade)


def house_colours(random: Random) -> tuple[tuple[int, int, int], ...]:
    """Five that a croupier can tell apart."""
    colours: list[tuple[int, int, int]] = []
    while len(colours) < 5:
        blue, green, red = map(round, clay_colour(random))
        if all(math.dist((blue, green, red), other) > 100 for other in colours):
            colours.append((blue, green, red))
    return tuple(colours)


@dataclass(frozen=True)
class ChipDesign:
    """One house's chips, which differ only in their colour."""

    seed: int

    def picture(self, body: Colour) -> Picture:
        random = np.random.default_rng(self.seed)
        contrast = _BLACK if min(body) > 190 else _WHITE
        trim = pick(random, [contrast, contrast, contrast, _WHITE, any_colour(random)])
        page = np.full((SIDE, SIDE, 3), body, np.uint8)
        if random.random() < 0.85:
            _edge_inserts(random, page, body, trim)
        pale = tuple(0.55 * level + 110 for level in body)
        dark = tuple(0.5 * level for level in body)
        radius = random.uniform(0.55, 0.85) * SIDE / 2
        for _ in range(random.integers(1, 5)):
            colour = pick(random, [trim, _WHITE, body, body, pale, dark, dark, _BLACK])
            cv2.circle(page, _MIDDLE, round(radius), colour, -1, cv2.LINE_AA)
            _ornaments(random, page, radius * random.uniform(0.5, 1), pick(random, [trim, pale, dark, body]))
            radius *= random.uniform(0.5, 0.92)
        _value(random, page, pick(random, [trim, _BLACK, body]))
        glitter = clouds(random, SIDE, SIDE, 14, 14)[..., None] * pick(random, [0, 0, 5, 12, 25])
        alpha = cv2.circle(np.zeros((SIDE, SIDE), np.uint8), _MIDDLE, SIDE // 2 - 1, (255,), -1, cv2.LINE_AA)
        return np.dstack([np.clip(page + glitter, 0, 255).astype(np.uint8), alpha])


def _edge_inserts(random: Random, page: Picture, body: Colour, trim: Colour) -> None:
    count, share = pick(random, [3, 4, 6, 6, 6, 8, 8, 12]), random.uniform(0.15, 0.6)
    for start in np.arange(count) * 360 / count:
        cv2.ellipse(page, _MIDDLE, (SIDE, SIDE), start, 0, 360 * share / count, trim, -1, cv2.LINE_AA)
    cv2.circle(page, _MIDDLE, round(random.uniform(0.68, 0.88) * SIDE / 2), body, -1, cv2.LINE_AA)


def _ornaments(random: Random, page: Picture, radius: float, colour: Colour) -> None:
    count, size = pick(random, [0, 0, 4, 6, 8, 16, 24]), int(random.integers(1, 7))
    for turn in np.arange(count) * 2 * np.pi / max(count, 1):
        at = round(_MIDDLE[0] + radius * np.cos(turn)), round(_MIDDLE[1] + radius * np.sin(turn))
        cv2.circle(page, at, min(size, 1 + 40 // count), colour, -1, cv2.LINE_AA)


def _value(random: Random, page: Picture, colour: Colour) -> None:
    ink, text = np.zeros((40, 80), np.uint8), pick(random, ["", "1", "5", "25", "100", "500"])
    size = random.uniform(0.4, 1)
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_DUPLEX, size, 2)
    cv2.putText(ink, text, (40 - width // 2, 20 + height // 2), cv2.FONT_HERSHEY_DUPLEX, size, (255,), 2)
    stamp(page, ink, *_MIDDLE, colour)
