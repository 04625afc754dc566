"""A USB camera, through OpenCV."""

import math
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import cv2

from assistant.readers.video.settings import CameraSettings
from assistant.readers.video.source import Source
from assistant.readers.video.watcher import MOST_PIXELS, Image, NoPicture

# As Video4Linux counts them.
_MANUAL_EXPOSURE = 1
_EXPOSURE_STEPS_A_MS = 10


class UsbCamera:
    """One opening of the device. A camera forgets its settings when unplugged, so each opening sets them."""

    def __init__(self, source: Source, settings: CameraSettings, size: tuple[int, int]) -> None:
        self._source, self._settings = source, settings
        self.refused: list[str] = []  # The settings that it did not take.
        self._capture = _open(source)
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # Raw 1080p overloads USB 2.
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
        self._capture.set(cv2.CAP_PROP_FPS, 30)

    def images(self) -> Iterator[Image]:
        """Until it fails with `NoPicture`."""
        source = self._source
        try:
            read, image = self._capture.read()
            if not read:
                advice = "another program may be using it"
                raise NoPicture("busy", f"{source} opens but gives no picture; {advice}")
            self._adjust()  # Only now, since some cameras reset their controls as they begin to send.
            while read:
                if image.shape[0] * image.shape[1] > MOST_PIXELS:
                    raise NoPicture("fault", f"{source} sends frames over the limit of 4096x2304")
                yield image
                read, image = self._capture.read()
        finally:
            self._capture.release()
        raise NoPicture("absent", f"{source} stopped sending pictures; check its cable and its power")

    def _adjust(self) -> None:
        exposure_ms, focus = self._settings.exposure_ms, self._settings.focus
        if exposure_ms is not None:
            self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, _MANUAL_EXPOSURE)
            self._set("exposure_ms", cv2.CAP_PROP_EXPOSURE, round(exposure_ms * _EXPOSURE_STEPS_A_MS))
        if focus is not None:
            self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)
            self._set("focus", cv2.CAP_PROP_FOCUS, focus)

    def _set(self, name: str, control: int, value: int) -> None:
        """A driver rounds a value to its own steps, and brings one that is out of range into it."""
        taken = self._capture.set(control, value)
        if not (taken and math.isclose(self._capture.get(control), value, rel_tol=0.1, abs_tol=3)):
            self.refused.append(name)


def _open(source: Source) -> cv2.VideoCapture:
    if sys.platform == "linux":
        device = Path(f"/dev/video{int(source.address)}" if source.address.isdigit() else source.address)
        if not device.exists():
            raise NoPicture("absent", f"{source} is not plugged in: there is no {device}")
        if not os.access(device, os.R_OK | os.W_OK):
            raise NoPicture("permission", f"{device} may not be opened; add this user to the group 'video'")
        capture = cv2.VideoCapture(str(device.resolve()), cv2.CAP_V4L2)
    else:
        capture = cv2.VideoCapture(int(source.address) if source.address.isdigit() else source.address)
    if not capture.isOpened():
        raise NoPicture("busy", f"{source} does not open; it is no camera, or another program is using it")
    return capture
