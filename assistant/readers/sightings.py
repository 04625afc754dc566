"""What readers report. Sightings cross threads and processes, so they are plain frozen values."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, Protocol

from assistant.cards import Card


@dataclass(frozen=True, slots=True)
class Sighting:
    at: float
    """Seconds on `time.monotonic()` when live, or into the recording when replayed."""


@dataclass(frozen=True, slots=True)
class PassBegan(Sighting):
    """Something is leaving the shoe. Later keys wait for the `Passed` or `PassAbandoned` of this id."""

    id: int


@dataclass(frozen=True, slots=True)
class PassAbandoned(Sighting):
    """It was eased back into the shoe, or was no playing card."""

    id: int


@dataclass(frozen=True, slots=True)
class Passed(Sighting):
    """One card left the shoe. With no `card` it is unread, and `guess` may hold the likeliest face."""

    id: int
    card: Card | None = field(repr=False)  # A face may be a hole card, so it stays out of logs.
    guess: Card | None = field(default=None, repr=False)
    joker: bool = False
    tag: str | None = field(default=None, repr=False)
    """Names the physical card, where the device can: an RFID UID."""
    picture: bytes | None = field(default=None, repr=False)
    """A JPEG of the card as the camera saw it."""


@dataclass(frozen=True, slots=True)
class Named(Sighting):
    """The face of a card that passed earlier without one."""

    id: int
    card: Card = field(repr=False)


@dataclass(frozen=True, slots=True)
class CutCard(Sighting):
    pass


@dataclass(frozen=True, slots=True)
class Shuffled(Sighting):
    pass


@dataclass(frozen=True, slots=True)
class Gap(Sighting):
    """The reader was blind for a while, so cards may be missing."""

    reason: str


@dataclass(frozen=True, slots=True)
class SeenUpTo(Sighting):
    """A live camera has reported all that happened until `at`. Whatever happened later waits for it."""

    delay: float = 0.0
    """The camera's usual delay, by which `at` is behind the clock at best."""
    delay_has_grown: bool = False
    """Its pictures arrive later than that, unless it is their timestamps that are wrong."""
    unseen_delay: float = 0.0
    """Its pictures may be older than their times say, by up to this."""
    excess_delay: float = 0.0
    """They may be newer, by up to this: `delay` may be more than the camera now has."""
    lateness: float = 0.0
    """By which they now arrive later than `delay`. Their times allow for it."""


@dataclass(frozen=True, slots=True)
class OutOfOrder(Sighting):
    """A key and a card may have changed places."""

    follows: Literal["late card", "early key", "late key"]
    """What comes next. An early key has stopped waiting for a camera, which may have nothing to report."""


@dataclass(frozen=True, slots=True)
class Health(Sighting):
    """How the reader is, from now until its next `Health`."""

    state: Literal["ok", "warning", "down"]
    problem: str = ""
    """A code that screens translate: absent, busy, permission, baud, fault, frozen, covered, moved…"""
    detail: str = ""
    """The cause and what to do about it, for the technician. It never holds a face or a password."""
    lossy: bool = False
    """A warning under which cards may pass unseen."""

    @property
    def can_lose_cards(self) -> bool:
        return self.lossy or self.state == "down"


class Reader(Protocol):
    """A live source of sightings. It works in its own thread or process, and reopens its device by itself."""

    def start(self, emit: Callable[[Sighting], None]) -> None: ...

    def stop(self) -> None: ...
