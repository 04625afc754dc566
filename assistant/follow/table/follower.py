"""The follower of a table camera.

Each report is the camera's whole estimate of the felt. It is matched with the round (`matching`), cards that
the round lacks are entered (`arrivals`), and hands that lie otherwise are restated (`healing`). Once the
round is settled, each hand that agrees with a clear view is checked; a round is not certain until all are.
"""

from dataclasses import replace
from math import inf

from assistant.cards import Card
from assistant.follow.follower import Proposal, Proposals
from assistant.follow.shoe import ShoeFollower
from assistant.follow.table import restating
from assistant.follow.table.agreement import Agreement
from assistant.follow.table.arrivals import Arrivals, Entered, report_unclear
from assistant.follow.table.crosscheck import Crosscheck
from assistant.follow.table.doubling import Doubling
from assistant.follow.table.healing import Healer
from assistant.follow.table.joining import Joining
from assistant.follow.table.matching import Matching
from assistant.follow.table.stakes import Stakes
from assistant.game import inputs as i
from assistant.game.faces import FACE_DOWN, Face, Place
from assistant.game.queries import CardInPlay, Queries
from assistant.readers.sightings import Gap, Passed, Sighting
from assistant.readers.table_camera.layout import DEALER
from assistant.readers.table_camera.sightings import FeltSeen, LyingCard

# In seconds.
HELD = 2.5  # A card that is still in the fingers, and not where one is due, counts after this long.
HELD_BY_DEALER = 0.5
GATHERED = 1.5  # A face that left the felt this lately, and shows again, may be on its way to the tray.
GATHERED_RESTS = 0.9
HEALING = 0.4  # A difference that outlasts this is a doubt.
TAKEN_OUT = 1.2  # A hand that lacks a card for this long is not being swept.
TURNING_THE_HOLE = 2.0  # The dealer's cards may be off the felt this long before that is a sweep.


