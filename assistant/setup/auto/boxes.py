"""The row of boxes, played or not. Lengths are in card lengths, as seen from above.

Hands show the boxes that were played. The printed spots show the others too, and so give the numbers. Without
spots, the row is taken to be evenly spaced, and alike on both sides of the dealer.
"""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from assistant.readers.recognition.crops import Array
from assistant.readers.table_camera.layout import MAX_BOXES
from assistant.setup.areas import HUB_BEHIND_DEALER, bearings_of, centre_of_arc
from assistant.setup.auto.dealer import Dealer, Play, sideways
from assistant.setup.spots import BEYOND_THE_CARD, LEEWAY

PITCH = 1.55, 3.8  # From one box to the next: at least, and the most that is guessed at.

_FURTHEST_HUB = 12.0
_LOOSE_HAND = 2.0  # A lone card this near to a hand may be one of its own.
_OUT_OF_ROW = 1.5  # A hand that begins so far from the others' arc is no box's.
_OFF_THE_ARC = 0.3  # For a spot, which is printed exactly.
_LIKE_RADIUS = 0.17
_UNEVEN = 0.3  # Of the step between boxes.
_WIDEST_GUESS = math.radians(50)  # To either side of the dealer.
_MOST_RINGS = 36


class Row(NamedTuple):
    hub: Array
    firsts: Array  # Where each box's first card lies, from the dealer's left.
    spots: dict[int, Array]  # Rings, by their boxes' places in that list.
    is_guessed: bool


def find_row(play: Play, dealer: Dealer, rings: Array) -> Row | None:
    hub = _hub(play, dealer)
    played = _played(play, dealer, hub)
    if not 0 < len(played) <= MAX_BOXES:
        return None
    rows = (row for arc in _arcs(rings, dealer) if (row := _by_spots(arc, played, dealer)))
    return max(rows, key=lambda row: len(row.spots), default=None) or _by_spacing(played, dealer, hub)


def _hub(play: Play, dealer: Dealer) -> Array:
    """Where the hands point. One hand, or hands laid parallel, leave it at its usual place."""
    usual = play.at[dealer.own].mean(axis=0) - HUB_BEHIND_DEALER * dealer.forward
    across, at = play.axis[dealer.firsts][:, ::-1] * (1, -1), play.at[dealer.firsts]
    hub, pull = usual, 0.004 * len(at) * np.eye(2)
    for _ in range(4):
        weighted = across / (1 + ((at - hub) * across).sum(axis=1, keepdims=True) ** 2)
        hub = np.linalg.solve(
            weighted.T @ across + pull, weighted.T @ (at * across).sum(axis=1) + pull @ usual
        )
    return np.asarray(hub if math.dist(hub, usual) < _FURTHEST_HUB else usual)


def _played(play: Play, dealer: Dealer, hub: Array) -> Array:
    """Where hands begin. Split hands lie to either side of that, so those that lie alone count first."""
    at, still = play.at[dealer.firsts], play.still[dealer.firsts]
    is_a_hand = np.bincount(play.pile)[play.pile[dealer.firsts]] > 1
    reach = np.linalg.norm(at - hub, axis=1)
    usual = np.median(reach[is_a_hand] if is_a_hand.any() else reach)
    # Of some decks only a hand's top card is read. It stays, unlike one that is on its way to another box.
    distances = np.linalg.norm(at[:, None] - at, axis=2)
    is_a_hand |= ((distances < 0.3).sum(axis=1) >= 3) & (distances[:, is_a_hand] > _LOOSE_HAND).all(axis=1)
    bearings = bearings_of(at, hub, dealer.forward)
    apart = usual * np.abs(bearings[:, None] - bearings)
    left = np.abs(reach - usual) < _OUT_OF_ROW
    together = (apart < PITCH[0]) & (still[:, None] == still) & left
    is_alone = together.sum(axis=1) == 1
    found = []
    while (left & is_a_hand).any():
        near = (apart < 0.35) & left
        best = np.argmax((near @ np.where(is_alone, 1, 0.01)) * (left & is_a_hand))
        there = near[best] & is_alone if (near[best] & is_alone).any() else together[best] & left
        bearing = np.median(bearings[there])
        found.append(_point(hub, dealer.forward, bearing, np.percentile(reach[there], 75)))
        left &= usual * np.abs(bearings - bearing) > PITCH[0]
        left[best] = False
    return np.reshape(found, (-1, 2))


def _point(hub: Array, forward: Array, bearing: float, reach: float) -> Array:
    return np.asarray(hub + reach * (math.cos(bearing) * forward + math.sin(bearing) * sideways(forward)))


