"""Pictures of the felt round a betting spot, with the stacks and the hands that are in them."""

import math
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from assistant.cards import DECK
from assistant.readers.table_camera.spots.finder import CHIP_RADIUS, STRIDE
from calibration.chips.designs import ChipDesign, clay_colour
from calibration.training import clutter
from calibration.training.designs import random_design
from calibration.training.drawing import Colour, Picture, Random, any_colour, clouds, log_uniform, pick, stamp

SIDE = 80
_FINE = 2  # It is drawn this much larger, for smooth edges.
_PAGE = SIDE * _FINE
_RAILS: tuple[Colour, ...] = ((26, 24, 24), (40, 72, 116), (0, 0, 0))
_INKS: tuple[Colour, ...] = ((130, 205, 228), (225, 232, 232), (60, 200, 240), (25, 25, 25))


class Patch(NamedTuple):
    picture: Picture
    stacks: list[tuple[float, float, float]]  # The middle of each top chip, and the share that no hand hides.
    cover: Picture  # For each cell, the share that a hand hides.


def render(seed: int) -> Patch:
    random = np.random.default_rng(seed)
    radius = CHIP_RADIUS * _FINE * log_uniform(random, 0.68, 1.35)
    squash = 1.0 if random.random() < 0.5 else random.uniform(0.6, 1)
    view = _turned(random.uniform(0, 360)) @ np.diag([squash**-0.5, squash**0.5])
    page, spot = _felt(random, radius, view)
    for _ in range(pick(random, [0, 0, 1, 2, 3])):
        card = _card(int(random.integers(240)))
        placed = view @ _turned(random.uniform(0, 360)) * 4.5 * radius / len(card)
        _lay(page, card, placed, random.uniform(-0.2, 1.2, 2) * _PAGE, random.uniform(0, 0.4))
    tops = _stacks(random, page, radius, view, spot)
    cover = _hand(random, page, radius) if random.random() < 0.45 else np.zeros((_PAGE, _PAGE), np.float32)
    shown = 1 - cv2.blur(cover, (round(1.6 * radius),) * 2)
    small = cv2.resize(page, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    picture = _filmed(random, small)
    stacks = [(x / _FINE, y / _FINE, float(shown[_within(y), _within(x)])) for x, y in tops]
    cells = SIDE // STRIDE, SIDE // STRIDE
    return Patch(picture, stacks, cv2.resize(np.minimum(3 * cover, 1), cells, interpolation=cv2.INTER_AREA))


def _filmed(random: Random, page: Picture) -> Picture:
    light: Picture = np.full((SIDE, SIDE), log_uniform(random, 0.5, 1.3), np.float32)
    if random.random() < 0.35:  # The edge of a head's shadow.
        reach = random.uniform(30, 200)
        middle = _turned(random.uniform(0, 360))[0] * (reach + random.uniform(-40, 30)) + SIDE / 2
        cv2.circle(
            light,
            middle.astype(int).tolist(),
            round(reach),
            (float(light[0, 0]) * random.uniform(0.35, 0.8),),
            -1,
        )
        light = cv2.GaussianBlur(light, (0, 0), log_uniform(random, 0.4, 5))
    lit: Picture = page * light[..., None] * np.exp(random.normal(0, 0.1, 3)).astype(np.float32)
    # A spot is shrunk from a larger frame, which often leaves no trace of the lens or the codec.
    is_crisp = random.random() < 0.5
    lit = cv2.GaussianBlur(lit, (0, 0), random.uniform(0.1, 0.4 if is_crisp else 0.75))
    lit = lit + random.standard_normal((SIDE, SIDE, 1), np.float32) * log_uniform(random, 0.3, 3)
    if is_crisp:
        return np.asarray(lit.clip(0, 255), np.uint8)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(65, 100))]
    picture = cv2.imdecode(
        cv2.imencode(".jpg", lit.clip(0, 255).astype(np.uint8), quality)[1], cv2.IMREAD_COLOR
    )
    assert picture is not None
    return picture


def _within(at: float) -> int:
    return min(max(int(at), 0), _PAGE - 1)


def _turned(degrees: float) -> Picture:
    return cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2]


