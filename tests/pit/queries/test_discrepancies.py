"""Seeded nights of mispays and rulings, against a count of the chips that really moved."""

import random
from datetime import datetime, timedelta

import pytest

from assistant.game import PRESETS
from assistant.pit.clock import Span
from assistant.pit.queries.closing_sheet import closing_sheet
from assistant.store.journal.journal import Journal
from assistant.table.table import Table
from tests.pit.playing import write_past
from tests.pit.queries.test_shifts import asked
from tests.table.test_mispays import entered

RULES = PRESETS["montmartre"]
SECOND_CARDS = {-1: "7S", 0: "9H", 1: "QH"}  # With a ten, against 19.


class Box:
    """One round of box 1, with a holder and perhaps bettors behind. Amounts are whole euros."""

    def __init__(self, table, number, rng):
        self.table, self.number, self.rng = table, number, rng
        self.stakes = [rng.choice([10, 25]) for _ in range(rng.choice([1, 1, 2, 3]))]
        self.outcome = rng.choice([-1, 0, 1])
        self.lines = []
        behind = [f"behind 1 {stake}" for stake in self.stakes[1:]]
        self.say("shuffle", "burn" + " 2C" * RULES.burn, f"bet 1 {self.stakes[0]}", *behind)
        self.say(f"TS 9D {SECOND_CARDS[self.outcome]}", "stand", "TC")
        self.ordered = [self.outcome * stake for stake in self.stakes]
        self.had = [due + rng.choice([0, 0, 5, -5, 20, -2 * due]) for due in self.ordered]
        self.untold = [at for at, due in enumerate(self.ordered) if self.had[at] != due]
        self.forgone = {}  # By bettor: what the wager was due, and what it was left with.
        self.handed = 0  # For balances.

    def say(self, *lines):
        self.lines += lines
        entered(self.table, "; ".join(lines))

    @property
    def chips(self):
        return sum(self.had) + self.handed

    @property
    def due(self):
        return self.outcome * sum(self.stakes)

    @property
    def balance(self):
        [report] = [each for each in self.table.journal.results(99) if each["round"] == self.number]
        return next(iter(report.get("balances", [])), None)

    @property
    def owed(self):
        """Each wager's due less its chips, but for the part that was written off and is still in error."""
        owed = self.due - self.chips
        for at, (was_due, had) in self.forgone.items():
            owed -= sorted([0, was_due - had, self.outcome * self.stakes[at] - had])[1]
        return owed

    def rule(self):
        self.outcome = self.rng.choice([each for each in SECOND_CARDS if each != self.outcome])
        self.say(f"amend {self.number} fix 3 {SECOND_CARDS[self.outcome]} because seen")

    def record_a_mispay(self):
        if not self.untold:
            return
        at = self.untold.pop()
        due, paid, named = self.ordered[at], self.had[at], self.rng.random() < 0.7
        end = self.rng.choice(["written-off", "recovered" if paid > due else "repaid"])
        if end == "written-off":
            self.forgone[at] = due, paid
        else:
            self.had[at] = due
        self.say(f"incident {self.number} mispay 1{f' on main/{at + 1}' * named} due {due} paid {paid} {end}")

    def record_and_strike(self):
        due = self.ordered[0]
        self.say(f"incident {self.number} mispay 1 due {due} paid {due + 7} written-off", "strike")

    def pay(self):
        if (balance := self.balance) and balance["amount"] and not balance["unsure"]:
            self.handed += balance["amount"] // 100
            self.say(f"owed {self.number} 1 {'paid' if balance['amount'] > 0 else 'collected'}")

    def say_what_moved(self):
        if self.balance:
            self.say(f"moved {self.number} 1 {self.chips}")

    def act(self):
        acts = [self.rule, self.record_a_mispay] * 2 + [self.record_and_strike, self.pay, self.say_what_moved]
        self.rng.choice(acts)()


def test_a_balance_that_is_shown_as_certain_is_what_the_chips_leave_owing():
    certain = 0
    for seed in range(100):
        box = Box(Table(Journal(), RULES), 1, random.Random(seed))
        for _ in range(8):
            box.act()
            balance = box.balance
            if balance and not balance["unsure"] and not box.untold:
                certain += 1
                assert balance["moved"]["amount"] == 100 * box.chips, box.lines
                assert balance["amount"] == 100 * box.owed, box.lines
    assert certain > 250


@pytest.mark.parametrize("seed", range(2))
def test_the_explanations_of_each_shifts_difference_add_up_to_it(serve, config, seed):
    rng, table = random.Random(seed), Table(Journal(), RULES)
    start, boxes, sittings = datetime.fromisoformat("2025-01-10T20:00+01:00"), [], []

    def chips():
        return sum(box.chips for box in boxes)

    def go_on(box, lines):
        box.lines = []
        for act in rng.choices([box.rule, box.record_a_mispay, box.pay], k=2):
            while act == box.pay and box.untold:
                box.record_a_mispay()
            act()
        lines += box.lines

    for day in range(3):
        lines, before = ["bank open 5000"], chips()
        for _ in range(5):
            boxes.append(Box(table, len(boxes) + 1, rng))
            lines += boxes[-1].lines
            for box in rng.sample(boxes, min(2, len(boxes))):
                go_on(box, lines)
        lines += [f"bank close {5000 - chips() + before}", "bank drop 0"]
        for box in rng.sample(boxes, 3):  # With no shift open, the cage pays.
            go_on(box, lines)
        for box in boxes if day == 2 else ():
            box.lines = []
            while box.untold:
                box.record_a_mispay()
            lines += box.lines
        sittings.append(((start + timedelta(day)).isoformat(), lines))
    write_past(config, *sittings)
    served = serve(config)
    for day in range(3):
        began = (start + timedelta(day)).timestamp()
        [shift] = asked(served, closing_sheet, Span(began, began + 9000), "1").shifts
        assert shift.row.difference
        assert sum(shift.explained[:3]) == shift.row.difference
