"""The 52 faces, which the readers and the game both speak of."""

from typing import NamedTuple

from assistant.errors import BadInput, quoted

RANKS = "A23456789TJQK"
SUITS = "SHDC"

_SUIT_SIGNS = str.maketrans("♠♥♦♣♤♡♢♧", SUITS * 2, "\ufe0e\ufe0f")  # Phones add an emoji selector.


class Card(NamedTuple):
    rank: str
    suit: str

    def __str__(self) -> str:
        return self.rank + self.suit

    @property
    def red(self) -> bool:
        return self.suit in "HD"

    @staticmethod
    def parse(text: str) -> "Card":
        """Takes `AS`, `as`, `10H` or `A♠`."""
        card = _BY_NAME.get(text) or _BY_NAME.get(text.translate(_SUIT_SIGNS).upper().replace("10", "T"))
        if card is None:
            raise BadInput(f"{quoted(text)} is not a card: give a rank of {RANKS} and a suit of {SUITS}")
        return card


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
_BY_NAME = {str(card): card for card in DECK}
