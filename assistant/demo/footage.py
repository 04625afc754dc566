"""Tables whose cards come from a bundled clip, through the real reader."""

import time
from pathlib import Path

from assistant.demo.croupier import DemoCroupier
from assistant.follow.follower import Follower
from assistant.follow.shoe import ShoeFollower
from assistant.follow.table.follower import TableFollower
from assistant.readers.shoe_camera.camera import ShoeCamera
from assistant.readers.table_camera.camera import TableCamera
from assistant.readers.table_camera.layout import Layout
from assistant.readers.video.process import Camera
from assistant.review.logfiles import read_keys
from assistant.table.live import LiveTable

FOOTAGE = Path(__file__).parent / "clips"


class Clip(DemoCroupier):
    """Loops a clip as the table's camera, and presses the keys that go with it."""

    def __init__(self, table: LiveTable, camera: Camera, follower: Follower, keys: Path) -> None:
        super().__init__(table)
        self._camera = camera
        self._follower = follower
        self._keys = read_keys(keys)

    def work(self) -> None:
        self.table.attach(self._camera.name, self._camera, self._follower)
        try:
            lap = None
            while True:
                while (origin := self._camera.origin) in (None, lap):
                    self.pause(0.02)
                assert origin is not None
                lap = origin
                self.key("shuffle")  # The same cards come round again, which no one shoe could hold.
                self.key("burn none")
                for key in self._keys:
                    self.pause(origin + key.at - time.monotonic())
                    self.key(key.text)
        finally:
            self.table.detach(self._camera.name)


def from_above(table: LiveTable) -> Clip:
    camera = TableCamera(str(FOOTAGE / "table.mp4"), Layout.load(FOOTAGE / "table.layout.toml"), loop=True)
    return Clip(table, camera, TableFollower(), FOOTAGE / "table.keys")


def at_the_shoe(table: LiveTable) -> Clip:
    return Clip(
        table, ShoeCamera(str(FOOTAGE / "shoe.mp4"), loop=True), ShoeFollower(), FOOTAGE / "shoe.keys"
    )
