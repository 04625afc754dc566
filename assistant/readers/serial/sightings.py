"""What a serial device reports that no camera can."""

from dataclasses import dataclass

from assistant.readers.sightings import Sighting


@dataclass(frozen=True, slots=True)
class Alarm(Sighting):
    """The device raised a fault of its own. Its words are in the reader's `Health`."""
