"""What a table expects of whatever turns sightings into inputs."""

from collections.abc import Generator
from dataclasses import dataclass, field
from typing import Protocol

from assistant.game import inputs as i
from assistant.game.queries import Queries
from assistant.readers.sightings import Sighting


@dataclass(frozen=True, slots=True)
class Proposal:
    """One input, with the JPEG that bears it out."""

    input: i.Input = field(repr=False)
    picture: bytes | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Photograph:
    """A JPEG for a round's record, which changes nothing in the game."""

    name: str
    round: int
    picture: bytes = field(repr=False)


SPOT_MOMENTS = FIRST_CARD, SETTLEMENT = "first card", "settlement"
_SPOT = "spot "


def spot_picture(box: int, moment: str) -> str:
    """The name under which the journal keeps it."""
    return f"{_SPOT}{box} {moment}"


def is_spot_picture(name: str) -> bool:
    return name.startswith(_SPOT)


# The table applies each proposal before it asks for the next, and sends back the id that it gave the input.
Proposals = Generator[Proposal | Photograph, int, None]


class Follower(Protocol):
    def see(self, sighting: Sighting, game: Queries) -> Proposals: ...

    def before_key(self, key: i.Input, game: Queries) -> Proposals:
        """What a key shows to have happened, which the reader has yet to report."""
