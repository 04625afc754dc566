"""No machine that runs these has a camera, so a stand-in answers as Video4Linux's driver does."""

import cv2
import pytest

from assistant.readers.video.feed import Feed
from assistant.readers.video.messages import CameraConfig
from assistant.readers.video.settings import CameraSettings
from assistant.readers.video.source import Source
from assistant.readers.video.watcher import NoPicture, Picture
from tests.readers.video.clips import shade
from tests.waiting import eventually

AUTOMATIC = {
    cv2.CAP_PROP_AUTO_EXPOSURE: 3,
    cv2.CAP_PROP_EXPOSURE: 156,  # In tenths of a millisecond.
    cv2.CAP_PROP_AUTOFOCUS: 1,
    cv2.CAP_PROP_FOCUS: 0,
}


class Webcam:
    """Takes an exposure or a focus only once it has stopped choosing its own, and forgets with the power."""

    def __init__(self, device):
        self.device = device
        self.plug_in()

    def plug_in(self):
        self.controls = dict(AUTOMATIC)
        self.device.touch()

    def isOpened(self):
        return True

    def read(self):
        return (True, shade(0)) if self.device.exists() else (False, None)

    def get(self, control):
        return self.controls[control]

    def set(self, control, value):
        is_locked = {
            cv2.CAP_PROP_EXPOSURE: self.controls[cv2.CAP_PROP_AUTO_EXPOSURE] != 1,
            cv2.CAP_PROP_FOCUS: self.controls[cv2.CAP_PROP_AUTOFOCUS],
        }.get(control)
        if not is_locked:
            self.controls[control] = min(value, 250) if control == cv2.CAP_PROP_FOCUS else value
        return not is_locked

    def release(self):
        pass


@pytest.fixture
def webcam(tmp_path, monkeypatch):
    webcam = Webcam(tmp_path / "video0")
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: webcam)
    yield webcam
    webcam.device.unlink()


def feed_of(webcam, **settings):
    source, settings = Source("usb", str(webcam.device)), CameraSettings(source="0", **settings)
    feed = Feed(CameraConfig(source, settings, None, "shoe-camera", None, False, 0.25, 1.0))
    wait_for(feed, Picture)
    return feed


def wait_for(feed, kind):
    eventually(lambda: isinstance(feed.items.get(timeout=60), kind))


def test_exposure_and_focus_are_set_and_set_again_after_a_replug(webcam):
    feed = feed_of(webcam, exposure_ms=2, focus=30)
    assert (webcam.get(cv2.CAP_PROP_EXPOSURE), webcam.get(cv2.CAP_PROP_FOCUS)) == (20, 30)
    webcam.device.unlink()
    wait_for(feed, NoPicture)
    webcam.plug_in()
    wait_for(feed, Picture)
    assert (webcam.get(cv2.CAP_PROP_EXPOSURE), webcam.get(cv2.CAP_PROP_FOCUS), feed.refused) == (20, 30, [])


def test_a_setting_that_the_camera_does_not_take_is_named(webcam):
    assert feed_of(webcam, exposure_ms=2, focus=900).refused == ["focus"]


def test_a_camera_with_no_settings_is_left_to_choose(webcam):
    feed_of(webcam)
    assert AUTOMATIC.items() <= webcam.controls.items()
