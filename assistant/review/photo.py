"""A photograph of a finished round, as the table log that would have left the cards lying so."""

from collections.abc import Iterator
from pathlib import Path

from assistant.errors import BadInput
from assistant.readers.recognition import Recognizer, SeenCard
from assistant.readers.recognition.photos import load_photo
from assistant.readers.recognition.viewpoint import read_photograph
from assistant.readers.table_camera.hands import Hands, Pile, hands_by_grouping, hands_by_layout, on_one_table
from assistant.readers.table_camera.layout import Layout


def photo_lines(
    path: Path,
    layout: Layout | None,
    house_deck: Path | None = None,
    *,
    hole_card: bool = False,
    double_sideways: bool = True,
) -> list[str]:
    picture = load_photo(path)
    reading = read_photograph(Recognizer(house_deck=house_deck), picture)
    if reading.mirrored and layout:
        raise BadInput("the picture is mirrored, so its boxes may not be the layout's; flip it").within(path)
    cards = on_one_table(
        [seen.mirrored(picture.shape[1]) if reading.mirrored else seen for seen in reading.cards]
    )
    try:
        hands = (
            hands_by_layout(cards, layout.scaled(*picture.shape[1::-1]))
            if layout
            else hands_by_grouping(cards)
        )
    except BadInput as error:
        raise error.within(path) from None
    return list(dealing(hands, hole_card, double_sideways))


def dealing(hands: Hands, hole_card: bool = False, double_sideways: bool = True) -> Iterator[str]:
    upcard, *drawn = hands.dealer
    for box, piles in hands.boxes.items():
        yield f"{_face(piles[0][0])}@{box}"
    yield f"{_face(upcard)}@D"
    for box, piles in hands.boxes.items():
        for second in piles[-1][:1] if len(piles) > 1 else piles[0][1:2]:
            yield f"{_face(second)}@{box}"
    if hole_card:
        yield "down@D"
    for box, piles in hands.boxes.items():
        yield from _play(box, piles, double_sideways)
    if hole_card and drawn:
        yield f"turn {_face(drawn.pop(0))}"
    yield from (f"{_face(card)}@D" for card in drawn)
    yield "sweep"


def _play(box: int, piles: list[Pile], double_sideways: bool) -> Iterator[str]:
    if len(piles) > 1:
        yield f"seen split {box}.1"
    for pile in reversed(piles[1:-1]):  # Each further hand opens just after the first.
        yield from (f"{_face(pile[0])}@{box}.1", f"seen split {box}.1")
    for number, pile in enumerate(piles, 1):
        for depth in range(1 if len(piles) > 1 else 2, len(pile)):
            across = abs((pile[depth].angle - pile[0].angle + 90) % 180 - 90) > 55
            doubles = double_sideways and across and depth == len(pile) - 1 == 2
            yield f"{_face(pile[depth])}@{box}.{number}{'+' * doubles}"


def _face(card: SeenCard) -> str:
    return f"{card.card}{'' if card.sure else '?'}"
