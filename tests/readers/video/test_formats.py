"""Files as recorders and phones write them."""

from fractions import Fraction
from itertools import islice
from pathlib import Path
from random import Random

import av
import pytest
from PIL import Image

import assistant
from assistant.errors import BadInput
from assistant.readers.sightings import Gap
from assistant.readers.video.files import Video, jpeg, watch
from tests.cli.typed import refusal, run
from tests.readers.recognition.felt import felt, lay
from tests.readers.video.clips import Heard, ShadeWatcher, number_of, shade, write_clip
from tests.readers.video.rtsp import encode

CLIP = Path(__file__).parents[3] / "fixtures/clips/shoe.mp4"
KEYS = CLIP.with_suffix(".keys")


def payouts(rounds):
    return [([box["net"] for box in round["boxes"]], round["certain"]) for round in rounds]


@pytest.mark.parametrize("fps", [12, 30])
def test_raw_h264_is_timed_at_the_rate_that_it_declares(tmp_path, fps):
    video = Video(encode(tmp_path / "a.h264", map(shade, range(24)), fps, 1))
    assert [frame.at for frame in video.frames()] == pytest.approx([n / fps for n in range(24)])


def test_keys_land_on_the_right_hands_of_a_raw_video(tmp_path):
    raw = encode(tmp_path / "shoe.h264", (frame.image for frame in Video(CLIP).frames()), 30, 1)
    assert payouts(assistant.replay(raw, keys=KEYS)) == [
        (["-20.00", "100.00"], True),
        (["15.00", "75.00"], True),
    ]


def test_a_video_that_declares_no_rate_asks_for_it(tmp_path):
    path = tmp_path / "a.mjpeg"
    path.write_bytes(b"".join(jpeg(shade(number)) for number in range(5)))
    assert "a.mjpeg: the video does not say how many frames it has a second" in refusal("replay", path)
    assert run("replay", path, "--fps", 10).exit_code == 0
    assert [frame.at for frame in Video(path, fps=10).frames()] == pytest.approx([0, 0.1, 0.2, 0.3, 0.4])


def test_raw_h265_with_no_rate_is_not_taken_for_25_fps(tmp_path):
    with av.open(tmp_path / "a.h265", "w", "hevc") as file:
        stream = file.add_stream("libx265", 12, options={"x265-params": "vui-timing-info=0:log-level=none"})
        stream.width, stream.height = 96, 64
        for number in range(5):
            frame = av.VideoFrame.from_ndarray(shade(number), "bgr24")
            frame.pts, frame.time_base = number, Fraction(1, 12)
            file.mux(stream.encode(frame))
        file.mux(stream.encode())
    with pytest.raises(BadInput, match="give it with --fps"):
        Video(tmp_path / "a.h265")


def test_a_rate_is_refused_for_a_video_that_holds_its_own_times(tmp_path):
    assert "takes no frame rate" in refusal("replay", write_clip(tmp_path / "a.mp4"), "--fps", 10)


@pytest.mark.parametrize("matrix", ["bt709", "bt2020nc", "bt2020c", "YCgCo", "smpte2085", "ICtCp"])
def test_a_video_is_read_whatever_colour_matrix_it_is_tagged_with(tmp_path, matrix):
    tag = {"x264-params": f"colormatrix={matrix}"}
    video = Video(encode(tmp_path / "a.mp4", map(shade, range(5)), 30, 1, **tag))
    assert [number_of(frame.image) for frame in video.frames()] == list(range(5))


def test_damage_that_lasts_until_a_far_key_frame_is_a_gap(tmp_path):
    images = (frame.image for frame in islice(Video(CLIP).frames(), 60, 120))
    path = encode(tmp_path / "a.mkv", images, 30, 2)
    with av.open(path) as file:
        packets = list(map(bytes, file.demux()))
    content = path.read_bytes()
    for whole in packets[5:10]:  # A decoder does not notice all damage.
        content = content.replace(whole, whole[:12] + Random(1).randbytes(len(whole) - 12))
    path.write_bytes(content)
    [gap] = Heard(watch(Video(path), ShadeWatcher())).of(Gap)
    assert gap.reason == "the footage is damaged"


@pytest.mark.parametrize(
    ("name", "format"), [("a.jfif", "JPEG"), ("a.gif", "GIF"), ("a.JPE", "JPEG"), ("picture", "PNG")]
)
def test_a_still_picture_is_a_photograph_under_any_name(tmp_path, name, format):
    picture = felt(880, 700)
    for card, x, y in (("9D", 380, 130), ("TS", 490, 130), ("KH", 380, 540), ("8C", 490, 540)):
        lay(picture, card, x, y)
    Image.fromarray(picture[..., ::-1]).save(tmp_path / name, format)
    [round] = assistant.replay(tmp_path / name)
    assert (round["dealer"]["total"], round["boxes"][0]["hands"][0]["total"]) == (19, 18)


def test_a_gif_that_moves_is_a_video(tmp_path):
    first, *others = (Image.fromarray(shade(number)) for number in range(4))
    first.save(tmp_path / "a.gif", save_all=True, append_images=others, duration=100)
    assert [(number_of(image), round(at, 1)) for image, at in Video(tmp_path / "a.gif").frames()] == [
        (number, number / 10) for number in range(4)
    ]
