"""Who dealt at a table, and from when to when."""

from collections.abc import Iterable
from typing import Literal, NamedTuple


class Sign(NamedTuple):
    """Something that shows who was at the table. A round does too, for a dealer who stayed on from before."""

    time: float
    what: Literal["came", "dealt", "closed"]
    name: str = ""


class Turn(NamedTuple):
    name: str
    began: float
    ended: float | None = None


def turns_of(signs: Iterable[Sign]) -> list[Turn]:
    turns: list[Turn] = []
    current: Turn | None = None
    announced = False  # Then a round that opened just before the change does not undo it.
    for time, what, name in sorted(signs, key=lambda sign: sign.time):
        if what == "dealt" and announced:
            continue
        if current and current.name != name:
            turns.append(current._replace(ended=time))
            current = None
        if name and not current:
            current = Turn(name, time)
        announced = what == "came"
    return [*turns, current] if current else turns
