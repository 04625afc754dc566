"""How often a late or missing key gives a wrong payout unasked, and what correcting costs in touches."""

import argparse
from collections import Counter
from itertools import count

from assistant.game import PRESETS, Game, parse, report_of
from assistant.game.questions.asking import questions
from assistant.table.simulation import Simulation

TOUCHES_FOR_AN_ANSWER, TOUCHES_FOR_A_CORRECTION = 1, 2


class Screen:
    def __init__(self, rules):
        self.game, self.ids = Game(rules), count(1)

    def send(self, line):
        for input in parse(line):
            self.game.apply(input, next(self.ids))

    def pays(self, truth):
        report = report_of(self.game.round)
        return [box["net"] for box in report["boxes"]] == [box["net"] for box in truth["boxes"]]

    def shows(self, truth):
        report = report_of(self.game.round)
        return all(report[key] == truth[key] for key in ("status", "dealer", "boxes"))


def correct(screen, simulation):
    """A croupier who knows what happened says so, earliest slip first. Returns the touches it took."""
    touches = 0
    for slip in simulation.slipped:
        if screen.shows(simulation.truth):
            return touches
        line = f"did {slip.line}"
        if not slip.line.startswith("insure") and slip.before <= len(screen.game.round.felt.cards):
            line += f" before {slip.before}"
        if screen.game.allows(parse(line)[0]):
            asked = questions(screen.game.round)
            offered = any(answer["line"] == line for question in asked for answer in question["answers"])
            touches += TOUCHES_FOR_AN_ANSWER if offered else TOUCHES_FOR_A_CORRECTION
            screen.send(line)
    return touches


def run(rules, rounds, boxes, slips, seed):
    simulation, screen, tally = Simulation(rules, seed, boxes, slips), Screen(rules), Counter()
    for _ in range(rounds):
        lines = simulation.round()
        for line in lines:
            screen.send(line)
        tally["keys"] += sum(
            line.startswith(("stand", "double", "split", "surrender", "insure")) for line in lines
        )
        asked = questions(screen.game.round)
        if not simulation.slipped:
            tally["clean"] += 1
            tally["clean, asked"] += bool(asked)
            continue
        tally["slipped"] += 1
        if screen.game.round.status != "settled":
            tally["no payout shown"] += 1
        elif not screen.pays(simulation.truth):
            tally["wrong, asked" if asked else "wrong, unasked"] += 1
        if not screen.shows(simulation.truth):
            tally["to correct"] += 1
            tally["correcting"] += correct(screen, simulation)
        if not screen.shows(simulation.truth):
            tally["not corrected"] += 1
            tally["correcting"] += 1
            screen.send("abandon")
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="montmartre", choices=PRESETS)
    parser.add_argument("--rounds", type=int, default=10_000)
    parser.add_argument("--boxes", type=int, default=4)
    parser.add_argument("--slips", type=float, default=0.03)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rounds = options.rounds
    tally = run(PRESETS[options.rules], rounds, options.boxes, options.slips, options.seed)
    unasked, nagged = 1000 * tally["wrong, unasked"] / rounds, tally["clean, asked"] / tally["clean"]
    print(f"{rounds} rounds of {options.boxes} boxes, {options.slips:.0%} of keys late or missing")
    print(f"rounds with a slip: {tally['slipped']}, of which {tally['no payout shown']} showed no payout")
    print(f"wrong payout with a question shown: {tally['wrong, asked']}")
    print(f"wrong payout with no question: {tally['wrong, unasked']} ({unasked:.2f} in 1,000; aim under 1)")
    print(f"clean rounds with a question: {nagged:.1%} (aim under 33.3%)")
    keys, correcting = tally["keys"] / rounds, tally["correcting"] / rounds
    print(f"touches a round, stakes apart: {keys:.2f} keys + {correcting:.2f} to correct")
    print(f"touches a round that needed correcting: {tally['correcting'] / max(tally['to correct'], 1):.2f}")
    print(f"not right after one correction a slip: {tally['not corrected']} of {tally['to correct']}")


if __name__ == "__main__":
    main()
