"""The footage of a review, as a child process is given it."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.errors import BadInput
from assistant.review.queue.review import ProblemCode, Source, Trouble

if TYPE_CHECKING:
    from assistant.readers.video.files import Video


@dataclass(frozen=True)
class Footage:
    folder: Path
    sources: list[Source]
    fps: float | None

    @property
    def paths(self) -> list[Path]:
        return [self.folder / source.path for source in self.sources]

    def check(self) -> None:
        """A recorder may have written over its file, and evidence must come from the one that was hashed."""
        for source, path in zip(self.sources, self.paths, strict=True):
            try:
                status = path.stat()
            except OSError as error:
                raise Trouble("changed", f"{source.name}: {error.strerror}") from None
            if status.st_size != source.size or source.modified not in (None, status.st_mtime_ns):
                raise Trouble("changed", f"{source.name}: the file has changed since it was chosen")

    def open(self, start: float = 0.0) -> "Video":
        # These bring in FFmpeg and OpenCV, which the serving process need not hold in memory.
        from assistant.readers.video.clip import NoFrameRate
        from assistant.readers.video.files import Video

        self.check()
        try:
            return Video(self.paths, fps=self.fps, start=start)
        except BadInput as error:
            raise self.trouble(
                "no_frame_rate" if isinstance(error, NoFrameRate) else "not_video", error
            ) from None

    def digests(self) -> list[str]:
        self.check()
        digests = []
        for path in self.paths:
            with path.open("rb") as file:
                digests.append(hashlib.file_digest(file, "sha256").hexdigest())
        return digests

    def trouble(self, code: ProblemCode, error: Exception) -> Trouble:
        """Names the files as the supervisor knows them."""
        detail = str(error)
        for source, path in zip(self.sources, self.paths, strict=True):
            detail = detail.replace(f"{path}:", f"{source.name}:")
        return Trouble(code, detail)
