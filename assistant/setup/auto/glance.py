"""A quick look through footage, to say what it shows when it was not replayed as it should be."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from assistant.readers.recognition import Recognizer, SeenCard
from assistant.readers.table_camera.layout import Layout
from assistant.setup.areas import length_of, piles
from assistant.setup.auto.stills import Still, Stills
from assistant.setup.auto.survey import at_rest, cards_in

_STILLS = 24
_CLOSE_UP = 1 / 6  # A card's share of the picture's longer side. Under a table camera it is about 1/15.


def shows_a_whole_table(path: Path, house_deck: Path | None = None, fps: float | None = None) -> bool:
    """There, small cards lie still in several places. Past a shoe camera, one large card moves."""
    for still, cards in _read([path], house_deck, fps):
        if any(length_of(card) > _CLOSE_UP * max(still.image.shape) for card in cards):
            return False
        if len(piles(list(at_rest(cards, still)), within=2)) > 1:
            return True
    return False


def cards_outside(
    paths: Sequence[Path], layout: Layout, house_deck: Path | None = None, fps: float | None = None
) -> int:
    """The most cards that lie still in none of the layout's areas at one time.

    A card that is alone does not count: it is a discard, or in the dealer's hand. A box has two together.
    """
    most = 0
    for still, cards in _read(paths, house_deck, fps):
        areas = layout.scaled(*still.image.shape[1::-1])
        outside = [card for card in at_rest(cards, still) if areas.area_at(card.centre) is None]
        most = max(most, sum(len(pile) for pile in piles(outside, within=2) if len(pile) > 1))
    return most


def _read(
    paths: Sequence[Path], house_deck: Path | None, fps: float | None
) -> Iterator[tuple[Still, list[SeenCard]]]:
    stills, reader = Stills(paths, _STILLS, fps), Recognizer(house_deck=house_deck)
    return ((still, cards_in(reader.cards(still.image))) for still in stills)
