"""Whether the camera could see a card if one came."""

from assistant.readers.shoe_camera.background import Colour
from assistant.readers.sightings import Gap, Health, Passed, Sighting

LASTING_SECONDS = 2.0

_ADVICE = {
    "covered": "the shoe camera's picture has gone dark; uncover it, or bring back the light",
    "contrast": "the ground under the shoe camera is nearly as pale as a card; put dark cloth there",
}


class VisibilityCheck:
    def __init__(self) -> None:
        self._usual_brightness = 0.0  # Of the background, when a card was last read.
        self._suspected, self._since = "", 0.0
        self._reported = ""

    def review(
        self, background: Colour, paper: Colour, sightings: list[Sighting], at: float
    ) -> list[Sighting]:
        if any(isinstance(seen, Passed) and seen.card for seen in sightings):
            self._usual_brightness = max(background)
        dark = max(background) < 0.3 * self._usual_brightness - 2
        problem = "covered" if dark else "contrast" if min(background) > 0.78 * min(paper) else ""
        if problem != self._suspected:
            self._suspected, self._since = problem, at
        if problem == self._reported or (problem and at - self._since < LASTING_SECONDS):
            return []
        gap = [Gap(at, "the shoe camera was covered")] if self._reported == "covered" else []
        self._reported = problem
        if not problem:
            return [*gap, Health(at, "ok")]
        return [*gap, Health(at, "down" if dark else "warning", problem, _ADVICE[problem], lossy=True)]
