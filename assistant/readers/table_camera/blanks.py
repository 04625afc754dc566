"""Cards that show no index: lying face down, or in glare. They are known by their shape."""

import cv2
import numpy as np

from assistant.readers.table_camera.change_map import Cells, ChangeMap
from assistant.readers.table_camera.tracks import ASPECT, Pose


def blank_card(change_map: ChangeMap, cells: Cells, length: float) -> Pose | None:
    """The card that accounts for these cells, which are neither felt nor a card that was read."""
    thing = cv2.morphologyEx(cells.view(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    hull = cv2.convexHull(cv2.findNonZero(thing))
    (x, y), (width, height), angle = cv2.minAreaRect(hull)
    if width > height:
        width, height, angle = height, width, angle - 90
    side = length / change_map.cell
    # Of a back on other cards, or tucked under one, only a part is left over.
    least = (0.8, 0.55) if shows_paper(change_map, cells) else (0.6, 0.3)
    sized = least[0] * side < height + 1 < 1.25 * side and least[1] * side < width + 1 < 1.3 * ASPECT * side
    square_cornered = cv2.contourArea(hull) > 0.86 * width * height
    if not sized or not square_cornered or np.count_nonzero(thing) < 0.6 * width * height:
        return None
    return Pose(((x + 0.5) * change_map.cell, (y + 0.5) * change_map.cell), (angle + 90) % 180 - 90, length)


def shows_paper(change_map: ChangeMap, cells: Cells) -> bool:
    """A face is mostly white, and a back is not."""
    colours = change_map.now[cells].astype(int)
    if not len(colours):
        return False
    darkest, lightest = colours.min(axis=1), colours.max(axis=1)
    white = (darkest > 0.72 * lightest) & (lightest > 0.8 * np.percentile(lightest, 95)) & (lightest > 90)
    return bool(white.mean() > 0.5)
