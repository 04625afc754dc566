"""What the way that cards lie says about a hand: whose a card is, and whether it doubles or was split."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum

from assistant.cards import Card
from assistant.readers.table_camera.sightings import Spot


class Certainty(Enum):
    NO = "no"
    PERHAPS = "perhaps"
    YES = "yes"


@dataclass(eq=False)
class TrackedCard:
    """A card that the camera has seen."""

    spot: Spot
    landed: Spot
    card: Card | None = field(repr=False)
    face_down: bool = False
    input: int | None = None  # The game's card that it is; None for print, or a card that was never dealt.
    gone: bool = False
    found: bool = False  # It lay there when the camera began to watch, so it may have been moved before.


def sideways(spot: Spot, first: TrackedCard) -> Certainty:
    turn = abs((spot.angle - first.spot.angle + 90) % 180 - 90)
    return Certainty.YES if turn > 55 else Certainty.PERHAPS if turn > 30 else Certainty.NO


def parted(first: TrackedCard, second: TrackedCard) -> Certainty:
    """Whether two cards were moved to lie side by side. A card is 0.71 of its length wide."""
    gap = abs(first.spot.right - second.spot.right)
    widened = gap - abs(first.landed.right - second.landed.right)
    if first.gone or second.gone:
        return Certainty.PERHAPS
    if gap > 0.62 and widened > 0.25:
        return Certainty.YES
    return (
        Certainty.PERHAPS
        if gap > 0.45 and (widened > 0.15 or (first.found and second.found))
        else Certainty.NO
    )


def nearest_hands(spot: Spot, hands: Mapping[int, Sequence[TrackedCard]]) -> list[int]:
    """The hand that a card has joined; or two, if it lies between them. Hands grow towards the dealer."""
    distances = sorted(
        (
            min(abs(spot.right - card.spot.right) + 0.3 * abs(spot.near - card.spot.near) for card in cards),
            hand,
        )
        for hand, cards in hands.items()
        if cards
    )
    return [hand for distance, hand in distances[:2] if distance < min(0.7, distances[0][0] + 0.15)]
