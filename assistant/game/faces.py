"""What is known of a card, and where it lies."""

from typing import NamedTuple

from assistant.cards import DECK, RANKS, Card
from assistant.errors import BadInput, quoted

BOXES = range(1, 8)
MAX_HANDS = 8
TEN_VALUES = "TJQK"


class Face(NamedTuple):
    """A whole card (`7C`), a rank (`7*`), a ten-value (`X*`) or nothing (`?`)."""

    name: str
    value: int  # An ace is 1; 0 is unknown.
    candidates: tuple[Card, ...]

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Face({self.name})"

    @property
    def whole(self) -> bool:
        return len(self.candidates) == 1

    @staticmethod
    def of(card: Card | None) -> "Face":
        return _FACES[str(card)] if card else UNREAD

    @staticmethod
    def parse(text: str) -> "Face":
        face = _FACES.get(text) or _FACES.get(text.upper().replace("10", "T"))
        return face or _FACES[str(Card.parse(text))]


def value_of(rank: str) -> int:
    return min(RANKS.index(rank) + 1, 10)


def of_value(value: int) -> Face:
    return _FACES["X*" if value == 10 else RANKS[value - 1] + "*"]


def of_rank(rank: str) -> Face:
    return _FACES[rank + "*"]


def _of_ranks(name: str, ranks: str) -> Face:
    return Face(name, value_of(ranks[0]), tuple(card for card in DECK if card.rank in ranks))


UNREAD = Face("?", 0, DECK)
FACE_DOWN = Face("??", 0, DECK)

_FACES = {
    face.name: face
    for face in (
        *(Face(str(card), value_of(card.rank), (card,)) for card in DECK),
        *(_of_ranks(rank + "*", rank) for rank in RANKS),
        _of_ranks("X*", TEN_VALUES),
        UNREAD,
        FACE_DOWN,
    )
} | {"DOWN": FACE_DOWN}


class Place(NamedTuple):
    """A box, one of its hands, or the dealer (box 0)."""

    box: int
    hand: int | None = None

    def __str__(self) -> str:
        if not self.box:
            return "D"
        return f"{self.box}.{self.hand}" if self.hand else str(self.box)

    @staticmethod
    def parse(text: str) -> "Place":
        if text not in _PLACES:
            raise BadInput(f"{quoted(text)} is not a place: give a box from 1 to 7, a hand such as 3.2, or D")
        return _PLACES[text]


DEALER = Place(0)

_PLACES = {
    str(Place(box, hand)): Place(box, hand) for box in BOXES for hand in (None, *range(1, MAX_HANDS + 1))
}
_PLACES |= {"D": DEALER, "d": DEALER}
