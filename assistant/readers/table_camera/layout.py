"""Where the boxes and the dealer's cards are in a camera's picture, and what calibration learnt there."""

import base64
import binascii
import math
import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_core import ErrorDetails

from assistant.atomic import write_atomically
from assistant.errors import Refused, did_you_mean, quoted
from assistant.textfiles import parse_toml, read_text
from assistant.validation import cause_of, expect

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

_PNG = b"\x89PNG\r\n\x1a\n"


class _BadKey(Refused):
    def __init__(self, key: str, problem: str, cause: str = "bad_areas", **values: object) -> None:
        super().__init__(problem, cause, **values)
        self.key = key


class Circle(NamedTuple):
    x: float
    y: float
    radius: float

    @property
    def centre(self) -> Point:
        return self.x, self.y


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
    spots: Mapping[int, Circle] = field(default_factory=dict)
    """The printed betting spots, by their boxes."""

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
        try:
            file = _LayoutFile.model_validate({key.lower(): value for key, value in given.items()})
        except ValidationError as invalid:
            raise _explain(min(invalid.errors(), key=_precedence)) from None
        frame = round(file.frame[0]), round(file.frame[1])
        boxes = {int(box): polygon for box, polygon in file.boxes.items()}
        spots = {int(box): Circle(*circle) for box, circle in file.spots.items()}
        layout = Layout(frame, file.dealer, boxes, file.outline, file.index_height, file.felt, spots)
        _check_room(layout)
        _check_apart(layout)
        _check_spots(layout)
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
        if self.spots:
            lines += ["", "[spots]"]
            lines += [f"{box} = {[*map(round, spot)]}" for box, spot in sorted(self.spots.items())]
        return "\n".join(lines) + "\n"

    def save(self, path: Path) -> None:
        write_atomically(path, self.to_toml().encode())

    @property
    def areas(self) -> dict[int, Polygon]:
        return {DEALER: self.dealer, **self.boxes}

    def area_at(self, point: Point) -> int | None:
        """The area that holds a point; where two overlap, the one that it lies deeper in."""
        depth, area = max((depth_in(polygon, point), area) for area, polygon in self.areas.items())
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
            {box: Circle(x * across, y * down, radius * down) for box, (x, y, radius) in self.spots.items()},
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
        rims = [
            cv2.ellipse2Poly((round(x), round(y)), (round(r),) * 2, 0, 0, 360, 30)
            for x, y, r in self.spots.values()
        ]
        hull = cv2.convexHull(np.concatenate([*self.areas.values(), *rims]).round().astype(np.int32))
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


def depth_in(polygon: Polygon, point: Point) -> float:
    return cv2.pointPolygonTest(np.array(polygon, np.float32), (float(point[0]), float(point[1])), True)


def _listed(polygon: Polygon) -> str:
    return str([[round(x), round(y)] for x, y in polygon])


def _png(value: object) -> bytes:
    try:
        png = base64.b64decode(value) if isinstance(value, str) and value.isascii() else b""
    except binascii.Error:
        png = b""
    sides = int.from_bytes(png[16:20]), int.from_bytes(png[20:24])
    plausible = png.startswith(_PNG) and max(sides) <= 8 * FELT_WIDTH
    if not plausible or cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR) is None:
        raise ValueError("the picture of the felt is damaged; calibrate again, or remove this key")
    return png


_Number = Annotated[float, Field(strict=True, gt=-1e9, lt=1e9)]
_Version = Annotated[_Number, expect(f"must be a number with no quotes, as in version = {VERSION}")]
_Side = Annotated[float, Field(strict=True, ge=16, le=MAX_FRAME_SIDE)]
_Frame = Annotated[
    tuple[_Side, _Side], expect(f"must be [width, height], each from 16 to {MAX_FRAME_SIDE} pixels")
]
_Corners = Annotated[
    tuple[tuple[_Number, _Number], ...],
    expect(
        f"must be a list of 3 to {MAX_CORNERS} corners, each as [x, y]",
        Field(min_length=3, max_length=MAX_CORNERS),
    ),
]
_Spot = Annotated[tuple[_Number, _Number, _Number], expect("must be [x, y, radius], in pixels")]
_IndexHeight = Annotated[float, expect("must be from 4 to 400 pixels", Field(strict=True, ge=4, le=400))]


