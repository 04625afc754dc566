"""A spoiled round from its seed, put right in each of the ways that staff have."""

import random
from collections import Counter
from typing import NamedTuple

from tests.game.model import hands
from tests.game.model.croupier import Croupier
from tests.game.model.screen import Screen
from tests.game.model.slips import ALL, NUMBERED, numbered_line, some_slips
from tests.game.model.table import DEALER, Round


class Trial:
    def __init__(self, seed, kinds=ALL):
        self.seed, self.chance = seed, random.Random(seed)
        self.round = Round(self.chance)
        self.slips = some_slips(self.round, self.chance, kinds) if kinds else []
        self.screen = Screen(self.round.house)
        self.croupier = Croupier(
            self.round, self.slips, self.screen, watches_screen=self.chance.random() < 0.5
        )
        self.overlooked = False  # A slip left no trace in the hand that it hit, so nobody corrected it.

    @property
    def wrong_boxes(self):
        nets = self.screen.nets
        return [box for box, net in self.round.nets.items() if nets[box] != net]

    @property
    def wrong_without_doubt(self):
        return set(self.wrong_boxes) - {
            box for doubt in self.screen.report["doubts"] for box in doubt["boxes"]
        }

    @property
    def verdict(self):
        if not self.screen.report["certain"]:
            return "in doubt"
        return "wrong and certain" if self.wrong_boxes else "right and certain"

    def __repr__(self):
        felt = [hands.holds_line(number, box, box) for number, box in self.round.felt.items()]
        slips = [
            f"{slip.kind} {self.round.events[slip.at].line}@{self.round.events[slip.at].box}"
            for slip in self.slips
        ]
        log = "; ".join(self.screen.log)
        return (
            f"seed {self.seed}, {', '.join(slips)}: Play({log!r}, **{self.round.house}) for {'; '.join(felt)}"
        )

    def moments(self):
        """Deals up to each moment at which the croupier looks: perhaps in mid-round, and after the result."""
        events = len(self.round.events)
        late = {slip.at + 1 for slip in self.slips if slip.kind == "late"}
        moment = self.chance.randint(self.slips[0].at + 1, events)
        if self.chance.random() < 0.5 and moment < events and moment not in late:
            self.croupier.deal(moment)
            yield [slip for slip in self.slips if slip.at < moment]
        else:
            moment = 0
        self.croupier.deal()
        yield [slip for slip in self.slips if slip.at >= moment]


def matching_every_hand(seed):
    trial = Trial(seed)
    for _ in trial.moments():
        trial.croupier.make_all_match()
        trial.croupier.give_the_turn()
        trial.croupier.clear_doubts()
    trial.croupier.make_all_match()
    return trial


def stating_every_hand(seed):
    """A line for each box and the dealer, in any order, whether or not the screen has it right."""
    trial = Trial(seed)
    croupier = trial.croupier
    croupier.deal()
    for box in trial.chance.sample(list(croupier.felt), len(croupier.felt)):
        croupier.send(hands.holds_line(box, croupier.felt[box], croupier.shown[box]))
    for box in trial.round.boxes:
        croupier.correct_insurance(box)
    return trial


def correcting_what_was_hit(seed, answering=True):
    """The hands that the slips hit, and then only what the screen asks for."""
    trial = Trial(seed)
    croupier = trial.croupier
    for slips in trial.moments():
        for slip in slips:
            box = trial.round.events[slip.at].box
            croupier.restated.discard(box)
            croupier.restate(box)
            insured = croupier.correct_insurance(box)
            trial.overlooked |= not (insured or box in croupier.restated)
        croupier.give_the_turn()
        if answering:
            croupier.clear_doubts()
    return trial


def by_numbered_lines(seed, answering=True):
    trial = Trial(seed, NUMBERED)
    trial.croupier.deal()
    slips = {slip.at: slip for slip in trial.croupier.withheld + trial.slips}
    for _, slip in sorted(slips.items()):
        trial.croupier.send(numbered_line(trial.round, slip))
    if answering:
        trial.croupier.clear_doubts()
    return trial


class Ruled(NamedTuple):
    trial: Trial
    moved: Counter  # What each box has gained in chips.


def by_rulings(seed):
    """The croupier pays what the screen orders with no doubt. A supervisor then amends a box at a time."""
    trial = Trial(seed)
    croupier, screen, chance = trial.croupier, trial.screen, trial.chance
    croupier.deal()
    moved = _ordered(screen.view)
    screen.send(chance.choice(["sweep", "bet 1 10"]))
    for box in [*chance.sample(list(croupier.felt), len(croupier.felt)), DEALER]:
        if croupier.next_edit(box, shown := croupier.shown[box]):
            croupier.send(f"amend 1 {hands.holds_line(box, croupier.felt[box], shown)} because I saw it")
        for debt in screen.debts if chance.random() < 0.2 else ():
            screen.send(f"owed 1 {debt['box']} {'paid' if debt['amount'] > 0 else 'collected'}")
            moved[debt["box"]] += debt["amount"]
    for box in trial.round.boxes:
        for bettor in sorted(croupier.felt[box].insured - croupier.shown[box].insured):
            croupier.send(f"amend 1 did insure {box}/{bettor} because I saw it")
    for box in croupier.felt:  # It answers any doubt that is left.
        croupier.send(
            f"amend 1 {hands.holds_line(box, croupier.felt[box], croupier.shown[box])} because I saw it"
        )
    return Ruled(trial, moved)


def _ordered(view):
    moved = Counter()
    for step in (step for step in view["settlement"] if step["cleared"] or not step["in_doubt"]):
        moved[step["box"]] += step["amount"] * (-1 if step["action"] == "take" else 1)
    for box in (box for box in view["boxes"] if not box["in_doubt"]):
        stakes = sum(bettor["stake"] for bettor in box["bettors"])
        moved[box["box"]] -= sum(stakes * (1 + hand["doubled"]) for hand in box["hands"] if hand["take_now"])
    return moved
