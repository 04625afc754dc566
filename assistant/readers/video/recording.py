"""A recording on disk: a folder of takes, one for each run of the table.

    20270301-201502-417/take.json                   the format's version, when it began, the settings
                        layout.toml                 if there is a table camera
                        house-deck.npz              if the reader had learnt one
                        keys.txt                    a keys file, timed from the start of the take
                        shoe-camera-000000.avi      a segment of footage
                        shoe-camera-000000.times    when each of its frames was taken

Footage and keys show hidden cards, so the folders are their owner's alone and no page serves them.
"""

import contextlib
import json
import logging
import math
import shutil
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from assistant.errors import BadInput
from assistant.textfiles import read_text

VERSION = 1
SHOE_CAMERA = "shoe-camera"
TABLE_CAMERA = "table-camera"
MAX_KEYS_BYTES = 64 << 20
MANIFEST = "take.json"
LAYOUT = "layout.toml"
HOUSE_DECK = "house-deck.npz"

log = logging.getLogger(__name__)


class Recording:
    """The take being made. Both cameras' processes get a copy, and write their own segments into it."""

    def __init__(
        self,
        folder: Path,
        quota_bytes: int,
        layout: Path | None = None,
        rules: str | None = None,
        house_deck: Path | None = None,
        double_sideways: bool = True,
    ) -> None:
        began = datetime.now(UTC)
        self.origin = time.monotonic()
        self.quota_bytes = quota_bytes
        self.take = folder.absolute() / f"{began:%Y%m%d-%H%M%S}-{began.microsecond // 1000:03}"
        settings = {"rules": rules, "double_sideways": double_sideways}
        manifest = {"version": VERSION, "began": began.isoformat(), **settings}
        try:
            self.take.mkdir(mode=0o700, parents=True)
            for name, file in {LAYOUT: layout, HOUSE_DECK: house_deck}.items():
                if file:
                    shutil.copyfile(file, self.take / name)
            (self.take / "take.part").write_text(json.dumps(manifest), encoding="utf-8")
            (self.take / "take.part").replace(self.take / MANIFEST)
        except OSError as error:  # The table plays on, and its cameras report that they cannot record.
            log.warning("cannot record in %s: %s", folder, error.strerror)

    def key(self, line: str, at: float) -> None:
        """Keeps an input that no camera made. `at` is on the monotonic clock."""
        try:
            with (self.take / "keys.txt").open("a", encoding="utf-8") as keys:
                keys.writelines(f"{max(at - self.origin, 0):.3f} {part}\n" for part in line.splitlines())
        except OSError as error:
            log.warning("cannot record a key in %s: %s", self.take, error.strerror)

    def next_segment(self, camera: str) -> Path:
        earlier = _videos(self.take, camera)
        return self.take / f"{camera}-{_number(earlier[-1]) + 1 if earlier else 0:06}.avi"

    def make_room(self, wanted: int) -> None:
        """Deletes the oldest footage until `wanted` more bytes fit the quota."""
        takes = _takes(self.take.parent)
        files = {file: _stat(file) for take in takes for file in take.glob("*")}
        excess = sum(size for _, size in files.values()) + wanted - self.quota_bytes
        being_written = [v for camera in (SHOE_CAMERA, TABLE_CAMERA) for v in _videos(self.take, camera)[-1:]]
        for take in takes:
            for video in sorted(set(take.glob("*.avi")) - set(being_written), key=_stat):
                if excess <= 0:
                    return
                for file in (video, video.with_suffix(".times")):
                    excess -= _stat(file)[1]
                    file.unlink(missing_ok=True)
            if excess > 0 and take != self.take:
                excess -= sum(_stat(file)[1] for file in take.glob("*"))
                shutil.rmtree(take, ignore_errors=True)


@dataclass(frozen=True, slots=True)
class Segment:
    video: Path
    offset: float  # Of its take, into the recording.

    def times(self) -> list[float]:
        times = []
        with contextlib.suppress(BadInput, ValueError):  # What a crash tore off is a hole in the footage.
            for line in _whole_lines(self.video.with_suffix(".times")):
                times.append(self.offset + _seconds(line))
        return times


