"""Notices a picture that a recorder repeats over a hole in its footage.

Compression makes a card at rest repeat too. But no card stops dead from full speed, and none that was at
rest is gone, or far away, one frame later.
"""

from collections.abc import Sequence

from assistant.readers.shoe_camera.background import View
from assistant.readers.shoe_camera.passes import Track
from assistant.readers.sightings import Gap, Sighting

FULL_SPEED = 3.0  # Card lengths a second.
LEAP = 0.6  # Card lengths.
STOP_SECONDS = 0.25  # A shorter hole hides no whole card,
LEAP_SECONDS = 0.15  # though it may lose track of the one in view. A slow camera's frames last less.


class RepeatCheck:
    def __init__(self) -> None:
        self._last_at = 0.0
        self._was_empty = False
        self._in_flight = False  # Whether a card was, in the last picture that was new.
        self._since: float | None = None
        self._places: dict[Track, float] = {}

    def review(self, view: View | None, tracks: Sequence[Track], at: float) -> list[Sighting]:
        """`tracks` have been brought up to this view."""
        seen = [track for track in tracks if track.seen_at == at]
        last_at, self._last_at = self._last_at, at
        was_empty, self._was_empty = self._was_empty, view is None
        if view and not (view.moved or was_empty):
            if self._since is None and view.repeats:
                self._since = last_at
                self._places = {each: each.place for each in seen if each.card_like and not each.reported}
            self._in_flight &= self._since is not None
            return []
        lasted = 0.0 if self._since is None else at - self._since
        leapt = any(track not in seen or abs(track.place - was) > LEAP for track, was in self._places.items())
        is_a_hole = (self._in_flight and lasted > STOP_SECONDS) or (leapt and lasted > LEAP_SECONDS)
        # What has only just come into view has no speed yet, but cannot be at rest.
        just_came = was_empty and view is not None and view.moved
        self._since, self._in_flight = None, just_came or any(abs(each.speed) > FULL_SPEED for each in seen)
        return [Gap(at, f"one picture was repeated for {lasted:.1f} s in mid-pass")] if is_a_hole else []
