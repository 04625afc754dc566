"""A frame from which parts can be taken. Converting all of one costs about half as much as decoding it."""

from collections.abc import Callable
from functools import cache, cached_property

import av
import cv2
import numpy as np

from assistant.readers.video.watcher import Image

# The shares of red and of blue in brightness, by the colour matrix's number in H.273.
_BT601 = 0.299, 0.114
_SHARES = {1: (0.2126, 0.0722), 2: _BT601, 5: _BT601, 6: _BT601}
_PLANAR = ("yuv420p", "yuvj420p", "yuv422p", "yuvj422p")
_FULL_RANGE = 2


class Pixels:
    """Whatever is taken from it is rows of blue, green and red bytes."""

    def __init__(self, image: Image) -> None:
        self.image = image
        self.size: tuple[int, int] = image.shape[1], image.shape[0]
        self._thumbnails: dict[int, Image] = {}

    def part(self, left: int, top: int, right: int, bottom: int) -> Image:
        """As much of that rectangle as is in the frame."""
        return np.ascontiguousarray(self.image[max(0, top) : bottom, max(0, left) : right])

    def square(self, left: int, top: int, width: int) -> Image:
        """Where it overhangs the frame, the frame's edge is repeated."""
        right, bottom = left + width, top + width
        overhangs = (max(0, side) for side in (-top, bottom - self.size[1], -left, right - self.size[0]))
        above, below, before, after = overhangs
        return cv2.copyMakeBorder(
            self.part(left, top, right, bottom), above, below, before, after, cv2.BORDER_REPLICATE
        )

    def thumbnail(self, width: int) -> Image:
        """It is shared between callers, so never change it in place."""
        if width not in self._thumbnails:
            self._thumbnails[width] = self._shrunk(width, round(width * self.size[1] / self.size[0]))
        return self._thumbnails[width]

    def _shrunk(self, width: int, height: int) -> Image:
        return shrunk(self.image, width, height)


class Planes(Pixels):
    """A decoder's own brightness and colour planes. Only what is asked for is converted."""

    def __init__(self, frame: av.VideoFrame, convert: Callable[[av.VideoFrame], Image]) -> None:
        self._frame, self._convert = frame, convert
        self.size = frame.width, frame.height
        self._thumbnails = {}

    @staticmethod
    def can_hold(frame: av.VideoFrame) -> bool:
        is_awkward = frame.rotation or frame.width % 2 or frame.height % 2
        return frame.format.name in _PLANAR and frame.colorspace in _SHARES and not is_awkward

    @cached_property
    def image(self) -> Image:  # type: ignore[override]
        return self._convert(self._frame)

    def part(self, left: int, top: int, right: int, bottom: int) -> Image:
        left, top = max(0, left), max(0, top)
        brightness, *colours = self._planes
        down, across = (
            round(whole / part) for whole, part in zip(brightness.shape, colours[0].shape, strict=True)
        )
        brightness = brightness[top:bottom, left:right]
        height, width = brightness.shape
        window = np.s_[top // down : bottom // down + 1, left // across : right // across + 1]
        spread = (
            cv2.resize(plane[window], None, fx=across, fy=down, interpolation=cv2.INTER_NEAREST)
            for plane in colours
        )
        aligned = (plane[top % down :, left % across :][:height, :width] for plane in spread)
        return self._converted([brightness, *aligned])

    def _shrunk(self, width: int, height: int) -> Image:
        # A plane of half the height was averaged once already, by the encoder.
        planes = (
            shrunk(plane, width, height) if len(plane) == self.size[1] else cv2.resize(plane, (width, height))
            for plane in self._planes
        )
        return self._converted(list(planes))

    @cached_property
    def _planes(self) -> list[Image]:
        return [
            np.ndarray((plane.height, plane.width), np.uint8, memoryview(plane), strides=(plane.line_size, 1))
            for plane in self._frame.planes
        ]

    def _converted(self, planes: list[Image]) -> Image:
        frame = self._frame
        is_full = frame.color_range == _FULL_RANGE or frame.format.name.startswith("yuvj")
        return cv2.transform(cv2.merge(planes), _to_bgr(frame.colorspace, is_full))


def shrunk(image: Image, width: int, height: int) -> Image:
    """Averages a few pixels of each cell, at a fraction of the cost of averaging all."""
    if len(image) % (2 * height) == 0:
        step = len(image) // (2 * height)
        image = image[step // 2 :: step]
    half_way = cv2.resize(image, (2 * width, 2 * height))
    return cv2.resize(half_way, (width, height), interpolation=cv2.INTER_AREA)


@cache
def _to_bgr(colour_matrix: int, is_full_range: bool) -> Image:
    red, blue = _SHARES[colour_matrix]
    brightness = np.array([blue, 1 - red - blue, red])
    to_planes = np.array(
        [brightness, ((1, 0, 0) - brightness) / (2 - 2 * blue), ((0, 0, 1) - brightness) / (2 - 2 * red)]
    )
    black, spans = (0, [255, 255, 255]) if is_full_range else (16, [219, 224, 224])
    matrix = np.linalg.inv(to_planes) * 255 / np.array(spans)
    return np.column_stack([matrix, -matrix @ (black, 128, 128)]).astype(np.float32)
