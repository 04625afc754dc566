"""What belongs to the table itself: cards that are only printed on it, and its picture when it is empty."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from assistant.readers.recognition import SeenCard
from assistant.readers.video.watcher import Image
from assistant.setup.areas import length_of, piles
from assistant.setup.auto.survey import Survey

LONGEST_ROUND = 300  # Seconds.

_SAME_PLACE = 0.2  # Card lengths.
_NOT_FELT = 40  # Levels from the felt's usual colour.


class Felt(NamedTuple):
    dealt: list[list[SeenCard]]  # The cards of each still, without the print.
    picture: Image  # As empty as the footage allows.
    is_empty: bool  # Otherwise a card that lay there throughout may show in it.


def separate(found: Survey, seconds: float) -> Felt:
    lasting = _lasting(found.lying)
    others = [_without(cards, lasting) for cards in found.lying]
    is_print = not lasting or seconds > LONGEST_ROUND or _was_swept(others)
    dealt = others if is_print else found.lying  # A clip may begin and end within one round.
    pictures = _in_one_light([view.picture for view in found.emptiest])
    cleared = [not _without(view.cards, lasting) for view in found.emptiest]
    usual = np.median(pictures[cleared] if any(cleared) else pictures, axis=0, overwrite_input=any(cleared))
    return Felt(dealt, _uncovered(usual.astype(np.uint8), pictures), is_print and any(cleared))


def _is_same(one: SeenCard, other: SeenCard) -> bool:
    return one.card == other.card and math.dist(one.centre, other.centre) < _SAME_PLACE * length_of(one)


def _without(cards: Sequence[SeenCard], printed: Sequence[SeenCard]) -> list[SeenCard]:
    return [card for card in cards if not any(_is_same(card, other) for other in printed)]


def _lasting(lying: Sequence[Sequence[SeenCard]]) -> list[SeenCard]:
    """Those that lie there at the start, at the end, and in half of the stills."""
    ends = max(1, len(lying) // 8)
    lasting: list[SeenCard] = []
    for cards in lying[:ends]:
        for card in _without(cards, lasting):
            seen = [any(_is_same(card, other) for other in still) for still in lying]
            if any(seen[-ends:]) and 2 * sum(seen) >= len(seen):
                lasting.append(card)
    return lasting


def _was_swept(lying: Sequence[Sequence[SeenCard]]) -> bool:
    """One hand may be cleared in mid-round, but several that all go have been swept."""
    laid = [len(piles(cards, within=2)) > 1 for cards in lying]
    return any(laid) and not all(lying[laid.index(True) :])


def _in_one_light(pictures: Sequence[Image]) -> Image:
    colours = np.array([np.median(picture[::9, ::9], axis=(0, 1)) + 1 for picture in pictures])
    gains = np.median(colours, axis=0) / colours
    return np.stack(
        [cv2.transform(picture, np.diag(gain)) for picture, gain in zip(pictures, gains, strict=True)]
    )


def _uncovered(usual: Image, pictures: Image) -> Image:
    """Stakes and hands may stay for most of the time. Where plain felt shows now and then, it is plain."""
    plain = np.full_like(usual, np.median(usual[::9, ::9], axis=(0, 1)))

    def strangeness(picture: Image) -> Image:
        blue, green, red = cv2.split(cv2.absdiff(picture, plain))
        return cv2.max(cv2.max(blue, green), red)

    before = strangeness(usual)
    uncovered, times = usual.copy(), np.zeros_like(before)
    for picture in pictures:
        is_plain = (strangeness(picture) < _NOT_FELT // 2) & (before > _NOT_FELT)
        times += is_plain
        cv2.copyTo(picture, (is_plain & (times > len(pictures) // 6)).view(np.uint8), uncovered)
    return uncovered
