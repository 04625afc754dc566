"""Which indices are corners of one card.

Each index guesses where its card's centre is. Two indices belong together when they agree on the face,
lie as two corners of a card do, and guess much the same centre. The best fits are joined first, and a card
has each corner once, so two equal cards stay two even where they overlap. Where it could be one card or
two, the second is reported as not sure.

A rank whose suit is covered is weaker evidence, so it is weighed last, and changes no card that was read.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from statistics import fmean

import numpy as np

from assistant.cards import RANKS, SUITS, Card
from assistant.readers.recognition.seen import CornerIndex, Point, SeenCard

SURE = 0.9  # From here, 99% of reports are right in harsh scenes of decks kept out of training.

_MOST_TWIST = 36  # Degrees between two corners: perspective bends a card.
_MOST_GROWTH = 1.6  # From one corner's size to another's,
_MOST_GROWTH_ALIKE = 5  # or where they show the same face: a card held close looms at one end.
_LONGEST = 3  # A card with four indices, in the widths between them.
_ONE_CARD, _TWO_CARDS = 0.52, 0.85  # Misfits below and above which two corners are surely so.
_BESIDE = 2.8  # From a bare rank to the centre of the card on it, in that card's reaches.
_OUT_OF_SCALE = 1.8
_SMALLEST_ALONE = 7.5  # Pixels. Smaller than this, a court's ornament can pass for an index.


def pair_indices(indices: Sequence[CornerIndex]) -> list[SeenCard]:
    cards = _paired([index for index in indices if index.presence > 0.5 or not index.suit_open])
    heights = [seen.index_height for seen in cards if seen.sure]
    cards = [seen for seen in cards if not _is_stray(seen, heights)]
    ranks = [index for index in indices if index.suit_open]
    return cards + _covered(
        [rank for rank in ranks if all(rank not in seen.indices for seen in cards)], cards
    )


def _paired(indices: Sequence[CornerIndex]) -> list[SeenCard]:
    groups = {n: [n] for n in range(len(indices))}
    misfits = {(a, b): _misfit(indices[a], indices[b]) for a, b in _neighbours(indices)}
    perhaps_twice = set()
    for (a, b), misfit in sorted(misfits.items(), key=lambda item: item[1]):
        across = (misfits.get((min(m, n), max(m, n)), math.inf) for m in groups[a] for n in groups[b])
        if misfit > _TWO_CARDS or groups[a] is groups[b] or max(across) > 2 * _ONE_CARD:
            continue
        if misfit < _ONE_CARD:
            joined = groups[a] + groups[b]
            groups.update(dict.fromkeys(joined, joined))
        elif indices[a].card == indices[b].card:
            perhaps_twice.add(groups[min(a, b, key=lambda n: (len(groups[n]), indices[n].confidence))][0])
    for a, b in combinations(
        [first for first, group in groups.items() if group[1:] and first == group[0]], 2
    ):
        if _are_ends_of_one_card([indices[n] for n in groups[a]], [indices[n] for n in groups[b]]):
            perhaps_twice -= {a, b}
            joined = groups[a] + groups[b]
            groups.update(dict.fromkeys(joined, joined))
    return [
        _card([indices[n] for n in group], trust=0.5 if first in perhaps_twice else 1)
        for first, group in groups.items()
        if first == group[0]
    ]


def _are_ends_of_one_card(one: Sequence[CornerIndex], other: Sequence[CornerIndex]) -> bool:
    """A long card's ends guess its centre too near themselves, but its corners still make a rectangle."""
    if len(one) != 2 or len(other) != 2 or len({index.card for index in (*one, *other)}) > 1:
        return False
    for (a, b), facing in (one, other), (other, one):
        width = math.dist(a.position, b.position)
        across, down = np.mean([end.offset_to(index.position) for end in (a, b) for index in facing], axis=0)
        side_by_side = _turn(a, b) < _MOST_TWIST and _turn(a, facing[0]) > 180 - _MOST_TWIST
        if not (side_by_side and abs(across) < 0.25 * width and width < down < _LONGEST * width):
            return False
    return True


def _covered(ranks: Sequence[CornerIndex], cards: Sequence[SeenCard]) -> list[SeenCard]:
    """The bare ranks that are cards of their own. Each leads on to the next card of its fan."""
    known, waiting = list(cards), sorted(ranks, key=lambda rank: -rank.presence)
    while rank := next((rank for rank in waiting if any(_is_beside(rank, seen) for seen in known)), None):
        waiting.remove(rank)
        if not any(_is_part_of(rank, seen) for seen in known):
            known.append(replace(_card([rank], trust=1), suit_open=True))
    return known[len(cards) :]


def _is_beside(rank: CornerIndex, seen: SeenCard) -> bool:
    """A rank's card is of a size with the card that covers it, and lies partly under it."""
    of_a_size = 0.8 < rank.index_height / seen.index_height < _MOST_GROWTH
    return of_a_size and math.dist(rank.position, seen.centre) < _BESIDE * seen.indices[0].reach


