"""A dealer who takes and pays stakes, and players who put them down, with mistakes and cheats planted."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Literal, NamedTuple

from assistant.cards import Card
from assistant.readers.table_camera.layout import DEALER, Point
from calibration.footage.table_dealer import CHIP_RACK, Dealer, Moments
from calibration.footage.table_film import Arm, Moment
from calibration.footage.table_manner import HANDS, SLEEVES, Manner
from calibration.footage.table_scene import CIRCLE, SHOE, Colour, Piece, Scene, between

Stack = list[Piece]
Cheat = Literal["capped", "added", "pinched"]
Action = Literal["take", "pay", "leave"]

_BESIDE = (42.0, -42.0, 80.0, -80.0)  # Further stakes, to the dealer's left of the first.


class Plan(NamedTuple):
    """What goes wrong in one round."""

    box: int = 0
    cheat: Cheat | None = None
    instead: Action | None = None  # What the dealer does with that box's stakes.
    put_right: bool = False


@dataclass
class _Errand:
    """A player's hand goes to a place, does something there, and leaves."""

    box: int
    to: Point
    brings: Stack
    act: Callable[[], Stack | None]  # It gives what is carried away.
    began: float
    seconds: float
    takes: Stack | None = None


class ChipDealer(Dealer):
    def __init__(
        self, scene: Scene, manner: Manner, random: Random, straight_doubles: float, plans: Sequence[Plan]
    ) -> None:
        """`plans` has one for each round, and may grow as they are dealt."""
        super().__init__(scene, replace(manner, pays=False), random)
        self._plans, self._plan = iter(plans), Plan()
        self._straight_doubles = straight_doubles
        self._stakes: dict[int, list[list[Stack]]] = {}  # By box and hand.
        self._paid: dict[int, list[Stack]] = {}
        self._errands: list[_Errand] = []

    def take_bets(self, boxes: Sequence[int]) -> Moments:
        self._plan = next(self._plans)
        for box in boxes:
            self._stakes[box] = [[]]
            self._put_down(box, self._stakes[box][0], 0)
            yield from self.wait(self._random.uniform(0.1, 0.6))
        yield from self._let_players_finish()
        yield from self.wait(self._random.uniform(0.1, 0.6))

    def deal(self, card: Card | None, box: int, hand: int = 0, turned: float = 0.0) -> Moments:
        if turned:
            self._put_down(box, self._stakes[box][hand], self._free_place(box))
            yield from self._let_players_finish()
        yield from super().deal(card, box, hand, 0 if self._chance(self._straight_doubles) else turned)
        cards = self._hands[box][0]
        if box == DEALER and len(cards) == 1:
            if self._chance(0.3):
                yield from self._square(self._random.choice(sorted(self._stakes)))
        elif box == self._plan.box and self._plan.cheat and len(cards) == 2 and len(self._hands[box]) == 1:
            self._cheat(box, self._plan.cheat)
            yield from self._let_players_finish()
            yield from self.wait(0.5)

    def split(self, box: int, hand: int) -> Moments:
        self._stakes[box].insert(hand + 1, [])
        self._put_down(box, self._stakes[box][hand + 1], self._free_place(box))
        yield from self._let_players_finish()
        yield from super().split(box, hand)

    def clear_a_bust(self, box: int, hand: int) -> Moments:
        yield from self._let_show(self._hands[box][hand])
        yield from self._take(self._stakes[box][hand])
        yield from super().clear_a_bust(box, hand)

    def settle(self, results: Mapping[int, Sequence[int]], pause: float) -> Moments:
        yield from super().settle(results, pause)
        plan = self._plan
        for box in sorted(results, reverse=True):
            for stacks, result in zip(self._stakes[box], results[box], strict=True):
                due: Action = "pay" if result > 0 else "take" if result else "leave"
                yield from self._do(plan.instead if box == plan.box and plan.instead else due, box, stacks)
            if box != plan.box and self._chance(0.2):
                self._collect(box, after=0.6)
        yield from self._reach(SHOE, 0.3)
        yield from self.wait(0.4)
        if plan.put_right:
            yield from self.wait(1.5 + pause)
            yield from self._take(self._paid.get(plan.box, []))
            for stacks, result in zip(self._stakes[plan.box], results[plan.box], strict=True):
                yield from self._do("pay" if result > 0 else "take" if result else "leave", plan.box, stacks)
            yield from self._reach(SHOE, 0.3)
            yield from self.wait(pause)

    def sweep(self) -> Moments:
        yield from super().sweep()
        yield from self._reach(SHOE, 0.25)
        for box in list(self._stakes):
            self._collect(box, after=self._random.uniform(0.3, 1.5))
        yield from self._let_players_finish()
        self._stakes, self._paid = {}, {}
        yield from self.wait(0.4)

    def _add_chips(self, box: int, left: float) -> None:
        """The players' own hands bring them."""

    # The dealer's hands

    def _do(self, action: Action, box: int, stacks: list[Stack]) -> Moments:
        if action == "take":
            yield from self._take(stacks)
        for stake in list(stacks) if action == "pay" else ():
            reach = self._scene.point(box, CIRCLE - self._random.uniform(39, 44))
            hub = self._scene.point(box, CIRCLE)
            at = stake[0].at[0] + reach[0] - hub[0], stake[0].at[1] + reach[1] - hub[1]
            winnings = self._stack(at)
            yield from self._reach(CHIP_RACK, 0.3)
            yield from self._carry(_moved(winnings, CHIP_RACK), winnings, 0.4)
            self._paid.setdefault(box, []).append(winnings)
            yield from self.wait(0.1)

    def _take(self, stacks: list[Stack]) -> Moments:
        chips = [chip for stack in stacks for chip in stack]
        if chips:
            yield from self._reach(self._grip(chips[-1]), 0.4)
            yield from self.wait(0.1)
            stacks.clear()
            yield from self._carry(chips, _moved(chips, CHIP_RACK), 0.4)

    def _square(self, box: int) -> Moments:
        stack, uniform = self._stakes[box][0][0], self._random.uniform
        yield from self._reach(self._grip(stack[-1]), 0.4)
        yield from self.wait(0.2)
        x, y = stack[0].at[0] + uniform(-8, 8), stack[0].at[1] + uniform(-8, 8)
        stack[:] = [Piece(chip.what, (x + n, y - n), uniform(0, 360)) for n, chip in enumerate(stack)]
        yield from self._reach(SHOE, 0.3)

    # The players' hands

    def _stack(self, at: Point, colours: Sequence[Colour] = ()) -> Stack:
        uniform, colour = self._random.uniform, self._random.choice(colours or self._scene.chips)
        heights = range(self._random.randint(1, 5))
        places = ((at[0] + n + uniform(-1.5, 1.5), at[1] - n + uniform(-1.5, 1.5)) for n in heights)
        return [Piece(colour, place, uniform(0, 360)) for place in places]

    def _free_place(self, box: int) -> float:
        taken = [stack[0].at for hand in self._stakes[box] for stack in hand]
        free = (
            x for x in _BESIDE if all(math.dist(self._scene.point(box, CIRCLE, x), at) > 28 for at in taken)
        )
        return next(free, 0)

    def _put_down(self, box: int, among: list[Stack], left: float) -> None:
        uniform = self._random.uniform
        stack = self._stack(self._scene.point(box, CIRCLE + uniform(-5, 5), left + uniform(-3, 3)))
        self._send(box, stack[-1].at, lambda: among.append(stack), stack)

    def _cheat(self, box: int, how: Cheat) -> None:
        stacks = self._stakes[box][0]
        others = [colour for colour in self._scene.chips if colour != stacks[0][-1].what]
        if how == "added":
            self._put_down(box, stacks, self._free_place(box))
        elif how == "capped":
            cap = self._stack(stacks[0][-1].at, others)[:1]
            self._send(box, cap[0].at, lambda: stacks[0].extend(cap), cap)
        else:  # A smaller chip is left in the stake's place.
            less = self._stack(stacks[0][0].at, others)[:1]

            def exchange() -> Stack:
                stacks.append(less)
                return stacks.pop(0)

            self._send(box, less[0].at, exchange)

    def _collect(self, box: int, after: float) -> None:
        piles = [*self._stakes[box], self._paid.setdefault(box, [])]

        def gather() -> Stack:
            chips = [chip for pile in piles for stack in pile for chip in stack]
            for pile in piles:
                pile.clear()
            return chips

        if any(piles) and not any(errand.box == box for errand in self._errands):
            self._send(box, self._scene.point(box, CIRCLE - 20), gather, after=after)

    def _send(
        self,
        box: int,
        to: Point,
        act: Callable[[], Stack | None],
        brings: Sequence[Piece] = (),
        after: float = 0,
    ) -> None:
        self._errands.append(
            _Errand(box, to, list(brings), act, self.clock + after, self._random.uniform(0.8, 1.4))
        )

    def _let_players_finish(self) -> Moments:
        while self._errands:
            yield self._moment()

    def _moment(self, carried: Sequence[Piece] = ()) -> Moment:
        arms, held = [], list(carried)
        for errand in [each for each in self._errands if each.began <= self.clock]:
            share = (self.clock - errand.began) / errand.seconds
            if share > 0.5 and errand.takes is None:
                errand.takes = errand.act() or []
            if share >= 1:
                self._errands.remove(errand)
                continue
            shoulder = self._scene.point(errand.box + 0.4 * math.sin(errand.began), 1500)
            fingers = between(errand.to, shoulder, max(0, abs(share - 0.5) - 0.12) ** 1.5 * 2)
            arms.append(
                Arm(shoulder, between(fingers, shoulder, -0.005), SLEEVES[errand.box % 4], HANDS[errand.box])
            )
            held += _moved(errand.brings if errand.takes is None else errand.takes, fingers)
        moment = super()._moment(held)
        piles = [*(hand for hands in self._stakes.values() for hand in hands), *self._paid.values()]
        chips = (chip for pile in piles for stack in pile for chip in stack)
        return replace(moment, resting=(*moment.resting, *chips), arms=(*arms, *moment.arms))


def _moved(chips: Stack, to: Point) -> Stack:
    x, y = chips[-1].at if chips else to
    return [replace(chip, at=(chip.at[0] + to[0] - x, chip.at[1] + to[1] - y)) for chip in chips]
