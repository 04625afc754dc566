"""Drains a live source in a thread, and opens it again whenever it fails."""

import contextlib
import math
import queue
import threading
import time
from pathlib import Path

from assistant.errors import BadInput
from assistant.readers.video.capture import Clip, NoPicture, live_images
from assistant.readers.video.messages import CameraConfig
from assistant.readers.video.recording import SHOE_CAMERA
from assistant.readers.video.watcher import Frame, Image

RETRY_SECONDS = 1.0
BACKLOG_BYTES = 20 << 20  # Most of a second at the shoe, where each frame counts; three frames of 1080p.


def backlog(image: Image) -> int:
    """How many such frames may wait in a queue."""
    return min(max(BACKLOG_BYTES // image.nbytes, 2), 30)


class Feed:
    """`items` holds frames, and between them each reason why there were none."""

    def __init__(self, config: CameraConfig) -> None:
        self._config = config
        self._usb_size = (640, 480) if config.name == SHOE_CAMERA else (1920, 1080)
        self.items: queue.Queue[Frame | NoPicture] = queue.Queue(2)
        self.origin = config.origin
        self.duration: float | None = None
        self.last_active = time.monotonic()  # When OpenCV last came back from a call.
        threading.Thread(target=self._run, name="feed", daemon=True).start()

    def _run(self) -> None:
        while True:
            try:
                if self._config.source.kind == "file":
                    self._play_file()
                    break
                self._drain_camera()
            except NoPicture as reason:
                self.items.put(reason)
            self.last_active = time.monotonic()
            time.sleep(RETRY_SECONDS)
        self.last_active = math.inf

    def _drain_camera(self) -> None:
        for image in live_images(self._config.source, self._usb_size):
            self.last_active = time.monotonic()
            self.items.maxsize = backlog(image)
            if self.items.full():
                with contextlib.suppress(queue.Empty):
                    self.items.get_nowait()
            self.items.put(Frame(image, self.last_active))

    def _play_file(self) -> None:
        """Once only, unless it loops: playing it again would deal its cards again."""
        path = Path(self._config.source.address)
        while True:
            try:
                clip = Clip(path)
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
        for image, at in clip:
            due = origin + at
            if due > (self._config.last_frame_at or -math.inf):
                self.last_active = max(due, time.monotonic())
                time.sleep(max(0.0, due - time.monotonic()))
                self.items.maxsize = backlog(image)
                self.items.put(Frame(image, due))  # A file can wait, so it runs late and drops nothing.
            self.last_active = time.monotonic()
        return due + 1 / clip.fps
