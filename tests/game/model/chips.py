"""Staff who move real chips as the screen says, through a round that is corrected and ruled on at random."""

import random
from collections import Counter

from tests.game.model import hands, trials
from tests.game.model.croupier import Croupier
from tests.game.model.screen import Screen
from tests.game.model.table import DECK


class Chips(Screen):
    """After each line, a prompt croupier does all that the screen says. A slow one often does nothing yet."""

    def __init__(self, house, chance, prompt):
        super().__init__(house)
        self.chance, self.prompt = chance, prompt
        self.up = Counter()  # What each box has really gained.

    def send(self, line):
        super().send(line)
        if self.prompt or self.chance.random() < 0.4:
            self.obey()
        if self.chance.random() < 0.1:
            self.settle_balances()

    def obey(self):
        view = self.view
        for box in view["boxes"]:
            number = box["box"]
            steps = [step for step in view["settlement"] if step["box"] == number]
            cases = {
                each["moved"]["amount"]: each["amount"] for each in view["if_paid"] if each["box"] == number
            }
            busts = [hand for hand in box["hands"] if hand["take_now"]]
            assert not (self._balance(number) and (steps or busts or cases)), self.log
            told = sum(map(_signed, steps)) - sum(_staked(box, hand) for hand in busts)
            if self.up[number] in cases:
                self.up[number] += cases[self.up[number]]
                assert self.up[number] == told or view["phase"] == "incomplete", self.log
            elif steps or busts:
                taken = sum(_signed(step) for step in steps if step["cleared"])
                assert self.up[number] in (0, taken, told) or not (self.prompt and steps), self.log
                self.up[number] = told

    def _balance(self, box):
        return next((each for each in self.view["balances"] if each["box"] == box), None)

    def settle_balances(self):
        """A supervisor checks what each balance takes to have moved, and then closes it."""
        for box in [each["box"] for each in self.view["balances"]]:
            balance = self._balance(box)
            counted = [each["moved"]["amount"] for each in (balance, *balance["otherwise"])]
            assert self.up[box] in counted, self.log
            assert self.up[box] == counted[0] or balance["unsure"] or not self.prompt, self.log
            if balance["unsure"] or self.up[box] != counted[0]:
                super().send(f"moved 1 {box} {self.up[box] / 100:.2f}")
            if owed := (self._balance(box) or {}).get("amount"):
                super().send(f"owed 1 {box} {'paid' if owed > 0 else 'collected'}")
                self.up[box] += owed


def _signed(step):
    return step["amount"] * (-1 if step["action"] == "take" else 1)


def _staked(box, hand):
    return sum(bettor["stake"] for bettor in box["bettors"]) * (1 + hand["doubled"])


def _meddling(chance, round, screen):
    """Something that staff might say, rightly or not."""
    box = chance.choice(list(round.felt))
    shown = hands.on_screen(screen.view)[box]
    edited = shown.copy()
    edited.hands[-1].cards[-1:] = chance.choices(DECK, k=chance.choice([1, 1, 1, 2]))
    edited.hands[-1].doubled = False
    statement = hands.holds_line(box, edited, shown)
    ruling = f"amend 1 {statement} because I saw it"
    return chance.choice([statement, statement, ruling, ruling, "undo", "undo", chance.choice(DECK), "stand"])


def meddled_with(seed):
    """The chips at the end, and what each box should have gained."""
    chance, round = random.Random(seed), trials.Trial(seed).round
    screen = Chips(round.house, chance, prompt=seed % 2)
    croupier = Croupier(round, [], screen, watches_screen=False)
    deal = 2 * len(round.boxes) + 2
    for moment in [*sorted(chance.choices(range(deal, max(deal + 1, len(round.events))), k=2)), None]:
        croupier.deal(moment if moment and moment < len(round.events) else len(round.events) - 1)
        if moment is None:
            croupier.deal()
        for _ in range(chance.randint(0, 2)):
            screen.send(_meddling(chance, round, screen))
    ending = chance.choice(["sweep", "abandon", "void", None])
    if ending:
        screen.send("void 1 because a misdeal" if ending == "void" else ending)
    if ending != "void":
        shown = hands.on_screen(screen.view)
        lines = [
            hands.holds_line(box, true, shown[box]).removeprefix("holds ") for box, true in round.felt.items()
        ]
        screen.send(f"amend 1 holds {' and '.join(lines)} because the footage")
        screen.send("complete 1 because the footage")
        for box in round.boxes:
            for bettor in round.felt[box].insured - hands.on_screen(screen.view)[box].insured:
                screen.send(f"amend 1 did insure {box}/{bettor} because the footage")
    screen.obey()
    screen.settle_balances()
    return screen, {box: 0 if ending == "void" else net for box, net in round.nets.items()}
