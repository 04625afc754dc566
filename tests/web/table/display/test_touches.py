"""How many touches a round takes at a full table, with stakes, answers and shuffles. `pytest -s` prints them.

There are nine wagers: seven boxes, a bettor behind on box 3, and Perfect Pairs on box 5. Each round five of
them change, each to any other of its amounts with equal chance, so no player has a habit to exploit.
"""

import random
from collections import Counter
from decimal import Decimal

import pytest

from assistant.game import PRESETS
from assistant.table.simulation import Simulation

ROUNDS, SEED = 25, 1
BEHIND, PAIRS = (3, 2, None), (5, 1, "perfect-pairs")
WAGERS = sorted([*((box, 1, None) for box in range(1, 8)), BEHIND, PAIRS], key=lambda wager: wager[0])
STAKES, SIDE_STAKES = (5, 10, 15, 20, 25, 50, 100), (5, 10, 15, 20, 25)
KEYS = {"stand": "Stand", "double": "Double", "split": "Split"}
NAMES = {BEHIND: "Bet behind", PAIRS: "Perfect Pairs"}


def stakes_of_each_round():
    chance = random.Random(SEED)
    stakes, changing = {}, WAGERS
    while True:
        for wager in changing:
            amounts = SIDE_STAKES if wager == PAIRS else STAKES
            stakes[wager] = chance.choice([each for each in amounts if each != stakes.get(wager)])
        yield dict(stakes)
        changing = chance.sample(WAGERS, 5)


def to_multiply(truth, lines, stakes):
    """What must be paid on each wager that takes arithmetic, by the rule sheet."""
    due = {}
    dealer_has_blackjack = len(truth["dealer"]["cards"]) == 2 and truth["dealer"]["total"] == 21
    for box in truth["boxes"]:
        mains = [wager for wager in WAGERS if wager[0] == box["box"] and wager != PAIRS]
        if box["hands"][0]["outcome"] == "blackjack":
            due |= {wager: stakes[wager] * Decimal("1.5") for wager in mains}
        if dealer_has_blackjack and f"insure {box['box']}" in lines:
            due[mains[0]] = stakes[mains[0]]
    dealt = [line[:2] for line in lines if line[1] in "SHDC"][
        -sum(len(hand["cards"]) for hand in hands_of(truth)) :
    ]
    (rank, suit), (other_rank, other_suit) = dealt[4], dealt[12]
    if rank == other_rank:
        odds = 25 if suit == other_suit else 12 if (suit in "HD") == (other_suit in "HD") else 6
        due[PAIRS] = stakes[PAIRS] * odds
    return due


def wager_in(view):
    return view["box"], view["bettor"], view["bet"]


def hands_of(truth):
    return [truth["dealer"], *(hand for box in truth["boxes"] for hand in box["hands"])]


