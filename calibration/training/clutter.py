"""Everything in a scene that is not the face of a card: backgrounds, print, chips, cut cards and fingers."""

import cv2
import numpy as np

from assistant.cards import SUITS
from calibration.training import artwork
from calibration.training.drawing import (
    Colour,
    Picture,
    Random,
    any_colour,
    clouds,
    log_uniform,
    pick,
    resized,
    rounded_rectangle,
    stamp,
)

_FELTS = [
    (60, 110, 25),
    (20, 40, 10),
    (45, 30, 175),
    (130, 65, 35),
    (25, 25, 25),
    (235, 235, 235),
    (160, 195, 215),
]


def background(random: Random, size: int, held_out: bool, busy: bool) -> Picture:
    """A busy background is never plain cloth."""
    kind = random.random() * (0.55 if busy else 1)
    if kind < 0.2:
        return _detail(random, pick(random, artwork.photographs()), size, 100)
    if kind < 0.25:
        return _detail(
            random, pick(random, list(pick(random, artwork.decks(held_out)).pictures.values())), size, 70
        )
    if kind < 0.35:
        page = np.full(
            (size, size, 3), random.uniform(170, 250) + random.normal(0, 8, 3).clip(-20, 5), np.uint8
        )
        text = _detail(random, np.tile(pick(random, artwork.pages(held_out)), (2, 2)), size, 90)
        stamp(page, text, size / 2, size / 2, tuple(random.uniform(10, 90, 3)))
        return page
    colour = any_colour(random) if random.random() < 0.3 else pick(random, _FELTS) + random.normal(0, 12, 3)
    grain = _grain(random, size) * (
        log_uniform(random, 0.08, 0.45) if kind < 0.55 else log_uniform(random, 0.01, 0.1)
    )
    return cv2.transform(cv2.convertScaleAbs(1 + grain, alpha=128), np.array(colour).reshape(3, 1) / 128)


def _detail(random: Random, picture: Picture, size: int, least: int) -> Picture:
    """A square of at least so many pixels, at any angle."""
    side = int(log_uniform(random, least, min(picture.shape[:2])))
    top, left = random.integers(0, np.array(picture.shape[:2]) - side + 1)
    square = resized(picture[top : top + side, left : left + side], size, size)
    turn = cv2.getRotationMatrix2D((size / 2, size / 2), pick(random, [0, 90, random.uniform(0, 360)]), 1)
    return cv2.warpAffine(square, turn, (size, size), borderMode=cv2.BORDER_REFLECT)


