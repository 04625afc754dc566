"""The work behind each of `jobs`. Each takes a file's bytes, and answers with plain data."""

import base64
import math
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import cv2
import numpy as np

from assistant.cards import Card
from assistant.errors import BadInput, Refused
from assistant.readers.recognition import Recognizer, SeenCard
from assistant.readers.recognition.photos import decode_photo
from assistant.readers.recognition.viewpoint import cards_if_mirrored
from assistant.readers.table_camera.layout import FELT_WIDTH, MAX_BOXES, Point
from assistant.readers.video.files import jpeg
from assistant.readers.video.watcher import Image
from assistant.setup import deck, quality, spots
from assistant.setup.adaptation import DeckView, Score, adapt
from assistant.setup.answers import (
    CutOut,
    DeckCards,
    DeckScore,
    DeckScores,
    EmptyFelt,
    MarkedPicture,
    ShoeCheck,
    SpreadCard,
    TableCheck,
)
from assistant.setup.areas import length_of, piles, plain_cards, propose
from assistant.setup.uploads import photograph, views_of

MOST_CARDS = 120  # In one picture.

_SHOWN_SIDE = 1920


def empty_felt(data: bytes, house_deck: Path | None) -> EmptyFelt:
    """Whatever reads as a card on the empty felt is print."""
    views = views_of(data)
    picture = views.fullest if views.emptiest is None else views.emptiest
    printed = [np.divide(card.centre, _size(picture)).tolist() for card in _cards(picture, house_deck)]
    return {**_marked(picture, []), "felt": _felt(picture, []), "printed": printed}


def table(data: bytes, house_deck: Path | None, fps: float | None, printed: Sequence[Point]) -> TableCheck:
    picture, emptiest, filmed_at = views_of(data)
    size = _size(picture)
    seen = _cards_for_camera(picture, house_deck)
    cards = _except_at(seen, [np.multiply(place, size) for place in printed])
    if emptiest is not None:
        # What lies there all through a video is print, unless nothing else ever does.
        always = [card.centre for card in _cards(emptiest, house_deck)]
        laid_later = _except_at(cards, always)
        cards, emptiest = (laid_later, emptiest) if len(laid_later) > len(always) else (cards, None)
    laid = piles(cards)
    areas = propose(laid, size) if 2 <= len(laid) <= MAX_BOXES + 1 else None
    return {
        **_marked(picture, cards),
        "spots": len(laid),
        "areas": areas,
        "betting_spots": spots.find(picture, cards, areas) if areas else {},
        "index_height": median(card.index_height for card in cards) if cards else None,
        "felt": _felt(picture, cards) if emptiest is None else _felt(emptiest, []),
        "findings": quality.findings(picture, cards, fps or filmed_at, quality.TABLE),
    }


def shoe(data: bytes, house_deck: Path | None, fps: float | None) -> ShoeCheck:
    picture, _, filmed_at = views_of(data)
    cards = _cards_for_camera(picture, house_deck)
    return {
        **_marked(picture, cards),
        "findings": quality.findings(picture, cards, fps or filmed_at, quality.SHOE),
    }


def deck_cards(data: bytes) -> DeckCards:
    picture = photograph(data)
    seen = _cards(picture, None)
    apart, overlapping = deck.lying_apart(seen)
    ordered = deck.in_reading_order(apart)
    cards: list[CutOut] = [
        {"name": str(name) if name else None, "picture": _base64(jpeg(deck.cut_out(picture, card, seen), 92))}
        for card, name in zip(ordered, deck.names([card.card for card in ordered]), strict=True)
    ]
    return {"cards": cards, "overlapping": overlapping}


def spread(data: bytes, house_deck: Path | None) -> list[SpreadCard]:
    return [(seen.card, seen.sure) for seen in _reader(house_deck).cards(decode_photo(data))]


def learn_deck(
    cards: Sequence[tuple[Card, bytes]], progress: Callable[[float], None]
) -> tuple[DeckScores, bytes]:
    """How the deck reads before and after, and the file that makes it so."""
    result = adapt([DeckView(_cut_out(picture), (card,)) for card, picture in cards], progress)
    with TemporaryDirectory() as folder:
        result.save(path := Path(folder) / "house-deck.npz")
        scores = DeckScores(
            disputes=[{"place": place, "read": str(card)} for place, card in result.disputes.items()],
            before=_score(result.before),
            after=_score(result.after),
            missing=list(map(str, result.missing)),
        )
        return scores, path.read_bytes()


def _score(score: Score) -> DeckScore:
    return DeckScore(cards=score.cards, read=score.read, asked=score.asked, wrong=score.wrong)


def _cut_out(data: bytes) -> Image:
    picture = decode_photo(data)
    if not 16 <= min(_size(picture)) <= max(_size(picture)) <= 2 * deck.LONGEST_CARD:
        raise BadInput(f"a card's picture must measure from 16 to {2 * deck.LONGEST_CARD} pixels")
    return picture


@cache
def _stock_reader() -> Recognizer:
    return Recognizer()


def _reader(house_deck: Path | None) -> Recognizer:
    return Recognizer(house_deck=house_deck) if house_deck else _stock_reader()


def _cards(picture: Image, house_deck: Path | None) -> list[SeenCard]:
    return _plain(_reader(house_deck).cards(picture))


def _cards_for_camera(picture: Image, house_deck: Path | None) -> list[SeenCard]:
    """In play each frame is read as it comes, and a mirrored 4 would be a sure ace."""
    reader = _reader(house_deck)
    seen = reader.cards(picture)
    if cards_if_mirrored(reader, picture, seen):
        raise Refused("the picture is mirrored; turn off mirroring in the camera's settings", "mirrored")
    return _plain(seen)


def _plain(seen: Sequence[SeenCard]) -> list[SeenCard]:
    cards = plain_cards(seen)
    if len(cards) > MOST_CARDS:
        raise Refused(
            f"{len(cards)} cards in one picture are over the limit of {MOST_CARDS}",
            "too_many_cards",
            most=MOST_CARDS,
        )
    return cards


def _except_at(cards: Sequence[SeenCard], places: Sequence[Any]) -> list[SeenCard]:
    return [
        card for card in cards if all(math.dist(card.centre, at) > 0.2 * length_of(card) for at in places)
    ]


def _size(picture: Image) -> tuple[int, int]:
    return picture.shape[1], picture.shape[0]


def _felt(picture: Image, cards: Sequence[SeenCard]) -> str:
    """The small picture that a layout keeps, with any cards painted out."""
    zoom = FELT_WIDTH / picture.shape[1]
    small = cv2.resize(picture, (FELT_WIDTH, round(zoom * len(picture))), interpolation=cv2.INTER_AREA)
    covered = np.zeros(small.shape[:2], np.uint8)
    for card in cards:
        length = zoom * length_of(card)
        outline = cv2.boxPoints(([zoom * at for at in card.centre], (length, 1.35 * length), card.angle))
        cv2.fillConvexPoly(covered, outline.round().astype(np.int32), 1)
    return _base64(cv2.imencode(".png", cv2.inpaint(small, covered, 3, cv2.INPAINT_TELEA))[1].tobytes())


def _marked(picture: Image, cards: Sequence[SeenCard]) -> MarkedPicture:
    zoom = min(1, _SHOWN_SIDE / max(picture.shape))
    return {
        "frame": _size(picture),
        "picture": _base64(jpeg(cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA))),
        "cards": [
            {"name": str(card.card) if card.sure and card.card else "?", "at": card.centre} for card in cards
        ],
    }


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
