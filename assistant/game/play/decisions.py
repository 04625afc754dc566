"""Stand, double, split, surrender and insurance: one check answers both "may I?" and "do it"."""

from fractions import Fraction

from assistant.game.faces import MAX_HANDS, Place
from assistant.game.hands import Hand
from assistant.game.inputs import Decision, Decline, Insurance
from assistant.game.kinds import (
    DecisionKind,
)
from assistant.game.play.script import Alert, Step
from assistant.game.play.state import RoundState


def may(felt: RoundState, kind: DecisionKind, hand: Hand) -> bool:
    """Whether the rules give the hand this choice, when its turn comes."""
    if kind == "hit":
        return hand.done and hand.points == 21 and hand.soft and not (hand.doubled or hand.split_aces)
    if not _is_possible(felt, kind, hand):
        return False
    if kind == "stand":
        return True
    if len(hand.cards) != 2:
        return False
    rules = felt.rules
    if kind == "double":
        if hand.split_aces or (hand.split and not rules.double_after_split):
            return False
        return any(rules.doubles_on(total.points, total.soft) for total in hand.totals)
    if kind == "split":
        first, second = (card.face.value for card in hand.cards)
        if hand.split_aces and not rules.resplit_aces:
            return False
        return (first == second or bool(hand.unread)) and len(felt.boxes[hand.box].hands) < rules.max_hands
    if hand.split or rules.surrender == "none":
        return False
    return rules.surrender == "late" or not (felt.dealer.cards and felt.dealer.cards[0].face.value == 1)


def _is_possible(felt: RoundState, kind: DecisionKind, hand: Hand) -> bool:
    """What even a supervisor cannot waive."""
    if hand.done or hand.awaits_card:
        return False
    return kind != "split" or (len(hand.cards) == 2 and len(felt.boxes[hand.box].hands) < MAX_HANDS)


def hand_for(felt: RoundState, decision: Decision) -> Hand | None:
    """The hand that a decision is for, if that hand may decide now."""
    turn = felt.turn
    if felt.closed or felt.void or felt.queue or not felt.cards:
        return None
    if decision.place is None:
        return turn
    hand = felt.hand_at(decision.place)
    if hand is turn or hand is None or decision.seen:
        return hand
    if decision.kind == "surrender" and hand.cards and hand.cards[0].draw.place:
        return hand  # Under a table camera nobody keys the stands before it.
    if decision.kind == "hit":
        later = [*felt.hands[felt.hands.index(hand) + 1 :], felt.dealer]
        return None if felt.spare or any(_has_drawn(felt, each) for each in later) else hand
    # Naming a later hand says that an unread card did end those before it.
    earlier = [each for each in felt.hands[: felt.hands.index(hand)] if not each.done]
    return hand if all(each.may_be_over for each in earlier) else None


def _has_drawn(felt: RoundState, hand: Hand) -> bool:
    return len(hand.cards) > (2 if hand.box or felt.rules.hole_card else 1)


def allows(felt: RoundState, decision: Decision) -> bool:
    hand = None if felt.stalled else hand_for(felt, decision)
    return hand is not None and may(felt, decision.kind, hand)


def may_be_let_stand(felt: RoundState, decision: Decision) -> bool:
    """Whether a double or split that the rules forbid could have been made at the table all the same."""
    hand = None if felt.stalled else hand_for(felt, decision)
    return (
        hand is not None and decision.kind in ("double", "split") and _is_possible(felt, decision.kind, hand)
    )


def decide(felt: RoundState, decision: Decision, step: Step) -> bool:
    if felt.stalled:
        return True
    kind, hand = decision.kind, hand_for(felt, decision)
    if not (hand and may(felt, kind, hand)):
        if not (hand and step.mark == "forced" and _is_possible(felt, kind, hand)):
            return _is_harmless(felt, decision, step)
        felt.flags.append(Alert("illegal_action", step.id, hand.box, decision, allowed=True))
    if not (decision.place and decision.place.hand):
        felt.pins[step.id] = Decision(kind, Place(hand.box, hand.index), decision.seen)
    if felt.phase == "insurance":
        felt.peek()
    if felt.rules.hole_card and felt.dealer.blackjack:
        return True  # The peek has ended the round.
    if hand is not felt.turn and kind != "hit":
        stand_before(felt, hand)
    _carry_out(felt, kind, hand)
    felt.advance()
    return True


def _carry_out(felt: RoundState, kind: DecisionKind, hand: Hand) -> None:
    box = felt.boxes[hand.box]
    if kind == "double":
        hand.doubled = True
        box.last_raise = kind, hand
    elif kind == "split":
        box.last_raise = kind, box.split(hand)
        felt.list_hands()
    elif kind == "hit":
        hand.done = felt.hole_turned = False
    else:
        hand.done = True
        hand.surrendered = kind == "surrender"


