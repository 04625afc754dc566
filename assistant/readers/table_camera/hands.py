"""The hands in one photograph of a finished round."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from statistics import fmean, median, multimode

import cv2
import numpy as np

from assistant.errors import BadInput
from assistant.readers.recognition import SeenCard
from assistant.readers.table_camera.layout import DEALER, MAX_BOXES, Layout, Point, middle
from assistant.readers.table_camera.tracks import Pose, is_whole, twist

Pile = list[SeenCard]

# How much two cards overlap, in square card lengths. A whole card is 0.7.
_TOUCHING = 0.06
_DEALT_ON = 0.12
_BESIDE = 1.1  # Card lengths between centres.


@dataclass(frozen=True, slots=True)
class Hands:
    """Each pile is in the order in which it was dealt, and a box's piles in the order of play."""

    dealer: Pile
    boxes: dict[int, list[Pile]]


def on_one_table(cards: Sequence[SeenCard]) -> list[SeenCard]:
    """Cards on a table are of one size. A lone corner of another size is a pip, or part of a picture."""
    cards = distinct(cards)
    whole = [card for card in cards if card.card and is_whole(card)]
    kept = list(whole)
    for card in sorted(cards, key=lambda card: -card.confidence):
        neighbours = sorted(whole, key=lambda other: math.dist(card.centre, other.centre))[:5] or [card]
        sized = 0.75 < card.index_height / median(other.index_height for other in neighbours) < 1.3
        apart = not any(_is_nudge(Pose.of(card), Pose.of(other)) for other in kept)
        plausible = card.suit_open or (sized and card.confidence > 0.25)
        if card.card and not is_whole(card) and apart and plausible:
            kept.append(card)
    return kept


def distinct(cards: Sequence[SeenCard]) -> list[SeenCard]:
    """Leaves out corners that failed to pair with the rest of their card."""
    kept: list[SeenCard] = []
    for seen in sorted(
        cards, key=lambda seen: (is_whole(seen), len(seen.indices), seen.confidence), reverse=True
    ):
        alike = [Pose.of(other) for other in kept if other.card == seen.card or not seen.sure]
        if rival := next((other for other in kept if _differs_only_in_suit(seen, other)), None):
            kept[kept.index(rival)] = replace(
                rival, sure=rival.sure and seen.confidence < 0.98 < rival.confidence
            )
        elif not any(pose.holds(seen.indices) or _is_nudge(pose, Pose.of(seen)) for pose in alike):
            kept.append(seen)
    return kept


def _differs_only_in_suit(seen: SeenCard, other: SeenCard) -> bool:
    """Of two cards in the very same place only one can show, so one pair of its corners was misread."""
    alike = seen.card and other.card and seen.card != other.card and seen.card.rank == other.card.rank
    return bool(alike) and Pose.of(other).distance(Pose.of(seen)) < 0.12


def _is_nudge(one: Pose, other: Pose) -> bool:
    return one.distance(other) < 0.2 and twist(one.angle, other.angle) < 30


def hands_by_layout(cards: Sequence[SeenCard], layout: Layout) -> Hands:
    within = _by_area(cards, layout)
    if not within[DEALER]:
        raise BadInput("no card was found in the dealer's area")
    hub = middle(layout.dealer)
    boxes = {}
    for box in sorted(layout.boxes):
        piles = sorted(_piles(within[box]), key=lambda pile: np.dot(_middle(pile), layout.rightward(box)))
        if piles:
            boxes[box] = [_players_order(pile, hub) for pile in piles]
    players = middle(tuple(middle(polygon) for polygon in layout.boxes.values()))
    return Hands(_dealers_order(within[DEALER], players), boxes)


def hands_by_grouping(cards: Sequence[SeenCard]) -> Hands:
    """With no layout, every pile but the dealer's is a box."""
    piles = _piles(cards)
    if not 2 <= len(piles) <= MAX_BOXES + 1:
        raise BadInput(f"a round has 2 to {MAX_BOXES + 1} groups of cards, and this shows {len(piles)}")
    dealer = _dealers(piles)
    piles.remove(dealer)
    hub, players = _middle(dealer), middle(tuple(map(_middle, piles)))
    ahead = complex(*players) - complex(*hub)
    piles.sort(key=lambda pile: np.angle((complex(*_middle(pile)) - complex(*hub)) / ahead))
    boxes = {box: [_players_order(pile, hub)] for box, pile in enumerate(piles, 1)}
    return Hands(_dealers_order(dealer, players), boxes)


