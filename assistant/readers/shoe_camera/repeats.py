"""Notices a picture that a recorder repeats over a hole in its footage.

Compression makes a card at rest repeat too. But no card stops dead from full speed, and none that was at
rest is gone, or far away, one frame later.
"""

from collections.abc import Sequence

from assistant.readers.shoe_camera.background import View
from assistant.readers.shoe_camera.camera import QUICKEST_PASS
from assistant.readers.shoe_camera.passes import Track
from assistant.readers.sightings import Gap, Sighting

FULL_SPEED = 3.0  # Card lengths a second.
LEAP = 0.6  # Card lengths.


class RepeatCheck:
    def __init__(self) -> None:
        self._last_at = 0.0
        self._in_flight = False  # Whether a card was, in the last picture that was new.
        self._since: float | None = None
        self._places: dict[Track, float] = {}

    def review(self, view: View | None, tracks: Sequence[Track], at: float) -> list[Sighting]:
        """`tracks` have been brought up to this view."""
        seen = [track for track in tracks if track.seen_at == at]
        last_at, self._last_at = self._last_at, at
        if view and not view.moved:
            if self._since is None and view.repeats:
                self._since = last_at
                self._places = {
                    track: track.place for track in seen if track.card_like and not track.reported
                }
            self._in_flight &= self._since is not None
            return []
        lasted = 0.0 if self._since is None else at - self._since
        leapt = any(track not in seen or abs(track.place - was) > LEAP for track, was in self._places.items())
        is_a_hole = lasted > QUICKEST_PASS and (self._in_flight or leapt)
        self._since, self._in_flight = None, any(abs(track.speed) > FULL_SPEED for track in seen)
        return [Gap(at, f"one picture was repeated for {lasted:.1f} s in mid-pass")] if is_a_hole else []
