"""A camera's own process: frames in, sightings out. It lives no longer than the pipe from its table."""

import os
import queue
import signal
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import IO

import cv2
import numpy as np

from assistant.errors import BadInput
from assistant.readers.sightings import Gap, Health, Sighting
from assistant.readers.video.feed import Feed
from assistant.readers.video.files import jpeg
from assistant.readers.video.messages import (
    CameraConfig,
    Heartbeat,
    Snapshot,
    SnapshotWanted,
    pipe_to_parent,
    received,
    send,
)
from assistant.readers.video.recorder import Recorder
from assistant.readers.video.watcher import Frame, Image

HEARTBEAT_SECONDS = 0.25
SILENT_SECONDS = 2.0
FROZEN_SECONDS = 4.0  # Longer than the wait between key frames, in which a still scene repeats exactly.
STUCK_SECONDS = 12.0  # Longer than every timeout that OpenCV was given.
SHUTDOWN_SECONDS = 3.0
SLOWEST_FPS = 8.0
LATE_SECONDS, CAUGHT_UP_SECONDS = 2.0, 0.5

HEALTHY = Health(0.0, "ok")


class CameraLoop:
    """Shows each frame to the watcher, and keeps the table told of the camera's health."""

    def __init__(self, config: CameraConfig, pipe: IO[bytes]) -> None:
        self._config, self._pipe = config, pipe
        self._watcher = config.factory() if config.factory else None
        self._feed = Feed(config)
        self._recorder = config.recording and Recorder(config.recording, config.name)
        self._image: Image | None = None
        self._recent: deque[float] = deque(maxlen=60)
        self._last_frame_at = config.last_frame_at
        self._changed_at = self._arrived_at = self._heartbeat_at = 0.0
        self._late = False
        self._failure: Health | None = None
        self._watchers_health = HEALTHY
        self._told: Health | None = None

    def run(self, requests: "queue.SimpleQueue[object]") -> None:
        try:
            while True:
                self._take_next()
                self._report()
                while not requests.empty():
                    if not isinstance(request := requests.get(), SnapshotWanted):
                        return
                    send(self._pipe, Snapshot(request.raw, self._snapshot(request.raw)))
        finally:
            if self._recorder:
                self._recorder.close()

    def _take_next(self) -> None:
        try:
            item = self._feed.items.get(timeout=0.1)
        except queue.Empty:
            return
        if isinstance(item, Frame):
            self._see(item)
            return
        if self._watcher and self._recent and self._config.source.kind == "file":
            self._tell(self._watcher.finish(self._recent[-1]))
        self._failure = Health(0.0, "down", item.problem, str(item))
        self._recent.clear()
        if item.problem != "ended":
            self._image = None

    def _see(self, frame: Frame) -> None:
        image, at = frame
        blind = 0.0 if self._last_frame_at is None else at - self._last_frame_at
        if self._image is None or not np.array_equal(image[::7, ::7], self._image[::7, ::7]):
            if self._frozen() and self._config.source.kind != "file":
                blind = at - self._changed_at
            self._changed_at = at
        restarted = self._last_frame_at is not None and self._last_frame_at == self._config.last_frame_at
        if blind > self._config.longest_gap or restarted:
            self._tell([Gap(at, f"the camera was blind for {blind:.1f} s")])
        self._image, self._last_frame_at, self._failure = image, at, None
        self._recent.append(at)
        if self._watcher:
            self._tell(self._watcher.see(image, at))
            if self._recorder:
                self._recorder.add(Frame(self._watcher.masked(image), at))
        self._arrived_at = time.monotonic()
        self._late = self._arrived_at - at > (CAUGHT_UP_SECONDS if self._late else LATE_SECONDS)

    def _tell(self, sightings: list[Sighting]) -> None:
        if sightings:
            self._heartbeat()  # First, so that a process that replaces this one never repeats them.
        for sighting in sightings:
            if isinstance(sighting, Health):
                self._watchers_health = replace(sighting, at=0.0)
            else:
                send(self._pipe, sighting)

    def _report(self) -> None:
        now = time.monotonic()
        if now - self._heartbeat_at > HEARTBEAT_SECONDS and now - self._feed.last_active < STUCK_SECONDS:
            self._heartbeat()
        health = self._health(now)
        if health and health != self._told:
            self._heartbeat()
            self._told = health
            send(self._pipe, replace(health, at=now))

    def _heartbeat(self) -> None:
        size = None if self._image is None else (self._image.shape[1], self._image.shape[0])
        send(
            self._pipe,
            Heartbeat(self._fps(), size, self._feed.origin, self._feed.duration, self._last_frame_at),
        )
        self._heartbeat_at = time.monotonic()

    def _health(self, now: float) -> Health | None:
        """The worst thing that is wrong, or None while the source is first being opened."""
        source = self._config.source
        if self._failure or self._image is None:
            return self._failure
        if now - self._arrived_at > SILENT_SECONDS and self._feed.items.empty():
            return Health(0.0, "down", "frozen", f"{source} is connected but sends no pictures")
        if self._frozen():
            return Health(0.0, "warning", "frozen", f"{source} keeps sending the very same picture")
        if self._watchers_health.state != "ok":
            return self._watchers_health
        if self._recorder and self._recorder.problem:
            return Health(0.0, "warning", "recording", self._recorder.problem)
        if 0 < self._fps() < SLOWEST_FPS:
            advice = "give it more light, a smaller picture or a less busy computer"
            return Health(0.0, "warning", "slow", f"{source} is read at under {SLOWEST_FPS:g} fps; {advice}")
        if self._late:
            advice = "wait for each card to show before pressing a key"
            return Health(0.0, "warning", "slow", f"{source} is read late on this busy computer; {advice}")
        return HEALTHY

    def _frozen(self) -> bool:
        """A real sensor has noise. A looped clip may have none."""
        same_for = self._recent[-1] - self._changed_at if self._recent else 0.0
        return same_for > FROZEN_SECONDS and not self._config.loop

    def _fps(self) -> float:
        span = self._recent[-1] - self._recent[0] if len(self._recent) >= 10 else 0.0
        return (len(self._recent) - 1) / span if span else 0.0

    def _snapshot(self, raw: bool) -> bytes | None:
        if self._image is None:
            return None
        return jpeg(self._image, 95) if raw or not self._watcher else jpeg(self._watcher.preview(self._image))


def _listen(messages: Iterator[object], requests: "queue.SimpleQueue[object]") -> None:
    for message in messages:
        requests.put(message)
    requests.put(None)
    time.sleep(SHUTDOWN_SECONDS)  # For the recorder to close its segment.
    os._exit(0)


def main() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):  # They reach the whole group; the table decides.
        signal.signal(number, signal.SIG_IGN)
    cv2.setNumThreads(1)
    pipe = pipe_to_parent()
    messages = received(sys.stdin.buffer)
    config = next(messages, None)
    requests: queue.SimpleQueue[object] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(messages, requests), daemon=True).start()
    try:
        if isinstance(config, CameraConfig):
            CameraLoop(config, pipe).run(requests)
    except BadInput as error:
        print(error, file=sys.stderr, flush=True)
    except Exception:
        traceback.print_exc()  # The table shows the last line.
    os._exit(0)  # The feed may be inside OpenCV, where an orderly exit would wait or abort.
