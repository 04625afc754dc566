"""Where each card goes."""

from assistant.game.faces import FACE_DOWN, UNREAD, Face, Place
from assistant.game.hands import Dealt, Hand
from assistant.game.inputs import Draw, Turn
from assistant.game.play import decisions
from assistant.game.play.script import Step
from assistant.game.play.state import RoundState


def take_card(felt: RoundState, draw: Draw, step: Step) -> bool:
    shoe = felt.shoe
    if step.mark == "discarded":
        shoe.count(draw.face, felt.rules.decks)
        return True
    if step.mark == "paused":
        felt.set_aside.append(step)
        return True
    if shoe.burns_owed and step.mark != "added":
        if not draw.place:
            burn(felt, draw, step.id)
            return True
        shoe.burns_owed = 0
    card = Dealt(len(felt.cards) + 1, step.id, draw, draw.face, step.mark in ("fixed", "added"))
    add_to_round(felt, card)
    hand = None
    if not (felt.closed or felt.void or felt.stalled):
        hand = _placed(felt, draw, draw.place, step) if draw.place else _unplaced(felt)
    if hand:
        hand.add(card)
        if hand.box:
            decisions.end_if_over(felt, hand)
    else:
        _hold(felt, card)
    if not (hand is felt.dealer and felt.hides(card)):
        felt.count(card.face, card.id)
    if hand or felt.queue:
        felt.advance()
    return True


def add_to_round(felt: RoundState, card: Dealt) -> None:
    if not felt.cards:
        felt.flags_before_deal = len(felt.flags)
        felt.shoe_number = felt.shoe.number
        felt.queue = deal_order(felt)
    felt.cards.append(card)
    if len(card.face.candidates) > 1:
        flag_doubt(felt, card)


def burn(felt: RoundState, draw: Draw, id: int) -> None:
    shoe = felt.shoe
    shoe.burns_owed = max(shoe.burns_owed - 1, 0)
    if id not in shoe.secret[-1:]:
        shoe.secret.append(id)
    felt.count(draw.face)


def flag_doubt(felt: RoundState, card: Dealt) -> None:
    felt.vague = True
    if len(card.draw.guesses) == 2:
        felt.flag("readers_disagree", card.id)
    elif card.face is UNREAD:
        felt.flag("unread_card", card.id)


def _hold(felt: RoundState, card: Dealt) -> None:
    felt.spare.append(card)
    if felt.stalled or felt.abandoned or felt.void:
        return
    dealer_is_done = felt.phase in ("settled", "waiting") or not felt.boxes
    felt.flag("dealer_overdraw" if dealer_is_done else "illegal_action", card.id)


def _unplaced(felt: RoundState) -> Hand | None:
    if felt.queue:
        return felt.queue.pop(0)
    if felt.phase == "insurance":
        felt.peek()
    while felt.turn and felt.turn.split_aces and len(felt.turn.cards) == 2 and not felt.turn.doubled:
        felt.turn.done = True  # It could have split again, and the card says that it did not.
        felt.advance()
    if felt.turn:
        felt.stalled = felt.turn.may_be_over
    elif felt.phase == "dealer":
        return felt.dealer
    elif felt.phase == "waiting":
        felt.stalled = felt.dealer_draws() is None
    return None if felt.stalled else felt.turn


def _placed(felt: RoundState, draw: Draw, place: Place, step: Step) -> Hand | None:
    if felt.queue or not felt.hands:
        return _placed_in_deal(felt, place)
    if felt.phase == "insurance":
        felt.peek()
    hand = felt.hand_at(place)
    if hand is felt.dealer:
        if any(each.awaits_card for each in felt.hands):
            return None
        decisions.stand_before(felt, None)
        return hand if felt.dealer_draws() is not False else None
    if hand and hand.split_aces and len(hand.cards) == 2 and not hand.doubled:
        waiting = [each for each in felt.boxes[hand.box].hands if len(each.cards) == 1]
        hand = waiting[0] if waiting and place.hand is None else None
    if not hand or hand.done:
        return None
    decisions.stand_before(felt, hand)
    if draw.sideways and not (hand.doubled or hand.split_aces):
        decisions.double_by_card(felt, hand, step)
    return hand


def has_place(felt: RoundState, place: Place | None) -> bool:
    """Whether a card would find a hand. It may still show that the deal passed someone over."""
    if felt.over or felt.stalled:
        return False
    if place is None:
        return felt.next_place() is not None
    hand = felt.hand_at(place)
    if felt.phase in ("betting", "dealing"):
        if hand is None:
            return _may_join(felt, place)
        return bool(felt.boxes) and len(hand.cards) < 2 if hand is felt.dealer else not hand.done
    if hand is felt.dealer:
        return felt.turn is not None or felt.dealer_draws() is not False
    return hand is not None and not hand.done


