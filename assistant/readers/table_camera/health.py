"""Notices that a table camera has been covered or moved. The camera's process notices a frozen one."""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from assistant.readers.table_camera.change_map import Cells, ChangeMap, share
from assistant.readers.table_camera.layout import FELT_WIDTH
from assistant.readers.table_camera.tracks import Pose
from assistant.readers.video.pixels import Pixels
from assistant.readers.video.watcher import Image

CHECK_SECONDS = 0.5
PATIENCE_SECONDS = 2.0  # A dealer leaning over the table is no fault.
DARK = 14

ADVICE = {
    "covered": "the table camera cannot see the felt; uncover it, or turn the lights on",
    "moved": "the table camera has been moved; put it back, or calibrate it again",
}

_SECTORS = 8, 5
_EDGE = 24.0


class Landmarks:
    """The edges of the empty table: its print, and its rim. They all shift only if the camera does."""

    def __init__(self, change_map: ChangeMap, cards: Iterable[Pose]) -> None:
        self._change_map = change_map
        self._slopes = _slopes(change_map.empty)
        usable = cv2.erode(change_map.inside.view(np.uint8), np.ones((5, 5), np.uint8)).view(bool)
        for pose in cards:
            usable &= ~change_map.cells_in(pose.outline(1.6))
        self._edges = usable & (np.abs(self._slopes) > _EDGE)
        rows, columns = np.indices(usable.shape)
        across, down = _SECTORS
        self._sector = rows * down // usable.shape[0] * across + columns * across // usable.shape[1]

    def problem(self) -> str:
        """What seems wrong in the frame that the change map last looked at, if anything."""
        change_map = self._change_map
        if share(change_map.bare, change_map.inside) < 0.35:
            return "covered"
        kept = self._edges & (_slopes(change_map.now) * self._slopes > 0.4 * self._slopes**2)
        # Edges that run the way the camera went stay where they were, so each direction is judged alone.
        return "moved" if any(map(self._shifted, self._edges, kept)) else ""

    def _shifted(self, edges: Cells, kept: Cells) -> bool:
        before, now = (
            np.bincount(self._sector[each], minlength=math.prod(_SECTORS)) for each in (edges, kept)
        )
        marked = before >= 12
        return bool((marked & (now < 0.5 * before)).sum() >= max(3, 0.7 * marked.sum()))


def is_dark(frame: Pixels) -> bool:
    return bool(np.percentile(frame.thumbnail(FELT_WIDTH).max(axis=2), 90) < DARK)


def _slopes(small: Image) -> Image:
    grey = cv2.GaussianBlur(cv2.cvtColor(small.astype(np.float32), cv2.COLOR_BGR2GRAY), (3, 3), 0)
    return np.stack([cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1)])
