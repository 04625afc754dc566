"""Tables whose cards come from a bundled clip, through the real reader."""

import threading
from collections import deque
from math import inf
from pathlib import Path

from assistant.demo.croupier import DemoCroupier, press
from assistant.follow.follower import Follower
from assistant.follow.shoe import ShoeFollower
from assistant.follow.table.follower import TableFollower
from assistant.readers.shoe_camera.camera import ShoeCamera
from assistant.readers.sightings import Health, Sighting
from assistant.readers.table_camera.camera import TableCamera
from assistant.readers.table_camera.layout import Layout
from assistant.readers.video.process import Camera
from assistant.review.logfiles import read_keys
from assistant.table.live import LiveTable

FOOTAGE = Path(__file__).parent / "clips"


class Clip(DemoCroupier):
    """Loops a clip as the table's camera, and presses the keys that go with it.

    A slow machine reads the clip late, so a key is due by how far the camera has got, not by the wall clock.
    """

    def __init__(self, table: LiveTable, camera: Camera, follower: Follower, keys: Path) -> None:
        super().__init__(table)
        self._camera = camera
        self._follower = follower
        # The same cards come round again, which no one shoe could hold.
        self._script = [
            (0.0, "shuffle"),
            (0.0, "burn none"),
            *((key.at, key.text) for key in read_keys(keys)),
        ]
        self._lap: float | None = None
        self._waiting: deque[tuple[float, str]] = deque()
        self._pressing = threading.Lock()

    def work(self) -> None:
        self.table.listeners += (self._before_sighting,)
        self.table.attach(self._camera.name, self._camera, self._follower)
        try:
            while True:
                self._press_until(self._camera.last_frame_at or -inf)
                self.pause(0.05)
        finally:
            self.table.detach(self._camera.name)
            self.table.listeners = tuple(
                each for each in self.table.listeners if each != self._before_sighting
            )

    def _before_sighting(self, source: str, sighting: Sighting) -> None:
        """So no card overtakes its stakes, however fast the camera catches up."""
        if source == self._camera.name and not isinstance(sighting, Health):  # Health is by the wall clock.
            self._press_until(sighting.at)

    def _press_until(self, at: float) -> None:
        with self._pressing:
            if (origin := self._camera.origin) is not None and origin != self._lap:
                self._lap = origin
                self._waiting += ((origin + offset, line) for offset, line in self._script)
            while self._waiting and self._waiting[0][0] <= at:
                # Not waited for: it may be held behind a pass, whose end this very thread has to report.
                due, line = self._waiting.popleft()
                press(self.table, line, due)


def from_above(table: LiveTable) -> Clip:
    camera = TableCamera(str(FOOTAGE / "table.mp4"), Layout.load(FOOTAGE / "table.layout.toml"), loop=True)
    return Clip(table, camera, TableFollower(), FOOTAGE / "table.keys")


def at_the_shoe(table: LiveTable) -> Clip:
    return Clip(
        table, ShoeCamera(str(FOOTAGE / "shoe.mp4"), loop=True), ShoeFollower(), FOOTAGE / "shoe.keys"
    )
