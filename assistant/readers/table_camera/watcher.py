"""A table camera's frames in, its sightings out. Live play and replay both go through here."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2

from assistant.readers.recognition import Recognizer
from assistant.readers.sightings import Gap, Health, Sighting
from assistant.readers.table_camera import thresholds
from assistant.readers.table_camera.health import ADVICE, CHECK_SECONDS, PATIENCE_SECONDS, Landmarks, is_dark
from assistant.readers.table_camera.layout import FELT_WIDTH, Layout
from assistant.readers.table_camera.pictures import annotated
from assistant.readers.table_camera.tracker import Tracker
from assistant.readers.table_camera.tracks import Track
from assistant.readers.video.pixels import Pixels
from assistant.readers.video.watcher import Image


class TableWatcher:
    thumbnail_width = FELT_WIDTH

    def __init__(
        self, layout: Layout, house_deck: Path | None = None, pause: float = thresholds.FOLLOW_AGAIN
    ) -> None:
        self._pause = pause
        self.longest_step = thresholds.STEP_WITH_SPOTS if layout.spots else thresholds.STEP
        self._calibrated = self._layout = layout
        self._mask = cv2.merge([layout.mask()] * 3)
        self._reader = Recognizer(house_deck=house_deck)
        self._tracker: Tracker | None = None
        self._landmarks: Landmarks | None = None
        self._checked_at = self._well_at = float("-inf")
        self._suspected = self._reported = ""

    @property
    def tracks(self) -> list[Track]:
        return self._tracker.tracks if self._tracker else []

    def see(self, frame: "Image | Pixels", at: float) -> list[Sighting]:
        frame = frame if isinstance(frame, Pixels) else Pixels(frame)
        self._fit(frame.size)
        if self._tracker is None:
            return list(self._begin(frame, at))
        self._tracker.look(frame, at)
        due = (
            at - self._checked_at >= CHECK_SECONDS
            or self._suspected
            or self._tracker.change_map.is_in_upheaval
        )
        news: list[Sighting] = list(self._check(at)) if due else []
        return news + self._tracker.follow() if self._tracker and not self._suspected else news

    def finish(self, at: float) -> list[Sighting]:
        return []

    def is_idle(self, later_frames: Iterable[Pixels]) -> bool:
        """No card lies on the table, and those frames show nothing new."""
        if (tracker := self._tracker) is None:
            return all(map(is_dark, later_frames))
        return tracker.is_empty and all(
            frame.size == self._layout.frame and not tracker.would_notice(frame) for frame in later_frames
        )

    def masked(self, frame: Image) -> Image:
        self._fit(Pixels(frame).size)
        return cv2.bitwise_and(frame, self._mask)

    def preview(self, frame: Image) -> Image:
        return annotated(self.masked(frame), self._layout, self.tracks)

    def _fit(self, size: tuple[int, int]) -> None:
        if size != self._layout.frame:
            self._layout = self._calibrated.scaled(*size)
            self._mask = cv2.merge([self._layout.mask()] * 3)
            self._tracker = None

    def _begin(self, frame: Pixels, at: float) -> Iterator[Sighting]:
        if is_dark(frame):
            yield from self._report("covered", at)
            return
        self._tracker = Tracker(self._layout, self._reader, frame, at, self._pause)
        found = self._tracker.read_first_frame()
        self._landmarks = Landmarks(self._tracker.change_map, (track.pose for track in self._tracker.tracks))
        self._well_at = at
        self._suspected = self._landmarks.problem()
        if not self._suspected:
            yield from self._report("", at)
        yield found

    def _check(self, at: float) -> Iterator[Sighting]:
        assert self._tracker and self._landmarks
        self._checked_at, self._suspected = at, self._landmarks.problem()
        if not self._suspected:
            if at - self._well_at > PATIENCE_SECONDS and self._reported:
                yield Gap(at, f"the table camera was {self._reported} for {at - self._well_at:.0f} s")
            self._well_at = at
            yield from self._report("", at)
        elif at - self._well_at > PATIENCE_SECONDS:
            yield from self._report(self._suspected, at)
            never_saw_the_table = self._suspected == "covered" and not self._tracker.has_read_a_card
            if never_saw_the_table and not self._tracker.tracks and self._has_detail():
                self._tracker = None

    def _has_detail(self) -> bool:
        """A cover shows no edges, and a table does: then it was the first frame that was covered."""
        assert self._tracker
        change_map = self._tracker.change_map
        return bool((cv2.Canny(change_map.now, 60, 120)[change_map.inside] > 0).mean() > 0.004)

    def _report(self, problem: str, at: float) -> Iterator[Health]:
        if problem != self._reported:
            self._reported = problem
            yield Health(at, "down", problem, ADVICE[problem]) if problem else Health(at, "ok")
