"""Making the round's hands match how their cards now lie. What a person has said of a card is left alone."""

from dataclasses import replace
from itertools import pairwise

from assistant.follow.follower import Proposal, Proposals
from assistant.follow.table import restating
from assistant.follow.table.arrivals import is_parted, report_unclear, take_out
from assistant.follow.table.crosscheck import Crosscheck, compared
from assistant.follow.table.doubling import Doubling
from assistant.follow.table.matching import Matching, Sight, could_be, face_of
from assistant.follow.table.placement import Certainty, apart, level, nearest_hands, sideways, together
from assistant.game import inputs as i
from assistant.game.faces import FACE_DOWN, Place
from assistant.game.queries import CardInPlay, HandInPlay, Queries
from assistant.readers.table_camera.layout import DEALER
from assistant.readers.table_camera.sightings import FeltSeen

GLIMPSE = 1.0  # Seconds.
PAUSE = 0.4  # A card that was read, and lay no longer, had only paused in fingers that were hard to see.
LAID_ACROSS = 2.5  # A card that is squared up only after this long may have been a double.
MISSED = 0.8  # Seconds that a card is gone from a live hand before that is a doubt.


class Healer:
    """Each method makes at most one change, since a change gives the game new hands."""

    def __init__(
        self, seen: FeltSeen, game: Queries, matching: Matching, shoe: Crosscheck, doubling: Doubling
    ) -> None:
        self._seen, self._game, self._matching = seen, game, matching
        self._shoe, self._doubling = shoe, doubling

    def faces(self) -> Proposals:
        game = self._game
        for card in game.cards_on_the_felt:
            sight, hand = self._matching.sight(card), card.hand
            if not (sight and sight.present and hand) or card.fixed or card.stated or game.is_hidden(card.id):
                continue
            lying, face = sight.last, face_of(sight.last)
            fits = could_be(lying, card.face) or card.face is FACE_DOWN
            is_news = face.value and (len(face.candidates) < len(card.face.candidates) or not fits)
            overturns = hand.box in self._seen.verified and lying.in_full
            if not is_news or not (fits or overturns or self._shoe.has_read(card)):
                continue
            if self._shoe.has_read(card):
                yield from compared(card, lying.card)
            else:
                hands = restating.replacing(game, hand.box, hand.index, list(hand.cards).index(card), [face])
                yield restating.statement({hand.box: hands}, lying.picture)
            return

    def spare_cards(self) -> Proposals:
        """A card had no place while its hand was misread, and has one now."""
        game = self._game
        for card in game.spare:
            hand = game.hand_at(card.draw.place) if card.draw.place and self._matching.spot(card) else None
            if hand and not (hand.is_full if hand.box else not game.unfinished):
                hands = restating.hands_at(hand.box, game)
                old = hands[hand.index - 1]
                hands[hand.index - 1] = restating.with_faces(old, [*old.faces, card.face], card.draw.sideways)
                yield restating.statement({hand.box: hands})
                return

    def splits(self) -> Proposals:
        game, in_flight = self._game, self._shoe.in_flight(self._game)
        for hand in game.hands:
            landed = [card for card in hand.cards if card not in in_flight]
            if len(landed) < 2 or any(card.stated for card in landed) or not self._is_split(hand):
                continue
            if game.awaits_hole:
                yield Proposal(i.Draw(FACE_DOWN, Place(0)))
            split = i.Decision("split", Place(hand.box, hand.index), seen=True)
            is_pair = landed[0].face.value == landed[1].face.value
            if not ((is_pair and len(landed) == 2) or in_flight or hand.box in self._seen.verified):
                continue  # Cards also part as they are gathered up.
            if (
                len(landed) == 2
                and not game.has_refused(split)
                and (in_flight or not is_pair or game.allows(split))
            ):
                yield from self._shoe.after(split, game)
                return
            if is_pair and not game.has_refused(split):
                yield self._restated_as_split(hand.box, hand.index)
                return

    def _is_split(self, hand: HandInPlay) -> bool:
        """A pair that was never seen together is a split once a card has joined each of the two."""
        parted, (one, other, *hits) = is_parted(hand, self._matching), map(self._matching.spot, hand.cards)
        siblings = (card for each in self._game.hands_of(hand.box) if each is not hand for card in each.cards)
        if other and any(together(other, spot) for spot in map(self._matching.spot, siblings) if spot):
            return False  # It was moved to the box's other hand.
        if parted is not Certainty.PERHAPS or not (one and other):
            return parted is Certainty.YES
        joined = [nearest_hands(hit, {1: [one], 2: [other]}) for hit in hits if hit]
        staked = self._doubling.stakes.shows_a_further_stake(hand, self._game) is Certainty.YES
        is_pair = hand.cards[0].face.value == hand.cards[1].face.value
        return ([1] in joined and [2] in joined) or (staked and is_pair and not hits and level(one, other))

    def _restated_as_split(self, box: int, index: int) -> Proposal:
        game, matching = self._game, self._matching
        first, second, *hits = game.hands_of(box)[index - 1].cards
        piles = {1: [first], 2: [second]}
        for card in hits:
            spots = {n: [spot for each in pile if (spot := matching.spot(each))] for n, pile in piles.items()}
            spot = matching.spot(card)
            piles[next(iter(nearest_hands(spot, spots) if spot else ()), 1)].append(card)
        hands = restating.hands_at(box, game)
        hands[index - 1 : index] = [
            i.StatedHand(tuple(card.face for card in pile)) for pile in piles.values()
        ]
        return restating.statement({box: hands})

    def rejoined_pairs(self) -> Proposals:
        """They were pushed back together, or play has gone on and they were never parted."""
        game, matching = self._game, self._matching
        arrived = any(card.card and not card.held for card in matching.new_cards(game))
        for hand, following in pairwise(game.hands):
            if hand.box != following.box or hand.cards[0].stated or hand.box not in self._seen.verified:
                continue
            hits = sorted([*hand.cards[1:], *following.cards[1:]], key=lambda card: card.number)
            pair = hand.cards[0], following.cards[0]
            if all(map(matching.spot, hits)) and matching.lie_as_one(*pair, played_on=arrived or bool(hits)):
                hands = restating.hands_at(hand.box, game)
                hands[hand.index - 1 : following.index] = [
                    i.StatedHand(tuple(card.face for card in (*pair, *hits)))
                ]
                yield restating.statement({hand.box: hands})
                return

    def misplaced_doubles(self) -> Proposals:
        """A hand was keyed as doubled, and play has passed it by. The key was another hand's."""
        game, matching = self._game, self._matching
        areas = [card.spot.area for card in matching.new_cards(game) if card.card and not card.held]
        for hand in game.hands if game.next_in_deal is None and not self._shoe.in_flight(game) else ():
            passed_by = any(area == DEALER or area > hand.box for area in areas) and hand.box not in areas
            waits = hand.doubled and hand.awaits_card and hand.cards and not hand.cards[0].stated
            if waits and passed_by and hand.box in self._seen.verified:
                self._doubling.has_a_spare_key = True
                yield restating.as_doubled(game, hand, False)
                return

    def dealers_row(self) -> Proposals:
        """Cards that are spread again are found in any order, so a clear view of the row overrides them all.

        A shorter row may only have a card hidden, and one with a card too many is the dealer's error.
        """
        game, matching = self._game, self._matching
        cards = [card for hand in game.hands_of(DEALER) for card in hand.cards]
        further = [card for card in matching.unmatched if card.spot.area == DEALER]
        if not (further and cards and game.is_settled and DEALER in self._seen.verified):
            return
        row = [sight.last for card in cards if (sight := matching.sight(card)) and sight.present] + further
        if len(row) < len(cards) or any(
            card.fixed or card.stated or self._shoe.has_read(card) for card in cards
        ):
            return
        row.sort(key=lambda card: card.spot.right)
        upcard = matching.sight(cards[0])
        if upcard and apart(row[-1].spot, upcard.first.spot) < apart(row[0].spot, upcard.first.spot):
            row.reverse()
        if len(row) > 1 and not could_be(row[0], cards[0].face):
            row[:2] = row[1], row[0]  # The hole card may be turned to either side.
        is_read = all(face_of(card).value for card in row) and could_be(row[0], cards[0].face)
        only_drew_on = row[len(cards) :] == sorted(further, key=row.index)
        stated = restating.statement({DEALER: [i.StatedHand(tuple(map(face_of, row)))]}, further[0].picture)
        if is_read and not (only_drew_on or game.leaves_a_card_spare(stated.input)):
            yield stated
            for card, lying in zip(game.hands_of(DEALER)[0].cards, row, strict=False):
                matching.tie(card, lying, self._seen.at)

    def order_of_hands(self) -> Proposals:
        """The hand at the dealer's left plays first, whichever card of the pair it was given."""
        game, matching = self._game, self._matching
        for hand, following in pairwise(game.hands):
            if hand.box != following.box or hand.cards[0].stated or matching.is_cleared(hand):
                continue
            left, right = matching.spot(hand.cards[0]), matching.spot(following.cards[0])
            if not (left and right) or left.right < right.right + 0.3:
                continue
            hands, at = restating.hands_at(hand.box, game), hand.index - 1
            one, other = hands[at : at + 2]
            if self._shoe.in_flight(game) or len(one.faces) + len(other.faces) == 2:
                hands[at : at + 2] = (
                    one._replace(faces=other.faces[:1] + one.faces[1:]),
                    other._replace(faces=one.faces[:1] + other.faces[1:]),
                )
            else:
                hands[at : at + 2] = other, one
            if one.faces[0] is other.faces[0]:
                matching.exchange(hand.cards[0], following.cards[0])
            if hands[at : at + 2] != [one, other]:
                yield restating.statement({hand.box: hands})
            return

    def doubles(self) -> Proposals:
        """A third card may be turned sideways after it has landed, or land askew and be squared up."""
        game = self._game
        for hand in game.hands:
            first, *_, last = map(self._matching.spot, hand.cards) if len(hand.cards) == 3 else (None, None)
            if not (first and last) or hand.cards[-1].stated or hand.split_aces:
                continue
            card, sight = hand.cards[-1], self._matching.sight(hand.cards[-1])
            assert sight
            across = self._doubling.shown_by(replace(sight.first, spot=last), first, hand, game)
            nothing_since = all(each.hand is hand for each in game.cards[card.number :])
            is_squared_up = card.draw.sideways and across is Certainty.NO and hand.box in self._seen.verified
            is_squared_up = is_squared_up and not game.has_keyed("double", hand)
            is_turned = across is Certainty.YES and not game.has_refused(i.Decision("double", hand.place))
            if nothing_since and hand.doubled and is_squared_up:
                yield restating.as_doubled(game, hand, False)
                if self._seen.at - sight.first.arrival.latest > LAID_ACROSS:
                    yield from report_unclear(card, ["doubled"], game)
                return
            landed_across = sideways(sight.first.spot, first) is Certainty.YES
            draws_on = any(new.card and new.spot.area == hand.box for new in self._matching.new_cards(game))
            if (nothing_since or landed_across) and is_turned and not (hand.doubled or draws_on):
                yield restating.as_doubled(game, hand, True)
                return
            if across is not Certainty.NO and not (hand.doubled or draws_on):
                yield from report_unclear(card, ["doubled"], game)

    def further_hits(self) -> Proposals:
        """A stack was taken for a double, but the hand's card lies straight and now has another on it."""
        game, matching = self._game, self._matching
        hand = game.cards[-1].hand if game.cards else None
        if not (hand and hand.doubled and hand.cards[-1].draw.sideways) or hand.cards[-1].stated:
            return
        if game.has_keyed("double", hand):
            return
        first, last = matching.spot(hand.cards[0]), matching.spot(hand.cards[-1])
        new = (
            card.spot
            for card in matching.new_cards(game)
            if card.card and card.spot.area == hand.box and not card.held
        )
        if (
            first
            and last
            and sideways(last, first) is Certainty.NO
            and any(together(last, spot) for spot in new)
        ):
            yield restating.as_doubled(game, hand, False)

    def departures(self) -> Proposals:
        """A card that has left a live hand is taken back if it was only passing, and is otherwise a doubt."""
        game, matching = self._game, self._matching
        for card in game.cards_on_the_felt:
            sight, hand = matching.sight(card), card.hand
            if not (sight and hand) or matching.is_cleared(hand) or game.face_shown(card) is FACE_DOWN:
                continue
            whole_hand = matching.is_gone(hand) and len(hand.cards) > 1
            if sight.present or whole_hand:
                if game.is_in_question("card_left", card.id):
                    yield Proposal(i.Dismissal("card_left", card.number))
                stays_away = self._seen.at - sight.seen_at > MISSED  # Hands are also moved for a split.
                if whole_hand and stays_away and hand.box and hand.done and card is hand.cards[-1]:
                    yield from report_unclear(card, ["cards_missing"], game)  # It may have bust unseen.
            elif hand.box in self._seen.verified and self._seen.at - sight.seen_at > MISSED:
                if self._was_passing(card, sight):
                    yield from take_out(card, game)
                    return
                if game.in_play and not sight.reported_gone:
                    sight.reported_gone = True
                    yield Proposal(i.Unclear("card_left", card.number))

    def _was_passing(self, card: CardInPlay, sight: Sight) -> bool:
        """It never left the fingers, or was gone before it could be read."""
        dealers_upcard = card.hand is not None and not card.hand.box and card is card.hand.cards[0]
        glimpsed = sight.seen_at - sight.first.arrival.latest < (PAUSE if sight.last.card else GLIMPSE)
        return (sight.last.held or glimpsed) and not (
            card.fixed or card.stated or dealers_upcard or self._shoe.has_read(card)
        )
