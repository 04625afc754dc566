"""Which card of the round each card on the felt is.

A pair stays matched while both last, whatever a person makes of the card. Otherwise cards are matched by
face, so one that is lifted, slid or spread again needs no story of how it moved.
"""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise
from math import inf

from assistant.follow.table.placement import FANNED, SAME_PLACE, abreast, apart, together
from assistant.game.faces import FACE_DOWN, UNREAD, Face, of_rank
from assistant.game.queries import CardInPlay, HandInPlay, Queries
from assistant.readers.table_camera.layout import DEALER
from assistant.readers.table_camera.sightings import FeltSeen, LyingCard, Spot


@dataclass
class Sight:
    """What the camera has seen of one card of the round."""

    first: LyingCard
    last: LyingCard
    seen_at: float
    present: bool = True
    reported_gone: bool = False  # The game is told once each time that it leaves.


def face_of(card: LyingCard) -> Face:
    """As far as it was read. Given a rank alone, the game asks for the suit only if a bet turns on it."""
    if card.face_down:
        return FACE_DOWN
    if card.card is None and card.guess and card.rank_is_sure:
        return of_rank(card.guess.rank)
    return Face.of(card.card)


def could_be(lying: LyingCard, face: Face) -> bool:
    if lying.face_down or face is FACE_DOWN:
        return lying.face_down and face is FACE_DOWN
    return not set(face_of(lying).candidates).isdisjoint(face.candidates)


