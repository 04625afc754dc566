"""The shoe camera as a table uses it. Importing this loads neither OpenCV nor the recogniser."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from assistant.readers.sightings import Sighting
from assistant.readers.video.process import Camera
from assistant.readers.video.recording import SHOE_CAMERA, Recording
from assistant.readers.video.settings import CameraSettings
from assistant.readers.video.watcher import Progress, Watcher

__all__ = ["ShoeCamera", "shoe_sightings"]

QUICKEST_PASS = 0.25  # Seconds.
PATIENCE = 4.0  # Each frame of a pass counts, so it is better read late than skipped.


class ShoeCamera(Camera):
    """Its snapshots show hole cards and burns, so they are for aiming and never for a table in play."""

    def __init__(
        self,
        source: str | CameraSettings,
        house_deck: Path | None = None,
        recording: Recording | None = None,
        loop: bool = False,
    ) -> None:
        factory = partial(_shoe_watcher, house_deck)
        super().__init__(
            source,
            factory,
            name=SHOE_CAMERA,
            recording=recording,
            loop=loop,
            longest_gap=QUICKEST_PASS,
            patience=PATIENCE,
        )


def shoe_sightings(
    path: Path, progress: Progress | None = None, house_deck: Path | None = None, fps: float | None = None
) -> Iterator[Sighting]:
    """What passed a shoe camera, in a video file or a recording."""
    from assistant.readers.video.files import Video, watch

    video = Video(path, SHOE_CAMERA, fps)
    return watch(video, _shoe_watcher(house_deck), progress, longest_gap=QUICKEST_PASS)


def _shoe_watcher(house_deck: Path | None) -> Watcher:
    from assistant.readers.shoe_camera.watcher import for_deck

    return for_deck(house_deck)
