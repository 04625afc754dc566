"""What the way that cards lie says about a hand: whose a card is, and whether it doubles or was split."""

from collections.abc import Mapping, Sequence
from enum import Enum

from assistant.readers.table_camera.sightings import Spot

SAME_PLACE = 0.3  # In card lengths, as are the numbers below.
FANNED = 0.9  # A hand's next card lies this near its last.


class Certainty(Enum):
    NO = "no"
    PERHAPS = "perhaps"
    YES = "yes"


def apart(one: Spot, other: Spot) -> float:
    return abs(one.right - other.right) + abs(one.near - other.near)


def sideways(spot: Spot, first: Spot) -> Certainty:
    turn = abs((spot.angle - first.angle + 90) % 180 - 90)
    return Certainty.YES if turn > 55 else Certainty.PERHAPS if turn > 30 else Certainty.NO


def abreast(one: Spot, other: Spot) -> float:
    return abs(one.right - other.right)


def level(one: Spot, other: Spot) -> bool:
    """Side by side, and not one beyond the other as a hand is fanned."""
    return abreast(one, other) > SAME_PLACE > 2.5 * abs(one.near - other.near)


def together(one: Spot, other: Spot) -> bool:
    """As the cards of one hand are."""
    return abreast(one, other) < SAME_PLACE


def parted(gap: float, narrowest: float, seen_landing: bool) -> Certainty:
    """Whether two cards were moved to lie side by side. A card is 0.71 of its length wide."""
    widened = gap - narrowest
    if gap > 0.62 and widened > 0.25:
        return Certainty.YES
    return Certainty.PERHAPS if gap > 0.45 and (widened > 0.15 or not seen_landing) else Certainty.NO


def nearest_hands(spot: Spot, hands: Mapping[int, Sequence[Spot]]) -> list[int]:
    """The hand that a card has joined; or two, if it lies between them. Hands grow towards the dealer."""
    distances = sorted(
        (min(abs(spot.right - other.right) + 0.3 * abs(spot.near - other.near) for other in spots), hand)
        for hand, spots in hands.items()
        if spots
    )
    return [hand for distance, hand in distances[:2] if distance < min(0.7, distances[0][0] + 0.15)]
