"""What a bet sensor says once cards have been seen. None of it changes a stake of the round.

A sensor knows no rounds, and the keys may lag behind the felt. So a new amount may be a cheat's, the next
round's, or only late, and the order of the lines cannot prove which. It decides no more than who is told.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from assistant.game.inputs import Stake, WagerId
from assistant.game.play import stakes
from assistant.game.play.state import RoundState
from assistant.game.settlement import sign
from assistant.game.stake_change import Describe, StakeChange

SensorNoteKind = Literal["gone", "next_round", "unrecorded"]


class SensorNote(NamedTuple):
    """For the croupier alone."""

    kind: SensorNoteKind
    wager: WagerId
    amount: int


class _Gone(NamedTuple):
    change: StakeChange
    may_be_settled: bool  # Only the dealer's cards were to come, and they may have come unkeyed.


class SensorReports:
    def __init__(self) -> None:
        self.next_stakes: dict[WagerId, int] = {}  # Chips that came to a spot which this round had done with.
        self._emptied: set[WagerId] = set()
        self._gone: dict[WagerId, _Gone] = {}
        self._changed: dict[WagerId, StakeChange] = {}
        self._notes: dict[WagerId, SensorNote] = {}

    def note(self, sensed: Stake, felt: RoundState, describe: Describe) -> None:
        wager, box = sensed.wager, felt.boxes.get(sensed.box)
        placed = box.confirmed_stakes.get(wager) if box else None
        if not sensed.amount:
            self._emptied.add(wager)
            self.next_stakes.pop(wager, None)
            self._notes.pop(wager, None)
            if placed and not _may_be_taken(felt, wager):
                self._gone.setdefault(wager, _Gone(describe(wager, placed, 0), _boxes_have_played(felt)))
            return
        if self.next_stakes.get(wager) == sensed.amount:
            return
        is_over = felt.finished or not box or all(hand.is_settled_early for hand in box.hands)
        is_new = wager in self._emptied
        if is_new or felt.finished or (is_over and sensed.amount != placed):
            self.next_stakes[wager] = sensed.amount
        earlier = self._notes.pop(wager, None)
        if is_over or not box:
            return
        if not placed and earlier and earlier.kind == "unrecorded" and earlier.amount != sensed.amount:
            self._changed.setdefault(wager, describe(wager, earlier.amount, sensed.amount))
        if sensed.amount == placed:
            self._gone.pop(wager, None)
        elif is_new and (_boxes_have_played(felt) or _may_be_taken(felt, wager)):
            self._notes[wager] = SensorNote("next_round", wager, sensed.amount)
        elif placed or (wager not in box.stakes and stakes.is_keyed(felt, box.number)):
            self._gone.pop(wager, None)
            self._changed.setdefault(wager, describe(wager, placed or 0, sensed.amount))
        else:
            self._notes[wager] = SensorNote("unrecorded", wager, sensed.amount)

    def late_bets(self, felt: RoundState) -> list[StakeChange]:
        """Once a person has keyed what the sensor saw, it is reported as their raise or lowering."""
        return [
            change
            for wager, change in self._changed.items()
            if wager.box in felt.boxes and felt.boxes[wager.box].confirmed_stakes.get(wager) != change.after
        ]

    def lowerings(self, felt: RoundState) -> list[StakeChange]:
        """A stake that went while the dealer drew matters only if the house should have had it."""
        return [
            change
            for wager, (change, may_be_settled) in self._gone.items()
            if wager.box in felt.boxes and (not may_be_settled or _loses(felt, wager.box))
        ]

    def notes(self, felt: RoundState) -> Iterator[SensorNote]:
        lowered = {change.wager for change in self.lowerings(felt)}
        for wager, (change, _) in self._gone.items():
            if wager not in self._notes and (wager in lowered or not felt.finished):
                yield SensorNote("gone", wager, change.before)
        for wager, note in self._notes.items():
            box = felt.boxes.get(wager.box)
            if box and not (note.kind == "unrecorded" and wager in box.confirmed_stakes):
                yield note


def _boxes_have_played(felt: RoundState) -> bool:
    return felt.phase in ("dealer", "waiting")


def _may_be_taken(felt: RoundState, wager: WagerId) -> bool:
    """The dealer rightly takes a side bet as soon as it loses, and any stake once it is settled."""
    box = felt.boxes[wager.box]
    is_settled = felt.finished or any(hand.is_settled_early for hand in box.hands)
    return bool(wager.bet) or is_settled or any(bettor.even_money for bettor in box.bettors.values())


def _loses(felt: RoundState, box: int) -> bool:
    results = felt.wagers(felt.boxes[box]) if felt.status == "settled" else []
    return any(wager.kind == "main" and sign(wager) < 0 for wager in results)