def _may_join(felt: RoundState, place: Place) -> bool:
    if place.hand not in (None, 1) or place.box in felt.cleared:
        return False
    first_pass = not felt.dealer.cards and all(len(hand.cards) < 2 for hand in felt.hands)
    return first_pass or place.box in felt.boxes


def _placed_in_deal(felt: RoundState, place: Place) -> Hand | None:
    hand = felt.hand_at(place)
    if hand and felt.queue and hand is felt.queue[0]:
        return felt.queue.pop(0)
    if not has_place(felt, place):
        return None
    if hand is None:
        hand = _join(felt, place.box)
    if hand not in felt.passed and (hand.box or any(each.cards for each in felt.hands)):
        order = deal_order(felt)
        for skipped in order[: order.index(hand)] if hand in order else order:
            _pass_over(felt, skipped)
    felt.queue = deal_order(felt)
    if hand in felt.queue:
        felt.queue.remove(hand)
    return hand


def _join(felt: RoundState, number: int) -> Hand:
    """A box comes into play by its first card, or comes back after it was passed over."""
    box = felt.boxes.get(number) or felt.seat(number, None)
    if not box.hands:
        box.hands.append(Hand(number))
        felt.list_hands()
        if felt.dealer.cards:
            felt.passed.add(box.hands[0])
    return box.hands[0]


def _pass_over(felt: RoundState, hand: Hand) -> None:
    if hand in felt.passed or (hand is felt.dealer and hand.cards):
        return
    felt.passed.add(hand)
    if hand is felt.dealer:
        felt.flag("dealer_card_missed")
        return
    felt.flag("missed_box", box=hand.box)
    if not hand.cards:
        felt.boxes[hand.box].hands.clear()
        felt.list_hands()


def deal_order(felt: RoundState) -> list[Hand]:
    """The hands still owed a card of the deal, once for each card."""
    dealer, passed = felt.dealer, felt.passed
    if not felt.hands:
        return []
    first = [hand for hand in felt.hands if not hand.cards]
    second = [hand for hand in felt.hands if len(hand.cards) < 2]
    if passed:
        second.sort(key=passed.__contains__)
    upcard = [] if dealer.cards else [dealer]
    hole = [dealer] if felt.rules.hole_card and len(dealer.cards) < 2 else []
    return first + (second + upcard if dealer in passed else upcard + second) + hole


def turn_up(felt: RoundState, turn: Turn, step: Step) -> bool:
    """The face-down card is turned. The dealer's first comes first; after the hole card, no box plays."""
    if felt.stalled:
        return True
    first_format = step.mark == "first_format"
    down = [card for card in felt.cards if card.face is FACE_DOWN and card not in felt.displaced]
    upcard = next((card for card in felt.dealer.cards[:1] if card in down and not first_format), None)
    card = upcard or felt.hole or next(reversed(down), None)
    if not card or felt.over or (card is felt.hole and felt.queue):
        return False
    seen = turn.face if turn.face.value else UNREAD
    if (not card.fixed and not card.draw.guesses) or (card.face is FACE_DOWN and not first_format):
        _reconcile(felt, card, Draw(seen), first_format)
    if card is upcard:
        # The peek, and any insurance before it, waited for this card.
        felt.peeked = felt.peeked and any(len(hand.cards) > 2 or hand.split for hand in felt.hands)
    elif card is felt.hole:
        felt.peeked = True
        for hand in felt.hands:
            hand.done = hand.done or not hand.awaits_card
        felt.turn_hole()
    elif card.hand and card.hand.box:
        decisions.end_if_over(felt, card.hand)
    felt.advance()
    return True


def _conflict(read: Face, seen: Face) -> bool:
    return set(read.candidates).isdisjoint(seen.candidates)


def _reconcile(felt: RoundState, card: Dealt, seen: Draw, first_format: bool) -> None:
    """What the shoe said of a card, against what is seen as it is turned."""
    if card.face is UNREAD and seen.face.value:
        felt.unflag(card.id, ("unread_card",))
    elif _conflict(card.face, seen.face) and (not first_format or (card.face.whole and seen.face.whole)):
        seen = seen.doubted(card.face, seen.face)
    elif card.face is not FACE_DOWN:
        return
    card.draw, card.face = card.draw.doubted(*seen.guesses) if seen.guesses else card.draw, seen.face
    if not card.face.whole:
        flag_doubt(felt, card)
    if card.hand:
        card.hand.recount()
