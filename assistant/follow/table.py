"""Following a table camera: from what lands where, the inputs that a croupier would have keyed.

Each card on the felt is tied to the input that brought it into the game. A card that lands is first
looked for among those that the game has from the shoe, the keypad or before a restart, so none counts twice.
Nothing is ever said again of a card that has not moved, so whatever the croupier changes stays changed.
"""

from collections.abc import Iterator

from assistant.follow.crosscheck import Crosscheck, compared
from assistant.follow.follower import Proposal, Proposals
from assistant.follow.placement import Certainty, TrackedCard, nearest_hands, parted, sideways
from assistant.follow.shoe import ShoeFollower
from assistant.game import inputs as i
from assistant.game.faces import FACE_DOWN, UNREAD, Face, Place, of_rank
from assistant.game.kinds import UnclearKind
from assistant.game.queries import CardInPlay, HandInPlay, Queries
from assistant.readers.sightings import Gap, Sighting
from assistant.readers.table_camera.sightings import Found, Gone, Moved, Rested, Spot, Turned

DEALER = 0


class TableFollower:
    def __init__(self, with_shoe: bool = False, double_sideways: bool = True) -> None:
        self._double_sideways = double_sideways
        self._crosscheck = Crosscheck()
        self._shoe = self._crosscheck if with_shoe else ShoeFollower()
        self._seen: dict[
            int, TrackedCard
        ] = {}  # By the camera's id. Cards that are gone stay until the sweep.
        self._reported_lifted: set[int] = set()  # By the ids of their inputs.

    def see(self, sighting: Sighting, game: Queries) -> Proposals:
        was_in_play = game.in_play
        yield from self._follow(sighting, game)
        if game.in_play or (was_in_play and not game.swept):
            yield from self._report_lifted(game)

    def _follow(self, sighting: Sighting, game: Queries) -> Proposals:
        match sighting:
            case Found():
                yield from self._resume(sighting, game)
            case Rested():
                card = TrackedCard(sighting.spot, sighting.spot, sighting.card, sighting.face_down)
                self._seen[sighting.id] = card
                yield from self._land(card, sighting, game)
            case Moved():
                yield from self._move(sighting, game)
            case Turned() if sighting.id in self._seen:
                yield from self._turn(self._seen[sighting.id], sighting, game)
            case Gone():
                yield from self._leave(sighting, game)
            case Gap() if self._shoe is not self._crosscheck and not game.in_play:
                pass
            case _:
                yield from self._shoe.see(sighting, game)

    def _report_lifted(self, game: Queries) -> Proposals:
        """A card that has left a live hand is in doubt until it is put back, or the whole hand is cleared."""
        self._reported_lifted &= {card.id for card in game.cards}
        lifted = {card.input for card in self._lifted(game)}
        for card in game.cards:
            if card.id in lifted - self._reported_lifted and card.hand:
                self._reported_lifted.add(card.id)
                yield Proposal(i.Unclear("card_left", card.number))
            elif card.id in self._reported_lifted - lifted:
                self._reported_lifted.remove(card.id)
                yield Proposal(i.Dismissal("card_left", card.number))

    def _resume(self, found: Found, game: Queries) -> Proposals:
        """What lies there already is print, or was dealt before a restart. It is never dealt again."""
        self._seen = {}
        for rested in found.cards:
            card = self._seen[rested.id] = TrackedCard(rested.spot, rested.spot, rested.card, found=True)
            if dealt := self._unseen_like(rested, game, resuming=True):
                card.input = dealt.id
        for hand in game.hands:
            yield from self._doubt_double(hand, game)
        known = [card.input is not None for card in self._seen.values()]
        if game.in_play and not (known and all(known)):
            yield Proposal(i.GAP)
        elif not (game.unfinished or game.swept) and not any(known):
            yield Proposal(i.SWEEP)

    def _land(self, card: TrackedCard, rested: Rested, game: Queries) -> Proposals:
        if not game.table_is_open:
            return
        if earlier := self._put_back(card, game):
            card.input, card.landed, earlier.input = earlier.input, earlier.landed, None
            yield from self._follow_move([card], game)
            return
        if card.spot.area != DEALER and self._dealer_is_swept(game):
            yield from self._sweep(game)
        shows_no_index = card.face_down or not (card.card or rested.guess)
        if card.spot.area == DEALER and shows_no_index and game.awaits_hole:
            card.face_down = True
        if card.face_down and not self._may_lie_face_down(card.spot, game):
            return
        yield from self._crosscheck.release(game, card.spot.area)
        if not (card.face_down or self._crosscheck.in_flight(game) or self._unseen_like(rested, game)):
            yield from self._assume_hole(game)
        if card.spot.area == DEALER and (hole := self._unturned_hole(game)):
            card.input, card.face_down = hole.id, shows_no_index
            if not shows_no_index:
                yield Proposal(i.Turn(Face.of(card.card)), rested.picture)
        else:
            yield from self._count(card, rested, game)

    def _unturned_hole(self, game: Queries) -> CardInPlay | None:
        hole = None if game.swept else game.hole
        shown = hole and any(card.input == hole.id and not card.face_down for card in self._seen.values())
        return None if shown else hole

    def _assume_hole(self, game: Queries) -> Proposals:
        """Play goes on, so there is a hole card: tucked out of sight, or with a back like the felt."""
        if game.awaits_hole:
            yield Proposal(i.Draw(FACE_DOWN, Place(DEALER)))

    def _count(self, card: TrackedCard, rested: Rested, game: Queries) -> Proposals:
        passed, unseen = self._crosscheck.claim(card.card, game)
        if not passed and (keyed := self._unseen_like(rested, game)):
            card.input = keyed.id
            yield from compared(keyed, card.card)
            return
        place, across, doubts = self._place(card.spot, game)
        if passed:
            card.input = passed.id
            yield Proposal(i.SetPlace(passed.number, place, across, by_reader=True), rested.picture)
            yield from compared(passed, card.card)
        else:
            draw = i.Draw(FACE_DOWN, place, across) if card.face_down else _drawn(rested, place, across)
            card.input = yield Proposal(draw, rested.picture)
            self._crosscheck.missed(card.input, rested.at)
        for missed in unseen:
            yield from _unclear(missed.id, ["stood", "doubled"] if self._double_sideways else ["stood"], game)
        yield from self._report_cleared_hands(game)
        yield from _unclear(card.input, doubts, game)

    def _place(self, spot: Spot, game: Queries) -> tuple[Place, bool, list[UnclearKind]]:
        """Where a card belongs, whether it lies sideways, and what may have been decided unseen."""
        if spot.area == DEALER:
            return Place(DEALER), False, []
        hands = {hand.index: self._tracked(hand) for hand in game.hands if hand.box == spot.area}
        on_felt = {index: [card for card in cards if not card.gone] for index, cards in hands.items()}
        near = sorted(nearest_hands(spot, on_felt)) if len(hands) > 1 else list(hands)
        near = [index for index in near if game.allows(i.Draw(UNREAD, Place(spot.area, index)))] or near
        if not near:
            return Place(spot.area), False, ["stood"] if len(hands) > 1 else []
        place = Place(spot.area, near[0] if len(hands) > 1 else None)
        cards = hands[near[0]]
        doubts: list[UnclearKind] = ["stood"] if len(near) > 1 else []
        if len(cards) == 2 and parted(*cards) is not Certainty.NO:
            doubts.append("split")
        across = sideways(spot, cards[0]) if self._double_sideways and len(cards) > 1 else Certainty.NO
        if (
            self._double_sideways
            and len(cards) == 1 < len(hands)
            and sideways(spot, cards[0]) is Certainty.YES
        ):
            across = Certainty.YES  # No double can come so soon: the game flags it, unless aces were split.
        if across is Certainty.PERHAPS:
            doubts.append("doubled")
        return place, across is Certainty.YES, doubts

    def _move(self, moved: Moved, game: Queries) -> Proposals:
        cards = []
        for id, spot in moved.spots:
            if card := self._seen.get(id):
                card.spot = spot
                cards.append(card)
        yield from self._follow_move(cards, game)

    def _follow_move(self, cards: list[TrackedCard], game: Queries) -> Proposals:
        for card in cards:
            dealt = game.card(card.input)
            if not dealt or not (hand := dealt.hand):
                continue
            tracked, last = self._tracked(hand), dealt is game.cards[-1]
            if card.spot.area != hand.box:
                if len(cards) == 1 and (last or game.in_play):
                    yield Proposal(i.SetPlace(dealt.number, Place(card.spot.area)))
            elif hand.box and len(tracked) == 2 and hand in game.hands and parted(*tracked) is Certainty.YES:
                yield from self._split(hand, tracked, game)
            elif last and card is tracked[-1] and self._shows_double(hand) is Certainty.YES:
                yield Proposal(i.SetPlace(dealt.number, hand.place, sideways=True, by_reader=True))
            else:
                yield from self._doubt_double(hand, game)

    def _shows_double(self, hand: HandInPlay) -> Certainty:
        """Whether a hand that has not doubled lies as if it had."""
        tracked = self._tracked(hand)
        if not (self._double_sideways and hand.box and len(tracked) == 3) or hand.doubled:
            return Certainty.NO
        return sideways(tracked[2].spot, tracked[0])

    def _doubt_double(self, hand: HandInPlay, game: Queries) -> Proposals:
        if self._shows_double(hand) is not Certainty.NO:
            yield from _unclear(hand.cards[-1].id, ["doubled"], game)

    def _split(self, hand: HandInPlay, pair: list[TrackedCard], game: Queries) -> Proposals:
        yield from self._assume_hole(game)
        in_flight = self._crosscheck.in_flight(game)
        dealt = [card for card in hand.cards if card not in in_flight]
        if len(dealt) != 2 or (hand.done and len(hand.cards) == 2):
            return
        for card in pair:
            card.landed = card.spot
        yield from self._crosscheck.after(i.Decision("split", Place(hand.box, hand.index), seen=True), game)
        first, second = (game.card(card.input) for card in pair)
        if first and second and first.hand is not second.hand and pair[1].spot.right < pair[0].spot.right:
            # The hand at the dealer's left plays first, whichever card it was given.
            if first.face == second.face:
                pair[0].input, pair[1].input = second.id, first.id
            else:
                yield Proposal(_exchanging(first, second, hand.box, game))

    def _turn(self, card: TrackedCard, turned: Turned, game: Queries) -> Proposals:
        was_down, card.card, card.face_down = card.face_down, turned.card, False
        if dealt := game.card(card.input):
            if dealt is game.hole:
                yield Proposal(i.Turn(Face.of(card.card)), turned.picture)
            else:
                yield from compared(dealt, card.card)
        elif was_down and card.input is None:
            yield from self._land(
                card, Rested(turned.at, turned.id, card.spot, card.card, picture=turned.picture), game
            )

    def _leave(self, gone: Gone, game: Queries) -> Proposals:
        cards = [self._seen[id] for id in gone.ids if id in self._seen]
        for card in cards:
            card.gone = True
        dealt = [card for card in self._seen.values() if card.input is not None]
        lone_card = len(dealt) == 1 and game.in_play  # It is on its way to another box.
        if all(card.gone for card in dealt) and not lone_card:
            yield from self._sweep(game)

    def _sweep(self, game: Queries) -> Proposals:
        if any(game.card(card.input) for card in self._seen.values()) and not game.swept:
            yield Proposal(i.SWEEP)
        self._seen = {id: card for id, card in self._seen.items() if not card.gone and card.input is None}

    def _dealer_is_swept(self, game: Queries) -> bool:
        """Then the round is over, even if some card was not seen to go."""
        dealers = [
            card for card in self._seen.values() if card.input is not None and card.spot.area == DEALER
        ]
        return bool(dealers) and all(card.gone for card in dealers) and not game.in_play

    def _put_back(self, card: TrackedCard, game: Queries) -> TrackedCard | None:
        """The card that this one is, if it was only lifted, or is being gathered up."""
        if self._dealer_is_swept(game):
            return None
        like = (
            old
            for old in (self._lifted(game) if game.in_play else self._gathered())
            if old.face_down == card.face_down
        )
        return next((old for old in like if old.card == card.card and (card.card or card.face_down)), None)

    def _report_cleared_hands(self, game: Queries) -> Proposals:
        """A hand that was cleared early, as a bust one is, may have taken a card unseen."""
        for hand in game.hands:
            cards = self._tracked(hand)
            if cards and all(card.gone for card in cards) and not hand.bust:
                yield from _unclear(hand.cards[-1].id, ["cards_missing"], game)

    def _gathered(self) -> Iterator[TrackedCard]:
        return (card for card in self._seen.values() if card.gone and card.input is not None)

    def _lifted(self, game: Queries) -> Iterator[TrackedCard]:
        """Cards that left a hand by themselves. A finished hand is cleared away whole."""
        for hand in (*game.hands, *([game.dealer] if game.dealer else [])):
            cards = self._tracked(hand)
            if not (hand.done and all(card.gone for card in cards)):
                yield from (card for card in cards if card.gone)
        spare = {card.id for card in game.spare}
        yield from (card for card in self._seen.values() if card.gone and card.input in spare)

    def _may_lie_face_down(self, spot: Spot, game: Queries) -> bool:
        """A hole card or a doubling card, and not a cut card or a burn."""
        if not game.dealer or not game.in_play:
            return False
        if spot.area == DEALER:
            return game.deals_hole_card and len(self._tracked(game.dealer)) == 1
        cards = [card for hand in game.hands if hand.box == spot.area for card in self._tracked(hand)]
        return any(abs(spot.right - card.spot.right) + abs(spot.near - card.spot.near) < 1 for card in cards)

    def _unseen_like(self, rested: Rested, game: Queries, resuming: bool = False) -> CardInPlay | None:
        """A card of the round that the camera has yet to see, and that this one could be."""
        seen = {other.input for other in self._seen.values()}
        cards = () if game.swept else game.cards
        for dealt in cards:
            there = dealt.hand is None or dealt.hand.box == rested.spot.area
            alike = _could_be(rested, dealt) and (rested.card or dealt is cards[-1] or resuming)
            if dealt.id not in seen and there and alike:
                return dealt
        return None

    def _tracked(self, hand: HandInPlay) -> list[TrackedCard]:
        by_input = {card.input: card for card in self._seen.values()}
        return [by_input[card.id] for card in hand.cards if card.id in by_input]


