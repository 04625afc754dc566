"""Decides where the cards of one frame are, from clues that can each mislead.

An edge is exact, unless it is really a finger or a court's robe. An index is printed exactly, but may point
to the wrong side. A card's last speed is right until the hand changes its mind. So the clues vote.
"""

import itertools
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from assistant.cards import Card
from assistant.readers.shoe_camera.lane import Corner, Span

EDGE, CORNER, MOMENTUM = 1.5, 1.1, 1.0  # What each kind of clue weighs. Any two outvote any one.
FAINT_EDGE = 0.3  # Of a mere scrap of paper, or where the picture ends and may have cut a card short.
AGREEING = 0.25  # Card lengths, as are all distances here.
APART = 0.8  # Nearer places are rival guesses at one card, unless their faces differ.
OVERLAPPING = 0.45
ANOTHER_CARD = 0.35  # So much paper beyond the last known card is the next.


class Clue(NamedTuple):
    place: float
    weight: float
    face: Card | None = None


def card_places(
    spans: Sequence[Span], corners: Sequence[Corner], expected: Sequence[float], limits: tuple[float, float]
) -> list[float]:
    clues = [
        Clue(corner.points_to, CORNER, corner.seen.card if corner.seen.sure else None)
        for corner in corners
        if corner.points_clearly and _fits(corner, spans, limits)
    ]
    read = [clue.place for clue in clues if clue.face]
    edges = (edge for span in spans for edge in _from_outline(span, limits))
    # No edge runs through a card that was surely read. It is the shoe's lip, or dark print.
    clues += [edge for edge in edges if not any(AGREEING < abs(edge.place - place) < APART for place in read)]
    clues.sort(key=lambda clue: -clue.weight)
    clues += [
        Clue(place, MOMENTUM) for place in expected if any(span.under(place) > ANOTHER_CARD for span in spans)
    ]
    places = _vote(clues)
    for span in spans:
        places += _unaccounted_for(span, sorted(place for place in places if span.under(place) > 0))
    return places


def _fits(corner: Corner, spans: Sequence[Span], limits: tuple[float, float]) -> bool:
    """Whether there is paper where it points."""
    if not spans:  # On a pale background, or in a sudden change of light, there may be no outline.
        return corner.seen.sure
    in_view = Span(*limits, free_start=False, free_end=False).under(corner.points_to)
    return sum(max(0, span.under(corner.points_to)) for span in spans) > 0.6 * in_view > 0


def _from_outline(span: Span, limits: tuple[float, float]) -> list[Clue]:
    def weight(room_beyond: float) -> float:
        return EDGE if min(span.length, room_beyond) > 0.15 else FAINT_EDGE

    before, after = span.start - limits[0], limits[1] - span.end
    by_start, by_end = [Clue(span.start + 0.5, weight(before))], [Clue(span.end - 0.5, weight(after))]
    if not (span.free_start and span.free_end):
        return by_start if span.free_start else by_end if span.free_end else []
    if span.length < 0.8:  # The rest of it is out of sight, towards the nearer end of the lane.
        return by_end if before < after else by_start
    return [Clue((span.start + span.end) / 2, weight(max(before, after)))] if span.lone else by_start + by_end


def _vote(clues: Sequence[Clue]) -> list[float]:
    """The clues come with the most exact kind first."""
    elected: list[tuple[float, set[Card]]] = []
    left = list(clues)
    while left:
        parties = ([other for other in left if abs(other.place - clue.place) < AGREEING] for clue in left)
        party = max(parties, key=lambda party: sum(clue.weight for clue in party))
        left = [clue for clue in left if clue not in party]
        place = fmean(clue.place for clue in party if clue.weight == party[0].weight)
        faces = {clue.face for clue in party if clue.face}
        if all(abs(place - taken) > _room(faces, others) for taken, others in elected):
            elected.append((place, faces))
    return [place for place, _ in elected]


def _room(faces: set[Card], others: set[Card]) -> float:
    return OVERLAPPING if faces and others and faces.isdisjoint(others) else APART


def _unaccounted_for(span: Span, places: list[float]) -> list[float]:
    """Cards that show neither an edge nor an index, between and beyond those that do."""
    if not places:
        return []
    more = []
    for before, after in itertools.pairwise(places):
        count = round(after - before - 0.1)
        more += [before + (after - before) * n / count for n in range(1, count)]
    first, last = places[0], places[-1]
    while span.end - (last + 0.5) > ANOTHER_CARD:
        more.append(last := last + 1)
    while (first - 0.5) - span.start > ANOTHER_CARD:
        more.append(first := first - 1)
    return more
