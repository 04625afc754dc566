"""The state of one round, and whose turn it is.

Theory of operation. A round is a fold: `fold.take` puts each step of its script on a `RoundState`, and after
each one `advance` works out the phase from what lies there. Nothing else sets the phase.

    betting -> dealing -> [insurance] -> playing -> dealer -> settled
                                             \\---------\\--> waiting (for a card's name)

`dealing` lasts while `queue` holds hands that are owed a card. `insurance` is the pause before the
peek of a hole-card game. A card whose place depends on an unread card stalls the felt: it and all that
follows are held, and find their places when the card is named and the script is folded again.
"""

from collections.abc import Container
from typing import NamedTuple

from assistant.game.breaches import breaches
from assistant.game.faces import Face, Place
from assistant.game.hands import Bettor, Box, Dealt, Hand
from assistant.game.inputs import Decision, StatedBox
from assistant.game.kinds import (
    AlertKind,
    Phase,
    Status,
)
from assistant.game.play.script import Alert, Carryover, Step
from assistant.game.rules import Rules
from assistant.game.settlement import Wager, wagers
from assistant.game.sidebets import possible_prizes


class Overruled(NamedTuple):
    """A statement of a box that the cards and keys before it did not give."""

    step: Step
    box: StatedBox


class RoundState:
    def __init__(self, rules: Rules, carryover: Carryover) -> None:
        self.rules = rules
        self.carryover = carryover
        self.shoe = carryover.shoe.copy()
        self.shoe_number = self.shoe.number  # Of the shoe that gave the first card.
        self.boxes: dict[int, Box] = {}
        self.hands: list[Hand] = []  # Of all boxes, in playing order.
        self.dealer = Hand(0)
        self.cards: list[Dealt] = []
        self.spare: list[Dealt] = []
        self.displaced: list[Dealt] = []  # Read, and then left out of the statement of their hand.
        self.set_aside: list[Step] = []  # Cards read while the table was not open.
        self.stated: dict[int, int] = {}  # The input by which a person last stated each box, or the dealer.
        self.stated_final: set[int] = set()  # Those of them that could take no more cards by then.
        self.overruled: list[Overruled] = []
        self.phase: Phase = "betting"
        self.turn: Hand | None = None
        self.queue: list[Hand] = []
        self.passed: set[Hand] = set()  # Passed over in the deal, and so served last.
        self.cleared: set[int] = set()  # Boxes that the croupier has said are not in play.
        self.flags = list(carryover.alerts)
        self.flags_before_deal = 0
        self.lapsed: list[Step] = []  # Fitted when they came, and no longer do.
        self.ignored: list[Step] = []  # Stands for hands that had finished.
        self.pins: dict[int, Decision] = {}  # The hands that bare decisions turned out to be for.
        self.vague = False  # Some card is not wholly known.
        self.stalled = False
        self.peeked = False
        self.peek_was_implied = False
        self.hole_turned = False
        self.hole_counted = False
        self.all_stand = False  # By a supervisor's ruling.
        self.reclaimed = False
        self.closed = False
        self.seen_swept = False
        self.watched = False  # A table camera follows it, so it needs checking and blame needs proof.
        self.partial = False  # It began before the camera did.
        self.abandoned = False
        self.void = False

    @property
    def over(self) -> bool:
        """No card or decision has a place any more."""
        return self.closed or self.void

    @property
    def takes_bets(self) -> bool:
        return not (self.cards or self.over)

    @property
    def finished(self) -> bool:
        return self.phase == "settled" or self.closed or self.void

    @property
    def dealer_has_finished(self) -> bool:
        if self.void or self.abandoned:
            return False
        return self.phase == "settled" or (self.phase == "waiting" and self.dealer_draws() is False)

    @property
    def dealer_dealt(self) -> int:
        """How many cards the deal gives the dealer."""
        return 1 + self.rules.hole_card

    @property
    def upcard(self) -> int:
        """Its value, or 0."""
        return self.dealer.cards[0].face.value if self.dealer.cards else 0

    @property
    def visible_dealer(self) -> Hand:
        return self.dealer.first(1) if self.hole_hidden else self.dealer

    @property
    def next_hand(self) -> Hand | None:
        """The box's hand or the dealer's whose turn it is, once the deal is over."""
        if self.over or self.queue or self.phase not in ("playing", "dealer"):
            return None
        return self.turn or self.dealer

    @property
    def status(self) -> Status:
        if self.void:
            return "void"
        return "settled" if self.phase == "settled" and not self.abandoned else "incomplete"

    @property
    def hole(self) -> Dealt | None:
        return self.dealer.cards[1] if self.rules.hole_card and len(self.dealer.cards) > 1 else None

    @property
    def hole_hidden(self) -> bool:
        return self.hole is not None and not self.hole_turned

    def hides(self, card: Dealt) -> bool:
        return not self.hole_turned and card is self.hole

    @property
    def alerts(self) -> list[Alert]:
        """Limits are judged on the stakes as they now stand, since `stake` says what was there all along."""
        if self.partial:
            return []
        limits = [
            Alert("stake_out_of_limits", box=n) for n, box in self.boxes.items() if breaches(self.rules, box)
        ]
        if not limits or not self.cards:
            return self.flags
        return self.flags[: self.flags_before_deal] + limits + self.flags[self.flags_before_deal :]

    def wagers(self, box: Box | None = None) -> list[Wager]:
        """Those of one box, or of all, once the dealer has finished."""
        boxes = [box] if box else self.boxes.values()
        return [wager for each in boxes for wager in wagers(self.rules, each, self.dealer)]

    def flag(self, kind: AlertKind, id: int | None = None, box: int | None = None) -> None:
        self.flags.append(Alert(kind, id, box))

    def unflag(self, id: int, kinds: Container[AlertKind]) -> None:
        self.flags = [alert for alert in self.flags if alert.id != id or alert.kind not in kinds]

    def count(self, face: Face, id: int | None = None) -> None:
        """A card has left the shoe. A burned one comes with no id, so that no alert can name it."""
        if self.shoe.count(face, self.rules.decks):
            self.flags.append(Alert("impossible_card", id, quiet=self.shoe.flooded))

    def seat(self, number: int, stake: int | None, confirmed: bool = True) -> Box:
        box = self.boxes.get(number)
        if box:
            box.bettors[1] = Bettor(stake, confirmed)
            return box
        box = self.boxes[number] = Box(number, {1: Bettor(stake, confirmed)}, [Hand(number)])
        self.cleared.discard(number)
        if number < max(self.boxes):
            self.boxes = dict(sorted(self.boxes.items()))
        self.list_hands()
        return box

    def list_hands(self) -> None:
        self.hands = [hand for box in self.boxes.values() for hand in box.hands]

    def card(self, number: int | None) -> Dealt | None:
        return self.cards[number - 1] if number and number <= len(self.cards) else None

    def hands_of(self, box: int) -> list[Hand]:
        """The dealer's box is 0."""
        return [self.dealer] if not box else self.boxes[box].hands if box in self.boxes else []

    def contents(self, box: int) -> list[tuple[list[str], bool, bool]]:
        """What a box's money turns on, in a form that can be compared. A hidden card is left out."""
        hands = self.hands_of(box) if box else [self.visible_dealer]
        return [
            (sorted(card.face.name for card in hand.cards), hand.doubled, hand.surrendered) for hand in hands
        ]

    def is_taken_at_once(self, hand: Hand) -> bool:
        """A bust is, unless a dealer blackjack could still give part of its stake back."""
        if not hand.bust or self.rules.dealer_blackjack_takes != "original" or self.rules.hole_card:
            return hand.bust
        return not (self.upcard in (0, 1, 10) and (hand.doubled or hand.index > 1))

    def hand_at(self, place: Place) -> Hand | None:
        if not place.box:
            return self.dealer
        box = self.boxes.get(place.box)
        return box.hand(place.hand) if box else None

    def next_place(self) -> Place | None:
        """Where the rules send the next card, if that is certain."""
        if self.over or self.stalled:
            return None
        if self.phase == "betting":
            return self.hands[0].place if self.hands else None
        if self.queue:
            return self.queue[0].place
        if self.turn:
            return None if self.turn.may_be_over else self.turn.place
        return self.dealer.place if self.phase == "dealer" else None

    def advance(self) -> None:
        if self.queue:
            self.phase = "dealing"
            return
        if not self.cards or not self.hands:
            return
        if self.rules.hole_card and not self.peeked:
            if self._insurance_is_open():
                self.phase = "insurance"
                self.turn = next((hand for hand in self.hands if not hand.done), None)
                return
            self._look_under()
        for hand in self.hands:
            if not hand.done:
                if not self.all_stand or hand.awaits_card:
                    self.phase, self.turn = "playing", hand
                    return
                hand.done = True
        self.turn = None
        if self.rules.hole_card:
            self.turn_hole()
        draws = self.dealer_draws()
        if draws:
            self.phase = "dealer"
        elif draws is None or (self.vague and self._a_result_waits()):
            self.phase = "waiting"
        else:
            self.phase = "settled"

    def _a_result_waits(self) -> bool:
        """Only side bets turn on more than a card's value."""
        unread = self.dealer.unread or any(hand.unread for hand in self.hands)
        boxes = (box for box in self.boxes.values() if unread or box.sides)
        return not all(wager.outcome for box in boxes for wager in self.wagers(box))

    def peek(self) -> None:
        self._look_under()
        self.advance()

    def _insurance_is_open(self) -> bool:
        if not self.rules.insurance or self.dealer.cards[0].face.value != 1 or self.all_stand:
            return False
        boxes = [box for box in self.boxes.values() if box.hands]
        self.peek_was_implied = all(bettor.insured for box in boxes for bettor in box.bettors.values())
        return not self.peek_was_implied

    def _look_under(self) -> None:
        self.peeked = True
        if self.dealer.blackjack:
            for hand in self.hands:
                hand.done = True

    def turn_hole(self) -> None:
        self.hole_turned = True
        hole = self.hole
        if hole and hole.face.value and not self.hole_counted:
            self.hole_counted = True  # Not before: an alert would give the card away.
            self.count(hole.face, hole.id)

    def dealer_draws(self) -> bool | None:
        """Whether the dealer must take a card once the boxes have played. None: an unread card decides."""
        dealer, rules = self.dealer, self.rules
        if not self._draws_in_full():
            return len(dealer.cards) == 1 and dealer.hard in (0, 1, 10) and self._waits_on_blackjack()
        if not dealer.unread:
            return rules.dealer_draws_on(dealer.points, dealer.points != dealer.hard)
        answers = {rules.dealer_draws_on(total.points, total.soft) for total in dealer.totals}
        return answers.pop() if len(answers) == 1 else None

    def _draws_in_full(self) -> bool:
        for hand in self.hands:
            if not (hand.bust or hand.surrendered or hand.blackjack):
                return True
        return any(bet.startswith("hyper") for box in self.boxes.values() if box.hands for bet in box.sides)

    def _waits_on_blackjack(self) -> bool:
        return any(self._box_waits(box) for box in self.boxes.values() if box.hands)

    def _box_waits(self, box: Box) -> bool:
        first = box.hands[0]
        faces = tuple(card.face for card in box.first_cards)
        return (
            first.blackjack
            or any(bettor.insured for bettor in box.bettors.values())
            or (first.surrendered and self.rules.surrender == "late")
            or ((first.split or first.doubled) and self.rules.dealer_blackjack_takes == "original")
            or ("lucky-ladies" in box.sides and "queens" in possible_prizes("lucky-ladies", faces))
        )
