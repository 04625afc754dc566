"""Follows the cards on the felt from frame to frame.

Only patches that have changed and come to rest are read. Each index found there either belongs to a card as
it already lay, or to a known card that was moved, or to a new one. A card that cannot be seen is taken to be
covered: it is gone only when bare felt shows in its place.
"""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from assistant.readers.recognition import CornerIndex, Recognizer, SeenCard, pair_indices
from assistant.readers.sightings import Sighting
from assistant.readers.table_camera.blanks import blank_card, shows_paper
from assistant.readers.table_camera.change_map import HELD_REST_SECONDS, Cells, ChangeMap, Patch, count, share
from assistant.readers.table_camera.layout import Layout, middle
from assistant.readers.table_camera.pictures import card_picture
from assistant.readers.table_camera.scale import Scale
from assistant.readers.table_camera.sightings import Found, Gone, Moved, Rested, Spot, Turned
from assistant.readers.table_camera.tracks import (
    Pose,
    Track,
    distinct,
    is_more_of,
    is_whole,
    pair_up,
    unexplained,
)
from assistant.readers.video.watcher import Image

ZOOMS = (1.0, 0.85, 1.18)  # A doubtful card is read again at each of these zooms.
DISTURBED = 0.12  # Shares of a card's place that have become bare.
VACATED = 0.28
ON_TOP, BESIDE, SPREAD = 0.5, 0.9, 1.0  # From one card's centre to another's, in card lengths.
LEAST_HAND = 0.6  # In card areas.
BLANK_SECONDS = 0.2  # A shape alone is weaker evidence than an index, so it must last longer.
LONGEST_LIFT_SECONDS = 1.5


