"""Hands as statements, and numbered corrections as statements that leave every other card where it lies."""

from collections.abc import Iterable
from dataclasses import replace

from assistant.game import inputs as i
from assistant.game.faces import FACE_DOWN, Face
from assistant.game.hands import Hand
from assistant.game.play.state import RoundState


def as_stated(felt: RoundState, box: int, *, with_turn: bool = False) -> i.StatedBox:
    hands = tuple(
        i.StatedHand(tuple(_faces(felt, hand)), hand.doubled, with_turn and hand is felt.next_hand)
        for hand in felt.hands_of(box)
    )
    return i.StatedBox(box, hands or (i.StatedHand(()),))


def stated_as_doubled(felt: RoundState, hand: Hand) -> i.Holds:
    hands = list(as_stated(felt, hand.box).hands)
    hands[hand.index - 1] = hands[hand.index - 1]._replace(doubled=True)
    return i.Holds((i.StatedBox(hand.box, tuple(hands)),))


def restated(felt: RoundState, correction: i.Input) -> i.Holds | None:
    """None if the correction cannot but move other cards, as one in the deal does."""
    card = felt.card(getattr(correction, "number", None))
    hand = card.hand if card and not felt.hides(card) else None
    at = hand.cards.index(card) if card and hand else 0
    changes: dict[Hand, i.StatedHand] = {}
    match correction:
        case i.SetFace(_, face) if hand:
            faces = _faces(felt, hand)
            changes[hand] = i.StatedHand((*faces[:at], face, *faces[at + 1 :]), hand.doubled)
        case i.Removal("drop" | "discard") if hand and _can_spare(felt, hand, at):
            changes[hand] = _less(felt, hand, at)
        case i.SetPlace(_, place, sideways) if card and (target := felt.hand_at(place)):
            if hand and hand is not target and _can_spare(felt, hand, at):
                changes[hand] = _less(felt, hand, at)
            if target is hand:
                changes[target] = i.StatedHand(tuple(_faces(felt, target)), sideways)
            elif changes or not card.hand:
                changes[target] = _plus(felt, target, card.face, sideways)
        case i.Insertion(_, i.Draw(face, place, sideways)) if place and (target := felt.hand_at(place)):
            changes[target] = _plus(felt, target, face, sideways)
        case i.LateInput(i.Decision("double", place)) if place and (target := felt.hand_at(place)):
            if len(target.cards) == 3 and not target.doubled:
                changes[target] = i.StatedHand(tuple(_faces(felt, target)), doubled=True)
        case i.Retraction(place) if (target := felt.hand_at(place)) and target.doubled:
            changes[target] = i.StatedHand(tuple(_faces(felt, target)))
    return i.Holds(tuple(_boxes(felt, changes))) if changes else None


def _boxes(felt: RoundState, changes: dict[Hand, i.StatedHand]) -> Iterable[i.StatedBox]:
    for box in dict.fromkeys(hand.box for hand in changes):
        stated = as_stated(felt, box)
        hands = zip(felt.hands_of(box), stated.hands, strict=True)
        yield replace(stated, hands=tuple(changes.get(hand, said) for hand, said in hands))


def _faces(felt: RoundState, hand: Hand) -> list[Face]:
    return [FACE_DOWN if felt.hides(card) else card.face for card in hand.cards]


def _can_spare(felt: RoundState, hand: Hand, at: int) -> bool:
    """Whether what is left is still a hand that was dealt."""
    if hand is felt.dealer:
        return at >= felt.dealer_dealt
    return at > 0 if hand.split else len(hand.cards) > 2


def _less(felt: RoundState, hand: Hand, at: int) -> i.StatedHand:
    faces = _faces(felt, hand)
    return i.StatedHand((*faces[:at], *faces[at + 1 :]), hand.doubled and len(faces) > 2)


def _plus(felt: RoundState, hand: Hand, face: Face, sideways: bool) -> i.StatedHand:
    return i.StatedHand((*_faces(felt, hand), face), (hand.doubled or sideways) and len(hand.cards) == 2)
