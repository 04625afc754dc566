"""The two signs of a double: a third card that lies across its hand, and a second stack at the spot."""

from assistant.follow.table.matching import Matching
from assistant.follow.table.placement import Certainty, sideways
from assistant.follow.table.stakes import Stakes
from assistant.game.queries import HandInPlay, Queries
from assistant.readers.table_camera.sightings import LyingCard, Spot


class Doubling:
    def __init__(self, by_card: bool, stakes: Stakes) -> None:
        self.by_card, self.stakes = by_card, stakes
        self.has_a_spare_key = False  # A Double went to a hand that took no card, so may be the next card's.

    def shown_by(
        self, card: LyingCard, first: Spot | None, hand: HandInPlay, game: Queries, joined: bool = True
    ) -> Certainty:
        """For the hand's last card, or for one that has not yet `joined` it."""
        across = sideways(card.spot, first) if self.by_card and first else Certainty.NO
        if across is Certainty.YES or len(hand.cards) - joined != 2 or not game.could_double(hand):
            return across
        staked = self.stakes.shows_a_further_stake(hand, game, card.arrival)
        if staked is Certainty.NO:
            return Certainty.PERHAPS if self.has_a_spare_key else across
        return staked

    def has_no_sign(self, hand: HandInPlay, matching: Matching, game: Queries) -> bool:
        """The camera sees doubles here, and saw no sign of this one."""
        first, sight = matching.spot(hand.cards[0]), matching.sight(hand.cards[-1])
        if not (self.by_card or self.stakes.has_a_spot(hand.box)):
            return False
        if not (first and sight):
            return not hand.cards[-1].draw.sideways
        landed = sight.first if sight.first.guess in (None, sight.last.guess) else sight.last
        then, now = (self.shown_by(card, first, hand, game) for card in (landed, sight.last))
        return now is Certainty.NO or Certainty.YES not in (then, now)

    def is_refuted(self, hand: HandInPlay, matching: Matching, game: Queries) -> bool:
        """Its spot shows that it has no second stack, which counts against even a keyed double."""
        sight = matching.sight(hand.cards[-1])
        return bool(sight and self.stakes.shows_the_stake_alone(hand, game, sight.first.arrival))

    def may_be_unseen(self, hand: HandInPlay, matching: Matching, game: Queries) -> bool:
        """The hand took one card, and its spot has had no clear view since just before that."""
        sight = matching.sight(hand.cards[-1]) if len(hand.cards) == 3 and not hand.doubled else None
        if not (sight and game.could_double(hand)):
            return False
        return not self.stakes.has_been_seen_since(hand.box, sight.first.arrival)
