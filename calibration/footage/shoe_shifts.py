"""Random cameras and random dealing, with the cards that truly passed."""

from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from assistant.cards import DECK, Card
from calibration.footage.shoe import Pull, Rig, behind, eased_back, hand, hesitant, straight
from calibration.training.designs import Design
from calibration.training.drawing import Picture, Random, pick

_BACKGROUNDS = [
    (34, 62, 18),
    (14, 26, 6),
    (20, 20, 22),
    (60, 110, 30),
    (120, 60, 25),
    (35, 25, 110),
    (75, 75, 75),
]
_SKINS = [(160, 180, 230), (135, 160, 215), (95, 130, 185), (55, 80, 125)]
_MANNERS = ["straight"] * 12 + ["hesitant"] * 2 + ["eased back", "close", "nose to tail", "after a hand"]


@dataclass(frozen=True)
class Shift:
    rig: Rig
    pulls: list[Pull]
    cards: list[Card]
    manners: list[str]  # How each card was dealt.
    gone_at: list[float]


def random_shift(random: Random, design: Design, count: int) -> Shift:
    """`count` cards past one camera. One in eight repeats the card before it."""
    rig = random_rig(random, design)
    skin = pick(random, _SKINS)
    fingers = pick(random, [0, 0, 0.5, 1])
    shift = Shift(rig, [], [], [], [])

    @cache
    def face(card: Card) -> Picture:
        large = design.face(card, 2 * rig.card_length)
        return cv2.resize(large, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)

    while len(shift.cards) < count:
        card = shift.cards[-1] if shift.cards and random.random() < 1 / 8 else pick(random, DECK)
        manner = pick(random, _MANNERS)
        if manner in ("close", "nose to tail") and shift.pulls and len(shift.pulls[-1].path) == 2:
            gap = random.uniform(0.05, 0.6) if manner == "close" else random.uniform(-0.02, 0.03)
            shift.pulls.append(behind(rig, shift.pulls[-1], face(card), gap))
        else:
            start = (shift.gone_at or [0.1])[-1] + random.uniform(0, 0.15)
            pull = Pull(face(card), (), random.normal(0, 3), random.uniform(-0.05, 0.05))
            pull = replace(pull, fingers=skin if random.random() < fingers else None)
            shift.pulls.extend(_deal(random, rig, pull, start, manner, hand(pull.card, skin)))
        shift.cards.append(card)
        shift.manners.append(manner)
        shift.gone_at.append(shift.pulls[-1].path[-1][0])
    return shift


def random_rig(random: Random, design: Design) -> Rig:
    """The view is one to two cards long, and a rank is 14 to 24 pixels high: as small as the docs allow."""
    uniform = random.uniform
    length = round(min(max(uniform(14, 24) / design.index_height, 100), 250))
    direction = pick(random, [0, 90, 180, 270]) + (
        uniform(-45, 45) if random.random() < 0.25 else uniform(-4, 4)
    )
    sideways, lip = random.random() < 0.15, pick(random, [0, 0, 0, 0.2])
    along, across = (
        round(length * uniform(1, 2) / (1 - lip)),
        round(length * (uniform(1, 1.3) + 0.2 * sideways)),
    )
    level = abs(np.cos(np.radians(direction))) > np.sqrt(0.5)
    cast = np.exp(random.normal(0, 0.08, 3))
    return Rig(
        size=(along, across) if level else (across, along),
        card_length=length,
        direction=direction,
        sideways=sideways,
        lip=lip,
        background=pick(random, _BACKGROUNDS),
        light=tuple(cast / cast.max() * uniform(0.6, 1)),
        flicker=uniform(0, 0.05),
        drift=uniform(0, 0.3),
        noise=uniform(1, 5),
        exposure=uniform(0.0005, 0.002),
        fps=pick(random, [25, 30, 30]),
    )


def _deal(random: Random, rig: Rig, pull: Pull, start: float, manner: str, empty_hand: Picture) -> list[Pull]:
    uniform = random.uniform
    seconds = rig.travel(pull.card) / rig.pitch(pull.card) / uniform(4, 8)  # Card lengths a second.
    before = []
    if manner == "hesitant":
        return [replace(pull, path=hesitant(start, uniform(0.25, 0.7), uniform(0.2, 0.6), uniform(0, 0.12)))]
    if manner == "eased back":
        before = [replace(pull, path=eased_back(start, uniform(0.15, 0.6), uniform(0, 0.2)))]
    elif manner == "after a hand":
        before = [replace(pull, card=empty_hand, path=straight(start, seconds), fingers=None)]
    start = before[0].path[-1][0] + uniform(0, 0.2) if before else start
    return [*before, replace(pull, path=straight(start, seconds))]
