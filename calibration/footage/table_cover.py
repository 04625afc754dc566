"""Hands that come to rest on cards, and an account of which cards they have let the camera see."""

import math
from collections.abc import Iterable, Sequence
from random import Random

from assistant.cards import Card
from assistant.readers.table_camera.layout import Point
from calibration.footage.table_film import Arm, Moment
from calibration.footage.table_scene import Colour, Piece, between

_INDICES = ((-21.0, -30.0), (21.0, 30.0))  # From the middle of a card that lies straight.
_HALF_CARD = 32.0, 44.0
_INDEX_RADIUS, _CARD_RADIUS = 15.0, 54.0
_REACH, _REACH_SECONDS = 300.0, 0.35


class RestingHand:
    """Now and then it reaches for a card, and lies on it or against it for some seconds."""

    def __init__(self, share_of_time: float, sleeve: Colour, skin: Colour, random: Random) -> None:
        self._share, self._sleeve, self._skin, self._random = share_of_time, sleeve, skin, random
        self._card: Piece | None = None
        self._shoulder = self._fingers = (0.0, 0.0)
        self._reached = self._until = self._clock = 0.0

    def at(self, clock: float, within_reach: dict[Piece, Point]) -> list[Arm]:
        """`within_reach` has the cards that it may touch, each with the shoulder that it would come from."""
        if clock >= self._until and not self._reached and within_reach:
            self._choose(clock, within_reach)
        stays = clock < self._until and self._card in within_reach
        step, self._clock = (clock - self._clock) / _REACH_SECONDS, clock
        self._reached = min(1, max(0, self._reached + (step if stays else -step)))
        if not self._reached:
            return []
        short = _REACH * (1 - self._reached) + 1.5 * math.sin(2.3 * clock)  # No hand is quite still.
        fingers = between(self._fingers, self._shoulder, short / math.dist(self._fingers, self._shoulder))
        return [Arm(self._shoulder, fingers, self._sleeve, self._skin)]

    def _choose(self, clock: float, within_reach: dict[Piece, Point]) -> None:
        random = self._random
        self._until, self._card = clock + random.uniform(2, 8), None
        if random.random() < self._share:
            self._card, self._shoulder = random.choice(list(within_reach.items()))
            x, y = self._card.at
            on_top = x + random.uniform(-25, 25), y + random.uniform(-40, 25)
            beside = x + random.choice([-62, 62]), y + random.uniform(-30, 30)
            at_the_edge = between((x, y), self._shoulder, 34 / math.dist((x, y), self._shoulder))
            self._fingers = random.choice([on_top, beside, at_the_edge])


class ShownCards:
    """Which cards have lain still, with an index clear of arms and other cards, for some frames on end."""

    def __init__(self, frames: int) -> None:
        self._frames = frames
        self._runs: dict[Piece, int] = {}

    def watch(self, moment: Moment) -> None:
        runs = {piece: self._runs.get(piece, 0) for piece in moment.resting if isinstance(piece.what, Card)}
        self._runs = runs
        if unshown := self.unshown(runs):
            covers = [
                (start, stop, width / 2) for arm in moment.arms for start, stop, width, _ in arm.limbs()
            ]
            covers += [(piece.at, piece.at, _CARD_RADIUS) for piece in moment.carried]
            for piece in unshown:
                above = [other for other in runs if moment.resting.index(other) > moment.resting.index(piece)]
                runs[piece] = runs[piece] + 1 if _shows_an_index(piece, covers, above) else 0

    def unshown(self, pieces: Iterable[Piece]) -> list[Piece]:
        faces = (piece for piece in pieces if isinstance(piece.what, Card))
        return [piece for piece in faces if self._runs.get(piece, 0) < self._frames]


def _shows_an_index(
    card: Piece, covers: Sequence[tuple[Point, Point, float]], above: Sequence[Piece]
) -> bool:
    return any(
        all(_distance(index, start, stop) > radius + _INDEX_RADIUS for start, stop, radius in covers)
        and not any(_lies_on(other, index) for other in above)
        for index in map(card.point, _INDICES)
    )


def _lies_on(card: Piece, point: Point) -> bool:
    x, y = Piece(None, (0, 0), -card.angle).point((point[0] - card.at[0], point[1] - card.at[1]))
    return abs(x) < _HALF_CARD[0] and abs(y) < _HALF_CARD[1]


def _distance(point: Point, start: Point, stop: Point) -> float:
    """From a point to a stroke."""
    dx, dy = stop[0] - start[0], stop[1] - start[1]
    along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    return math.dist(point, between(start, stop, min(1, max(0, along))))
