"""Exact enumeration of a six-deck shoe. Every draw and every payout is the game's own."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, permutations

import pytest

from assistant.cards import DECK
from assistant.game import Rules, parse
from assistant.game.faces import of_value
from assistant.game.play.fold import fold
from assistant.game.play.script import Carryover, Step
from assistant.game.settlement import dealer_result
from assistant.game.shoe import Shoe

RESULTS = ("17", "18", "19", "20", "21", "blackjack", "bust")
COPIES = {value: 96 if value == 10 else 24 for value in range(1, 11)}
BETS = ("perfect-pairs", "21+3", "lucky-ladies", "hyper")
RULES = {hits: Rules(side_bets=BETS, dealer_hits_soft_17=hits) for hits in (False, True)}


def played(log, hits_soft_17=False):
    inputs = [input for line in log.split(";") for input in parse(line)]
    rules = RULES[hits_soft_17]
    return fold((Step(id, input) for id, input in enumerate(inputs)), rules, Carryover(Shoe()))


def gain(felt, kind):
    assert felt.phase == "settled"
    return next(wager.shares[0].multiple for wager in felt.wagers(felt.boxes[1]) if wager.kind == kind)


@cache
def dealer_hands(upcard, hits_soft_17):
    """Every hand that the dealer can end with, and its chance. Orders of the same cards are merged."""
    drawing, finished = {(upcard,): (Fraction(1), (upcard,))}, []
    while drawing:
        hands, drawing = drawing, {}
        for chance, order in hands.values():
            up, *drawn = map(of_value, order)
            log = f"play 1; KS {up} KS; stand; {' '.join(map(str, drawn))}"
            felt = played(log, hits_soft_17)
            if felt.phase == "settled":
                finished.append((chance, felt))
                continue
            for value, copies in COPIES.items():
                key = tuple(sorted((*order, value)))
                more = chance * Fraction(copies - order.count(value), 312 - len(order))
                drawing[key] = (drawing.get(key, (0,))[0] + more, (*order, value))
    return finished


def any_upcard(hits_soft_17=False):
    return [
        (chance * Fraction(copies, 312), felt)
        for upcard, copies in COPIES.items()
        for chance, felt in dealer_hands(upcard, hits_soft_17)
    ]


def chances(hands):
    found = Counter()
    for chance, felt in hands:
        (total,) = felt.dealer.totals
        found[dealer_result(total)] += chance
    assert found.total() == 1
    return [round(float(found[result]), 6) for result in RESULTS]


@pytest.mark.parametrize(
    ("upcard", "expected"),
    [
        (1, [0.130017, 0.130822, 0.130594, 0.130910, 0.053504, 0.308682, 0.115473]),
        (2, [0.139656, 0.134389, 0.130020, 0.124019, 0.118413, 0, 0.353504]),
        (6, [0.165707, 0.106194, 0.106431, 0.101551, 0.097276, 0, 0.422842]),
        (10, [0.111914, 0.111669, 0.111945, 0.340014, 0.034817, 0.077170, 0.212471]),
    ],
)
def test_the_dealers_results_by_upcard(upcard, expected):
    assert chances(dealer_hands(upcard, False)) == expected


def test_the_dealers_results_over_all_upcards():
    assert chances(any_upcard()) == [0.145245, 0.139258, 0.133685, 0.179527, 0.072874, 0.047489, 0.281921]
    assert chances(any_upcard(True)) == [0.133459, 0.141205, 0.135682, 0.181531, 0.074874, 0.047489, 0.285760]


def test_the_edges_of_hyper_blackjack():
    hypers = "; ".join(f"side 1 hyper-{result} 1" for result in RESULTS)
    alike = {}  # Hands with the same result are played once, against a box that has bust.
    for chance, felt in any_upcard():
        alike[felt.dealer.totals] = alike.get(felt.dealer.totals, (0,))[0] + chance, felt.dealer.cards
    edges = Counter()
    for chance, (up, *drawn) in alike.values():
        felt = played(f"play 1; {hypers}; KS {up.face} KS KS {' '.join(str(card.face) for card in drawn)}")
        for result in RESULTS:
            edges[result] -= chance * gain(felt, f"hyper-{result}")
    percentages = [round(float(100 * edges[result]), 3) for result in RESULTS]
    assert percentages == [27.377, 16.445, 19.789, 10.236, 19.839, 5.021, 15.424]


def deals(size):
    """Each set of cards from the top of the shoe, with its chance."""
    for cards in combinations_with_replacement(DECK, size):
        chance = Fraction(len(set(permutations(cards))))
        for drawn, card in enumerate(cards):
            chance *= Fraction(6 - cards[:drawn].count(card), 312 - drawn)
        yield chance, cards


def side_gain(bet, first, upcard, second, dealer="KS KS"):
    return gain(played(f"play 1; side 1 {bet} 1; {first} {upcard} {second}; stand 1; {dealer}"), bet)


def test_the_edge_of_perfect_pairs():
    assert -sum(chance * side_gain("perfect-pairs", a, "9D", b) for chance, (a, b) in deals(2)) == Fraction(
        19, 311
    )


def test_the_edge_of_21_plus_3():
    alike = {}  # Deals that differ only in the names of their suits are played once.
    for chance, cards in deals(3):
        ranks, suits = zip(*sorted(cards), strict=True)
        key = ranks, tuple(map(suits.index, suits))
        alike[key] = alike.get(key, (0,))[0] + chance, cards
    edge = -sum(chance * side_gain("21+3", *cards) for chance, cards in alike.values())
    assert round(float(100 * edge), 4) == 3.2386


def test_the_edge_of_lucky_ladies():
    edge = 0
    for chance, (a, b) in deals(2):
        aces = 24 - sum(card.rank == "A" for card in (a, b))
        tens = 96 - sum(card.rank in "TJQK" for card in (a, b))
        blackjack = Fraction(2 * aces * tens, 310 * 309)
        edge -= chance * blackjack * side_gain("lucky-ladies", a, "AD", b, "KS")
        edge -= chance * (1 - blackjack) * side_gain("lucky-ladies", a, "9D", b, "KS")
    assert round(float(100 * edge), 4) == 24.7089


def test_the_edge_of_insurance():
    in_main_stakes = sum(
        Fraction(copies - (value == 1), 311)
        * gain(played(f"play 1; KS AD AS; insure 1; {of_value(value)}"), "insurance")
        for value, copies in COPIES.items()
    )
    assert -2 * in_main_stakes == Fraction(23, 311)