def _by_area(cards: Sequence[SeenCard], layout: Layout) -> dict[int, Pile]:
    """Overlapping cards stay together, even where some of them lie over a line or outside every area."""
    length = _card_length(cards)
    hands = [hand for pile in _overlapping(cards, length) for hand in _hands_in(pile, layout, length)]
    area_of = {card: _area_of(hand, layout) for hand in hands for card in hand}
    for card in [hand[0] for hand in hands if len(hand) == 1 and area_of[hand[0]] != DEALER]:
        # No player's finished hand has just one card, so this one was laid beside its hand.
        beside = [other for hand in hands if len(hand) > 1 for other in hand if _near(card, other, length)]
        if beside:
            area_of[card] = area_of[_nearest(card, beside)]
    within: dict[int, Pile] = {area: [] for area in layout.areas}
    for pile in _piles(cards):
        inside = {card: area for card in pile if (area := area_of[card]) is not None}
        for card in pile if inside else ():
            within[inside[_nearest(card, inside)]].append(card)
    return within


def _area_of(hand: Pile, layout: Layout) -> int | None:
    """The area that holds most of a hand. A hand drifts as it grows, so its first two cards count twice."""
    areas = [layout.area_at(card.centre) for card in _players_order(hand, middle(layout.dealer))]
    if areas.count(DEALER) * 2 > len(areas):
        return DEALER
    return next(iter(multimode(area for area in areas[:2] + areas if area is not None)), None)


def _hands_in(pile: Pile, layout: Layout, length: float) -> list[Pile]:
    """A pile is one hand, unless it is the hands of different areas with only their edges touching."""
    firm = _joined(pile, lambda one, other: _overlap(one, other, length) > _DEALT_ON)
    areas = {_area_of(part, layout) for part in firm}
    return firm if len(areas) == len(firm) and min(map(len, firm)) > 1 and None not in areas else [pile]


def _piles(cards: Sequence[SeenCard]) -> list[Pile]:
    """Cards that overlap are a pile. A lone card joins its neighbour: no finished hand has just one."""
    length = _card_length(cards)
    piles = _overlapping(cards, length)
    alone = [pile[0] for pile in piles if len(pile) == 1]

    def together(one: SeenCard, other: SeenCard) -> bool:
        if one in alone or other in alone:
            return _near(one, other, length)
        return any(one in pile and other in pile for pile in piles)

    return _joined(cards, together)


def _overlapping(cards: Sequence[SeenCard], length: float) -> list[Pile]:
    return _joined(cards, lambda one, other: _overlap(one, other, length) > _TOUCHING)


def _joined(cards: Sequence[SeenCard], together: Callable[[SeenCard, SeenCard], bool]) -> list[Pile]:
    piles: list[Pile] = []
    for card in cards:
        met = [pile for pile in piles if any(together(card, other) for other in pile)]
        piles = [pile for pile in piles if pile not in met] + [[*chain(*met), card]]
    return piles


def _card_length(cards: Sequence[SeenCard]) -> float:
    return median(Pose.of(card).length for card in cards) if cards else 0


def _near(one: SeenCard, other: SeenCard, length: float) -> bool:
    return math.dist(one.centre, other.centre) < _BESIDE * length


def _nearest(card: SeenCard, others: Iterable[SeenCard]) -> SeenCard:
    return min(others, key=lambda other: math.dist(card.centre, other.centre))


def _overlap(one: SeenCard, other: SeenCard, length: float) -> float:
    first, second = (
        Pose(card.centre, card.angle, length).outline().astype(np.float32) for card in (one, other)
    )
    return float(cv2.intersectConvexConvex(first, second)[0] / length**2)


def _dealers(piles: Sequence[Pile]) -> Pile:
    """Players' cards point at the dealer. Where that tells nothing, the dealer is at the top."""
    top = min(piles, key=lambda pile: _middle(pile)[1])

    def misfit(hub: Pile) -> float:
        x, y = _middle(hub)
        aims = (
            abs(
                math.sin(
                    math.atan2(x - pile[0].centre[0], pile[0].centre[1] - y) - math.radians(pile[0].angle)
                )
            )
            for pile in piles
            if pile is not hub
        )
        return fmean(aims) - 0.25 * (hub is top)

    return min(piles, key=misfit) if len(piles) > 2 else top


def _players_order(pile: Pile, hub: Point) -> Pile:
    """A hand grows along its cards, towards the dealer."""
    inwards = np.subtract(hub, _middle(pile))
    axes = [np.array([math.sin(turn), -math.cos(turn)]) for turn in np.radians([card.angle for card in pile])]
    return _towards(pile, np.sum([axis * np.dot(axis, inwards) for axis in axes], axis=0))


def _dealers_order(pile: Pile, players: Point) -> Pile:
    """The dealer's cards run away from the players, or from the players' left to their right."""
    away = complex(*_middle(pile)) - complex(*players)
    way = away * (1 + 1j)
    return _towards(pile, np.array([way.real, way.imag]))


def _towards(pile: Pile, way: np.ndarray) -> Pile:
    centres = np.array([card.centre for card in pile])
    along = np.linalg.svd(centres - centres.mean(axis=0))[2][0]
    return sorted(pile, key=lambda card: np.dot(card.centre, along) * np.sign(np.dot(along, way)))


def _middle(pile: Pile) -> Point:
    return middle(tuple(card.centre for card in pile))
