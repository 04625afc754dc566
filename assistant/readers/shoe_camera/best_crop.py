"""The picture kept of a card. It shows that card alone: the one touching it may be a hole card."""

import cv2
import numpy as np

from assistant.readers.recognition.seen import CornerIndex
from assistant.readers.shoe_camera.background import View, hull
from assistant.readers.shoe_camera.lane import Profile, Sheet
from assistant.readers.video.files import jpeg
from assistant.readers.video.watcher import Image

LONGEST_SIDE = 320
CORNER_RANK_HEIGHT = 48


class BestCrop:
    """Remembers the best view offered, and cuts it out only when asked."""

    def __init__(self) -> None:
        self._best: tuple[View, Profile, Sheet] | None = None
        self._corner: tuple[View, CornerIndex] | None = None

    def offer(self, view: View, profile: Profile, sheet: Sheet) -> None:
        if sheet.shown > 0 and (self._best is None or _quality(sheet) > _quality(self._best[2])):
            self._best = view, profile, sheet

    def offer_corner(self, view: View, index: CornerIndex) -> None:
        if self._corner is None or index.confidence > self._corner[1].confidence:
            self._corner = view, index

    @property
    def plain(self) -> bool:
        """Whether it is of one colour, a logo aside. The back of a playing card is not."""
        if self._best is None:
            return False
        picture, inside = _cut_out(*self._best)
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        texture = cv2.absdiff(grey, cv2.blur(grey, (15, 15)))[inside]
        return bool(texture.size and np.median(texture) < 8)

    @property
    def solid(self) -> bool:
        """Whether it fills its hull, with any fingers that lie on it. A card does, and a hand does not."""
        if self._best is None:
            return False
        view, profile, sheet = self._best
        outline = _outline(profile, sheet)
        covered = cv2.bitwise_and(view.foreground, outline)
        parts = cv2.findContours(covered, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        filled = cv2.drawContours(np.zeros_like(outline), parts, -1, (255,), cv2.FILLED)
        return cv2.countNonZero(filled) > 0.95 * cv2.countNonZero(outline)

    def jpeg(self) -> bytes | None:
        if self._corner and not (self._best and _quality(self._best[2]) > 1):
            return jpeg(_upright_corner(*self._corner))
        if self._best is None:
            return None
        picture = _cut_out(*self._best)[0]
        shrink = min(1.0, LONGEST_SIDE / max(picture.shape))
        return jpeg(cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA))


def _quality(sheet: Sheet) -> float:
    return sheet.shown + (sheet.alone and sheet.shown > 0.5)


def _outline(profile: Profile, sheet: Sheet) -> Image:
    reach = 0.56 if sheet.alone else 0.3
    return hull(profile.mask(sheet.place - reach, sheet.place + reach))


def _cut_out(view: View, profile: Profile, sheet: Sheet) -> tuple[Image, Image]:
    middle = (view.scale - 1) / 2
    to_crop = np.array([[view.scale, 0, middle - view.corner[0]], [0, view.scale, middle - view.corner[1]]])
    mask = cv2.warpAffine(_outline(profile, sheet), to_crop, view.crop.shape[1::-1])
    x, y, width, height = cv2.boundingRect(mask)
    window = np.s_[y : y + max(height, 1), x : x + max(width, 1)]
    return cv2.copyTo(view.crop[window], mask[window]), mask[window] > 0


def _upright_corner(view: View, index: CornerIndex) -> Image:
    unit = CORNER_RANK_HEIGHT
    x, y = index.position[0] - view.corner[0], index.position[1] - view.corner[1]
    turn = cv2.getRotationMatrix2D((x, y), index.angle, unit / index.index_height)
    turn[:, 2] += np.array([unit - x, 0.75 * unit - y])
    return cv2.warpAffine(view.crop, turn, (2 * unit, 3 * unit))