def _is_part_of(rank: CornerIndex, seen: SeenCard) -> bool:
    """It is a corner that the card lacks, or it lies among the card's pips."""
    same_rank = rank.card and seen.card and rank.card.rank == seen.card.rank
    fits = max(_out_of_place(rank, index) for index in seen.indices) < (_TWO_CARDS if same_rank else 0.3)
    among_pips = len(seen.indices) > 1 and math.dist(rank.position, seen.centre) < 0.7 * seen.indices[0].reach
    return fits or among_pips


def _is_stray(seen: SeenCard, sure_heights: list[float]) -> bool:
    """One doubtful corner is not worth a question if it is barely there, or of no sure card's size."""
    if seen.sure or len(seen.indices) > 1:
        return False
    ratios = [max(seen.index_height / height, height / seen.index_height) for height in sure_heights]
    faint = seen.indices[0].presence < 0.85 and seen.indices[0].confidence < 0.5
    return faint or min(ratios, default=1) > _OUT_OF_SCALE


def _neighbours(indices: Sequence[CornerIndex]) -> Iterator[tuple[int, int]]:
    for (a, one), (b, other) in combinations(enumerate(indices), 2):
        if math.dist(one.centre, other.centre) < 1.5 * max(one.reach, other.reach):
            yield a, b


def _turn(one: CornerIndex, other: CornerIndex) -> float:
    return abs((one.angle - other.angle + 180) % 360 - 180)


def _agreement(one: CornerIndex, other: CornerIndex) -> float:
    """The chance that two indices show the same face."""
    if one.joker or other.joker:
        return float(one.joker == other.joker)
    return float(np.dot(one.ranks, other.ranks) * np.dot(one.suits, other.suits))


def _misfit(one: CornerIndex, other: CornerIndex) -> float:
    if one.card != other.card and one.sure and other.sure:
        return math.inf
    return _out_of_place(one, other) + min(0.38, -0.11 * math.log(_agreement(one, other) + 1e-9))


def _out_of_place(one: CornerIndex, other: CornerIndex) -> float:
    """How far two indices are from lying as two corners of a card do."""
    turn, growth = _turn(one, other), abs(math.log(one.index_height / other.index_height))
    twist, alike = min(turn, 180 - turn), one.card == other.card
    same_corner = turn < 90 and one.is_left == other.is_left
    if same_corner or twist > _MOST_TWIST or growth > math.log(_MOST_GROWTH_ALIKE if alike else _MOST_GROWTH):
        return math.inf
    apart = math.dist(one.centre, other.centre)
    if alike:
        apart = min(apart, math.dist(_centre_in_perspective(one, other), _centre_in_perspective(other, one)))
    return (
        0.7 * apart / fmean((one.reach, other.reach))
        + twist / 180
        + 0.3 * min(growth, math.log(_MOST_GROWTH))
    )


def _centre_in_perspective(index: CornerIndex, other: CornerIndex) -> Point:
    """An index guesses the centre by its own size, so the nearer of two overshoots and the other is short.

    On a slanting plane, a size in the picture goes as the distance from the camera to the power of -3/2.
    """
    stretch = 2 / (1 + (index.index_height / other.index_height) ** (2 / 3))
    (x, y), (centre_x, centre_y) = index.position, index.centre
    return x + stretch * (centre_x - x), y + stretch * (centre_y - y)


def _card(indices: list[CornerIndex], trust: float) -> SeenCard:
    best = max(indices, key=lambda index: index.confidence)
    card, confidence = (None, best.confidence) if best.joker else _face(indices)
    if len(indices) == 1 and best.index_height < _SMALLEST_ALONE:
        trust = min(trust, 0.85)
    confidence *= trust
    opposite = [
        index.position
        for one, other in combinations(indices, 2)
        if _turn(one, other) > 90 and one.is_left == other.is_left
        for index in (one, other)
    ]
    x, y = np.mean(opposite or [index.centre for index in indices], axis=0).tolist()
    angle = best.angle + fmean((index.angle - best.angle + 90) % 180 - 90 for index in indices)
    return SeenCard(
        card=card,
        sure=confidence >= SURE,
        confidence=confidence,
        centre=(x, y),
        angle=(angle + 90) % 180 - 90,
        index_height=fmean(index.index_height for index in indices),
        indices=tuple(indices),
        suit_open=trust == 1
        and confidence < SURE
        and all(index.suit_open for index in indices)
        and best.card == card,
    )


def _face(indices: list[CornerIndex]) -> tuple[Card, float]:
    """Corners share a design and a light, so they err together: they are not independent evidence."""
    weights = np.array([index.presence for index in indices])
    weights *= len(indices) ** 0.5 / weights.sum()
    ranks, suits = (
        np.exp(weights @ np.log(np.array(votes) + 1e-6))
        for votes in ([index.ranks for index in indices], [index.suits for index in indices])
    )
    presence = 1 - math.prod(1 - index.presence for index in indices)
    confidence = presence * ranks.max() / ranks.sum() * suits.max() / suits.sum()
    return Card(RANKS[ranks.argmax()], SUITS[suits.argmax()]), float(confidence)
