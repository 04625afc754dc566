"""Draws what a camera at the mouth of a shoe sees. Distances along the lane are in card lengths."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from assistant.readers.video.watcher import Frame
from calibration.training.drawing import Colour, Picture, rounded_rectangle

Path = Sequence[tuple[float, float]]  # When a card was how far along: 0 is in the shoe, 1 is gone.


@dataclass(frozen=True)
class Rig:
    """One camera, its aim and its light."""

    size: tuple[int, int] = (320, 240)
    card_length: int = 190
    direction: float = 90  # Of travel, in degrees clockwise from rightwards.
    sideways: bool = False  # Cards come long edge first.
    lip: float = 0.0  # The share of the lane that the shoe hides.
    background: Colour = (34, 62, 18)
    light: Colour = (0.92, 0.9, 0.88)
    flicker: float = 0.0
    drift: float = 0.0  # How much the light fades and returns, every 40 s.
    noise: float = 0.0
    exposure: float = 0.001  # Seconds, which blur what moves.
    fps: float = 30

    @property
    def axis(self) -> Picture:
        return np.array([math.cos(math.radians(self.direction)), math.sin(math.radians(self.direction))])

    @property
    def lane(self) -> float:
        """In pixels, from corner to corner if it runs aslant."""
        return float(np.abs(self.axis) @ self.size)

    def pitch(self, card: Picture) -> int:
        """The pixels that a card takes up along the lane."""
        return int(card.shape[self.sideways])

    def travel(self, card: Picture) -> float:
        """The pixels that a card moves between being out of sight and being out of sight again."""
        return self.lane + 1.2 * self.pitch(card)


@dataclass(frozen=True)
class Pull:
    """One card's journey."""

    card: Picture  # With alpha, at the rig's card length.
    path: Path
    tilt: float = 0.0
    aside: float = 0.0
    fingers: Colour | None = None

    def progress(self, at: float) -> float:
        return float(np.interp(at, [time for time, _ in self.path], [along for _, along in self.path]))


def straight(start: float, seconds: float = 0.45) -> Path:
    return [(start, 0), (start + seconds, 1)]


def hesitant(start: float, reach: float = 0.45, pause: float = 1.0, back: float = 0.08) -> Path:
    """The card stops, slips back a little, and goes on."""
    stop = start + 0.5 * reach
    waver = [(stop + pause * t, reach - back * math.sin(math.pi * t)) for t in np.linspace(0, 1, 7).tolist()]
    return [(start, 0), *waver, (stop + pause + 0.5 * (1 - reach), 1)]


def eased_back(start: float, reach: float = 0.4, pause: float = 0.3) -> Path:
    stop = start + 0.6 * reach
    return [(start, 0), (stop, reach), (stop + pause, reach), (stop + pause + 0.7 * reach, 0)]


def behind(rig: Rig, leader: Pull, card: Picture, gap: float = 0.0) -> Pull:
    """A card that follows a straight pull at its speed, with `gap` between its nose and the other's tail."""
    seconds = leader.path[-1][0] - leader.path[0][0]
    delay = (1 + gap) * rig.pitch(card) / rig.travel(card) * seconds
    return replace(leader, card=card, path=[(at + delay, along) for at, along in leader.path], fingers=None)


