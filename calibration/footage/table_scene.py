"""A blackjack table in millimetres, and the camera that looks at it.

The dealer stands at the top, so the dealer's left is +x. Angles are degrees, clockwise from above.
"""

import math
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np
from cv2.typing import MatLike

from assistant.cards import Card
from assistant.readers.table_camera.layout import Circle, Layout, Point, Polygon
from calibration.chips.designs import ChipDesign
from calibration.training.designs import Design

Colour = tuple[int, int, int]

CARD_LENGTH = 88.0
CHIP_WIDTH = 39.0
FIRST_CARD, CIRCLE, RAIL = 735.0, 822.0, 880.0  # Distances from the middle of the table's arc.
SHOE, TRAY, UPCARD = (520.0, -105.0), (-520.0, -105.0), (-70.0, -45.0)

FELTS = ((62, 108, 24), (120, 72, 24), (44, 34, 140), (84, 96, 16), (96, 40, 78), (50, 124, 58))
CHIPS = ((40, 40, 190), (60, 130, 40), (36, 32, 32), (228, 232, 234), (160, 80, 30))

_ARC_Y = -300.0
_SPAN = 96.0
_SPOT_RADIUS = 32.0
_VIEW = ((-660.0, -175.0), (660.0, -175.0), (660.0, 300.0), (250.0, 575.0), (-250.0, 575.0), (-660.0, 300.0))
_CLOTH_ORIGIN, _CLOTH_SIZE, _CLOTH_SCALE = (-1000, -450), (3000, 1950), 1.5
_GOLD = (130, 205, 228)
_LEAST_INDEX_PIXELS = 8.0


@dataclass(frozen=True, slots=True)
class Piece:
    """A card (`None` for its back), or a chip of some colour."""

    what: Card | Colour | None
    at: Point
    angle: float = 0.0
    width: float = 1.0  # The share of it that shows from above: less while it is being turned over.

    def point(self, offset: Point) -> Point:
        """Where a point of it lies on the table."""
        sin, cos = math.sin(math.radians(self.angle)), math.cos(math.radians(self.angle))
        return self.at[0] + offset[0] * cos - offset[1] * sin, self.at[1] + offset[0] * sin + offset[1] * cos


def between(start: Point, stop: Point, share: float) -> Point:
    return start[0] + (stop[0] - start[0]) * share, start[1] + (stop[1] - start[1]) * share


