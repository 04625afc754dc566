"""The table camera as a table uses it: live, or from footage."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from assistant.errors import BadInput
from assistant.readers.sightings import Sighting
from assistant.readers.table_camera.layout import Layout
from assistant.readers.table_camera.thresholds import FOLLOW_FOOTAGE
from assistant.readers.video.files import Video, skim, watch, writer
from assistant.readers.video.process import Camera
from assistant.readers.video.recording import Recording
from assistant.readers.video.settings import CameraSettings
from assistant.readers.video.watcher import Progress, Watcher


class TableCamera(Camera):
    """Its `snapshot()` is masked to the felt, and shows what was recognised."""

    def __init__(
        self,
        source: str | CameraSettings,
        layout: Layout,
        house_deck: Path | None = None,
        recording: Recording | None = None,
        loop: bool = False,
    ) -> None:
        factory = partial(_table_watcher, layout, house_deck)
        super().__init__(source, factory, recording=recording, loop=loop)


def _table_watcher(layout: Layout, house_deck: Path | None) -> Watcher:
    from assistant.readers.table_camera.watcher import TableWatcher

    return TableWatcher(layout, house_deck)


def table_sightings(
    path: Path | Sequence[Path],
    layout: Layout,
    progress: Progress | None = None,
    annotate: Path | None = None,
    house_deck: Path | None = None,
    fps: float | None = None,
    start: float = 0.0,
    captions: Callable[[], Mapping[int, Sequence[str]]] = dict,
) -> Iterator[Sighting]:
    """What a video or a recording shows. With `annotate`, a video of what was recognised is written there."""
    # Imported here, so that a process that only serves never holds the recogniser in memory.
    from assistant.readers.table_camera.filming import FilmedWatcher
    from assistant.readers.table_camera.pictures import preview_size
    from assistant.readers.table_camera.watcher import TableWatcher

    video = Video(path, fps=fps, start=start)
    if annotate is None:
        yield from skim(video, TableWatcher(layout, house_deck, FOLLOW_FOOTAGE), progress)
        return
    if annotate.exists() and any(map(annotate.samefile, [path] if isinstance(path, Path) else path)):
        raise BadInput(f"{annotate}: the annotated video needs a name of its own")
    film = writer(annotate, video.fps, preview_size(video.size))
    try:
        yield from watch(video, FilmedWatcher(layout, house_deck, film, captions), progress)
    finally:
        film.release()
