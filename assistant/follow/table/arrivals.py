"""Entering a card that has come to rest, and that the round does not have.

A card that falls where the rules expect one is a plain draw. Any other is a dealing error, or a sign that the
camera missed something, and blame needs proof. So it is a draw, with the game's alert, only if the view was
clear. Otherwise it waits a moment, and is then stated into its hand, which accuses nobody.
"""

from collections.abc import Generator

from assistant.follow.follower import Photograph, Proposal, Proposals
from assistant.follow.table import restating
from assistant.follow.table.crosscheck import Crosscheck, compared
from assistant.follow.table.doubling import Doubling
from assistant.follow.table.matching import Matching, area_of, could_be, face_of
from assistant.follow.table.placement import (
    SAME_PLACE,
    Certainty,
    abreast,
    apart,
    level,
    nearest_hands,
    parted,
)
from assistant.game import inputs as i
from assistant.game.faces import FACE_DOWN, UNREAD, Face, Place
from assistant.game.kinds import AlertKind, UnclearKind
from assistant.game.queries import CardInPlay, HandInPlay, Queries
from assistant.readers.table_camera.layout import DEALER
from assistant.readers.table_camera.sightings import FeltSeen, LyingCard, Spot

PATIENCE = 1.5  # Seconds for which a card out of turn waits for a clear view of those that it passed over.
STAYED = 0.6  # Until then, it may only have paused on its way to another box.

Blame = list[tuple[AlertKind, int | None]]  # Alerts, each with its box.
Entered = Generator[Proposal | Photograph, int, bool]  # It returns False if the card must wait.