def cut_card(like: Picture, colour: Colour = (30, 215, 250)) -> Picture:
    height, width = like.shape[:2]
    plastic = np.full((height, width, 3), colour, np.uint8)
    return np.dstack([plastic, rounded_rectangle(width, height, height // 25)])


def hand(like: Picture, skin: Colour = (135, 160, 215)) -> Picture:
    """An empty hand, to be pulled through the view like a card."""
    height, width = like.shape[:2]
    outline = np.zeros((height, width), np.uint8)
    cv2.ellipse(
        outline, (width // 2, int(height * 0.7)), (width // 2, int(height * 0.3)), 0, 0, 360, (255,), -1
    )
    for x in np.linspace(0.15, 0.85, 4) * width:
        cv2.line(outline, (int(x), height // 10), (int(x), height * 2 // 3), (255,), width // 6, cv2.LINE_AA)
    return np.dstack([np.full((height, width, 3), skin, np.uint8), outline])


def film(rig: Rig, pulls: Sequence[Pull], start: float = 0.0, end: float | None = None) -> Iterator[Frame]:
    random = np.random.default_rng(0)
    width, height = rig.size
    signed = (random.standard_normal((height + 32, width + 32, 3), np.float32) * rig.noise).astype(np.int8)
    grain = signed.view(np.uint8) + np.uint8(128)  # OpenCV is quick only when both pictures are of one type.
    background = _background(rig)
    shoe = _shoe(rig)
    end = max(pull.path[-1][0] for pull in pulls) + 0.4 if end is None else end
    waiting = sorted(pulls, key=lambda pull: -pull.path[0][0])
    moving: list[tuple[Pull, Picture]] = []
    for at in (np.arange(round(start * rig.fps), round(end * rig.fps)) / rig.fps).tolist():
        while waiting and waiting[-1].path[0][0] < at:
            moving.append((waiting[-1], _sprite(rig, waiting.pop())))
        moving = [(pull, sprite) for pull, sprite in moving if at < pull.path[-1][0]]
        image = background.copy()
        for pull, sprite in reversed(moving):
            _draw(image, rig, pull, sprite, at)
        if rig.lip:
            cv2.copyTo(background, shoe, image)
        gain = (1 + rig.flicker * math.sin(at * 61)) * (1 - rig.drift * math.sin(at * math.pi / 40) ** 2)
        x, y = random.integers(32, size=2)
        noise = grain[y : y + height, x : x + width]
        yield Frame(cv2.addWeighted(image, gain, noise, 1, -128), at)


def _background(rig: Rig) -> Picture:
    shades = np.array([[0.8, 0.95, 0.85], [0.95, 1.1, 1.0], [0.85, 1.0, 0.8]])[..., None]
    corners = (shades * rig.background * rig.light).astype(np.float32)
    background: Picture = cv2.convertScaleAbs(cv2.resize(corners, rig.size))
    return background


def _shoe(rig: Rig) -> Picture:
    y, x = np.indices(rig.size[::-1])
    along = (x - rig.size[0] / 2) * rig.axis[0] + (y - rig.size[1] / 2) * rig.axis[1]
    hidden: Picture = (along < rig.lane * (rig.lip - 0.5)).astype(np.uint8)
    return hidden


def _sprite(rig: Rig, pull: Pull) -> Picture:
    """Lit, turned to travel downwards, with a margin to blur into, and its colour multiplied by its alpha."""
    card = cv2.rotate(pull.card, cv2.ROTATE_90_CLOCKWISE) if rig.sideways else pull.card
    height, width = card.shape[:2]
    reach = width * 2 // 3 if pull.fingers else 2
    sprite = cv2.copyMakeBorder(card, 8, 8, reach, reach, cv2.BORDER_CONSTANT)
    if pull.fingers:
        for y in (int(height * 0.44), int(height * 0.6)):
            tip = reach + int(width * 0.45), y + 8
            cv2.line(sprite, (0, y + height // 8), tip, (*pull.fingers, 255), height // 7, cv2.LINE_AA)
    return cv2.cvtColor(cv2.transform(sprite, np.diag([*rig.light, 1])), cv2.COLOR_RGBA2mRGBA)


def _draw(image: Picture, rig: Rig, pull: Pull, sprite: Picture, at: float) -> None:
    progress, travel = pull.progress(at), rig.travel(pull.card)
    if (smear := round(abs(pull.progress(at + rig.exposure) - progress) * travel)) > 1:
        sprite = cv2.blur(sprite, (1, smear))
    across = np.array([-rig.axis[1], rig.axis[0]]) * pull.aside * rig.card_length
    centre = np.array(rig.size) / 2 + rig.axis * (progress - 0.5) * travel + across
    middle = sprite.shape[1] / 2, sprite.shape[0] / 2
    pose = cv2.getRotationMatrix2D(middle, 90 - rig.direction - pull.tilt, 1)
    pose[:, 2] += centre - middle
    corners = np.array([(0, 0, 1), (2, 0, 1), (0, 2, 1), (2, 2, 1)]) * (*middle, 1) @ pose.T
    left, top = np.maximum(corners.min(axis=0), 0).astype(int)
    right, bottom = np.minimum(corners.max(axis=0), rig.size).astype(int)
    if right > left and bottom > top:
        pose[:, 2] -= left, top
        layer = cv2.warpAffine(sprite, pose, (right - left, bottom - top))
        clear = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(layer, 3)), cv2.COLOR_GRAY2BGR)
        under = cv2.multiply(image[top:bottom, left:right], clear, scale=1 / 255)
        image[top:bottom, left:right] = cv2.add(under, cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR))
