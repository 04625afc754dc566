"""What a camera expects of whatever turns its frames into sightings."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias

from assistant.readers.sightings import Sighting

if TYPE_CHECKING:
    from numpy.typing import NDArray

Image: TypeAlias = "NDArray[Any]"  # Rows of blue, green and red bytes.
Progress = Callable[[float, float | None], None]  # Seconds done, and in all where that is known.

MOST_PIXELS = 4096 * 2304


class Frame(NamedTuple):
    image: Image
    at: float


class Picture(NamedTuple):
    """A frame, with what its decoder knows of it."""

    image: Image
    at: float
    key: bool = True  # It was coded from nothing but the sensor's picture.
    damaged: bool = False  # Part of it may be made up, or left over from earlier frames.


class NoPicture(Exception):
    """A camera gives no frames. `problem` is the code of a `Health`."""

    def __init__(self, problem: str, detail: str) -> None:
        super().__init__(detail)
        self.problem = problem


class Watcher(Protocol):
    def see(self, frame: Image, at: float) -> list[Sighting]: ...

    def finish(self, at: float) -> list[Sighting]:
        """The footage has ended."""
        ...

    def masked(self, frame: Image) -> Image:
        """What may be recorded of the frame last seen: the same size, with no people in it."""
        ...

    def preview(self, frame: Image) -> Image: ...


# It is pickled, and called in the camera's own process. So it is a module's function, or a `partial` of one,
# and imports its watcher only when called: the serving process must not load the recogniser.
WatcherFactory = Callable[[], Watcher]
