"""Draws moments at a table as a camera would see them, repainting only what changed."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby, product
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from assistant.readers.table_camera.layout import Point
from calibration.footage.table_scene import CARD_LENGTH, Colour, Piece, Scene

Window = tuple[slice, slice]
Tint = tuple[float, float, float]  # The shares of blue, green and red in the light.

WHITE: Tint = (1.0, 1.0, 1.0)
EXPOSURES = 3  # Frames take turns among this many, each with its own noise and flicker.

_BAND = 128
_HEAD = np.array([(math.cos(turn), 1.3 * math.sin(turn)) for turn in np.linspace(0, math.tau, 48)])


@dataclass(frozen=True, slots=True)
class Arm:
    shoulder: Point
    fingertips: Point
    sleeve: Colour
    skin: Colour

    def limbs(self) -> list[tuple[Point, Point, float, Colour]]:
        """Rounded strokes, as their ends, width and colour."""
        (x, y), length = self.fingertips, math.dist(self.fingertips, self.shoulder)
        dx, dy = (x - self.shoulder[0]) / length, (y - self.shoulder[1]) / length

        def at(back: float, aside: float = 0.0) -> Point:
            return x - back * dx + aside * dy, y - back * dy - aside * dx

        fingers = [(at(80, aside), at(back, 0.85 * aside), 16.0) for aside, back in _FINGERS]
        hand = [(at(135, 26), at(78, 47), 18.0), *fingers, (at(125), at(92), 66.0), (at(175), at(130), 48.0)]
        cuff = at(200), at(188), 60.0, (232, 234, 236)
        sleeve = self.shoulder, at(212), 72.0, self.sleeve
        return [*((*stroke, self.skin) for stroke in hand), cuff, sleeve]


_ROUNDING = [
    (1.0, 0.8),
    (0.86, 0.88),
    (0.7, 0.95),
    (0.45, 1.0),
]  # Shares of a limb's width, and their shades.
_FINGERS = ((-25, 28), (-8.5, 12), (8.5, 8), (25, 15))


class Shadow(NamedTuple):
    """A head's, with a hard edge."""

    at: Point
    radius: float
    light: float  # The share that is left in it.


@dataclass(frozen=True, slots=True)
class Moment:
    resting: tuple[Piece, ...] = ()
    carried: tuple[Piece, ...] = ()
    arms: tuple[Arm, ...] = ()
    light: float = 1.0
    tint: Tint = WHITE
    shadows: tuple[Shadow, ...] = ()


