"""The reviews on disk, within their quota and their retention time."""

import logging
import re
import secrets
import shutil
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from assistant.atomic import write_atomically
from assistant.config import Config
from assistant.errors import BadInput
from assistant.review.queue.review import Review, Source, Trouble

log = logging.getLogger(__name__)

MAX_BYTES = 20 * 10**9
MAX_FILES = 200
DISK_RESERVE = 10**9  # Left free for the tables' journals.
_DAY = 24 * 3600


class NoSuchReview(Exception):
    pass


class ReviewFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.settings = path / "review.json"
        self.layout = path / "layout.toml"
        self.frame = path / "frame.jpg"
        self.journal = path / "rounds" / "journal.sqlite"
        self.clips = path / "clips"

    def files(self, review: Review) -> list[Path]:
        return [self.path / source.path for source in review.sources]

    def received(self, review: Review) -> list[int]:
        return [file.stat().st_size if file.exists() else 0 for file in self.files(review)]


class Store:
    def __init__(self, config: Config) -> None:
        self.root = config.data.absolute() / "reviews"
        self.lock = threading.RLock()
        self._settings = config.reviews
        self._reviews: dict[str, Review] = {}
        for path in self.root.glob("*/review.json"):
            try:
                self._reviews[path.parent.name] = Review.model_validate_json(path.read_bytes())
            except (OSError, ValidationError):
                log.warning(
                    "%s is damaged, or of a later version, so its review is left out and never expires", path
                )

    def folder(self, id: str) -> ReviewFolder:
        return ReviewFolder(self.root / id)

    def get(self, id: str) -> Review:
        if (review := self._reviews.get(id)) is None:
            raise NoSuchReview("there is no such review")
        return review

    def all(self) -> list[Review]:
        """Oldest first."""
        return sorted(self._reviews.values(), key=lambda review: review.created)

    def add(self, sources: Sequence[Source], **settings: Any) -> Review:
        review = Review(id=secrets.token_hex(8), created=time.time(), sources=list(sources), **settings)
        with self.lock:
            self.folder(review.id).path.mkdir(parents=True)
            return self._save(review)

    def update(self, id: str, **changes: Any) -> Review:
        with self.lock:
            return self._save(self.get(id).model_copy(update=changes))

    def remove(self, id: str) -> None:
        with self.lock:
            self.folder(self.get(id).id).settings.unlink(missing_ok=True)
            del self._reviews[id]
        shutil.rmtree(self.folder(id).path, ignore_errors=True)

    def _save(self, review: Review) -> Review:
        try:
            write_atomically(self.folder(review.id).settings, review.model_dump_json().encode())
        except OSError as error:
            raise Trouble("disk", f"the review cannot be saved: {error.strerror}") from None
        self._reviews[review.id] = review
        return review

    # Uploads

    def expect_upload(self, files: Sequence[tuple[str, int]], **settings: Any) -> Review:
        """Takes each file's name and size, and keeps room for them."""
        if (total := sum(size for _, size in files)) > MAX_BYTES:
            raise Trouble("too_big", f"{_gigabytes(total)} is over the limit of {_gigabytes(MAX_BYTES)}")
        # FFmpeg knows a bare stream partly by its ending. The rest of a name is the user's, so is not used.
        endings = ("".join(re.findall(r"\.[a-z0-9]{1,5}\Z", name.lower())) for name, _ in files)
        sources = [
            Source(name=name, path=Path(f"footage-{number}{ending}"), size=size)
            for number, ((name, size), ending) in enumerate(zip(files, endings, strict=True), 1)
        ]
        with self.lock:
            self.root.mkdir(exist_ok=True)
            self.check_disk(total + self._awaited())
            if (over := self._make_room(total)) > 0:
                quota = _gigabytes(self._settings.quota_gb * 1e9)
                raise Trouble("quota", f"this would go {_gigabytes(over)} over the reviews' quota of {quota}")
            return self.add(sources, state="uploading", **settings)

    def receive(self, id: str, number: int, offset: int, piece: bytes) -> None:
        """A piece that is sent again changes nothing."""
        review, folder = self.get(id), self.folder(id)
        if review.state != "uploading" or number >= len(review.sources):
            raise BadInput("this review awaits no such file")
        if offset > folder.received(review)[number] or offset + len(piece) > review.sources[number].size:
            raise BadInput("this piece does not follow what has been received")
        self.check_disk(len(piece))
        try:
            (path := folder.files(review)[number]).touch()
            with path.open("r+b") as file:
                file.seek(offset)
                file.write(piece)
        except OSError as error:
            raise Trouble("disk", f"the upload cannot be saved: {error.strerror}") from None

    def check_disk(self, size: int) -> None:
        if size >= (room := max(0, shutil.disk_usage(self.root).free - DISK_RESERVE)):
            raise Trouble("disk", f"the disk has room for {_gigabytes(room)}, not for {_gigabytes(size)}")

    def _awaited(self) -> int:
        return sum(
            sum(source.size for source in review.sources) - sum(self.folder(review.id).received(review))
            for review in self.all()
            if review.state == "uploading"
        )

    # Retention

    def expired(self) -> list[str]:
        """An upload that was never finished lasts a day."""
        return [
            review.id
            for review in self.all()
            if time.time() - review.created
            > _DAY * (1 if review.state == "uploading" else self._settings.days)
        ]

    def trim_clips(self) -> None:
        self._make_room(0)

    def _make_room(self, size: int) -> float:
        """Clips can be cut again, so the oldest go if that makes room. Gives the bytes still lacking."""
        over = _size_of(self.root) + self._awaited() + size - self._settings.quota_gb * 1e9
        if over <= 0:
            return over
        clips = sorted(self.root.glob("*/clips/*"), key=lambda clip: clip.stat().st_mtime)
        if size and over > sum(map(_size_of, clips)):
            return over
        while over > 0 and clips:
            over -= _size_of(clips[0])
            shutil.rmtree(clips.pop(0), ignore_errors=True)
        return over


def _size_of(folder: Path) -> int:
    size = 0
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):  # A draft may have been renamed since.
            size += path.stat().st_size
    return size


def _gigabytes(size: float) -> str:
    return f"{size / 1e9:.3g} GB"
