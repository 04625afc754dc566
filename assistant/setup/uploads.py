"""A photograph or a video, as the one or two pictures that calibration needs from it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import cv2
import numpy as np

from assistant.errors import BadInput, Refused
from assistant.readers.recognition.photos import decode_photo
from assistant.readers.video.clip import USUAL_FPS, Clip, NoFrameRate, is_photograph
from assistant.readers.video.watcher import Image, Picture

LONGEST_SIDE = 3840  # Pixels. A larger photograph is shrunk.
SHORTEST_SIDE = 64
MOST_ELONGATED = 4
SECONDS_WATCHED = 30

_LOOK_SECONDS = 0.2
_PAPER_MARGIN = 50  # Levels of 255 by which paper is paler than what it lies on.
_MOVED = 24
_COST_OF_MOTION = 3


class Views(NamedTuple):
    fullest: Image
    emptiest: "Image | None" = None  # Only a video has a second view, or a frame rate.
    fps: float | None = None


def photograph(data: bytes) -> Image:
    picture = decode_photo(data)
    if (zoom := LONGEST_SIDE / max(picture.shape)) < 1:
        _check_size(picture)
        picture = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    _check_size(picture)
    return picture


def views_of(data: bytes) -> Views:
    if not data or data.startswith(b"\xff\xd8"):
        return Views(photograph(data))
    with _as_file(data) as path:
        if is_photograph(path):
            return Views(photograph(data))
        try:
            return _views_of_video(path)
        except BadInput as error:
            cause = str(error).removeprefix(f"{path}: ")
            raise Refused(f"{cause}; give a photograph or a video of the table", "not_a_picture") from None


def _check_size(picture: Image) -> None:
    height, width = picture.shape[:2]
    if min(height, width) < max(SHORTEST_SIDE, max(height, width) / MOST_ELONGATED):
        raise Refused(
            f"a picture of {width}×{height} pixels is too small or too narrow to show cards",
            "picture_too_small",
        )


@contextmanager
def _as_file(data: bytes) -> Iterator[Path]:
    """FFmpeg needs a path. Where the system allows, it is that of a file which never touches the disk."""
    if hasattr(os, "memfd_create"):
        with os.fdopen(os.memfd_create("upload"), "wb") as file:
            file.write(data)
            file.flush()
            yield Path(f"/proc/self/fd/{file.fileno()}")
    else:
        with TemporaryDirectory() as folder:
            (path := Path(folder) / "upload").write_bytes(data)
            yield path


def _views_of_video(path: Path) -> Views:
    try:
        return _best_views(Clip(path))
    except NoFrameRate:  # Nothing here turns on the times.
        return _best_views(Clip(path, fps=USUAL_FPS))._replace(fps=None)


def _best_views(clip: Clip) -> Views:
    """The frames with the most paper and the least, for choice among those in which nothing moves."""
    most, least = -np.inf, np.inf
    last: Image | None = None
    for image in _looks(iter(clip)):
        _check_size(image)
        pallor = cv2.resize(image, (320, 180), interpolation=cv2.INTER_NEAREST).min(axis=2)
        paper = np.mean(pallor > np.median(pallor) + _PAPER_MARGIN)
        motion = 0 if last is None else _COST_OF_MOTION * np.mean(cv2.absdiff(pallor, last) > _MOVED)
        if paper - motion > most:
            most, fullest = paper - motion, image
        if paper + motion < least:
            least, emptiest = paper + motion, image
        last = pallor
    return Views(fullest, emptiest, clip.fps)


def _looks(frames: Iterator[Picture]) -> Iterator[Image]:
    due = 0.0
    for image, at, *_ in takewhile(lambda frame: frame.at <= SECONDS_WATCHED, frames):
        if at >= due:
            due = at + _LOOK_SECONDS
            yield image
