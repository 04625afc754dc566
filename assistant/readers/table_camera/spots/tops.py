"""Whether a stack's top chip has been exchanged, which is all that shows of a chip added or taken."""

from typing import NamedTuple

import numpy as np

from assistant.readers.table_camera import thresholds
from assistant.readers.table_camera.change_map import ChangeMap
from assistant.readers.table_camera.layout import Point
from assistant.readers.table_camera.spots.patch import Patch
from assistant.readers.video.watcher import Image


class Top(NamedTuple):
    at: Point
    colours: Image
    light: Image  # Of each colour, against that in which the felt was learnt.

    def is_like(self, other: "Top") -> bool:
        """A change of light is never undone exactly, so across one the colours must differ by more."""
        relit = np.abs(np.log(self.light / other.light)).max() > thresholds.SAME_LIGHT
        mine, others = (np.log(top.colours / top.light + 25) for top in (self, other))
        return bool(np.abs(mine - others).max() < thresholds.OTHER_CHIP * (2 if relit else 1))


def top_at(point: Point, patch: Patch, change_map: ChangeMap) -> Top | None:
    """None while the edge of a shadow lies near it."""
    (row, column), reach = change_map.cell_of(point), round(2 * patch.chip_radius / change_map.cell)
    around = np.s_[max(0, row - reach) : row + reach + 1, max(0, column - reach) : column + reach + 1]
    bare = change_map.bare[around] & change_map.inside[around]
    shades = change_map.now[around][bare].sum(axis=1) / (change_map.empty[around][bare].sum(axis=1) + 1)
    if len(shades) < 2 * reach:
        return None
    darkest, usual, lightest = np.percentile(shades, [15, 50, 85])
    even = lightest < thresholds.EVEN_LIGHT * darkest
    return Top(point, patch.colours(point), usual / change_map.gains) if even else None
