"""Rounds of real play with every kind of line thrown in among them, under many rules."""

import json
import random
import re
from contextlib import suppress
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.cards import DECK
from assistant.errors import BadInput
from assistant.game import Game, Rules, parse, report_of
from assistant.game.faces import Face
from assistant.game.inputs import Draw
from assistant.table.simulation import Simulation

OPTIONS = {
    "hole_card": [False, True],
    "decks": [1, 6],
    "burn": [0, 2],
    "double_on": ["any", "9-11"],
    "resplit_aces": [False, True],
    "surrender": ["none", "late", "not-against-ace"],
    "dealer_blackjack_takes": ["all", "obbo", "bb+1", "original"],
    "shuffler": ["hand", "continuous"],
    "side_bets": [[], ["perfect-pairs", "21+3", "lucky-ladies", "hyper"]],
}
NOISE = """{card}|{card}|{card}|{card}@{place}|{card}@{place}+|?|{card}?|down@{place}|8*|X*|stand|stand
double|split|surrender|stand {hand}|seen split {hand}|bet {box} 10|play {box}|stake {box} 7.50
behind {box} 5|repeat|next|confirm|side {box} 21+3 5|side {box} hyper-bust 5|clear {box}
clear {box}/2|clear {box} insurance|insure {box}|even {box}|insure {box}/2|decline {box}/2|peek
turn {card}|turn|sweep|name {n} {card}|place {n} {place}|disagree {n} {card} 7S|repeated {n}|gap|cut
empty|fix {n} {card}|fix {n} ?|fix {n} X*|insert {n} {card}|insert after {n} {card}@{place}|drop {n}
discard {n}|exposed {n}|move {n} {place}|did stand {hand} before {n}|did double {hand} before {n}
did split {hand} before {n}|did hit {hand}|did insure {box}|did even {box}|did play {box}
did behind {box} 5|did side {box} lucky-ladies 5|did shuffle|retract {hand}|reclaim|undo|undo|undo
undo|abandon|ok new_shoe|shuffle|burn {card}|burn next|burn none|dealer Ana|last|limits 10 20
rules {{"hole_card":true}}|check next|table open|table paused|table checking|table closed
void {round} because x|complete {round} {card} KS 9S because x|allow {round} 1 because x
amend {round} fix {n} {card} because x|amend {round} {card} because x|amend {round} stand because x
amend {round} clear {box} because x|seen double {hand}|holds {box} {card} 7*|holds {box} {card} X* 2C
holds {box} 5S {card} 9C+|holds {box} 6S {card}+|holds {box} {card} 4D ...|holds {box} none
holds {box} ? {card}
holds {box} TS 6H surrendered|holds {box} {card} 6H played|holds D {card}|holds D {card} ??|holds D none
holds D {card} 6S 9*|holds D 6* ...|holds {box} {card} 9S and D {card} X*|seen holds {box} {card} 9S
seen holds D {card}|amend {round} holds {box} {card} 9* because x|amend {round} holds D {card} 8S because x
amend {round} ok cards_missing because x|answer {round} holds {box} {card} X*|answer {round} ok spare_card
answer {round} fix {n} {card}|owed {round} {box} paid|owed {round} {box} collected
owed {round} {box} written-off|unclear stood {n}|unclear doubled {n}|unclear split {n}|unclear card_left {n}
unclear cards_missing {n}|withdraw {n}|story 0 {n}|story 1 0 late"""
NOISE = [
    *re.split(r"[|\n]", NOISE),
    "holds {box} 8S {card} | 8H",
    "holds {box} 8S 3C 9C+ | 8* {card} ... | {card}",
    "amend {round} holds {box} AS {card} | AH 5C because x",
]

seeds = st.integers(0, 2**32)
seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def any_rules(chance):
    return Rules.from_dict({key: chance.choice(values) for key, values in OPTIONS.items()})


def noisy_night(seed):
    chance = random.Random(seed)
    rules, noise = any_rules(chance), chance.choice([0.05, 0.2, 0.6, 0.8])
    simulation = Simulation(rules, seed, chance.randint(1, 3), slips=0.1, placed=chance.random() < 0.3)
    lines = []
    for round in range(1, 4):
        played = simulation.round()
        boxes = [box["box"] for box in simulation.truth["boxes"]] * 3 + [1]
        for line in played:
            lines.append(line)
            while chance.random() < noise:
                box = chance.choice(boxes)
                hand = chance.choice([box, box, f"{box}.2"])
                blanks = {
                    "box": box,
                    "hand": hand,
                    "place": chance.choice([hand, "D"]),
                    "n": chance.randint(1, 8),
                }
                lines.append(chance.choice(NOISE).format(card=chance.choice(DECK), round=round, **blanks))
                if lines[-1].startswith("table"):
                    lines += [str(chance.choice(DECK)), "table open"]
    return rules, [input for line in lines for input in parse(line)]


def state(game):
    rounds = [round and report_of(round) for round in (game.round, game.previous)]
    return json.dumps([game.view(), rounds, sorted(game.hidden_ids()), game.checkpoint()])


