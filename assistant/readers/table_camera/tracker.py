"""Keeps an estimate of what lies on the felt.

Each frame, the places that are due are read. Every index found goes to the track that it fits best, as
evidence of that card's face; the rest start tentative tracks, which further looks confirm or drop. A card
that cannot be seen is taken to be covered: it is lost only when bare felt, or another card, shows in its
place. Nothing here is final, so what one frame gets wrong a later one puts right.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

import numpy as np

from assistant.cards import Card
from assistant.readers.recognition import CornerIndex, Recognizer, SeenCard, pair_indices
from assistant.readers.sightings import Sighting
from assistant.readers.table_camera import thresholds
from assistant.readers.table_camera.blanks import blank_card, shows_paper
from assistant.readers.table_camera.change_map import Cells, ChangeMap, filled, groups, grown, share, thick
from assistant.readers.table_camera.layout import Layout, middle
from assistant.readers.table_camera.looks import Look, Looker, places_due
from assistant.readers.table_camera.occlusion import Occlusion, under
from assistant.readers.table_camera.pictures import card_picture
from assistant.readers.table_camera.scale import Scale
from assistant.readers.table_camera.sightings import Arrival, FeltSeen, LyingCard, Spot
from assistant.readers.table_camera.spots.watcher import watch_spots
from assistant.readers.table_camera.tracks import Pose, Track, assign, is_whole
from assistant.readers.video.pixels import Pixels


class Tracker:
    def __init__(self, layout: Layout, reader: Recognizer, frame: Pixels, at: float, pause: float) -> None:
        self.change_map = change_map = ChangeMap(layout, frame, at)
        self.tracks: list[Track] = []
        self._vanished: list[Track] = []  # Lost, though no felt has shown in their place.
        self.has_read_a_card = False
        self._layout, self._scale = layout, Scale(layout)
        self._looker = Looker(reader, change_map, self._scale)
        self._mask = layout.mask()
        self._areas = {area: change_map.cells_in(np.array(polygon)) for area, polygon in layout.areas.items()}
        reach = 1 + 2 * round(0.6 * self._scale.length() / change_map.cell)
        self._playing_field = grown(np.logical_or.reduce(list(self._areas.values())), reach)
        self._spots = watch_spots(layout, change_map, self._scale)
        self._ids = itertools.count(round(at * 1000))
        self._frame, self._at, self._followed_at = frame, at, at
        self._reported = FeltSeen(at, ())
        self._last_card_at = self._spots_at = at
        self._pause = pause

    def read_first_frame(self) -> FeltSeen:
        """What lies there is cards, unless the layout knows it for print."""
        for seen in pair_indices(self._looker.read(self._frame, [self.change_map.inside], []).indices):
            pose = Pose.of(seen)
            if self._layout.felt is None and seen.card and (seen.sure or is_whole(seen)):
                self.change_map.assume_felt_under(self._under(pose, 1.15))
            if track := self._start(seen):
                track.held = False
        self._confirm()
        self._reported = replace(self._estimate(self._occlusion()), first=True)
        return self._reported

    def look(self, frame: Pixels, at: float) -> None:
        """It is cheap, and changes no track."""
        self._frame, self._at = frame, at
        self.change_map.look(frame, at)

    @property
    def is_empty(self) -> bool:
        """Of faces that were dealt, and for long enough that the sweep was told."""
        return self._at - self._last_card_at >= thresholds.SWEPT

    def would_notice(self, frame: Pixels) -> bool:
        """Whether that frame shows anything fresh as large as a card, or by a spot as large as a chip."""
        change_map, length = self.change_map, self._scale.length()
        fresh = change_map.differences(frame) | ~change_map.still(thresholds.FRESH)
        card, chip = (
            filled(fresh, side * length / change_map.cell) > thresholds.SOLID
            for side in thresholds.NOTICEABLE
        )
        spots = (
            self._under(Pose(spot.centre, 0, 3 * (spot.radius + length / 2)))
            for spot in self._layout.spots.values()
        )
        return bool(card.any()) or any((chip & near).any() for near in spots)

    def follow(self) -> list[Sighting]:
        change_map, at = self.change_map, self._at
        unsettled = any(
            track.held or track.hits < 2 if track.corners else not track.confirmed for track in self.tracks
        )
        quiet = at - change_map.last_motion > thresholds.BLANK + 2 * thresholds.LOOK_AGAIN and not unsettled
        hurried = any(track.corners and track.looks < 2 and not track.card for track in self.tracks)
        pause = thresholds.REPEAT_REPORT if quiet else 0 if hurried else self._pause
        if at - self._followed_at < pause:
            if not quiet and at - self._spots_at >= thresholds.FOLLOW_AGAIN:  # A hand at a stack is quick.
                self._look_at_spots()
            return []
        self._followed_at = at
        card = change_map.card_cells(self._scale.length())
        if places := list(places_due(change_map, self.tracks, self._playing_field, card)):
            self._take(self._looker.read(self._frame, places, self.tracks))
        for lost in [track for track in self.tracks if self._is_lost(track)]:
            self.tracks.remove(lost)
            if lost.confirmed:  # It may have taken the readings of a card beside it.
                change_map.mark_stale(self._under(lost.pose, 1.5))
                self._vanished.append(lost)
        self._vanished = [track for track in self._vanished if not self._has_bared_felt(track)]
        occlusion = self._occlusion()
        if self._find_blanks(occlusion):
            occlusion = self._occlusion()
        for track in self.tracks:
            # Fingers that move on may take the card with them, so it must be seen again where they left it.
            track.held = track.held and (track.seen_at < at or occlusion.is_held(track))
        self._confirm()
        self.tracks = [track for track in self.tracks if track.corners or not self._has_become_a_face(track)]
        if any(track.corners and not track.arrival.before_the_camera for track in self.tracks):
            self._last_card_at = at
        stacks = (self._under(pose) for spot in self._spots for pose in spot.poses)
        change_map.learn_the_felt(reduce(or_, stacks, occlusion.cards))
        self._look_at_spots()
        estimate = self._estimate(occlusion)
        same = replace(self._reported, at=at, first=False) == estimate
        if same and at - self._reported.at < thresholds.REPEAT_REPORT:
            return []
        self._reported = estimate
        return [estimate]

    def _look_at_spots(self) -> None:
        self._spots_at = self._at
        if due := [spot for spot in self._spots if spot.is_due]:
            cards = reduce(or_, (self._under(track.pose, 0.85) for track in self.tracks), self.change_map.rim)
            for spot in due:
                spot.look(self._frame, cards, self._picture)

    # Evidence

    def _take(self, look: Look) -> None:
        found, rest = assign(look.indices, [track for track in self.tracks if track.corners])
        occlusion = self._occlusion()
        for track, indices in found.items():
            self._see(track, indices, occlusion)
        for seen in sorted(
            pair_indices(rest), key=lambda seen: (is_whole(seen), seen.confidence), reverse=True
        ):
            # Corners that failed to pair are still one card.
            found, _ = assign(seen.indices, [track for track in self.tracks if track.corners])
            if not found and (moved := self._moved_from(seen)):
                moved.laid_at = self._at
                self._place(moved, seen)
                self._see(moved, list(seen.indices), occlusion)
            elif not found and (
                is_whole(seen) or not self._is_an_echo(seen.card, Pose.of(seen), seen.indices)
            ):
                self._start(seen)
        whole = [track for track in self.tracks if track.whole_at == self._at]
        for track, later in itertools.combinations(whole, 2):
            if track.lies_as(later) and later in self.tracks:
                track.take_in(later)
                self.tracks.remove(later)
        occlusion = self._occlusion()
        for track in self.tracks:
            points = [corner.position for corner in track.corners] or [track.pose.centre]
            read = any(look.cells[self.change_map.cell_of(point)] for point in points)
            if read and track.looked_at < self._at:
                track.looks, track.looked_at, track.whole = track.looks + 1, self._at, False
            if read and track.corners and track.seen_at < self._at and not occlusion.is_touched(track.pose):
                if not self._lies_under_a_card(track):
                    track.misses += 1
                elif not self._has_a_fresh_twin(track):
                    track.seen_at, track.misses = self._at, 0

    def _has_a_fresh_twin(self, track: Track) -> bool:
        """That may be this card on the move, and the cards round it may not yet have been read anew."""
        fresh = (other for other in self.tracks if self._at - other.laid_at < thresholds.BLANK)
        return any(map(track.may_now_be, fresh))

    def _lies_under_a_card(self, track: Track) -> bool:
        """Where it may have been moved instead, an edge of its own must show."""
        later = [other for other in self.tracks if other.laid_at > track.laid_at]
        over = [other for other in later if other.pose.distance(track.pose) < thresholds.OVERLAP]
        if not (track.confirmed and over) or self._has_bared_felt(track):
            return False
        has_a_twin = any(track.is_twin_of(other.guess, other.pose) for other in later)
        if has_a_twin == track.is_laid_open:  # With both, a row that was spread again is far likelier.
            return not has_a_twin
        hidden = (any(other.pose.holds([corner], 1.25) for other in later) for corner in track.corners)
        # If its index should have shown, the edge must be one that no card below could show instead.
        is_unread = track.is_laid_open or (
            all(other.guess == track.guess for other in over) and not all(hidden)
        )
        # The gap between a parted pair is too narrow to look bare, and is no edge.
        edge = self._under(track.pose) & thick(~self._covered_by(later, track), 3)
        edge &= ~self._covered_by(self.tracks if is_unread else later, track)
        return share(thick(edge & ~self.change_map.bare, 2), self._under(track.pose)) > thresholds.EDGE

    def _covered_by(self, others: Sequence[Track], track: Track) -> Cells:
        """None is larger than this card, though one that was paired with this one's corner seems so."""
        poses = (other.pose for other in others if other is not track)
        return reduce(
            or_, (self._under(pose, 0.94 * min(1, track.pose.length / pose.length)) for pose in poses)
        )

    def _is_an_echo(self, face: Card | None, pose: Pose, corners: Sequence[CornerIndex]) -> bool:
        return any(track.is_echoed_by(face, pose, corners) for track in self.tracks)

    def _see(self, track: Track, indices: list[CornerIndex], occlusion: Occlusion) -> None:
        seen = max(pair_indices(indices), key=lambda seen: (is_whole(seen), seen.confidence), default=None)
        track.whole = seen is not None and is_whole(seen)
        track.whole_at = self._at if track.whole else track.whole_at
        shifted = seen and all(track.misplacement(index) > 0.4 for index in seen.indices)
        if seen and (track.whole >= track.ever_whole if shifted else track.whole > track.ever_whole):
            self._place(track, seen)
        in_the_open = (track.whole or track.is_laid_open) and not occlusion.is_touched(track.pose)
        named, guess = track.named, track.guess
        for index in indices:
            if in_the_open:
                track.evidence.make_room_for(index)
            if in_the_open or not track.evidence.settled:
                track.evidence.add(index)
        track.named = track.card or named
        if named and track.named != named:  # Another card has been laid here, or this one was misread.
            track.id, track.confirmed, track.ever_whole = next(self._ids), False, track.whole
            track.arrival = replace(track.arrival, latest=self._at)
        track.hits, track.looks = track.hits + 1, track.looks + 1
        track.looks *= track.guess == guess  # Another face is worth a fresh run of looks.
        track.looked_at = self._at
        if any(map(track.is_shown_by, indices)):
            track.seen_at, track.misses = self._at, 0
        track.vacated_since = None

    def _place(self, track: Track, seen: SeenCard) -> None:
        self._scale.learn(seen)
        track.corners, track.ever_whole, track.looks = seen.indices, is_whole(seen), 0
        self._put(track, Pose.of(seen))

    def _put(self, track: Track, pose: Pose) -> None:
        if track.area is None or math.dist(pose.centre, track.came_to) > thresholds.BESIDE * pose.length:
            area = self._area_of(pose, track)
            if track.confirmed and area != track.area:
                track.id, track.arrival = next(self._ids), replace(track.arrival, latest=self._at)
            track.area, track.spot, track.came_to = area, None, pose.centre
        # The bound lets print be lost again, if it was taken for a card while something lay over it.
        bare = min(share(self.change_map.bare, self._under(pose, 0.9)), thresholds.MOSTLY_BARE)
        track.pose, track.bare_at_rest = pose, bare
        if track.area is not None:
            track.spot = spot_of(
                replace(pose, length=self._scale.length(pose.centre)), track.area, self._layout
            )

    def _start(self, seen: SeenCard) -> Track | None:
        pose = Pose.of(seen)
        if seen.joker or share(self.change_map.bare, self._under(pose)) > thresholds.MOSTLY_BARE:
            return None
        track = self._new_track(pose)
        self._place(track, seen)
        self._see(track, list(seen.indices), self._occlusion())
        return track

    def _new_track(self, pose: Pose) -> Track:
        place = self._under(pose, 0.85) | self._under(pose, 0.1)
        if not place.any():
            place = np.ones_like(place)
        last_bare = np.sort(self.change_map.bare_at[place])
        arrival = Arrival(float(last_bare[int(0.88 * len(last_bare))]), self._at)
        self.tracks.append(Track(next(self._ids), pose, arrival, laid_at=self._at))
        return self.tracks[-1]

    def _find_blanks(self, occlusion: Occlusion) -> bool:
        """Cards that show no index are known by their shape, once it has been read and lain still."""
        change_map, before = self.change_map, len(self.tracks)
        ready = change_map.still(thresholds.BLANK) & ~(change_map.changed & change_map.paper)
        candidates = occlusion.foreign & ~occlusion.arms & self._playing_field
        for cells in groups(candidates, 0.25 * change_map.card_cells(self._scale.length())):
            pose = share(ready, cells) > 0.95 and blank_card(change_map, cells, self._scale)
            if pose and not occlusion.is_touched(pose):
                track = self._new_track(pose)
                self._put(track, pose)
                track.face_down, track.held = not shows_paper(change_map, cells), False
        return len(self.tracks) > before

    # Tentative, confirmed, lost

    def _confirm(self) -> None:
        for track in self.tracks:
            if not track.confirmed and self._is_a_card(track) and not self._unseen_twin(track):
                track.confirmed = True
                self.has_read_a_card |= bool(track.corners) and not track.arrival.before_the_camera

    def _is_a_card(self, track: Track) -> bool:
        """One corner may be a pip or a half-covered index, so it must last, and account for some paper."""
        if not track.corners:
            return self._at - track.arrival.latest >= thresholds.BLANK * (not track.face_down)
        others = [other for other in self.tracks if other is not track and other.confirmed and other.corners]
        equals = [track.pose.distance(other.pose) for other in others if other.guess == track.guess]
        if track.ever_whole:
            distinct = min(equals, default=1) > thresholds.CENTRE_APART
            return distinct and (track.card is not None or track.hits >= thresholds.MISSES)
        length = self._scale.length(track.pose.centre)
        if self._scale.is_measured_at(track.pose.centre) and not 0.7 < track.pose.length / length < 1.4:
            return False
        among_others = any(other.pose.holds(track.corners, 1.1) for other in others)
        if not track.is_named or (among_others and self._occlusion().is_touched(track.pose)):
            return False
        if track.is_laid_open and track.evidence.settled and min(equals, default=1) > thresholds.ON_TOP:
            return True
        adds = share(
            self.change_map.paper & ~Occlusion(self.change_map, others, length).cards, self._under(track.pose)
        )
        is_sandwiched = track.hits > thresholds.MISSES and min(equals, default=1) > thresholds.ON_TOP
        return adds > (thresholds.NEW_PAPER / 4 if is_sandwiched else thresholds.NEW_PAPER)

    def _unseen_twin(self, track: Track) -> bool:
        is_new = self._at - track.arrival.latest < thresholds.STALE
        is_new = is_new and not track.arrival.before_the_camera
        return is_new and any(other.may_now_be(track) for other in self.tracks)

    def _moved_from(self, seen: SeenCard) -> Track | None:
        """Dealing only ever covers felt. So an equal card that has bared some felt has been moved here."""
        pose = Pose.of(seen)
        gone = [
            twin
            for twin in self.tracks
            if twin.seen_at < self._at
            and twin.is_twin_of(seen.card, pose)
            and (twin.held or self._has_bared_felt(twin))
        ]
        return min(gone, key=lambda twin: pose.distance(twin.pose), default=None)

    def _has_bared_felt(self, track: Track) -> bool:
        return self._vacated(track) > thresholds.DISTURBED / (3 if track.misses else 1)

    def _is_lost(self, track: Track) -> bool:
        vacated, at = self._vacated(track), self._at
        if vacated > thresholds.VACATED:
            track.vacated_since = at if track.vacated_since is None else track.vacated_since
            return at - track.vacated_since >= thresholds.LIFTED or not track.confirmed
        track.vacated_since = None
        if not track.corners:
            return False
        if not track.confirmed:
            return (
                track.misses > 1
                or (not track.whole and self._is_made_of_other_cards(track))
                or at - track.seen_at > thresholds.FORGET_TENTATIVE + thresholds.STALE * bool(track.card)
            )
        shows_elsewhere = any(other.whole and track.may_now_be(other) for other in self.tracks)
        return track.misses >= thresholds.MISSES - shows_elsewhere

    def _is_made_of_other_cards(self, track: Track) -> bool:
        """A corner from each of two equal cards can pair into a whole one between them."""
        if not track.ever_whole:
            return self._is_an_echo(track.guess, track.pose, track.corners)
        equals = (other for other in self.tracks if other is not track and other.guess == track.guess)
        return sum(other.pose.distance(track.pose) < thresholds.ECHO for other in equals) > 1

    def _has_become_a_face(self, back: Track) -> bool:
        """A card with no index has been turned over, or read at last."""
        later = (
            track for track in self.tracks if track.confirmed and track.arrival.latest > back.arrival.latest
        )
        return any(track.corners and track.pose.distance(back.pose) < thresholds.ON_TOP for track in later)

    def _vacated(self, track: Track) -> float:
        return share(self.change_map.bare, self._under(track.pose, 0.9)) - track.bare_at_rest

    # Reporting

    def _estimate(self, occlusion: Occlusion) -> FeltSeen:
        lying = {area: [track for track in self.tracks if track.area == area] for area in self._areas}
        unsure = {track.area for track in self._vanished if self._may_lie_under_its_equal(track)}
        verified = [
            area
            for area, cells in self._areas.items()
            if area not in unsure and occlusion.is_verified(cells, lying[area])
        ]
        unobstructed = [
            area for area in verified if occlusion.is_unobstructed(self._areas[area], lying[area])
        ]
        cards = (self._lying(track, track.spot) for track in self.tracks if track.confirmed and track.spot)
        spots = tuple(spot.seen for spot in self._spots)
        return FeltSeen(self._at, tuple(cards), frozenset(verified), frozenset(unobstructed), spots=spots)

    def _may_lie_under_its_equal(self, vanished: Track) -> bool:
        later = (track for track in self.tracks if track.laid_at > vanished.laid_at)
        return not vanished.is_laid_open and any(
            vanished.is_twin_of(track.guess, track.pose)
            and thresholds.CENTRE_APART < track.pose.distance(vanished.pose) < thresholds.OVERLAP
            for track in later
        )

    def _lying(self, track: Track, spot: Spot) -> LyingCard:
        card = LyingCard(
            track.id,
            spot,
            track.arrival,
            track.card,
            track.guess,
            track.rank_is_known,
            track.face_down,
            track.held,
            track.ever_whole or track.is_laid_open,
        )
        if track.face_down or any((old.id, old.card) == (card.id, card.card) for old in self._reported.cards):
            return card
        return replace(card, picture=self._picture(track.pose))

    def _picture(self, pose: Pose) -> bytes:
        backs = [track.pose for track in self.tracks if track.face_down]
        return card_picture(self._frame, self._mask, pose, backs)

    def _area_of(self, pose: Pose, track: Track) -> int | None:
        """The area that holds its centre; but split hands spread, and long hands grow, over their edges."""
        area = self._layout.area_at(pose.centre)
        others = [
            other
            for other in self.tracks
            if other is not track and other.confirmed and other.corners and other.area is not None
        ]
        nearest = min(others, key=lambda other: pose.distance(other.pose), default=None)
        if nearest and pose.distance(nearest.pose) < (
            thresholds.BESIDE if area is None else thresholds.ON_TOP
        ):
            return nearest.area
        return area

    def _occlusion(self) -> Occlusion:
        return Occlusion(self.change_map, self.tracks, self._scale.length())

    def _under(self, pose: Pose, scale: float = 1.0) -> Cells:
        return under(self.change_map, pose, scale)


def spot_of(pose: Pose, area: int, layout: Layout) -> Spot:
    right_x, right_y = layout.rightward(area)
    x, y = (np.subtract(pose.centre, middle(layout.areas[area])) / pose.length).tolist()
    return Spot(area, x * right_x + y * right_y, y * right_x - x * right_y, pose.angle)