class Arrivals:
    def __init__(
        self, seen: FeltSeen, game: Queries, matching: Matching, shoe: Crosscheck, doubling: Doubling
    ) -> None:
        self._seen, self._game, self._matching = seen, game, matching
        self._shoe, self._doubling = shoe, doubling

    def enter(self, card: LyingCard) -> Entered:
        game, area = self._game, card.spot.area
        if game.swept and area == DEALER:
            return False
        if card.face_down and not self._may_lie_face_down(card):
            return False
        yield from self._shoe.release(game, area)
        if replaced := self._lay_in_its_place(card):
            if area in self._seen.verified:  # Until then, the other may show again nearby.
                self._matching.tie(replaced, card, self._seen.at)
            return area in self._seen.verified
        yield from self._take_back_from_elsewhere(card)
        if game.awaits_hole and not (card.face_down or self._shoe.in_flight(game)):
            yield Proposal(i.Draw(FACE_DOWN, Place(DEALER)))  # Play goes on, so it is tucked out of sight.
        if area == DEALER and not card.face_down and (down := game.dealers_card_down):
            return (yield from self._turn_up(card, down))
        place, across, unclear = self._place(card)
        passed, unseen = self._shoe.claim(card.card, game)
        if passed:
            self._matching.tie(passed, card, self._seen.at)
            yield Proposal(i.SetPlace(passed.number, place, across, by_reader=True), card.picture)
            yield from compared(passed, card.card)
        elif not (yield from self._add(card, place, across)):
            return False
        for missed in unseen:
            yield from report_unclear(
                missed, ["stood", "doubled"] if self._doubling.by_card else ["stood"], game
            )
        yield from report_unclear(passed or game.cards[-1], unclear, game)
        return True

    def _may_lie_face_down(self, card: LyingCard) -> bool:
        """One of the dealer's first two cards, or a doubling card; and not a cut card or a burn."""
        game, area = self._game, card.spot.area
        if not game.in_play:
            return False
        if area == DEALER:
            return game.deals_hole_card and game.next_in_deal == DEALER
        beside = (spot for hand in game.hands_of(area) if len(hand.cards) == 2 for spot in self._spots(hand))
        return game.next_in_deal is None and any(apart(spot, card.spot) < 2 * SAME_PLACE for spot in beside)

    def _lay_in_its_place(self, card: LyingCard) -> CardInPlay | None:
        """A card of the round that was misread, or has been turned up."""
        game, matching = self._game, self._matching
        if card.spot.area == DEALER and game.dealers_card_down:
            return None
        in_flight = self._shoe.in_flight(game)
        loose = (each for each in matching.loose(game) if each.hand and each not in in_flight)
        return next((each for each in loose if matching.distance(each, card.spot) < SAME_PLACE), None)

    def _take_back_from_elsewhere(self, card: LyingCard) -> Proposals:
        """An equal card that has left another area by itself was on its way here, or was slid here."""
        game, matching = self._game, self._matching
        gone = [each for each in matching.loose(game) if matching.is_lost(each)]
        for other in gone if card.card else ():
            alone = not other.hand or sum(each.hand is other.hand for each in gone) == 1
            moved = area_of(other) != card.spot.area and could_be(card, game.face_shown(other))
            if alone and moved and not other.stated:
                yield from take_out(other, game)
                return

    def _turn_up(self, card: LyingCard, down: CardInPlay) -> Entered:
        turn = i.Turn(face_of(card))
        if self._may_be_respreading():
            return False
        if turn.face is UNREAD or any(kind == "illegal_action" for kind, _ in self._game.alerts_after(turn)):
            return False
        self._matching.tie(down, card, self._seen.at)
        yield Proposal(turn, card.picture)
        return True

    def _may_be_respreading(self) -> bool:
        """A second upcard is the hole card only if a clear view shows both. It may be the first, moved."""
        faces = {self._game.face_shown(card) for hand in self._game.hands_of(DEALER) for card in hand.cards}
        new = (face_of(card) for card in self._matching.unmatched if card.card and card.spot.area == DEALER)
        return bool(faces.intersection(new)) and DEALER not in self._seen.verified

    def _add(self, card: LyingCard, place: Place, across: bool) -> Entered:
        game, area = self._game, place.box
        draw = i.Draw(face_of(card), place, across)
        if draw.face is UNREAD and card.guess:
            draw = draw.doubted(Face.of(card.guess))
        hand = game.hand_at(place)
        position = self._position(card, hand) if hand else 0
        is_last = not hand or position == len(hand.cards)
        blame = [(kind, box) for kind, box in game.alerts_after(i.Draw(draw.face, place)) if kind in _BLAME]
        if is_last and (not blame or self._is_proven(card, hand, blame)):
            id = yield Proposal(draw, card.picture)
            self._shoe.missed(id, self._seen.at)
        elif is_last and (self._is_over(hand) or self._may_yet_be_explained(card, blame)):
            return False
        else:
            hands = restating.hands_at(area, game)
            old = hands[index := hand.index - 1 if hand else 0]
            faces = [*old.faces[:position], draw.face, *old.faces[position:]]
            hands[index] = restating.with_faces(old, faces, across and is_last)
            statement = restating.statement({area: hands}, card.picture)
            if not is_last and game.leaves_a_card_spare(statement.input):
                return False  # More likely one card was seen twice. Its area stays unchecked.
            yield statement
        added = next(
            (each for each in reversed(self._matching.loose(game, area)) if each.face is draw.face), None
        )
        if added:
            self._matching.tie(added, card, self._seen.at)
        return True

    def _position(self, card: LyingCard, hand: HandInPlay) -> int:
        """A card read late goes before those whose places were still bare after its own was covered."""
        position = len(hand.cards)
        while position and (sight := self._matching.sight(hand.cards[position - 1])):
            other = sight.last
            came_first = card.arrival.earliest + 0.3 < sight.first.arrival.earliest
            may_be_earlier = not sight.first.arrival.surely_before(card.arrival)
            if not (
                (came_first and not self._lies_beyond(card, other))
                or (may_be_earlier and self._lies_between(card, hand, other))
            ):
                break
            position -= 1
        return position

    def _lies_between(self, card: LyingCard, hand: HandInPlay, last: LyingCard) -> bool:
        """Where the order of arrival is unknown, the order in the row tells it, whichever way that runs."""
        first = self._matching.spot(hand.cards[0])
        span = apart(first, last.spot) - SAME_PLACE / 2 if first else 0
        return first is not None and max(apart(first, card.spot), apart(card.spot, last.spot)) < span

    @staticmethod
    def _lies_beyond(card: LyingCard, other: LyingCard) -> bool:
        """An arm may cover a place long before its card comes. A box's hand grows towards the dealer."""
        return card.spot.area != DEALER and card.spot.near > other.spot.near + 0.1

    def _is_over(self, hand: HandInPlay | None) -> bool:
        """By its own cards, so that no card which the camera missed would make room for another."""
        if hand is None or hand.box:
            return hand is not None and hand.is_full
        return not self._game.unfinished

    def _is_proven(self, card: LyingCard, hand: HandInPlay | None, blame: Blame) -> bool:
        if self._is_over(hand):
            is_as_read = (
                not hand
                or self._matching.is_cleared(hand)
                or not any(map(self._matching.is_lost, hand.cards))
            )
            return is_as_read and card.spot.area in self._seen.verified and card.card is not None
        skipped = [
            DEALER if kind == "dealer_card_missed" else box for kind, box in blame if kind in _PASSED_OVER
        ]
        # The dealer's first card may lie face down.
        hidden = DEALER in skipped and self._game.deals_hole_card
        return (
            len(skipped) == len(blame)
            and not hidden
            and all(self._lacked_a_card(area, card) for area in skipped)
        )

    def _lacked_a_card(self, area: int | None, later: LyingCard) -> bool:
        """Whether the area's card was seen not to be there, after a card that should have followed it."""
        if area is None or not self._matching.lay_open_since(area, later.arrival.latest):
            return False
        new = [card for card in self._matching.unmatched if card.spot.area == area]
        if new:  # One that equals a card there may have lain on it unseen, and been moved since.
            faces = {card.face for hand in self._game.hands_of(area) for card in hand.cards}
            return all(
                later.arrival.surely_before(card.arrival) and face_of(card) not in faces for card in new
            )
        has_stayed = self._seen.at - later.arrival.latest > STAYED and later.spot.area in self._seen.verified
        return has_stayed and area in self._seen.unobstructed

    def _may_yet_be_explained(self, card: LyingCard, blame: Blame) -> bool:
        return (
            any(kind in _PASSED_OVER for kind, _ in blame) and self._seen.at - card.arrival.latest < PATIENCE
        )

    def _spots(self, hand: HandInPlay) -> list[Spot]:
        return [spot for card in hand.cards if (spot := self._matching.spot(card))]

    def _place(self, card: LyingCard) -> tuple[Place, bool, list[UnclearKind]]:
        """Where a card belongs, whether it lies sideways, and what may have been decided unseen."""
        game, spot = self._game, card.spot
        hands = {hand.index: hand for hand in game.hands_of(spot.area)}
        if spot.area == DEALER or not hands:
            return Place(spot.area), False, []
        spots = {index: self._spots(hand) for index, hand in hands.items()}
        near = sorted(nearest_hands(spot, spots)) if len(hands) > 1 else list(hands)
        near = [index for index in near if not hands[index].is_full] or near
        if not near:
            return Place(spot.area), False, ["stood"]
        hand, lying = hands[near[0]], spots[near[0]]
        unclear: list[UnclearKind] = ["stood"] if len(near) > 1 else []
        if len(hand.cards) == 2 and is_parted(hand, self._matching) is not Certainty.NO:
            unclear.append("split")
        across = self._doubling.shown_by(card, lying[0] if lying else None, hand, game, joined=False)
        if across is Certainty.PERHAPS and len(hand.cards) > 1:
            unclear.append("doubled")
        # No double can come with a split hand's second card: the game flags it, unless aces were split.
        doubles = across is Certainty.YES and (len(hand.cards) > 1 or len(hands) > 1)
        return Place(spot.area, hand.index if len(hands) > 1 else None), doubles, unclear


