"""Where cards came to rest in footage. Reading is slow, so a still is read only if it may show news."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median

import cv2
import numpy as np

from assistant.errors import BadInput
from assistant.readers.recognition import Recognizer, SeenCard
from assistant.readers.recognition.crops import Array
from assistant.readers.recognition.viewpoint import cards_if_mirrored
from assistant.readers.table_camera.change_map import shrink, thick
from assistant.readers.table_camera.hands import distinct
from assistant.readers.table_camera.tracks import is_whole
from assistant.readers.video.watcher import Image
from assistant.setup.areas import ONE_HAND, piles, plain_cards
from assistant.setup.auto.stills import Still

_CARDS_TO_MEASURE = 8  # Until so many have been seen whole, every size is searched for.
_ALWAYS_READ = 50  # Stills with cards. After those, a still must show paper in a place that was read
_TIMES_READ = 6  # under so many times.
_LONGEST_HAND = 14  # More cards together are decks, spread out at a table that is closed.
_PAPER_MARGIN = 45  # Levels above the picture's middling pallor.
_KEPT_PICTURES, _KEPT_SIDE = 12, 1100


@dataclass(frozen=True, slots=True)
class View:
    """A still, made smaller, and all the cards in it, at rest or not."""

    picture: Image
    cards: Sequence[SeenCard]
    paper: float


@dataclass
class Survey:
    size: tuple[int, int] = (0, 0)
    looked_at: int = 0
    lying: list[list[SeenCard]] = field(
        default_factory=list
    )  # The cards at rest, in each still that was read.
    emptiest: list[View] = field(default_factory=list)


def survey(stills: Iterable[Still], reader: Recognizer) -> Survey:
    found = Survey()
    heights: list[float] = []
    times_read: Array | None = None
    for image, later in stills:
        if times_read is None:
            found.size, times_read = (image.shape[1], image.shape[0]), np.zeros(shrink(image).shape[:2])
        if image.shape[1::-1] != found.size:  # A later file may be of another size.
            image, later = cv2.resize(image, found.size), cv2.resize(later, found.size)
        found.looked_at += 1
        paper = _paper(image) & _paper(later)
        is_news = thick(paper & (times_read < _TIMES_READ), 3).any()
        if sum(map(bool, found.lying)) >= _ALWAYS_READ and not is_news:
            continue
        times_read += paper
        height = median(heights) if len(heights) >= _CARDS_TO_MEASURE else None
        seen = reader.cards(image, height)
        cards = cards_in(seen)
        if len(cards) >= 3 and not height and cards_if_mirrored(reader, image, seen):
            raise BadInput("the picture is mirrored, so cards would be misread; flip the video")
        heights += [card.index_height for card in cards if card.sure and is_whole(card)]
        if any(len(pile) > _LONGEST_HAND for pile in piles(cards, ONE_HAND)):
            continue
        found.lying.append(list(at_rest(cards, Still(image, later))))
        view = View(_smaller(image), cards, float(paper.mean()))
        found.emptiest = sorted([*found.emptiest, view], key=lambda each: each.paper)[:_KEPT_PICTURES]
    return found


def cards_in(seen: Sequence[SeenCard]) -> list[SeenCard]:
    """A caption's letter or a chip may pass for a doubtful corner, so that counts only on a plain card."""
    cards = distinct([card for card in plain_cards(seen) if card.card])
    plain = [card for card in cards if card.sure or is_whole(card)]
    return [card for pile in piles(cards, ONE_HAND) if any(on in plain for on in pile) for card in pile]


def at_rest(cards: Sequence[SeenCard], still: Still) -> Iterator[SeenCard]:
    """An index is at rest if it looks the same a moment later, but for the light."""
    for card in cards:
        side = max(4, round(1.6 * card.index_height))
        for index in card.indices:
            now, later = (cv2.getRectSubPix(each, (side, side), index.position) for each in still)
            if cv2.matchTemplate(now, later, cv2.TM_CCOEFF_NORMED).item() > 0.7:
                yield card
                break


def _paper(image: Image) -> Array:
    pallor = shrink(image).min(axis=2)
    return thick(pallor > np.median(pallor) + _PAPER_MARGIN, 2)


def _smaller(image: Image) -> Image:
    zoom = min(1, _KEPT_SIDE / max(image.shape))
    return cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
