"""A thumbnail of the table that knows what has changed since it was last read, and where the felt is bare.

Reading cards is slow and a table is mostly still, so each frame is only shrunk to cells of about a sixteenth
of a card's length and compared.
"""

from collections.abc import Iterator
from functools import cached_property
from math import inf
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.readers.table_camera import thresholds
from assistant.readers.table_camera.layout import FELT_WIDTH, Layout
from assistant.readers.video.pixels import Pixels
from assistant.readers.video.watcher import Image

Cells = NDArray[np.bool_]

_LEARN_SECONDS = 0.5
_DEEPEST_SHADE = 0.33
_TOTAL = np.ones((1, 3), np.float32)


def shrink(frame: Image) -> Image:
    return Pixels(frame).thumbnail(FELT_WIDTH)


class ChangeMap:
    def __init__(self, layout: Layout, frame: Pixels, at: float) -> None:
        small = frame.thumbnail(FELT_WIDTH)
        self.cell: float = frame.size[0] / FELT_WIDTH
        self._mask = layout.scaled(*small.shape[1::-1]).mask()
        inner = cv2.erode(self._mask, _square(5), borderType=cv2.BORDER_CONSTANT, borderValue=0)
        self.inside: Cells = inner > 0
        self.rim: Cells = (self._mask > 0) & ~self.inside
        self._samples = np.flatnonzero(self.inside)[::41]
        self.now = cv2.bitwise_and(small, small, mask=self._mask)
        self._colour = self._usual_colour(self.now)
        self.empty = self._empty_felt(layout.felt_picture())
        self._lit = self._sampled(self.empty)
        self._first, self._began = self.now.copy(), at
        self._read = self.now.copy()
        self._steady = self.now.copy()
        self.moved_at = np.full(small.shape[:2], at - thresholds.STALE, np.float64)
        self.bare_at = np.full(small.shape[:2], -inf)
        self.read_at = np.full(small.shape[:2], -inf)
        self.at = self.last_motion = self._learnt_at = at
        self.is_in_upheaval = False
        self.gains = np.ones(3, np.float32)

    def look(self, frame: Pixels, at: float) -> None:
        self.now, self.gains = self._evenly_lit(frame)
        moving = _distance(self.now, self._steady) > thresholds.MOTION
        self.at = at
        # Arms do not change so much, so the camera may have moved.
        self.is_in_upheaval = count(moving) > 0.06 * count(self.inside)
        if moving.any():
            cv2.copyTo(self.now, moving.view(np.uint8), self._steady)
            self.moved_at[moving] = self.last_motion = at
        for name in ("bare", "plain", "paper", "changed"):
            self.__dict__.pop(name, None)

    def differences(self, frame: Pixels) -> Cells:
        """Where that frame is unlike the last one looked at."""
        return np.asarray(_distance(self._evenly_lit(frame)[0], self.now) > thresholds.MOTION)

    def _evenly_lit(self, frame: Pixels) -> tuple[Image, NDArray[np.float32]]:
        small = frame.thumbnail(FELT_WIDTH)
        gains = self._gains(small)
        return cv2.transform(cv2.bitwise_and(small, small, mask=self._mask), np.diag(gains)), gains

    def _gains(self, small: Image) -> NDArray[np.float32]:
        """Undoes a step in exposure or in the colour of the light, within what a lamp or a camera does."""
        ratios = self._lit / self._sampled(small)
        gains = np.partition(ratios, len(ratios) // 2, axis=0)[len(ratios) // 2]
        overall = np.clip(gains @ self._colour / (self._colour.sum() + 1), 0.4, 2.5)
        return np.asarray(overall * np.clip(gains / overall, 0.6, 1.7), np.float32)

    def learn_the_felt(self, cards: Cells) -> None:
        """Follows slow changes of light, and learns felt that was hidden at the start when it shows."""
        self.bare_at[self.bare] = self.at
        if self.at - self._learnt_at < _LEARN_SECONDS:
            return
        self._learnt_at = self.at
        still = self.still(_LEARN_SECONDS)
        unshaded = _distance(self.now.astype(np.float32), self.empty) < thresholds.CHANGE
        cv2.accumulateWeighted(self.now, self.empty, 0.1, (still & self.bare & unshaded).view(np.uint8))
        as_at_first = _distance(self.now, self._first) < thresholds.CHANGE
        as_at_first &= self.at - self._began > thresholds.BECOMES_FELT
        fixture = (as_at_first | self.still(3 * thresholds.BECOMES_FELT)) & ~(
            cards | grown(thick(self.paper, 7), 3)
        )
        learnt = still & ~self.bare & (self.plain | fixture)
        self.empty[learnt] = self.now[learnt]
        self._colour = self._usual_colour(self.empty)
        self.mark_read(still & ~(cards | grown(self.paper, 5)))

    @cached_property
    def bare(self) -> Cells:
        return _alike(self.now, self.empty, _DEEPEST_SHADE)

    @cached_property
    def plain(self) -> Cells:
        """Of the felt's usual colour, whatever has been learnt there."""
        return _alike(self.now, self._plain_felt, 0.8)

    @cached_property
    def paper(self) -> Cells:
        """Whatever may be a card's face, in shadow or not."""
        blue, green, red = cv2.split(self.now)
        darkest, lightest = cv2.min(cv2.min(blue, green), red), cv2.max(cv2.max(blue, green), red)
        pale: Cells = (darkest > cv2.convertScaleAbs(lightest, alpha=0.66)) & (darkest > 45)
        return pale & ~self.bare

    @cached_property
    def changed(self) -> Cells:
        return np.asarray(_distance(self.now, self._read) > thresholds.CHANGE)

    def still(self, seconds: float = thresholds.REST) -> Cells:
        return self.moved_at <= self.at - seconds

    def mark_read(self, cells: Cells) -> None:
        cv2.copyTo(self.now, cells.view(np.uint8), self._read)
        self.read_at[cells] = self.at
        self.changed = self.changed & ~cells

    def mark_stale(self, cells: Cells) -> None:
        self.read_at[cells] = -inf

    def assume_felt_under(self, cells: Cells) -> None:
        self.empty[cells] = self._colour
        self.bare_at[cells] = -inf
        self.__dict__.pop("bare", None)

    def card_cells(self, card_length: float) -> float:
        return 0.71 * (card_length / self.cell) ** 2

    def cells_in(self, polygon: NDArray[Any]) -> Cells:
        cells = np.zeros(self.inside.shape, np.uint8)
        cv2.fillPoly(cells, [((polygon / self.cell - 0.5) * 16).round().astype(np.int32)], 1, shift=4)
        return cells.view(bool)

    def cell_of(self, point: tuple[float, float]) -> tuple[int, int]:
        rows, columns = self.inside.shape
        return min(max(int(point[1] / self.cell), 0), rows - 1), min(
            max(int(point[0] / self.cell), 0), columns - 1
        )

    @property
    def _plain_felt(self) -> Image:
        return cv2.repeat(self._colour.reshape(1, 1, 3), *self.now.shape[:2])

    def _sampled(self, small: Image) -> NDArray[np.float32]:
        return np.asarray(small.reshape(-1, 3).take(self._samples, axis=0), np.float32) + 4

    def _usual_colour(self, small: Image) -> NDArray[np.float32]:
        return np.asarray(np.median(small.reshape(-1, 3)[self._samples], axis=0), np.float32)

    def _empty_felt(self, learnt: "Image | None") -> NDArray[np.float32]:
        if learnt is None:
            # Print is thin. Anything thick may be a card or a hand, so plain felt is assumed beneath it.
            empty = self.now.astype(np.float32)
            lying = thick(~_alike(self.now, self._plain_felt, _DEEPEST_SHADE) & (self._mask > 0), 6)
            empty[grown(lying, 3) & (self._mask > 0)] = self._colour
            return empty
        empty = cv2.resize(learnt, self.now.shape[1::-1]).astype(np.float32)
        empty *= (self._colour + 1) / (self._usual_colour(empty) + 1)
        empty[~self.inside] = self.now[~self.inside]
        return empty


def count(cells: Cells) -> int:
    return int(np.count_nonzero(cells))


def share(part: Cells, whole: Cells) -> float:
    return count(part & whole) / max(1, count(whole))


def grown(cells: Cells, width: int) -> Cells:
    return np.asarray(cv2.dilate(cells.view(np.uint8), _square(width))).view(bool)


def thick(cells: Cells, width: int) -> Cells:
    """Without whatever is thinner than so many cells."""
    return np.asarray(cv2.morphologyEx(cells.view(np.uint8), cv2.MORPH_OPEN, _square(width))).view(bool)


def filled(cells: Cells, width: float) -> NDArray[np.float32]:
    """Round each cell, the share of a square so wide that they fill."""
    return np.asarray(cv2.boxFilter(cells.view(np.uint8), cv2.CV_32F, (max(2, round(width)),) * 2))


def groups(cells: Cells, smallest: float, bridge: int = 1) -> Iterator[Cells]:
    """Cells that lie within `bridge` of each other are of one group."""
    if count(cells) >= smallest:
        _, labels = cv2.connectedComponents(grown(cells, bridge).view(np.uint8), ltype=cv2.CV_16U)
        for label in np.flatnonzero(np.bincount(labels[cells]) >= max(smallest, 1)).tolist():
            yield cells & (labels == label)


def _square(width: int) -> NDArray[np.uint8]:
    return np.ones((width, width), np.uint8)


def _distance(one: Image, other: Image) -> Image:
    blue, green, red = cv2.split(cv2.absdiff(one, other))
    return cv2.max(cv2.max(blue, green), red)


def _alike(picture: Image, felt: Image, deepest_shade: float) -> Cells:
    """Where the picture has the felt's colour, in shadow or not."""
    seen = picture.astype(np.float32)
    brightness = cv2.transform(felt, _TOTAL) + 1
    shade = np.clip(cv2.transform(seen, _TOTAL) / brightness, deepest_shade, 1.3)
    tolerance = (14 + 0.03 * brightness) * np.minimum(shade + 0.2, 1)
    alike: Cells = _distance(seen, felt * cv2.merge([shade] * 3)) < tolerance
    return alike