class Recorded:
    """A take, or a folder of takes played one after the other. Times are seconds into the whole."""

    def __init__(self, path: Path) -> None:
        takes = [path] if (path / MANIFEST).is_file() else _takes(path)
        if not takes:
            raise BadInput(f"{path}: this folder holds no recording")
        layouts = [take / LAYOUT for take in takes]
        settings = [_settings(take) for take in takes]
        if len(set(settings)) > 1 or len({read_text(file) if file.exists() else "" for file in layouts}) > 1:
            raise BadInput(
                f"{path}: the rules or the layout changed between takes; replay one, such as {takes[-1]}"
            )
        self.rules, self.double_sideways = settings[0]
        self.house_deck = takes[-1] / HOUSE_DECK if (takes[-1] / HOUSE_DECK).exists() else None
        self.layout = layouts[0] if layouts[0].exists() else None
        self.cameras = {name for name in (SHOE_CAMERA, TABLE_CAMERA) if any(_videos(t, name) for t in takes)}
        self._offsets: dict[Path, float] = {}
        offset = 0.0
        for take in takes:
            self._offsets[take] = offset
            offset += _length(take) + 2  # Long enough a hole to be reported as a gap.

    def segments(self, camera: str) -> list[Segment]:
        return [Segment(v, offset) for take, offset in self._offsets.items() for v in _videos(take, camera)]

    def keys(self) -> list[tuple[float, str]]:
        """Timed table-log lines, less those whose footage the quota has taken."""
        return [
            (offset + at, line)
            for take, offset in self._offsets.items()
            for start in [_start(take)]
            for at, line in _keys(take)
            if at >= start
        ]


def is_recording(path: Path) -> bool:
    return (path / MANIFEST).is_file() or bool(_takes(path))


def _takes(folder: Path) -> list[Path]:
    return sorted(manifest.parent for manifest in folder.glob(f"*/{MANIFEST}"))


def _videos(take: Path, camera: str) -> list[Path]:
    return sorted(take.glob(f"{camera}-{'[0-9]' * 6}.avi"))


def _number(video: Path) -> int:
    return int(video.stem[-6:])


def _stat(file: Path) -> tuple[float, int]:
    """When it was written, and its size. The other camera may have just deleted it."""
    try:
        status = file.stat()
    except FileNotFoundError:
        return 0.0, 0
    return status.st_mtime, status.st_size


def _settings(take: Path) -> tuple[str | None, bool]:
    """The rules, and whether a card laid sideways was a double."""
    text = read_text(take / MANIFEST)
    try:
        manifest = json.loads(text)
        newer, rules = manifest["version"] > VERSION, manifest["rules"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise BadInput(f"{take / MANIFEST}: the file is damaged") from None
    if newer:
        raise BadInput(f"{take}: this was recorded by a later version of dealer-assistant")
    return None if rules is None else str(rules), bool(manifest.get("double_sideways", True))


def _whole_lines(path: Path) -> list[str]:
    *lines, torn = read_text(path, MAX_KEYS_BYTES).split("\n")
    if torn.strip():  # Half of `bet 1 100` would be another bet.
        log.warning("%s, line %d: left out, since it has no line ending and may be cut", path, len(lines) + 1)
    return lines


def _seconds(text: str) -> float:
    if not 0 <= (seconds := float(text)) < math.inf:
        raise ValueError(text)
    return seconds


def _keys(take: Path) -> list[tuple[float, str]]:
    path, keys = take / "keys.txt", []
    for number, text in enumerate(_whole_lines(path) if path.exists() else [], 1):
        if words := text.partition("#")[0].split():
            try:
                keys.append((_seconds(words[0]), " ".join(words[1:])))
            except ValueError:
                raise BadInput("a key must start with its time in seconds").within(path, number) from None
    return sorted(keys, key=lambda key: key[0])


def _start(take: Path) -> float:
    firsts = [video for camera in (SHOE_CAMERA, TABLE_CAMERA) for video in _videos(take, camera)[:1]]
    return max((at for v in firsts if _number(v) for at in Segment(v, 0).times()[:1]), default=0.0)


def _length(take: Path) -> float:
    lasts = [video for camera in (SHOE_CAMERA, TABLE_CAMERA) for video in _videos(take, camera)[-2:]]
    return max([0.0, *(at for v in lasts for at in Segment(v, 0).times()), *(at for at, _ in _keys(take))])
