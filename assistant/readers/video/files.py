"""Footage on disk: reading it beside the work done on it, and writing it."""

import contextlib
import itertools
import math
import os
import queue
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

import cv2

from assistant.errors import BadInput
from assistant.readers.sightings import Gap, Sighting
from assistant.readers.video.clip import Clip
from assistant.readers.video.pixels import Pixels
from assistant.readers.video.playback import IsIdle, Skimming
from assistant.readers.video.recording import TABLE_CAMERA, Recorded, Segment
from assistant.readers.video.watcher import Frame, Image, Picture, Progress, Watcher

PIXELS_AHEAD = 12 * 1920 * 1080  # Enough to keep the decoder busy while a card is read.
MOST_AHEAD = 12
DECODING_THREADS = 2  # Each further one adds about an eighth to the work.
DAMAGE_REMINDER_SECONDS = 3.0  # Less than any round lasts, so that each round that damage spans is told.

# Never H.264 or H.265, whose encoders are under the GPL.
_CODECS = {".mp4": "mp4v", ".mkv": "mp4v", ".mov": "mp4v", ".avi": "MJPG", ".webm": "VP80"}

# OpenCV's failures are reported by its callers here. Its FFmpeg reads the variable at its first use.
os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


class Shot(NamedTuple):
    """A `Picture` that need not be converted whole."""

    pixels: Pixels
    at: float
    key: bool
    damaged: bool
    passed_over: float = 0.0  # The seconds after it in which nothing happened.