class Film:
    def __init__(self, scene: Scene, noise: float = 0.0, flicker: float = 0.0, smooth: bool = False) -> None:
        self._rounding = _ROUNDING if smooth else [(1.0, 1.0)]
        self._edges = cv2.LINE_AA if smooth else cv2.LINE_8
        self._scene, self._homography = scene, scene.homography()
        self._zoom = math.dist(*self._seen([(0, 200), (1, 200)]))
        self._sprite = cache(lambda what: scene.sprite(what, 1.25 * self._zoom))
        self._room = lru_cache(256)(lambda at: self._window([at], 0.7 * CARD_LENGTH))
        self._empty = scene.empty_table()
        self._table = self._empty.copy()
        width, height = scene.size
        y, x = np.ogrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
        self._lamp = cv2.merge([(255 * (1 - scene.vignette * (x * x + y * y) / 2)).astype(np.uint8)] * 3)
        strip = np.random.default_rng(0).standard_normal((181, width, 3), np.float32)
        grain = cv2.repeat(cv2.convertScaleAbs(strip, alpha=noise, beta=128), height // 181 + 2, 1)
        self._grains = [grain[8 * turn :][:height] for turn in range(EXPOSURES)]
        self._flicker = np.linspace(1 - flicker, 1 + flicker, EXPOSURES)
        self._frames = [self._empty.copy() for _ in range(EXPOSURES)]
        self._exposures = [self._empty.copy() for _ in range(EXPOSURES)]
        self._mask = np.zeros((height, width), np.uint8)  # Blank between uses: a new one costs page faults.
        self._whole: Window = np.s_[0:height, 0:width]
        self._lit = self._through_lens(self._table, self._whole, WHITE)
        self._stale: list[list[Window]] = [[] for _ in range(EXPOSURES)]
        self._last, self._count = Moment(light=0), 0

    @staticmethod
    def random(scene: Scene, random: Random) -> "Film":
        return Film(scene, noise=random.uniform(1, 5), flicker=random.uniform(0, 0.04))

    def frame(self, moment: Moment) -> MatLike:
        """It is painted over three frames later, so copy it to keep it."""
        self._lay(moment)
        self._count += 1
        turn = self._count % EXPOSURES
        frame, exposure = self._frames[turn], self._exposures[turn]
        while self._stale[turn]:
            window = self._stale[turn].pop()
            frame[window] = exposure[window]
        gain = moment.light * self._flicker[turn]
        for piece in moment.carried:
            self._stale[turn].append(window := self._room(piece.at))
            self._paint(frame[window], window, piece, gain, moment.tint)
        for arm in moment.arms:
            self._stale[turn].append(self._paint_arm(frame, arm, gain, moment.tint))
        for shadow in moment.shadows:
            self._stale[turn].append(self._cast(frame, shadow))
        return frame

    def _lay(self, moment: Moment) -> None:
        windows = []
        if moment.resting != self._last.resting and (
            changed := set(moment.resting) ^ set(self._last.resting)
        ):
            window = self._window([piece.at for piece in changed], 0.75 * CARD_LENGTH)
            picture = self._table[window]
            picture[:] = self._empty[window]
            if picture.size:
                for piece in moment.resting:
                    self._paint(picture, window, piece)
                self._lit[window] = self._through_lens(picture, window, moment.tint)
                windows.append(window)
        if moment.tint != self._last.tint:
            self._lit = self._through_lens(self._table, self._whole, moment.tint)
        if (moment.light, moment.tint) != (self._last.light, self._last.tint):
            windows = [self._whole]
        for window, turn in product(windows, range(EXPOSURES)):
            gain, grain = moment.light * self._flicker[turn], self._grains[turn][window]
            self._exposures[turn][window] = cv2.addWeighted(self._lit[window], gain, grain, 1, -128)
            self._stale[turn].append(window)
        self._last = moment

    def _through_lens(self, picture: MatLike, window: Window, tint: Tint) -> MatLike:
        if self._scene.blur > 0.3:
            picture = cv2.GaussianBlur(picture, (3, 3), self._scene.blur)
        return _tinted(cv2.multiply(picture, self._lamp[window], scale=1 / 255), tint)

    def _seen(self, points: Sequence[Point]) -> MatLike:
        seen: MatLike = cv2.perspectiveTransform(np.array([points], float), self._homography)[0]
        return seen

    def _window(self, points: Iterable[Point], margin: float) -> Window:
        seen = self._seen(
            [(x + dx, y + dy) for x, y in points for dx in (-margin, margin) for dy in (-margin, margin)]
        )
        left, top = seen.min(axis=0).clip(0, self._scene.size).astype(int).tolist()
        right, bottom = seen.max(axis=0).clip(0, self._scene.size).astype(int).tolist()
        return np.s_[top:bottom, left:right]

    def _paint(
        self, picture: MatLike, window: Window, piece: Piece, gain: float = 1.0, tint: Tint = WHITE
    ) -> None:
        own = self._room(piece.at)
        top, left = (max(a.start, b.start) for a, b in zip(own, window, strict=True))
        bottom, right = (min(a.stop, b.stop) for a, b in zip(own, window, strict=True))
        if top >= bottom or left >= right:
            return
        sprite = self._sprite(piece.what)
        middle = (sprite.shape[1] - 1) / 2, (sprite.shape[0] - 1) / 2
        placed = np.vstack(
            [cv2.getRotationMatrix2D(middle, -piece.angle, 1 / (1.25 * self._zoom)), [0, 0, 1]]
        )
        placed = placed @ np.array([[piece.width, 0, middle[0] * (1 - piece.width)], [0, 1, 0], [0, 0, 1]])
        placed[:2, 2] += np.subtract(piece.at, middle)
        warp = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ self._homography @ placed
        drawn = cv2.warpPerspective(sprite, warp, (right - left, bottom - top), flags=cv2.INTER_LINEAR)
        alpha = drawn[..., 3].astype(np.float32) / 255
        place = picture[top - window[0].start :, left - window[1].start :][: bottom - top, : right - left]
        shade = cv2.merge([1 - 0.5 * cv2.blur(alpha, (5, 5))] * 3)
        beneath = cv2.multiply(place, shade, dtype=cv2.CV_8U)
        place[:] = cv2.blendLinear(
            cv2.convertScaleAbs(_tinted(cv2.cvtColor(drawn, cv2.COLOR_BGRA2BGR), tint), alpha=gain),
            beneath,
            alpha,
            1 - alpha,
        )

    def _paint_arm(self, frame: MatLike, arm: Arm, gain: float, tint: Tint) -> Window:
        limbs, fall = arm.limbs(), self._scene.arm_shadow
        ends = self._seen([end for start, stop, _, _ in limbs for end in (start, stop)]).round().astype(int)
        strokes = ends.reshape(-1, 2, 2).tolist()
        margin = round(max(width for _, _, width, _ in limbs) * self._zoom / 2) + 3
        corner, window = self._around(np.vstack([ends, ends + fall]), margin)
        picture = frame[window]
        if not picture.size:
            return window
        shadow = self._mask[window]
        for (start, stop), limb in zip((ends + fall - corner).reshape(-1, 2, 2).tolist(), limbs, strict=True):
            cv2.line(shadow, start, stop, 255, round(limb[2] * self._zoom))
        for top in range(0, len(picture), _BAND):  # In bands, as an arm fills little of its window.
            left, _, width, _ = cv2.boundingRect(shadow[top : top + _BAND])
            if width:
                band = np.s_[top : top + _BAND, left : left + width]
                _darken(picture[band], shadow[band], self._scene.arm_shadow_light)
                shadow[band] = 0
        for colour, same in groupby(zip(strokes, limbs, strict=True), key=lambda pair: pair[1][3]):
            for (part, shade), ((start, stop), (_, _, width, _)) in product(self._rounding, list(same)):
                tone = [level * shade * gain * share for level, share in zip(colour, tint, strict=True)]
                cv2.line(frame, start, stop, tone, round(width * part * self._zoom), self._edges)
        return window

    def _cast(self, frame: MatLike, shadow: Shadow) -> Window:
        outline = self._seen((_HEAD * shadow.radius + shadow.at).tolist()).round().astype(np.int32)
        corner, window = self._around(outline, 1)
        if frame[window].size:
            mask = np.zeros(frame[window].shape[:2], np.uint8)
            _darken(frame[window], cv2.fillConvexPoly(mask, outline - corner, [255]), shadow.light)
        return window

    def _around(self, pixels: MatLike, margin: int) -> tuple[tuple[int, int], Window]:
        """A window and its top left corner."""
        left, top = (pixels.min(axis=0) - margin).clip(0, self._scene.size).tolist()
        right, bottom = (pixels.max(axis=0) + margin).clip(0, self._scene.size).tolist()
        return (left, top), np.s_[top:bottom, left:right]


def _darken(picture: MatLike, mask: MatLike, light: float) -> None:
    cv2.copyTo(cv2.convertScaleAbs(picture, alpha=light), mask, picture)


def _tinted(picture: MatLike, tint: Tint) -> MatLike:
    return picture if tint == WHITE else cv2.transform(picture, np.diag(tint))
