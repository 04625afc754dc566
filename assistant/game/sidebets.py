"""The side bets: which prize a set of cards earns, and what each prize pays."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import product

from assistant.cards import RANKS, Card
from assistant.game.faces import Face, value_of

Paytable = Mapping[str, int]

PAYTABLES: dict[str, dict[str, int]] = {
    "perfect-pairs": {"same-suit": 25, "same-colour": 12, "mixed": 6},
    "21+3": {"suited-three": 9, "straight-flush": 9, "three-of-a-kind": 9, "straight": 9, "flush": 9},
    "lucky-ladies": {"queens-and-blackjack": 1000, "queens": 125, "identical": 19, "suited": 9, "any": 4},
    "hyper": {"17": 4, "18": 5, "19": 5, "20": 4, "21": 10, "blackjack": 19, "bust": 2},
}
SIDE_BETS = ("perfect-pairs", "21+3", "lucky-ladies", *(f"hyper-{result}" for result in PAYTABLES["hyper"]))
LIMITED_BETS = (*SIDE_BETS, "hyper")  # The family's limits hold for each of its bets that has none.
QUEEN_OF_HEARTS = Card("Q", "H")

_STRAIGHTS = {frozenset((RANKS + "A")[start : start + 3]) for start in range(12)}


def family(bet: str) -> str:
    """The name under which the rules offer a bet."""
    return "hyper" if bet.startswith("hyper-") else bet


def perfect_pairs(first: Card, second: Card) -> str | None:
    if first.rank != second.rank:
        return None
    if first.suit == second.suit:
        return "same-suit"
    return "same-colour" if first.red == second.red else "mixed"


def twenty_one_plus_three(*cards: Card) -> str | None:
    ranks = frozenset(card.rank for card in cards)
    flush = len({card.suit for card in cards}) == 1
    if len(ranks) == 1:
        return "suited-three" if flush else "three-of-a-kind"
    if ranks in _STRAIGHTS:
        return "straight-flush" if flush else "straight"
    return "flush" if flush else None


def lucky_ladies(first: Card, second: Card) -> str | None:
    if {value_of(first.rank), value_of(second.rank)} not in ({10}, {1, 9}):
        return None
    if first == second:
        return "queens" if first == QUEEN_OF_HEARTS else "identical"
    return "suited" if first.suit == second.suit else "any"


_JUDGES: dict[str, Callable[..., str | None]] = {
    "perfect-pairs": perfect_pairs,
    "21+3": twenty_one_plus_three,
    "lucky-ladies": lucky_ladies,
}


@lru_cache(maxsize=4096)
def possible_prizes(bet: str, faces: tuple[Face, ...]) -> frozenset[str | None]:
    """Every prize that the faces leave open; None is a loss."""
    if sum(not face.value for face in faces) > 1:
        return frozenset({*PAYTABLES[bet], None})
    return frozenset(_JUDGES[bet](*cards) for cards in product(*(face.candidates for face in faces)))
