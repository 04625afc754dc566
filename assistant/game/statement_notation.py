"""Reads what follows `holds`, such as `3 8S 3C 9C+ | 8H TC and D 7D TD`."""

import re

from assistant.errors import BadInput
from assistant.game.faces import MAX_HANDS, Face, Place
from assistant.game.inputs import Holds, StatedBox, StatedHand

MAX_STATED_CARDS = 99
USAGE = "BOX CARD... [| CARD...] [and BOX CARD...]"

_SURRENDER = {"surrendered": True, "played": False}
_WORD = re.compile(r"\.\.\.|[|+…]|[^\s,;|+…]+?(?=\.\.\.|[\s,;|+…]|$)")


def read_statement(text: str) -> Holds:
    holds = Holds(tuple(map(_box, _parts(_WORD.findall(text), "and"))))
    hands = [hand for box in holds.boxes for hand in box.hands]
    if len(set(holds.numbers)) < len(holds.numbers):
        raise BadInput("a box is given twice: part its hands with |")
    if sum(hand.in_turn for hand in hands) > 1:
        raise BadInput("only one hand can be in turn")
    if sum(len(hand.faces) for hand in hands) > MAX_STATED_CARDS:
        raise BadInput(f"give at most {MAX_STATED_CARDS} cards here")
    return holds


def _parts(words: list[str], separator: str) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for word in words:
        if word.lower() == separator:
            parts.append([])
        else:
            parts[-1].append(word)
    return parts


def _box(words: list[str]) -> StatedBox:
    if len(words) < 2:
        raise BadInput(f"something is missing: write `holds {USAGE}`")
    place, surrendered = Place.parse(words[0]), _SURRENDER.get(words[-1].lower())
    if place.hand:
        raise BadInput(f"give all the hands of box {place.box}, parted by |")
    hands = tuple(map(_hand, _parts(words[1:] if surrendered is None else words[1:-1], "|")))
    if not place.box and (len(hands) > 1 or hands[0].doubled or surrendered is not None):
        raise BadInput("the dealer has one hand, and neither doubles nor surrenders")
    if len(hands) > MAX_HANDS or (len(hands) > 1 and not all(hand.faces for hand in hands)):
        raise BadInput(f"a split has at most {MAX_HANDS} hands, each with a card")
    return StatedBox(place.box, hands, surrendered)


def _hand(words: list[str]) -> StatedHand:
    cards = [word for word in words if word not in ("+", "...", "…")]
    if not cards:
        raise BadInput("a hand needs its cards, or the word none")
    faces = () if [card.lower() for card in cards] == ["none"] else tuple(map(Face.parse, cards))
    if "+" in words and len(faces) not in (2, 3):
        raise BadInput("a doubled hand has two cards, and then exactly one more")
    return StatedHand(faces, "+" in words, "..." in words or "…" in words)
