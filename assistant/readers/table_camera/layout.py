"""Where the boxes and the dealer's cards are in a camera's picture, and what calibration learnt there."""

import base64
import binascii
import math
import os
import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from cv2.typing import MatLike

from assistant.errors import BadInput, did_you_mean, quoted
from assistant.textfiles import parse_toml, read_text

Point = tuple[float, float]
Polygon = tuple[Point, ...]

DEALER = 0
"""The dealer's area, among the boxes' numbers."""

VERSION = 1
MAX_BOXES = 7
MAX_CORNERS = 200
MAX_FRAME_SIDE = 16_384
FELT_WIDTH = 240
"""The empty felt is kept this small: enough to know its print, too coarse to know a face."""

_KEYS = ("version", "frame", "dealer", "boxes", "outline", "index_height", "felt")
_PNG = b"\x89PNG\r\n\x1a\n"


class _BadKey(BadInput):
    def __init__(self, key: str, problem: str) -> None:
        super().__init__(problem)
        self.key = key


@dataclass(frozen=True)
class Layout:
    frame: tuple[int, int]
    dealer: Polygon
    boxes: Mapping[int, Polygon]
    outline: Polygon | None = None
    """The edge of the felt, outside which pictures are blacked out. By default it hugs the areas."""
    index_height: float | None = None
    felt: bytes | None = field(default=None, repr=False)
    """A small PNG of the empty table."""

    @staticmethod
    def load(path: Path) -> "Layout":
        text = read_text(path)
        try:
            return Layout.from_dict(parse_toml(text, path))
        except _BadKey as error:
            found = re.search(rf"(?mi)^[ \t]*[\[\"']?{re.escape(error.key)}[\"']?[ \t]*[=\]]", text)
            raise error.within(path, text.count("\n", 0, found.start()) + 1 if found else None) from None

    @staticmethod
    def from_dict(given: Mapping[str, Any]) -> "Layout":
        keys = {key.lower(): value for key, value in given.items()}
        _check_keys(keys)
        frame = _frame(keys["frame"])
        layout = Layout(
            frame,
            _polygon("dealer", keys["dealer"], frame),
            _boxes(keys["boxes"], frame),
            _polygon("outline", keys["outline"], frame) if "outline" in keys else None,
            _index_height(keys["index_height"]) if "index_height" in keys else None,
            _felt(keys["felt"]) if "felt" in keys else None,
        )
        _check_apart(layout)
        return layout

    def to_toml(self) -> str:
        lines = [f"version = {VERSION}", f"frame = {list(self.frame)}", f"dealer = {_listed(self.dealer)}"]
        if self.outline:
            lines.append(f"outline = {_listed(self.outline)}")
        if self.index_height:
            lines.append(f"index_height = {self.index_height:.1f}")
        if self.felt:
            lines += ['felt = """', *textwrap.wrap(base64.b64encode(self.felt).decode(), 100), '"""']
        lines += ["", "[boxes]", *(f"{box} = {_listed(area)}" for box, area in sorted(self.boxes.items()))]
        return "\n".join(lines) + "\n"

    def save(self, path: Path) -> None:
        """A power cut leaves either the old file or the new."""
        draft = path.with_name(path.name + ".new")
        with draft.open("w", encoding="utf-8") as file:
            file.write(self.to_toml())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)

    @property
    def areas(self) -> dict[int, Polygon]:
        return {DEALER: self.dealer, **self.boxes}

    def area_at(self, point: Point) -> int | None:
        """The area that holds a point; where two overlap, the one that it lies deeper in."""
        depth, area = max((_depth(polygon, point), area) for area, polygon in self.areas.items())
        return area if depth >= 0 else None

    def scaled(self, width: int, height: int) -> "Layout":
        across, down = width / self.frame[0], height / self.frame[1]

        def stretch(polygon: Polygon) -> Polygon:
            return tuple((x * across, y * down) for x, y in polygon)

        return Layout(
            (width, height),
            stretch(self.dealer),
            {box: stretch(polygon) for box, polygon in self.boxes.items()},
            self.outline and stretch(self.outline),
            self.index_height and self.index_height * down,
            self.felt,
        )

    def with_felt(self, picture: MatLike) -> "Layout":
        """Remembers a frame of the empty table, masked to the felt."""
        size = FELT_WIDTH, round(FELT_WIDTH * self.frame[1] / self.frame[0])
        small = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
        small[self.scaled(*size).mask() == 0] = 0
        return replace(self, felt=cv2.imencode(".png", small)[1].tobytes())

    def felt_picture(self) -> MatLike | None:
        return cv2.imdecode(np.frombuffer(self.felt, np.uint8), cv2.IMREAD_COLOR) if self.felt else None

    def mask(self) -> MatLike:
        """255 on the felt and 0 elsewhere, at the frame's size."""
        mask = np.zeros(self.frame[::-1], np.uint8)
        if self.outline:
            return cv2.fillPoly(mask, [np.array(self.outline).round().astype(np.int32)], 255)
        hull = cv2.convexHull(np.concatenate(list(self.areas.values())).round().astype(np.int32))
        # A card belongs to an area by its centre, so half of it may lie outside.
        cv2.polylines(mask, [hull], True, 255, max(1, round(1.3 * self.likely_card_length())))
        return cv2.fillPoly(mask, [hull], 255)

    def likely_card_length(self) -> float:
        """A first guess, good until a card has been measured: a box has room for about eight cards."""
        sizes = [cv2.contourArea(np.array(polygon, np.float32)) for polygon in self.boxes.values()]
        return min(0.42 * math.sqrt(np.median(sizes)), max(self.frame) / 9)

    def rightward(self, area: int) -> Point:
        """The direction of the dealer's right hand at an area, which is that of rising box numbers."""
        middles = {box: middle(polygon) for box, polygon in sorted(self.boxes.items())}
        if len(middles) == 1:
            (x, y), (dealer_x, dealer_y) = *middles.values(), middle(self.dealer)
            dx, dy = dealer_y - y, x - dealer_x
        else:
            numbers = list(middles)
            if area != DEALER:
                numbers = numbers[max(0, numbers.index(area) - 1) : numbers.index(area) + 2]
            dx, dy = np.subtract(middles[numbers[-1]], middles[numbers[0]]).tolist()
        length = math.hypot(dx, dy) or 1
        return dx / length, dy / length