def _arcs(rings: Array, dealer: Dealer) -> Iterator[Array]:
    """Rings of one size that lie on one arc before the dealer."""
    rings = rings[(rings[:, :2] - dealer.at) @ dealer.forward > 0][:_MOST_RINGS]
    is_later_twin = np.tril(np.linalg.norm(rings[:, None, :2] - rings[:, :2], axis=2) < 0.5, -1)
    tried = set()
    for three in map(np.array, combinations(rings, 3)):
        centre = centre_of_arc(three[:, :2])
        off = np.abs(np.linalg.norm(rings[:, :2] - centre, axis=1) - math.dist(three[0, :2], centre))
        on = (off < _OFF_THE_ARC) & (np.abs(np.log(rings[:, 2] / np.median(three[:, 2]))) < _LIKE_RADIUS)
        on &= ~(is_later_twin & on).any(axis=1)
        if on.sum() >= 3 and on.tobytes() not in tried:
            tried.add(on.tobytes())
            yield rings[on]


def _by_spots(rings: Array, played: Array, dealer: Dealer) -> Row | None:
    """None unless the rings are evenly spaced, and each hand lies before one, or before a hidden one."""
    hub, forward = centre_of_arc(rings[:, :2]), dealer.forward
    if (dealer.at - hub) @ forward < -2 or math.dist(hub, dealer.at) > 2 * _FURTHEST_HUB:
        return None
    rings = rings[np.argsort(bearings_of(rings[:, :2], hub, forward))]
    printed, hands = bearings_of(rings[:, :2], hub, forward), bearings_of(played, hub, forward)
    radius, reaches = np.linalg.norm(rings[:, :2] - hub, axis=1).mean(), np.linalg.norm(played - hub, axis=1)
    gaps = np.diff(printed)
    is_too_few = len(rings) + len(played) < 5  # Any three lie on an arc, as one box's side bets do.
    if is_too_few or gaps.min() * np.median(reaches) < PITCH[0]:
        return None
    step = np.median(gaps[gaps < 1.5 * gaps.min()])
    places = np.r_[0, np.cumsum(np.round(gaps / step))]
    # Beyond the last ring, the row goes on by the same step.
    known = (
        np.r_[places[0] - 9, places, places[-1] + 9],
        np.r_[printed[0] - 9 * step, printed, printed[-1] + 9 * step],
    )
    taken = np.interp(hands, *known[::-1])
    first, last = int(min(0, *taken.round())), int(max(places[-1], *taken.round()))
    if (
        np.abs(gaps / step - np.diff(places)).max() > _UNEVEN
        or np.abs(taken - taken.round()).max() > _UNEVEN
        or abs(radius - np.median(reaches) - BEYOND_THE_CARD) > LEEWAY
        or last - first >= MAX_BOXES
    ):
        return None
    bearings = np.interp(np.arange(first, last + 1), *known)
    bearings[taken.round().astype(int) - first] = (
        hands  # The tilt is known roughly, so hands say more than spots.
    )
    is_lopsided = abs(bearings[0] + bearings[-1]) > 0.7 * step
    return Row(
        hub,
        np.array([_point(hub, forward, bearing, np.median(reaches)) for bearing in bearings]),
        {int(place) - first: ring for place, ring in zip(places, rings, strict=True)},
        bool(len(bearings) < MAX_BOXES and is_lopsided),
    )


def _by_spacing(played: Array, dealer: Dealer, hub: Array) -> Row:
    order = np.argsort(bearings_of(played, hub, dealer.forward))
    known, reaches = (
        bearings_of(played[order], hub, dealer.forward),
        np.linalg.norm(played[order] - hub, axis=1),
    )
    bearings = known if len(known) == 1 else _filled(known, float(np.median(reaches)))
    firsts = [_point(hub, dealer.forward, each, np.interp(each, known, reaches)) for each in bearings]
    return Row(hub, np.array(firsts), {}, len(played) < MAX_BOXES)


def _filled(known: Array, reach: float) -> Array:
    """With a box in each gap that has room for one, and as many more as make the row alike on both sides."""
    gaps = np.diff(known)
    for parts in range(math.ceil(gaps.min() * reach / PITCH[1]), MAX_BOXES):
        step = gaps.min() / parts
        steps = np.round(gaps / step)
        step = gaps.sum() / steps.sum()
        if step * reach < PITCH[0] or steps.sum() >= MAX_BOXES:
            break
        if np.abs(gaps / step - steps).max() < _UNEVEN:
            row = list(np.interp(np.arange(steps.sum() + 1), np.r_[0, np.cumsum(steps)], known))
            while len(row) < MAX_BOXES:
                beyond = row[0] - step if row[0] + row[-1] > 0 else row[-1] + step
                if abs(beyond) > max(_WIDEST_GUESS, max(-row[0], row[-1]) + step / 2):
                    break
                row = sorted([*row, beyond])
            return np.array(row)
    return known
