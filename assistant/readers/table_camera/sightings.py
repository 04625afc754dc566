"""What a table camera reports: always its whole estimate of the felt, so a lost report is only a delay."""

from dataclasses import dataclass, field
from math import inf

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
class Arrival:
    """A card came at some time between these. Where two intervals overlap, the order is unknown."""

    earliest: float  # When its place was last seen bare; minus infinity if it never was.
    latest: float

    @property
    def before_the_camera(self) -> bool:
        return self.earliest == -inf

    def surely_before(self, other: "Arrival") -> bool:
        return self.latest <= other.earliest


@dataclass(frozen=True, slots=True)
class LyingCard:
    """It keeps its id while it lies there, covered or not. If it is lifted or moved far, it gets another."""

    id: int
    spot: Spot
    arrival: Arrival
    card: Card | None = field(repr=False)  # None if it is unread or face down.
    guess: Card | None = field(default=None, repr=False)
    rank_is_sure: bool = False  # Then only the suit of the guess is in doubt.
    face_down: bool = False
    held: bool = False  # The fingers that brought it are still on it, so it may be on its way elsewhere.
    in_full: bool = True  # It was read with no card over it. A half-covered index is easily misread.
    picture: bytes | None = field(default=None, repr=False, compare=False)  # Sent when its face is news.


@dataclass(frozen=True, slots=True)
class StacksSeen:
    """A box's betting spot at its last clear view. The tallies run from when the camera began."""

    box: int
    clear: bool = False  # That view is the present one.
    stacks: int = 0  # On it and beside it. How many chips a stack holds cannot be seen from above.
    staked: bool = False  # One of them is on it.
    by_dealer: int = 0  # Stacks brought, less those taken.
    by_player: int = 0
    exchanged: int = 0  # Times that a player left another chip on top of a stack.
    unclear: int = 0  # Changes in which the dealer may have had a part.
    handled: int = 0  # Times that the dealer's hand covered a stack, or left anything at all near one.
    changed_after: float = -inf  # When the stacks were last seen to be more or fewer than now.
    picture: bytes | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class FeltSeen(Sighting):
    cards: tuple[LyingCard, ...]
    verified: frozenset[int] = frozenset()
    """The areas whose cards were all read as they now lie, with no other card among them."""
    unobstructed: frozenset[int] = frozenset()
    """Those of them that no arm is near, so that a card that is not seen there is not there."""
    first: bool = False
    """The camera has just begun to watch. Earlier ids are void."""
    spots: tuple[StacksSeen, ...] = ()
