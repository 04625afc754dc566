"""The line that cards travel along, and what lies on it.

A place is the distance of a card's centre along the lane, in card lengths. It may lie outside the picture.
"""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from assistant.readers.recognition.seen import CornerIndex, Point
from assistant.readers.shoe_camera.background import Colour, Materials
from assistant.readers.video.watcher import Image

SEAM = 0.12  # Cards closer than this are treated as touching.
ONE_CARD = 1.3  # A longer stretch of paper holds more than one.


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
    ends_known: bool = True
    index_reach: float = 0.35  # In card lengths: how far along the lane an index is from its card's centre.
    _lengths: deque[float] = field(default_factory=lambda: deque(maxlen=200), repr=False)
    _reached: tuple[float, float] = math.inf, -math.inf

    def measure(self, spans: Iterable["Span"]) -> None:
        for span in spans:
            # Even if the length is wrong, true cards fall within this range, and so correct it.
            if span.free_start and span.free_end and 0.75 < span.length < 1.25:
                self._lengths.append(span.length * self.length)
            nearest, furthest = self._reached
            self._reached = min(nearest, span.start * self.length), max(furthest, span.end * self.length)

    def adopt_ends(self) -> None:
        """A card has gone the whole way, so it has shown any lip that `find_lane` stopped too soon to see."""
        if not self.ends_known and self._reached[0] < self._reached[1]:
            (self.start, self.end), self.ends_known = self._reached, True

    def adopt_measurements(self) -> None:
        """This shifts every place, so no card may be in view. Fingers make many measurements short."""
        if self._lengths:
            self.length = sorted(self._lengths)[2 * len(self._lengths) // 3]

    @property
    def limits(self) -> tuple[float, float]:
        return self.start / self.length, self.end / self.length

    def place(self, point: Point, scale: float) -> float:
        return (point[0] * self.axis[0] + point[1] * self.axis[1]) / scale / self.length

    def corner(self, index: CornerIndex, scale: float) -> "Corner | None":
        printed_at = self.place(index.position, scale)
        reach = self.place(index.centre, scale) - printed_at
        if abs(reach) > 0.7:  # No card is so long: a 9 and the pip above it were taken for a large 6.
            return None
        clearly = index.presence > 0.9 and abs(reach) > 0.6 * self.index_reach
        reach = math.copysign(self.index_reach, reach) if clearly else reach
        return Corner(printed_at, printed_at + reach, clearly, index)

    def measure_reach(self, corner: "Corner", place: float) -> None:
        self.index_reach += (abs(corner.printed_at - place) - self.index_reach) / 10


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

    @property
    def speck(self) -> bool:
        return self.length < 0.06 and self.free_start and self.free_end

    def under(self, place: float) -> float:
        """How much of it a card at that place would account for."""
        return min(self.end, place + 0.5) - max(self.start, place - 0.5)


@dataclass(frozen=True, slots=True)
class Sheet:
    """One card in one frame."""

    place: float
    shown: float = 0.0  # How much of its length is in view.
    breadth: float = 0.0  # In card breadths, as is `aside`.
    aside: float = 0.0  # Where it is across the lane.
    plastic: float = 0.0  # The share of it that is strongly coloured.
    alone: bool = False  # Its outline holds nothing else.
    in_a_row: bool = False


class Corner(NamedTuple):
    """An index on the lane. Where it is printed is exact; which way its card lies may be a guess."""

    printed_at: float
    points_to: float
    points_clearly: bool
    seen: CornerIndex


class Profile:
    """How much card lies across each step of the lane, in one frame."""

    def __init__(self, lane: Lane, found: Materials) -> None:
        self._lane, self._found = lane, found
        self._height, self._width = map(int, found.paper.shape)
        self._y, self._x = np.divmod(np.flatnonzero(found.sheet), self._width)
        self._steps = self._step(self._x, self._y)
        self._sheet = np.bincount(self._steps, minlength=1)
        self.spans = self._spans()

    def sheet(self, place: float) -> Sheet:
        span = max(self.spans, key=lambda span: span.under(place), default=None)
        if span is None or span.under(place) <= 0:
            return Sheet(place)
        start, end = max(place - 0.5, span.start), min(place + 0.5, span.end)
        within = (self._steps >= self._to_step(start)) & (self._steps <= self._to_step(end))
        x, y = self._x[within], self._y[within]
        if not x.size:
            return Sheet(place)
        across = (x * self._lane.axis[1] - y * self._lane.axis[0]) / self._lane.breadth
        left, right = float(across.min()), float(across.max())
        plastic = np.count_nonzero(self._found.plastic[y, x]) / x.size
        alone = span.lone and span.length < 1.08
        return Sheet(
            place, end - start, right - left, (left + right) / 2, float(plastic), alone, not span.lone
        )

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
        spans = [
            Span(
                self._to_place(first - 0.5),
                self._to_place(last + 0.5),
                self._free(first, -1),
                self._free(last, 1),
            )
            for first, last in runs
        ]
        return [span for span in spans if not span.speck]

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
        # A corner of the picture also makes a card taper off, so look past the whole of its last strip.
        short_of = (step - self._steps) * outward
        edge = (short_of >= 0) & (short_of <= SEAM * lane.length)
        x = np.rint(self._x[edge] + (short_of[edge] + 3) * outward * lane.axis[0]).astype(np.intp)
        y = np.rint(self._y[edge] + (short_of[edge] + 3) * outward * lane.axis[1]).astype(np.intp)
        inside = (x >= 0) & (x < self._width) & (y >= 0) & (y < self._height)
        beyond = self._found.skin[y[inside], x[inside]]
        return bool(np.count_nonzero(beyond == 0) > 0.5 * len(x))
