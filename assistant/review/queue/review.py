"""One review, as `review.json` stores it. Times within the footage are seconds from its first frame."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from assistant.errors import BadInput

AUTOMATIC = "auto"  # In place of a saved camera: the areas are found from the play.

State = Literal["uploading", "preparing", "ready", "queued", "running", "done", "cancelled", "failed"]
ProblemCode = Literal[
    "empty",
    "not_video",
    "no_frame_rate",
    "no_areas",
    "cut_short",
    "changed",
    "stopped",
    "too_big",
    "quota",
    "disk",
]


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True)


class Problem(_Stored):
    code: ProblemCode  # Screens translate it.
    detail: str = ""


class Trouble(BadInput):
    """A refusal that screens can put in their own words."""

    def __init__(self, code: ProblemCode, detail: str) -> None:
        super().__init__(detail)
        self.problem = Problem(code=code, detail=detail)


class Source(_Stored):
    name: str  # As the recorder gave it.
    path: Path  # An upload's is relative to the review's folder.
    size: int
    modified: int | None = None  # In nanoseconds, for a file that stays in the recorder's folder.
    sha256: str = ""


class Conclusion(_Stored):
    text: str
    by: str
    time: float


class Hole(_Stored):
    """Time that the files' names show to be missing between two of them."""

    second: float
    missing: float
    before: str  # The name of the file that follows it.


class Review(_Stored):
    version: Literal[1] = 1
    id: str
    created: float
    by: str = ""
    watched: bool = False  # It came from a watched folder.
    sources: list[Source]
    state: State
    broke_off: bool = False  # The upload did, so the sources are shorter than the recorder's files.
    problem: Problem | None = None

    camera: str = AUTOMATIC
    numbers_are_guessed: bool = False  # A box that nobody played may be missing from the areas.
    fps: float | None = None  # For a bare stream that does not say.
    rules: dict[str, Any] = {}  # As a rules file has them.
    table: str | None = None  # Whose journal it is lined up with.
    start: float | None = None  # What the recorder's clock shows at the first frame, in seconds since 1970.
    start_is_guessed: bool = True

    frame: tuple[int, int] | None = None
    duration: float | None = None
    spans: dict[int, tuple[float, float]] = {}  # Where each round's clip starts and ends.
    blind: list[float] = []  # When the picture was missing, damaged, covered or moved.
    holes: list[Hole] = []
    cards_outside: int | None = (
        None  # The most that were seen lying in no area, once that has been looked at.
    )
    conclusions: dict[int, Conclusion] = {}
