"""The drills. Each has simulated players play until a round comes up that is worth asking about.

No card is ever stacked, so whatever a trainee is shown could be dealt at that table, under its rules.
"""

import random
from collections.abc import Callable
from typing import NamedTuple

from assistant.errors import BadInput
from assistant.game import Rules, View
from assistant.game.faces import BOXES
from assistant.game.money import short_money
from assistant.game.sidebets import SIDE_BETS, family
from assistant.game.views.view_types import HandView
from assistant.table.practice import questions
from assistant.table.practice.questions import Question
from assistant.table.practice.stakes import main_stake, side_stake
from assistant.table.simulation import Simulation

_WINNERS = 0.8  # Of insurances and side bets. The rest lose, so that the trainee has to look at the cards.
_BOXES_IN_A_ROUND = 3
_SIDE_BETS_IN_A_ROUND = 0.3
_MOST_ROUNDS = 3000  # The rarest that a drill waits for comes about once in 100.


class Exercise(NamedTuple):
    view: View
    questions: list[Question]


class Drill(NamedTuple):
    deal: Callable[[Rules, random.Random], Exercise]
    rounds: int
    is_offered: Callable[[Rules], bool] = lambda _: True


def _whole_round(rules: Rules, chance: random.Random) -> Exercise:
    stakes = []
    for box in sorted(chance.sample(BOXES, _BOXES_IN_A_ROUND)):
        stakes.append(_bet(box, main_stake(rules, chance, halvable=True)))
        if rules.side_bets and chance.random() < _SIDE_BETS_IN_A_ROUND:
            bet = _some_side_bet(rules, chance)
            stakes.append(_side(box, bet, side_stake(rules, chance, bet)))

    def shows_what_side_bets_rest_on(view: View) -> bool:
        return not any(box["sides"] and len(box["hands"]) > 1 for box in view["boxes"])

    view = _play_until(shows_what_side_bets_rest_on, rules, chance, stakes, insures=0.5)
    return Exercise(view, questions.totals(view) + questions.payouts(view))


def _total(rules: Rules, chance: random.Random) -> Exercise:
    fewest = chance.choice((3, 3, 4, 4, 5))
    stakes = [_bet(1, main_stake(rules, chance))]
    view = _play_one_hand_until(lambda view: len(_hand(view)["cards"]) >= fewest, rules, chance, stakes)
    return Exercise(view, questions.totals(view)[:1])


def _blackjack(rules: Rules, chance: random.Random) -> Exercise:
    stakes = [_bet(1, main_stake(rules, chance))]
    view = _play_one_hand_until(lambda view: _hand(view)["state"] == "blackjack", rules, chance, stakes)
    return Exercise(view, questions.payouts(view))


def _insurance(rules: Rules, chance: random.Random) -> Exercise:
    stakes = [_bet(1, main_stake(rules, chance, halvable=True))]
    view = _play_for("insurance", rules, chance, stakes)
    return Exercise(view, questions.insurance_costs(view) + _payouts_of("insurance", view))


def _side_bet(rules: Rules, chance: random.Random) -> Exercise:
    bet = _some_side_bet(rules, chance)
    stakes = [_bet(1, main_stake(rules, chance)), _side(1, bet, side_stake(rules, chance, bet))]
    view = _play_for(bet, rules, chance, stakes)
    return Exercise(view, _payouts_of(bet, view))


DRILLS = {
    "rounds": Drill(_whole_round, 3),
    "totals": Drill(_total, 15),
    "blackjack": Drill(_blackjack, 15),
    "insurance": Drill(_insurance, 8, lambda rules: rules.insurance),
    "side-bets": Drill(_side_bet, 15, lambda rules: bool(rules.side_bets)),
}


def _play_until(
    suits: Callable[[View], bool], rules: Rules, chance: random.Random, stakes: list[str], insures: float
) -> View:
    simulation = Simulation(rules, seed=chance.getrandbits(64), insures=insures)
    for _ in range(_MOST_ROUNDS):
        simulation.round(stakes)
        if suits(view := simulation.view):
            return view
    raise BadInput("this table's rules and limits never deal a round for this drill")


def _play_one_hand_until(
    suits: Callable[[View], bool], rules: Rules, chance: random.Random, stakes: list[str], insures: float = 0
) -> View:
    def is_unsplit_and_suits(view: View) -> bool:
        return len(view["boxes"][0]["hands"]) == 1 and suits(view)

    return _play_until(is_unsplit_and_suits, rules, chance, stakes, insures)


def _play_for(wager: str, rules: Rules, chance: random.Random, stakes: list[str]) -> View:
    action = "pay" if chance.random() < _WINNERS else "take"

    def ends_so(view: View) -> bool:
        return any((each["wager"], each["action"]) == (wager, action) for each in view["settlement"])

    return _play_one_hand_until(ends_so, rules, chance, stakes, insures=float(wager == "insurance"))


def _payouts_of(wager: str, view: View) -> list[Question]:
    return [question for question in questions.payouts(view) if question.subject.wager == wager]


def _hand(view: View) -> HandView:
    return view["boxes"][0]["hands"][0]


def _some_side_bet(rules: Rules, chance: random.Random) -> str:
    """By family first, or the seven Hyper bets would crowd out the others."""
    offered = chance.choice(rules.side_bets)
    return chance.choice([bet for bet in SIDE_BETS if family(bet) == offered])


def _bet(box: int, stake: int) -> str:
    return f"bet {box} {short_money(stake)}"


def _side(box: int, bet: str, stake: int) -> str:
    return f"side {box} {bet} {short_money(stake)}"
