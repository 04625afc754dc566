"""The commands `read` and `replay`, as functions. Imports are deferred, to keep start-up quick."""

from os import PathLike
from pathlib import Path
from typing import Any

File = str | PathLike[str]


def read(file: File) -> list[dict[str, Any]]:
    """The cards in a photograph, as `read --json` lists them."""
    from assistant.readers.recognition import Recognizer
    from assistant.readers.recognition.photos import load_photo, report
    from assistant.readers.recognition.viewpoint import read_photograph

    picture = load_photo(Path(file))
    return [dict(card) for card in report(picture, read_photograph(Recognizer(), picture))["cards"]]


def replay(
    file: File,
    *,
    rules: File | None = None,
    keys: File | None = None,
    layout: File | None = None,
    fps: float | None = None,
) -> list[dict[str, Any]]:
    """The rounds in a table log or a video, as `replay --json` prints them."""
    from assistant.review.files import ReplayJob

    job = ReplayJob(
        Path(file),
        rules=None if rules is None else str(rules),
        keys=None if keys is None else Path(keys),
        layout="auto" if layout == "auto" else None if layout is None else Path(layout),
        fps=fps,
    )
    return [dict(report) for report in job.run().rounds()]
