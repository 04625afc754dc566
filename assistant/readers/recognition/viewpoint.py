"""Reading a picture from a camera that nothing is known about: it may be mirrored, or very low.

The networks know neither. So where a reading leaves signs of one, the picture is put right and read again,
and that reading is kept if it is clearly the better.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2

from assistant.readers.recognition.crops import Array
from assistant.readers.recognition.recognizer import Recognizer
from assistant.readers.recognition.seen import SeenCard

_SQUASHES = 0.55, 0.35
_CLEARLY_BETTER = 1.15
_LEAST_GAIN = 0.5  # Half of a clear index.


@dataclass(frozen=True, slots=True)
class Reading:
    cards: list[SeenCard]  # Placed in the picture as it was given.
    mirrored: bool = False


def read_photograph(recognizer: Recognizer, picture: Array) -> Reading:
    cards = recognizer.cards(picture)
    if unmirrored := cards_if_mirrored(recognizer, picture, cards):
        cards, picture = unmirrored, cv2.flip(picture, 1)
    for squash in _SQUASHES:
        if _leaves_doubt(cards) and _is_better(other := recognizer.cards(picture, squash=squash), cards):
            cards = other
    if unmirrored:
        return Reading([seen.mirrored(picture.shape[1]) for seen in cards], mirrored=True)
    return Reading(cards)


def cards_if_mirrored(recognizer: Recognizer, picture: Array, as_given: Sequence[SeenCard]) -> list[SeenCard]:
    """The cards of the picture's mirror image if that is the right way round, and otherwise none."""
    if not _leaves_doubt(as_given) and all(index.is_left for seen in as_given for index in seen.indices):
        return []
    cards = recognizer.cards(cv2.flip(picture, 1))
    return cards if _is_better(cards, as_given) else []


def _leaves_doubt(cards: Sequence[SeenCard]) -> bool:
    return not cards or not all(seen.sure for seen in cards)


def _is_better(cards: Sequence[SeenCard], than: Sequence[SeenCard]) -> bool:
    clarity, to_beat = (sum(map(_clarity, each)) for each in (cards, than))
    return clarity > max(_CLEARLY_BETTER * to_beat, to_beat + _LEAST_GAIN)


def _clarity(seen: SeenCard) -> float:
    """About how many of its indices are beyond doubt. Two at the right and none at the left is a mirror."""
    if len(seen.indices) > 1 and not any(index.is_left for index in seen.indices):
        return 0
    return sum(index.confidence**8 for index in seen.indices)
