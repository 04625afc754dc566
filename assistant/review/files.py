"""Replaying a file of any kind: a table log, a video, a recording, a serial capture or a photograph."""

import heapq
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from assistant.errors import BadInput
from assistant.game import Rules
from assistant.readers.serial.capture import is_capture, replay_capture
from assistant.readers.shoe_camera.camera import shoe_sightings
from assistant.readers.video.recording import Recorded, is_recording
from assistant.review.logfiles import Line, read_keys, read_log
from assistant.review.replay import Replay, unshuffled
from assistant.rulesfile import load_rules
from assistant.textfiles import is_text

if TYPE_CHECKING:
    from assistant.readers.table_camera.layout import Layout

Progress = Callable[[float, float | None], None]  # How much is done, of how much if that is known.

_LOGS = {".log", ".txt"}
_VIDEOS = {".avi", ".m4v", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg", ".mts", ".ts", ".webm", ".wmv"}
_PHOTOGRAPHS = {".bmp", ".heic", ".heif", ".jfif", ".jpe", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}

_ADVICE = "pass --layout auto, or --layout with the camera's layout file"
_GUESSED = (
    "The boxes' numbers are a guess: not every box was played, and no full row of printed spots was found."
    " Each hand is followed all the same, but check the numbers before giving stakes with --keys."
)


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
    layout: Path | Literal["auto"] | None = None
    protocol: str | None = None
    annotate: Path | None = None
    house_deck: Path | None = None
    double_sideways: bool = True
    fps: float | None = None
    save_layout: Path | None = None

    def run(self, progress: Progress = lambda done, total: None) -> Replay:
        suffix = self.file.suffix.lower()
        if self.file.is_fifo():  # Its kind is told by reading it more than once.
            raise BadInput(f"{self.file}: this is a pipe; save what it carries to a file, and replay that")
        if self.save_layout and self.layout != "auto":
            raise BadInput("--save-layout saves what --layout auto finds, so it needs that")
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
            return self._video(rules, keys, progress)
        if self.layout or self.annotate or self.fps:
            raise BadInput(f"{self.file}: this is text, and --layout, --annotate and --fps are for videos")
        replay = Replay(rules)
        if is_capture(self.file):
            replay.watch(replay_capture(self.file, self.protocol), keys)
            seen = f"The capture reports {_cards(replay.cards_seen)}."
        elif self.keys:
            raise BadInput(f"{self.file}: a table log holds its own keys; --keys is for videos and captures")
        else:
            replay.play(_counted(lines := read_log(self.file), progress))
            seen = f"The log's lines ({len(lines)}) deal no card to a hand, or take back all that they deal."
        replay.remarks += [seen] * replay.is_empty
        return replay

    def _video(self, rules: Rules, keys: list[Line], progress: Progress) -> Replay:
        from assistant.readers.table_camera.layout import Layout  # Slow to import, like the two below.
        from assistant.setup.auto.glance import shows_a_whole_table
        from assistant.setup.auto.layout import find_layout

        if self.layout and not any(key.text.lower().startswith("shuffle") for key in keys):
            rules = unshuffled(rules)
        if self.layout != "auto":
            if not self.layout and shows_a_whole_table(self.file, self.house_deck, self.fps):
                raise BadInput(f"{self.file}: this shows a whole table, so it needs its areas; {_ADVICE}")
            return self._footage(
                rules, keys, Layout.load(self.layout) if self.layout else None, not self.layout, progress
            )
        if self.save_layout and self.save_layout.exists() and self.save_layout.samefile(self.file):
            raise BadInput(f"{self.save_layout}: the layout needs a name of its own")
        layout, is_guessed = find_layout([self.file], progress, self.house_deck, self.fps)
        if self.save_layout:
            layout.save(self.save_layout)
        return self._footage(rules, keys, layout, False, progress, [_GUESSED] * is_guessed)

    def _recording(self, progress: Progress) -> Replay:
        from assistant.readers.table_camera.layout import Layout

        if self.layout == "auto":
            raise BadInput(f"{self.file}: a recording holds its own layout, so leave out --layout auto")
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
        keys = read_keys(self.keys) if self.keys else keys
        return job._footage(rules, keys, Layout.load(layout) if layout else None, with_shoe, progress)

    def _footage(
        self,
        rules: Rules,
        keys: list[Line],
        layout: "Layout | None",
        with_shoe: bool,
        progress: Progress,
        remarks: Sequence[str] = (),
    ) -> Replay:
        if self.annotate and not layout:
            raise BadInput("--annotate draws on a table camera's video, so it needs --layout")
        cameras = [shoe_sightings(self.file, progress, self.house_deck, self.fps)] if with_shoe else []
        if layout:
            from assistant.follow.table.follower import TableFollower  # Slow to import, like the two below.
            from assistant.readers.table_camera.camera import table_sightings
            from assistant.review.captions import Captions

            follower = TableFollower(with_shoe=with_shoe, double_sideways=self.double_sideways)
            replay = Replay(rules, follower, is_video=True)
            options = self.annotate, self.house_deck, self.fps
            cameras.append(
                table_sightings(self.file, layout, progress, *options, captions=Captions(replay.table))
            )
        else:
            replay = Replay(rules, is_video=True)
        replay.remarks += remarks
        try:
            replay.watch(heapq.merge(*cameras, key=lambda sighting: sighting.at), keys)
        except BadInput as error:
            raise CutShort(error, replay) from None
        if replay.is_empty:
            replay.remarks.append(self._seen(replay.cards_seen, layout))
        return replay

    def _seen(self, cards: int, layout: "Layout | None") -> str:
        """For footage with no rounds, which must not read as footage with nothing wrong."""
        from assistant.setup.auto.glance import cards_outside

        if not layout:
            seen = f"Read as a shoe camera's, the footage shows {_cards(cards)} passing."
            return seen if cards else f"{seen} If it is of a whole table, {_ADVICE}."
        seen = f"The footage shows {_cards(cards)} lying in the layout's areas"
        if self.file.is_dir() or cards:
            return f"{seen}, and no deal."
        if outside := cards_outside([self.file], layout, self.house_deck, self.fps):
            return (
                f"{seen}, but {outside} outside them. The layout may be another camera's: try --layout auto."
            )
        return f"{seen}, and none was noticed outside them. The table is idle, or the cards illegible."

    def _photograph(self, rules: Rules, keys: list[Line]) -> Replay:
        from assistant.readers.table_camera.layout import Layout
        from assistant.review.photo import photo_lines

        if self.save_layout:
            raise BadInput(f"{self.file}: this is a photograph, and --save-layout is for videos")
        layout = Layout.load(self.layout) if isinstance(self.layout, Path) else None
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


def _cards(count: int) -> str:
    return f"{count} cards" if count > 1 else "1 card" if count else "no card"


def _counted(lines: list[Line], progress: Progress) -> Iterator[Line]:
    for done, line in enumerate(lines):
        if done % 1000 == 0:
            progress(done, len(lines))
        yield line
