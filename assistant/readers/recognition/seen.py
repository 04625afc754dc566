"""What the recogniser reports: corner indices, and the physical cards that they belong to.

Positions are pixels of the picture that was read. Angles are degrees, clockwise on screen, 0 when upright.
"""

import math
from dataclasses import dataclass, replace

from assistant.cards import Card

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class CornerIndex:
    """The rank and suit printed in one corner of a card."""

    card: Card | None  # None for a joker.
    sure: bool
    confidence: float
    position: Point  # Of the middle of the rank.
    centre: Point  # Of the card, as far as this one corner can tell.
    angle: float  # -180 to 180: the two ends of a card differ by half a turn.
    index_height: float  # Of the rank alone.
    presence: float  # The probability that this is an index at all.
    ranks: tuple[float, ...]  # Probabilities, in the order of RANKS.
    suits: tuple[float, ...]  # Probabilities, in the order of SUITS.
    suit_open: bool = (
        False  # The rank is plain, and the suit is covered or unclear: that of `card` is a guess.
    )

    @property
    def joker(self) -> bool:
        return self.card is None

    @property
    def is_left(self) -> bool:
        """It is in a left corner of its card, as are both indices of a card that has only two."""
        return self.offset_to(self.centre)[0] > 0

    @property
    def reach(self) -> float:
        return math.dist(self.position, self.centre)

    def offset_to(self, point: Point) -> Point:
        """How far to the right of this index, and how far below it, a point lies."""
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        dx, dy = point[0] - self.position[0], point[1] - self.position[1]
        return cos * dx + sin * dy, cos * dy - sin * dx

    def shifted(self, dx: float, dy: float) -> "CornerIndex":
        return replace(self, position=_moved(self.position, dx, dy), centre=_moved(self.centre, dx, dy))

    def mirrored(self, width: int) -> "CornerIndex":
        position, centre = _mirrored(self.position, width), _mirrored(self.centre, width)
        return replace(self, position=position, centre=centre, angle=-self.angle)

    def squashed(self, squash: float) -> "CornerIndex":
        """In a picture with that share of this one's height. A rank's size goes as the root of its area."""
        return replace(
            self,
            position=(self.position[0], self.position[1] * squash),
            centre=(self.centre[0], self.centre[1] * squash),
            index_height=self.index_height * math.sqrt(squash),
        )


@dataclass(frozen=True, slots=True)
class SeenCard:
    """One physical card, however many of its corners show."""

    card: Card | None  # None for a joker.
    sure: bool
    confidence: float
    centre: Point
    angle: float  # -90 to 90: a card looks the same from both ends.
    index_height: float
    indices: tuple[CornerIndex, ...]
    suit_open: bool = False  # Only its rank was read: the suit of `card` is a guess, and it is not `sure`.

    @property
    def face(self) -> str:
        """As much as was read of it: `KH`, `K*` or `joker`."""
        return f"{self.card.rank}*" if self.card and self.suit_open else str(self.card or "joker")

    @property
    def joker(self) -> bool:
        return self.card is None

    def shifted(self, dx: float, dy: float) -> "SeenCard":
        indices = tuple(index.shifted(dx, dy) for index in self.indices)
        return replace(self, centre=_moved(self.centre, dx, dy), indices=indices)

    def mirrored(self, width: int) -> "SeenCard":
        indices = tuple(index.mirrored(width) for index in self.indices)
        return replace(self, centre=_mirrored(self.centre, width), angle=-self.angle, indices=indices)

    def squashed(self, squash: float) -> "SeenCard":
        return replace(
            self,
            centre=(self.centre[0], self.centre[1] * squash),
            index_height=self.index_height * math.sqrt(squash),
            indices=tuple(index.squashed(squash) for index in self.indices),
        )


def _moved(point: Point, dx: float, dy: float) -> Point:
    return point[0] + dx, point[1] + dy


def _mirrored(point: Point, width: int) -> Point:
    return width - 1 - point[0], point[1]