class Skimmer(Protocol):
    """A watcher that needs only some frames, and none while nothing is going on."""

    longest_step: float  # Seconds between the frames that it needs.
    thumbnail_width: int  # Of the thumbnail that it takes of every frame.

    def see(self, frame: Pixels, at: float) -> list[Sighting]: ...

    def finish(self, at: float) -> list[Sighting]: ...

    def is_idle(self, later_frames: Iterable[Pixels]) -> bool:
        """Whether nothing is going on, and those frames would not change that."""
        ...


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
        return (Picture(shot.pixels.image, shot.at, shot.key, shot.damaged) for shot in self.shots(progress))

    def shots(self, progress: Progress | None = None, skimmer: Skimmer | None = None) -> Iterator[Shot]:
        """All of them, or only those that the skimmer needs."""
        ahead = _Ahead(min(max(PIXELS_AHEAD // math.prod(self.size), 2), MOST_AHEAD))
        skimming = Skimming(skimmer.longest_step, ahead.once_caught_up(skimmer.is_idle)) if skimmer else None

        def prepared() -> Iterator[Shot]:
            """What is sure to be taken from each is worked out on the decoder's side."""
            for shot in self._footage.shots(self._start, skimming):
                _ = shot.pixels.thumbnail(skimmer.thumbnail_width) if skimmer else shot.pixels.image
                yield shot

        for count, shot in enumerate(ahead.of(prepared())):
            if progress and (count % 10 == 0 or shot.passed_over):
                progress(shot.at, self.duration)
            yield shot


def watch(
    video: Video, watcher: Watcher, progress: Progress | None = None, longest_gap: float = 1.0
) -> Iterator[Sighting]:
    """What it sees in every frame. A file that is cut short gives all that it has before it raises."""

    def see(frame: Pixels, at: float) -> list[Sighting]:
        return watcher.see(frame.image, at)

    return _sightings(video.shots(progress), see, watcher.finish, video.fps, longest_gap)


def skim(
    video: Video, skimmer: Skimmer, progress: Progress | None = None, longest_gap: float = 1.0
) -> Iterator[Sighting]:
    """The same, from only the frames that are needed."""
    cv2.setNumThreads(1)  # The decoder has the other cores, and OpenCV's threads spin while they wait.
    return _sightings(video.shots(progress, skimmer), skimmer.see, skimmer.finish, video.fps, longest_gap)


def _sightings(
    shots: Iterable[Shot],
    see: Callable[[Pixels, float], list[Sighting]],
    finish: Callable[[float], list[Sighting]],
    fps: float,
    longest_gap: float,
) -> Iterator[Sighting]:
    last: float | None = None
    damaged_since: float | None = None
    try:
        for pixels, at, _, damaged, passed_over in shots:
            if last is not None and at - last > max(longest_gap, 2.5 / fps):
                yield Gap(at, f"the footage has no frame for {at - last:.1f} s")
            if not damaged:
                damaged_since = None
            elif damaged_since is None:
                damaged_since = at
            elif at - damaged_since > longest_gap:
                damaged_since = at + DAMAGE_REMINDER_SECONDS
                yield Gap(at, "the footage is damaged")
            last = at + passed_over
            yield from see(pixels, at)
    except BadInput:
        yield from finish(last or 0.0)
        raise
    yield from finish(last or 0.0)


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

    def shots(self, start: float, skimming: Skimming | None) -> Iterator[Shot]:
        began = 0.0
        for number, clip in enumerate(itertools.chain([self._first], map(self._open, self._later))):
            self.beginnings[number:] = [began]
            for (frame, damaged), at, passed_over in clip.play(start - began, skimming):
                yield Shot(clip.decoder.pixels(frame), began + at, frame.key_frame, damaged, passed_over)
            began += clip.played


class _Segments:
    """A crash leaves its last segment unclosed or empty, so each gives what it can and the rest is a hole."""

    def __init__(self, path: Path, camera: str) -> None:
        self._segments = Recorded(path).segments(camera)
        self.beginnings = [0.0]
        first = next(self.shots(0.0, None), None)
        if first is None:
            raise BadInput(f"{path}: the recording holds no footage from a {camera.replace('-', ' ')}")
        self.size = first.pixels.size
        self.duration = next(times[-1] for s in reversed(self._segments) if (times := s.times()))
        times = max((segment.times() for segment in self._segments[:3]), key=len)
        self.fps = (len(times) - 1) / (times[-1] - times[0]) if times and times[-1] > times[0] else 30.0

    def shots(self, start: float, skimming: Skimming | None) -> Iterator[Shot]:
        """A recording is never skimmed: it is there to show what the live table saw."""
        for segment in self._segments:
            if max(segment.times(), default=start) >= start:
                yield from (shot for shot in self._shots(segment) if shot.at >= start)

    @staticmethod
    def _shots(segment: Segment) -> Iterator[Shot]:
        with contextlib.suppress(BadInput):
            shots = _Files([segment.video], None).shots(0.0, None)
            for at, shot in zip(segment.times(), shots, strict=False):
                yield shot._replace(at=at)


class _Ahead:
    """Decodes in a thread of its own, so many frames ahead of whoever takes them."""

    def __init__(self, frames: int) -> None:
        self._ready: queue.Queue[Shot | Exception | None] = queue.Queue(frames)
        self._unwanted = threading.Event()

    def once_caught_up(self, is_idle: IsIdle) -> IsIdle:
        """For the thread to ask. It waits, so that the answer never turns on which thread is the quicker."""

        def ask(frames: Iterable[Pixels]) -> bool:
            self._ready.join()
            return not self._unwanted.is_set() and is_idle(frames)

        return ask

    def of(self, shots: Iterable[Shot]) -> Iterator[Shot]:
        decoder = threading.Thread(target=self._decode, args=[shots], name="decoder", daemon=True)
        decoder.start()
        try:
            while (item := self._ready.get()) is not None:
                if isinstance(item, Exception):
                    raise item
                yield item
                self._ready.task_done()
        finally:
            self._unwanted.set()
            with contextlib.suppress(ValueError):  # An interrupt may have come with none in hand.
                self._ready.task_done()
            while not self._ready.empty():
                self._ready.get()
                self._ready.task_done()
            decoder.join(timeout=5)

    def _decode(self, shots: Iterable[Shot]) -> None:
        try:
            for shot in shots:
                self._ready.put(shot)
                if self._unwanted.is_set():
                    return
            self._ready.put(None)
        except Exception as error:
            self._ready.put(error)
