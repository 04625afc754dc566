"""From footage of play to a layout. Wrong areas would give wrong rounds, so a doubtful one is refused."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np

from assistant.errors import BadInput
from assistant.readers.recognition import Recognizer
from assistant.readers.recognition.crops import Array
from assistant.readers.table_camera.layout import DEALER, Circle, Layout, Polygon, depth_in
from assistant.readers.video.watcher import Progress
from assistant.setup import spots
from assistant.setup.areas import clipped, flattening, plain_areas, through, unit
from assistant.setup.auto.boxes import Row, find_row
from assistant.setup.auto.dealer import Dealer, Play, likely_dealers, sideways
from assistant.setup.auto.felt import separate
from assistant.setup.auto.stills import Still, Stills
from assistant.setup.auto.survey import Survey, survey
from assistant.setup.borders import around_hands, shared

MOST_STILLS = 360

_SEARCHED = 13  # Card lengths to each side of the play, for spots.
_OFTEN = 0.15  # Of the stills with cards.
_ROOM_FOR_A_HAND = 2.0  # Card lengths.
_MOST_ASTRAY = 0.05  # Of the hands.
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


class FoundLayout(NamedTuple):
    layout: Layout
    numbers_are_guessed: bool  # A box may have gone unnoticed, and then those after it are numbered too low.


def find_layout(
    files: Sequence[Path],
    progress: Progress | None = None,
    house_deck: Path | None = None,
    fps: float | None = None,
) -> FoundLayout:
    """The files follow each other. `progress` counts stills. `BadInput` says why no layout can be trusted."""
    stills = Stills(files, MOST_STILLS, fps)
    try:
        return layout_of(
            survey(_counted(stills, stills.count, progress), Recognizer(house_deck=house_deck)),
            stills.seconds,
        )
    except BadInput as error:
        advice = "give more footage, or a layout from the table's set-up page"
        raise BadInput(f"{files[0]}: the areas cannot be found: {error}; {advice}") from None


def layout_of(found: Survey, seconds: float) -> FoundLayout:
    if not any(found.lying):
        raise BadInput(f"no card was seen lying still, in {found.looked_at} pictures from all through it")
    felt = separate(found, seconds)
    cards = [card for still in felt.dealt for card in still]
    if not cards:
        raise BadInput("the only cards that were seen never moved, as if they were printed")
    flatten = flattening(cards, found.size)
    back = np.linalg.inv(flatten)
    play = Play.of(felt.dealt, flatten)
    zoom = found.size[0] / felt.picture.shape[1]
    rings = spots.rings(felt.picture, flatten @ np.diag([zoom, zoom, 1]), play.at.mean(axis=0), _SEARCHED)
    dealer, row = _seating(play, rings)
    areas = {
        number: clipped(through(back, corners), found.size)
        for number, corners in enumerate(_areas(play, dealer, row), DEALER)
        if number == DEALER or _is_shown(through(back, [row.firsts[number - 1]])[0], found.size)
    }
    circles = {place + 1: spots.in_picture(ring, back) for place, ring in row.spots.items()}
    own_spots = {box: spot for box, spot in circles.items() if box == _nearest(areas, spot)}
    height = median(card.index_height for card in cards)
    layout = Layout(found.size, areas.pop(DEALER), areas, index_height=height, spots=own_spots)
    _check_hands(layout, play, dealer, through(back, play.at))
    layout = layout.with_felt(felt.picture) if felt.is_empty else layout
    # As a file would give it, so that the saved layout replays to the same rounds.
    return FoundLayout(Layout.from_dict(tomllib.loads(layout.to_toml())), row.is_guessed)


def _counted(stills: Iterable[Still], count: int, progress: Progress | None) -> Iterator[Still]:
    for done, still in enumerate(stills):
        if progress:
            progress(min(done, count), count)
        yield still


def _seating(play: Play, rings: Array) -> tuple[Dealer, Row]:
    """Where the cards leave a choice of dealers, it is the one that the spots surround."""
    seatings = [(dealer, find_row(play, dealer, rings)) for dealer in likely_dealers(play)]
    seatings = [(dealer, row) for dealer, row in seatings if row and (row.spots or len(seatings) == 1)]
    match seatings:
        case [(dealer, Row() as row)]:
            return dealer, row
    raise BadInput("cards were seen, but not lying plainly as a dealer's hand with a row of players' hands")


def _areas(play: Play, dealer: Dealer, row: Row) -> list[Array]:
    own = play.at[dealer.own]
    level = dealer.at + dealer.forward * np.median((own - dealer.at) @ dealer.forward)
    strip, *wedges = plain_areas(level, row.firsts, row.hub, dealer.forward)
    hands = [(each[:, None] + 0.4 * _SQUARE).reshape(-1, 2) for each in (own, *row.firsts[:, None])]
    for stop in _stops(play, dealer):
        wedges = [
            _beyond(stop, wedge, first, row.hub) for wedge, first in zip(wedges, row.firsts, strict=True)
        ]
    return around_hands([_clear_of_strays(strip, play, dealer), *wedges], hands)


def _stops(play: Play, dealer: Dealer) -> Iterator[Array]:
    """Places where cards lie alone, and hands seldom do: a scanner, say, that each card is held over."""
    is_lone = (np.bincount(play.pile)[play.pile] == 1) & ~dealer.own
    for at in play.at[is_lone]:
        near = np.linalg.norm(play.at - at, axis=1) < 0.6
        if (near & is_lone).sum() >= max(2, 0.7 * near.sum()):
            yield at


def _beyond(stop: Array, wedge: Array, first: Array, hub: Array) -> Array:
    """The box without that place, if it is in the box and well short of where its hand begins."""
    outward = unit(first - hub)
    if depth_in(tuple(wedge), tuple(stop)) < -0.3 or (first - stop) @ outward < _ROOM_FOR_A_HAND:
        return wedge
    kept = np.add(_SEARCHED * _SQUARE, (0, _SEARCHED + 0.6)) @ np.array([sideways(outward), outward])
    return shared(wedge, stop + kept)


def _clear_of_strays(strip: Array, play: Play, dealer: Dealer) -> Array:
    """Cards that often lie beside the dealer's row, but apart from it, are discards or an inset picture."""
    across = sideways(dealer.forward)
    ahead, aside = (play.at - dealer.at) @ dealer.forward, (play.at - dealer.at) @ across
    ends = []
    for side in (-1, 1):
        strays = ~dealer.own & (np.abs(ahead) < 1.5) & (side * aside > (side * aside[dealer.own]).max())
        is_often = len(set(play.still[strays])) > _OFTEN * len(set(play.still))
        ends.append(side * ((side * aside[strays]).min() - 1 if is_often else _SEARCHED))
    bounds = [(end, far) for far in (-_SEARCHED, _SEARCHED) for end in ends]
    return shared(strip, dealer.at + np.array(bounds) @ np.array([across, dealer.forward]))


def _is_shown(point: Array, size: tuple[int, int]) -> bool:
    return bool((point >= 0).all() and (point < size).all())


def _nearest(areas: dict[int, Polygon], spot: Circle) -> int:
    return max(areas, key=lambda area: depth_in(areas[area], spot.centre))


def _check_hands(layout: Layout, play: Play, dealer: Dealer, centres: Array) -> None:
    """The first two cards of every hand before the dealer must lie in one box."""
    is_ahead = ((play.at - dealer.at) @ dealer.forward > 1.5) & ~dealer.own
    reach = np.linalg.norm(play.at - dealer.at, axis=1)
    areas = []
    for pile in np.unique(play.pile[is_ahead]):
        hand = np.flatnonzero(play.pile == pile)
        if len(hand) > 1:
            areas.append({layout.area_at(tuple(at)) for at in centres[hand[np.argsort(reach[hand])[-2:]]]})
    astray = sum(len(found) > 1 or not all(found) for found in areas)
    if astray > _MOST_ASTRAY * len(areas):
        raise BadInput(f"{astray} of {len(areas)} hands fit no row of boxes, as if the camera had moved")