def middle(polygon: Polygon) -> Point:
    x, y = np.mean(polygon, axis=0).tolist()
    return x, y


def _depth(polygon: Polygon, point: Point) -> float:
    return cv2.pointPolygonTest(np.array(polygon, np.float32), (float(point[0]), float(point[1])), True)


def _listed(polygon: Polygon) -> str:
    return str([[round(x), round(y)] for x, y in polygon])


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e9


def _is_pair(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) == 2 and all(map(_is_number, value))


def _check_keys(keys: Mapping[str, Any]) -> None:
    if not _is_number(version := keys.get("version", VERSION)):
        raise _BadKey("version", f"version must be a number with no quotes, as in version = {VERSION}")
    if version != VERSION:
        raise _BadKey("version", f"only layouts of version {VERSION} can be read; upgrade dealer-assistant")
    for key in keys:
        if key not in _KEYS:
            raise _BadKey(key, f"unknown key {quoted(key)}{did_you_mean(key, _KEYS)}")
    for key in ("frame", "dealer", "boxes"):
        if key not in keys:
            raise _BadKey(key, f"{key!r} is missing: a layout gives frame and dealer, and then [boxes]")


def _frame(value: Any) -> tuple[int, int]:
    if not _is_pair(value) or not all(16 <= side <= MAX_FRAME_SIDE for side in value):
        raise _BadKey("frame", f"frame must be [width, height], each from 16 to {MAX_FRAME_SIDE} pixels")
    return round(value[0]), round(value[1])


def _polygon(key: str, value: Any, frame: tuple[int, int]) -> Polygon:
    name = f"box {key}" if key.isdigit() else key
    if (
        not isinstance(value, list | tuple)
        or not 3 <= len(value) <= MAX_CORNERS
        or not all(map(_is_pair, value))
    ):
        raise _BadKey(key, f"{name} must be a list of 3 to {MAX_CORNERS} corners, each as [x, y]")
    polygon = tuple((float(x), float(y)) for x, y in value)
    near = all(-side <= at <= 2 * side for corner in polygon for at, side in zip(corner, frame, strict=True))
    if not near or not all(0 <= at <= side for at, side in zip(middle(polygon), frame, strict=True)):
        raise _BadKey(key, f"{name} lies outside the frame of {frame[0]}×{frame[1]} pixels")
    corners = np.array(polygon, np.float32)
    if cv2.contourArea(corners) < max(100, 0.3 * cv2.contourArea(cv2.convexHull(corners))):
        raise _BadKey(
            key, f"{name} has no room for a card: give its corners in pixels, in order round its edge"
        )
    return polygon


def _boxes(value: Any, frame: tuple[int, int]) -> dict[int, Polygon]:
    if not isinstance(value, Mapping) or not value:
        raise _BadKey("boxes", "[boxes] must give at least one box, as 1 = [[x, y], [x, y], [x, y]]")
    numbers = [str(box) for box in range(1, MAX_BOXES + 1)]
    for key in map(str, value):
        if key.lower() in _KEYS:
            raise _BadKey(key, f"{key!r} must come before [boxes]")
        if key not in numbers:
            raise _BadKey(key, f"{quoted(key)} is not a box: they are numbered from 1 to {MAX_BOXES}")
    return {int(key): _polygon(str(key), corners, frame) for key, corners in value.items()}


def _index_height(value: Any) -> float:
    if not _is_number(value) or not 4 <= value <= 400:
        raise _BadKey("index_height", "index_height must be from 4 to 400 pixels")
    return float(value)


def _felt(value: Any) -> bytes:
    try:
        png = base64.b64decode(value) if isinstance(value, str) and value.isascii() else b""
    except binascii.Error:
        png = b""
    sides = int.from_bytes(png[16:20]), int.from_bytes(png[20:24])
    plausible = png.startswith(_PNG) and max(sides) <= 8 * FELT_WIDTH
    if not plausible or cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR) is None:
        raise _BadKey("felt", "the picture of the felt is damaged; calibrate again, or remove this key")
    return png


def _check_apart(layout: Layout) -> None:
    for box, polygon in layout.boxes.items():
        for other, others in layout.areas.items():
            if other < box and _depth(others, middle(polygon)) > 0 and _depth(polygon, middle(others)) > 0:
                name = "the dealer's area" if other == DEALER else f"box {other}"
                raise _BadKey(str(box), f"box {box} lies on top of {name}")
