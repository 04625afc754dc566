"""A round's script: its inputs after every correction, and what it inherits from the last round."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from assistant.game.inputs import Decision, Input, WagerId
from assistant.game.kinds import AlertKind
from assistant.game.notation import parse
from assistant.game.shoe import Shoe
from assistant.game.statement_notation import MAX_STATED_CARDS

Mark = Literal[
    "",
    "refused",  # It did not fit when it came, and raises illegal_action for as long as it does not.
    "rejected",  # As refused, but no correction makes it fit.
    "forced",  # A supervisor let it stand, or it is a wager keyed late.
    "ruled",  # A supervisor's statement of hands.
    "late",  # A key given afterwards, for a hand that the croupier named; or a stake sensed too late.
    "fixed",  # A card that a person named.
    "added",  # A card that a person says was played, so it is never taken for a burn.
    "discarded",  # A card drawn by mistake, and burned.
    "paused",  # A card read while the table was not open.
    "implied",  # A sweep that nobody saw: the next round opened, or the table closed.
    "first_format",  # It keeps the meaning that it had in version 1 of the journal.
]


class Step(NamedTuple):
    id: int
    input: Input
    mark: Mark = ""


Script = list[Step]


def card_id(input_id: int, nth: int) -> int:
    """An id for each of several cards that one input brings. The journal's own are never negative."""
    return -input_id * (MAX_STATED_CARDS + 1) - nth


def input_id(id: int) -> int:
    """The input behind a step or a card."""
    return id if id >= 0 else -id // (MAX_STATED_CARDS + 1)


def unpinned(step: Step) -> Step:
    """A key for whichever hand is in turn."""
    key = step.input
    if isinstance(key, Decision) and not key.seen and key.kind != "hit" and step.mark != "late":
        return Step(step.id, Decision(key.kind))
    return step


class Alert(NamedTuple):
    kind: AlertKind
    id: int | None = None  # Of the input behind it.
    box: int | None = None
    input: Input | None = None
    allowed: bool = False
    quiet: bool = False  # One of a flood: it is on record, and screens show a question in its place.
    stated: bool = False  # It is about a stated hand, which is settled as it lies.


class Seat(NamedTuple):
    """A box's stakes, kept so that one touch can repeat them."""

    box: int
    stakes: list[int | None]
    sides: dict[str, int]


@dataclass(frozen=True, slots=True)
class Carryover:
    shoe: Shoe
    seats: tuple[Seat, ...] = ()
    spare: tuple[Step, ...] = ()  # Cards and keys after the last result, which may have begun this round.
    alerts: tuple[Alert, ...] = ()  # Raised while there was no round to carry them.
    spare_may_open: bool = False  # Nobody has said what the spare cards were, nor swept them away.
    recent: dict[str, list[int]] = field(default_factory=dict)  # Each wager's last amounts, latest first.
    sensed_early: tuple[tuple[WagerId, int], ...] = ()  # Stakes that came before the last round had ended.

    def to_dict(self) -> dict[str, Any]:
        return {
            "shoe": self.shoe.to_dict(),
            "seats": [list(seat) for seat in self.seats],
            "spare": [[step.id, str(step.input), step.mark] for step in self.spare],
            "spare_may_open": self.spare_may_open,
            "recent": self.recent,
            "sensed_early": [[*wager, amount] for wager, amount in self.sensed_early],
            "alerts": [[alert.kind, alert.box, alert.input and str(alert.input)] for alert in self.alerts],
        }

    @staticmethod
    def from_dict(data: dict[str, Any]) -> "Carryover":
        return Carryover(
            Shoe(**data["shoe"]).copy(),
            tuple(Seat(*seat) for seat in data["seats"]),
            tuple(Step(id, parse(line)[0], mark) for id, line, mark in data["spare"]),
            tuple(
                Alert(kind, box=box, input=parse(line)[0] if line else None)
                for kind, box, line in data.get("alerts", ())
            ),
            data.get("spare_may_open", False),
            data.get("recent", {}),
            tuple((WagerId(*wager), amount) for *wager, amount in data.get("sensed_early", ())),
        )
