"""Writes one camera's footage into a recording, in a thread, so that a slow disk costs no card."""

import contextlib
import os
import queue
import re
import shutil
import threading
from pathlib import Path

import cv2

from assistant.readers.video.feed import backlog
from assistant.readers.video.recording import Recording
from assistant.readers.video.watcher import Frame

SEGMENT_SECONDS = 30.0
SEGMENTS_IN_QUOTA = 16  # A segment also ends at this share of the quota, which small quotas need.
LEFT_FOR_THE_JOURNAL = 500 << 20
RETRY_SECONDS = 5.0


class Recorder:
    def __init__(self, recording: Recording, camera: str) -> None:
        self.problem = ""
        self._recording, self._camera = recording, camera
        self._frames: queue.Queue[Frame | None] = queue.Queue(2)
        self._segment: _OpenSegment | None = None
        self._segment_bytes = min(recording.quota_bytes // SEGMENTS_IN_QUOTA, 64 << 20)
        self._written = self._segment_bytes
        self._thread = threading.Thread(target=self._run, name="recorder", daemon=True)
        self._thread.start()

    def add(self, frame: Frame) -> None:
        self._frames.maxsize = backlog(frame.image)
        with contextlib.suppress(queue.Full):  # Its time is missing too, so a replay sees the hole.
            self._frames.put_nowait(frame)

    def close(self) -> None:
        self._frames.put(None)
        self._thread.join()

    def _run(self) -> None:
        retry_at = 0.0
        while (frame := self._frames.get()) is not None:
            if frame.at < retry_at:
                continue
            try:
                self._write(frame)
                self.problem = ""
            except OSError as error:
                self.problem = f"nothing is being recorded: {error}"
                retry_at = frame.at + RETRY_SECONDS
                self._end_segment()
        self._end_segment()

    def _write(self, frame: Frame) -> None:
        if self._segment and not self._segment.takes(frame, self._segment_bytes):
            self._end_segment()
        if self._segment is None:
            if self._written >= self._segment_bytes:  # Measuring a large recording takes a while.
                self._recording.make_room(4 * self._segment_bytes)  # Two for each camera.
                self._written = 0
            if shutil.disk_usage(self._recording.take).free < LEFT_FOR_THE_JOURNAL:
                raise OSError("the disk is nearly full, and the rest is left for the journal")
            self._segment = _OpenSegment(self._recording.next_segment(self._camera), frame)
        self._segment.write(frame, frame.at - self._recording.origin)

    def _end_segment(self) -> None:
        segment, self._segment = self._segment, None
        if segment:
            with contextlib.suppress(OSError):  # The next segment meets the same fault, and reports it.
                self._written += segment.close()


class _OpenSegment:
    """AVI, which can be read up to its last whole frame. An unclosed MP4 cannot be read at all."""

    def __init__(self, path: Path, first: Frame) -> None:
        self._path, self._began, self._shape = path, first.at, first.image.shape
        self._times = path.with_suffix(".times").open("w", buffering=1)
        # FFmpeg holds back 256 kB of a plain file, which may be a whole segment; its tee holds back nothing.
        address = "tee:" + re.sub(r"[\\'|]", r"\\\g<0>", str(path))
        codec, size = cv2.VideoWriter.fourcc(*"mp4v"), (self._shape[1], self._shape[0])
        self._video = cv2.VideoWriter(address, cv2.CAP_FFMPEG, codec, 30, size)
        if not self._video.isOpened():
            self._times.close()
            raise OSError(f"{path} cannot be written")

    def takes(self, frame: Frame, most_bytes: int) -> bool:
        young = frame.at - self._began < SEGMENT_SECONDS
        return young and frame.image.shape == self._shape and self._path.stat().st_size < most_bytes

    def write(self, frame: Frame, seconds: float) -> None:
        self._times.write(f"{max(seconds, 0):.3f}\n")
        self._video.write(frame.image)

    def close(self) -> int:
        """Gives its size."""
        self._video.release()
        with self._times, self._path.open("ab") as video:
            os.fsync(video.fileno())
            os.fsync(self._times.fileno())
            return video.tell()
