"""A dealer's movements, as one moment a frame."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from assistant.cards import Card
from assistant.readers.table_camera.layout import DEALER, Point
from calibration.footage.table_film import Arm, Moment
from calibration.footage.table_scene import (
    CHIPS,
    CIRCLE,
    FIRST_CARD,
    SHOE,
    TRAY,
    UPCARD,
    Colour,
    Piece,
    Scene,
)

Moments = Iterator[Moment]

SLEEVES = ((228, 230, 232), (34, 30, 30), (40, 30, 110), (205, 180, 160))
SKINS = ((135, 165, 215), (105, 140, 195), (62, 88, 134), (160, 185, 232))

_SHOULDER = (150.0, -520.0)
_HAND_PITCH = 74.0


@dataclass(frozen=True)
class Manner:
    fps: float = 25.0
    pace: float = 1.0  # Seconds that a card takes, from one to the next.
    sleeve: Colour = SLEEVES[0]
    skin: Colour = SKINS[0]
    cascade: Point = (-13.0, 30.0)  # From a card to the next: to the dealer's left, and towards the dealer.
    sloppiness: float = 1.0
    hesitations: float = 0.0  # The chances, for each card, of a pause on the way and of a nudge to its hand.
    nudges: float = 0.0
    fidgets: float = 0.0  # The share of the time in which some player has a hand on the chips.
    light: float = 1.0
    drift: float = 0.0

    @staticmethod
    def random(random: Random) -> "Manner":
        return Manner(
            fps=random.choice([15, 15, 15, 15, 15, 25, 30]),
            pace=random.uniform(0.65, 1.1),
            sleeve=random.choice(SLEEVES),
            skin=random.choice(SKINS),
            cascade=(random.choice([-1, -1, 1]) * random.uniform(6, 18), random.uniform(25, 34)),
            sloppiness=random.uniform(0.5, 1.5),
            hesitations=random.uniform(0, 0.1),
            nudges=random.uniform(0, 0.1),
            fidgets=random.choice([0, 0.3]),
            light=random.uniform(0.6, 1.05),
            drift=random.uniform(0, 0.15),
        )


class Dealer:
    def __init__(self, scene: Scene, manner: Manner, random: Random) -> None:
        self._scene, self._manner, self._random = scene, manner, random
        self._hands: dict[int, list[list[Piece]]] = {}
        self._chips: dict[int, list[Piece]] = {}
        self._fingers: Point = SHOE
        self._frames = 0
        self.released: list[float] = []  # When each card was let go.

    @property
    def clock(self) -> float:
        return self._frames / self._manner.fps

    def wait(self, seconds: float, carried: Sequence[Piece] = ()) -> Moments:
        for _ in range(max(1, round(seconds * self._manner.fps))):
            yield self._moment(carried)

    def take_bets(self, boxes: Sequence[int]) -> Moments:
        self._chips.clear()
        for box in boxes:
            self._add_chips(box, 0)
            yield from self.wait(0.15)
        yield from self.wait(0.6)

    def deal(self, card: Card | None, box: int, hand: int = 0, turned: float = 0.0) -> Moments:
        hands = self._hands.setdefault(box, [[]])
        piece = self._placed(card, box, hand, len(hands[hand]), turned)
        if turned:
            self._add_chips(box, 42)
        yield from self._reach(SHOE, 0.1)
        held = Piece(card, SHOE, self._random.uniform(-20, 20))
        if self._random.random() < self._manner.hesitations:
            other = self._random.randint(1, self._scene.boxes)
            pause = Piece(card, self._scene.point(other, self._random.uniform(520, 700)), piece.angle)
            yield from self._carry([held], [pause], 0.35)
            yield from self.wait(self._random.uniform(0.2, 1.2), [held := pause])
        yield from self._carry([held], [piece], 0.42)
        hands[hand].append(piece)
        yield from self.wait(0.08 * self._manner.pace)
        if self._random.random() < self._manner.nudges:
            dx, dy = self._random.uniform(-7, 7), self._random.uniform(-7, 7)
            nudged = [replace(piece, at=(piece.at[0] + dx, piece.at[1] + dy)) for piece in hands[hand]]
            lifted, hands[hand] = hands[hand], []
            yield from self._carry(lifted, nudged, 0.2)
            hands[hand] = nudged
        self.released.append(self.clock)
        yield from self._withdraw()

    def split(self, box: int, hand: int) -> Moments:
        hands = self._hands[box]
        self._add_chips(box, -42)
        yield from self._reach(self._grip(hands[hand][-1]), 0.4)
        hands[hand : hand + 1] = [[piece] for piece in hands[hand]]
        spread = [
            [self._placed(piece.what, box, number, depth) for depth, piece in enumerate(cards)]
            for number, cards in enumerate(hands)
        ]
        self._hands[box] = []
        before, after = ([piece for cards in side for piece in cards] for side in (hands, spread))
        yield from self._carry(before, after, 0.4)
        self._hands[box] = spread
        yield from self._withdraw()

    def turn_over(self, card: Card) -> Moments:
        cards = self._hands[DEALER][0]
        yield from self._reach(self._grip(cards[1]), 0.3)
        face = replace(cards.pop(1), what=card)
        yield from self._carry([replace(face, at=(face.at[0] + 30, face.at[1] - 20))], [face], 0.2)
        cards.insert(1, face)
        yield from self._withdraw()

    def clear(self, box: int, hand: int) -> Moments:
        if cards := self._hands[box][hand]:
            yield from self._reach(self._grip(cards[-1]), 0.35)
            self._hands[box][hand] = []
            yield from self._carry(cards, [replace(piece, at=TRAY, angle=0) for piece in cards], 0.4)

    def sweep(self) -> Moments:
        for box in sorted(self._hands, reverse=True):
            for hand in reversed(range(len(self._hands[box]))):
                yield from self.clear(box, hand)
            self._chips.pop(box, None)
        self._hands.clear()
        self._chips.clear()
        yield from self._withdraw()

    def _placed(
        self, what: Card | Colour | None, box: int, hand: int, depth: int, turned: float = 0.0
    ) -> Piece:
        left, near, angle = (
            self._random.uniform(-most, most) * self._manner.sloppiness for most in (2.5, 2.5, 3)
        )
        if box == DEALER:
            return Piece(what, (UPCARD[0] + 68 * depth + left, UPCARD[1] + near), angle)
        hands = len(self._hands[box])
        left += _HAND_PITCH * ((hands - 1) / 2 - hand) + self._manner.cascade[0] * min(depth, 4) * (
            hands == 1
        )
        at = self._scene.point(box, FIRST_CARD - self._manner.cascade[1] * depth + near, left)
        return Piece(what, at, self._scene.facing(box) + angle + turned)

    def _add_chips(self, box: int, left: float) -> None:
        x, y = self._scene.point(box, CIRCLE, left)
        colour = self._random.choice(CHIPS)
        stack = [Piece(colour, (x + 1.5 * height, y - 1.5 * height), 25 * height) for height in range(3)]
        self._chips.setdefault(box, []).extend(stack)

    def _withdraw(self) -> Moments:
        yield from self._reach(SHOE, 0.25)
        yield from self.wait(0.15 * self._manner.pace)

    def _reach(self, target: Point, time: float) -> Moments:
        start = self._fingers
        for share in self._eased(time):
            self._fingers = _between(start, target, share)
            yield self._moment()

    def _carry(self, before: Sequence[Piece], after: Sequence[Piece], time: float) -> Moments:
        for share in self._eased(time):
            carried = [
                Piece(new.what, _between(old.at, new.at, share), old.angle + (new.angle - old.angle) * share)
                for old, new in zip(before, after, strict=True)
            ]
            self._fingers = self._grip(carried[-1])
            yield self._moment(carried)

    def _eased(self, time: float) -> list[float]:
        frames = max(2, round(time * self._manner.pace * self._manner.fps))
        return [(1 - math.cos(math.pi * (frame + 1) / frames)) / 2 for frame in range(frames)]

    @staticmethod
    def _grip(piece: Piece) -> Point:
        return _between(piece.at, _SHOULDER, 12 / math.dist(piece.at, _SHOULDER))

    def _moment(self, carried: Sequence[Piece] = ()) -> Moment:
        manner, clock = self._manner, self.clock
        self._frames += 1
        chips = [chip for stack in self._chips.values() for chip in stack]
        cards = [piece for hands in self._hands.values() for hand in hands for piece in hand]
        arms = [Arm(_SHOULDER, self._fingers, manner.sleeve, manner.skin)]
        if (phase := clock / 8 % 1) < manner.fidgets:
            box = 1 + int(clock / 8) % self._scene.boxes
            reach = CIRCLE - 15 + 200 * (2 * phase / manner.fidgets - 1) ** 6
            fingers = self._scene.point(box, reach, 12 * math.sin(9 * clock))
            arms.append(Arm(self._scene.point(box, 1300), fingers, SLEEVES[box % 4], SKINS[box % 4]))
        light = manner.light * (1 - manner.drift * (1 - math.cos(clock // 2 / 4.5)) / 2)
        return Moment((*chips, *cards), tuple(carried), tuple(arms), light)


def _between(start: Point, stop: Point, share: float) -> Point:
    return start[0] + (stop[0] - start[0]) * share, start[1] + (stop[1] - start[1]) * share
