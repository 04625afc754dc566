"""What a table expects of whatever turns sightings into inputs."""

from collections.abc import Generator
from dataclasses import dataclass, field
from typing import Any, Protocol

from assistant.game import Game
from assistant.readers.sightings import Sighting


@dataclass(frozen=True, slots=True)
class Proposal:
    """One input, as its table-log line, with the JPEG that bears it out."""

    line: str
    picture: bytes | None = field(default=None, repr=False)


# The table applies each proposal before it asks for the next, and sends back the id that it gave the input.
Proposals = Generator[Proposal, int, None]


class Follower(Protocol):
    def see(self, sighting: Sighting, game: Game) -> Proposals: ...

    def questions(self, game: Game) -> list[dict[str, Any]]:
        """Doubts that only the croupier can settle, in the shape of the game's own questions."""
        ...
