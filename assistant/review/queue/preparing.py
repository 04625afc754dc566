"""In a child process: checks that the files are video, takes a frame, and finds the areas."""

from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from assistant.atomic import write_atomically
from assistant.errors import BadInput
from assistant.review.queue.child import Tell
from assistant.review.queue.footage import Footage

_FRAME_AT = 25.0  # Seconds, by when a busy table has cards on it.


class Probed(NamedTuple):
    frame: tuple[int, int]
    duration: float | None
    lengths: list[float | None]  # Of each file.


class Numbered(NamedTuple):
    by_guess: bool


@dataclass(frozen=True)
class PreparingJob:
    footage: Footage
    camera: Path | None  # A saved layout.
    house_deck: Path | None
    frame: Path
    layout: Path

    def __call__(self, tell: Tell) -> None:
        # These bring in the recogniser, which the serving process need not hold in memory.
        from assistant.readers.table_camera.layout import Layout
        from assistant.readers.video.clip import Clip
        from assistant.readers.video.files import jpeg
        from assistant.setup.auto.layout import find_layout

        video = self.footage.open()
        for start in (min(_FRAME_AT, (video.duration or 2 * _FRAME_AT) / 2), 0):
            with suppress(BadInput, StopIteration):
                write_atomically(self.frame, jpeg(next(self.footage.open(start).pictures()).image))
                break
        lengths = []
        for path in self.footage.paths:
            with closing(Clip(path, fps=self.footage.fps)) as clip:
                lengths.append(clip.duration)
        tell(Probed(video.size, video.duration, lengths))
        try:
            if self.camera:
                layout = Layout.load(self.camera)
            else:
                found = find_layout(self.footage.paths, None, self.house_deck, self.footage.fps)
                layout = found.layout
                tell(Numbered(found.numbers_are_guessed))
        except BadInput as error:
            raise self.footage.trouble("no_areas", error) from None
        layout.scaled(*video.size).save(self.layout)
