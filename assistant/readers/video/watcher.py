"""What a camera expects of whatever turns its frames into sightings."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias

from assistant.readers.sightings import Sighting

if TYPE_CHECKING:
    from numpy.typing import NDArray

Image: TypeAlias = "NDArray[Any]"  # Rows of blue, green and red bytes.
Progress = Callable[[float, float | None], None]  # Seconds done, and in all where that is known.


class Frame(NamedTuple):
    image: Image
    at: float


class Watcher(Protocol):
    def see(self, frame: Image, at: float) -> list[Sighting]: ...

    def finish(self, at: float) -> list[Sighting]:
        """The footage has ended."""
        ...

    def masked(self, frame: Image) -> Image:
        """What may be recorded of the frame last seen: the same size, with no people in it."""
        ...

    def preview(self, frame: Image) -> Image: ...


@dataclass(frozen=True, slots=True)
class WatcherFactory:
    """Names a watcher as `module:callable`, so that only the process that builds it pays for its imports."""

    name: str
    arguments: tuple[object, ...] = ()

    def build(self) -> Watcher:
        watcher: Watcher = pkgutil.resolve_name(self.name)(*self.arguments)
        return watcher
