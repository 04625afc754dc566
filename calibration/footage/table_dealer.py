"""A dealer's movements, as one moment a frame."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

from assistant.cards import Card
from assistant.readers.table_camera.layout import DEALER, Point
from calibration.footage.table_cover import RestingHand, ShownCards
from calibration.footage.table_film import Arm, Moment
from calibration.footage.table_light import LightSteps, PassingShadows
from calibration.footage.table_manner import HANDS, SKINS, SLEEVES, Manner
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
    between,
)

Moments = Iterator[Moment]

_SHOULDER, _OTHER_SHOULDER = (150.0, -520.0), (400.0, -520.0)
_HANDOVER = (200.0, 70.0)  # Where a hurried dealer's other hand brings each card.
CHIP_RACK = (0.0, -150.0)
_HAND_PITCH = 74.0
_PATIENCE_SECONDS = 3.0
_SWEEP_SPEED = 1300.0  # Millimetres a second.


class Dealer:
    def __init__(self, scene: Scene, manner: Manner, random: Random) -> None:
        self._scene, self._manner, self._random = scene, manner, random
        self._hands: dict[int, list[list[Piece]]] = {}
        self._chips: dict[int, list[Piece]] = {}
        self._winnings: list[Piece] = []
        self._upcard: Card | None = None  # While it lies face down.
        self._row = UPCARD[0], 68.0  # Where the dealer's cards begin, and their pitch.
        self._fingers: Point = SHOE
        self._other_fingers: Point = SHOE
        self._hands_off = False
        self._shown = ShownCards(math.ceil(manner.least_view * manner.fps) + 1 if manner.least_view else 0)
        around = Random(repr(manner))  # Apart, so that what goes on around the deal does not change it.
        self._light_steps = LightSteps(manner.light_steps, around)
        self._shadows = PassingShadows(manner.shadows, around)
        self._other_hand = RestingHand(manner.dealer_rests, manner.sleeve, manner.skin, around)
        self._player = RestingHand(manner.players_rest, around.choice(SLEEVES), around.choice(HANDS), around)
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
        yield from self._let_show([other for other in self._cards() if math.dist(other.at, piece.at) < 100])
        held = Piece(card, _HANDOVER if self._manner.hurried else SHOE, self._random.uniform(-20, 20))
        yield from self._hand_over(held) if self._manner.hurried else self._reach(SHOE, 0.1)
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
        if box == DEALER and card and len(hands[0]) > 1 and self._chance(self._manner.respreads / 2):
            yield from self._spread_again()
        yield from self._withdraw()

    def deal_upcard(self, card: Card) -> Moments:
        """In a game with a hole card."""
        self._upcard = card if self._manner.both_down else None
        yield from self.deal(None if self._upcard else card, DEALER)

    def deal_hole(self) -> Moments:
        yield from self.deal(None, DEALER)
        cards = self._hands[DEALER][0]
        if self._upcard:
            yield from self._flip(0, self._placed(self._upcard, DEALER, 0, 0))
        if self._manner.tucks:
            (x, y), uniform = cards[0].at, self._random.uniform
            under = x + uniform(0, 14), y + uniform(-6, 6)
            yield from self._slide_hole(Piece(None, under, cards[0].angle + uniform(-5, 5)))
        if self._upcard or self._manner.tucks:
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
        manner, cards = self._manner, self._hands[DEALER][0]
        yield from self._let_show(cards)
        respread = self._chance(manner.respreads)
        if manner.tucks:
            yield from self._slide_hole(self._placed(None, DEALER, 0, 1))
        if manner.tucks or manner.askew or respread:
            yield from self._flip(1, self._placed(card, DEALER, 0, 1))
        else:
            yield from self._reach(self._grip(cards[1]), 0.3)
            face = replace(cards.pop(1), what=card)
            yield from self._carry([replace(face, at=(face.at[0] + 30, face.at[1] - 20))], [face], 0.2)
            cards.insert(1, face)
        if respread:
            yield from self._spread_again()
        yield from self._withdraw()

    def settle(self, results: Mapping[int, Sequence[int]], pause: float) -> Moments:
        """`results` has the sign of each hand's. Most often, everyone keeps off the cards for the pause."""
        self._hands_off = not self._chance(0.15 * (self._manner.dealer_rests + self._manner.players_rest))
        if self._manner.hurried:
            yield from self._reach(SHOE, 0.25)
        yield from self.wait(pause)
        yield from self._let_show(self._cards())
        self._hands_off = False
        for box in (box for box, signs in results.items() if self._manner.pays and max(signs) > 0):
            card = next(hand[0] for hand in self._hands[box] if hand)
            against = card.point((self._random.choice([-46, 46]), self._random.uniform(0, 40)))
            colour = self._random.choice(CHIPS)
            yield from self._reach(CHIP_RACK, 0.25)
            yield from self._carry(_stack(colour, CHIP_RACK), _stack(colour, against), 0.35)
            self._winnings += _stack(colour, against)
        if self._winnings:
            yield from self._reach(SHOE, 0.25)
            yield from self.wait(0.4)

    def clear_a_bust(self, box: int, hand: int) -> Moments:
        yield from self.wait(0.2)
        yield from self.clear(box, hand)

    def clear(self, box: int, hand: int) -> Moments:
        if cards := self._hands[box][hand]:
            yield from self._let_show(cards)
            yield from self._reach(self._grip(cards[-1]), 0.35)
            self._hands[box][hand] = []
            yield from self._carry(cards, [replace(piece, at=TRAY, angle=0) for piece in cards], 0.4)

    def sweep(self) -> Moments:
        if self._manner.one_sweep:
            yield from self._gather()
        for box in sorted(self._hands, reverse=True):
            for hand in reversed(range(len(self._hands[box]))):
                yield from self.clear(box, hand)
            self._chips.pop(box, None)
        self._hands.clear()
        self._chips.clear()
        self._winnings.clear()
        self._row = UPCARD[0], 68.0
        yield from self._withdraw()

    def _gather(self) -> Moments:
        """Pushes a growing pile round the boxes, over the dealer's cards and into the tray."""
        uniform = self._random.uniform
        pile: list[Piece] = []

        def heaped(at: Point, angle: float) -> list[Piece]:
            x, y = at
            return [
                Piece(card.what, (x + uniform(-9, 9), y + uniform(-9, 9)), angle + uniform(-12, 12))
                for card in pile
            ]

        boxes = sorted(self._hands, reverse=True)  # The dealer is box 0.
        for cards in (hand for box in boxes for hand in self._hands[box] if hand):
            if pile:
                before, pile = pile, heaped(cards[0].at, cards[0].angle)
                yield from self._carry(before, pile, 0.1 + math.dist(before[0].at, pile[0].at) / _SWEEP_SPEED)
            else:
                yield from self._reach(self._grip(cards[-1]), 0.35)
            pile = [*cards, *pile]
            cards.clear()
        yield from self._carry(pile, heaped(TRAY, 0), 0.4)

    def _slide_hole(self, to: Piece) -> Moments:
        """It stays on the felt, so that it can pass under the upcard."""
        cards = self._hands[DEALER][0]
        yield from self._reach(self._grip(start := cards[1]), 0.2)
        for share in self._eased(0.3):
            cards[1] = _on_the_way(start, to, share)
            self._fingers = self._grip(cards[1])
            yield self._moment()

    def _flip(self, depth: int, face: Piece) -> Moments:
        """Turns one of the dealer's cards over by its long edge."""
        cards = self._hands[DEALER][0]
        yield from self._reach(self._grip(cards[depth]), 0.3)
        back = cards.pop(depth)
        face = replace(face, angle=face.angle + self._random.uniform(-0.25, 0.25) * self._manner.askew)
        for share in self._eased(0.35):
            width = max(0.05, abs(math.cos(math.pi * share)))
            turning = replace(
                _on_the_way(back, face, share), what=face.what if share > 0.5 else None, width=width
            )
            self._fingers = self._grip(turning)
            yield self._moment([turning])
        cards.insert(depth, face)

    def _spread_again(self) -> Moments:
        """Squares up the dealer's cards and lays them out elsewhere. A pair may change places."""
        hands, uniform = self._hands[DEALER], self._random.uniform
        cards, hands[0] = hands[0], []
        pile = [replace(piece, at=(cards[0].at[0] + 4 * n, cards[0].at[1])) for n, piece in enumerate(cards)]
        yield from self._carry(cards, pile, 0.25)
        if len(pile) == 2 and self._chance(0.5):
            pile.reverse()
        # A studio deck's index is as wide as its card.
        self._row = UPCARD[0] + uniform(-15, 40), 66 if self._scene.design.studio else uniform(38, 66)
        spread = [self._placed(piece.what, DEALER, 0, depth) for depth, piece in enumerate(pile)]
        yield from self._carry(pile, spread, 0.35)
        hands[0] = spread

    def _hand_over(self, held: Piece) -> Moments:
        start = self._fingers
        for share in self._eased(0.25):
            back = replace(held, what=None, at=between(SHOE, held.at, share))
            self._fingers, self._other_fingers = between(start, self._grip(held), share), back.at
            yield self._moment([back])

    def _let_show(self, cards: Sequence[Piece]) -> Moments:
        """No dealer covers or clears a card that nobody has had time to see."""
        if unshown := self._shown.unshown(cards):
            were_off = self._hands_off
            beyond = self._manner.hurried and all(card.at[1] > _HANDOVER[1] + 80 for card in unshown)
            yield from self._reach(_HANDOVER if beyond else SHOE, 0.2)
            since = self.clock
            while self._shown.unshown(cards) and self.clock < since + _PATIENCE_SECONDS:
                self._hands_off = were_off or self.clock > since + 2 * self._manner.least_view
                yield self._moment()
            self._hands_off = were_off

    def _chance(self, chance: float) -> bool:
        """A habit that is off draws no number, and so leaves a seeded clip as it is."""
        return chance > 0 and self._random.random() < chance

    def _placed(
        self, what: Card | Colour | None, box: int, hand: int, depth: int, turned: float = 0.0
    ) -> Piece:
        left, near, angle = (
            self._random.uniform(-most, most) * self._manner.sloppiness for most in (2.5, 2.5, 3)
        )
        if box == DEALER:
            if what is None and self._manner.askew:
                angle += self._random.uniform(-1, 1) * self._manner.askew
            start, pitch = self._row
            return Piece(what, (start + pitch * depth + left, UPCARD[1] + near), angle)
        hands = len(self._hands[box])
        left += _HAND_PITCH * ((hands - 1) / 2 - hand) + self._manner.cascade[0] * min(depth, 4) * (
            hands == 1
        )
        at = self._scene.point(box, FIRST_CARD - self._manner.cascade[1] * depth + near, left)
        return Piece(what, at, self._scene.facing(box) + angle + turned)

    def _add_chips(self, box: int, left: float) -> None:
        stack = _stack(self._random.choice(CHIPS), self._scene.point(box, CIRCLE, left))
        self._chips.setdefault(box, []).extend(stack)

    def _withdraw(self) -> Moments:
        if self._manner.hurried:
            return
        yield from self._reach(SHOE, 0.25)
        yield from self.wait(0.15 * self._manner.pace)

    def _reach(self, target: Point, time: float) -> Moments:
        start = self._fingers
        for share in self._eased(time):
            self._fingers = between(start, target, share)
            yield self._moment()

    def _carry(self, before: Sequence[Piece], after: Sequence[Piece], time: float) -> Moments:
        for share in self._eased(time):
            carried = [_on_the_way(old, new, share) for old, new in zip(before, after, strict=True)]
            self._fingers = self._grip(carried[-1])
            yield self._moment(carried)

    def _eased(self, time: float) -> list[float]:
        frames = max(2, round(time * self._manner.pace * self._manner.fps))
        return [(1 - math.cos(math.pi * (frame + 1) / frames)) / 2 for frame in range(frames)]

    @staticmethod
    def _grip(piece: Piece) -> Point:
        return between(piece.at, _SHOULDER, 12 / math.dist(piece.at, _SHOULDER))

    def _cards(self) -> list[Piece]:
        """From the lowest up."""
        cards = [piece for hands in self._hands.values() for hand in hands for piece in hand]
        return sorted(cards, key=lambda piece: piece.what is not None) if self._manner.tucks else cards

    def _moment(self, carried: Sequence[Piece] = ()) -> Moment:
        manner, clock = self._manner, self.clock
        self._frames += 1
        chips = [chip for stack in self._chips.values() for chip in stack]
        arms = (Arm(_SHOULDER, self._fingers, manner.sleeve, manner.skin), *self._other_arms(clock))
        gain, tint = self._light_steps.at(clock)
        light = gain * manner.light * (1 - manner.drift * (1 - math.cos(clock // 2 / 4.5)) / 2)
        resting = (*chips, *self._cards(), *self._winnings)
        moment = Moment(resting, tuple(carried), arms, light, tint, self._shadows.at(clock))
        self._shown.watch(moment)
        return moment

    def _other_arms(self, clock: float) -> Iterator[Arm]:
        manner, scene = self._manner, self._scene
        hands = {} if self._hands_off else self._hands
        if manner.hurried:
            yield Arm(_OTHER_SHOULDER, self._other_fingers, manner.sleeve, manner.skin)
            self._other_fingers = between(self._other_fingers, SHOE, min(1, 8 / manner.fps))
        else:
            yield from self._other_hand.at(clock, dict.fromkeys(hands.get(DEALER, [[]])[0], _OTHER_SHOULDER))
        firsts = {
            hand[0]: scene.point(box, 1300) for box in hands if box != DEALER for hand in hands[box] if hand
        }
        yield from self._player.at(clock, firsts)
        if (phase := clock / 8 % 1) < manner.fidgets:
            box = 1 + int(clock / 8) % scene.boxes
            reach = CIRCLE - 15 + 200 * (2 * phase / manner.fidgets - 1) ** 6
            fingers = scene.point(box, reach, 12 * math.sin(9 * clock))
            yield Arm(scene.point(box, 1300), fingers, SLEEVES[box % 4], SKINS[box % 4])


def _on_the_way(old: Piece, new: Piece, share: float) -> Piece:
    return Piece(new.what, between(old.at, new.at, share), old.angle + (new.angle - old.angle) * share)


def _stack(colour: Colour, at: Point) -> list[Piece]:
    return [Piece(colour, (at[0] + 1.5 * height, at[1] - 1.5 * height), 25 * height) for height in range(3)]
