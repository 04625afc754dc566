"""A round step by step. Results are drawn as they were journalled; the steps between are played again."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.errors import BadInput
from assistant.game import Game, Report, money, parse
from assistant.game import inputs as i
from assistant.game.classify import corrects
from assistant.game.views.report_types import BoxReport, DealerReport, HandReport
from assistant.game.views.view_types import BoxView, CardView, HandView, View
from assistant.pit.queries.dispute_types import FeltBox, FeltCard, FeltHand, ShownFelt, StepKind
from assistant.pit.sync.public_checkpoint import game_before
from assistant.store.journal.entries import Entry


class Step(NamedTuple):
    entry: Entry
    kind: StepKind
    line: str
    felt: ShownFelt | None
    card: int | None = None  # The number of the card that it brought.
    to: str | None = None
    input: i.Input | None = None


def steps_of(number: int, entries: Sequence[Entry]) -> Iterator[Step]:
    game: Game | None = None
    felt: ShownFelt | None = None
    shown: ShownFelt | None = None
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
            try:
                inputs = parse(entry.text)
            except BadInput:  # The page still shows the line, and the result as it was recorded.
                yield Step(entry, "key", entry.text, felt)
                continue
            step = _play(game, number, entry, inputs)
            if isinstance(inputs[0], i.Story):
                continue  # It is part of the correction that follows.
            # A shuffle or a change of dealer after the result leaves the recorded result on the felt.
            felt = shown if shown and step.kind == "key" and not step.card else step.felt
            yield step._replace(felt=felt, input=inputs[0])


def _play(game: Game, number: int, entry: Entry, inputs: list[i.Input]) -> Step:
    kind = _kind_of(inputs[0])
    for input in inputs:
        game.apply(input, entry.seq, entry.version)
    round = game.find(number)
    if round is None:  # An undo has taken it away.
        return Step(entry, kind, entry.text, None)
    brought = ((card.number, str(card.place or "spare")) for card in round.felt.cards if card.id == entry.seq)
    return Step(entry, kind, entry.text, _viewed(game.view(number)), *next(brought, (None, None)))


def _kind_of(input: i.Input) -> StepKind:
    if isinstance(input, i.Ruling | i.BalanceEntry):
        return "ruling"
    return "correction" if corrects(input) else "key"


def _viewed(view: View) -> ShownFelt:
    def cards(held: list[CardView]) -> list[FeltCard]:
        return [{"face": card["face"], "number": card["number"]} for card in held]

    def hand(hand: HandView) -> FeltHand:
        return {
            "cards": cards(hand["cards"]),
            "total": hand["total"],
            "doubled": hand["doubled"],
            "outcome": hand["outcome"],
        }

    def box(box: BoxView) -> FeltBox:
        holder = box["bettors"][0]
        return {
            "box": box["box"],
            "turn": box["turn"],
            "stake": None if holder["stake"] is None else money(holder["stake"]),
            "staked": None,
            "confirmed": holder["confirmed"],
            "hands": [hand(each) for each in box["hands"]],
            "net": None,
            "multiple": None,
        }

    dealer = _dealer(cards(view["dealer"]["cards"]), view["dealer"]["total"])
    boxes = [box(each) for each in view["boxes"] if each["bettors"]]
    return {"dealer": dealer, "boxes": boxes, "spare": cards(view["spare"])}


def _recorded(report: Report) -> ShownFelt:
    def cards(hand: DealerReport) -> list[FeltCard]:
        return [{"face": face} for face in hand["cards"]]

    def hand(hand: HandReport) -> FeltHand:
        return {
            "cards": cards(hand),
            "total": hand["total"],
            "doubled": hand["doubled"],
            "outcome": hand["outcome"],
        }

    def box(box: BoxReport) -> FeltBox:
        return {
            "box": box["box"],
            "turn": False,
            "stake": box["stake"],
            "staked": box["staked"],
            "confirmed": box["confirmed"],
            "hands": [hand(each) for each in box["hands"]],
            "net": box["net"],
            "multiple": box["multiple"],
        }

    dealer = _dealer(cards(report["dealer"]), report["dealer"]["total"])
    return {"dealer": dealer, "boxes": [box(each) for each in report["boxes"]], "spare": []}


def _dealer(cards: list[FeltCard], total: int | None) -> FeltHand:
    return {"cards": cards, "total": total, "doubled": False, "outcome": None}
