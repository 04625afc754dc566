"""The line that cards travel along, and where on it they are.

A place is the distance of a card's centre along the lane, in card lengths. It may lie outside the picture.
Outlines place a card exactly, read or not; indices tell apart cards that touch.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from assistant.readers.camera.shoe.ground import Colour, Materials
from assistant.readers.camera.watcher import Image
from assistant.readers.recognition.seen import Index, Point

SEAM = 0.12  # Cards closer than this are treated as touching.
ONE_CARD = 1.3  # A longer stretch of paper holds more than one.
ANOTHER_CARD = 0.35  # So much paper beyond the last known card is the next.


@dataclass(slots=True)
class Lane:
    """Lengths are in pixels of the thumbnail, but for `index_height`."""

    axis: Point  # A unit vector. Cards may travel with it or against it.
    length: float  # Of a card, along the axis.
    breadth: float
    start: float  # Where cards come into view and leave it: the picture's edge, or the lip of the shoe.
    end: float
    paper: Colour
    index_height: float | None

    @property
    def limits(self) -> tuple[float, float]:
        return self.start / self.length, self.end / self.length

    def place(self, point: Point, scale: float) -> float:
        return (point[0] * self.axis[0] + point[1] * self.axis[1]) / scale / self.length


@dataclass(frozen=True, slots=True)
class Span:
    """An unbroken stretch of card. An end is free if it is a card's own edge, not where the view stops."""

    start: float
    end: float
    free_start: bool
    free_end: bool

    @property
    def length(self) -> float:
        return self.end - self.start

    @property
    def lone(self) -> bool:
        """Whether this is one card, which its outline alone can place."""
        return self.length < ONE_CARD and (self.free_start or self.free_end)


@dataclass(frozen=True, slots=True)
class Sheet:
    """One card in one frame."""

    place: float
    shown: float = 0.0  # How much of its length is in view.
    breadth: float = 0.0  # In card breadths, as is `aside`.
    aside: float = 0.0  # Where it is across the lane.
    plastic: float = 0.0  # The share of it that is strongly coloured.
    alone: bool = False


