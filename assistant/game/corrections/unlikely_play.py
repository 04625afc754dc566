"""Play that players seldom choose, and that a forgotten key would explain.

A shoe says which card, not whose. If Stand, Double or Split is not pressed, the next card looks like a
hit. These patterns decide what to ask the croupier, and which reading of a correction is the likelier. They
are never shown as advice.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from assistant.game.hands import Dealt, Hand
from assistant.game.inputs import Decision
from assistant.game.kinds import (
    DecisionKind,
)
from assistant.game.play.decisions import may
from assistant.game.play.state import RoundState

# The dealer's upcards (an ace is 1) against which a pair is commonly split, or a soft total doubled.
_SPLITS = {1: range(1, 11), 8: range(1, 11), 9: range(2, 10), 4: range(5, 7), 6: range(2, 7)}
_SPLITS |= dict.fromkeys((2, 3, 7), range(2, 8))
_SOFT_DOUBLES = {13: range(5, 7), 14: range(5, 7), 15: range(4, 7), 16: range(4, 7)}
_SOFT_DOUBLES |= dict.fromkeys((17, 18), range(3, 7))


class UnlikelyPlay(NamedTuple):
    decision: DecisionKind  # The key that may have been forgotten
    hand: Hand
    card: Dealt  # ...before this card.
    weight: int  # From 0, merely worth asking, to 4, almost unheard of.


def unlikely_play(felt: RoundState) -> Iterator[UnlikelyPlay]:
    upcard = felt.dealer.cards[0].face.value if felt.dealer.cards else 0
    for hand in felt.hands:
        if len(hand.cards) > 2 and not hand.unread:
            # A card that was seen to land needs no key.
            yield from (odd for odd in _in_hand(felt, hand, upcard) if not odd.card.draw.place)


def _in_hand(felt: RoundState, hand: Hand, upcard: int) -> Iterator[UnlikelyPlay]:
    hard, ace = 0, False
    for held, card in enumerate(hand.cards):
        soft = ace and hard <= 11
        total = hard + 10 * soft
        if held == 2 and not hand.doubled:
            yield from _at_first_hit(felt, hand, total, soft, upcard)
        if held >= 2 and (weight := _draws_oddly(total, soft, upcard, hand.doubled)):
            yield UnlikelyPlay("stand", hand, card, weight)
        hard, ace = hard + card.face.value, ace or card.face.value == 1


def _draws_oddly(total: int, soft: bool, upcard: int, doubled: bool) -> int:
    if soft:
        return 3 if 19 <= total < 21 else int(total == 18 and 2 <= upcard <= 8 and not doubled)
    if total >= 17:
        return 4
    if total >= 12 and doubled:
        return 3
    return 2 if total >= 12 and (2 if total > 12 else 4) <= upcard <= 6 else 0


def _at_first_hit(
    felt: RoundState, hand: Hand, total: int, soft: bool, upcard: int
) -> Iterator[UnlikelyPlay]:
    rules, (first, second, third, *more) = felt.rules, hand.cards
    pair = first.face.value if first.face.value == second.face.value else 0
    if upcard in _SPLITS.get(pair, ()) and len(felt.boxes[hand.box].hands) < rules.max_hands:
        yield UnlikelyPlay("split", hand, third, 2)
    if total == 16 and not soft and upcard in (1, 10) and may(felt, "surrender", hand.first(2)):
        yield UnlikelyPlay("surrender", hand, third, 1)
    if not rules.doubles_on(total, soft) or (hand.split and not rules.double_after_split):
        return
    if soft:
        usual = upcard in _SOFT_DOUBLES.get(total, ())
    else:
        usual = (total == 9 and 3 <= upcard <= 6) or (total in (10, 11) and 2 <= upcard <= 9)
    if usual or (not soft and 9 <= total <= 11 and not more):
        yield UnlikelyPlay("double", hand, third, int(usual))


def late_keys(felt: RoundState) -> Iterator[UnlikelyPlay]:
    """Hits that are no odder than others, but for what came after them."""
    hits = [
        card
        for hand in felt.hands
        if not hand.doubled and not hand.unread
        for card in hand.cards[2:]
        if not card.draw.place
    ]
    for alert in felt.flags:
        if isinstance(alert.input, Decision) and not alert.allowed:
            # The key was refused, perhaps because the card before it had already been pulled.
            card = next((card for card in reversed(felt.cards) if card.id < (alert.id or 0)), None)
            if card and card in hits:
                yield from _if_possible(felt, alert.input.kind, card)
    upcard = felt.dealer.cards[0].face.value if felt.dealer.cards else 0
    for hand, following in pairwise(each for each in felt.hands if not each.blackjack):
        # The next player seems to have stood very low, as if this hand had taken their card.
        timid = following.done and not (following.doubled or following.surrendered or following.split_aces)
        if timid and following.points < (12 if 2 <= upcard <= 6 else 15) and hand.cards[-1] in hits:
            yield from _if_possible(felt, "stand", hand.cards[-1])


def _if_possible(felt: RoundState, decision: DecisionKind, card: Dealt) -> Iterator[UnlikelyPlay]:
    if card.hand and may(felt, decision, card.hand.first(card.hand.cards.index(card))):
        yield UnlikelyPlay(decision, card.hand, card, 1)


def implausibility(felt: RoundState) -> int:
    """How unlikely it is that the round went this way. Only comparisons mean anything."""
    low_stands = sum(
        hand.done and hand.points < 12 and not (hand.doubled or hand.split_aces or hand.unread)
        for hand in felt.hands
    )
    return (
        sum(odd.weight for odd in unlikely_play(felt))
        + 4 * (low_stands + len(felt.spare) + sum(alert.kind == "illegal_action" for alert in felt.flags))
        + 3 * len(felt.lapsed)
        + 2 * len(felt.ignored)
        + (felt.phase != "settled")
    )
