"""A round of blackjack as it really went, dealt and settled from the rule sheets. Amounts are in cents."""

from dataclasses import dataclass, field

DEALER = 0
RANKS = "A23456789TJQK"
DECK = [rank + suit for rank in RANKS for suit in "SHDC"]
FACE_DOWN = "??"
CHIP = 50

MONTMARTRE = {
    "hole_card": False,
    "dealer_hits_soft_17": False,
    "double_on": "any",
    "max_hands": 4,
    "surrender": "none",
    "dealer_blackjack_takes": "all",
    "side_bets": [],
}
HOUSES = [
    MONTMARTRE,
    MONTMARTRE | {"double_on": "9-11", "max_hands": 3},
    MONTMARTRE | {"surrender": "not-against-ace", "dealer_blackjack_takes": "obbo"},
    MONTMARTRE | {"side_bets": ["perfect-pairs"]},
    MONTMARTRE | {"hole_card": True},
    MONTMARTRE
    | {"hole_card": True, "surrender": "late", "dealer_hits_soft_17": True, "side_bets": ["perfect-pairs"]},
]


def value(face):
    """An ace is 1, and a card that is not known 0."""
    return 10 if face[0] == "X" else 0 if face.endswith("?") else min(RANKS.index(face[0]) + 1, 10)


@dataclass
class Hand:
    cards: list = field(default_factory=list)
    doubled: bool = False

    @property
    def soft(self):
        values = list(map(value, self.cards))
        return 1 in values and sum(values) <= 11

    @property
    def total(self):
        return sum(map(value, self.cards)) + 10 * self.soft


@dataclass
class Box:
    """The dealer's hand lies in one too."""

    hands: list
    surrendered: bool = False
    insured: set = field(default_factory=set)  # Bettors, counted from 1.

    def copy(self):
        hands = [Hand(list(hand.cards), hand.doubled) for hand in self.hands]
        return Box(hands, self.surrendered, set(self.insured))

    @property
    def blackjack(self):
        return len(self.hands) == 1 and len(self.hands[0].cards) == 2 and self.hands[0].total == 21


@dataclass(eq=False)
class Event:
    """A card that left the shoe, or a key that ought to be pressed."""

    line: str
    box: int
    hand: int
    felt: dict  # All that could be seen just before it, by box.
    turn: tuple | None  # The box and hand then in turn, once play has begun.

    @property
    def is_card(self):
        return self.line in DECK

    @property
    def is_decision(self):
        return self.line in ("stand", "double", "split", "surrender")


