"""Whether the dealer has put anything down by a spot, told from the picture alone.

The finder may miss a stack, above all one that overlaps a card. So its silence is no proof that none came.
"""

import math

import numpy as np

from assistant.readers.table_camera import thresholds
from assistant.readers.table_camera.change_map import groups, grown, thick
from assistant.readers.table_camera.spots.patch import HALF_A_CHIP, Hands, Patch


class Deposits:
    def __init__(self, patch: Patch) -> None:
        self._patch, self._within_reach = patch, patch.cells_near(patch.spot.centre, patch.reach)
        self._at_rest = patch.levels  # Each cell as it last showed, with nothing moving there.
        self._at_rest_at, self._dealer_at = np.full((2, *self._within_reach.shape), -math.inf)

    def look(self, hands: Hands, at: float) -> bool:
        """True once for each thing that has come to rest where the dealer's hand has just been."""
        patch, levels = self._patch, self._patch.levels
        self._dealer_at[hands.dealers] = at
        shows = patch.still(thresholds.STACKS_REST) & ~hands.cover & self._within_reach
        new = shows & ~patch.bare & (np.abs(levels - self._at_rest).max(axis=2) > thresholds.CHANGE)
        # A hand uncovers a chip bit by bit, so a smaller change is kept until it grows.
        known, was_put_down = shows & ~new, False
        for thing in groups(thick(new, 2), HALF_A_CHIP) if new.any() else ():
            known |= thing
            was_put_down |= bool(self._dealer_at[grown(thing, 7)].max() > self._at_rest_at[thing].min())
        self._at_rest[known], self._at_rest_at[known] = levels[known], at
        return was_put_down
