"""All that a follower may ask of the game. Nothing here changes it."""

from collections.abc import Collection, Sequence
from typing import Protocol

from assistant.game import chips
from assistant.game.corrections.doubts import borne_out
from assistant.game.faces import FACE_DOWN, Face, Place
from assistant.game.game import Game
from assistant.game.hands import Box
from assistant.game.inputs import Decision, Draw, Input, Stacks, Turn
from assistant.game.kinds import AlertKind, DecisionKind, DoubtKind, UnclearKind
from assistant.game.play import decisions
from assistant.game.play.fold import fold, refuse, take
from assistant.game.play.script import Step
from assistant.game.settlement import sign
from assistant.game.views.actions import calls_insurance
from assistant.game.views.chips import paid_boxes


class CardInPlay(Protocol):
    @property
    def id(self) -> int:
        """That of the input that brought it."""

    @property
    def number(self) -> int: ...
    @property
    def face(self) -> Face: ...
    @property
    def draw(self) -> Draw:
        """The card as it was read."""

    @property
    def fixed(self) -> bool:
        """A person has named it."""

    @property
    def stated(self) -> bool:
        """A person has said that it lies in its hand."""

    @property
    def hand(self) -> "HandInPlay | None": ...
    @property
    def place(self) -> Place | None: ...


class HandInPlay(Protocol):
    @property
    def box(self) -> int: ...
    @property
    def index(self) -> int: ...
    @property
    def place(self) -> Place: ...
    @property
    def cards(self) -> Sequence[CardInPlay]: ...
    @property
    def done(self) -> bool: ...
    @property
    def doubled(self) -> bool: ...
    @property
    def bust(self) -> bool: ...
    @property
    def blackjack(self) -> bool: ...
    @property
    def surrendered(self) -> bool: ...
    @property
    def awaits_card(self) -> bool: ...
    @property
    def split_aces(self) -> bool: ...
    @property
    def is_full(self) -> bool: ...
    @property
    def is_settled_early(self) -> bool: ...


