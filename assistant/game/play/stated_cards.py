"""Which of the round's cards a statement of hands speaks of.

A stated face is first looked for in its own box, and then among the cards that lie in no hand. So a card
keeps its number and its picture when it is only moved, and the shoe does not count it twice.
"""

from collections.abc import Iterable, Sequence

from assistant.game.faces import FACE_DOWN, Face, Place
from assistant.game.hands import Dealt
from assistant.game.inputs import Draw, Holds
from assistant.game.kinds import AlertKind
from assistant.game.play import dealing
from assistant.game.play.script import Step, card_id
from assistant.game.play.state import RoundState

Slot = tuple[int, int, int]  # A box (the dealer's is 0), one of its hands, and a position in that hand.

_ABOUT_A_FACE: tuple[AlertKind, ...] = ("unread_card", "readers_disagree", "impossible_card")


def may_be(stated: Face, face: Face) -> bool:
    """Whether both can name one card, as `7*` and `7C` can."""
    if stated is face or not (stated.value and face.value):
        return stated is face
    return stated.value == face.value and not set(stated.candidates).isdisjoint(face.candidates)


def leftover(stated: Iterable[Face], faces: Iterable[Face]) -> tuple[list[Face], list[Face]]:
    """The stated faces that are not there, and the faces there that are not stated. Order does not count."""
    missing, extra = [], list(faces)
    for wanted in sorted(stated, key=lambda face: len(face.candidates)):
        if found := next((face for face in extra if may_be(wanted, face)), None):
            extra.remove(found)
        else:
            missing.append(wanted)
    return missing, extra


def gather(felt: RoundState, holds: Holds, step: Step) -> dict[Slot, Dealt]:
    """A card for each stated face. Cards that the stated boxes held and no longer do are displaced."""
    wanted = {
        (box.box, index, position): face
        for box in holds.boxes
        for index, hand in enumerate(box.hands)
        for position, face in enumerate(hand.faces)
    }
    lying = {
        (box.box, index, position): card
        for box in holds.boxes
        for index, hand in enumerate(felt.hands_of(box.box))
        for position, card in enumerate(hand.cards)
    }
    found = _hole_left_unsaid(felt, wanted, lying)

    def look(slot: Slot, cards: Sequence[Dealt]) -> None:
        free = (card for card in cards if card not in found.values())
        if slot not in found and (card := next((c for c in free if may_be(wanted[slot], c.face)), None)):
            found[slot] = card

    slots = sorted(wanted, key=lambda slot: len(wanted[slot].candidates))
    for slot in slots:
        look(slot, [lying[slot]] if slot in lying else [])
    for slot in slots:
        look(slot, [card for (box, _, _), card in lying.items() if box == slot[0]])
    for slot in slots:
        look(slot, [*lying.values(), *felt.spare, *felt.displaced])
    for nth, (slot, face) in enumerate(wanted.items(), 1):
        if slot not in found and slot in lying and lying[slot] not in found.values():
            found[slot] = lying[slot]
            _rename(felt, found[slot], face, by_reader=holds.by_reader)
        elif slot not in found:
            found[slot] = _new_card(
                felt, face, card_id(step.id, nth), Place(slot[0]) if holds.by_reader else None
            )
        elif len(face.candidates) < len(found[slot].face.candidates):
            _rename(felt, found[slot], face, by_reader=holds.by_reader)
        _take_up(felt, found[slot])
        from_elsewhere = all(card is not found[slot] for (box, _, _), card in lying.items() if box == slot[0])
        if (
            from_elsewhere
            and len(face.candidates) > len(found[slot].face.candidates)
            and _counts_in_a_side_bet(felt, slot)
        ):
            _rename(felt, found[slot], face, by_reader=holds.by_reader)  # Its value is no proof of its suit.
    for card in lying.values():
        if card not in found.values():
            _displace(felt, card)
    return found


def _counts_in_a_side_bet(felt: RoundState, slot: Slot) -> bool:
    box, _, position = slot
    if box:
        return position < 2 and box in felt.boxes and bool(felt.boxes[box].sides)
    return position == 0 and any("21+3" in each.sides for each in felt.boxes.values())


def _hole_left_unsaid(
    felt: RoundState, wanted: dict[Slot, Face], lying: dict[Slot, Dealt]
) -> dict[Slot, Dealt]:
    """Nobody can see the hole card, so a statement leaves it as it is unless it gives a face in its place."""
    upcard, hole = (0, 0, 0), (0, 0, 1)
    if not felt.hole or hole not in lying:
        return {}
    if wanted.get(hole) is FACE_DOWN or (felt.hole_hidden and upcard in wanted and hole not in wanted):
        felt.hole_turned = False  # A screen that is ahead of the table has turned it too soon.
        return {hole: felt.hole}
    felt.turn_hole()
    return {}


def _new_card(felt: RoundState, face: Face, id: int, seen_at: Place | None) -> Dealt:
    card = Dealt(len(felt.cards) + 1, id, Draw(face, seen_at), face, fixed=seen_at is None)
    dealing.add_to_round(felt, card)
    felt.shoe.count(face, felt.rules.decks)
    return card


def _rename(felt: RoundState, card: Dealt, face: Face, by_reader: bool) -> None:
    _uncount(felt, card)
    card.draw, card.face, card.fixed = card.draw.named(face), face, not by_reader
    felt.shoe.count(face, felt.rules.decks)
    if not face.whole:
        dealing.flag_doubt(felt, card)


def _take_up(felt: RoundState, card: Dealt) -> None:
    if card in felt.spare:
        felt.spare.remove(card)
        felt.unflag(card.id, ("dealer_overdraw", "illegal_action"))
    elif card in felt.displaced:
        felt.displaced.remove(card)
        felt.shoe.count(card.face, felt.rules.decks)
        if not card.face.whole:
            dealing.flag_doubt(felt, card)


def _displace(felt: RoundState, card: Dealt) -> None:
    _uncount(felt, card)
    card.hand = None
    felt.displaced.append(card)


def _uncount(felt: RoundState, card: Dealt) -> None:
    felt.shoe.uncount(card.face, felt.rules.decks)
    felt.unflag(card.id, _ABOUT_A_FACE)
    if felt.shoe.seen.get(card.face.name, 0) <= felt.rules.decks:
        for twin in felt.cards:
            if twin.face is card.face:
                felt.unflag(twin.id, ("impossible_card",))
