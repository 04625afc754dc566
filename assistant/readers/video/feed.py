"""Drains a live source in a thread, and opens it again whenever it fails."""

import contextlib
import math
import queue
import threading
import time
from pathlib import Path

from assistant.errors import BadInput
from assistant.readers.sightings import Gap
from assistant.readers.video.clip import Clip
from assistant.readers.video.clocks import StreamClock
from assistant.readers.video.messages import CameraConfig
from assistant.readers.video.recording import SHOE_CAMERA
from assistant.readers.video.stream import Stream
from assistant.readers.video.usb import UsbCamera
from assistant.readers.video.watcher import Image, NoPicture, Picture

RETRY_SECONDS = 1.0
BACKLOG_BYTES = 20 << 20  # Most of a second at the shoe, where each frame counts; three frames of 1080p.
STEADY_SECONDS = 1.0


def backlog(image: Image) -> int:
    """How many such frames may wait in a queue."""
    return min(max(BACKLOG_BYTES // image.nbytes, 2), 30)


class Feed:
    """`items` holds pictures, and between them each reason why there were none."""

    def __init__(self, config: CameraConfig) -> None:
        self._config = config
        self.items: queue.Queue[Picture | Gap | NoPicture] = queue.Queue(2)
        self.origin = config.origin
        self.duration: float | None = None
        self.refused: list[str] = []  # Settings that a USB camera did not take.
        self._stream: Stream | None = None
        self._stream_clock = StreamClock(resumed=config.delay_is_in_doubt or config.last_frame_at is not None)
        self._last_active = time.monotonic()
        threading.Thread(target=self._run, name="feed", daemon=True).start()

    @property
    def last_active(self) -> float:
        """When a library last came back from a call."""
        return max(self._last_active, self._stream.last_active if self._stream else 0.0)

    @property
    def is_steady(self) -> bool:
        """A server whose camera has stalled may greet each new connection with a few old pictures."""
        return self._stream is None or self._stream.flowing_for >= STEADY_SECONDS

    @property
    def delay_has_grown(self) -> bool:
        return self._stream is not None and self._stream.delay_has_grown

    @property
    def unseen_delay(self) -> float:
        return self._stream.unseen_delay if self._stream else 0.0

    @property
    def excess_delay(self) -> float:
        return self._stream.excess_delay if self._stream else 0.0

    @property
    def lateness(self) -> float:
        return self._stream.lateness if self._stream else 0.0

    @property
    def times_are_unsure(self) -> bool:
        return self._stream is not None and self._stream.times_are_unsure

    def _run(self) -> None:
        while True:
            try:
                match self._config.source.kind:
                    case "file":
                        self._play_file()
                        break
                    case "usb":
                        self._drain_usb()
                    case "stream":
                        self._drain_stream()
            except NoPicture as reason:
                self.items.put(reason)
            self._last_active = time.monotonic()
            time.sleep(RETRY_SECONDS)
        self._last_active = math.inf

    def _drain_usb(self) -> None:
        config = self._config
        size = (640, 480) if config.name == SHOE_CAMERA else (1920, 1080)
        camera = UsbCamera(config.source, config.settings, size)
        for image in camera.images():
            self._last_active, self.refused = time.monotonic(), camera.refused
            self.items.maxsize = backlog(image)
            if self.items.full():
                with contextlib.suppress(queue.Empty):
                    self.items.get_nowait()
            self.items.put(Picture(image, self._last_active - config.delay))

    def _drain_stream(self) -> None:
        self._stream = Stream(self._config, self._stream_clock)
        for item in self._stream.pictures():
            self.items.put(item)

    def _play_file(self) -> None:
        """Once only, unless it loops: playing it again would deal its cards again."""
        path = Path(self._config.source.address)
        while True:
            try:
                clip = Clip(path, fps=self._config.settings.fps)
            except BadInput as error:
                raise NoPicture("unreadable" if path.exists() else "absent", str(error)) from None
            try:
                lap_ends = self._play_lap(clip)
            except BadInput as error:
                self.items.put(NoPicture("unreadable", str(error)))
                return
            if not self._config.loop:
                self.items.put(NoPicture("ended", f"{path} has played to its end"))
                return
            self.origin = lap_ends

    def _play_lap(self, clip: Clip) -> float:
        self.duration = clip.duration
        self.origin = due = origin = time.monotonic() if self.origin is None else self.origin
        for decoded, at in clip.decoded():
            due = origin + at
            if due > (self._config.last_frame_at or -math.inf):
                picture = clip.decoder.picture(decoded, due)
                self._last_active = max(due, time.monotonic())
                time.sleep(max(0.0, due - time.monotonic()))
                self.items.maxsize = backlog(picture.image)
                self.items.put(picture)  # A file can wait, so it runs late and drops nothing.
            self._last_active = time.monotonic()
        return due + 1 / clip.fps
