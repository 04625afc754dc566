"""Draws moments at a table as a camera would see them, repainting only what changed."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby, product

import cv2
import numpy as np
from cv2.typing import MatLike

from assistant.readers.table_camera.layout import Point
from calibration.footage.table_scene import CARD_LENGTH, Colour, Piece, Scene

Window = tuple[slice, slice]

EXPOSURES = 3  # Frames take turns among this many, each with its own noise and flicker.


@dataclass(frozen=True, slots=True)
class Arm:
    shoulder: Point
    fingertips: Point
    sleeve: Colour
    skin: Colour

    def limbs(self) -> list[tuple[Point, Point, float, Colour]]:
        """Rounded strokes, as their ends, width and colour."""
        along = np.subtract(self.fingertips, self.shoulder) / math.dist(self.fingertips, self.shoulder)

        def at(back: float, aside: float = 0.0) -> Point:
            x, y = self.fingertips - back * along + aside * np.array([along[1], -along[0]])
            return x, y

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


@dataclass(frozen=True, slots=True)
class Moment:
    resting: tuple[Piece, ...] = ()
    carried: tuple[Piece, ...] = ()
    arms: tuple[Arm, ...] = ()
    light: float = 1.0


class Film:
    def __init__(self, scene: Scene, noise: float = 0.0, flicker: float = 0.0, smooth: bool = False) -> None:
        self._rounding = _ROUNDING if smooth else [(1.0, 1.0)]
        self._edges = cv2.LINE_AA if smooth else cv2.LINE_8
        self._scene, self._homography = scene, scene.homography()
        self._zoom = math.dist(*self._seen([(0, 200), (1, 200)]))
        self._sprite = cache(lambda what: scene.sprite(what, 1.25 * self._zoom))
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
        self._whole: Window = np.s_[0:height, 0:width]
        self._lit = self._through_lens(self._table, self._whole)
        self._stale: list[list[Window]] = [[] for _ in range(EXPOSURES)]
        self._last, self._count = Moment(light=0), 0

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
            self._stale[turn].append(window := self._window([piece.at], 0.7 * CARD_LENGTH))
            self._paint(frame[window], window, piece, gain)
        for arm in moment.arms:
            self._stale[turn].append(window := self._window([arm.shoulder, arm.fingertips], 65))
            if frame[window].size:
                self._paint_arm(frame[window], window, arm, gain)
        return frame

    def _lay(self, moment: Moment) -> None:
        windows = [self._whole] if moment.light != self._last.light else []
        if changed := set(moment.resting) ^ set(self._last.resting):
            window = self._window([piece.at for piece in changed], 0.75 * CARD_LENGTH)
            picture = self._table[window]
            picture[:] = self._empty[window]
            if picture.size:
                for piece in moment.resting:
                    self._paint(picture, window, piece)
                self._lit[window] = self._through_lens(picture, window)
                windows.append(window)
        for window, turn in product(windows, range(EXPOSURES)):
            gain, grain = moment.light * self._flicker[turn], self._grains[turn][window]
            self._exposures[turn][window] = cv2.addWeighted(self._lit[window], gain, grain, 1, -128)
            self._stale[turn].append(window)
        self._last = moment

    def _through_lens(self, picture: MatLike, window: Window) -> MatLike:
        if self._scene.blur > 0.3:
            picture = cv2.GaussianBlur(picture, (3, 3), self._scene.blur)
        return cv2.multiply(picture, self._lamp[window], scale=1 / 255)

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

    def _paint(self, picture: MatLike, window: Window, piece: Piece, gain: float = 1.0) -> None:
        own = self._window([piece.at], 0.7 * CARD_LENGTH)
        top, left = (max(a.start, b.start) for a, b in zip(own, window, strict=True))
        bottom, right = (min(a.stop, b.stop) for a, b in zip(own, window, strict=True))
        if top >= bottom or left >= right:
            return
        sprite = self._sprite(piece.what)
        middle = (sprite.shape[1] - 1) / 2, (sprite.shape[0] - 1) / 2
        placed = np.vstack(
            [cv2.getRotationMatrix2D(middle, -piece.angle, 1 / (1.25 * self._zoom)), [0, 0, 1]]
        )
        placed[:2, 2] += np.subtract(piece.at, middle)
        warp = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ self._homography @ placed
        drawn = cv2.warpPerspective(sprite, warp, (right - left, bottom - top), flags=cv2.INTER_LINEAR)
        alpha = drawn[..., 3].astype(np.float32) / 255
        place = picture[top - window[0].start :, left - window[1].start :][: bottom - top, : right - left]
        shade = cv2.merge([1 - 0.5 * cv2.blur(alpha, (5, 5))] * 3)
        beneath = cv2.multiply(place, shade, dtype=cv2.CV_8U)
        place[:] = cv2.blendLinear(
            cv2.convertScaleAbs(cv2.cvtColor(drawn, cv2.COLOR_BGRA2BGR), alpha=gain),
            beneath,
            alpha,
            1 - alpha,
        )

    def _paint_arm(self, picture: MatLike, window: Window, arm: Arm, gain: float) -> None:
        limbs = arm.limbs()
        ends = self._seen([end for start, stop, _, _ in limbs for end in (start, stop)])
        strokes = (ends - (window[1].start, window[0].start)).round().astype(int).reshape(-1, 2, 2).tolist()
        shadow = np.zeros(picture.shape[:2], np.uint8)
        for ((x, y), (to_x, to_y)), (_, _, width, _) in zip(strokes, limbs, strict=True):
            cv2.line(shadow, (x + 9, y + 13), (to_x + 9, to_y + 13), 255, round(width * self._zoom))
        for top in range(0, len(picture), 128):  # In bands, as an arm fills little of its window.
            left, _, width, _ = cv2.boundingRect(shadow[top : top + 128])
            if width:
                band = np.s_[top : top + 128, left : left + width]
                cv2.copyTo(cv2.convertScaleAbs(picture[band], alpha=0.74), shadow[band], picture[band])
        for colour, same in groupby(zip(strokes, limbs, strict=True), key=lambda pair: pair[1][3]):
            for (part, shade), ((start, stop), (_, _, width, _)) in product(self._rounding, list(same)):
                tone = [level * shade * gain for level in colour]
                cv2.line(picture, start, stop, tone, round(width * part * self._zoom), self._edges)