def _unclear(input: int | None, kinds: list[UnclearKind], game: Queries) -> Proposals:
    for kind in kinds:
        if (card := game.card(input)) and not game.has_heard(kind, card.id):
            yield Proposal(i.Unclear(kind, card.number))


def _exchanging(first: CardInPlay, second: CardInPlay, box: int, game: Queries) -> i.Holds:
    """The box's hands, with two cards in each other's place. Both were read rightly, so this is no `fix`."""
    swapped = {first.id: second.face, second.id: first.face}
    hands = (
        i.StatedHand(tuple(swapped.get(card.id, card.face) for card in hand.cards), hand.doubled)
        for hand in game.hands
        if hand.box == box
    )
    return i.Holds((i.StatedBox(box, tuple(hands)),), by_reader=True)


def _could_be(rested: Rested, dealt: CardInPlay) -> bool:
    if rested.card:
        return rested.card in dealt.face.candidates
    rank = rested.guess.rank if rested.guess and rested.rank_is_sure else None
    return rank is None or any(card.rank == rank for card in dealt.face.candidates)


def _drawn(rested: Rested, place: Place, sideways: bool) -> i.Draw:
    """As far as it was read. Given a rank alone, the game asks for the suit only if a bet turns on it."""
    draw = i.Draw(Face.of(rested.card), place, sideways)
    if rested.card or not rested.guess:
        return draw
    return (
        draw.named(of_rank(rested.guess.rank)) if rested.rank_is_sure else draw.doubted(Face.of(rested.guess))
    )
