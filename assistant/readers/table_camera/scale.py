"""How large cards are in the picture."""

from collections import defaultdict, deque
from statistics import median

from assistant.readers.recognition import SeenCard
from assistant.readers.table_camera import thresholds
from assistant.readers.table_camera.layout import Layout, Point
from assistant.readers.table_camera.tracks import Pose, is_whole


class Scale:
    """The size of cards, area by area, since an oblique camera sees the far ones smaller."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._sizes: dict[int | None, deque[tuple[float, float]]] = defaultdict(lambda: deque(maxlen=9))

    def learn(self, seen: SeenCard) -> None:
        if seen.sure and is_whole(seen):
            for area in {None, self._layout.area_at(seen.centre)}:
                self._sizes[area].append((seen.index_height, Pose.of(seen).length))

    @property
    def is_measured(self) -> bool:
        return bool(self._sizes[None])

    def is_measured_at(self, point: Point) -> bool:
        return bool(self._sizes[self._layout.area_at(point)])

    def height_to_try(self, point: Point, look: int) -> float | None:
        """The height of a rank to search for. None, for every height, until this area has been measured."""
        sizes = self._sizes[self._layout.area_at(point)] or self._sizes[None]
        height = median(height for height, _ in sizes) if sizes else self._layout.index_height
        if height is None or (look % 3 == 1 and not self.is_measured_at(point)):
            return None
        return height * thresholds.ZOOMS[look % len(thresholds.ZOOMS)]

    def length(self, point: Point | None = None) -> float:
        sizes = (point and self._sizes[self._layout.area_at(point)]) or self._sizes[None]
        return median(length for _, length in sizes) if sizes else self._layout.likely_card_length()
