"""Writing footage again, with what was recognised drawn on it."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import cv2

from assistant.readers.sightings import Sighting
from assistant.readers.table_camera.burned_text import BurnedText
from assistant.readers.table_camera.layout import Layout
from assistant.readers.table_camera.pictures import captioned
from assistant.readers.table_camera.watcher import TableWatcher
from assistant.readers.video.pixels import Pixels
from assistant.readers.video.watcher import Image


class FilmedWatcher(TableWatcher):
    """`captions` gives the lines to write at each area."""

    def __init__(
        self,
        layout: Layout,
        house_deck: Path | None,
        film: cv2.VideoWriter,
        captions: Callable[[], Mapping[int, Sequence[str]]],
    ) -> None:
        super().__init__(layout, house_deck)
        self._film, self._captions, self._text = film, captions, BurnedText()

    def see(self, frame: "Image | Pixels", at: float) -> list[Sighting]:
        sightings = super().see(frame, at)
        image = frame.image if isinstance(frame, Pixels) else frame
        picture = self.preview(image)
        size = picture.shape[1::-1]
        strokes = self._text.strokes(cv2.resize(image, size), at)
        picture[strokes > cv2.resize(self._mask, size, interpolation=cv2.INTER_NEAREST)[..., 0]] = 255
        self._film.write(captioned(picture, self._layout, self._captions()))
        return sightings