class Matching:
    """For one round."""

    def __init__(self, leftovers: Collection[int] = (), unswept: Collection[int] = ()) -> None:
        self.leftovers = set(leftovers)  # By the camera's ids: print, and cards of the round before.
        self._unswept = set(unswept)  # Those of them that were cards.
        self.still_there: list[LyingCard] = []  # The same, as they now lie.
        self.entered: set[int] = set()  # The game has had these once. If it lacks one, a person took it out.
        self.unmatched: list[LyingCard] = []
        self._open_at: dict[int, float] = {}  # When each area last lay open to view, with no further card.
        self._lost_a_card: set[int] = set()
        self._sights: dict[int, Sight] = {}  # By the game's ids.
        self._cleared: dict[int, bool] = {}  # Cards of bust hands and the like: whether each left early.
        self._narrowest: dict[tuple[int, int], float] = {}  # Between the first two cards of a hand.
        self._seen_apart: set[tuple[int, int]] = set()

    def update(self, seen: FeltSeen, game: Queries, in_flight: Collection[CardInPlay] = ()) -> None:
        lying = {card.id: card for card in seen.cards if card.id not in self.leftovers}
        unswept = self._unswept & self.leftovers
        self.still_there = [card for card in seen.cards if card.id in unswept]
        cards = {card.id: card for card in game.cards_on_the_felt}
        self._sights = {id: sight for id, sight in self._sights.items() if id in cards}
        for sight in self._sights.values():
            now = lying.pop(sight.last.id, None)
            sight.present = now is not None
            if now:
                sight.last, sight.seen_at, sight.reported_gone = now, seen.at, False
            else:
                self._lost_a_card.add(sight.last.spot.area)
        for hand in game.hands:
            if hand.is_settled_early and self.is_gone(hand):
                early = game.in_play or all(each.is_settled_early for each in game.hands)
                self._cleared = dict.fromkeys((card.id for card in hand.cards), early) | self._cleared
        self.unmatched = []
        for card in sorted(
            lying.values(), key=lambda card: (len(face_of(card).candidates), card.arrival.latest)
        ):
            loose = [each for each in self.loose(game, card.spot.area) if each not in in_flight]
            loose += self._may_be_put_back(game, card.spot.area)
            alike = [each for each in loose if self._may_match(card, each, game)]
            if alike:
                self.tie(min(alike, key=lambda each: self.distance(each, card.spot)), card, seen.at)
            else:
                self.unmatched.append(card)
        open_areas = seen.unobstructed - {card.spot.area for card in self.unmatched}
        self._open_at |= dict.fromkeys(open_areas, seen.at)
        for one, other in (hand.cards[:2] for hand in game.hands if len(hand.cards) > 1):
            if (first := self.spot(one)) and (second := self.spot(other)):
                self._narrowest[one.id, other.id] = min(
                    abreast(first, second), self.narrowest_gap(one, other)
                )
        for one, other in pairwise(hand.cards[0] for hand in game.hands if hand.cards):
            if (first := self.spot(one)) and (second := self.spot(other)) and not together(first, second):
                self._seen_apart.add((one.id, other.id))

    def _may_be_put_back(self, game: Queries, area: int) -> list[CardInPlay]:
        """A cleared hand is laid out again to settle an argument. Its box has played, and is due no card."""
        hands, dealer = game.hands_of(area), game.dealer
        if not (dealer and any(map(self.spot, dealer.cards)) and all(hand.done for hand in hands)):
            return []
        return [card for hand in hands if self.is_cleared(hand) for card in hand.cards if not self.spot(card)]

    def lay_open_since(self, area: int, at: float) -> bool:
        """Where a card has seemed to go, something that looks like felt may be hiding it."""
        return area not in self._lost_a_card and self._open_at.get(area, -inf) >= at

    def lie_as_one(self, one: CardInPlay, other: CardInPlay, played_on: bool) -> bool:
        """Of the first cards of two hands. A split may be keyed before its cards are parted."""
        first, second = self.spot(one), self.spot(other)
        return bool(first and second and together(first, second)) and (
            played_on or (one.id, other.id) in self._seen_apart
        )

    def narrowest_gap(self, one: CardInPlay, other: CardInPlay) -> float:
        """Of two cards that have been seen. Their landings count, as they may never show together."""
        landed = abreast(self._sights[one.id].first.spot, self._sights[other.id].first.spot)
        return self._narrowest.get((one.id, other.id), landed)

    def _may_match(self, lying: LyingCard, card: CardInPlay, game: Queries) -> bool:
        """An unread card is only taken for one that lay just there, or that has just been dealt."""
        if not could_be(lying, game.face_shown(card)):
            return False
        vague = UNREAD in (face_of(lying), card.face)
        return (
            not vague
            or self.distance(card, lying.spot) < 0.5
            or (card.id not in self._sights and card is game.cards[-1])
        )

    def tie(self, card: CardInPlay, lying: LyingCard, at: float) -> None:
        first = self._sights[card.id].first if card.id in self._sights else lying
        self._sights[card.id] = Sight(first, lying, at)
        self.entered.add(lying.id)
        self.unmatched = [each for each in self.unmatched if each is not lying]

    def exchange(self, one: CardInPlay, other: CardInPlay) -> None:
        self._sights[one.id], self._sights[other.id] = self._sights[other.id], self._sights[one.id]

    def sight(self, card: CardInPlay) -> Sight | None:
        return self._sights.get(card.id)

    def spot(self, card: CardInPlay) -> Spot | None:
        """None unless it lies there now."""
        sight = self.sight(card)
        return sight.last.spot if sight and sight.present else None

    def distance(self, card: CardInPlay, spot: Spot) -> float:
        sight = self.sight(card)
        return apart(sight.last.spot, spot) if sight and sight.last.spot.area == spot.area else inf

    def lies_apart(self, card: LyingCard, game: Queries) -> bool:
        """From the cards that its area already has."""
        cards = (each for hand in game.hands_of(card.spot.area) for each in hand.cards)
        return min((self.distance(each, card.spot) for each in cards if self.sight(each)), default=0) > FANNED

    def loose(self, game: Queries, area: int | None = None) -> list[CardInPlay]:
        """Cards that should lie on the felt, in one area or in any, and have no match there."""
        return [
            card
            for card in game.cards_on_the_felt
            if not (self.spot(card) or card.id in self._cleared) and area in (None, area_of(card))
        ]

    def new_cards(self, game: Queries) -> list[LyingCard]:
        """Oldest first. The dealer's may have been spread at once, so they go by their place in the row."""
        new = [card for card in self.unmatched if card.id not in self.entered]
        new.sort(key=lambda card: (card.arrival.latest, card.arrival.earliest))
        if upcard := next((self.sight(card) for hand in game.hands_of(DEALER) for card in hand.cards), None):
            dealers = (card for card in new if card.spot.area == DEALER)
            row = iter(sorted(dealers, key=lambda card: apart(card.spot, upcard.first.spot)))
            return [next(row) if card.spot.area == DEALER else card for card in new]
        return new

    def is_lost(self, card: CardInPlay) -> bool:
        sight = self.sight(card)
        return sight is not None and not sight.present

    def is_replaced(self, card: CardInPlay) -> bool:
        """Another face shows where it lay."""
        return any(self.distance(card, other.spot) < SAME_PLACE for other in self.unmatched)

    def is_gone(self, hand: HandInPlay) -> bool:
        """It was seen, and none of it is left."""
        return any(map(self.is_lost, hand.cards)) and not any(map(self.spot, hand.cards))

    def has_lacked_a_card_since(self, hand: HandInPlay) -> float:
        """When one of its cards was last seen, if another is still there."""
        sights = [sight for card in hand.cards if (sight := self.sight(card))]
        lost = [sight.seen_at for sight in sights if not sight.present]
        return max(lost) if lost and len(lost) < len(sights) else inf

    def left_before(self, hand: HandInPlay, other: HandInPlay, seconds: float) -> bool:
        ours, theirs = (
            max((sight.seen_at for card in each.cards if (sight := self.sight(card))), default=inf)
            for each in (hand, other)
        )
        return self.is_gone(hand) and ours + seconds < theirs < inf

    def is_cleared(self, hand: HandInPlay) -> bool:
        return bool(hand.cards) and hand.cards[0].id in self._cleared

    def was_cleared_early(self, hand: HandInPlay) -> bool:
        """Then the dealer too took it for bust or paid. In the last sweep, every hand goes alike."""
        return self.is_cleared(hand) and self._cleared[hand.cards[0].id]


def area_of(card: CardInPlay) -> int | None:
    place = card.place or card.draw.place
    return place.box if place else None
