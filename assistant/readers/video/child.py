"""A camera's own process: frames in, sightings out. It lives no longer than the pipe from its table."""

import os
import queue
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from dataclasses import replace
from typing import IO

import cv2

from assistant.errors import BadInput
from assistant.readers.sightings import Gap, Health, SeenUpTo, Sighting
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
from assistant.readers.video.vitals import Vitals
from assistant.readers.video.watcher import Frame, Image, NoPicture, Picture

HEARTBEAT_SECONDS = 0.25
STUCK_SECONDS = 20.0  # Longer than all the timeouts of opening a stream.
SHUTDOWN_SECONDS = 3.0

HEALTHY = Health(0.0, "ok")


class CameraLoop:
    """Shows each frame to the watcher, and keeps the table told of the camera's health."""

    def __init__(self, config: CameraConfig, pipe: IO[bytes]) -> None:
        self._config, self._pipe = config, pipe
        self._watcher = config.factory() if config.factory else None
        self._feed = Feed(config)
        self._recorder = config.recording and Recorder(config.recording, config.name)
        self._vitals = Vitals(config)
        self._image: Image | None = None
        self._last_frame_at = config.last_frame_at
        self._heartbeat_at = 0.0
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
        match item:
            case Picture():
                self._see(item)
            case Gap():
                self._tell([item])
            case NoPicture():
                self._fail(item)

    def _fail(self, reason: NoPicture) -> None:
        if self._watcher and self._image is not None and self._config.source.kind == "file":
            self._tell(self._watcher.finish(self._last_frame_at or 0.0))
        self._failure = Health(0.0, "down", reason.problem, str(reason))
        self._vitals = Vitals(self._config)
        if reason.problem != "ended":
            self._image = None

    def _see(self, picture: Picture) -> None:
        config, last = self._config, self._last_frame_at
        image, at = picture.image, picture.at if last is None else max(picture.at, last)
        frozen_for = self._vitals.note(picture, time.monotonic())
        blind = max(0.0 if last is None else at - last, 0.0 if config.source.kind == "file" else frozen_for)
        restarted = last is not None and last == config.last_frame_at
        if blind > config.longest_gap or restarted:
            self._tell([Gap(at, f"the camera was blind for {blind:.1f} s")])
        self._image, self._last_frame_at = image, at
        if self._feed.is_steady:
            self._failure = None
        self._report()  # First, since it says how far this picture can be trusted.
        if self._watcher:
            self._tell(self._watcher.see(image, at))
            if not self._failure:  # Keys do not wait for a camera that is down.
                feed = self._feed
                doubts = feed.delay_has_grown, feed.unseen_delay, feed.excess_delay
                send(self._pipe, SeenUpTo(at, config.delay, *doubts, feed.lateness))
            if self._recorder:
                self._recorder.add(Frame(self._watcher.masked(image), at))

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
        feed, size = self._feed, None if self._image is None else (self._image.shape[1], self._image.shape[0])
        send(self._pipe, Heartbeat(self._vitals.fps, size, feed.origin, feed.duration, self._last_frame_at))
        self._heartbeat_at = time.monotonic()

    def _health(self, now: float) -> Health | None:
        """The worst thing that is wrong, or None while the source is first being opened."""
        if self._failure or self._image is None:
            return self._failure
        return max(
            self._troubles(now), key=lambda health: (health.state == "down", health.lossy), default=HEALTHY
        )

    def _troubles(self, now: float) -> Iterator[Health]:
        source = self._config.source
        if self._feed.items.empty() and (silence := self._vitals.silence(now)):
            yield silence
        if self._watchers_health.state != "ok":
            yield self._watchers_health
        if self._feed.times_are_unsure:
            yield Health(0.0, "warning", "delayed", f"the delay of {source} is being checked", lossy=True)
        if self._feed.delay_has_grown:
            advice = "check the network, or lower the camera's bit rate"
            yield Health(0.0, "warning", "delayed", f"the delay of {source} has grown; {advice}")
        elif cause := self._why_delay_is_unknown():
            yield Health(0.0, "warning", "delayed", f"{cause}; measure it on the set-up page")
        yield from self._vitals.troubles()
        if self._recorder and self._recorder.problem:
            yield Health(0.0, "warning", "recording", self._recorder.problem)
        if refused := " and ".join(self._feed.refused):
            advice = "`v4l2-ctl --list-ctrls` shows what it takes"
            yield Health(0.0, "warning", "settings", f"{source} did not take its {refused}; {advice}")

    def _why_delay_is_unknown(self) -> str | None:
        source = self._config.source
        if not self._feed.unseen_delay:
            return f"the delay of {source} has shrunk" if self._feed.excess_delay else None
        if self._config.settings.delay is not None:
            return f"{source} was opened again, and its delay cannot be checked"
        return f"the delay of {source} is not known" if self._watcher else None  # A preview needs none.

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
    os._exit(0)  # The feed may be inside a library, where an orderly exit would wait or abort.
