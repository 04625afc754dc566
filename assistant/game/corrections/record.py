"""A correction as the round keeps it, with whose slip it put right."""

from typing import NamedTuple

from assistant.game import inputs as i
from assistant.game.kinds import Fault
from assistant.game.play.state import RoundState
from assistant.game.play.stated_cards import leftover


class Correction(NamedTuple):
    id: int
    input: i.Input
    fault: Fault | None


def fault_of(correction: i.Input, felt: RoundState) -> Fault | None:
    """Who slipped, where the correction tells. `felt` is the round before it."""
    match correction:
        case i.SetFace(number) if (card := felt.card(number)) and card.face.value and not card.face.whole:
            return "keypad"  # Only a person gives a card by its value alone.
        case i.SetFace() | i.Insertion() | i.Removal(kind="drop"):
            return "reader"
        case i.Removal():
            return "dealing"
        case i.Holds():
            return "reader" if _renames_one_card(correction, felt) else None
        case i.LateInput(input=i.Decision(kind="hit")) | i.SetPlace():
            return None
    return "keypad"


def only_adds_detail(input: i.Input, felt: RoundState) -> bool:
    """Giving a suit or a ten to a card that was keyed by its value corrects nobody."""
    if not isinstance(input, i.SetFace) or not (card := felt.card(input.number)):
        return False
    return bool(card.face.value) and set(input.face.candidates) < set(card.face.candidates)


def _renames_one_card(holds: i.Holds, felt: RoundState) -> bool:
    stated = [face for box in holds.boxes for hand in box.hands for face in hand.faces]
    held = [card.face for box in holds.numbers for hand in felt.hands_of(box) for card in hand.cards]
    return len(holds.boxes) == 1 and [len(faces) for faces in leftover(stated, held)] == [1, 1]


def corrects_a_stake(input: i.Input, felt: RoundState) -> bool:
    if not isinstance(input, i.Stake):
        return isinstance(input, i.Clear)
    return input.verb in ("stake", "amount") and _confirmed_amount(input, felt) not in (None, input.amount)


def names_a_stake(input: i.Input, felt: RoundState) -> bool:
    """Whether it supplies an amount that no payout has yet been shown for."""
    if not isinstance(input, i.Stake):
        return False
    return input.verb in ("amount", "stake") and _confirmed_amount(input, felt) is None


def _confirmed_amount(stake: i.Stake, felt: RoundState) -> int | None:
    box = felt.boxes.get(stake.box)
    return box.confirmed_stakes.get(stake.wager) if box else None