class Round:
    def __init__(self, chance):
        self.chance, self.house = chance, chance.choice(HOUSES)
        ranks = RANKS if chance.random() < 0.7 else ["A", "K", *chance.sample(RANKS[1:-1], 3)]  # More pairs.
        self.shoe = [card for card in DECK if card[0] in ranks] * 6
        chance.shuffle(self.shoe)
        self.whim = chance.choice([0.1, 0.3, 0.6])  # How often these players ignore strategy.
        self.boxes = sorted(
            chance.sample(range(1, 8), chance.choice([1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7]))
        )
        self.stakes = {box: self._amounts(chance.choice([1, 1, 1, 2, 3])) for box in self.boxes}
        self.pairs_bets = {
            box: 500 for box in self.boxes if self.house["side_bets"] and chance.random() < 0.5
        }
        self.felt = {box: Box([Hand()]) for box in (*self.boxes, DEALER)}
        self.events, self._hole_is_down, self._in_play = [], self.house["hole_card"], False
        self._deal()
        self._openings = {box: list(self.felt[box].hands[0].cards) for box in self.boxes}
        self._offer_insurance()
        if not self.felt[DEALER].blackjack:
            self._in_play = True
            for box in self.boxes:
                self._play_box(box)
            self._play_dealer()

    @property
    def dealer(self):
        return self.felt[DEALER].hands[0]

    @property
    def bets(self):
        """The lines that key the stakes."""
        for box, (holder, *others) in self.stakes.items():
            yield f"bet {box} {holder / 100:.2f}"
            yield from (f"behind {box} {stake / 100:.2f}" for stake in others)
        yield from (f"side {box} perfect-pairs {stake / 100:.2f}" for box, stake in self.pairs_bets.items())

    def _amounts(self, count):
        return [self.chance.choice([500, 750, 1000, 2500]) for _ in range(count)]

    def _note(self, line, box, hand=1):
        seen = {number: each.copy() for number, each in self.felt.items()}
        if self._hole_is_down and len(self.dealer.cards) == 2:
            seen[DEALER].hands[0].cards[1] = FACE_DOWN
        self.events.append(Event(line, box, hand, seen, (box, hand) if self._in_play else None))

    def _draw(self, box, hand=1):
        self._note(self.shoe[-1], box, hand)
        self.felt[box].hands[hand - 1].cards.append(self.shoe.pop())

    def _deal(self):
        for box in (*self.boxes, DEALER, *self.boxes, *[DEALER] * self.house["hole_card"]):
            self._draw(box)

    def _offer_insurance(self):
        if value(self.dealer.cards[0]) != 1:
            return
        bettors = [(box, n) for box, stakes in self.stakes.items() for n in range(1, len(stakes) + 1)]
        insuring = [bettor for bettor in bettors if self.chance.random() < 0.4]
        for box, bettor in insuring:
            self._note(f"insure {box}/{bettor}", box)
            self.felt[box].insured.add(bettor)
        if self.house["hole_card"]:
            self._note("peek", DEALER)

    def _play_box(self, number):
        box = self.felt[number]
        for index, hand in enumerate(box.hands, 1):  # A split adds to the list on the way.
            while not (hand.total >= 21 or box.surrendered):
                if len(hand.cards) == 1:
                    self._draw(number, index)
                    if value(hand.cards[0]) == 1:
                        break
                    continue
                choice = self._choose(box, hand)
                if choice != "hit":
                    self._note(choice, number, index)
                if choice == "split":
                    box.hands.insert(index, Hand([hand.cards.pop()]))
                box.surrendered, hand.doubled = choice == "surrender", choice == "double"
                if choice in ("hit", "double"):
                    self._draw(number, index)
                if choice in ("stand", "double"):
                    break

    def _choose(self, box, hand):
        house, upcard, allowed = self.house, value(self.dealer.cards[0]), ["hit", "stand"]
        if len(hand.cards) == 2:
            if house["double_on"] == "any" or 9 <= hand.total <= 11:
                allowed.append("double")
            if value(hand.cards[0]) == value(hand.cards[1]) and len(box.hands) < house["max_hands"]:
                allowed.append("split")
            may_surrender = {"none": False, "late": True, "not-against-ace": upcard != 1}[house["surrender"]]
            if may_surrender and len(box.hands) == 1:
                allowed.append("surrender")
        if self.chance.random() < self.whim:
            return self.chance.choice(allowed)
        if "split" in allowed and hand.total not in (10, 20):
            return "split"
        if "double" in allowed and hand.total in (10, 11):
            return "double"
        return "stand" if hand.total >= (18 if hand.soft else 13 if 2 <= upcard <= 6 else 17) else "hit"

    def _play_dealer(self):
        self._hole_is_down = False
        boxes, dealer = [self.felt[box] for box in self.boxes], self.dealer
        standing = [box for box in boxes if not (box.blackjack or box.surrendered)]
        if any(hand.total <= 21 for box in standing for hand in box.hands):
            while dealer.total < 17 + (dealer.soft and self.house["dealer_hits_soft_17"]):
                self._draw(DEALER)
        elif len(dealer.cards) == 1 and value(dealer.cards[0]) in (1, 10):
            late = self.house["surrender"] == "late"
            if any(box.blackjack or box.insured or (box.surrendered and late) for box in boxes):
                self._draw(DEALER)

    @property
    def nets(self):
        """What everyone on each box gains."""
        return {box: self._net(box) for box in self.boxes}

    def _net(self, number):
        box, net = self.felt[number], 0
        for bettor, stake in enumerate(self.stakes[number], 1):
            net += sum(self._gain(box, hand, stake) for hand in box.hands)
            if bettor in box.insured:
                net += stake if self.felt[DEALER].blackjack else -stake // 2
        return net + self.pairs_bets.get(number, 0) * _perfect_pairs(*self._openings[number])

    def _gain(self, box, hand, stake):
        dealer, staked = self.felt[DEALER], stake * (1 + hand.doubled)
        if box.surrendered:
            return -stake if dealer.blackjack and self.house["surrender"] == "late" else -stake // 2
        if hand.total > 21:
            return -staked
        if box.blackjack:
            return 0 if dealer.blackjack else stake * 3 // 2 // CHIP * CHIP
        if dealer.blackjack:
            return -stake if self.house["dealer_blackjack_takes"] == "obbo" else -staked
        if self.dealer.total > 21 or hand.total > self.dealer.total:
            return staked
        return 0 if hand.total == self.dealer.total else -staked


def _perfect_pairs(first, second):
    if first[0] != second[0]:
        return -1
    return 25 if first == second else 12 if (first[1] in "HD") == (second[1] in "HD") else 6