def _grain(random: Random, size: int) -> Picture:
    """Cloth, carpet, or wood with its knots and scratches."""
    across = round(log_uniform(random, 8, 150))
    down = across if random.random() < 0.5 else round(log_uniform(random, 3, 150))
    grain = (
        clouds(random, size, size, across, down)
        + clouds(random, size, size, 2 + across // 4, 2 + down // 4) / 2
    )
    if random.random() < 0.4:
        grain = grain * np.abs(grain) / 2
    for _ in range(pick(random, [0, 0, 10, 60])):
        path = random.uniform(0, size, 2) + random.normal(0, log_uniform(random, 1, 14), (3, 2)).cumsum(0)
        cv2.polylines(
            grain, [path.astype(np.int32)], False, (random.normal(0, 3),), int(random.integers(1, 4))
        )
    return _detail(random, grain, size, size - 1)


def brand(random: Random, held_out: bool, face: Picture, reach: float) -> None:
    """Prints a maker's or a casino's name on a card, within so many of its widths."""
    height, width = face.shape[:2]
    for y in random.uniform(0.08, 0.92, random.integers(1, 4)):
        word = _word(random, held_out, 40, artwork.CHARACTERS[10:36], int(random.integers(5, 12)))
        ink = resized(word, width * reach * random.uniform(0.6, 1), height * random.uniform(0.025, 0.08))
        stamp(face, ink, width / 2, y * height, (30, 30, 30, 255))


def _word(random: Random, held_out: bool, height: float, characters: str, length: int) -> Picture:
    font, gap = pick(random, artwork.fonts(held_out)), np.zeros((64, int(random.integers(3, 16))), np.uint8)
    letters = [font[pick(random, characters)] for _ in range(length)]
    line = np.hstack([part for ink in letters for part in (cv2.resize(ink, (ink.shape[1], 64)), gap)])
    return resized(line, line.shape[1] * height / 64 * random.uniform(0.7, 1.1), height)


def _pip(random: Random, held_out: bool, height: float) -> tuple[Picture, Colour]:
    suit = pick(random, SUITS)
    ink = pick(random, artwork.decks(held_out)).pips[suit]
    return resized(ink, height * 0.9, height), (40, 30, 210) if suit in "HD" else (25, 25, 25)


def print_matter(random: Random, held_out: bool) -> Picture:
    """A leaflet, a keyboard, or words printed straight on the felt."""
    paper = pick(random, [(245, 245, 245), any_colour(random)])
    page = np.full((160, 160, 4), (*paper, pick(random, [0, 255, 255])), np.uint8)
    ink, y = pick(random, [(20, 20, 20), (30, 30, 200), any_colour(random)]), 4.0
    while y < 140:
        height = log_uniform(random, 7, 44)
        word = _word(random, held_out, height, artwork.CHARACTERS, int(random.integers(1, 9)))
        stamp(page, word, word.shape[1] / 2 + random.uniform(3, 30), y + height / 2, (*ink, 255))
        y += height * random.uniform(1.15, 1.8)
    if random.random() < 0.3:
        sign, colour = _pip(random, held_out, random.uniform(10, 30))
        stamp(page, sign, random.uniform(60, 150), random.uniform(10, 150), (*colour, 255))
    return page


def chip(random: Random, held_out: bool) -> Picture:
    """Chips carry numbers and suit signs side by side, which makes them the likeliest phantoms."""
    body, white = any_colour(random), (235, 238, 238)
    inlay = pick(random, [white, white, body, any_colour(random)])
    ink = pick(random, [(20, 20, 20), body, white])
    page = np.full((160, 160, 3), body, np.uint8)
    spots = int(random.integers(4, 9))
    for start in np.arange(spots) * 360 / spots:
        cv2.ellipse(page, (80, 80), (82, 82), 0, start, start + 130 / spots, white, -1)
    cv2.circle(page, (80, 80), 65, body, -1, cv2.LINE_AA)
    cv2.circle(page, (80, 80), int(random.integers(42, 62)), inlay, -1, cv2.LINE_AA)
    cv2.circle(page, (80, 80), int(random.integers(30, 60)), ink, 1, cv2.LINE_AA)
    sign_radius, word_radius = random.uniform(16, 72), pick(random, [0, random.uniform(30, 56)])
    value = _word(
        random,
        held_out,
        random.uniform(12, 26 if word_radius else 44),
        "0012550AK$",
        int(random.integers(1, 4)),
    )
    for quarter in range(4):
        page = np.ascontiguousarray(np.rot90(page))
        sign, colour = _pip(random, held_out, random.uniform(12, 18))
        if spots % 2:
            cv2.ellipse(page, (80, round(80 - sign_radius)), (11, 16), 0, 0, 360, white, -1, cv2.LINE_AA)
        stamp(page, sign[:: 1 if spots < 7 else -1], 80, 80 - sign_radius, colour)
        if quarter == 3 or (word_radius and quarter == 1):
            stamp(page, value, 80 + word_radius * 0.5 * (spots % 3), 80 - word_radius, ink)
    return np.dstack([page, rounded_rectangle(160, 160, 79)])


def cut_card(random: Random, held_out: bool) -> Picture:
    """Plain plastic, or a card that holds words instead of a face."""
    page = np.full((160, 112, 3), pick(random, [any_colour(random), (245, 245, 245)]), np.uint8)
    for _ in range(random.integers(5)):
        word = _word(random, held_out, random.uniform(6, 20), artwork.CHARACTERS, int(random.integers(3, 9)))
        stamp(page, word, 56, random.uniform(15, 145), (30, 30, 30))
    return np.dstack([page, rounded_rectangle(112, 160, 7)])


def finger(random: Random) -> Picture:
    skin = np.array([random.uniform(0.5, 0.75), random.uniform(0.68, 0.8), 1]) * random.uniform(90, 250)
    rounding = np.sin(np.linspace(0.5, 2.6, 40))[None] ** 0.7 + 0.04 * clouds(random, 40, 160, 3, 30)
    page = np.clip(rounding[..., None] * skin, 0, 255).astype(np.uint8)
    cv2.ellipse(page, (20, 18), (11, 14), 0, 0, 360, tuple(map(float, skin * 0.8 + 45)), -1, cv2.LINE_AA)
    return np.dstack([page, rounded_rectangle(40, 160, 19)])
