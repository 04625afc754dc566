"""A recorder's exports, in a folder that supervisors pick from or in one that is watched."""

import json
import logging
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import islice, pairwise
from pathlib import Path
from zoneinfo import ZoneInfo

from assistant.atomic import write_atomically
from assistant.config import ReviewSettings, WatchedFolder
from assistant.review.queue.review import Hole, Source

log = logging.getLogger(__name__)

ENDINGS = (
    ".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".ts", ".mts", ".h264", ".264", ".h265", ".265", ".hevc"
)  # fmt: skip
MOST_FILES = 20_000  # That are looked at, in a folder and those within it.

_NAMES_SLACK = 1.5  # Seconds. A name has only whole ones.
_STAMP = re.compile(r"(?<!\d)(20\d\d)\D?(\d\d)\D?(\d\d)\D{0,2}(\d\d)\D?(\d\d)\D?(\d\d)(?!\d)")


def exports_in(folder: Path) -> Iterator[Source]:
    """Each is named by its place in the folder. Hidden files are copies still under way."""
    for path in islice(folder.rglob("*"), MOST_FILES):
        place = path.relative_to(folder)
        is_hidden = any(part.startswith(".") for part in place.parts)
        if path.suffix.lower() in ENDINGS and not is_hidden and str(place).isprintable():
            with suppress(OSError):  # The recorder may have just removed it.
                if path.is_file():
                    status = path.stat()
                    yield Source(
                        name=place.as_posix(),
                        path=path.absolute(),
                        size=status.st_size,
                        modified=status.st_mtime_ns,
                    )


def in_order(name: str) -> list[tuple[str, int]]:
    """To sort by, so that `part2` comes before `part10`."""
    return [(text, int(digits or 0)) for text, digits in re.findall(r"(\D*)(\d*)", name.lower())]


def start_in_name(name: str, zone: ZoneInfo) -> float | None:
    """Recorders name an export by its first frame, as in `ch01_20260314223000.mp4`."""
    for found in _STAMP.finditer(name):
        year, month, day, hour, minute, second = map(int, found.groups())
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute, second, tzinfo=zone).timestamp()
    return None


def holes_between(names: Sequence[str], lengths: Sequence[float | None], zone: ZoneInfo) -> Iterator[Hole]:
    """As far as the files state their lengths."""
    second = 0.0
    for (name, next_name), length in zip(pairwise(names), lengths, strict=False):
        if not length:
            return
        second += length
        began, next_began = start_in_name(name, zone), start_in_name(next_name, zone)
        if began and next_began and (missing := next_began - began - length) > _NAMES_SLACK:
            yield Hole(second=second, missing=missing, before=next_name)


class Watcher:
    """Takes each file once, when it has stopped growing. It remembers which, so a deleted review stays so."""

    def __init__(
        self, settings: ReviewSettings, memory: Path, take: Callable[[Source, WatchedFolder], None]
    ) -> None:
        self._settings, self._memory, self._take = settings, memory, take
        self._last_seen: set[str] = set()
        self._taken: dict[str, float] = {}  # When each was.
        try:
            self._taken = {str(key): float(at) for key, at in json.loads(memory.read_bytes()).items()}
        except FileNotFoundError:
            pass
        except (ValueError, TypeError, AttributeError):
            log.warning("%s is damaged, so watched files may be reviewed again", memory)

    def look(self) -> None:
        oldest = time.time() - self._settings.days * 24 * 3600
        before, self._last_seen = self._last_seen, set()
        for watched in self._settings.watched:
            for source in sorted(exports_in(watched.folder), key=lambda source: source.modified or 0):
                self._last_seen.add(key := f"{source.path} {source.size} {source.modified}")
                is_recent = (source.modified or 0) / 1e9 > oldest
                if key in before and key not in self._taken and source.size and is_recent:
                    self._take(source, watched)
                    self._taken = {key: at for key, at in self._taken.items() if at > oldest} | {
                        key: time.time()
                    }
                    write_atomically(self._memory, json.dumps(self._taken).encode())
