"""Which indices are corners of one card.

Each index guesses where its card's centre is. Two indices belong together when they agree on the face,
lie as two corners of a card do, and guess much the same centre. The best fits are joined first, and a card
has each corner once, so two equal cards stay two even where they overlap. Where it could be one card or
two, the second is reported as not sure.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import fmean

import numpy as np

from assistant.cards import RANKS, SUITS, Card
from assistant.readers.recognition.seen import CornerIndex, Point, SeenCard

SURE = 0.9  # From here, 99% of reports are right in harsh scenes of decks kept out of training.

_MOST_TWIST = 36  # Degrees between two corners: perspective bends a card.
_MOST_GROWTH = 1.6
_ONE_CARD, _TWO_CARDS = 0.52, 0.85  # Misfits below and above which two corners are surely so.
_OUT_OF_SCALE = 1.8
_SMALLEST_ALONE = 7.5  # Pixels. Smaller than this, a court's ornament can pass for an index.


def pair_indices(indices: Sequence[CornerIndex]) -> list[SeenCard]:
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
    cards = [
        _card([indices[n] for n in group], trust=0.5 if first in perhaps_twice else 1)
        for first, group in groups.items()
        if first == group[0]
    ]
    heights = [seen.index_height for seen in cards if seen.sure]
    return [seen for seen in cards if not _is_stray(seen, heights)]


def _is_stray(seen: SeenCard, sure_heights: list[float]) -> bool:
    """One doubtful corner is not worth a question if it is barely there, or of no sure card's size."""
    if seen.sure or len(seen.indices) > 1:
        return False
    ratios = [max(seen.index_height / height, height / seen.index_height) for height in sure_heights]
    faint = seen.indices[0].presence < 0.85 and seen.indices[0].confidence < 0.5
    return faint or min(ratios, default=1) > _OUT_OF_SCALE


def _neighbours(indices: Sequence[CornerIndex]) -> Iterator[tuple[int, int]]:
    for (a, one), (b, other) in combinations(enumerate(indices), 2):
        if math.dist(one.centre, other.centre) < 1.5 * math.dist(one.position, one.centre):
            yield a, b


def _seen_from(index: CornerIndex, point: Point) -> Point:
    """How far to the right of an index, and how far below it, a point lies."""
    cos, sin = math.cos(math.radians(index.angle)), math.sin(math.radians(index.angle))
    dx, dy = point[0] - index.position[0], point[1] - index.position[1]
    return cos * dx + sin * dy, cos * dy - sin * dx


def _is_left(index: CornerIndex) -> bool:
    return _seen_from(index, index.centre)[0] > 0


def _turn(one: CornerIndex, other: CornerIndex) -> float:
    return abs((one.angle - other.angle + 180) % 360 - 180)


def _agreement(one: CornerIndex, other: CornerIndex) -> float:
    """The chance that two indices show the same face."""
    if one.joker or other.joker:
        return float(one.joker == other.joker)
    return float(np.dot(one.ranks, other.ranks) * np.dot(one.suits, other.suits))


def _misfit(one: CornerIndex, other: CornerIndex) -> float:
    turn, growth = _turn(one, other), abs(math.log(one.index_height / other.index_height))
    twist, agreement = min(turn, 180 - turn), _agreement(one, other)
    same_corner = turn < 90 and _is_left(one) == _is_left(other)
    if same_corner or twist > _MOST_TWIST or growth > math.log(_MOST_GROWTH):
        return math.inf
    if one.card != other.card and one.sure and other.sure:
        return math.inf
    reach = fmean(math.dist(index.position, index.centre) for index in (one, other))
    apart = math.dist(one.centre, other.centre) / reach
    unlike = min(0.38, -0.11 * math.log(agreement + 1e-9))
    return 0.7 * apart + twist / 180 + 0.3 * growth + unlike


def _card(indices: list[CornerIndex], trust: float) -> SeenCard:
    best = max(indices, key=lambda index: index.confidence)
    card, confidence = (None, best.confidence) if best.joker else _face(indices)
    if len(indices) == 1 and best.index_height < _SMALLEST_ALONE:
        trust = min(trust, 0.85)
    confidence *= trust
    opposite = [
        index.position
        for one, other in combinations(indices, 2)
        if _turn(one, other) > 90 and _is_left(one) == _is_left(other)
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