@dataclass(frozen=True)
class Scene:
    design: Design
    size: tuple[int, int] = (1920, 1080)
    boxes: int = 7
    felt: Colour = FELTS[0]
    tilt: float = 0.0
    turn: float = 0.0
    printed_cards: bool = False
    vignette: float = 0.2
    blur: float = 0.0
    arm_shadow: tuple[int, int] = (9, 13)  # From an arm to its shadow, in pixels.
    arm_shadow_light: float = 0.74  # The share of the light that is left in it.
    chips: tuple[Colour, ...] = CHIPS
    chip_design: int | None = None  # Its seed. Without one, chips are the project's own.
    spots: bool = False  # Whether its layout has them.

    @staticmethod
    def random(design: Design, random: Random) -> "Scene":
        scene = Scene(
            design,
            boxes=random.choice([4, 5, 6, 7, 7]),
            felt=random.choice(FELTS),
            tilt=random.choice([0, random.uniform(-25, 25)]),
            turn=random.choice([0, 0, 180]) + random.uniform(-8, 8),
            printed_cards=random.random() < 0.3,
            vignette=random.uniform(0.05, 0.4),
            blur=random.uniform(0, 0.7),
        )
        if random.random() < 0.35:  # One lamp, off to a side.
            fall = random.randint(-55, 55), random.randint(10, 50)
            scene = replace(scene, arm_shadow=fall, arm_shadow_light=random.uniform(0.42, 0.62))
        low = replace(scene, tilt=random.choice([-1, -1, 1]) * random.uniform(30, 50))
        return low if random.random() < 0.4 and low.least_index_height() >= _LEAST_INDEX_PIXELS else scene

    def least_index_height(self) -> float:
        """In pixels, at the farthest of the places where cards lie."""
        height = self.design.index_height * CARD_LENGTH
        places = UPCARD, self.point((self.boxes + 1) / 2, FIRST_CARD)
        ends = np.array([[(x, y), (x, y + height)] for x, y in places])
        return min(math.dist(*seen) for seen in cv2.perspectiveTransform(ends, self.homography()))

    def homography(self) -> MatLike:
        """From the table to the picture, for a camera 1.4 m away that just takes the table in."""
        tilt, turn = math.radians(self.tilt), math.radians(self.turn)
        lean = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, math.sin(tilt) / 1400, 1]])
        spin = np.array(
            [[math.cos(turn), -math.sin(turn), 0], [math.sin(turn), math.cos(turn), 0], [0, 0, 1]]
        )
        pose = spin @ lean @ np.array([[1, 0, 0], [0, 1, -200], [0, 0, 1]])
        view = cv2.perspectiveTransform(np.array([_VIEW]), pose)[0]
        low, high = view.min(axis=0), view.max(axis=0)
        zoom = min(self.size / (high - low))
        x, y = np.array(self.size) / 2 - zoom * (low + high) / 2
        fitted: MatLike = np.array([[zoom, 0, x], [0, zoom, y], [0, 0, 1]]) @ pose
        return fitted

    @property
    def room_for_hands(self) -> int:
        return min(4, int(math.radians(_SPAN / self.boxes) * FIRST_CARD / 72))

    def facing(self, box: float) -> float:
        """The angle of a card that lies straight in a box."""
        return -_SPAN / 2 + (box - 0.5) * _SPAN / self.boxes

    def point(self, box: float, reach: float, left: float = 0.0) -> Point:
        sin, cos = math.sin(math.radians(self.facing(box))), math.cos(math.radians(self.facing(box)))
        return -reach * sin + left * cos, _ARC_Y + reach * cos + left * sin

    def layout(self) -> Layout:
        homography = self.homography()

        def seen(*corners: Point) -> Polygon:
            points = cv2.perspectiveTransform(np.array([corners], float), homography)[0].round()
            return tuple((x, y) for x, y in points.tolist())

        edges = ((-0.5, 480), (0.5, 480), (0.5, 800), (-0.5, 800))
        boxes = {
            box: seen(*(self.point(box + side, reach) for side, reach in edges))
            for box in range(1, self.boxes + 1)
        }
        spots = {box: self._spot(box) for box in boxes if self.spots}
        return Layout(self.size, seen((-130, -105), (380, -105), (380, 10), (-130, 10)), boxes, spots=spots)

    def _spot(self, box: int) -> Circle:
        turns = np.linspace(0, math.tau, 12, endpoint=False)
        rim = np.stack([np.cos(turns), np.sin(turns)], axis=1) * _SPOT_RADIUS + self.point(box, CIRCLE)
        seen = cv2.perspectiveTransform(rim[None], self.homography())[0]
        x, y = seen.mean(axis=0).round().tolist()
        return Circle(x, y, round(np.linalg.norm(seen - (x, y), axis=1).mean()))

    def outline(self) -> Polygon:
        """The whole table, out to its padded rail."""
        turns = np.radians(np.linspace(-90, 90, 49))
        rail = np.stack([np.sin(turns), np.cos(turns)], axis=1) * (RAIL + 70) + (0, _ARC_Y)
        seen = cv2.perspectiveTransform(rail[None], self.homography())[0].clip(0, self.size).round()
        return tuple(dict.fromkeys((x, y) for x, y in seen.tolist()))

    def empty_table(self) -> MatLike:
        x, y = _CLOTH_ORIGIN
        from_cloth = np.array([[1 / _CLOTH_SCALE, 0, x], [0, 1 / _CLOTH_SCALE, y], [0, 0, 1]])
        return cv2.warpPerspective(
            self._cloth(), self.homography() @ from_cloth, self.size, borderMode=cv2.BORDER_REPLICATE
        )

    def _cloth(self) -> MatLike:
        cloth = np.full((*_CLOTH_SIZE[::-1], 3), self.felt, np.uint8)
        hub = _on_cloth((0, _ARC_Y))
        for reach, colour, width in ((RAIL + 300, (26, 24, 24), 520), (RAIL + 8, (40, 72, 116), 18)):
            _ring(cloth, hub, reach, colour, width)
        for step in range(8):
            _ring(cloth, hub, RAIL + 48, (30 + 3 * step, 31 + 3 * step, 36 + 4 * step), 64 - 8 * step)
        for reach in (418, 456):
            radius = round(reach * _CLOTH_SCALE)
            cv2.ellipse(cloth, hub, (radius, radius), 90, -40, 40, _GOLD, 2, cv2.LINE_AA)
        _lettering(cloth, "BLACKJACK PAYS 3 TO 2", 372, 1.25, _GOLD)
        _lettering(cloth, "Dealer must draw to 16 and stand on all 17s", 402, 0.72, (215, 225, 225))
        _lettering(cloth, "INSURANCE PAYS 2 TO 1", 444, 0.95, _GOLD)
        for box in range(1, self.boxes + 1):
            _ring(cloth, _on_cloth(self.point(box, CIRCLE)), _SPOT_RADIUS, _GOLD, 2)
        for (x, y), colour in ((SHOE, (30, 28, 30)), (TRAY, (48, 44, 70))):
            cv2.rectangle(cloth, _on_cloth((x - 50, y - 90)), _on_cloth((x + 50, y + 58)), colour, cv2.FILLED)
            _stamp(cloth, self.design.back(round(CARD_LENGTH * _CLOTH_SCALE)), (x, y), 1.0)
        cv2.rectangle(cloth, _on_cloth((-230, -260)), _on_cloth((230, -128)), (38, 36, 38), cv2.FILLED)
        for tube in range(10):
            for y in range(-250, -134, 4):
                corners = _on_cloth((-218 + 44 * tube, y)), _on_cloth((-180 + 44 * tube, y + 2.4))
                cv2.rectangle(cloth, *corners, CHIPS[tube // 2], cv2.FILLED)
        if self.printed_cards:
            for name, at in (("AS", self.point(2, 500)), ("JH", (-200.0, -40.0))):
                _stamp(cloth, self.design.face(Card.parse(name), round(CARD_LENGTH * _CLOTH_SCALE)), at, 0.85)
        return cloth

    def sprite(self, what: Card | Colour | None, pixels_a_millimetre: float) -> MatLike:
        if isinstance(what, Card) or what is None:
            picture = self.design.face(what) if what else self.design.back()
            zoom = CARD_LENGTH * pixels_a_millimetre / len(picture)
        else:
            picture = _chip(what) if self.chip_design is None else ChipDesign(self.chip_design).picture(what)
            zoom = CHIP_WIDTH * pixels_a_millimetre / len(picture)
        return cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)


def _on_cloth(point: Point) -> tuple[int, int]:
    x, y = (round((at - origin) * _CLOTH_SCALE) for at, origin in zip(point, _CLOTH_ORIGIN, strict=True))
    return x, y


def _ring(cloth: MatLike, centre: tuple[int, int], radius: float, colour: Colour, width: float) -> None:
    turns = np.linspace(0, math.tau, 360)
    points = np.stack([np.cos(turns), np.sin(turns)], axis=1) * radius * _CLOTH_SCALE + centre
    cv2.polylines(
        cloth, [(points * 16).astype(np.int32)], True, colour, round(width * _CLOTH_SCALE), cv2.LINE_AA, 4
    )


def _stamp(cloth: MatLike, picture: MatLike, at: Point, opacity: float) -> None:
    (x, y), (height, width) = _on_cloth(at), picture.shape[:2]
    place = cloth[y - height // 2 :, x - width // 2 :][:height, :width]
    alpha = picture[..., 3:] / 255 * opacity
    place[:] = place * (1 - alpha) + picture[..., :3] * alpha


def _lettering(cloth: MatLike, text: str, reach: float, size: float, colour: Colour) -> None:
    """Letters along the table's arc, upright for the players."""
    font = cv2.FONT_HERSHEY_TRIPLEX
    widths = [cv2.getTextSize(letter, font, size, 1)[0][0] + 2 for letter in text]
    along = -sum(widths) / 2
    for letter, width in zip(text, widths, strict=True):
        turn = (along + width / 2) / (reach * _CLOTH_SCALE)
        ink: MatLike = np.zeros((80, 80), np.uint8)
        cv2.putText(ink, letter, (40 - width // 2, 40), font, size, 255, 1, cv2.LINE_AA)
        ink = cv2.warpAffine(ink, cv2.getRotationMatrix2D((40, 40), math.degrees(turn), 1), (80, 80))
        picture = np.dstack([np.full((80, 80, 3), colour, np.uint8), ink])
        _stamp(cloth, picture, (reach * math.sin(turn), _ARC_Y + reach * math.cos(turn)), 1.0)
        along += width


def _chip(colour: Colour) -> MatLike:
    chip = np.zeros((160, 160, 4), np.uint8)
    chip[..., :3] = colour
    spots = (150, 70, 30, 255) if min(colour) > 200 else (235, 238, 240, 255)
    cv2.circle(chip, (80, 80), 78, (*colour, 255), cv2.FILLED, cv2.LINE_AA)
    for start in range(0, 360, 60):
        cv2.ellipse(chip, (80, 80), (78, 78), start, 0, 22, spots, cv2.FILLED, cv2.LINE_AA)
    cv2.circle(chip, (80, 80), 60, (*colour, 255), cv2.FILLED, cv2.LINE_AA)
    cv2.circle(chip, (80, 80), 44, (232, 236, 238, 255), cv2.FILLED, cv2.LINE_AA)
    value = ("5", "25", "100", "1", "10")[CHIPS.index(colour)]
    (width, height), _ = cv2.getTextSize(value, cv2.FONT_HERSHEY_DUPLEX, 1.2, 2)
    cv2.putText(
        chip, value, (80 - width // 2, 80 + height // 2), cv2.FONT_HERSHEY_DUPLEX, 1.2, (30, 30, 30, 255), 2
    )
    return chip