class Queries:
    """Its answers follow the game, so each is true of the inputs taken so far."""

    def __init__(self, game: Game) -> None:
        self._game = game

    @property
    def table_is_open(self) -> bool:
        return self._game.table_state.state == "open"

    @property
    def shoe_number(self) -> int:
        return self._game.shoe_number

    @property
    def shuffles_continuously(self) -> bool:
        return self._game.rules.shuffler == "continuous"

    @property
    def checked_cards(self) -> Sequence[str] | None:
        """What a deck check has counted. It is another object for each deck."""
        check = self._game.table_state.check
        return check.cards if check else None

    @property
    def round_number(self) -> int:
        return self._game.round.number if self._game.round else 0

    @property
    def unfinished(self) -> bool:
        """A round has opened, and has no result yet."""
        return self._game.round is not None and not self._game.round.finished

    @property
    def in_play(self) -> bool:
        return self.unfinished and bool(self.cards)

    @property
    def swept(self) -> bool:
        """No round has a place for a card."""
        return self._game.round is None or self._game.round.felt.over

    @property
    def burns_owed(self) -> int:
        return self._game.burns_owed

    @property
    def awaits_round(self) -> bool:
        """The next card can only be the first of a round."""
        return self.swept and self.table_is_open and not self._game.burns_owed

    @property
    def cards(self) -> Sequence[CardInPlay]:
        return self._game.round.felt.cards if self._game.round else ()

    @property
    def rescans(self) -> Collection[int]:
        return self._game.round.rescans if self._game.round else ()

    @property
    def cards_on_the_felt(self) -> Sequence[CardInPlay]:
        return [] if self.swept else [card for card in self.cards if card.hand or card in self.spare]

    @property
    def spare(self) -> Sequence[CardInPlay]:
        return self._game.round.felt.spare if self._game.round else ()

    @property
    def hands(self) -> Sequence[HandInPlay]:
        """The boxes' hands in playing order, until they are swept."""
        return self._game.round.felt.hands if self._game.round and not self.swept else ()

    @property
    def dealer(self) -> HandInPlay | None:
        return self._game.round.felt.dealer if self._game.round else None

    @property
    def deals_hole_card(self) -> bool:
        return self._game.round is not None and self._game.round.rules.hole_card

    @property
    def hole(self) -> CardInPlay | None:
        return self._game.round.felt.hole if self._game.round else None

    @property
    def awaits_hole(self) -> bool:
        felt = self._game.round.felt if self._game.round and self.in_play else None
        return bool(felt and self.deals_hole_card and felt.queue == [felt.dealer] and felt.dealer.cards)

    @property
    def dealers_card_down(self) -> CardInPlay | None:
        """The next that the dealer will turn."""
        cards = self.dealer.cards if self.dealer and not self.swept else ()
        return (
            next((card for card in cards if self.face_shown(card) is FACE_DOWN), None) or self._hole_unseen()
        )

    def _hole_unseen(self) -> CardInPlay | None:
        """One that only the shoe has read: the game turns it when the last box has played."""
        round, hole = self._game.round, self.hole
        turned = round and any(isinstance(step.input, Turn) for step in round.script)
        return hole if hole and not (turned or self.swept or hole.stated or hole.id < 0) else None

    @property
    def next_in_deal(self) -> int | None:
        """The box, or 0 for the dealer, that is owed the next card of the deal."""
        felt = self._game.round.felt if self._game.round and not self.swept else None
        due = felt and (felt.queue or (felt.hands if not felt.cards else []))
        return due[0].box if due else None

    @property
    def in_first_pass(self) -> bool:
        return all(len(hand.cards) < 2 for hand in self.hands)

    @property
    def is_settled(self) -> bool:
        return self._game.round is not None and self._game.round.status == "settled"

    @property
    def is_watched(self) -> bool:
        return self._game.round is not None and self._game.round.felt.watched

    @property
    def takes_stakes(self) -> bool:
        """Boxes may come into play: before the first card, or by opening a round."""
        closing = self.swept and self._game.table_state.ends_with(self.round_number)
        return self.table_is_open and not closing and (self.swept or not self.cards)

    @property
    def keys_all_stakes(self) -> bool:
        return self._game.rules.keys_all_stakes

    @property
    def takes_insurance(self) -> bool:
        return self._game.round is not None and calls_insurance(self._game.round)

    @property
    def offered_insurance(self) -> bool:
        felt = self._game.round.felt if self._game.round else None
        return bool(felt and felt.rules.insurance and felt.upcard == 1)

    def may_seat(self, box: int) -> bool:
        """It is not in play yet, and nobody has said that it is out."""
        felt = self._game.round.felt if self._game.round and not self.swept else None
        return not felt or box not in felt.boxes.keys() | felt.cleared

    def has_no_amount(self, box: int) -> bool:
        """It is in play, and nobody has given any of its wagers for this round."""
        return bool(self.hands_of(box)) and not self._box(box).confirmed_stakes

    def bettors(self, box: int) -> int:
        return len(self._box(box).bettors)

    def could_double(self, hand: HandInPlay) -> bool:
        """Whether the rules let a box's hand double on its first two cards."""
        felt = self._game.round.felt if self._game.round else None
        dealt = felt.hand_at(hand.place) if felt and hand.box else None
        return bool(felt and dealt and decisions.may(felt, "double", dealt.first(2)))

    def further_stakes(self, box: int) -> int:
        return chips.further_stakes(self._box(box))

    def has_won(self, box: int) -> bool:
        round = self._game.round
        return bool(
            round and self.is_settled and any(sign(each) > 0 for each in round.felt.wagers(self._box(box)))
        )

    def _box(self, box: int) -> Box:
        assert self._game.round
        return self._game.round.felt.boxes[box]

    def has_dealt_to(self, number: int, box: int) -> bool:
        round = self._game.find(number)
        return bool(round and round.felt.hands_of(box) and not round.felt.partial)

    def is_mispaid(self, number: int, box: int) -> bool:
        round = self._game.find(number)
        if not (round and box in round.stacks and box in round.felt.boxes):
            return False
        return chips.mispay(round.felt, round.felt.boxes[box], round.stacks[box]) is not None

    def is_paid(self, number: int, box: int) -> bool:
        round = self._game.find(number)
        return round is not None and box in paid_boxes(round)

    def open_stacks(self, number: int) -> Sequence[Stacks]:
        """Of the current round or the one before, while a mispay may be put right."""
        round = self._game.find(number)
        return list(round.stacks.values()) if round and not round.stacks_are_final else ()

    def is_checked(self, box: int) -> bool:
        round = self._game.round
        return round is not None and round.suspicions.checked.get(box) == round.felt.contents(box)

    def awaits_a_view(self, box: int) -> bool:
        """Nothing has yet borne out its hands as they are now."""
        round = self._game.round
        return round is not None and box not in borne_out(round.felt, round.suspicions)

    def hands_of(self, box: int) -> Sequence[HandInPlay]:
        return self._game.round.felt.hands_of(box) if self._game.round and not self.swept else ()

    def hand_at(self, place: Place) -> HandInPlay | None:
        return self._game.round.felt.hand_at(place) if self._game.round and not self.swept else None

    def face_shown(self, card: CardInPlay) -> Face:
        hidden = self._game.round is not None and self._game.round.felt.hole_hidden and card is self.hole
        return FACE_DOWN if hidden else card.face

    def alerts_after(self, input: Input) -> list[tuple[AlertKind, int | None]]:
        """The alerts that a card or a key would raise, each with its box."""
        round = self._game.round
        if round is None or self._game.opens_round(input):
            return []
        felt = fold(round.own_steps(), round.rules, round.carryover)
        before, step = len(felt.flags), Step(0, input)
        if not take(felt, step):
            refuse(felt, step)
        return [(alert.kind, alert.box) for alert in felt.flags[before:]]

    def leaves_a_card_spare(self, input: Input) -> bool:
        """Whether a statement would give some hand more cards than it can take."""
        if (round := self._game.round) is None:
            return False
        after = fold([*round.own_steps(), Step(0, input)], round.rules, round.carryover)
        return len(after.spare) > len(round.felt.spare)

    def has_refused(self, key: Decision) -> bool:
        """Whether the rules have refused this decision to its box."""
        flags = self._game.round.felt.flags if self._game.round else ()
        keys = (
            alert for alert in flags if isinstance(alert.input, Decision) and alert.input.kind == key.kind
        )
        return key.place is not None and any(alert.box == key.place.box for alert in keys)

    def was_missed(self, box: int) -> bool:
        """Whether the deal is known to have passed it over."""
        flags = self._game.round.felt.flags if self._game.round else ()
        return any(alert.kind == "missed_box" and alert.box == box for alert in flags)

    def has_keyed(self, kind: DecisionKind, hand: HandInPlay) -> bool:
        keys = (step.input for step in self._game.round.script) if self._game.round else ()
        places = (
            key.place for key in keys if isinstance(key, Decision) and key.kind == kind and not key.seen
        )
        return any(place and (place.box, place.hand or 1) == (hand.box, hand.index) for place in places)

    def card(self, id: int | None) -> CardInPlay | None:
        """The card that an input brought, while the round has it."""
        return self._game.card(id)

    def has_heard(self, kind: UnclearKind, id: int) -> bool:
        """Whether a reader has already said that this is unclear about that card."""
        return self._game.round is not None and (kind, id) in self._game.round.suspicions.unclear

    def is_in_question(self, kind: UnclearKind, id: int) -> bool:
        suspicions = self._game.round.suspicions if self._game.round else None
        heard = suspicions.unclear.get((kind, id)) if suspicions else None
        return bool(suspicions and heard and not suspicions.is_answered(kind, id, since=heard.id))

    def doubts_every_box(self, kind: DoubtKind) -> bool:
        round = self._game.round
        return round is not None and any(
            d.kind == kind and d.boxes == [*round.felt.boxes] for d in round.doubts
        )

    def is_hidden(self, id: int) -> bool:
        return id in self._game.hidden_ids()

    def allows(self, input: Input) -> bool:
        return self._game.allows(input)
