"""The trial deal that ends a camera's set-up: what the table's own readers make of cards dealt for a test."""

from collections.abc import Callable

from assistant.readers.sightings import Health, Passed, Sighting
from assistant.readers.table_camera.sightings import FeltSeen
from assistant.setup.answers import TrialView

PASSES = 5  # That a shoe camera must read, one after another.


class TrialDeal:
    """Each reader's thread replaces only its own field, and whole, so there is no lock."""

    def __init__(self, may_show_the_shoe: Callable[[], bool]) -> None:
        self._may_show_the_shoe = may_show_the_shoe
        self._areas: dict[int, list[str]] = {}
        self._passes: list[str] = []

    def hear(self, source: str, sighting: Sighting) -> None:
        match source, sighting:
            # A camera that starts afresh, or has been moved or lost, must prove itself again.
            case "table-camera", Health(state="down"):
                self._areas = {}
            case "shoe-camera", Health(state="down"):
                self._passes = []
            case "table-camera", FeltSeen() as felt:
                self._areas = self._areas | _dealt(felt)
            case "shoe-camera", Passed(card=card) if self._may_show_the_shoe():
                self._passes = [*self._passes, str(card or "?")][-PASSES:]

    def view(self) -> TrialView:
        return {"areas": self._areas, "passes": self._passes, "passes_wanted": PASSES}


def _dealt(felt: FeltSeen) -> dict[int, list[str]]:
    """Cards that lay there as the camera started do not show that it follows a deal."""
    areas: dict[int, list[str]] = {}
    for lying in felt.cards:
        if not (lying.arrival.before_the_camera or lying.held or lying.face_down):
            areas.setdefault(lying.spot.area, []).append(str(lying.card or "?"))
    return areas
