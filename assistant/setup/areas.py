"""From a card on each box and one on the dealer's spot to the areas of a layout.

The cards are all of one size, so the camera's tilt is the one that makes them so. The areas are drawn on the
table as it would look from straight above, in card lengths, and then taken back into the picture. Seen from
above, the dealer's left comes first going clockwise, however the camera is turned.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from statistics import median

import cv2
import numpy as np

from assistant.readers.recognition import SeenCard
from assistant.readers.recognition.crops import Array
from assistant.readers.table_camera.layout import DEALER, Polygon
from assistant.readers.table_camera.tracks import Pose, is_whole
from assistant.setup.borders import around_hands, shared, size_of

FOCAL_LENGTH = 0.9  # In picture widths: a usual lens. Being far off only bends the areas a little.

# In card lengths.
OUTWARD = 1.0  # How far a box reaches from its card towards the player,
INWARD = 3.4, 2.4  # and towards the dealer: at most, and at least.
WIDEST_HALF = 2.4
DEALER_HALF_DEPTH = 0.85
DEALER_HALF_WIDTH = 4.4, 1.5
HUB_BEHIND_DEALER = 2.5
MARGIN = 1.1  # An area has room for each card that was found, at this many times its size.
ONE_HAND = 0.75  # Cards nearer than this overlap.
ONE_BOX = 1.05  # Cards nearer than this are a hand, or a split pair.

_PLAINLY_THERE = 0.9
_MOST_GROWTH = 1.9  # From the middling card to the nearest or furthest, under an oblique camera.


def plain_cards(seen: Sequence[SeenCard]) -> list[SeenCard]:
    """What is plainly a card, and of a size with the others."""
    cards = [card for card in seen if is_whole(card) or card.indices[0].presence > _PLAINLY_THERE]
    usual = median([card.index_height for card in [*filter(is_whole, cards)] or cards] or [1])
    return [card for card in cards if 1 / _MOST_GROWTH < card.index_height / usual < _MOST_GROWTH]


def length_of(card: SeenCard) -> float:
    """Opposite indices are about as far apart as a card is long."""
    return 2 * math.dist(card.indices[0].position, card.centre)


def piles(cards: Sequence[SeenCard], within: float = ONE_BOX) -> list[list[SeenCard]]:
    """The cards, with those that lie within so many card lengths of one another together."""
    found: list[list[SeenCard]] = []
    for card in cards:
        reach = within * length_of(card)
        joined = [pile for pile in found if any(math.dist(card.centre, on.centre) < reach for on in pile)]
        found = [pile for pile in found if pile not in joined]
        found.append([card, *(on for pile in joined for on in pile)])
    return found


def propose(laid: Sequence[Sequence[SeenCard]], size: tuple[int, int]) -> dict[int, Polygon]:
    """Areas by number, for two piles or more."""
    flatten = flattening([card for pile in laid for card in pile], size)
    spots = [through(flatten, [card.centre for card in pile]) for pile in laid]
    axes = np.array([axis_of(pile[0], flatten) for pile in laid])
    middles = np.array([pile.mean(axis=0) for pile in spots])
    chosen = min(range(len(laid)), key=lambda n: _misfit_as_dealer(n, middles, axes))
    dealer = middles[chosen]
    # A whole hand stands for one card in line with its middle, and as far out as its first.
    reaches = np.array([[np.linalg.norm(pile - dealer, axis=1).max()] for pile in spots])
    firsts = dealer + unit(middles - dealer) * reaches
    others = [n for n in range(len(laid)) if n != chosen]
    hub = _hub(dealer, firsts[others])
    forward = unit(unit(firsts[others] - hub).mean(axis=0))
    others.sort(key=lambda n: bearings_of(firsts[n], hub, forward).item())
    hands = [np.concatenate([_outline(card, flatten) for card in laid[n]]) for n in (chosen, *others)]
    areas = around_hands(plain_areas(dealer, firsts[others], hub, forward), hands)
    back = np.linalg.inv(flatten)
    return {number: clipped(through(back, corners), size) for number, corners in enumerate(areas, DEALER)}


def through(homography: Array, points: Sequence[Sequence[float]] | Array) -> Array:
    return np.asarray(cv2.perspectiveTransform(np.array([points], float), homography)[0])


def flattening(cards: Sequence[SeenCard], size: tuple[int, int]) -> Array:
    """From the picture to the table seen from above."""
    whole = [card for card in cards if is_whole(card)]
    ends = [at for card in whole or cards for at in (card.indices[0].position, card.centre)]

    def lengths(homography: Array) -> Array:
        flat = through(homography, ends)
        return np.asarray(2 * np.linalg.norm(flat[::2] - flat[1::2], axis=1))

    def unevenness(pose: tuple[int, int]) -> float:
        sizes = np.log(lengths(_levelling(*pose, size)))
        return float(np.abs(sizes - np.median(sizes)).mean() + 0.0003 * pose[0])

    poses = product(range(0, 55, 5) if len(whole) >= 4 else [0], range(0, 360, 15))
    level = _levelling(*min(poses, key=unevenness), size)
    return np.asarray(np.diag([1, 1, np.median(lengths(level))]) @ level)


def _levelling(tilt: float, bearing: float, size: tuple[int, int]) -> Array:
    focal, towards = FOCAL_LENGTH * max(size), math.radians(bearing)
    rays = np.array([[1, 0, -size[0] / 2], [0, 1, -size[1] / 2], [0, 0, focal]])
    turn = math.radians(tilt) * np.array([math.cos(towards), math.sin(towards), 0])
    return np.asarray(cv2.Rodrigues(turn)[0] @ rays)


def axis_of(card: SeenCard, flatten: Array) -> Array:
    angle = math.radians(card.angle)
    start, end = through(flatten, np.add(card.centre, [(0, 0), (-math.sin(angle), math.cos(angle))]))
    return unit(end - start)


def _outline(card: SeenCard, flatten: Array) -> Array:
    """Its corners on the table, with a margin."""
    along = axis_of(card, flatten)
    length = MARGIN * Pose.of(card).length / length_of(card)
    corners = Pose((0, 0), 0, length).outline() @ np.array([(along[1], -along[0]), along])
    return np.asarray(through(flatten, [card.centre]) + corners)


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9))


def bearings_of(points: Array, hub: Array, forward: Array) -> Array:
    """Radians from `forward`, rising to the dealer's right."""
    x, y = (points - hub).T
    return np.asarray(np.arctan2(forward[0] * y - forward[1] * x, forward[0] * x + forward[1] * y))