class Profile:
    """How much card lies across each step of the lane, in one frame."""

    def __init__(self, lane: Lane, found: Materials) -> None:
        self._lane, self._found = lane, found
        self._height, self._width = map(int, found.paper.shape)
        self._y, self._x = np.divmod(np.flatnonzero(found.sheet), self._width)
        self._steps = self._step(self._x, self._y)
        self._sheet = np.bincount(self._steps, minlength=1)
        self.spans = self._spans()

    def sheets(self, indices: Sequence[tuple[float, Index]]) -> list[Sheet]:
        """Every card in view. Each index comes with the place of the card that it points to."""
        sheets: list[Sheet] = []
        for span in self.spans:
            near = [at for at, index in indices if span.start - 0.5 < at < span.end + 0.5 and index.sure]
            for place in self._places(span, _clusters(near)):
                if all(abs(place - other.place) > 0.5 for other in sheets):
                    sheets.append(self._measure(place, span))
        if not self.spans:  # On a pale ground, or in a sudden change of light, there may be no outline.
            places = _clusters([at for at, index in indices if index.sure])
            sheets = [Sheet(place) for place in places]
        return sheets

    def mask(self, start: float, end: float) -> Image:
        """The card's pixels between two places."""
        mask = np.zeros((self._height, self._width), np.uint8)
        within = (self._steps >= self._to_step(start)) & (self._steps <= self._to_step(end))
        mask[self._y[within], self._x[within]] = 255
        return mask

    def _step(self, x: Image, y: Image) -> Image:
        along = x * self._lane.axis[0] + y * self._lane.axis[1]
        steps: Image = (along + self._width + self._height + 0.5).astype(np.intp)  # Never negative.
        return steps

    def _to_step(self, place: float) -> int:
        return max(0, round(place * self._lane.length) + self._width + self._height)

    def _to_place(self, step: float) -> float:
        return (step - self._width - self._height) / self._lane.length

    def _spans(self) -> list[Span]:
        lane = self._lane
        filled = np.flatnonzero(self._sheet >= max(2, 0.12 * lane.breadth))
        if not filled.size:
            return []
        breaks = np.flatnonzero(np.diff(filled) > max(2, SEAM * lane.length))
        runs: list[tuple[int, int]] = []
        for first, last in zip(
            filled[np.r_[0, breaks + 1]].tolist(), filled[np.r_[breaks, -1]].tolist(), strict=True
        ):
            if runs and last - runs[-1][0] < 1.2 * lane.length and self._under_hand(runs[-1][1], first):
                runs[-1] = runs[-1][0], last
            else:
                runs.append((first, last))
        return [
            Span(
                self._to_place(first - 0.5),
                self._to_place(last + 0.5),
                self._free(first, -1),
                self._free(last, 1),
            )
            for first, last in runs
        ]

    def _under_hand(self, first: int, last: int) -> bool:
        y, x = np.divmod(np.flatnonzero(self._found.skin), self._width)
        steps = self._step(x, y)
        return bool(
            np.count_nonzero((steps > first) & (steps < last)) > 0.6 * self._lane.breadth * (last - first - 1)
        )

    def _free(self, step: int, outward: int) -> bool:
        lane = self._lane
        if abs(self._to_place(step) - lane.limits[outward > 0]) < 0.04:
            return False
        edge = np.abs(self._steps - step) <= 1
        x = np.rint(self._x[edge] + 3 * outward * lane.axis[0]).astype(np.intp)
        y = np.rint(self._y[edge] + 3 * outward * lane.axis[1]).astype(np.intp)
        inside = (x >= 0) & (x < self._width) & (y >= 0) & (y < self._height)
        beyond = self._found.skin[y[inside], x[inside]]
        return bool(np.count_nonzero(beyond == 0) > 0.5 * len(x))

    def _places(self, span: Span, known: list[float]) -> list[float]:
        outlined = self._from_outline(span)
        if span.lone and all(abs(place - outlined[0]) < 0.3 for place in known):
            return outlined  # The more exact of the two, unless a hand or glare has eaten into it.
        places = known or outlined
        if not places:
            return []
        for before, after in itertools.pairwise(list(places)):
            count = round(after - before - 0.1)
            places += [before + (after - before) * n / count for n in range(1, count)]
        places.sort()
        while span.end - (places[-1] + 0.5) > ANOTHER_CARD:
            places.append(places[-1] + 1)
        while (places[0] - 0.5) - span.start > ANOTHER_CARD:
            places.insert(0, places[0] - 1)
        return places

    def _from_outline(self, span: Span) -> list[float]:
        by_start, by_end = [span.start + 0.5], [span.end - 0.5]
        if not (span.free_start and span.free_end):
            return by_start if span.free_start else by_end if span.free_end else []
        if span.length < 0.8:  # The rest of it is out of sight, towards the nearer end of the lane.
            start, end = self._lane.limits
            return by_end if span.start - start < end - span.end else by_start
        return [(span.start + span.end) / 2] if span.lone else by_start + by_end

    def _measure(self, place: float, span: Span) -> Sheet:
        start, end = max(place - 0.5, span.start), min(place + 0.5, span.end)
        within = (self._steps >= self._to_step(start)) & (self._steps <= self._to_step(end))
        x, y = self._x[within], self._y[within]
        if not x.size:
            return Sheet(place)
        across = (x * self._lane.axis[1] - y * self._lane.axis[0]) / self._lane.breadth
        left, right = float(across.min()), float(across.max())
        plastic = np.count_nonzero(self._found.plastic[y, x]) / x.size
        alone = span.lone and span.length < 1.08
        return Sheet(place, end - start, right - left, (left + right) / 2, float(plastic), alone)


def _clusters(places: list[float]) -> list[float]:
    groups: list[list[float]] = []
    for place in sorted(places):
        if groups and place - groups[-1][0] < 0.5:
            groups[-1].append(place)
        else:
            groups.append([place])
    return [math.fsum(group) / len(group) for group in groups]