class Tracker:
    def __init__(self, layout: Layout, reader: Recognizer, frame: Image, at: float) -> None:
        self.change_map = ChangeMap(layout, frame, at)
        self.tracks: list[Track] = []
        self.has_read_a_card = False
        self._layout, self._reader, self._scale = layout, reader, Scale(layout)
        self._mask = layout.mask()
        self._ids = itertools.count(round(at * 1000))
        self._frame, self._at = frame, at
        self._looks = 0

    def read_first_frame(self) -> Found:
        """Reads the whole of the first frame."""
        indices = self._indices(self.change_map.inside, self._layout.index_height)
        for seen in distinct(pair_indices(indices)):
            pose = Pose.of(seen)
            printed = self._layout.felt is not None and share(self.change_map.bare, self._under(pose)) > 0.5
            if seen.card and (seen.sure or is_whole(seen)) and not printed:
                if self._layout.felt is None:
                    self.change_map.assume_felt_under(self.change_map.cells_in(pose.outline(1.15)))
                self._add(pose, seen)
        return Found(self._at, tuple(self._rested(track) for track in self.tracks if track.area is not None))

    def look(self, frame: Image, at: float) -> list[Patch]:
        """Finds the patches that are worth reading. It is cheap, and changes no track."""
        self._frame, self._at = frame, at
        self.change_map.look(frame, at)
        return self.change_map.patches(self._scale.length() * (1 if self._scale.measured else 1.3))

    def follow(self, patches: Sequence[Patch]) -> list[Sighting]:
        self.change_map.follow_the_light()
        sightings = list(self._read(patches)) if patches else []
        return [*self._departures(), *sightings]

    def _read(self, patches: Sequence[Patch]) -> Iterator[Sighting]:
        change_map = self.change_map
        changed = np.logical_or.reduce([patch.cells for patch in patches])
        touched = [track for track in self.tracks if (self._under(track.pose, 1.2) & changed).any()]
        rest, showing = unexplained(self._indices_in(patches), self.tracks)
        cards = [seen for seen in distinct(pair_indices(rest)) if self._lies_in(seen, changed)]
        cards = [seen for seen in cards if not is_more_of(seen, showing)]
        moving = [seen for seen in cards if share(change_map.still(), self._under(Pose.of(seen))) < 0.93]
        cards = [seen for seen in cards if seen not in moving]
        later = [Pose.of(seen) for seen in moving if seen.sure]  # A hand is passing over these.
        explained = [*map(Pose.of, cards), *(track.pose for track in showing)]
        if held := [patch for patch in patches if self._is_held(patch, explained)]:
            # Skip patches that touch a held card: reading them would read that card too.
            places = (self._under(Pose.of(seen), 1.2) for seen in cards)
            in_hand = [place for place in places if any((patch.cells & place).any() for patch in held)]
            free = [patch for patch in patches if patch not in held]
            free = [patch for patch in free if not any((patch.cells & place).any() for place in in_hand)]
            yield from self._read(free) if free else ()
            return
        absent = [track for track in self.tracks if track not in showing]
        absent = [track for track in absent if track in touched or track.missing_since is not None]
        known = pair_up(cards, absent, any(self._vacated(track) > DISTURBED for track in absent))
        fresh = [seen for number, seen in enumerate(cards) if number not in known and self._is_new(seen)]
        poses = [*map(Pose.of, fresh), *(Pose.of(cards[number]) for number in known)]
        blanks = [pose for patch in patches if patch.loose and (pose := self._blank(patch, poses + later))]
        if (blanks or not all(seen.sure for seen in fresh)) and self._looks + 1 < len(ZOOMS):
            self._looks += 1
            return
        if any(share(change_map.still(BLANK_SECONDS), self._under(pose)) < 0.9 for pose in blanks):
            return
        self._looks = 0
        yield from self._move([(track, cards[number]) for number, track in known.items()])
        for seen in sorted(fresh, key=lambda seen: change_map.still_since(self._under(Pose.of(seen)))):
            yield from self._arrive(seen, absent)
        for pose in blanks:
            yield from self._arrive_blank(pose, absent)
        for track in absent:
            if self._vacated(track) > VACATED and track.missing_since is None:
                track.missing_since = self._at
        self._mark_read(patches, poses, later)

    def _mark_read(self, patches: Sequence[Patch], read: Sequence[Pose], later: Sequence[Pose]) -> None:
        """Something new with a hand still at it stays unread: it may be a card that shows no index."""
        change_map = self.change_map
        unsettled = change_map.newly_covered() & ~change_map.still(HELD_REST_SECONDS)
        done = np.logical_or.reduce(
            [patch.cells if patch.loose else patch.cells & ~unsettled for patch in patches]
        )
        for pose in read:
            done |= self._under(pose, 1.1) & change_map.still()
        for pose in later:
            done &= ~self._under(pose)
        change_map.mark_read(done)

    def _indices_in(self, patches: Sequence[Patch]) -> list[CornerIndex]:
        indices: list[CornerIndex] = []
        for patch in patches:
            thing = patch.cells & ~self.change_map.bare
            if count(thing) < 0.04 * self.change_map.card_cells(self._scale.length()):
                continue
            x, y = (np.argwhere(thing).mean(axis=0)[::-1] * self.change_map.cell).tolist()
            height = self._scale.index_height((x, y))
            indices += [
                index
                for index in self._indices(thing, height and height * ZOOMS[self._looks])
                if all(
                    math.dist(index.position, other.position) > index.index_height / 2 for other in indices
                )
            ]
        return indices

    def _indices(self, cells: Cells, height: float | None) -> list[CornerIndex]:
        x, y, across, down = (
            round(side * self.change_map.cell) for side in cv2.boundingRect(cells.view(np.uint8))
        )
        margin = round(0.5 * self._scale.length())
        left, top = max(0, x - margin), max(0, y - margin)
        window = np.ascontiguousarray(self._frame[top : y + down + margin, left : x + across + margin])
        return [index.shifted(left, top) for index in self._reader.indices(window, height)]

    def _lies_in(self, seen: SeenCard, changed: Cells) -> bool:
        under = self._under(Pose.of(seen))
        return share(changed, under) > 0.04 and share(self.change_map.bare, under) < 0.4

    def _is_held(self, patch: Patch, explained: Sequence[Pose]) -> bool:
        """Whether part of the patch is a hand, whose dark sleeve was taken for a shadow."""
        if share(self.change_map.still(HELD_REST_SECONDS), patch.cells) > 0.9:
            return False
        foreign = count(patch.cells & self._unclaimed(explained, 1.2))
        large = foreign > LEAST_HAND * self.change_map.card_cells(self._scale.length())
        return large and not (patch.loose and self._blank(patch, explained))

    def _unclaimed(self, poses: Iterable[Pose], scale: float = 1.0) -> Cells:
        """What lies on the felt, outside these cards."""
        cells = ~self.change_map.bare
        for pose in poses:
            cells &= ~self._under(pose, scale)
        return cells

    def _is_new(self, seen: SeenCard) -> bool:
        """One corner alone may be a pip or a half-covered index, so it must have put paper on bare felt."""
        if is_whole(seen):
            return True
        pose = Pose.of(seen)
        if any(track.has_corner_at(seen.indices[0]) for track in self.tracks):
            return False
        if any(track.guess == seen.card and track.pose.holds(seen.indices) for track in self.tracks):
            return False
        if not 0.7 < pose.length / self._scale.length(pose.centre) < 1.4:
            return False
        under = self._under(pose)
        unclaimed = self._unclaimed(track.pose for track in self.tracks)
        on_bare_felt = share(unclaimed, under) > 0.12 and share(self.change_map.bare, under) < 0.25
        turned = any(track.face_down and pose.distance(track.pose) < 0.5 for track in self.tracks)
        return (on_bare_felt or turned) and (seen.sure or shows_paper(self.change_map, under))

    def _blank(self, patch: Patch, explained: Sequence[Pose]) -> Pose | None:
        covered = patch.cells & self.change_map.newly_covered()
        for pose in explained:
            covered &= ~self._under(pose, 1.25)
        if not covered.any():
            return None
        x, y = (np.argwhere(covered).mean(axis=0)[::-1] * self.change_map.cell).tolist()
        return blank_card(self.change_map, covered, patch.cells, self._scale.length((x, y)))

    def _move(self, matches: Sequence[tuple[Track, SeenCard]]) -> Iterator[Sighting]:
        spots, later = [], list[Sighting]()
        for track, seen in matches:
            was_reported, was_sure, before = track.area is not None, track.sure, track.pose
            self._update(track, Pose.of(seen), seen)
            if not was_reported and track.area is not None:
                later.append(self._rested(track))
            elif was_reported and (
                track.pose.distance(before) > 0.03 or not track.pose.is_nudge_from(before)
            ):
                spots.append((track.id, self._spot(track)))
            if was_reported and track.sure and not was_sure:
                later.append(Turned(self._at, track.id, track.card, self._picture(track)))
        if spots:
            yield Moved(self._at, tuple(spots))
        yield from later

    def _arrive(self, seen: SeenCard, absent: Sequence[Track]) -> Iterator[Sighting]:
        pose = Pose.of(seen)
        if back := self._back_replaced_by(pose, absent):
            self._update(back, pose, seen)
            if back.area is not None:
                yield Turned(self._at, back.id, back.card, self._picture(back))
        elif (track := self._add(pose, seen)).area is not None:
            self.has_read_a_card = True
            yield self._rested(track)

    def _arrive_blank(self, pose: Pose, absent: Sequence[Track]) -> Iterator[Sighting]:
        blanks = [track for track in absent if not track.corners and self._vacated(track) > DISTURBED]
        face_down = not shows_paper(self.change_map, self._under(pose, 0.8))
        if blanks and blanks[0].face_down == face_down:
            self._update(blanks[0], pose, None)
        elif (track := self._add(pose, None)).area is not None:
            track.face_down = face_down
            yield self._rested(track)

    def _back_replaced_by(self, pose: Pose, absent: Sequence[Track]) -> Track | None:
        for track in absent:
            lifted = self._vacated(track) > VACATED and pose.distance(track.pose) < 2
            if track.face_down and (lifted or pose.distance(track.pose) < 0.3):
                return track
        return None

    def _departures(self) -> Iterator[Gone]:
        """A card that was lifted may be about to come down close by, so it is gone once the hand has left."""
        gone = []
        for track in self.tracks:
            if track.missing_since is None:
                continue
            nearby = count(self.change_map.changed & self._under(track.pose, 2.2))
            quiet = nearby < 0.2 * self.change_map.card_cells(track.pose.length)
            if quiet or self._at - track.missing_since > LONGEST_LIFT_SECONDS:
                track.missing_since = None
                if self._vacated(track) > VACATED:
                    gone.append(track)
                elif not quiet:
                    track.missing_since = self._at
        self.tracks = [track for track in self.tracks if track not in gone]
        if ids := tuple(track.id for track in gone if track.area is not None):
            yield Gone(self._at, ids)

    def _add(self, pose: Pose, seen: SeenCard | None) -> Track:
        track = Track(next(self._ids), pose, None)
        self._update(track, pose, seen)
        self.tracks.append(track)
        return track

    def _update(self, track: Track, pose: Pose, seen: SeenCard | None) -> None:
        if seen:
            self._scale.learn(seen)
            track.corners, track.face_down = _both_ends(seen), False
            if not track.sure:
                track.guess, track.sure = seen.card, seen.sure and seen.card is not None
        area = self._area_of(pose, track)
        track.pose, track.area, track.missing_since = pose, track.area if area is None else area, None
        track.bare_at_rest = share(self.change_map.bare, self._under(pose, 0.9))

    def _area_of(self, pose: Pose, track: Track) -> int | None:
        """The area that holds its centre; but split hands spread, and long hands grow, over their edges."""
        if track.area is not None and pose.distance(track.pose) < SPREAD:
            return track.area
        area = self._layout.area_at(pose.centre)
        others = [other for other in self.tracks if other is not track and other.area is not None]
        nearest = min(others, key=lambda other: pose.distance(other.pose), default=None)
        if nearest and pose.distance(nearest.pose) < (BESIDE if area is None else ON_TOP):
            return nearest.area
        return area

    def _under(self, pose: Pose, scale: float = 1.0) -> Cells:
        return self.change_map.cells_in(pose.outline(scale))

    def _vacated(self, track: Track) -> float:
        return share(self.change_map.bare, self._under(track.pose, 0.9)) - track.bare_at_rest

    def _spot(self, track: Track) -> Spot:
        assert track.area is not None
        return spot_of(
            replace(track.pose, length=self._scale.length(track.pose.centre)), track.area, self._layout
        )

    def _picture(self, track: Track) -> bytes | None:
        backs = [other.pose for other in self.tracks if other.face_down]
        return None if track.face_down else card_picture(self._frame, self._mask, track.pose, backs)

    def _rested(self, track: Track) -> Rested:
        spot, picture = self._spot(track), self._picture(track)
        return Rested(
            self._at, track.id, spot, track.card, track.guess, track.face_down, picture, track.rank_is_sure
        )


def spot_of(pose: Pose, area: int, layout: Layout) -> Spot:
    right_x, right_y = layout.rightward(area)
    x, y = (np.subtract(pose.centre, middle(layout.areas[area])) / pose.length).tolist()
    return Spot(area, x * right_x + y * right_y, y * right_x - x * right_y, pose.angle)


def _both_ends(seen: SeenCard) -> tuple[CornerIndex, ...]:
    if is_whole(seen):
        return seen.indices
    x, y = seen.centre
    far_ends = (
        replace(
            index, position=(2 * x - index.position[0], 2 * y - index.position[1]), angle=index.angle + 180
        )
        for index in seen.indices
    )
    return (*seen.indices, *far_ends)
