"""Opening files and cameras with OpenCV, whose failures are silent or slow unless asked otherwise."""

import math
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import cv2

from assistant.errors import BadInput
from assistant.readers.video import containers
from assistant.readers.video.source import Source, first_bytes
from assistant.readers.video.watcher import Frame, Image

MOST_PIXELS = 4096 * 2304
OPEN_TIMEOUT_MS = 5000
READ_TIMEOUT_MS = 3000
NO_TIMEOUT = 0  # For files. By default OpenCV gives up after 30 s, even if the computer was only asleep.
BAD_FRAMES_RUNNING = 60  # A failed read may be one damaged frame, not the end.

# Both libraries would print addresses, passwords and all. FFmpeg reads these at its first use.
os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"
os.environ.setdefault("OPENCV_FFMPEG_IS_THREAD_SAFE", "1")
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


class NoPicture(Exception):
    """A camera gives no frames. `problem` is the code of a `Health`."""

    def __init__(self, problem: str, detail: str) -> None:
        super().__init__(detail)
        self.problem = problem


class Clip:
    """One video file, read once from its start."""

    def __init__(self, path: Path, threads: int = 1) -> None:
        head = first_bytes(path)
        if containers.is_text(head):
            raise BadInput(f"{path}: this is text, not a video")
        if containers.is_photograph(head):
            raise BadInput(f"{path}: this is a photograph, not a video")
        self.path, self._head = path, head
        self._cut_short = containers.is_cut_short(path)
        self._written = _stamp(path)
        # An absolute path cannot be taken for one of FFmpeg's protocols.
        self._capture = _ffmpeg(str(path.absolute()), threads, NO_TIMEOUT, NO_TIMEOUT)
        self._first = self._first_image()
        self.size = self._first.shape[1], self._first.shape[0]
        fps, count = self._capture.get(cv2.CAP_PROP_FPS), self._capture.get(cv2.CAP_PROP_FRAME_COUNT)
        self.fps = fps if 0.1 <= fps <= 1000 else 30.0
        # A trimmed MP4 still counts the frames that it hides.
        self.duration = min(count / self.fps, containers.declared_seconds(path)) if 0 < count < 1e9 else None

    def _first_image(self) -> Image:
        width, height = (self._capture.get(p) for p in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))
        if self._capture.isOpened() and width * height > MOST_PIXELS:
            raise BadInput(f"{self.path}: frames of {width:.0f}x{height:.0f} are over the limit of 4096x2304")
        if (image := self._read()) is not None:
            return image
        if self._cut_short:
            raise BadInput(f"{self.path}: the video is cut short, and no frame of it can be read")
        if not self._capture.isOpened():
            raise BadInput(f"{self.path}: this is not a video, or not in a format that FFmpeg knows")
        raise BadInput(
            f"{self.path}: the video opens but gives no frame; convert it to 8-bit H.264, without HDR"
        )

    def _read(self) -> "Image | None":
        for _ in range(BAD_FRAMES_RUNNING):
            read, image = self._capture.read()
            if read:
                return image
        return None

    def __iter__(self) -> Iterator[Frame]:
        """Every frame that can be read. Only then does it complain of a file that ends too soon."""
        image: Image | None = self._first
        at, last_stamp, count = 0.0, math.inf, 0
        try:
            while image is not None:
                stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                if count:  # Stamps are trusted only while they rise.
                    at += stamp - last_stamp if stamp > last_stamp else 1 / self.fps
                last_stamp, count = stamp, count + 1
                yield Frame(image, at)
                image = self._read()
        finally:
            self._capture.release()
        if self._cut_short:
            raise BadInput(f"{self.path}: the video is cut short after {at:.1f} s")
        if count == 1 and self._head.startswith(b"\xff\xd8"):
            raise BadInput(f"{self.path}: this is a photograph, not a video")
        if containers.counts_its_frames(self._head) and self.duration and at < 0.8 * self.duration - 2:
            fault = "is damaged" if _stamp(self.path) == self._written else "was changed while it was read,"
            raise BadInput(f"{self.path}: the video {fault} after {at:.1f} s of {self.duration:.1f}")


def live_images(source: Source, usb_size: tuple[int, int]) -> Iterator[Image]:
    """The frames of a USB or network camera, until it fails with `NoPicture`."""
    capture = _usb(source, usb_size) if source.kind == "usb" else _stream(source)
    try:
        read, image = capture.read()
        if not read and source.kind == "usb":
            raise NoPicture("busy", f"{source} opens but gives no picture; another program may be using it")
        while read:
            if image.shape[0] * image.shape[1] > MOST_PIXELS:
                raise NoPicture("fault", f"{source} sends frames over the limit of 4096x2304")
            yield image
            read, image = capture.read()
    finally:
        capture.release()
    raise NoPicture("absent", f"{source} stopped sending pictures; check its cable and its power")


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _ffmpeg(address: str, threads: int, open_ms: int, read_ms: int) -> cv2.VideoCapture:
    # Timeouts work only when given at opening.
    timeouts = cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, open_ms, cv2.CAP_PROP_READ_TIMEOUT_MSEC, read_ms
    capture = cv2.VideoCapture(address, cv2.CAP_FFMPEG, [*timeouts, cv2.CAP_PROP_N_THREADS, threads])
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # Its default has changed between versions.
    return capture


def _stream(source: Source) -> cv2.VideoCapture:
    # Each further decoding thread would add a frame of delay.
    capture = _ffmpeg(source.address, 1, OPEN_TIMEOUT_MS, READ_TIMEOUT_MS)
    if not capture.isOpened():
        raise NoPicture("absent", f"{source} gives no video; check the address, the login and the network")
    return capture


def _usb(source: Source, size: tuple[int, int]) -> cv2.VideoCapture:
    if sys.platform == "linux":
        device = Path(f"/dev/video{int(source.address)}" if source.address.isdigit() else source.address)
        if not device.exists():
            raise NoPicture("absent", f"{source} is not plugged in: there is no {device}")
        if not os.access(device, os.R_OK | os.W_OK):
            raise NoPicture("permission", f"{device} may not be opened; add this user to the group 'video'")
        capture = cv2.VideoCapture(str(device.resolve()), cv2.CAP_V4L2)
    else:
        capture = cv2.VideoCapture(int(source.address) if source.address.isdigit() else source.address)
    if not capture.isOpened():
        raise NoPicture("busy", f"{source} does not open; it is no camera, or another program is using it")
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # Raw 1080p is too much for USB 2.
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
    capture.set(cv2.CAP_PROP_FPS, 30)
    return capture