@cache
def _card(number: int) -> Picture:
    random = np.random.default_rng(number // 4)
    design = random_design(random, studio=random.random() < 0.15)
    return design.back(110) if number % 12 == 0 else design.face(DECK[number * 7 % 52], 110)


@cache
def _chip(number: int) -> Picture:
    random = np.random.default_rng(number)
    drawn = ChipDesign(number).picture(clay_colour(random)) if number % 8 else clutter.chip(random, False)
    chip = cv2.resize(drawn, (48, 48), interpolation=cv2.INTER_AREA)
    if random.random() < 0.4:  # Worn, glossy or finely printed, so that its pattern is faint.
        face = chip[..., :3]
        glare = cv2.mean(face, chip[..., 3])[:3] + np.array(any_colour(random)) * random.uniform(0, 0.3)
        mottle = clouds(random, 48, 48, 20, 20)[..., None] * random.uniform(0, 20)
        face[:] = np.clip(face + (glare - face) * random.uniform(0.2, 0.65) + mottle, 0, 255)
    return chip


def _felt(random: Random, radius: float, view: Picture) -> tuple[Picture, Picture]:
    """It is printed with rings and discs of a chip's size, and also gives the middle of the last."""
    cloth = np.multiply(clay_colour(random), random.uniform(0.45, 0.9))
    page = np.clip(cloth + clouds(random, _PAGE, _PAGE, 40, 40)[..., None] * random.uniform(0, 4), 0, 255)
    page, middle = page.astype(np.uint8), np.full(2, _PAGE / 2)
    for _ in range(pick(random, [0, 1, 1, 1, 1, 2])):
        ink = pick(random, [*_INKS, any_colour(random)])
        middle, size = random.uniform(0.15, 0.85, 2) * _PAGE, radius * random.uniform(1.05, 2.8)
        corners = pick(random, [48, 48, 48, 48, 4, 6])
        turns = np.arange(corners) * 2 * np.pi / corners + random.uniform(0, 6)
        for ring in (1.0, 0.85)[: pick(random, [1, 1, 1, 2])]:
            outline = ((np.c_[np.cos(turns), np.sin(turns)] * size * ring) @ view.T + middle).astype(np.int32)
            if size > 1.5 * radius and random.random() < 0.15:
                cv2.fillPoly(page, [outline], pick(random, [ink, (cloth * 0.6).tolist()]), cv2.LINE_AA)
                ink = any_colour(random)
            cv2.polylines(page, [outline], True, ink, int(random.integers(1, 5)), cv2.LINE_AA)
        if random.random() < 0.7:
            _lettering(random, page, middle, size, ink)
    if random.random() < 0.2:
        _lay(page, _print(int(random.integers(60))), view * 0.5, random.uniform(0, 1, 2) * _PAGE, 0)
    if random.random() < 0.3:  # The rail.
        turn = random.uniform(0, 2 * np.pi)
        hub = np.array([math.cos(turn), math.sin(turn)]) * 900 + _PAGE / 2
        for reach in np.sort(random.uniform(915, 990, 2)):
            rail = pick(random, [*_RAILS, any_colour(random)])
            cv2.circle(page, hub.astype(int).tolist(), round(reach) + 40, rail, 80)
    return page, middle


@cache
def _print(number: int) -> Picture:
    return clutter.print_matter(np.random.default_rng(number), False)


def _lettering(random: Random, page: Picture, middle: Picture, size: float, ink: Colour) -> None:
    text, mask = pick(random, [*"1234567", "PP", "21+3", "BET", "$", "O"]), np.zeros((96, 96), np.uint8)
    font, scale = int(random.integers(0, 5)), size / 30 * random.uniform(0.5, 1.5) / len(text) ** 0.6
    weight = int(random.integers(1, 6))
    (width, height), _ = cv2.getTextSize(text, font, scale, weight)
    cv2.putText(mask, text, (48 - width // 2, 48 + height // 2), font, scale, (255,), weight, cv2.LINE_AA)
    turned = cv2.warpAffine(mask, cv2.getRotationMatrix2D((48, 48), random.uniform(0, 360), 1), (96, 96))
    stamp(page, turned, middle[0], middle[1], ink)


def _stacks(random: Random, page: Picture, radius: float, view: Picture, spot: Picture) -> list[Picture]:
    """Most often they touch each other, as stakes and winnings do."""
    feet: list[Picture] = []
    for _ in range(pick(random, [0, 0, 1, 1, 1, 2, 2, 3, 4, 6, 9])):
        beside = view @ _turned(random.uniform(0, 360))[0] * radius * random.uniform(1.4, 2.4)
        alone = not feet or random.random() < 0.2
        foot = random.uniform(0.1, 0.9, 2) * _PAGE if alone else pick(random, feet) + beside
        if not feet and random.random() < 0.7:
            foot = spot + random.normal(0, radius * pick(random, [0.08, 0.3]), 2)
        if all(np.linalg.norm(np.linalg.solve(view, foot - other)) > 1.39 * radius for other in feet):
            feet.append(foot)
    lean = _turned(random.uniform(0, 360))[0] * radius * random.uniform(0, 0.14)
    shade, number, tops = max(0, random.uniform(-0.2, 0.65)), int(random.integers(4000)), []
    for foot in sorted(feet, key=lambda foot: -foot @ lean):
        height, untidy = pick(random, [1, 1, 2, 3, 4, 5, 7]), radius * random.uniform(0, 0.11)
        for level in range(height):
            number = number if random.random() < 0.75 else int(random.integers(4000))
            top = foot + level * lean + random.normal(0, untidy, 2)
            _lay(page, _chip(number), view @ _turned(random.uniform(0, 360)) * radius / 24, top, shade)
        tops.append(top)
    return tops


def _lay(page: Picture, sprite: Picture, shape: Picture, at: Picture, shade: float) -> None:
    reach = round(0.75 * max(sprite.shape) * np.linalg.norm(shape, 2)) + 3
    left, top = (max(0, int(each) - reach) for each in at)
    place = page[top : max(0, int(at[1]) + reach), left : max(0, int(at[0]) + reach)]
    if place.size:
        shift = at - (left, top) - shape @ (np.array(sprite.shape[1::-1]) / 2) - 0.5
        drawn = cv2.warpAffine(sprite, np.c_[shape, shift], place.shape[1::-1])
        alpha = drawn[..., 3:] * np.float32(1 / 255)
        beneath = place * (1 - shade * cv2.blur(alpha, (5, 5)).reshape(alpha.shape))
        place[:] = beneath * (1 - alpha) + drawn[..., :3] * alpha


def _hand(random: Random, page: Picture, radius: float) -> Picture:
    """Paints one, perhaps smeared by its speed, and gives how much of each pixel it hides."""
    skin = np.array([0.55, 0.7, 1]) ** random.uniform(0.4, 1.7) * random.uniform(60, 245)
    colour = skin if random.random() < 0.7 else np.array(clay_colour(random))
    along, across = _turned(random.uniform(0, 360)) * radius
    knuckles, spread = random.uniform(0.1, 0.9, 2) * _PAGE - along * random.uniform(-7, 6), random.random()
    strokes = [(knuckles - 14 * along, knuckles - 4 * along, 2.8), (knuckles - 3 * along, knuckles, 3.5)]
    for aside, length in (-1.3, 2.8), (-0.45, 3.6), (0.45, 3.8), (1.3, 3.4), (2.2, 0.5):
        tip = length * random.uniform(0.7, 1.15) * along + aside * (0.85 + spread) * across
        strokes.append((knuckles + aside * across - along, knuckles + tip, random.uniform(0.7, 1)))
    hand, rim = np.zeros((_PAGE, _PAGE, 4), np.uint8), pick(random, [1, random.uniform(0.55, 1)])
    for part, tone in (1.0, rim), (0.75, (1 + rim) / 2), (0.4, 1.0):
        for start, stop, width in strokes:
            ends = start.astype(int).tolist(), stop.astype(int).tolist()
            cv2.line(hand, *ends, (*(colour * tone).tolist(), 255), round(width * part * radius))
    sleeve = (knuckles - 20 * along).astype(int).tolist(), (knuckles - 7.5 * along).astype(int).tolist()
    cv2.line(hand, *sleeve, (*clay_colour(random), 255), round(3.7 * radius))
    step = random.normal(0, radius * pick(random, [0, 0, 0, 0.15, 0.6]), 2)
    shifts = np.linspace(0, 3 * step, pick(random, [2, 3, 6]), endpoint=False)
    copies = [cv2.warpAffine(hand.astype(np.float32), np.c_[np.eye(2), by], (_PAGE, _PAGE)) for by in shifts]
    layer = np.mean(copies, axis=0)
    alpha: Picture = layer[..., 3] / 255
    shadow = cv2.warpAffine(alpha, np.c_[np.eye(2), random.normal(0, radius, 2)], (_PAGE, _PAGE))
    page[:] = np.minimum(
        page * ((1 - random.uniform(0, 0.55) * shadow) * (1 - alpha))[..., None] + layer[..., :3], 255
    )
    return alpha
