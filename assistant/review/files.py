"""Replaying a file of any kind: a table log, a video, a recording, a serial capture or a photograph."""

import heapq
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from assistant.errors import BadInput
from assistant.game import Rules
from assistant.readers.serial.capture import is_capture, replay_capture
from assistant.readers.shoe_camera.camera import shoe_sightings
from assistant.readers.video.recording import Recorded, is_recording
from assistant.review.logfiles import Line, read_keys, read_log
from assistant.review.replay import Replay
from assistant.rulesfile import load_rules
from assistant.textfiles import is_text

Progress = Callable[[float, float | None], None]  # How much is done, of how much if that is known.

_LOGS = {".log", ".txt"}
_VIDEOS = {".avi", ".m4v", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg", ".mts", ".ts", ".webm", ".wmv"}
_PHOTOGRAPHS = {".bmp", ".heic", ".heif", ".jfif", ".jpe", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}


class CutShort(BadInput):
    """The footage broke off. `replay` holds the rounds that came before."""

    def __init__(self, cause: BadInput, replay: Replay) -> None:
        super().__init__(str(cause))
        self.replay = replay


@dataclass(frozen=True, slots=True)
class ReplayJob:
    file: Path
    rules: str | None = None
    keys: Path | None = None
    layout: Path | None = None
    protocol: str | None = None
    annotate: Path | None = None
    house_deck: Path | None = None
    double_sideways: bool = True
    fps: float | None = None

    def run(self, progress: Progress = lambda done, total: None) -> Replay:
        suffix = self.file.suffix.lower()
        if self.file.is_fifo():  # Its kind is told by reading it more than once.
            raise BadInput(f"{self.file}: this is a pipe; save what it carries to a file, and replay that")
        if is_recording(self.file):
            return self._recording(progress)
        rules = load_rules(self.rules or "montmartre")
        keys = read_keys(self.keys) if self.keys else []
        if suffix in _PHOTOGRAPHS:
            return self._photograph(rules, keys)
        if suffix in _VIDEOS or not (is_text(self.file) or suffix in _LOGS):
            from assistant.readers.video.clip import is_photograph  # Slow to import.

            if suffix not in _VIDEOS and is_photograph(self.file):
                return self._photograph(rules, keys)
            return self._footage(rules, keys, self.layout, self.layout is None, progress)
        if self.layout or self.annotate or self.fps:
            raise BadInput(f"{self.file}: this is text, and --layout, --annotate and --fps are for videos")
        replay = Replay(rules)
        if is_capture(self.file):
            replay.watch(replay_capture(self.file, self.protocol), keys)
        elif self.keys:
            raise BadInput(f"{self.file}: a table log holds its own keys; --keys is for videos and captures")
        else:
            replay.play(_counted(read_log(self.file), progress))
        return replay

    def _recording(self, progress: Progress) -> Replay:
        recorded = Recorded(self.file)
        if self.rules or not recorded.rules:
            rules = load_rules(self.rules or "montmartre")
        else:
            rules = Rules.from_dict(json.loads(recorded.rules))
        keys = [Line(self.file, number, text, at) for number, (at, text) in enumerate(recorded.keys(), 1)]
        layout = (self.layout or recorded.layout) if "table-camera" in recorded.cameras else None
        with_shoe = "shoe-camera" in recorded.cameras
        job = replace(
            self,
            house_deck=self.house_deck or recorded.house_deck,
            double_sideways=self.double_sideways and recorded.double_sideways,
        )
        return job._footage(rules, read_keys(self.keys) if self.keys else keys, layout, with_shoe, progress)

    def _footage(
        self, rules: Rules, keys: list[Line], layout: Path | None, with_shoe: bool, progress: Progress
    ) -> Replay:
        if self.annotate and not layout:
            raise BadInput("--annotate draws on a table camera's video, so it needs --layout")
        cameras = [shoe_sightings(self.file, progress, self.house_deck, self.fps)] if with_shoe else []
        follower = None
        if layout:
            from assistant.follow.table.follower import TableFollower  # Slow to import, like the two below.
            from assistant.readers.table_camera.camera import table_sightings
            from assistant.readers.table_camera.layout import Layout

            follower = TableFollower(with_shoe=with_shoe, double_sideways=self.double_sideways)
            areas = Layout.load(layout)
            cameras.append(
                table_sightings(self.file, areas, progress, self.annotate, self.house_deck, self.fps)
            )
        replay = Replay(rules, follower, is_video=True)
        try:
            replay.watch(heapq.merge(*cameras, key=lambda sighting: sighting.at), keys)
        except BadInput as error:
            raise CutShort(error, replay) from None
        return replay

    def _photograph(self, rules: Rules, keys: list[Line]) -> Replay:
        from assistant.readers.table_camera.layout import Layout
        from assistant.review.photo import photo_lines

        layout = Layout.load(self.layout) if self.layout else None
        texts = photo_lines(
            self.file,
            layout,
            self.house_deck,
            hole_card=rules.hole_card,
            double_sideways=self.double_sideways,
        )
        replay = Replay(rules)
        replay.play([*keys, *(Line(self.file, number, text) for number, text in enumerate(texts, 1))])
        return replay


def _counted(lines: list[Line], progress: Progress) -> Iterator[Line]:
    for done, line in enumerate(lines):
        if done % 1000 == 0:
            progress(done, len(lines))
        yield line
