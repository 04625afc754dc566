"""Which of the places where cards lie is the dealer's. Lengths are in card lengths, as seen from above.

Each place is tried. The right one explains most cards: its own lie side by side, the other hands lie
before it and point at it, none of those has just one card once it has two, and nothing lies behind it.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from assistant.readers.recognition import SeenCard
from assistant.readers.recognition.crops import Array
from assistant.setup.areas import ONE_HAND, axis_of, piles, through, unit

_ROW_DEPTH = -2.0, 0.9  # How far behind and before the dealer's first card the others may lie,
_ROW_GAP = 2.4  # and how far apart.
_REACH = 1.8, 13.0  # From the dealer's cards to a box's first.
_IN_LINE = math.cos(math.radians(35))
_STACKED = 0.3  # What a still counts for, if the dealer's cards lie as a player's would.
_LEFT_ALONE = 0.25  # The same for a player's lone card once the dealer has two: one may be unread.
_PLACES_TRIED = 40
_ENOUGH_EXPLAINED, _CLEAR_LEAD = 0.25, 1.5


class Play(NamedTuple):
    """One row a card."""

    at: Array
    axis: Array  # Along the card, either way.
    still: Array
    pile: Array  # Numbered through all the stills.

    @staticmethod
    def of(dealt: Sequence[Sequence[SeenCard]], flatten: Array) -> "Play":
        laid = [(still, pile) for still, cards in enumerate(dealt) for pile in piles(cards, ONE_HAND)]
        rows = [(card, still, number) for number, (still, pile) in enumerate(laid) for card in pile]
        cards, stills, numbers = zip(*rows, strict=True)
        axes = np.array([axis_of(card, flatten) for card in cards])
        return Play(
            through(flatten, [card.centre for card in cards]), axes, np.array(stills), np.array(numbers)
        )


class Dealer(NamedTuple):
    at: Array  # Of the first card.
    forward: Array  # Towards the players.
    own: Array  # Which cards of the play are the dealer's,
    firsts: Array  # and the rows of those that begin a player's hand.
    explained: float


def likely_dealers(play: Play) -> list[Dealer]:
    """The best place, if it explains enough, and any other that is nearly as good."""
    tried = [_as_dealer(play, at, way * axis) for at, axis in _places(play) for way in (1, -1)]
    best, *others = sorted(tried, key=lambda dealer: -dealer.explained)
    likely = [best]
    for other in others:
        is_another = not any((other.own & dealer.own).any() for dealer in likely)
        if is_another and _CLEAR_LEAD * other.explained > best.explained:
            likely.append(other)
    return likely if best.explained >= _ENOUGH_EXPLAINED else []


def sideways(forward: Array) -> Array:
    """Towards the dealer's right."""
    return np.array([-forward[1], forward[0]])


def _places(play: Play) -> Iterator[tuple[Array, Array]]:
    """Where cards lie most often, and which way they lie there."""
    near = np.array([np.linalg.norm(play.at - at, axis=1) < 0.4 for at in play.at])
    untried = near.sum(axis=1)
    for _ in range(_PLACES_TRIED):
        if not untried.any():
            return
        there = near[untried.argmax()]
        untried[near[there].any(axis=0)] = 0
        yield np.median(play.at[there], axis=0), _mean_axis(play.axis[there])


def _mean_axis(axes: Array) -> Array:
    return np.asarray(np.linalg.eigh(axes.T @ axes)[1][:, -1])


def _as_dealer(play: Play, at: Array, forward: Array) -> Dealer:
    offsets = play.at - at
    ahead, aside, reach = offsets @ forward, offsets @ sideways(forward), np.linalg.norm(offsets, axis=1)
    is_parallel = np.abs(play.axis @ forward) > _IN_LINE
    own = _unbroken(aside, is_parallel & (_ROW_DEPTH[0] < ahead) & (ahead < _ROW_DEPTH[1]))
    by_reach = np.lexsort((-reach, play.pile))
    firsts = by_reach[np.unique(play.pile[by_reach], return_index=True)[1]]
    points = (np.abs((play.axis * unit(offsets)).sum(axis=1)) > _IN_LINE) & (ahead > 0.3)
    faces = points & (_REACH[0] < reach) & (reach < _REACH[1])
    firsts = firsts[faces[firsts] & ~np.isin(play.pile[firsts], play.pile[own])]

    stills = play.still.max() + 1
    held, sizes = np.bincount(play.still[own], minlength=stills), np.bincount(play.pile)[play.pile[firsts]]
    beside = held[play.still[firsts]]
    players = np.bincount(
        play.still[firsts], np.where((sizes > 1) | (beside == 1), sizes, _LEFT_ALONE), stills
    )
    # One loose hand shows in a still's cards as a whole, and a row of hands shows in each pile.
    stacked = (_is_stacked(groups[own], ahead[own], aside[own]) for groups in (play.still, play.pile))
    is_stacked = np.bincount(play.still[own], np.logical_or(*stacked), stills) > 0
    # A still with one pile, or with no card at this place, says nothing for it.
    behind = np.bincount(play.still[ahead < _ROW_DEPTH[0]], minlength=stills)
    explained = ((players + held - behind).clip(0) * np.where(is_stacked, _STACKED, 1))[
        (players > 0) & (held > 0)
    ].sum() / len(play.at)
    if own.any():
        axis = _mean_axis(play.axis[own])
        forward = axis * np.sign(axis @ forward)
    return Dealer(at, forward, own, firsts, float(explained))


def _unbroken(aside: Array, among: Array) -> Array:
    """Those that can be reached from the middle, with no wide gap on the way."""
    places = np.sort(np.r_[aside[among], 0])
    breaks = places[1:][np.diff(places) > _ROW_GAP]
    return np.asarray(
        among & (np.searchsorted(breaks, aside, "right") == np.searchsorted(breaks, 0, "right"))
    )


def _is_stacked(groups: Array, ahead: Array, aside: Array) -> Array:
    """Whether each card's group grows along its cards, as a player's hand does, and not across them."""

    def spread(values: Array) -> Array:
        sizes, sums, squares = (np.bincount(groups, values**power)[groups] for power in range(3))
        return np.asarray(squares - sums**2 / sizes)

    return spread(ahead) > 0.2 * spread(aside) + 0.01
