"""What a camera's view of the betting spots means: a stake changed late, and a box paid rightly or wrongly.

The journal holds what was seen (`inputs.Stacks`), and never a verdict, so a corrected hand is judged afresh.
A stack cannot be counted from above. So a payout is judged only by which way the dealer moved stacks, and a
box's other wagers can excuse a move but never call for one: they may lie elsewhere, or be settled early.
"""

from typing import Literal, NamedTuple

from assistant.game.hands import Box
from assistant.game.inputs import Stacks
from assistant.game.play.state import RoundState
from assistant.game.settlement import sign

Mispay = Literal["paid", "taken", "unpaid", "left"]


class Outcomes(NamedTuple):
    hands: set[int]  # The sign of each hand's result.
    others: set[int]  # Those of the box's other wagers, known or not.


def further_stakes(box: Box) -> int:
    """The stacks that its splits and doubles call for."""
    return len(box.hands) - 1 + sum(hand.doubled for hand in box.hands)


def is_late_bet(felt: RoundState, box: Box, seen: Stacks) -> bool:
    """A stack may be for a double or a split until the box has played, and under an ace, for insurance."""
    bettors = max(len(box.bettors), seen.staked)
    explained = bettors * (further_stakes(box) + (felt.upcard == 1 and felt.rules.insurance))
    if seen.changed:
        return seen.added >= further_stakes(box)  # Or a further stake was put on top of the first.
    return seen.added > explained and all(hand.done for hand in box.hands)


def mispay(felt: RoundState, box: Box, seen: Stacks) -> Mispay | None:
    if not (outcomes := _outcomes(felt, box, seen)):
        return None
    hands, either = outcomes.hands, outcomes.hands | outcomes.others
    if seen.given > 0 and 1 not in either:
        return "paid"
    if seen.given < 0 and (-1 not in either or (hands != {-1} and not _stacks_left(seen))):
        return "taken"
    if seen.swept and 1 in hands and -1 not in either and not seen.given:
        return "unpaid"
    all_lost = either == {-1} and _stacks_left(seen) > 0
    if seen.swept and (all_lost or (-1 in hands and 1 not in either and not seen.given)):
        return "left"
    return None


def is_paid(felt: RoundState, box: Box, seen: Stacks) -> bool:
    """Whether the dealer was seen to do what the box's hands call for."""
    outcomes = _outcomes(felt, box, seen)
    if not outcomes or mispay(felt, box, seen):
        return False
    if outcomes.hands == {-1}:
        return seen.given < 0 and not _stacks_left(seen)
    return seen.given > 0 if 1 in outcomes.hands else seen.given < 0 if -1 in outcomes.hands else seen.swept


def _stacks_left(seen: Stacks) -> int:
    return seen.staked + seen.added + seen.given


def _outcomes(felt: RoundState, box: Box, seen: Stacks) -> Outcomes | None:
    """None where nothing can be said. A surrender's stack is broken in two, so it may go either way."""
    if seen.unsure or not seen.staked or felt.status != "settled" or not box.hands:
        return None
    wagers = felt.wagers(box)
    if any(hand.surrendered for hand in box.hands) or any(each.even_money for each in box.bettors.values()):
        return None
    others = {sign(wager) for wager in wagers if not wager.hand}
    if seen.staked > len(box.bettors) + len(box.sides) or seen.added > further_stakes(box) * len(box.bettors):
        others = {-1, 1}  # Stacks that the round has no wager for.
    return Outcomes({sign(wager) for wager in wagers if wager.hand}, others)