def _misfit_as_dealer(candidate: int, spots: Array, axes: Array) -> float:
    """Boxes stand in a short row, well away from the dealer, and their cards point at the dealer."""
    dealer, boxes = spots[candidate], np.delete(spots, candidate, axis=0)
    row = boxes[np.argsort(bearings_of(boxes, dealer, unit(boxes.mean(axis=0) - dealer)))]
    steps, reaches = np.linalg.norm(np.diff(row, axis=0), axis=1), np.linalg.norm(boxes - dealer, axis=1)
    along = np.abs((unit(boxes - dealer) * np.delete(axes, candidate, axis=0)).sum(axis=1))
    askew = np.arccos(along.clip(0, 1)).mean()
    # The fewer the boxes, the less their row says. Two cards alone say nothing: most dealers are at the top.
    gaps = min(1, len(steps) / 4) * steps.max(initial=0) / reaches.min()
    return float(gaps + reaches.std() / reaches.mean() + askew if len(steps) else dealer[1])


def centre_of_arc(points: Array) -> Array:
    terms = np.c_[2 * points, np.ones(len(points))]
    return np.asarray(np.linalg.lstsq(terms, (points**2).sum(axis=1))[0][:2])


def _hub(dealer: Array, boxes: Array) -> Array:
    """The middle of the arc that the boxes stand on."""
    forward = unit(boxes.mean(axis=0) - dealer)
    if len(boxes) >= 4:
        centre = centre_of_arc(boxes)
        if (dealer - centre) @ forward > -1 and math.dist(dealer, centre) < 12:
            return centre
    return np.asarray(dealer - HUB_BEHIND_DEALER * forward)


def plain_areas(dealer: Array, boxes: Array, hub: Array, forward: Array) -> list[Array]:
    """The dealer's area and then the boxes. They give way to it, and then it gives way to them."""
    sizes = [(inward, DEALER_HALF_WIDTH[0]) for inward in np.linspace(*INWARD, 11)]
    sizes += [(INWARD[1], half_width) for half_width in np.linspace(*DEALER_HALF_WIDTH, 15)]
    for inward, half_width in sizes:
        strip = _strip(dealer, hub, forward, half_width)
        room = np.linalg.norm(boxes - dealer, axis=1).min() - DEALER_HALF_DEPTH
        wedges = list(_wedges(boxes, hub, forward, min(inward, max(0.5, room - 0.3))))
        if not any(size_of(shared(strip, wedge)) > 0.01 for wedge in wedges):
            break
    return [strip, *wedges]


def _strip(dealer: Array, hub: Array, forward: Array, half_width: float) -> Array:
    """The dealer's cards go in a row across the middle of the table, to either side of the first."""
    across = np.array([-forward[1], forward[0]])
    off_centre = float((hub - dealer) @ across)
    middle = dealer + across * np.clip(off_centre, 1 - half_width, half_width - 1)
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (half_width, DEALER_HALF_DEPTH)
    return np.asarray(middle + corners @ np.array([across, forward]))


def _wedges(boxes: Array, hub: Array, forward: Array, inward: float) -> Iterator[Array]:
    bearings, reaches = bearings_of(boxes, hub, forward), np.linalg.norm(boxes - hub, axis=1)
    reach, across = float(np.median(reaches)), np.array([-forward[1], forward[0]])
    halves = np.minimum(np.diff(bearings) / 2, WIDEST_HALF / reach)
    end = np.median(halves) if len(halves) else WIDEST_HALF / reach
    sides = np.r_[end, halves, end]
    outer = (reaches.max() + OUTWARD) / math.cos(min(end, 0.5))
    inner = max(0.1, min(reach - inward, reaches.min() - 0.5))
    for number, bearing in enumerate(bearings):
        left, right = bearing - sides[number], bearing + sides[number + 1]
        corners = (left, inner), (right, inner), (right, outer), (left, outer)
        yield np.array([hub + far * (math.cos(at) * forward + math.sin(at) * across) for at, far in corners])


def clipped(corners: Array, size: tuple[int, int]) -> Polygon:
    inside = shared(corners, np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size)
    kept = inside if size_of(inside) > 0 else corners.clip(0, size)
    return tuple(dict.fromkeys((round(x), round(y)) for x, y in kept.tolist()))