def _is_harmless(felt: RoundState, decision: Decision, step: Step) -> bool:
    """Keys that change nothing and are nobody's error."""
    if felt.abandoned:
        return True
    if decision.kind == "stand" and felt.phase == "insurance" and not felt.turn and not felt.over:
        felt.peek()
        return True
    if felt.peek_was_implied and felt.dealer.blackjack:
        felt.peek_was_implied = False  # Without the screen, this key is what would have shown the peek.
        return True
    hand = felt.hand_at(decision.place) if decision.place else None
    if hand and decision.seen:
        return hand.awaits_card and (hand.doubled if decision.kind == "double" else hand.split)
    if hand and hand.done and decision.kind == "stand":
        felt.ignored.append(step)
        return True
    return False


def stand_before(felt: RoundState, hand: Hand | None) -> None:
    """Play has reached this hand (None: the dealer), so those before it have stood."""
    for earlier in felt.hands:
        if earlier is hand:
            break
        if not earlier.awaits_card:
            earlier.done = True
    felt.advance()


def double_by_card(felt: RoundState, hand: Hand, step: Step) -> None:
    allowed = may(felt, "double", hand)
    forced = step.mark == "forced" and _is_possible(felt, "double", hand)
    if allowed or forced:
        _carry_out(felt, "double", hand)
    if not allowed:
        felt.flags.append(Alert("illegal_action", step.id, hand.box, Decision("double", hand.place), forced))


def end_if_over(felt: RoundState, hand: Hand) -> None:
    """Called when a hand has taken a card."""
    if hand.doubled:
        hand.done = True
    elif hand.split_aces:
        hand.done = not may(felt, "split", hand)
    elif hand.hard + hand.unread >= 21 if hand.unread else hand.points >= 21:
        hand.done = True


def may_insure(felt: RoundState, insurance: Insurance) -> bool:
    if not _can_be_insured(felt, insurance) or not felt.rules.insurance or felt.over:
        return False
    cards = felt.dealer.cards
    if not cards or cards[0].face.value > 1 or felt.phase == "settled":
        return False
    if insurance.even_money:
        hand = felt.boxes[insurance.box].hands[0]
        if felt.rules.blackjack_pays != Fraction(3, 2) or not hand.blackjack:
            return False
    if felt.rules.hole_card:
        return not felt.peeked or (not cards[0].face.value and not felt.hole_turned)
    return len(cards) == 1


def _can_be_insured(felt: RoundState, insurance: Insurance) -> bool:
    box = felt.boxes.get(insurance.box)
    bettor = box.bettors.get(insurance.bettor) if box and box.hands else None
    return bettor is not None and not bettor.insured


def insure(felt: RoundState, insurance: Insurance, step: Step) -> bool:
    keyed_late = step.mark == "late" and felt.rules.insurance and felt.upcard == 1
    if not (may_insure(felt, insurance) or (keyed_late and _can_be_insured(felt, insurance))):
        if step.mark != "forced" or not _can_be_insured(felt, insurance):
            return False
        felt.flags.append(Alert("illegal_action", step.id, insurance.box, insurance, allowed=True))
    box = felt.boxes[insurance.box]
    bettor = box.bettors[insurance.bettor]
    bettor.insured, bettor.even_money = True, insurance.even_money and box.hands[0].blackjack
    felt.advance()
    return True


def may_decline(felt: RoundState, decline: Decline) -> bool:
    box = felt.boxes.get(decline.box)
    if not box or not box.last_raise or decline.bettor == 1 or decline.bettor not in box.bettors:
        return False
    kind, hand = box.last_raise
    return hand.stakes_of(decline.bettor) == 2 if kind == "double" else decline.bettor not in hand.absent


def decline(felt: RoundState, decline: Decline, _: Step) -> bool:
    box = felt.boxes.get(decline.box)
    if decline.of and not (
        box and box.last_raise and (box.last_raise[0], box.last_raise[1].index) == decline.of
    ):
        # What it declined is gone. That is only worth a doubt if the box has raised in that way elsewhere.
        return felt.stalled or not (box and box.last_raise and box.last_raise[0] == decline.of[0])
    if not (box and box.last_raise and may_decline(felt, decline)):
        return felt.stalled
    kind, hand = box.last_raise
    if kind == "double":
        hand.undoubled |= {decline.bettor}
    else:
        hand.absent |= {decline.bettor}
    return True
