"""Whether an area in clear view bears out the round: the same cards, lying as its hands and decisions say."""

from itertools import pairwise
from math import hypot
from statistics import median

from assistant.follow.table.doubling import Doubling
from assistant.follow.table.matching import Matching, could_be
from assistant.follow.table.placement import nearest_hands, together
from assistant.game.queries import CardInPlay, HandInPlay, Queries

WIDE_STEP = 1.65  # Times the table's usual step from one card of a hand to the next.
LEFT_EARLIER = 1.2  # Seconds.


class Agreement:
    def __init__(self, game: Queries, matching: Matching, doubling: Doubling) -> None:
        self._game, self._matching, self._doubling = game, matching, doubling

    def agrees(self, area: int) -> bool:
        hands = self._hands_to_see(area)
        if not all(self._lies_in(area, card) for hand in hands for card in hand.cards):
            return False
        return not (self.has_a_further_card(area) or self._mixes_hands(hands) or self.belies_a_decision(area))

    def agrees_since_a_statement(self, area: int) -> bool:
        """A person has said what the area held, and the camera bears out only what has come since."""
        cards = [card for hand in self._hands_to_see(area) for card in hand.cards]
        further = any(card.spot.area == area for card in self._matching.new_cards(self._game))
        is_stated = any(card.stated for hand in self._game.hands_of(area) for card in hand.cards)
        return is_stated and not further and all(card.stated or self._lies_in(area, card) for card in cards)

    def _hands_to_see(self, area: int) -> list[HandInPlay]:
        return [hand for hand in self._game.hands_of(area) if not self._matching.was_cleared_early(hand)]

    def _lies_in(self, area: int, card: CardInPlay) -> bool:
        sight, face = self._matching.sight(card), self._game.face_shown(card)
        is_there = sight and sight.present and sight.last.spot.area == area
        return bool(sight and is_there and face.value and could_be(sight.last, face))

    def has_a_further_card(self, area: int) -> bool:
        """One that was left from the round before counts if a hand is laid on it: that round never ended."""
        matching = self._matching
        joined = (card for card in matching.still_there if not matching.lies_apart(card, self._game))
        return any(card.spot.area == area and not card.face_down for card in (*matching.unmatched, *joined))

    def may_hide_something(self, area: int) -> bool:
        """A double that only its stack would show, or a card under a gap in the fan or under its equal."""
        hands = self._game.hands_of(area) if area else ()
        if any(self._doubling.may_be_unseen(hand, self._matching, self._game) for hand in hands):
            return True
        if len(hands) == 1 and self._lacked_its_second_card(hands[0]) and not self._game.was_missed(area):
            return True
        usual = [step for hand in self._game.hands for step in self._steps(hand)]
        widest = max((step for hand in hands for step in self._steps(hand)), default=0)
        return len(usual) > 2 and widest > max(WIDE_STEP * median(usual), 0.5)

    def _lacked_its_second_card(self, hand: HandInPlay) -> bool:
        """Another box had drawn before it came. So it may be a hit, on a second card that was not seen."""
        sight = self._matching.sight
        second = sight(hand.cards[1]) if len(hand.cards) > 1 and not hand.cards[1].fixed else None
        hits = (sight(card) for each in self._game.hands if each.box != hand.box for card in each.cards[2:])
        return second is not None and any(
            hit.first.arrival.surely_before(second.first.arrival) for hit in hits if hit
        )

    def _steps(self, hand: HandInPlay) -> list[float]:
        spots = map(self._matching.spot, hand.cards[: 2 if hand.doubled else None])
        return [hypot(a.right - b.right, a.near - b.near) for a, b in pairwise(spots) if a and b]

    def _mixes_hands(self, hands: list[HandInPlay]) -> bool:
        """A card of one split hand lies with those of another."""
        lying = {
            hand.index: [spot for spot in map(self._matching.spot, hand.cards) if spot] for hand in hands
        }
        for index, spots in lying.items() if len(hands) > 1 else ():
            for count, spot in enumerate(spots[1:], 1):
                nearest = nearest_hands(spot, lying | {index: spots[:count]})
                if nearest and index not in nearest:
                    return True
        return False

    def belies_a_decision(self, area: int) -> bool:
        """A key goes to the hand in turn, and under a camera the table may be a hand ahead or behind."""
        hands = list(self._game.hands)
        return any(
            self._is_belied(hand, hands[:at], hands[at + 1 :])
            for at, hand in enumerate(hands)
            if hand.box == area and hand.cards and not hand.cards[0].stated
        )

    def _is_belied(self, hand: HandInPlay, earlier: list[HandInPlay], later: list[HandInPlay]) -> bool:
        matching = self._matching
        if hand.surrendered:
            played = (each for each in later if not (each.bust or each.blackjack))
            return len(hand.cards) > 2 or any(
                matching.left_before(each, hand, LEFT_EARLIER) for each in played
            )
        has_no_sign = hand.doubled and self._doubling.has_no_sign(hand, matching, self._game)
        if has_no_sign and matching.spot(hand.cards[0]) and not self._game.has_keyed("double", hand):
            return True  # The card that lay across has gone, and another has taken its place.
        if has_no_sign and self._doubling.is_refuted(hand, matching, self._game):
            return True
        before = next(
            (each for each in reversed(earlier) if len(each.cards) > 2 or each.box == hand.box), None
        )
        if not (before and before.cards):
            return False
        one, other = matching.spot(before.cards[0]), matching.spot(hand.cards[0])
        if before.box == hand.box and one and other and together(one, other):
            return True
        return has_no_sign and before.doubled
