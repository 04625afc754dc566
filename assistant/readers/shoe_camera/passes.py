"""From the places of cards in each frame to passes.

Each card is tracked along the lane from its first sliver. It has passed when it leaves by the end opposite
to the one that it came in by; leaving the way it came, it was eased back. Faces never decide the count, so
equal cards running are two, and both ends of one card are one.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from assistant.readers.recognition.face_evidence import FaceEvidence, Verdict
from assistant.readers.shoe_camera.best_crop import BestCrop
from assistant.readers.shoe_camera.lane import ONE_CARD, Sheet
from assistant.readers.sightings import CutCard, Gap, PassAbandoned, PassBegan, Passed, Sighting

LOST_SECONDS = 0.12
HIDDEN_SECONDS = 0.6  # Under a hand.
PARKED_SECONDS = 2.5  # A card that waits in the mouth of the shoe must not hold up the keys.
LONGEST_COAST = 0.4  # Card lengths, as are all distances here.


@dataclass(slots=True, eq=False)
class Track:
    id: int | None  # None while no key need wait for it.
    opening: bool  # It was already there in the first frame.
    first_place: float
    place: float
    seen_at: float
    moved_at: float
    moved_to: float
    speed: float = 0.0
    heading: int = 0  # Of its last real move.
    card_like: bool = False
    touched: bool = False  # By another card.
    asides: tuple[float, float] = math.inf, -math.inf  # The least and the greatest.
    fullest: Sheet | None = None
    reported: bool = False
    evidence: FaceEvidence = field(default_factory=FaceEvidence)
    best_crop: BestCrop = field(default_factory=BestCrop)

    def expected(self, at: float) -> float:
        return self.place + max(-LONGEST_COAST, min(self.speed * (at - self.seen_at), LONGEST_COAST))


class Passes:
    def __init__(self, opened_at: float) -> None:
        self.tracks: list[Track] = []
        self.in_doubt = False  # Something passed unlike the cards before it, so the camera may have moved.
        self._opened_at = opened_at
        self._ids = itertools.count(round(opened_at * 1000))  # Unlike those of an earlier process.
        self._reserved: int | None = None
        self._start = self._end = 0.0
        self._forward = 0  # The way out of the shoe, once a card has shown it.
        self._last: Track | None = None  # The last that was counted.
        self._put_back: Verdict | None = None

    def expect(self, at: float) -> list[Sighting]:
        """Something has come into view. Its id goes to the next track."""
        if self._reserved is not None:
            return []
        self._reserved = next(self._ids)
        return [PassBegan(at, self._reserved)]

    def expect_nothing(self, at: float) -> list[Sighting]:
        reserved, self._reserved = self._reserved, None
        return [] if reserved is None else [PassAbandoned(at, reserved)]

    def set_limits(self, limits: tuple[float, float]) -> None:
        self._start, self._end = limits

    def enter_lane(self, same_way: bool) -> None:
        self._forward = self._forward if same_way else 0
        self.in_doubt = True  # Until a card that was read has gone along it.

    def follow(self, sheets: Sequence[Sheet], at: float, all_placed: bool) -> list[tuple[Track, Sheet]]:
        """Pairs each sheet with its track. Unless `all_placed`, a track's card may be there with no sheet."""
        reach = 0.85 if all_placed else 0.6
        distances = [(abs(t.expected(at) - s.place), t, s) for t in self.tracks for s in sheets]
        pairs: dict[Sheet, Track] = {}
        for distance, track, sheet in sorted(distances, key=lambda candidate: candidate[0]):
            if distance < reach and sheet not in pairs and track not in pairs.values():
                pairs[sheet] = track
        for sheet, track in pairs.items():
            self._advance(track, sheet, at)
        for sheet in sheets:
            if sheet not in pairs:
                pairs[sheet] = self._open_track(sheet, at)
        return [(track, sheet) for sheet, track in pairs.items()]

    def conclude(self, at: float, hidden: Sequence[tuple[float, float]], hand: bool) -> list[Sighting]:
        """What this frame settles. `hidden` holds the stretches of card that could not be placed."""
        sightings: list[Sighting] = []
        waiting = False  # Cards are reported in the order they came.
        for track in list(self.tracks):
            unseen = at - track.seen_at
            patience = HIDDEN_SECONDS if hand and abs(self._offset(track.place)) < 0.4 else LOST_SECONDS
            if unseen > patience and not any(start < track.place < end for start, end in hidden):
                self.tracks.remove(track)
                sightings += self._end_track(track, at)
            elif track.reported:
                continue
            elif not waiting and track.evidence.settled and self._well_out(track):
                sightings += self._report(track, at)
            else:
                waiting |= self._came_from(track) * self._offset(track.place) < 0
                sightings += self._hold_keys(track, at)
        return sightings

    def finish(self, at: float) -> list[Sighting]:
        """The footage ends. A card that was well on its way counts."""
        sightings = self.expect_nothing(at)
        for track in self.tracks:
            if not track.reported:
                leaving = track.heading != self._came_from(track) and self._shown(track.place) > 0.5
                sightings += self._report(track, at) if leaving else self._end_track(track, at)
        self.tracks.clear()
        return sightings

    def _open_track(self, sheet: Sheet, at: float) -> Track:
        touching = (t for t in self.tracks if t.seen_at == at and abs(t.place - sheet.place) < ONE_CARD)
        track = Track(None, at == self._opened_at, sheet.place, sheet.place, at, at, sheet.place)
        track.speed = next((other.speed for other in touching), 0.0)
        self.tracks.append(track)
        self._advance(track, sheet, at)
        return track

    def _advance(self, track: Track, sheet: Sheet, at: float) -> None:
        if at > track.seen_at:
            track.speed = (sheet.place - track.place) / (at - track.seen_at)
        track.place, track.seen_at = sheet.place, at
        if abs(sheet.place - track.moved_to) > 0.12:
            track.heading = _sign(sheet.place - track.moved_to)
            track.moved_at, track.moved_to = at, sheet.place
        least = 0.35 if sheet.plastic < 0.5 else 0.55  # White paper gets the benefit of the doubt.
        track.card_like |= sheet.breadth > least and sheet.shown > least * min(1, self._end - self._start)
        track.touched |= sheet.in_a_row
        if sheet.shown > 0.35:
            track.asides = min(track.asides[0], sheet.aside), max(track.asides[1], sheet.aside)
        if track.fullest is None or sheet.shown > track.fullest.shown:
            track.fullest = sheet

    def _offset(self, place: float) -> float:
        return place - (self._start + self._end) / 2

    def _shown(self, place: float) -> float:
        """The share of a card there that is in view, out of the most that can be."""
        return (min(place + 0.5, self._end) - max(place - 0.5, self._start)) / min(1, self._end - self._start)

    def _came_from(self, track: Track) -> int:
        if self._in_full_view(track.first_place) or (track.opening and track.evidence.verdict().known):
            return -self._forward or _sign(track.first_place - track.place)  # It was not seen to enter.
        return _sign(self._offset(track.first_place))

    def _in_full_view(self, place: float) -> bool:
        return self._shown(place) >= 0.65

    def _repeats_last(self, track: Track) -> bool:
        verdict = track.evidence.verdict()
        return verdict.known and self._last is not None and verdict == self._last.evidence.verdict()

    def _well_out(self, track: Track) -> bool:
        way = -self._came_from(track)
        return way == self._forward and way * self._offset(track.place) > 0.5

    def _hold_keys(self, track: Track, at: float) -> list[Sighting]:
        if at - track.moved_at > PARKED_SECONDS:
            return self._abandon(track, at)
        return self._begin(track, at) if self._came_from(track) != self._forward else []

    def _begin(self, track: Track, at: float) -> list[Sighting]:
        if track.id is not None:
            return []
        began = self.expect(at)
        track.id, self._reserved = self._reserved, None
        return began

    def _abandon(self, track: Track, at: float) -> list[Sighting]:
        abandoned, track.id = track.id, None
        return [] if abandoned is None else [PassAbandoned(at, abandoned)]

    def _end_track(self, track: Track, at: float) -> list[Sighting]:
        verdict, came_from = track.evidence.verdict(), self._came_from(track)
        if track.reported:
            if came_from * self._offset(track.place) > 0:
                self._put_back = verdict
            return []
        if track.asides[1] - track.asides[0] > 1:  # It crossed the lane, so the camera has been turned.
            sightings, self.in_doubt = self._report(track, at), True
            return sightings
        if came_from * self._offset(track.place) > 0:
            return self._ended_where_it_began(track, at)
        if came_from == self._forward and self._repeats_last(track):
            if self._last and self._last.opening:  # That card was on its way back, and this is it again.
                self._forward, self._last = -came_from, track
            else:
                self._put_back = verdict
            return self._abandon(track, at)
        others = [other.evidence.verdict() for other in self.tracks if other is not track]
        if abs(track.place - track.first_place) < 0.3 and (not verdict.known or verdict in others):
            return self._glimpsed(track, at) if track.card_like else self._abandon(track, at)
        return self._report(track, at)

    def _ended_where_it_began(self, track: Track, at: float) -> list[Sighting]:
        known, came_from = track.evidence.verdict().known, self._came_from(track)
        if known and self._shown(track.place) > 0.8 and track.heading != came_from:
            return self._report(track, at)  # It was lifted away.
        vanished_in_flight = track.card_like and -came_from * track.speed > 2
        from_outside = known and came_from == self._forward and not self._repeats_last(track)
        return self._glimpsed(track, at) if vanished_in_flight or from_outside else self._abandon(track, at)

    def _glimpsed(self, track: Track, at: float) -> list[Sighting]:
        return [*self._abandon(track, at), Gap(at, "a card was glimpsed, but not seen to leave the shoe")]

    def _report(self, track: Track, at: float) -> list[Sighting]:
        verdict, last = track.evidence.verdict(), self._last
        if not (verdict.known or track.card_like):
            return self._abandon(track, at)
        track.reported = True
        if not verdict.known and track.fullest and track.fullest.plastic > 0.85 and track.best_crop.plain:
            cut = [CutCard(at)] if track.best_crop.solid else []  # In coloured light, skin is as vivid.
            return [*self._abandon(track, at), *cut]
        put_back, self._put_back = self._put_back, None
        if put_back == verdict:  # It was counted the first time it came out.
            return self._abandon(track, at)
        if (
            last
            and self._repeats_last(track)
            and all(map(self._in_full_view, (last.place, track.first_place)))
        ):
            return self._glimpsed(track, at)  # Probably the same card, lost from sight and found again.
        doubts = [Gap(at, "a card went back into the shoe, and another came out")] if put_back else []
        if track.touched and track.evidence.conflicting:
            doubts.append(Gap(at, "two cards may have passed as one"))
        began = self._begin(track, at)
        assert track.id is not None
        passed = Passed(at, track.id, *verdict, picture=track.best_crop.jpeg())
        way = -self._came_from(track)
        short = track.opening or abs(track.place - track.first_place) < 0.8
        self.in_doubt = short or not verdict.known or way == -self._forward
        self._forward, self._last, track.id = way, track, None
        return [*doubts, *began, passed]


def _sign(value: float) -> int:
    return int(math.copysign(1, value))
