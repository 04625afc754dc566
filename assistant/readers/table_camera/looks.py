"""Which parts of a frame are read, and the reading of them."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from assistant.readers.recognition import CornerIndex, Recognizer
from assistant.readers.table_camera import thresholds
from assistant.readers.table_camera.change_map import Cells, ChangeMap, filled, groups, grown, thick
from assistant.readers.table_camera.occlusion import under
from assistant.readers.table_camera.scale import Scale
from assistant.readers.table_camera.tracks import Track
from assistant.readers.video.pixels import Pixels


class Look(NamedTuple):
    cells: Cells  # What was read, and was still.
    indices: list[CornerIndex]


def places_due(
    change_map: ChangeMap, tracks: Sequence[Track], playing_field: Cells, card: float
) -> Iterator[Cells]:
    """Paper that is still, if it has changed or gone unread for a while; and unsettled cards."""
    at, still = change_map.at, change_map.still()
    unsettled = [track for track in tracks if _wants_a_look(track, at)]
    wanted, known = np.zeros_like(still), np.zeros_like(still)
    for track in tracks:
        place = under(change_map, track.pose)
        known |= place
        if any(track is other or track.may_now_be(other) for other in unsettled):
            wanted |= place
    paper = grown(change_map.paper, 3) & playing_field
    # A passing arm or shadow is still for a moment, and leaves all as it was. So only a new card is urgent.
    new = paper & _printed_paper(change_map.paper, card) & ~grown(known, 3)
    changed = change_map.changed & (change_map.read_at <= at - thresholds.LOOK_AGAIN)
    changed &= new | ((paper | known) & change_map.still(thresholds.COVERED))
    stale = new & (change_map.read_at < at - thresholds.STALE)
    stale |= paper & known & (change_map.read_at < at - 2 * thresholds.STALE)
    return groups((wanted | changed | stale) & still, thresholds.SMALLEST_READ * card, bridge=5)


def _printed_paper(paper: Cells, card: float) -> Cells:
    """Where there is more of it than on a chip, and it is not as plain as a white sleeve."""
    side = math.sqrt(card)
    printed = paper & ~thick(paper, max(3, round(thresholds.PLAIN * side)))
    return grown(printed & (filled(paper, side) > thresholds.SCRAP), 3)


def _wants_a_look(track: Track, at: float) -> bool:
    settled = (
        track.confirmed
        and track.hits > 1
        and not (track.misses or track.held)
        and (track.face_down or track.evidence.settled)
    )
    pause = thresholds.LOOK_AGAIN if track.looks > 1 else 0
    return not settled and track.looks < thresholds.EAGER_LOOKS and at - track.looked_at >= pause


class Looker:
    def __init__(self, reader: Recognizer, change_map: ChangeMap, scale: Scale) -> None:
        self._reader, self._map, self._scale = reader, change_map, scale
        self._looks = np.zeros(change_map.inside.shape, np.int64)

    def read(self, frame: Pixels, places: Sequence[Cells], tracks: Sequence[Track]) -> Look:
        """Each card that a place touches is read whole."""
        change_map, still = self._map, self._map.still()
        cells = np.logical_or.reduce(places)
        for track in tracks:
            if (cells & (place := under(change_map, track.pose))).any():
                cells = cells | place
        read = np.zeros_like(cells)
        indices: list[CornerIndex] = []
        for group in groups(cells, 1, bridge=5):
            x, y, across, down = cv2.boundingRect(group.view(np.uint8))
            read[y : y + down, x : x + across] = True
            for index in self._indices(frame, (x, y, across, down), int(self._looks[group].max())):
                is_new = all(
                    math.dist(index.position, old.position) > index.index_height / 2 for old in indices
                )
                if is_new and still[change_map.cell_of(index.position)]:
                    indices.append(index)
        self._looks[read] += 1
        change_map.mark_read(read & still)
        return Look(read & still, indices)

    def _indices(self, frame: Pixels, box: tuple[int, int, int, int], look: int) -> list[CornerIndex]:
        x, y, across, down = (round(side * self._map.cell) for side in box)
        middle = x + across / 2, y + down / 2
        margin = round(0.35 * self._scale.length(middle))
        left, top = max(0, x - margin), max(0, y - margin)
        window = frame.part(left, top, x + across + margin, y + down + margin)
        found = self._reader.indices(window, self._scale.height_to_try(middle, look))
        return [index.shifted(left, top) for index in found]
