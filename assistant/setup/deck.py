"""A picture of a house's cards, cut into one picture a card, each with the name that it probably has."""

import math
from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np

from assistant.cards import RANKS, Card
from assistant.readers.recognition import SeenCard
from assistant.readers.video.watcher import Image
from assistant.setup.areas import length_of, piles

LONGEST_CARD = 300  # Pixels. The reader learns no more from a larger one.

_FRAME = 1.0, 1.3  # The cut-out's width and height, in card lengths.
_OVERLAPPING = 0.5


def lying_apart(cards: Sequence[SeenCard]) -> tuple[list[SeenCard], int]:
    """Also counts those left out: a cut-out of overlapping cards could teach one under the other's name."""
    apart, overlapping = [], 0
    for pile in piles(cards, _OVERLAPPING):
        if len(pile) == 1 or _is_one_card(pile):
            apart.append(max(pile, key=lambda card: card.confidence))
        else:
            overlapping += len(pile)
    return apart, overlapping


def _is_one_card(pile: Sequence[SeenCard]) -> bool:
    """The two ends of a strange card may be read as different cards."""
    ends = [index for card in pile for index in card.indices]
    return len(ends) == 2 and abs((ends[0].angle - ends[1].angle) % 360 - 180) < 30


def in_reading_order(cards: Sequence[SeenCard]) -> list[SeenCard]:
    """Row by row, as the cards themselves stand. It may be backwards: a card has no top."""
    if not cards:
        return []
    angle = np.angle(sum(np.exp(2j * math.radians(card.angle)) for card in cards)) / 2
    cos, sin = math.cos(angle), math.sin(angle)

    def down(card: SeenCard) -> float:
        return cos * card.centre[1] - sin * card.centre[0]

    rows: list[list[SeenCard]] = []
    for card in sorted(cards, key=down):
        if not rows or down(card) - down(rows[-1][-1]) > length_of(card) / 2:
            rows.append([])
        rows[-1].append(card)
    return [card for row in rows for card in sorted(row, key=lambda c: cos * c.centre[0] + sin * c.centre[1])]


def names(read: Sequence[Card | None]) -> list[Card | None]:
    """Where whole suits were laid out in order, a card's place names it better than the reader does."""
    if len(read) % len(RANKS):
        return list(read)
    suits = (read[start : start + len(RANKS)] for start in range(0, len(read), len(RANKS)))
    return [card for suit in suits for card in _as_a_suit(suit)]


def _as_a_suit(read: Sequence[Card | None]) -> Sequence[Card | None]:
    ace_last = RANKS[1:] + RANKS[0]
    votes = Counter(
        (order, card.suit)
        for order in (RANKS, RANKS[::-1], ace_last, ace_last[::-1])
        for rank, card in zip(order, read, strict=True)
        if card and card.rank == rank
    )
    for (order, suit), agreeing in votes.most_common(1):
        if agreeing > len(RANKS) / 2:
            return [Card(rank, suit) for rank in order]
    return read


def cut_out(picture: Image, card: SeenCard, everything: Sequence[SeenCard]) -> Image:
    """The card upright, with its neighbours' indices painted over."""
    length = length_of(card)
    side = 2 * round(0.85 * length)
    near = cv2.getRectSubPix(picture, (side, side), card.centre)
    for other in everything:
        if math.dist(other.centre, card.centre) > _OVERLAPPING * length:
            for index in other.indices:
                x, y = (np.subtract(index.position, card.centre) + side / 2).round().astype(int).tolist()
                cv2.circle(near, (x, y), round(0.7 * index.index_height), (200, 200, 200), cv2.FILLED)
    zoom = min(1, LONGEST_CARD / length)
    near = cv2.resize(near, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    width, height = (round(share * length * zoom) for share in _FRAME)
    middle = (len(near) - 1) / 2
    upright = cv2.getRotationMatrix2D((middle, middle), card.angle, 1)
    upright[:, 2] = upright[:, 2] + np.array([width, height]) / 2 - middle
    return cv2.warpAffine(near, upright, (width, height), flags=cv2.INTER_CUBIC)