class TableFollower:
    def __init__(self, with_shoe: bool = False, double_sideways: bool = True) -> None:
        self._crosscheck = Crosscheck()
        self._shoe = self._crosscheck if with_shoe else ShoeFollower()
        self._last = FeltSeen(-1.0, ())
        self._departed: list[tuple[Card | None, float]] = []
        self._round = 0
        self._matching, self._joining, self._stakes = Matching(), Joining(), Stakes()
        self._doubling = Doubling(double_sideways, self._stakes)
        self._begin_round()

    def _begin_round(self) -> None:
        """Whatever the camera has shown so far is of the round before, or is print."""
        dealt = self._matching.entered & {
            card.id for card in self._last.cards if not card.arrival.before_the_camera
        }
        known = self._matching.entered | self._matching.leftovers
        self._matching = Matching(known & {card.id for card in self._last.cards}, dealt)
        self._agreed: dict[int, restating.Hands] = {}  # Areas, as they were when a clear view agreed.
        self._differs_since: dict[int, float] = {}
        self._dealer_unobstructed_at = self._whole_at = -1.0

    def see(self, sighting: Sighting, game: Queries) -> Proposals:
        if isinstance(sighting, FeltSeen):
            if sighting.first or sighting.at >= self._last.at:  # One that was overtaken is of no use.
                yield from self._follow(sighting, game)
        elif not isinstance(sighting, Gap) or self._shoe is self._crosscheck or game.in_play:
            if isinstance(sighting, Passed) and not game.swept:
                yield from self._stakes.seat(game, dealing=True)
            yield from self._shoe.see(sighting, game)

    def before_key(self, key: i.Input, game: Queries) -> Proposals:
        """A back is slow to be known, or is tucked out of sight. Once play goes on, it is there."""
        plays = isinstance(key, i.Decision | i.Insurance) or key == i.PEEK
        if plays and game.awaits_hole and game.is_watched and self._shoe is not self._crosscheck:
            yield Proposal(i.Draw(FACE_DOWN, Place(DEALER)))

    def _follow(self, seen: FeltSeen, game: Queries) -> Proposals:
        if seen.first:
            self._matching, self._joining, self._last = Matching(), Joining(), seen
        seen = self._note(seen)
        if game.round_number != self._round:
            self._round = game.round_number
            self._begin_round()
        self._joining.leave_out_print(seen, self._matching)
        self._match(seen, game)
        if not game.table_is_open:
            return
        yield from self._joining.follow(seen, game, self._matching)
        self._match(seen, game)
        yield from self._stakes.before_cards(seen, game, self._is_being_swept(game))
        if self._is_being_swept(game):
            yield from self._end_round(seen, game)
        else:
            self._whole_at = seen.at
        if game.swept or not self._is_being_swept(game):
            yield from self._reconcile(seen, game)
        if not game.swept and any(map(self._matching.sight, game.cards)):
            if not game.is_watched:
                yield Proposal(i.WATCHED)
            yield from self._check(seen, game)
        yield from self._stakes.after_cards(seen, game, bool(self._matching.still_there))

    def _note(self, seen: FeltSeen) -> FeltSeen:
        """Remembers which faces have just left, and keeps each card's picture with it."""
        before, now = {card.id: card for card in self._last.cards}, {card.id for card in seen.cards}
        self._departed = [(face, at) for face, at in self._departed if seen.at - at < 2 * HELD]
        gone = (before.keys() - now) & (self._matching.entered | self._matching.leftovers)
        self._departed += [(before[id].guess, seen.at) for id in gone if not before[id].held]
        cards = (
            card if card.picture or card.id not in before else replace(card, picture=before[card.id].picture)
            for card in seen.cards
        )
        self._last = replace(seen, cards=tuple(cards))
        return self._last

    def _match(self, seen: FeltSeen, game: Queries) -> None:
        # A round that the camera itself opens goes on with the same matching.
        self._round = game.round_number
        self._matching.update(seen, game, self._crosscheck.in_flight(game))

    def _reconcile(self, seen: FeltSeen, game: Queries) -> Proposals:
        tools = seen, game, self._matching, self._crosscheck, self._doubling
        healer, arrivals = Healer(*tools), Arrivals(*tools)
        before_new_cards = (
            healer.faces,
            healer.spare_cards,
            healer.dealers_row,
            healer.further_hits,
            healer.splits,
            healer.rejoined_pairs,
            healer.misplaced_doubles,
            healer.order_of_hands,
        )
        for heal in () if game.swept else before_new_cards:
            yield from heal()
            self._match(seen, game)
        while (yield from self._enter_next(arrivals, seen, game)):
            self._match(seen, game)
        for heal in () if game.swept else (healer.faces, healer.doubles, healer.departures):
            yield from heal()
            self._match(seen, game)

    def _enter_next(self, arrivals: Arrivals, seen: FeltSeen, game: Queries) -> Entered:
        for card in self._matching.new_cards(game):
            if not self._has_settled(card, seen.at, game):
                continue
            if card.spot.area:
                yield from self._stakes.seat(game, dealing=True)
            if (yield from arrivals.enter(card)):
                self._matching.entered.add(card.id)
                self._doubling.has_a_spare_key = False
                return True
        return False

    def _has_settled(self, card: LyingCard, at: float, game: Queries) -> bool:
        """Whether it has been dealt where it lies, and is not on its way to another box or to the tray."""
        lain, area = at - card.arrival.latest, card.spot.area
        gathered = any(
            face == card.guess and 0 <= card.arrival.latest - left < GATHERED for face, left in self._departed
        )
        if gathered and card.guess and area == DEALER and not game.in_play:
            return False
        is_a_hit = area in self._last.verified and any(not hand.done for hand in game.hands_of(area) if area)
        if gathered and card.guess and not is_a_hit and (card.held or lain < GATHERED_RESTS) and lain < HELD:
            return False
        if self._may_be_a_card_moved(card, game):
            return False
        if area and game.in_play and not (game.hands_of(area) or game.in_first_pass):
            return lain >= HELD  # No box joins so late, unless the camera has missed its first card.
        if area and self._matching.lies_apart(card, game):
            return lain >= HELD  # A hand that is hard to tell from the felt may be holding it there.
        if not card.held or area == game.next_in_deal:
            return True
        return lain >= (HELD_BY_DEALER if area == DEALER and game.next_in_deal is None else HELD)

    def _may_be_a_card_moved(self, card: LyingCard, game: Queries) -> bool:
        """The round has an equal card there, which still lies elsewhere or has begun to show another face."""
        there = (each for hand in game.hands_of(card.spot.area) for each in hand.cards)
        equals = (
            self._matching.sight(each) for each in there if game.face_shown(each) is Face.of(card.guess)
        )
        is_unclear = card.spot.area not in self._last.verified
        return card.guess is not None and any(
            (is_unclear and not sight.last.card) or sight.last.spot.area != card.spot.area
            for sight in equals
            if sight
        )

    def _is_being_swept(self, game: Queries) -> bool:
        """Hands that lose or win early are cleared by themselves, and the dealer's may be spread again."""
        matching, dealer = self._matching, game.dealer
        if game.swept or not dealer or self._stays_short(DEALER, game):
            return False
        live = [hand for hand in game.hands if not hand.is_settled_early]
        gone = sum(map(matching.is_gone, live))
        shown = (card for card in dealer.cards if game.face_shown(card) is not FACE_DOWN)
        dealer_left = any(matching.is_lost(card) and not matching.is_replaced(card) for card in shown)
        if not game.unfinished:
            return bool(gone) or (dealer_left and not game.dealers_card_down) or self._is_bare(game)
        return (
            (gone > 1 and not game.in_first_pass)  # First cards may only be changing places.
            or (matching.is_gone(dealer) and bool(gone))
            or (len(game.cards) > 1 and self._is_bare(game))
        )

    def _stays_short(self, area: int, game: Queries) -> bool:
        """A sweep takes a hand whole. One that lies in clear view without a card has had it taken out."""
        since = min(map(self._matching.has_lacked_a_card_since, game.hands_of(area)), default=inf)
        return area in self._last.verified and self._last.at - since > TAKEN_OUT

    def _is_bare(self, game: Queries) -> bool:
        """Cards that were there before the camera, and outlast all that came since, are print."""
        sights = [sight for card in game.cards if (sight := self._matching.sight(card))]
        dealt = [sight for sight in sights if not sight.last.arrival.before_the_camera]
        seen_to_go = [sight for sight in dealt if not sight.present]
        return bool(sights) and not any(sight.present for sight in (dealt if len(seen_to_go) > 3 else sights))

    def _end_round(self, seen: FeltSeen, game: Queries) -> Proposals:
        matching, dealer = self._matching, game.dealer
        new = matching.new_cards(game)
        next_deal = any(
            card.spot.area and card.card and self._has_settled(card, seen.at, game) for card in new
        )
        turning = game.dealers_card_down and seen.at - self._whole_at < TURNING_THE_HOLE
        if turning and not next_deal:
            dealers = (card for card in new if card.spot.area == DEALER and not card.face_down)
            if card := next((card for card in dealers if self._has_settled(card, seen.at, game)), None):
                yield from Arrivals(seen, game, matching, self._crosscheck, self._doubling).enter(card)
        elif self._is_bare(game) or (next_deal and dealer and matching.is_gone(dealer)):
            # A dealer is blamed for stopping short only if the hand was in plain view as the sweep began.
            is_dealers_turn = not game.spare and not any(hand.awaits_card for hand in game.hands)
            proven = is_dealers_turn and self._dealer_unobstructed_at > self._whole_at - 0.3
            yield Proposal(i.SWEEP if proven or not game.unfinished else i.SWEEP_UNSEEN)
            self._joining.note_sweep(seen)
            self._begin_round()
            self._match(seen, game)

    def _check(self, seen: FeltSeen, game: Queries) -> Proposals:
        agreement = Agreement(game, self._matching, self._doubling)
        for area in seen.verified:
            hands = game.hands_of(area)
            if hands and agreement.agrees(area) and not agreement.may_hide_something(area):
                if area == DEALER and area in seen.unobstructed:
                    self._dealer_unobstructed_at = seen.at
                if not game.unfinished or (area != DEALER and all(hand.done for hand in hands)):
                    self._agreed[area] = restating.hands_at(area, game)
        if game.is_settled:
            agreed = (area for area, hands in self._agreed.items() if hands == restating.hands_at(area, game))
            if news := sorted(
                area for area in agreed if not (game.is_checked(area) or agreement.belies_a_decision(area))
            ):
                yield Proposal(i.Checked(tuple(news)))
            yield from self._vouch_for_statements(seen, game, agreement)
            yield from self._report_differences(seen, game, agreement)

    def _vouch_for_statements(self, seen: FeltSeen, game: Queries, agreement: Agreement) -> Proposals:
        """The camera may read a stated hand otherwise, and can still see that it has taken no other card."""
        for area in sorted(seen.verified & {card.spot.area for card in seen.cards}):
            if game.awaits_a_view(area) and agreement.agrees_since_a_statement(area):
                yield Proposal(i.Dismissal("not_seen", game.hands_of(area)[0].cards[0].number))

    def _report_differences(self, seen: FeltSeen, game: Queries, agreement: Agreement) -> Proposals:
        """A hand that was checked may since be leaving the table, so there only a lasting change counts."""
        since, self._differs_since = self._differs_since, {}
        for area in seen.verified & {card.spot.area for card in seen.cards}:
            if not (cards := [card for hand in game.hands_of(area) for card in hand.cards]):
                continue
            if agreement.agrees(area):
                if game.is_in_question("differs", cards[0].id):
                    yield Proposal(i.Dismissal("differs", cards[0].number))
            elif self._whole_at == seen.at and self._differs(area, cards, game, agreement):
                self._differs_since[area] = since.get(area, seen.at)
                if seen.at - self._differs_since[area] > HEALING:
                    yield from report_unclear(cards[0], ["differs"], game)

    def _differs(self, area: int, cards: list[CardInPlay], game: Queries, agreement: Agreement) -> bool:
        """What a person has said is beyond doubt, though it gets no tick, unless the felt once agreed."""
        if any(card.fixed for card in cards) and self._agreed.get(area) != restating.hands_at(area, game):
            return False
        is_whole = all(map(self._matching.spot, cards))
        lasts = is_whole or agreement.has_a_further_card(area) or self._stays_short(area, game)
        return lasts or not game.is_checked(area)
