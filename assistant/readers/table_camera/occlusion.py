"""What else lies on the felt in one frame, and so where the view is clear."""

from collections.abc import Sequence
from functools import cached_property, lru_cache, reduce
from itertools import permutations, starmap
from operator import or_

import cv2
import numpy as np

from assistant.readers.table_camera import thresholds
from assistant.readers.table_camera.change_map import Cells, ChangeMap, count, groups, grown, share, thick
from assistant.readers.table_camera.tracks import Pose, Track


@lru_cache(maxsize=256)
def under(change_map: ChangeMap, pose: Pose, scale: float = 1.0) -> Cells:
    """Shared between callers, so never change it in place."""
    return change_map.cells_in(pose.outline(scale))


class Occlusion:
    def __init__(self, change_map: ChangeMap, tracks: Sequence[Track], card_length: float) -> None:
        self._map, self._tracks = change_map, tracks
        self._card = change_map.card_cells(card_length)

    @cached_property
    def cards(self) -> Cells:
        cells = np.zeros_like(self._map.inside)
        for track in self._tracks:
            cells |= under(self._map, track.pose, 1.12)
        return cells

    @cached_property
    def foreign(self) -> Cells:
        """Neither felt nor a known card: arms, chips, and cards that are yet to be read."""
        return thick(~(self._map.bare | self.cards), 2)

    @cached_property
    def arms(self) -> Cells:
        """An arm gives itself away by being large, or by reaching the edge of the felt."""
        arms = np.zeros_like(self.foreign)
        for cells in groups(self.foreign | self._over_cards(), thresholds.ARM / 2 * self._card):
            is_an_arm = count(cells) > thresholds.ARM * self._card or (cells & self._map.rim).any()
            if is_an_arm and count(cells & self.foreign) > thresholds.ARM / 4 * self._card:
                arms |= cells
        return arms

    def _over_cards(self) -> Cells:
        """Skin or a sleeve, which is too broad to be their print."""
        over = thick(self.cards & ~(self._map.bare | self._map.paper), 5)
        for track in (track for track in self._tracks if track.face_down):
            over &= ~under(self._map, track.pose, 1.12)
        return over

    def _wrist_at(self, pose: Pose) -> Cells:
        """Of the hand on a card by the rim, no more shows than what joins the two."""
        wrist = np.zeros_like(self.foreign)
        for cells in groups(~self._map.bare, thresholds.FINGERS * self._card):
            if (cells & self._map.rim).any() and (cells & under(self._map, pose, 0.5)).any():
                wrist |= cells & self.foreign
        return wrist

    def is_touched(self, pose: Pose) -> bool:
        return count(self.arms & under(self._map, pose, 1.5)) > thresholds.FINGERS * self._card

    def is_held(self, track: Track) -> bool:
        """Whether fingers came to rest with the card, and have not moved since."""
        fingers = self.arms | self._wrist_at(track.pose)
        moved_at = self._map.moved_at[fingers & under(self._map, track.pose, 1.5)]
        came_with_it = np.count_nonzero(moved_at > track.arrival.latest - 0.6)
        moved_on = np.count_nonzero(moved_at > track.arrival.latest)
        return bool(came_with_it > thresholds.FINGERS * self._card and moved_on < 0.3 * came_with_it)

    def is_verified(self, area: Cells, tracks: Sequence[Track]) -> bool:
        """A card that is yet to be read would show as stray paper, unless a hand lies over the others."""
        if not all(map(_is_sure, tracks)) or any(starmap(Track.may_now_be, permutations(tracks, 2))):
            return False
        cards = np.zeros_like(area)
        for track in tracks:
            cards |= under(self._map, track.pose)
        if count(cards & self._unread) > thresholds.SMALLEST_READ * self._card:
            return False
        newest = max(tracks, key=lambda track: track.arrival.latest, default=None)
        if newest and not newest.is_plainly_read and self._may_be_under_another(newest):
            return False
        beside = grown(cards, 7) & self._joined_to(cards) if tracks and self._stray_paper else cards
        return not any(
            (cells & beside).any()
            or ((cells & area).any() and count(cells) > 3 * thresholds.STRAY_PAPER * self._card)
            for cells in self._stray_paper
        )

    def _may_be_under_another(self, track: Track) -> bool:
        """Fingers are on it, or there is paper round it where felt showed when it was last seen whole."""
        fresh = self._map.paper & (self._map.bare_at >= max(track.whole_at, track.laid_at))
        fresh = thick(fresh & ~self.arms & under(self._map, track.pose, 1.7), 2)
        return self.is_touched(track.pose) or count(fresh) > thresholds.STRAY_PAPER * self._card

    def _joined_to(self, cards: Cells) -> Cells:
        """With no felt between, as there is before a stake of white chips."""
        pieces = groups(thick(~self._map.bare, 2), thresholds.FINGERS * self._card)
        return reduce(or_, (cells for cells in pieces if (cells & cards).any()), cards)

    def is_unobstructed(self, area: Cells, tracks: Sequence[Track]) -> bool:
        """With cards in the area, only the room beside them counts: a hand may rest at its far end."""
        if not tracks:
            return share(self.arms, area) < 0.02
        beside = (under(self._map, track.pose, 2.2) & self.arms for track in tracks)
        return all(count(cells) < 4 * thresholds.FINGERS * self._card for cells in beside)

    @cached_property
    def _unread(self) -> Cells:
        return self._map.changed | ~self._map.still()

    @cached_property
    def _stray_paper(self) -> list[Cells]:
        stray = thick(self._map.paper & self.foreign & ~self.arms, 2)
        return [cells for cells in groups(stray, thresholds.STRAY_PAPER * self._card) if not _is_round(cells)]


def _is_sure(track: Track) -> bool:
    seen_enough = track.face_down or (track.is_named and track.is_legible and track.hits > 1)
    in_place = not (track.misses or track.held) and track.vacated_since is None
    return track.confirmed and seen_enough and in_place


def _is_round(cells: Cells) -> bool:
    """As a stack of white chips is."""
    _, radius = cv2.minEnclosingCircle(cv2.findNonZero(cells.view(np.uint8)))
    return bool(count(cells) > 0.72 * np.pi * radius**2)