class Night:
    """A croupier who works by touch alone, and goes by what the screen shows."""

    def __init__(self, croupier, camera=False):
        self.croupier, self.page, self.camera = croupier, croupier.page, camera
        self.touches, self.purpose = Counter(), None
        croupier.attach_shoe()

    def play(self, before_the_deal):
        simulation = Simulation(PRESETS["montmartre"], SEED, boxes=7, placed=self.camera)
        for _, stakes in zip(range(ROUNDS), stakes_of_each_round(), strict=False):
            lines = simulation.round()
            first_bet = next(at for at, line in enumerate(lines) if line.startswith("bet"))
            self.deal(lines[:first_bet])
            self.purpose = "before the deal"
            before_the_deal(stakes)
            self.deal(lines[first_bet + 7 :])
            if self.camera:
                self.croupier.happens("watched", "checked D 1 2 3 4 5 6 7")
            self.answer_questions()
            self.pay(to_multiply(simulation.truth, lines, stakes), stakes)
            assert [box["multiple"] for box in self.croupier.view["boxes"]] == [
                box["multiple"] for box in simulation.truth["boxes"]
            ]
            if self.camera:
                self.croupier.happens("sweep")
        parts = ", ".join(f"{purpose} {count / ROUNDS:.2f}" for purpose, count in self.touches.items())
        print(f"{self.croupier.touches / ROUNDS:.2f} touches a round: {parts}")
        return self.croupier.touches / ROUNDS

    def touch(self, target):
        self.touches[self.purpose] += 1
        self.croupier.touch(target)

    def deal(self, lines):
        for line in lines:
            word, *box = line.split()
            self.purpose = "shuffles" if word == "shuffle" else "decisions"
            if word in (*KEYS, "insure", "shuffle"):
                self.croupier.catch_up()
            if word in KEYS:
                self.touch(self.page.locator("#keys button", has_text=KEYS[word]))
            elif word == "insure":
                self.touch(self.croupier.box(*box).locator(".insure"))
            elif word == "shuffle":
                self.touch("Menu")
                self.touch("Shuffled")
            elif word != "burn":  # A table camera does not see them.
                self.croupier.send(line)
        self.croupier.catch_up()

    def answer_questions(self):
        self.purpose = "answers"
        while self.croupier.view["questions"]:
            self.touch(self.croupier.strip.locator('[data-code="no"], [data-code="done"]'))

    def pay(self, due, stakes):
        self.purpose = "stakes to multiply"
        for wager in reversed(due):
            if not self.shows(wager, due[wager]):
                self.name(wager, stakes[wager])
            assert self.shows(wager, due[wager])

    def shows(self, wager, amount):
        slips = self.croupier.box(wager[0]).locator(".slip.pay", has_text="Perfect" if wager == PAIRS else "")
        shares = slips.locator(".share", has_text="Behind" if wager == BEHIND else "")
        amounts = shares.filter(has_not_text="Holder" if wager == BEHIND else "Behind").locator(".amount")
        return f"€{amount:.2f}".removesuffix(".00") in amounts.all_inner_texts()

    def name(self, wager, stake):
        """It is asked for, or a touch on the box's payouts has it asked for. A newcomer behind is added."""
        if wager in map(wager_in, self.croupier.view["wanted"]):
            while not self.offer(wager, stake).count():
                self.touch(self.croupier.box(wager[0]).locator(".slips"))
            self.touch(self.offer(wager, stake))
        else:
            self.add(wager, stake, self.croupier.spot(wager[0]))

    def add(self, wager, stake, way_in):
        for target in way_in, NAMES[wager], str(stake):
            self.touch(target)

    def id_of(self, wager):
        box, bettor, bet = wager
        return f" {box} {bettor} {bet or ''}"

    def offer(self, wager, stake):
        return self.page.locator(f'.usual[data-id="{self.id_of(wager)} {stake * 100}"]:visible').first

    def carry_boxes(self, _):
        for target in ["Next round"] if self.croupier.view["round"] else map(self.croupier.spot, range(1, 8)):
            self.touch(target)

    def key_every_stake(self, stakes):
        if self.croupier.view["round"]:
            self.touch("Same bets")
        for wager in WAGERS:
            if self.on_record().get(wager, (0,))[0] != stakes[wager] * 100:
                self.key(wager, stakes[wager])
        self.touch("Stakes right")
        assert self.on_record() == {wager: (stake * 100, True) for wager, stake in stakes.items()}

    def key(self, wager, stake):
        def button(wager):
            return self.page.locator(f'.keyable[data-id="{self.id_of(wager)}"]')

        if button(wager).count():
            if not self.offer(wager, stake).count():
                self.touch(button(wager))
            self.touch(self.offer(wager, stake))
        else:
            self.touch(button((wager[0], 1, None)))
            self.add(wager, stake, "More")

    def on_record(self):
        wagers = (wager for box in self.croupier.view["boxes"] for wager in box["wagers"])
        return {wager_in(each): (each["stake"], each["confirmed"]) for each in wagers}


@pytest.fixture
def night(sit, house_rules):
    def begin(rules="", **readers):
        return Night(sit(rules=house_rules(f'side_bets = ["perfect-pairs"]\n{rules}')), **readers)

    return begin


def test_with_a_table_camera(night):
    assert night(camera=True).play(lambda stakes: None) <= 1.5


def test_with_a_shoe_alone(night):
    at_work = night()
    assert at_work.play(at_work.carry_boxes) <= 8


def test_with_a_shoe_and_every_stake(night):
    at_work = night('stakes = "all"')
    assert at_work.play(at_work.key_every_stake) <= 14
