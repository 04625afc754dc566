"""Cards that show no index: lying face down, or in glare. They are known by their shape."""

import cv2
import numpy as np

from assistant.readers.table_camera.change_map import Cells, ChangeMap
from assistant.readers.table_camera.scale import Scale
from assistant.readers.table_camera.tracks import ASPECT, Pose


def blank_card(change_map: ChangeMap, cells: Cells, scale: Scale) -> Pose | None:
    """The card that accounts for these cells, which are neither felt nor a card that was read."""
    thing = cv2.morphologyEx(cells.view(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    hull = cv2.convexHull(cv2.findNonZero(thing))
    (x, y), (width, height), angle = cv2.minAreaRect(hull)
    if width > height:
        width, height, angle = height, width, angle - 90
    square_cornered = cv2.contourArea(hull) > 0.86 * width * height
    if not square_cornered or np.count_nonzero(thing) < 0.6 * width * height:
        return None
    centre = (x + 0.5) * change_map.cell, (y + 0.5) * change_map.cell
    length = scale.length(centre)
    across, along = ((side + 1) * change_map.cell / length for side in (width, height))
    # Of a back on other cards, or tucked under one, only a part is left over.
    fits = 0.6 < along < 1.25 and 0.3 < across < 1.3 * ASPECT
    if not fits or (not (along > 0.8 and across > 0.55) and shows_paper(change_map, cells)):
        return None
    return Pose(centre, (angle + 90) % 180 - 90, length)


def shows_paper(change_map: ChangeMap, cells: Cells) -> bool:
    """A face is mostly white, and a back is not."""
    colours = change_map.now[cells].astype(int)
    if not len(colours):
        return False
    darkest, lightest = colours.min(axis=1), colours.max(axis=1)
    white = (darkest > 0.72 * lightest) & (lightest > 0.8 * np.percentile(lightest, 95)) & (lightest > 90)
    return bool(white.mean() > 0.5)