class _LayoutFile(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)  # A camera's process never reads the file.

    version: _Version = VERSION
    frame: _Frame
    dealer: _Corners
    boxes: dict[str, _Corners]
    outline: _Corners | None = None
    index_height: _IndexHeight | None = None
    felt: Annotated[bytes | None, BeforeValidator(_png)] = None
    spots: dict[str, _Spot] = {}

    @field_validator("version")
    @classmethod
    def _not_later(cls, version: float) -> float:
        if version != VERSION:
            raise ValueError(f"only layouts of version {VERSION} can be read; upgrade dealer-assistant")
        return version

    @field_validator("boxes", "spots", mode="before")
    @classmethod
    def _numbered(cls, boxes: object, info: ValidationInfo) -> dict[str, object]:
        if info.field_name == "spots" and not isinstance(boxes, Mapping):
            raise ValueError("[spots] must give each spot by its box, as 1 = [x, y, radius]")
        if not isinstance(boxes, Mapping) or not (boxes or info.field_name == "spots"):
            raise ValueError("[boxes] must give at least one box, as 1 = [[x, y], [x, y], [x, y]]")
        numbers = [str(box) for box in range(1, MAX_BOXES + 1)]
        for key in map(str, boxes):
            if key.lower() in cls.model_fields:
                raise _BadKey(key, f"{key!r} must come before [boxes]")
            if key not in numbers:
                raise _BadKey(key, f"{quoted(key)} is not a box: they are numbered from 1 to {MAX_BOXES}")
        return {str(key): corners for key, corners in boxes.items()}


def _precedence(fault: ErrorDetails) -> tuple[bool, ...]:
    """A later version explains an unknown key, and a misspelt key explains a missing one."""
    return fault["loc"] != ("version",), fault["type"] != "extra_forbidden", fault["type"] != "missing"


def _explain(fault: ErrorDetails) -> _BadKey:
    key = str(fault["loc"][-1] if fault["loc"] else fault["input"])
    if fault["loc"][:1] == ("spots",) and key != "spots":
        return _BadKey("spots", f"spot {key} {cause_of(fault)}")
    match fault["type"], fault.get("ctx", {}).get("error"):
        case "extra_forbidden" | "string_unicode", _:  # The second is a key that is not valid Unicode.
            return _BadKey(key, f"unknown key {quoted(key)}{did_you_mean(key, _LayoutFile.model_fields)}")
        case "missing", _:
            return _BadKey(key, f"{key!r} is missing: a layout gives frame and dealer, and then [boxes]")
        case _, _BadKey() as error:
            return error
        case _, ValueError():
            return _BadKey(key, cause_of(fault))
        case _:
            return _BadKey(key, f"{_name_of(key)} {cause_of(fault)}")


def _name_of(key: str) -> str:
    return f"box {key}" if key.isdigit() else key


def _check_room(layout: Layout) -> None:
    polygons = {"dealer": layout.dealer, **{str(box): polygon for box, polygon in layout.boxes.items()}}
    if layout.outline:
        polygons["outline"] = layout.outline
    frame = layout.frame
    for key, polygon in polygons.items():
        name = _name_of(key)
        near = all(
            -side <= at <= 2 * side for corner in polygon for at, side in zip(corner, frame, strict=True)
        )
        if not near or not all(0 <= at <= side for at, side in zip(middle(polygon), frame, strict=True)):
            raise _BadKey(key, f"{name} lies outside the frame of {frame[0]}×{frame[1]} pixels")
        corners = np.array(polygon, np.float32)
        if cv2.contourArea(corners) < max(100, 0.3 * cv2.contourArea(cv2.convexHull(corners))):
            raise _BadKey(
                key, f"{name} has no room for a card: give its corners in pixels, in order round its edge"
            )


def _check_apart(layout: Layout) -> None:
    for box, polygon in layout.boxes.items():
        for other, others in layout.areas.items():
            if (
                other < box
                and depth_in(others, middle(polygon)) > 0
                and depth_in(polygon, middle(others)) > 0
            ):
                name = "the dealer's area" if other == DEALER else f"box {other}"
                raise _BadKey(str(box), f"box {box} lies on top of {name}", "box_on_top", box=box)


def _check_spots(layout: Layout) -> None:
    width, height = layout.frame
    for box, spot in layout.spots.items():
        if box not in layout.boxes:
            raise _BadKey("spots", f"spot {box} has no box {box} under [boxes]")
        if not (0 <= spot.x <= width and 0 <= spot.y <= height):
            raise _BadKey(
                "spots",
                f"spot {box} lies outside the frame of {width}×{height} pixels",
                "spot_astray",
                box=box,
            )
        if not 4 <= spot.radius <= min(width, height) / 4:
            raise _BadKey(
                "spots",
                f"spot {box} needs a radius from 4 to {min(width, height) // 4} pixels",
                "spot_astray",
                box=box,
            )
        nearest = max(layout.boxes, key=lambda each: depth_in(layout.boxes[each], spot.centre))
        if nearest != box:
            raise _BadKey(
                "spots", f"spot {box} lies nearer to box {nearest} than to its own", "spot_astray", box=box
            )
