"""Which frames are left out of footage, and which never are."""

import threading
from itertools import pairwise
from random import Random

import av
import cv2
import numpy as np
import pytest

from assistant.errors import BadInput
from assistant.readers.sightings import Gap
from assistant.readers.video.files import Video, skim
from tests.readers.video.clips import Heard, Shade, export, number_of, shade

CLOTH = np.random.default_rng(0).integers(60, 140, (96, 128, 3), np.uint8)
FORMATS = ["a.mp4", "a.mkv", "a.ts", "a.avi", "a.h264", "a.h265", "h265.mp4"]


class Counter:
    """It is never idle."""

    longest_step, thumbnail_width = 0.102, 24

    def see(self, frame, at):
        return [Shade(at, number_of(frame.image))]

    def finish(self, at):
        return []

    def is_idle(self, later_frames):
        return False


class Doorman(Counter):
    """It reports whether a visitor is there, and is idle while none is."""

    def see(self, frame, at):
        self._has_a_visitor = shows_a_visitor(frame)
        return [Shade(at, self._has_a_visitor)]

    def is_idle(self, later_frames):
        return not (self._has_a_visitor or any(map(shows_a_visitor, later_frames)))


def shows_a_visitor(frame):
    return int(frame.part(40, 40, 56, 56).mean() > 200)


def visited(frames, visit=(), lost=(), noise=0):
    for number in range(frames):
        image = cv2.add(CLOTH, np.random.default_rng(number).integers(0, noise + 1, CLOTH.shape, np.uint8))
        if number in visit:
            image[32:64, 32:64] = np.random.default_rng(number).integers(200, 255, (32, 32, 1), np.uint8)
        yield None if number in lost else image


def times(heard, number=None):
    return [round(each.at, 2) for each in heard.of(Shade) if number in (None, each.number)]


@pytest.mark.parametrize(
    ("name", "fps", "b_frames"),
    [
        *((name, 25, 3) for name in FORMATS),
        ("a.mp4", 25, 0),
        ("a.mp4", 30, 2),
        ("a.mp4", 25, 12),
        ("h265.mp4", 60, 7),
    ],
)
def test_quick_footage_is_thinned_and_every_frame_keeps_its_time(tmp_path, name, fps, b_frames):
    path = export(tmp_path / name, map(shade, range(130)), fps, 60, b_frames)
    heard = Heard(skim(Video(path), Counter()))
    assert [each.at for each in heard] == pytest.approx([n / fps for n in heard.numbers()], abs=0.002)
    assert len(heard) < 0.6 * 130
    assert max(later.at - earlier.at for earlier, later in pairwise(heard)) < Counter.longest_step
    assert heard.numbers()[-1] == 129


@pytest.mark.parametrize("fps", [5, 12, 15])
def test_slow_footage_keeps_every_frame(tmp_path, fps):
    path = export(tmp_path / "a.mp4", map(shade, range(60)), fps, 30)
    assert Heard(skim(Video(path), Counter())).numbers() == list(range(60))


@pytest.mark.parametrize("name", FORMATS)
def test_idle_footage_is_passed_over_by_key_frames_until_something_comes(tmp_path, name):
    heard = Heard(skim(Video(export(tmp_path / name, visited(240, range(165, 200)), 10, 30)), Doorman()))
    assert len([at for at in times(heard) if 6 <= at < 12]) <= 3
    assert times(heard, 1) == [number / 10 for number in range(165, 200)]
    assert not heard.of(Gap)


@pytest.mark.parametrize(("key_every", "noise"), [(40, 0), (100, 0), (100, 40)])
def test_what_comes_and_goes_between_two_key_frames_is_seen(tmp_path, key_every, noise):
    path = export(tmp_path / "a.mp4", visited(310, range(215, 230), noise=noise), 10, key_every)
    assert times(Heard(skim(Video(path), Doorman())), 1) == [number / 10 for number in range(215, 230)]


@pytest.mark.parametrize("lost", [range(100, 115), range(109, 124)])
def test_a_hole_in_idle_footage_is_still_a_gap(tmp_path, lost):
    path = export(tmp_path / "a.mkv", visited(240, lost=lost), 10, 30, b_frames=0)
    [gap] = Heard(skim(Video(path), Doorman())).of(Gap)
    assert (gap.at, gap.reason) == (pytest.approx(lost.stop / 10), "the footage has no frame for 1.6 s")


def test_a_damaged_key_frame_in_idle_footage_is_still_a_gap(tmp_path):
    path = export(tmp_path / "a.mkv", visited(240), 10, 30)
    with av.open(path) as file:
        key = [bytes(packet) for packet in file.demux() if packet.is_keyframe][4]
    content = path.read_bytes()
    start = content.rindex(key) + 200
    path.write_bytes(content[:start] + Random(1).randbytes(2000) + content[start + 2000 :])
    assert "the footage is damaged" in [gap.reason for gap in Heard(skim(Video(path), Doorman())).of(Gap)]


def test_idle_footage_that_is_cut_short_says_so(tmp_path):
    path = export(tmp_path / "a.mkv", visited(240), 10, 30)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 7 // 10])
    with pytest.raises(BadInput, match=r"cut short after 1\d\.\d s"):
        list(skim(Video(path), Doorman()))


def test_stopping_while_the_decoder_waits_for_an_answer_ends_it(tmp_path):
    sightings = skim(Video(export(tmp_path / "a.mp4", visited(240), 10, 30)), Doorman())
    next(sighting for sighting in sightings if sighting.at >= 9)
    sightings.close()
    assert "decoder" not in [thread.name for thread in threading.enumerate()]
