"""Footage on disk: reading it beside the work done on it, and writing it."""

import contextlib
import itertools
import os
import queue
import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import cv2

from assistant.errors import BadInput
from assistant.readers.sightings import Gap, Sighting
from assistant.readers.video.clip import Clip
from assistant.readers.video.recording import TABLE_CAMERA, Recorded, Segment
from assistant.readers.video.watcher import Frame, Image, Picture, Progress, Watcher

FRAMES_AHEAD = 6
DECODING_THREADS = 2
DAMAGE_REMINDER_SECONDS = 3.0  # Less than any round lasts, so that each round that damage spans is told.

# Never H.264 or H.265, whose encoders are under the GPL.
_CODECS = {".mp4": "mp4v", ".mkv": "mp4v", ".mov": "mp4v", ".avi": "MJPG", ".webm": "VP80"}

# OpenCV's failures are reported by its callers here. Its FFmpeg reads the variable at its first use.
os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


class Video:
    """A video file, files that follow each other, or one camera's footage in a recording.

    It can be played once, from the second `start` on. Times run from the beginning of the first file.
    """

    def __init__(
        self,
        path: Path | Sequence[Path],
        camera: str = TABLE_CAMERA,
        fps: float | None = None,
        start: float = 0.0,
    ) -> None:
        paths = [path] if isinstance(path, Path) else path
        self._footage = _Segments(paths[0], camera) if paths[0].is_dir() else _Files(paths, fps)
        self._start = start
        self.beginnings = self._footage.beginnings  # When each file begins, once play has reached it.
        self.size = self._footage.size
        self.fps = self._footage.fps
        self.duration = self._footage.duration

    def frames(self, progress: Progress | None = None) -> Iterator[Frame]:
        return (Frame(picture.image, picture.at) for picture in self.pictures(progress))

    def pictures(self, progress: Progress | None = None) -> Iterator[Picture]:
        for count, picture in enumerate(_ahead(self._footage.pictures(self._start))):
            if progress and count % 10 == 0:
                progress(picture.at, self.duration)
            yield picture


def watch(
    video: Video, watcher: Watcher, progress: Progress | None = None, longest_gap: float = 1.0
) -> Iterator[Sighting]:
    """What the watcher sees. A file that is cut short gives all that it has before it raises."""
    last: float | None = None
    damaged_since: float | None = None
    try:
        for image, at, _, damaged in video.pictures(progress):
            if last is not None and at - last > max(longest_gap, 2.5 / video.fps):
                yield Gap(at, f"the footage has no frame for {at - last:.1f} s")
            if not damaged:
                damaged_since = None
            elif damaged_since is None:
                damaged_since = at
            elif at - damaged_since > longest_gap:
                damaged_since = at + DAMAGE_REMINDER_SECONDS
                yield Gap(at, "the footage is damaged")
            last = at
            yield from watcher.see(image, at)
    except BadInput:
        yield from watcher.finish(last or 0.0)
        raise
    yield from watcher.finish(last or 0.0)


def writer(path: Path, fps: float, size: tuple[int, int]) -> cv2.VideoWriter:
    """It silently drops a frame of any other size."""
    codec = _CODECS.get(path.suffix.lower())
    if codec is None:
        raise BadInput(f"{path}: a video's name must end in one of {', '.join(_CODECS)}")
    opened = cv2.VideoWriter(str(path.absolute()), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*codec), fps, size)
    if not opened.isOpened():
        raise BadInput(f"{path}: a video cannot be written there")
    return opened


def jpeg(image: Image, quality: int = 85) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


class _Files:
    """Each begins where the one before ends. All are tried first, so that a bad one is refused at once."""

    def __init__(self, paths: Sequence[Path], fps: float | None) -> None:
        self._open = partial(Clip, threads=DECODING_THREADS, fps=fps)
        self._first, self._later = self._open(paths[0]), paths[1:]
        self.size, self.fps, self.duration = self._first.size, self._first.fps, self._first.duration
        self.beginnings = [0.0]
        for clip in map(self._open, self._later):
            self.duration = self.duration and clip.duration and self.duration + clip.duration
            clip.close()

    def pictures(self, start: float) -> Iterator[Picture]:
        began = 0.0
        for number, clip in enumerate(itertools.chain([self._first], map(self._open, self._later))):
            self.beginnings[number:] = [began]
            for decoded, at in clip.decoded(start - began):
                yield clip.decoder.picture(decoded, began + at)
            began += clip.played


class _Segments:
    """A crash leaves its last segment unclosed or empty, so each gives what it can and the rest is a hole."""

    def __init__(self, path: Path, camera: str) -> None:
        self._segments = Recorded(path).segments(camera)
        self.beginnings = [0.0]
        first = next(self.pictures(0.0), None)
        if first is None:
            raise BadInput(f"{path}: the recording holds no footage from a {camera.replace('-', ' ')}")
        self.size = first.image.shape[1], first.image.shape[0]
        self.duration = next(times[-1] for s in reversed(self._segments) if (times := s.times()))
        times = max((segment.times() for segment in self._segments[:3]), key=len)
        self.fps = (len(times) - 1) / (times[-1] - times[0]) if times and times[-1] > times[0] else 30.0

    def pictures(self, start: float) -> Iterator[Picture]:
        for segment in self._segments:
            if max(segment.times(), default=start) >= start:
                yield from (picture for picture in self._frames(segment) if picture.at >= start)

    @staticmethod
    def _frames(segment: Segment) -> Iterator[Picture]:
        with contextlib.suppress(BadInput):
            for at, picture in zip(segment.times(), Clip(segment.video, DECODING_THREADS), strict=False):
                yield picture._replace(at=at)


def _ahead(frames: Iterable[Picture]) -> Iterator[Picture]:
    """The same frames, decoded in a thread of their own."""
    ready: queue.Queue[Picture | Exception | None] = queue.Queue(FRAMES_AHEAD)
    unwanted = threading.Event()

    def decode() -> None:
        try:
            for frame in frames:
                ready.put(frame)
                if unwanted.is_set():
                    return
            ready.put(None)
        except Exception as error:
            ready.put(error)

    decoder = threading.Thread(target=decode, name="decoder", daemon=True)
    decoder.start()
    try:
        while (item := ready.get()) is not None:
            if isinstance(item, Exception):
                raise item
            yield item
    finally:
        unwanted.set()
        while not ready.empty():
            ready.get()
        decoder.join(timeout=5)
