"""Video input, and the camera at the shoe. Importing this loads neither OpenCV nor the recogniser."""

from collections.abc import Iterator
from pathlib import Path

from assistant.readers.camera.process import Camera
from assistant.readers.camera.recording import SHOE_CAMERA, Recording
from assistant.readers.camera.watcher import Progress, Recipe
from assistant.readers.sightings import Sighting

__all__ = ["ShoeCamera", "shoe_sightings"]

QUICKEST_PASS = 0.25  # Seconds.


class ShoeCamera(Camera):
    """Its snapshots show hole cards and burns, so they are for aiming and never for a table in play."""

    def __init__(
        self,
        source: str,
        house_deck: Path | None = None,
        recording: Recording | None = None,
        loop: bool = False,
    ) -> None:
        recipe = _shoe_watcher(house_deck)
        super().__init__(
            source, recipe, name=SHOE_CAMERA, recording=recording, loop=loop, longest_blink=QUICKEST_PASS
        )


def shoe_sightings(
    path: Path, progress: Progress | None = None, house_deck: Path | None = None
) -> Iterator[Sighting]:
    """What passed a shoe camera, in a video file or a recording."""
    from assistant.readers.camera.video import Video, watch

    video = Video(path, SHOE_CAMERA)
    return watch(video, _shoe_watcher(house_deck).build(), progress, longest_blink=QUICKEST_PASS)


def _shoe_watcher(house_deck: Path | None) -> Recipe:
    return Recipe("assistant.readers.camera.shoe.watcher:for_deck", (house_deck,))
