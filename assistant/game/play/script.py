"""A round's script: its inputs after every correction, and what it inherits from the last round."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from assistant.game.inputs import Decision, Input
from assistant.game.kinds import (
    AlertKind,
)
from assistant.game.notation import parse
from assistant.game.shoe import Shoe

# refused: did not fit when it came, so it raises illegal_action for as long as it does not fit.
# forced: let stand by a supervisor, or keyed late.  fixed: named by the croupier.  discarded: burned.
Mark = Literal["", "refused", "forced", "fixed", "discarded"]


class Step(NamedTuple):
    id: int
    input: Input
    mark: Mark = ""


Script = list[Step]


def unpinned(step: Step) -> Step:
    """A key for whichever hand is in turn."""
    if isinstance(step.input, Decision) and not step.input.seen and step.input.kind != "hit":
        return Step(step.id, Decision(step.input.kind))
    return step


class Alert(NamedTuple):
    kind: AlertKind
    id: int | None = None  # Of the input behind it.
    box: int | None = None
    input: Input | None = None
    allowed: bool = False
    quiet: bool = False  # One of a flood: it is on record, and screens show a question in its place.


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

    def to_dict(self) -> dict[str, Any]:
        return {
            "shoe": self.shoe.to_dict(),
            "seats": [list(seat) for seat in self.seats],
            "spare": [[step.id, str(step.input), step.mark] for step in self.spare],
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
        )
