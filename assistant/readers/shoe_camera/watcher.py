"""Watches the mouth of a shoe, with no setting up: the first card to pass shows it the lane."""

import itertools
import math
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from assistant.readers.recognition import CornerIndex, Recognizer
from assistant.readers.shoe_camera.background import WHITE, Background, Colour, View, hull, materials, palest
from assistant.readers.shoe_camera.lane import Corner, Lane, Profile, Sheet
from assistant.readers.shoe_camera.lane_finding import find_lane
from assistant.readers.shoe_camera.passes import Passes, Track
from assistant.readers.shoe_camera.placing import card_places
from assistant.readers.shoe_camera.repeats import RepeatCheck
from assistant.readers.shoe_camera.visibility import VisibilityCheck
from assistant.readers.sightings import Sighting
from assistant.readers.video.watcher import Image

MOST_VIEWS_BUFFERED = 40
MOST_BYTES_BUFFERED = 40 << 20
FIXTURE_SECONDS = 4.0  # Whatever lies still so long, and is no card, becomes background.
LAMP_SECONDS = 0.5
PALE = 0.7  # Of the paper's brightness. On such a background, outlines are too ragged to overrule an index.
STILL_READINGS = 2  # A card at rest looks the same in every frame, and so would a misreading.


class ShoeWatcher:
    def __init__(self, recognizer: Recognizer) -> None:
        self._recognizer = recognizer
        self._shape: tuple[int, ...] = ()
        self._lane: Lane | None = None
        self._buffered: list[View] | None = []  # Views kept until the lane is known, and then read.
        self._visibility = VisibilityCheck()
        self._repeats = RepeatCheck()
        self._view: View | None = None
        self._indices: list[CornerIndex] = []
        self._moved_at = 0.0
        self._still_frames = 0

    def see(self, frame: Image, at: float) -> list[Sighting]:
        sightings = [] if frame.shape == self._shape else self._open_view(frame, at)
        self._view = view = self._background.view(frame, at)
        if view is None or view.moved:
            self._moved_at = at
        if self._buffered is None:
            sightings += self._follow(view, at)
        else:
            sightings += self._buffer(self._buffered, view, at)
        if view and self._is_fixture(view):
            self._background.accept()
        if self._buffered is None and not self._passes.tracks:
            sightings += self._passes.expect_nothing(at)
            self._buffered = [] if self._passes.in_doubt else None
        return sightings + self._visibility.review(self._background.colour, self._paper, sightings, at)

    def finish(self, at: float) -> list[Sighting]:
        if not self._shape:
            return []
        sightings = self._find_lane(self._buffered, at, whole=False) if self._buffered else []
        return sightings + self._passes.finish(at)

    def masked(self, frame: Image) -> Image:
        """Only the cards, on a plain background: there is no layout to say where the felt ends."""
        plain = np.empty_like(frame)
        cv2.rectangle(plain, (0, 0), frame.shape[1::-1], self._background.colour, cv2.FILLED)
        if self._view is None:
            return plain
        shown = materials(self._view, self._lane.paper).sheet if self._lane else self._view.foreground
        outline = cv2.dilate(hull(shown), np.ones((5, 5), np.uint8))
        return cv2.copyTo(
            frame, cv2.resize(outline, frame.shape[1::-1], interpolation=cv2.INTER_NEAREST), plain
        )

    def preview(self, frame: Image) -> Image:
        return frame

    @property
    def _paper(self) -> Colour:
        return self._lane.paper if self._lane else WHITE

    def _is_fixture(self, view: View) -> bool:
        still_for = view.at - self._moved_at
        if (
            still_for > LAMP_SECONDS and view.foreground.mean() > 0.95 * 255
        ):  # The light came on, or a cover off.
            return not any(index.sure for index in self._indices)
        return still_for > FIXTURE_SECONDS and not any(map(_is_card, self._passes.tracks))

    def _open_view(self, frame: Image, at: float) -> list[Sighting]:
        sightings = self.finish(at)
        self._shape, self._lane, self._buffered, self._moved_at = frame.shape, None, [], at
        self._passes = Passes(opened_at=at)
        self._background = Background(frame, at)
        if any(index.sure for index in self._recognizer.indices(frame)):
            self._background.see_through_card()
        return sightings

    def _buffer(self, buffered: list[View], view: View | None, at: float) -> list[Sighting]:
        if view is None:
            return self._find_lane(buffered, at, whole=True) if buffered else []
        fresh = self._passes.expect(at) if not buffered else []
        self._still_frames = 0 if view.moved else self._still_frames + 1
        if self._still_frames < STILL_READINGS or not buffered:
            buffered.append(replace(view, crop=view.crop.copy()))  # A copy frees the rest of the frame.
        full = (
            len(buffered) >= MOST_VIEWS_BUFFERED
            or sum(view.crop.nbytes for view in buffered) > MOST_BYTES_BUFFERED
        )
        if full and not self._any_card_in(buffered[: len(buffered) // 2]):
            del buffered[: len(buffered) // 2]  # A hand came first, and the card may be only starting.
        elif full or at - self._moved_at > FIXTURE_SECONDS:
            return fresh + self._find_lane(buffered, at, whole=False)
        return fresh

    def _any_card_in(self, views: list[View]) -> bool:
        if any(materials(view, self._paper).sheet.mean() > 0.02 * 255 for view in views):
            return True
        return any(index.sure for view in views[::5] for index in self._read(view, None))

    def _find_lane(self, buffered: list[View], at: float, whole: bool) -> list[Sighting]:
        buffered = [view for view in buffered if view.foreground.mean() < 0.95 * 255] or buffered[
            :1
        ]  # Not flashes.
        lane = find_lane(buffered, self._read, whole, self._lane)
        if lane is None:
            self._buffered = []
            return self._passes.expect_nothing(at)
        same_way = self._lane is not None and np.dot(lane.axis, self._lane.axis) > 0.8
        self._passes.enter_lane(bool(same_way))
        self._lane, self._buffered, self._still_frames = lane, None, 0
        return [replace(sighting, at=at) for view in buffered for sighting in self._follow(view, view.at)]

    def _follow(self, view: View | None, at: float) -> list[Sighting]:
        lane = self._lane
        assert lane
        if not self._passes.tracks:
            if not self._passes.in_doubt:
                lane.adopt_ends()
            lane.adopt_measurements()
            self._passes.set_limits(lane.limits)
        if view is None:
            doubts = self._repeats.review(None, self._passes.tracks, at)
            return doubts + self._passes.conclude(at, hidden=[], hand=False)
        found = materials(view, lane.paper)
        profile = Profile(lane, found)
        if view.moved:
            lane.measure(profile.spans)
        self._still_frames = 0 if view.moved else self._still_frames + 1
        if self._still_frames < STILL_READINGS:
            self._indices = self._read(view, lane.index_height) if self._worth_reading(profile) else []
        corners = [corner for index in self._indices if (corner := lane.corner(index, view.scale))]
        expected = [track.expected(at) if view.moved else track.place for track in self._passes.tracks]
        ragged = min(self._background.colour) > PALE * min(lane.paper) and any(c.seen.sure for c in corners)
        places = card_places([] if ragged else profile.spans, corners, expected, lane.limits)
        sheets = [profile.sheet(place) for place in places]
        unplaced = [span for span in profile.spans if not any(span.under(s.place) > 0 for s in sheets)]
        pairs = self._passes.follow(sheets, at, all_placed=all(span.lone for span in profile.spans))
        for track, sheet in pairs:
            track.best_crop.offer(view, profile, sheet)
        if self._still_frames < STILL_READINGS:
            self._vote(lane, view, corners, pairs)
        hidden = [(span.start - 0.3, span.end + 0.3) for span in unplaced]
        hand = cv2.countNonZero(found.skin) > lane.breadth**2 / 3
        return self._repeats.review(view, self._passes.tracks, at) + self._passes.conclude(at, hidden, hand)

    def _worth_reading(self, profile: Profile) -> bool:
        spans, tracks = profile.spans, self._passes.tracks
        if not spans or not all(span.lone for span in spans):
            return True
        # Reading goes on to the last, so that a track which slipped onto another card cannot keep its name.
        done = len(spans) <= len(tracks) and all(track.reported for track in tracks)
        return not done and any(span.length > 0.15 for span in spans)

    def _read(self, view: View, index_height: float | None) -> list[CornerIndex]:
        return [index.shifted(*view.corner) for index in self._recognizer.indices(view.crop, index_height)]

    def _vote(self, lane: Lane, view: View, corners: list[Corner], pairs: list[tuple[Track, Sheet]]) -> None:
        for corner, (track, sheet) in itertools.product(corners, pairs):
            index = corner.seen
            if not (_belongs(corner, sheet) and self._wholly_in_view(index)):
                continue
            track.evidence.add(index)
            track.best_crop.offer_corner(view, index)
            if index.sure:  # The light may drift, in colour too.
                lane.paper = palest(view.around(*index.position, index.index_height))
            if index.sure and sheet.alone:
                lane.measure_reach(corner, sheet.place)

    def _wholly_in_view(self, index: CornerIndex) -> bool:
        """A cut-off index misreads: half an 8 looks like a 3."""
        (x, y), size, angle = index.position, index.index_height, math.radians(index.angle)
        rank_and_suit = (x, y), (x - size * math.sin(angle), y + size * math.cos(angle))
        height, width = self._shape[:2]
        return all(min(x, y, width - x, height - y) > 0.45 * size for x, y in rank_and_suit)


def _belongs(corner: Corner, sheet: Sheet) -> bool:
    printed_on_it = abs(corner.printed_at - sheet.place) < 0.5
    return printed_on_it and (sheet.alone or abs(corner.points_to - sheet.place) < 0.3)


def _is_card(track: Track) -> bool:
    papery = track.fullest is not None and track.fullest.plastic < 0.85
    return (track.card_like and papery) or track.evidence.verdict().known


def for_deck(house_deck: Path | None) -> ShoeWatcher:
    return ShoeWatcher(Recognizer(threads=1, house_deck=house_deck))