_PASSED_OVER = ("missed_box", "dealer_card_missed")
_BLAME = (*_PASSED_OVER, "dealer_overdraw", "illegal_action")


def is_parted(hand: HandInPlay, matching: Matching) -> Certainty:
    """Whether its first two cards lie as a split."""
    one, other = (matching.sight(card) for card in hand.cards[:2])
    if not (one and other):
        return Certainty.NO
    if not (one.present and other.present):
        return Certainty.PERHAPS
    gap = abreast(one.last.spot, other.last.spot)
    verdict = parted(gap, matching.narrowest_gap(*hand.cards[:2]), not other.first.arrival.before_the_camera)
    # The move of a half-covered card is easily missed, which leaves only that the other has drawn level.
    drew_level = level(one.last.spot, other.last.spot) and not level(one.first.spot, other.first.spot)
    return Certainty.PERHAPS if verdict is Certainty.NO and drew_level else verdict


def take_out(card: CardInPlay, game: Queries) -> Proposals:
    """The camera takes back a card, as nobody's error."""
    if card is game.cards[-1] and card.id > 0:
        yield Proposal(i.Removal("withdraw", card.number))
    elif hand := card.hand:
        hands = restating.replacing(game, hand.box, hand.index, list(hand.cards).index(card), [])
        yield restating.statement({hand.box: hands})


def report_unclear(card: CardInPlay, kinds: list[UnclearKind], game: Queries) -> Proposals:
    for kind in kinds:
        if (now := game.card(card.id)) and not game.has_heard(kind, card.id):
            yield Proposal(i.Unclear(kind, now.number))
