"""What the recogniser reports: corner indices, and the physical cards that they belong to.

Positions are pixels of the picture that was read. Angles are degrees, clockwise on screen, 0 when upright.
"""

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

    @property
    def joker(self) -> bool:
        return self.card is None

    def shifted(self, dx: float, dy: float) -> "CornerIndex":
        return replace(self, position=_moved(self.position, dx, dy), centre=_moved(self.centre, dx, dy))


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

    @property
    def joker(self) -> bool:
        return self.card is None

    def shifted(self, dx: float, dy: float) -> "SeenCard":
        indices = tuple(index.shifted(dx, dy) for index in self.indices)
        return replace(self, centre=_moved(self.centre, dx, dy), indices=indices)


def _moved(point: Point, dx: float, dy: float) -> Point:
    return point[0] + dx, point[1] + dy
