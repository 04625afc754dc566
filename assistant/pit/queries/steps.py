"""A round step by step. Results are drawn as they were journalled; the steps between are played again."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from assistant.game import Game, money, parse, past_round
from assistant.pit.figures import Report
from assistant.pit.sync.public_checkpoint import game_before
from assistant.store.journal.entries import Entry

Felt = dict[str, Any]

_CORRECTIONS = (
    "fix",
    "insert",
    "drop",
    "discard",
    "exposed",
    "move",
    "did",
    "retract",
    "reclaim",
    "undo",
    "abandon",
)


class Step(NamedTuple):
    entry: Entry
    kind: str  # key, correction, ruling, result or felt
    line: str
    felt: Felt | None
    card: int | None = None  # The number of the card that it brought.
    to: str | None = None


def steps_of(number: int, entries: Sequence[Entry]) -> Iterator[Step]:
    game: Game | None = None
    felt: Felt | None = None
    shown: Felt | None = None
    for entry in entries:
        if entry.kind == "checkpoint":
            game = game_before(entry)
        elif entry.kind == "picture":
            yield Step(entry, "felt", entry.text, felt)
        elif entry.kind == "result":
            report = json.loads(entry.text)
            shown = None if report["status"] == "withdrawn" else _recorded(report)
            felt = shown or felt
            yield Step(entry, "result", report["status"], felt)
        elif entry.kind == "input" and game is not None:
            step = _play(game, number, entry)
            # A shuffle or a change of dealer after the result leaves the recorded result on the felt.
            felt = shown if shown and step.kind == "key" and not step.card else step.felt
            yield step._replace(felt=felt)


def _play(game: Game, number: int, entry: Entry) -> Step:
    inputs = parse(entry.text)
    for input in inputs:
        game.apply(input, entry.seq)
    is_ruling = any(past_round(input) is not None for input in inputs)
    kind = "ruling" if is_ruling else "correction" if entry.text.startswith(_CORRECTIONS) else "key"
    round = game.find(number)
    if round is None:  # An undo has taken it away.
        return Step(entry, kind, entry.text, None)
    brought = (
        (n, card["to"] or "spare") for n, card in enumerate(round.trail(), 1) if card["input"] == entry.seq
    )
    return Step(entry, kind, entry.text, _viewed(game.view(number)), *next(brought, (None, None)))


def _viewed(view: dict[str, Any]) -> Felt:
    def cards(held: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [{"face": card["face"], "number": card["number"]} for card in held]

    def hand(hand: dict[str, Any]) -> dict[str, Any]:
        return {"cards": cards(hand["cards"]), "total": hand["total"], "outcome": hand.get("outcome")}

    def box(box: dict[str, Any]) -> dict[str, Any]:
        holder = box["bettors"][0]
        stake = None if holder["stake"] is None else money(holder["stake"])
        hands = [hand(each) for each in box["hands"]]
        return {
            "box": box["box"],
            "turn": box["turn"],
            "stake": stake,
            "confirmed": holder["confirmed"],
            "hands": hands,
        }

    boxes = [box(each) for each in view["boxes"] if each["bettors"]]
    return {"dealer": hand(view["dealer"]), "boxes": boxes, "spare": cards(view["spare"])}


def _recorded(report: Report) -> Felt:
    def hand(hand: dict[str, Any]) -> dict[str, Any]:
        return {**hand, "cards": [{"face": face} for face in hand["cards"]]}

    boxes = [{**box, "hands": [hand(each) for each in box["hands"]]} for box in report["boxes"]]
    return {"dealer": hand(report["dealer"]), "boxes": boxes, "spare": [], "recorded": True}
