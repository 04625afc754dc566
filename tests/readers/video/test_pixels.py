"""Parts taken from a decoder's planes, against FFmpeg's conversion of the whole frame."""

import av
import cv2
import numpy as np
import pytest

from assistant.readers.video.files import Video
from assistant.readers.video.pixels import Pixels, Planes

KINDS = [
    ("a.mp4", "libx264", "yuv420p", (482, 270), {}),
    ("a.mp4", "libx264", "yuv420p", (480, 270), {"x264-params": "colormatrix=bt709"}),
    ("a.mp4", "libx264", "yuvj420p", (480, 270), {"x264-params": "colormatrix=bt709"}),
    ("a.mp4", "libx264", "yuv420p", (480, 270), {"x264-params": "colormatrix=bt2020nc"}),
    ("a.mp4", "libx264", "yuv420p10le", (480, 270), {}),
    ("a.avi", "mjpeg", "yuvj422p", (480, 270), {}),
    ("a.avi", "mjpeg", "yuvj420p", (481, 271), {}),
]


def patchwork(width, height):
    colours = np.random.default_rng(1).integers(0, 255, (5, 8, 3), np.uint8)
    image = cv2.resize(colours, (width, height), interpolation=cv2.INTER_CUBIC)
    image[::9], image[:, ::7] = image[::9] // 2, image[:, ::7] // 2  # So that a shift of one pixel shows.
    return image


def decoded(path, codec="libx264", format="yuv420p", size=(480, 270), options=None, rotation=0):
    with av.open(path, "w") as file:
        stream = file.add_stream(codec, 10, options=options)
        (stream.width, stream.height), stream.pix_fmt = size, format
        if rotation:
            stream.set_display_rotation(rotation)
        for _ in range(2):
            file.mux(stream.encode(av.VideoFrame.from_ndarray(patchwork(*size), "bgr24")))
        file.mux(stream.encode())
    return next(iter(Video(path).shots())).pixels


def apart(one, other):
    assert one.shape == other.shape
    return cv2.absdiff(one, other).mean()


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_parts_and_thumbnails_are_those_of_the_whole_frame(tmp_path, kind):
    name, *settings = kind
    pixels = decoded(tmp_path / name, *settings)
    whole = pixels.image
    for left, top, right, bottom in (
        (0, 0, 60, 40),
        (31, 77, 140, 150),
        (-9, -4, 33, 21),
        (401, 230, 600, 300),
    ):
        assert (
            apart(pixels.part(left, top, right, bottom), whole[max(0, top) : bottom, max(0, left) : right])
            < 3
        )
    assert apart(pixels.thumbnail(120), Pixels(whole).thumbnail(120)) < 3


def test_ordinary_footage_is_not_converted_whole(tmp_path):
    assert isinstance(decoded(tmp_path / "a.mp4"), Planes)


def test_parts_of_a_turned_video_are_upright(tmp_path):
    pixels = decoded(tmp_path / "a.mp4", rotation=90)
    assert pixels.size == (270, 480)
    assert apart(pixels.part(20, 300, 200, 470), np.rot90(patchwork(480, 270))[300:470, 20:200].copy()) < 8


@pytest.mark.parametrize("corner", [(10, 20), (-7, -3), (460, 250)])
def test_a_square_repeats_the_edge_that_it_overhangs(corner):
    image = patchwork(480, 270)
    expected = np.pad(image, ((50, 50), (50, 50), (0, 0)), "edge")[50 + corner[1] :, 50 + corner[0] :]
    assert np.array_equal(Pixels(image).square(*corner, 40), expected[:40, :40])
