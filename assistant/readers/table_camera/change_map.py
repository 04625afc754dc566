"""A thumbnail of the table that knows what has changed since it was last read, and where the felt is bare.

Reading cards is slow and a table is mostly still, so each frame is only shrunk to cells of about a sixteenth
of a card's length and compared. A patch is worth reading once it has changed, has stopped moving, and is no
longer joined to an arm, which gives itself away by being large or by reaching the edge of the felt.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.readers.table_camera.layout import FELT_WIDTH, Layout
from assistant.readers.video.watcher import Image

Cells = NDArray[np.bool_]

REST_SECONDS = 0.06
TOUCHED_REST_SECONDS = 0.25  # For a card that a moving hand is still next to.
HELD_REST_SECONDS = 2.5  # For a card under a hand that is still too: the dealer may only be hesitating.
DRIFT_SECONDS = 0.5

MOTION = 20  # Levels of 255, in any colour.
CHANGE = 28
SMALLEST_PATCH = 0.07  # In card areas, as are the next two.
LARGEST_LOOSE_PATCH = 3.0
WRIST = 0.07  # How much of the felt's rim a wrist covers.

_TOTAL = np.ones((1, 3), np.float32)
_BRIDGE = np.ones((5, 5), np.uint8)  # A white card on a white card changes only at its pips.


@dataclass(frozen=True, slots=True, eq=False)
class Patch:
    cells: Cells
    loose: bool  # No hand is at it.


def shrink(frame: Image) -> Image:
    """Averages a few pixels of each cell, at a fraction of the cost of averaging all."""
    height = round(FELT_WIDTH * frame.shape[0] / frame.shape[1])
    step = len(frame) // (2 * height) if len(frame) % (2 * height) == 0 else 1
    half_way = cv2.resize(frame[step // 2 :: step], (2 * FELT_WIDTH, 2 * height))
    return cv2.resize(half_way, (FELT_WIDTH, height), interpolation=cv2.INTER_AREA)


class ChangeMap:
    def __init__(self, layout: Layout, frame: Image, at: float) -> None:
        small = shrink(frame)
        self.cell: float = frame.shape[1] / FELT_WIDTH
        self._mask = layout.scaled(*small.shape[1::-1]).mask()
        inner = cv2.erode(self._mask, _BRIDGE, borderType=cv2.BORDER_CONSTANT, borderValue=0)
        self.inside: Cells = inner > 0
        self._rim = (self._mask > 0) & ~self.inside
        self._samples = np.flatnonzero(self.inside)[::41]
        self._colour = np.median(small.reshape(-1, 3)[self._samples], axis=0).astype(np.float32)
        self.now = cv2.bitwise_and(small, small, mask=self._mask)
        self.empty = self._as_lit_now(layout.felt_picture())
        self._brightness = self._sampled(self.empty)
        self._read = self.now.astype(np.float32)
        self._read_bytes = self.now.copy()
        self._steady = self.now.copy()
        self._moved_at = np.full(small.shape[:2], at - HELD_REST_SECONDS)
        self._at = self._drifted_at = self._tried_at = at
        self._bare: Cells | None = None
        self.changed: Cells = np.zeros(small.shape[:2], bool)

    def look(self, frame: Image, at: float) -> None:
        small = shrink(frame)
        gains = np.sort(self._brightness / self._sampled(small))
        gain = min(max(float(gains[len(gains) // 2]), 0.4), 2.5)
        self.now = cv2.convertScaleAbs(cv2.bitwise_and(small, small, mask=self._mask), alpha=gain)
        moving = _distance(self.now, self._steady) > MOTION
        cv2.copyTo(self.now, moving.view(np.uint8), self._steady)
        self._moved_at[moving] = self._at = at
        self.changed = _distance(self.now, self._read_bytes) > CHANGE
        self._bare = None

    def follow_the_light(self) -> None:
        """Absorbs slow changes of light. Felt that was hidden in the first frame is learnt when it shows."""
        if self._at - self._drifted_at < DRIFT_SECONDS:
            return
        self._drifted_at = self._at
        still = self.still(DRIFT_SECONDS)
        cv2.accumulateWeighted(self.now, self._read, 0.3, (still & ~self.changed).view(np.uint8))
        self._read_bytes = cv2.convertScaleAbs(self._read)
        plain = _alike(self.now, cv2.repeat(self._colour.reshape(1, 1, 3), *self.now.shape[:2]))
        cv2.accumulateWeighted(self.now, self.empty, 0.1, (still & self.bare).view(np.uint8))
        uncovered = still & plain & ~self.bare
        self.empty[uncovered] = self.now[uncovered]
        self._colour = np.median(self.empty.reshape(-1, 3)[self._samples], axis=0).astype(np.float32)

    @property
    def bare(self) -> Cells:
        if self._bare is None:
            self._bare = _alike(self.now, self.empty)
        return self._bare

    def newly_covered(self) -> Cells:
        return self.changed & ~self.bare & _alike(self._read_bytes, self.empty)

    def still(self, seconds: float = REST_SECONDS) -> Cells:
        return self._moved_at <= self._at - seconds

    def still_since(self, cells: Cells) -> float:
        """When the first part of a change came to rest."""
        return float(np.percentile(self._moved_at[cells & self.changed], 20))

    def patches(self, card_length: float) -> list[Patch]:
        """What is ready to be read."""
        card = self.card_cells(card_length)
        smallest = SMALLEST_PATCH * card
        resting = self.changed & self.still()
        if count(resting) < smallest:
            return []
        ready = []
        outskirts = self._outskirts(card)
        for cells in _groups(self.changed, smallest, outskirts):
            restless = count(cells & ~resting) > 0.03 * count(cells)
            if not restless and not self._is_arm(cells, card):
                ready.append(Patch(cells, loose=True))
                resting &= ~cells
        if self._at - self._tried_at < TOUCHED_REST_SECONDS:
            return ready
        for cells in _groups(resting & self.still(TOUCHED_REST_SECONDS), smallest, outskirts):
            held = count(cells & ~self.still(HELD_REST_SECONDS)) > 0.1 * count(cells)
            if not (held and self._is_arm(cells, card)):
                ready.append(Patch(cells, loose=False))
                self._tried_at = self._at
        return ready

    def mark_read(self, cells: Cells) -> None:
        self._read[cells] = self._read_bytes[cells] = self.now[cells]
        self.changed &= ~cells

    def assume_felt_under(self, cells: Cells) -> None:
        self.empty[cells] = self._colour
        self._bare = None

    def card_cells(self, card_length: float) -> float:
        return 0.71 * (card_length / self.cell) ** 2

    def cells_in(self, polygon: NDArray[Any]) -> Cells:
        cells = np.zeros(self.changed.shape, np.uint8)
        corners = ((polygon / self.cell - 0.5) * 16).round().astype(np.int32)
        cv2.fillConvexPoly(cells, corners, 1, shift=4)
        return cells.view(bool)

    def _outskirts(self, card: float) -> Cells:
        """Small changes at the rim, such as a player's fingers on a stake. A card near them need not wait."""
        _, labels = cv2.connectedComponents(self.changed.view(np.uint8))
        outskirts = np.zeros_like(self.changed)
        for label in np.unique(labels[self._rim & self.changed]):
            if count(part := labels == label) < 0.8 * card:
                outskirts |= part
        return outskirts

    def _is_arm(self, cells: Cells, card: float) -> bool:
        thing = cells & ~self.bare
        size, at_rim = count(thing) / card, count(thing & self._rim)
        beside_a_chip = size > 0.7 and at_rim < WRIST * card  # A stake may touch the rim, but narrowly.
        return size > LARGEST_LOOSE_PATCH or (at_rim > 3 and not beside_a_chip)

    def _sampled(self, small: Image) -> NDArray[np.float32]:
        brightness: NDArray[np.float32] = small.reshape(-1, 3).take(self._samples, axis=0) @ _TOTAL[0]
        return brightness + 1

    def _as_lit_now(self, learnt: "Image | None") -> NDArray[np.float32]:
        if learnt is None:
            return self.now.astype(np.float32)
        empty = cv2.resize(learnt, self.now.shape[1::-1]).astype(np.float32)
        empty *= (self._colour + 1) / (np.median(empty.reshape(-1, 3)[self._samples], axis=0) + 1)
        empty[~self.inside] = self.now[~self.inside]
        return empty


def count(cells: Cells) -> int:
    return int(np.count_nonzero(cells))


def share(part: Cells, whole: Cells) -> float:
    return count(part & whole) / max(1, count(whole))


def _distance(one: Image, other: Image) -> Image:
    blue, green, red = cv2.split(cv2.absdiff(one, other))
    return cv2.max(cv2.max(blue, green), red)


def _alike(picture: Image, felt: Image) -> Cells:
    """Where the picture has the felt's colour, in shadow or not."""
    seen = picture.astype(np.float32)
    brightness = cv2.transform(felt, _TOTAL) + 1
    shade = np.clip(cv2.transform(seen, _TOTAL) / brightness, 0.5, 1.3)
    alike: Cells = _distance(seen, felt * cv2.merge([shade] * 3)) < 14 + 0.03 * brightness
    return alike


def _groups(cells: Cells, smallest: float, apart: Cells) -> Iterator[Cells]:
    """No group has cells both in and out of `apart`."""
    for side in cells & ~apart, cells & apart:
        if count(side) >= smallest:
            _, labels = cv2.connectedComponents(cv2.dilate(side.view(np.uint8), _BRIDGE))
            for label in np.flatnonzero(np.bincount(labels[side]) >= smallest):
                yield side & (labels == label)
