"""Cards on the felt: in hands, on boxes."""

from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from assistant.game.faces import DEALER, Face, Place
from assistant.game.inputs import Draw, WagerId
from assistant.game.kinds import DecisionKind


class Total(NamedTuple):
    points: int
    soft: bool
    blackjack: bool = False


@lru_cache(maxsize=4096)
def possible_totals(hard: int, ace: bool, unread: int = 0, natural: bool = False) -> frozenset[Total]:
    """What a hand may count, whatever its unread cards are. Every bust counts 22."""
    if unread and hard < 22:
        return frozenset().union(
            *(possible_totals(hard + value, ace or value == 1, unread - 1, natural) for value in range(1, 11))
        )
    soft = ace and hard <= 11
    return frozenset({Total(min(hard + 10 * soft, 22), soft, natural and soft and hard == 11)})


@dataclass(slots=True, eq=False)
class Dealt:
    """A card of the round. `id` is that of the input that brought it."""

    number: int
    id: int
    draw: Draw
    face: Face
    fixed: bool = False
    hand: "Hand | None" = None
    stated: bool = False  # A person has said that it lies in its hand.

    @property
    def hand_number(self) -> tuple[int, int] | None:
        """A box's only hand and the first of its split hands are the same."""
        return (self.hand.box, self.hand.index) if self.hand else None

    @property
    def place(self) -> Place | None:
        return self.hand.place if self.hand else None


@dataclass(slots=True, eq=False)
class Hand:
    box: int  # The dealer's is 0.
    index: int = 1
    cards: list[Dealt] = field(default_factory=list)
    hard: int = 0
    ace: bool = False
    unread: int = 0
    points: int = 0  # Of the cards that were read.
    done: bool = False
    doubled: bool = False
    surrendered: bool = False
    split: bool = False
    split_aces: bool = False
    absent: frozenset[int] = frozenset()  # Bettors who declined the split that made this hand.
    undoubled: frozenset[int] = frozenset()  # Bettors who declined its double.

    def add(self, card: Dealt) -> None:
        self.cards.append(card)
        card.hand = self
        value = card.face.value
        self.hard += value
        if value == 1:
            self.ace = True
        elif not value:
            self.unread += 1
        self.points = self.hard + 10 if self.ace and self.hard <= 11 else self.hard

    def recount(self) -> None:
        cards, self.cards = self.cards, []
        self.hard = self.unread = self.points = 0
        self.ace = False
        for card in cards:
            self.add(card)

    def first(self, count: int) -> "Hand":
        """The hand as it was with only so many cards."""
        earlier = Hand(self.box, self.index, split=self.split, split_aces=self.split_aces)
        for card in self.cards[:count]:
            earlier.add(copy(card))
        return earlier

    @property
    def place(self) -> Place:
        return Place(self.box, self.index if self.split else None) if self.box else DEALER

    @property
    def total(self) -> int | None:
        return None if self.unread else self.points

    @property
    def soft(self) -> bool:
        return not self.unread and self.points != self.hard

    @property
    def bust(self) -> bool:
        return self.hard + self.unread > 21

    @property
    def blackjack(self) -> bool:
        return self.points == 21 and len(self.cards) == 2 and not self.split

    @property
    def totals(self) -> frozenset[Total]:
        return possible_totals(self.hard, self.ace, self.unread, len(self.cards) == 2 and not self.split)

    @property
    def awaits_card(self) -> bool:
        """It cannot stand yet: it has been split or doubled and is owed a card."""
        return len(self.cards) < 2 or (self.doubled and not self.done)

    @property
    def may_be_over(self) -> bool:
        """An unread card may have ended the hand, so the next card's place is not certain."""
        return bool(self.unread) and not self.doubled and any(total.points >= 21 for total in self.totals)

    @property
    def is_full(self) -> bool:
        """Its own cards leave it no further one."""
        return self.hard >= 21 or self.blackjack or (len(self.cards) > 2 and self.doubled)

    @property
    def is_settled_early(self) -> bool:
        """A dealer may clear it away before the round is over."""
        return self.bust or self.blackjack or self.surrendered

    def stakes_of(self, bettor: int) -> int:
        if bettor in self.absent:
            return 0
        return 2 if self.doubled and bettor not in self.undoubled else 1


@dataclass(slots=True)
class Bettor:
    stake: int | None
    confirmed: bool = True
    insured: bool = False
    even_money: bool = False


@dataclass(slots=True, eq=False)
class Box:
    number: int
    bettors: dict[int, Bettor]  # The holder is 1.
    hands: list[Hand]  # None, if it sits out.
    sides: dict[str, int] = field(default_factory=dict)
    unconfirmed_sides: set[str] = field(default_factory=set)
    asked: set[WagerId] = field(default_factory=set)  # Known only because their payouts needed arithmetic.
    opening: tuple[Dealt, ...] = ()  # Its first two cards, kept once a split parts them.
    pair_is_a_guess: bool = False  # It was stated as three hands or more, and any may hold its second card.
    last_raise: tuple[DecisionKind, Hand] | None = None  # What a bettor behind may decline.
    # Each hand's `absent` and `undoubled`, by its first card, as they were before the box was stated.
    declines: dict[Dealt, tuple[frozenset[int], frozenset[int]]] = field(default_factory=dict)

    @property
    def stakes(self) -> dict[WagerId, int | None]:
        main = {WagerId(self.number, number): bettor.stake for number, bettor in self.bettors.items()}
        return main | {WagerId(self.number, bet=bet): amount for bet, amount in self.sides.items()}

    @property
    def confirmed_stakes(self) -> dict[WagerId, int]:
        """Those whose amounts somebody gave for this round."""
        return {
            wager: amount
            for wager, amount in self.stakes.items()
            if amount
            and (
                wager.bet not in self.unconfirmed_sides if wager.bet else self.bettors[wager.bettor].confirmed
            )
        }

    @property
    def first_cards(self) -> tuple[Dealt, ...]:
        return self.opening or tuple(self.hands[0].cards[:2])

    def hand(self, index: int | None) -> Hand | None:
        """The hand of that number; with none given, the first that is unfinished, or else the last."""
        if not self.hands:
            return None
        if index is None:
            return next((hand for hand in self.hands if not hand.done), self.hands[-1])
        return self.hands[index - 1] if index <= len(self.hands) else None

    def split(self, hand: Hand) -> Hand:
        """The second card of the pair starts a new hand just after the first."""
        self.opening = self.first_cards
        other = Hand(self.number, absent=hand.absent, split=True)
        other.add(hand.cards.pop())
        hand.recount()
        hand.split = True
        hand.split_aces = other.split_aces = {hand.hard, other.hard} in ({1}, {0, 1})
        self.hands.insert(hand.index, other)
        for index, each in enumerate(self.hands, 1):
            each.index = index
        return other
