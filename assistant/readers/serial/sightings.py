"""What a serial device reports that no camera can."""

from dataclasses import dataclass

from assistant.readers.sightings import Sighting


@dataclass(frozen=True, slots=True)
class Alarm(Sighting):
    """The device raised a fault of its own. Its words are in the reader's `Health`."""


@dataclass(frozen=True, slots=True)
class Rescanned(Sighting):
    """The last code came again too soon to be another card, and was dropped."""