@seeded
@given(seeds)
def test_no_order_of_inputs_crashes_and_every_card_is_somewhere(seed):
    rules, inputs = noisy_night(seed)
    game, shown = Game(rules), {}
    for id, input in enumerate(inputs, 1):
        game.allows(input)
        game.apply(input, id)
        shown |= game.take_results()
        if id % 4 == seed % 4:
            for line in re.findall(r'"line": "([^"]+)"', json.dumps(game.view())):
                parse(line.format(face="7C", amount=5, place="D", name="Ana", min=5, max=50))
        for round in filter(None, (game.round, game.previous)):
            felt = round.felt
            held = (
                [card for hand in (*felt.hands, felt.dealer) for card in hand.cards]
                + felt.spare
                + felt.displaced
            )
            assert sorted(card.number for card in held) == list(range(1, len(felt.cards) + 1))
            assert shown.get(round.number) == (report_of(round) if round.finished else None)


@seeded
@given(seeds)
def test_a_journal_replayed_with_other_ids_gives_the_same_rounds(seed):
    rules, inputs = noisy_night(seed)
    live, replayed = Game(rules), Game(rules)
    for id, input in enumerate(inputs, 1):
        (journalled,) = parse(str(live.pin(input)))
        live.apply(input, id)
        replayed.apply(journalled, 7 * id)
        assert live.take_results() == replayed.take_results()
    assert live.view() == replayed.view()


@seeded
@given(seeds)
def test_a_game_restored_from_a_checkpoint_is_the_same_game(seed):
    rules, inputs = noisy_night(seed)
    game, checkpoints = Game(rules), {}
    for id, input in enumerate(inputs):
        if game.opens_round(input):
            checkpoint = json.loads(json.dumps(game.checkpoint()))
            checkpoints[checkpoint["round"]] = id, checkpoint
        game.apply(input, id)
    start, checkpoint = checkpoints[max(max(checkpoints) - 2, 1)]
    restored = Game.restore(checkpoint)
    for id, input in enumerate(inputs[start:], start):
        restored.apply(input, id)
    assert state(restored) == state(game)


@seeded
@given(seeds)
def test_folding_a_round_again_changes_nothing(seed):
    rules, inputs = noisy_night(seed)
    game = Game(rules)
    for id, input in enumerate(inputs, 1):
        game.apply(input, id)
        if game.round and id % 5 == seed % 5:
            before = report_of(game.round)
            game.round.adopt_rules(game.round.rules)
            assert report_of(game.round) == before


@settings(seeded, max_examples=25)
@given(seeds)
def test_every_answer_ends_its_question(seed):
    rules, inputs = noisy_night(seed)
    chance, game, ids = random.Random(seed), Game(rules), count(1)
    for input in inputs:
        game.apply(input, next(ids))
        if chance.random() < 0.3 and (
            asked := [each for each in game.view()["questions"] if each["answers"]]
        ):
            question = chance.choice(asked)
            line = chance.choice(question["answers"])["line"].format(face="7C")
            game.apply(parse(line)[0], next(ids))
            assert question not in game.view()["questions"], line


@settings(seeded, max_examples=25)
@given(seeds)
def test_nothing_shown_depends_on_a_hidden_hole_card(seed):
    """Two nights differ in one hole card. Until it is turned, nobody can tell which is which."""
    rules, inputs = noisy_night(seed)
    rules, chance = replace(rules, hole_card=True), random.Random(seed)
    game, twin, hole = Game(rules), Game(rules), None
    for id, input in enumerate(inputs, 1):
        game.apply(input, id)
        felt = game.round and game.round.felt
        if (
            hole is None
            and isinstance(input, Draw)
            and felt
            and felt.hole_hidden
            and felt.hole.id == id
            and felt.hole.face.whole
        ):
            hole, others = id, [card for card in DECK if str(card)[0] in "23456789"]
            input = input.named(Face.parse(str(chance.choice(others))))
            if felt.dealer.blackjack:
                return  # The peek tells.
        twin.apply(input, id)
        if hole and not (felt and felt.hole_hidden and felt.hole.id == hole):
            return
        if hole:
            assert (twin.view(), report_of(twin.round)) == (game.view(), report_of(game.round))


@seeded
@given(seeds)
def test_undo_takes_back_exactly_one_input(seed):
    chance, ids = random.Random(seed), count(1)
    rules = any_rules(chance)
    game, simulation = Game(rules), Simulation(rules, seed, boxes=2)
    for line in simulation.round() + simulation.round():
        if game.round and chance.random() < 0.4:
            before = report_of(game.round), game.checkpoint()["shoe"]["seen"]
            for mistake in (
                chance.choice(["9S", "double", "fix 1 AS", "drop 2", "bet 7 5", "abandon"]),
                "undo",
            ):
                game.apply(parse(mistake)[0], next(ids))
            assert (report_of(game.round), game.checkpoint()["shoe"]["seen"]) == before
        game.apply(parse(line)[0], next(ids))


@pytest.mark.parametrize("seed", range(20))
def test_placed_cards_give_the_rounds_that_keys_give(seed):
    rules = any_rules(random.Random(seed))
    keyed, placed = Simulation(rules, seed, boxes=7), Simulation(rules, seed, boxes=7, placed=True)
    game, ids = Game(rules), count(1)
    for _ in range(15):
        keyed.round()
        for line in placed.round():
            game.apply(parse(line)[0], next(ids))
        assert report_of(game.round) == keyed.truth


@settings(seeded, max_examples=300)
@given(
    st.lists(st.sampled_from(" ".join(NOISE).split()) | st.text("AS?@*.,/+#019D♠", max_size=5), max_size=5)
)
def test_any_text_is_refused_or_parses_back(words):
    with suppress(BadInput):
        for input in parse(" ".join(words)):
            assert parse(str(input)) == [input]
