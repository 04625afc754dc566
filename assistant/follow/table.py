"""Following a table camera: from what lands where, the inputs that a croupier would have keyed.

Each card on the felt is tied to the input that brought it into the game. A card that lands is first
looked for among those that the game has from the shoe, the keypad or before a restart, so none counts twice.
Nothing is ever said again of a card that has not moved, so whatever the croupier changes stays changed.
"""

from collections.abc import Iterator
from typing import Any

from assistant.follow.crosscheck import Crosscheck, compared
from assistant.follow.doubts import Doubt, still_open
from assistant.follow.follower import Proposal, Proposals
from assistant.follow.placement import Certainty, TrackedCard, nearest_hands, parted, sideways
from assistant.follow.shoe import ShoeFollower
from assistant.game import Game, parse
from assistant.game.hands import Dealt, Hand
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
        self._doubts: list[Doubt] = []

    def see(self, sighting: Sighting, game: Game) -> Proposals:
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
            case Gap() if self._shoe is not self._crosscheck and not _in_play(game):
                pass
            case _:
                yield from self._shoe.see(sighting, game)

    def questions(self, game: Game) -> list[dict[str, Any]]:
        lifted = self._lifted(game) if _in_play(game) else ()
        removed = [Doubt("removed", card.input) for card in lifted if card.input is not None]
        return still_open([*self._doubts, *removed], game)

    def _resume(self, found: Found, game: Game) -> Proposals:
        """What lies there already is print, or was dealt before a restart. It is never dealt again."""
        self._seen = {}
        for rested in found.cards:
            card = self._seen[rested.id] = TrackedCard(rested.spot, rested.spot, rested.card, found=True)
            if dealt := self._unseen_like(rested, game, resuming=True):
                card.input = dealt.id
        for hand in _hands(game):
            self._doubt_double(hand)
        known = [card.input is not None for card in self._seen.values()]
        if _in_play(game) and not (known and all(known)):
            yield Proposal("gap")
        elif game.round and game.round.finished and not game.round.felt.over and not any(known):
            yield Proposal("sweep")

    def _land(self, card: TrackedCard, rested: Rested, game: Game) -> Proposals:
        if game.table_state.state != "open":
            return
        if earlier := self._put_back(card, game):
            card.input, card.landed, earlier.input = earlier.input, earlier.landed, None
            yield from self._follow_move([card], game)
            return
        if card.spot.area != DEALER and self._dealer_is_swept(game):
            yield from self._sweep(game)
        shows_no_index = card.face_down or not (card.card or rested.guess)
        if card.spot.area == DEALER and shows_no_index and _awaits_hole(game):
            card.face_down = True
        if card.face_down and not self._may_lie_face_down(card.spot, game):
            return
        yield from self._crosscheck.release(game, card.spot.area)
        if not (card.face_down or self._crosscheck.in_flight(game) or self._unseen_like(rested, game)):
            yield from self._assume_hole(game)
        if card.spot.area == DEALER and (hole := self._unturned_hole(game)):
            card.input, card.face_down = hole.id, shows_no_index
            if not shows_no_index:
                yield Proposal(f"turn {card.card or '?'}", rested.picture)
        else:
            yield from self._count(card, rested, game)

    def _unturned_hole(self, game: Game) -> Dealt | None:
        hole = game.round.felt.hole if game.round and not game.round.felt.over else None
        shown = hole and any(card.input == hole.id and not card.face_down for card in self._seen.values())
        return None if shown else hole

    def _assume_hole(self, game: Game) -> Proposals:
        """Play goes on, so there is a hole card: tucked out of sight, or with a back like the felt."""
        if _awaits_hole(game):
            yield Proposal("down@D")

    def _count(self, card: TrackedCard, rested: Rested, game: Game) -> Proposals:
        passed, unseen = self._crosscheck.claim(card.card, game)
        if not passed and (keyed := self._unseen_like(rested, game)):
            card.input = keyed.id
            yield from compared(keyed, card.card)
            return
        place, doubts = self._place(card.spot, game)
        if passed:
            card.input = passed.id
            yield Proposal(f"place {passed.number} {place}", rested.picture)
            yield from compared(passed, card.card)
        else:
            face = "down" if card.face_down else rested.face
            card.input = yield Proposal(f"{face}@{place}", rested.picture)
            self._crosscheck.missed(card.input, rested.at)
        self._doubts = [doubt for doubt in self._doubts if game.card_number(doubt.input)]
        self._doubts += [Doubt("stand", missed.id, missed.place) for missed in unseen]
        self._doubts += [Doubt("double", missed.id) for missed in unseen if self._double_sideways]
        self._doubts += self._cleared_hands(game)
        if dealt := _dealt(card, game):
            self._doubts += [Doubt(kind, dealt.id, dealt.place) for kind in doubts]

    def _place(self, spot: Spot, game: Game) -> tuple[str, list[str]]:
        """Where a card that lies so belongs, and the decisions that may have come before it unseen."""
        if spot.area == DEALER:
            return "D", []
        hands = {hand.index: self._tracked(hand) for hand in _hands(game) if hand.box == spot.area}
        on_felt = {index: [card for card in cards if not card.gone] for index, cards in hands.items()}
        near = sorted(nearest_hands(spot, on_felt)) if len(hands) > 1 else list(hands)
        near = [index for index in near if _allows(game, f"?@{spot.area}.{index}")] or near
        if not near:
            return str(spot.area), ["stand"] if len(hands) > 1 else []
        place = f"{spot.area}.{near[0]}" if len(hands) > 1 else str(spot.area)
        cards, doubts = hands[near[0]], ["stand"] if len(near) > 1 else []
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
            doubts.append("double")
        return place + "+" * (across is Certainty.YES), doubts

    def _move(self, moved: Moved, game: Game) -> Proposals:
        cards = []
        for id, spot in moved.spots:
            if card := self._seen.get(id):
                card.spot = spot
                cards.append(card)
        yield from self._follow_move(cards, game)

    def _follow_move(self, cards: list[TrackedCard], game: Game) -> Proposals:
        for card in cards:
            dealt = _dealt(card, game)
            if not dealt or not (hand := dealt.hand) or game.round is None:
                continue
            tracked, last = self._tracked(hand), dealt is game.round.felt.cards[-1]
            if card.spot.area != hand.box:
                if len(cards) == 1 and (last or _in_play(game)):
                    yield Proposal(f"move {dealt.number} {card.spot.area or 'D'}")
            elif (
                hand.box and len(tracked) == 2 and hand in _hands(game) and parted(*tracked) is Certainty.YES
            ):
                yield from self._split(hand, tracked, game)
            elif last and card is tracked[-1] and self._shows_double(hand) is Certainty.YES:
                yield Proposal(f"place {dealt.number} {hand.place}+")
            else:
                self._doubt_double(hand)

    def _shows_double(self, hand: Hand) -> Certainty:
        """Whether a hand that has not doubled lies as if it had."""
        tracked = self._tracked(hand)
        if not (self._double_sideways and hand.box and len(tracked) == 3) or hand.doubled:
            return Certainty.NO
        return sideways(tracked[2].spot, tracked[0])

    def _doubt_double(self, hand: Hand) -> None:
        if self._shows_double(hand) is not Certainty.NO:
            self._doubts.append(Doubt("double", hand.cards[-1].id, hand.cards[-1].place))

    def _split(self, hand: Hand, pair: list[TrackedCard], game: Game) -> Proposals:
        yield from self._assume_hole(game)
        in_flight = self._crosscheck.in_flight(game)
        dealt = [card for card in hand.cards if card not in in_flight]
        if len(dealt) != 2 or (hand.done and len(hand.cards) == 2):
            return
        for card in pair:
            card.landed = card.spot
        yield from self._crosscheck.after(f"seen split {hand.box}.{hand.index}", game)
        first, second = (_dealt(card, game) for card in pair)
        if first and second and first.hand is not second.hand and pair[1].spot.right < pair[0].spot.right:
            # The hand at the dealer's left plays first, whichever card it was given.
            pair[0].input, pair[1].input = second.id, first.id
            if first.face != second.face:
                yield Proposal(f"fix {first.number} {second.face}")
                yield Proposal(f"fix {second.number} {first.face}")

    def _turn(self, card: TrackedCard, turned: Turned, game: Game) -> Proposals:
        was_down, card.card, card.face_down = card.face_down, turned.card, False
        if dealt := _dealt(card, game):
            if game.round and dealt is game.round.felt.hole:
                yield Proposal(f"turn {card.card or '?'}", turned.picture)
            else:
                yield from compared(dealt, card.card)
        elif was_down and card.input is None:
            yield from self._land(
                card, Rested(turned.at, turned.id, card.spot, card.card, picture=turned.picture), game
            )

    def _leave(self, gone: Gone, game: Game) -> Proposals:
        cards = [self._seen[id] for id in gone.ids if id in self._seen]
        for card in cards:
            card.gone = True
        dealt = [card for card in self._seen.values() if card.input is not None]
        lone_card = len(dealt) == 1 and _in_play(game)  # It is on its way to another box.
        if all(card.gone for card in dealt) and not lone_card:
            yield from self._sweep(game)

    def _sweep(self, game: Game) -> Proposals:
        if (
            any(_dealt(card, game) for card in self._seen.values())
            and game.round
            and not game.round.felt.over
        ):
            yield Proposal("sweep")
        self._seen = {id: card for id, card in self._seen.items() if not card.gone and card.input is None}

    def _dealer_is_swept(self, game: Game) -> bool:
        """Then the round is over, even if some card was not seen to go."""
        dealers = [
            card for card in self._seen.values() if card.input is not None and card.spot.area == DEALER
        ]
        return bool(dealers) and all(card.gone for card in dealers) and not _in_play(game)

    def _put_back(self, card: TrackedCard, game: Game) -> TrackedCard | None:
        """The card that this one is, if it was only lifted, or is being gathered up."""
        if self._dealer_is_swept(game):
            return None
        like = (
            old
            for old in (self._lifted(game) if _in_play(game) else self._gathered())
            if old.face_down == card.face_down
        )
        return next((old for old in like if old.card == card.card and (card.card or card.face_down)), None)

    def _cleared_hands(self, game: Game) -> Iterator[Doubt]:
        for hand in _hands(game):
            if (cards := self._tracked(hand)) and all(card.gone for card in cards):
                yield Doubt("cleared", hand.cards[-1].id)

    def _gathered(self) -> Iterator[TrackedCard]:
        return (card for card in self._seen.values() if card.gone and card.input is not None)

    def _lifted(self, game: Game) -> Iterator[TrackedCard]:
        """Cards that left a hand by themselves. A finished hand is cleared away whole."""
        for hand in (*_hands(game), *([game.round.felt.dealer] if game.round else [])):
            cards = self._tracked(hand)
            if not (hand.done and all(card.gone for card in cards)):
                yield from (card for card in cards if card.gone)
        spare = {card.id for card in game.round.felt.spare} if game.round else set()
        yield from (card for card in self._seen.values() if card.gone and card.input in spare)

    def _may_lie_face_down(self, spot: Spot, game: Game) -> bool:
        """A hole card or a doubling card, and not a cut card or a burn."""
        if not game.round or not _in_play(game):
            return False
        if spot.area == DEALER:
            return game.round.felt.rules.hole_card and len(self._tracked(game.round.felt.dealer)) == 1
        cards = [card for hand in _hands(game) if hand.box == spot.area for card in self._tracked(hand)]
        return any(abs(spot.right - card.spot.right) + abs(spot.near - card.spot.near) < 1 for card in cards)

    def _unseen_like(self, rested: Rested, game: Game, resuming: bool = False) -> Dealt | None:
        """A card of the round that the camera has yet to see, and that this one could be."""
        seen = {other.input for other in self._seen.values()}
        cards = game.round.felt.cards if game.round and not game.round.felt.over else []
        for dealt in cards:
            there = dealt.hand is None or dealt.hand.box == rested.spot.area
            alike = _could_be(rested, dealt) and (rested.card or dealt is cards[-1] or resuming)
            if dealt.id not in seen and there and alike:
                return dealt
        return None

    def _tracked(self, hand: Hand) -> list[TrackedCard]:
        by_input = {card.input: card for card in self._seen.values()}
        return [by_input[card.id] for card in hand.cards if card.id in by_input]


def _could_be(rested: Rested, dealt: Dealt) -> bool:
    if rested.card:
        return rested.card in dealt.face.candidates
    rank = rested.guess.rank if rested.guess and rested.rank_is_sure else None
    return rank is None or any(card.rank == rank for card in dealt.face.candidates)


def _in_play(game: Game) -> bool:
    return bool(game.round and game.round.felt.cards and not game.round.finished)


def _awaits_hole(game: Game) -> bool:
    felt = game.round.felt if game.round and _in_play(game) else None
    return bool(felt and felt.rules.hole_card and felt.queue == [felt.dealer] and felt.dealer.cards)


def _hands(game: Game) -> list[Hand]:
    return game.round.felt.hands if game.round and not game.round.felt.over else []


def _dealt(card: TrackedCard, game: Game) -> Dealt | None:
    number = None if card.input is None else game.card_number(card.input)
    return game.round.felt.cards[number - 1] if game.round and number else None


def _allows(game: Game, line: str) -> bool:
    return game.allows(parse(line)[0])
