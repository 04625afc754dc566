"""One look at a betting spot: the stacks there, and whose hands."""

import math
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from assistant.readers.table_camera import thresholds
from assistant.readers.table_camera.change_map import Cells, ChangeMap, count, groups, grown, share, thick
from assistant.readers.table_camera.layout import Circle, Point
from assistant.readers.table_camera.spots.finder import CHIP_RADIUS, STRIDE, StackFinder
from assistant.readers.video.pixels import Pixels
from assistant.readers.video.watcher import Image

HALF_A_CHIP = math.pi * (CHIP_RADIUS / STRIDE) ** 2 / 2  # In the finder's cells.


class Hands(NamedTuple):
    cover: Cells  # All that they hide.
    dealers: Cells  # The parts that move, since a hand at rest brings and takes nothing.
    players: Cells


class Patch:
    """The part of a frame round a spot, at the size that the finder knows. Points are the frame's."""

    def __init__(
        self, spot: Circle, chip_radius: float, towards_dealer: Point, change_map: ChangeMap
    ) -> None:
        self.spot, self.chip_radius = spot, chip_radius
        self.reach = spot.radius + thresholds.BESIDE_THE_SPOT * chip_radius
        self._zoom = CHIP_RADIUS / chip_radius
        self._side = 2 * STRIDE * math.ceil((self.reach + 1.5 * chip_radius) * self._zoom / STRIDE)
        self.width = round(self._side / self._zoom)
        self._corner = np.subtract(spot.centre, self.width / 2).round()
        down, across = (np.indices((self._side // STRIDE,) * 2) + 0.5) * STRIDE / self._zoom
        self._cells = np.dstack([across, down]) + self._corner
        self._nearness = (
            (self._cells - spot.centre) @ towards_dealer / self.reach / math.hypot(*towards_dealer)
        )
        self._beyond = ~self.cells_near(spot.centre, spot.radius + 1.5 * chip_radius)
        self._map = change_map
        columns, rows = (self._cells / change_map.cell).astype(int).transpose(2, 0, 1)
        height, width = change_map.inside.shape
        self._on_the_map = rows.clip(0, height - 1), columns.clip(0, width - 1)

    def cells_near(self, point: Point, distance: float) -> Cells:
        return np.asarray(np.linalg.norm(self._cells - point, axis=2) < distance)

    def look(self, frame: Pixels, finder: StackFinder) -> tuple[list[tuple[Point, float]], Hands]:
        left, top = self._corner.astype(int).tolist()
        cut = frame.square(left, top, self.width)
        self._picture = cv2.resize(cut, (self._side, self._side), interpolation=cv2.INTER_AREA)
        found = finder.find(self._picture, thresholds.STILL_A_STACK)
        tops = [
            (tuple(np.divide(top, self._zoom) + self._corner), likelihood) for top, likelihood in found.tops
        ]
        return tops, self._hands(found.cover)

    def _hands(self, cover: Cells) -> Hands:
        """An arm tells whose hand it is by the side from which it comes. One that lies across may be both."""
        hidden, dealers, players = (np.zeros_like(cover) for _ in range(3))
        moves = ~self.still(thresholds.HAND_RESTS)
        # The padded rail looks like a sleeve, but it is always there.
        as_ever = self.bare & (self._shades() > thresholds.UNSHADED)
        on_the_felt = self._map.inside[self._on_the_map]
        for hand in groups(cover & ~(as_ever & on_the_felt), thresholds.LEAST_HAND):
            if count(hand & on_the_felt) < thresholds.LEAST_HAND:
                continue
            moving = hand & grown(thick(hand & moves, 2), 3)
            is_dealers, is_players = sides = self._sides(hand)
            if all(sides) and any(moving_sides := self._sides(moving)):
                is_dealers, is_players = moving_sides  # One may rest, and the other have come up against it.
            hidden |= hand & any(sides)
            dealers |= moving & is_dealers
            players |= moving & is_players
        return Hands(hidden, dealers, players)

    def _sides(self, hand: Cells) -> tuple[bool, bool]:
        """Whether it reaches in from the dealer's side, and from the rail."""
        arm = self._nearness[hand & self._beyond]
        return count(arm > 0.4) > 1 or bool(arm.sum() > 0), count(arm < -0.4) > 1 or bool(arm.sum() < 0)

    @property
    def bare(self) -> Cells:
        return np.asarray(self._map.bare[self._on_the_map])

    @property
    def _hidden(self) -> Cells:
        """Plain felt never is, though a resting hand of nearly its colour may have been learnt there."""
        return np.asarray(~(self.bare | self._map.plain[self._on_the_map]))

    @property
    def levels(self) -> Image:
        return np.asarray(self._map.now[self._on_the_map], np.int16)

    def still(self, seconds: float) -> Cells:
        return np.asarray(self._map.moved_at[self._on_the_map] <= self._map.at - seconds)

    def _shades(self) -> Image:
        now, empty = (picture[self._on_the_map].sum(axis=2) for picture in (self._map.now, self._map.empty))
        return np.asarray((now + 1) / (empty + 1))

    def hides_the_felt(self, point: Point) -> bool:
        return share(self._hidden, self.cells_near(point, 0.9 * self.chip_radius)) > 0.6

    def stands_alone(self, point: Point, others: Cells) -> bool:
        """Something hides the felt there, and felt shows round it, as it does not round part of a card."""
        around = self.cells_near(point, 1.7 * self.chip_radius) & ~self.cells_near(
            point, 1.2 * self.chip_radius
        )
        return self.hides_the_felt(point) and share(self.bare, around & ~others) > 0.6

    def hides_the_print(self) -> bool:
        """The spot's ring shows through a shadow, but not through a hand of the felt's own colour."""
        near = self.cells_near(self.spot.centre, 1.25 * self.spot.radius)
        now, empty = (
            picture[self._on_the_map][near].sum(axis=1) for picture in (self._map.now, self._map.empty)
        )
        now, empty = ((levels + 1) / np.median(levels + 1) - 1 for levels in (now, empty))
        printed = np.abs(empty) > thresholds.PRINT
        return count(printed) > HALF_A_CHIP and share(now * empty < 0.3 * empty**2, printed) > 0.5

    def touches(self, point: Point, on_the_map: Cells) -> bool:
        return bool((on_the_map[self._on_the_map] & self.cells_near(point, 0.9 * self.chip_radius)).any())

    def other_things(self, stacks: Cells, watched: Cells) -> list[Point | None]:
        """The middle of each thing of a chip's size, and None for a larger one over what is watched.

        The finder may miss a plain chip, and a dark one of the felt's own colour looks like a small shadow.
        """
        change_map, here, shades = self._map, self._on_the_map, self._shades()
        hidden, dark = self._hidden, shades < thresholds.UNSHADED * np.median(shades)
        cards = change_map.paper[here] & ~self.cells_near(self.spot.centre, 0.7 * self.spot.radius)
        is_felt = watched | (self._nearness > -0.25)  # A piece of the rail may pass for a chip.
        things: list[Point | None] = []
        for thing in groups(
            thick((hidden | dark) & change_map.inside[here] & ~(stacks | cards), 3), HALF_A_CHIP
        ):
            x, y = self._cells[thing].mean(axis=0).tolist()
            is_small = not (thing & ~self.cells_near((x, y), 1.4 * self.chip_radius)).any()
            if is_small and share(is_felt, thing) > 0.5:
                things.append((x, y))
            elif not is_small and count(thing & watched & hidden) >= HALF_A_CHIP:
                things.append(None)
        return things

    def colours(self, top: Point) -> Image:
        """Those of a top chip's rings, so that turning it changes nothing."""
        x, y = (np.subtract(top, self._corner) * self._zoom - 0.5).tolist()
        side = 2 * CHIP_RADIUS + 1
        chip = cv2.getRectSubPix(self._picture, (side, side), (x, y))
        radii = np.hypot(*(np.indices((side, side)) - CHIP_RADIUS)) / CHIP_RADIUS
        rings = pairwise(thresholds.CHIP_RINGS)
        return np.array([chip[(radii >= inner) & (radii < outer)].mean(axis=0) for inner, outer in rings])
