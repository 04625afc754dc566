"""The clock and captions that a recorder burns into its pictures.

They often lie off the felt, where pictures are blacked out so that they hold no faces. So only the strokes of
their letters are kept, in plain white, and nothing of what is behind them.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from assistant.readers.video.watcher import Image

_LOOK_AGAIN = 1.0  # Seconds.
_REMEMBERED = 5.0  # Seconds. Something pale may pass behind a line, and hide it from one look.
_CONTRAST = 70  # Levels between a stroke and what is round it.
_HEIGHTS = 6 / 720, 1 / 12  # Of a letter, in picture heights.
_LETTERS = 5  # In a row, to be text. A clock has six.

_Window = tuple[slice, slice]


class _Line(NamedTuple):
    window: _Window
    is_dark: bool
    seen_at: float


class BurnedText:
    def __init__(self) -> None:
        self._lines: list[_Line] = []
        self._looked_at = -math.inf

    def strokes(self, picture: Image, at: float) -> Image:
        """255 on the letters of each level line of text, light or dark, and 0 elsewhere."""
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        width = max(grey.shape) // 40 | 1
        if at - self._looked_at >= _LOOK_AGAIN:
            self._look(grey, width, at)
        strokes = np.zeros_like(grey)
        for window, is_dark, _ in self._lines:
            strokes[window][_marks(grey[window], width)[is_dark]] = 255
        return strokes

    def _look(self, grey: Image, width: int, at: float) -> None:
        """Light letters come first, so that their dark outlines are not taken for text too."""
        found = [
            _Line(window, bool(is_dark), at)
            for is_dark, marks in enumerate(_marks(grey, width))
            for window in _lines(marks)
        ]
        found += [line for line in self._lines if at - line.seen_at < _REMEMBERED]
        self._lines, self._looked_at, taken = [], at, np.zeros(grey.shape, bool)
        for line in sorted(found, key=lambda line: line.is_dark):
            if taken[line.window].mean() < (0.2 if line.is_dark else 0.9):
                taken[line.window] = True
                self._lines.append(line)


def _marks(grey: Image, width: int) -> tuple[Image, Image]:
    """What is much lighter than its surroundings, and what is much darker."""
    contrast = grey.astype(np.int16) - cv2.medianBlur(grey, max(3, width))
    return contrast > _CONTRAST, contrast < -_CONTRAST


def _lines(marks: Image) -> Iterator[_Window]:
    """Rows of marks of one height, on one level, and close together."""
    _, _, stats, _ = cv2.connectedComponentsWithStats(marks.view(np.uint8))
    least, most = (share * min(marks.shape) for share in _HEIGHTS)
    letters = sorted(box for box in stats[1:, :4].tolist() if least <= box[3] <= most and box[2] < 3 * box[3])
    rows: list[list[list[int]]] = []
    for letter in letters:
        row = next((row for row in rows if _follows(row[-1], letter)), None)
        if row:
            row.append(letter)
        else:
            rows.append([letter])
    for row in rows:
        if len(row) >= _LETTERS:
            (left, top, _, height), right = row[0], row[-1][0] + row[-1][2]
            yield np.s_[
                max(0, top - height // 2) : top + 3 * height // 2, max(0, left - height) : right + height
            ]


def _follows(last: list[int], letter: list[int]) -> bool:
    (left, top, width, height), (its_left, its_top, _, its_height) = last, letter
    is_level = max(abs(its_top - top), abs(its_top + its_height - top - height)) <= 0.2 * height
    return is_level and its_left - left - width < 3 * height
