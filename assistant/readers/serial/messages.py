"""What decoders make of a device's bytes. Anything that may give away a face stays out of `repr`."""

from dataclasses import dataclass, field
from typing import Protocol

from assistant.cards import Card


@dataclass(frozen=True, slots=True)
class Message:
    pass


@dataclass(frozen=True, slots=True)
class Read(Message):
    """One card left the shoe. With no `card` it is unread, and still holds its place."""

    card: Card | None = field(repr=False)
    code: str | None = field(default=None, repr=False)
    unique: bool = False
    """The code belongs to one physical card."""


@dataclass(frozen=True, slots=True)
class Drawn(Message):
    """One card left the shoe, and its `Face` is still to come under this number."""

    number: int


@dataclass(frozen=True, slots=True)
class Face(Message):
    number: int
    card: Card = field(repr=False)


@dataclass(frozen=True, slots=True)
class Cut(Message):
    pass


@dataclass(frozen=True, slots=True)
class Shuffle(Message):
    pass


@dataclass(frozen=True, slots=True)
class Fault(Message):
    text: str


@dataclass(frozen=True, slots=True)
class Cleared(Message):
    """The device's fault is over."""


@dataclass(frozen=True, slots=True)
class Loss(Message):
    """Cards may be missing here, though there is no telling how many."""

    reason: str


@dataclass(frozen=True, slots=True)
class Repeat(Message):
    """The same code again, too soon to be another card."""


@dataclass(frozen=True, slots=True)
class Status(Message):
    """Good protocol that says nothing about cards."""


@dataclass(frozen=True, slots=True)
class Ignored(Message):
    """Clean text that is no part of the protocol, such as a boot banner."""

    text: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Reply(Message):
    """Bytes that the device expects back."""

    data: bytes


UNREAD = Read(None)
GARBLED = Loss("garbled")


class Decoder(Protocol):
    """Gives the same messages however the bytes are cut up, holds few of them, and never raises."""

    @property
    def began_at(self) -> float | None:
        """When the first byte came of a message that has yet to end."""

    def feed(self, data: bytes, at: float) -> list[Message]: ...

    def interrupt(self) -> None:
        """Forgets half a message, because what comes next is not its other half."""
