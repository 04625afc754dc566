"""Play that players seldom choose, and that a forgotten key would explain.

If Stand, Double or Split is not pressed, the next card looks like a hit. These patterns rank stories and
prompt hints. They never rule a story out, and are never shown as advice.

Tune `HABITS` freely. The patterns themselves also serve `first_format`, so add to them and change none.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from assistant.game.hands import Dealt, Hand
from assistant.game.kinds import DecisionKind
from assistant.game.play.decisions import may
from assistant.game.play.state import RoundState

Upcards = tuple[int, int]  # The lowest and the highest. An ace is 1.


class Habits(NamedTuple):
    """Against which upcards pairs are split and soft totals doubled. The rest are weights, from 0 to 4."""

    splits: Mapping[int, Upcards]
    soft_doubles: Mapping[int, Upcards]
    hit_on_hard_17: int
    hit_on_soft_19: int
    hit_on_soft_18: int
    hit_against_a_weak_card: int
    double_on_12: int
    pair_not_split: int
    no_surrender: int
    no_double: int
    stand_under_12: int
    card_or_key_refused: int
    key_lapsed: int
    key_ignored: int
    unfinished: int


HABITS = Habits(
    splits={1: (1, 10), 8: (1, 10), 9: (2, 9), 4: (5, 6), 6: (2, 6), **dict.fromkeys((2, 3, 7), (2, 7))},
    soft_doubles={13: (5, 6), 14: (5, 6), 15: (4, 6), 16: (4, 6), 17: (3, 6), 18: (3, 6)},
    hit_on_hard_17=4,
    hit_on_soft_19=3,
    hit_on_soft_18=1,
    hit_against_a_weak_card=2,
    double_on_12=3,
    pair_not_split=2,
    no_surrender=1,
    no_double=1,
    stand_under_12=4,
    card_or_key_refused=4,
    key_lapsed=3,
    key_ignored=2,
    unfinished=1,
)


class UnlikelyPlay(NamedTuple):
    decision: DecisionKind  # The key that may have been forgotten
    hand: Hand
    card: Dealt  # ...before this card.
    weight: int  # From 0, merely worth asking, to 4, almost unheard of.


def implausibility(felt: RoundState) -> int:
    """How unlikely it is that the round went this way. Only comparisons mean anything."""
    return weigh(felt, HABITS)


def weigh(felt: RoundState, habits: Habits) -> int:
    low_stands = sum(
        hand.done and hand.points < 12 and not (hand.doubled or hand.split_aces or hand.unread)
        for hand in felt.hands
    )
    refused = len(felt.spare) + sum(alert.kind == "illegal_action" for alert in felt.flags)
    return (
        sum(play.weight for play in unlikely_play(felt, habits))
        + habits.stand_under_12 * low_stands
        + habits.card_or_key_refused * refused
        + habits.key_lapsed * len(felt.lapsed)
        + habits.key_ignored * len(felt.ignored)
        + habits.unfinished * (felt.phase != "settled")
    )


def unlikely_play(felt: RoundState, habits: Habits) -> Iterator[UnlikelyPlay]:
    for hand in felt.hands:
        if len(hand.cards) > 2 and not hand.unread:
            # A card that was seen to land needs no key.
            yield from (play for play in _in_hand(felt, hand, habits) if not play.card.draw.place)


def _in_hand(felt: RoundState, hand: Hand, habits: Habits) -> Iterator[UnlikelyPlay]:
    hard, ace = 0, False
    for held, card in enumerate(hand.cards):
        soft = ace and hard <= 11
        total = hard + 10 * soft
        if held == 2 and not hand.doubled:
            yield from _at_first_hit(felt, hand, total, soft, habits)
        if held >= 2 and (weight := _weight_of_draw(total, soft, felt.upcard, hand.doubled, habits)):
            yield UnlikelyPlay("stand", hand, card, weight)
        hard, ace = hard + card.face.value, ace or card.face.value == 1


def _weight_of_draw(total: int, soft: bool, upcard: int, doubled: bool, habits: Habits) -> int:
    if soft and total == 18:
        return habits.hit_on_soft_18 * (2 <= upcard <= 8 and not doubled)
    if soft:
        return habits.hit_on_soft_19 * (19 <= total < 21)
    if total >= 17:
        return habits.hit_on_hard_17
    if total >= 12 and doubled:
        return habits.double_on_12
    return habits.hit_against_a_weak_card * (total >= 12 and (2 if total > 12 else 4) <= upcard <= 6)


def _at_first_hit(
    felt: RoundState, hand: Hand, total: int, soft: bool, habits: Habits
) -> Iterator[UnlikelyPlay]:
    rules, upcard, (first, second, third, *more) = felt.rules, felt.upcard, hand.cards
    pair = first.face.value if first.face.value == second.face.value else 0
    if _among(upcard, habits.splits.get(pair)) and len(felt.boxes[hand.box].hands) < rules.max_hands:
        yield UnlikelyPlay("split", hand, third, habits.pair_not_split)
    if total == 16 and not soft and upcard in (1, 10) and may(felt, "surrender", hand.first(2)):
        yield UnlikelyPlay("surrender", hand, third, habits.no_surrender)
    if not rules.doubles_on(total, soft) or (hand.split and not rules.double_after_split):
        return
    if soft:
        usual = _among(upcard, habits.soft_doubles.get(total))
    else:
        usual = (total == 9 and 3 <= upcard <= 6) or (total in (10, 11) and 2 <= upcard <= 9)
    if usual or (not soft and 9 <= total <= 11 and not more):
        yield UnlikelyPlay("double", hand, third, habits.no_double * usual)


def _among(upcard: int, upcards: Upcards | None) -> bool:
    return upcards is not None and upcards[0] <= upcard <= upcards[1]
