"""What a table camera reports. A card keeps its id from when it comes to rest until it is gone."""

from dataclasses import dataclass, field

from assistant.cards import Card
from assistant.readers.sightings import Sighting


@dataclass(frozen=True, slots=True)
class Spot:
    """How a card lies, in card lengths as the dealer sees it, so that the camera's pose does not matter."""

    area: int  # A box's number, or layout.DEALER.
    right: float
    near: float
    angle: float  # Degrees; only its difference from another card's, modulo 180, has a meaning.


@dataclass(frozen=True, slots=True)
class Rested(Sighting):
    """A card has come to rest. With no `card` it is unread or face down; `guess` is its likeliest face."""

    id: int
    spot: Spot
    card: Card | None = field(repr=False)
    guess: Card | None = field(default=None, repr=False)
    face_down: bool = False
    picture: bytes | None = field(default=None, repr=False)
    rank_is_sure: bool = False  # Then only the suit of the guess is in doubt.


@dataclass(frozen=True, slots=True)
class Found(Sighting):
    """The cards that were already lying there when the camera began to watch. Earlier ids are void."""

    cards: tuple[Rested, ...]


@dataclass(frozen=True, slots=True)
class Moved(Sighting):
    """These cards were moved together, and are at rest again."""

    spots: tuple[tuple[int, Spot], ...]


@dataclass(frozen=True, slots=True)
class Turned(Sighting):
    """A card that lay face down, or could not be read, now shows its face."""

    id: int
    card: Card | None = field(repr=False)
    picture: bytes | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Gone(Sighting):
    """There is bare felt where these cards lay."""

    ids: tuple[int, ...]
