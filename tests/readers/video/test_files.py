import struct
import threading

import cv2
import pytest

from assistant.errors import BadInput
from assistant.readers.video.files import Video, jpeg, watch, writer
from tests.readers.video.clips import SIZE, Heard, ShadeWatcher, number_of, shade, write_clip


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.avi", "a.webm", "sabot é 100%d.MP4", "concat:a.mp4"])
def test_every_frame_comes_in_order_with_its_time(tmp_path, name):
    video = Video(write_clip(tmp_path / name, 20, fps=25))
    assert (video.size, video.fps, video.duration) == (SIZE, 25, pytest.approx(0.8))
    frames = list(video.frames())
    assert [number_of(frame.image) for frame in frames] == list(range(20))
    assert [frame.at for frame in frames] == pytest.approx([n / 25 for n in range(20)])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"", "is empty"),
        (b"bet 1 10\n" * 500, "text, not a video"),
        (b"ffconcat version 1.0\nfile other.mp4\n", "text, not a video"),
        (bytes(range(256)) * 40, "not a video"),
        (cv2.imencode(".png", shade(1))[1].tobytes(), "a photograph"),
        (jpeg(shade(1)), "a photograph"),
    ],
    ids=["missing", "empty", "log", "playlist", "bytes", "png", "jpeg"],
)
def test_what_is_no_video_is_refused_by_name_and_cause(tmp_path, capfd, content, cause):
    path = tmp_path / "clip.mp4"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(BadInput, match=rf"clip\.mp4: .*{cause}"):
        list(Video(path).frames())
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("name", ["a.mkv", "a.avi"])
def test_a_file_cut_short_gives_what_it_has_and_then_says_so(tmp_path, name):
    whole = write_clip(tmp_path / name).read_bytes()
    (tmp_path / name).write_bytes(whole[: len(whole) * 9 // 10])
    heard = Heard()
    with pytest.raises(BadInput, match=r"cut short after 1\.\d s"):
        heard.extend(watch(Video(tmp_path / name), ShadeWatcher()))
    assert heard.numbers()[:45] == list(range(45))
    assert heard.numbers()[-1] == -1


def test_an_mp4_cut_before_its_index_is_named_as_cut_short(tmp_path):
    path = write_clip(tmp_path / "a.mp4")
    path.write_bytes(path.read_bytes()[:20_000])
    with pytest.raises(BadInput, match="cut short"):
        Video(path)


def test_an_mp4_trimmed_without_encoding_it_again_is_whole(tmp_path):
    path = write_clip(tmp_path / "a.mp4", 300)
    content = bytearray(path.read_bytes())
    for box, offset in {b"mvhd": 20, b"elst": 12}.items():  # Where each gives a length, in milliseconds.
        struct.pack_into(">I", content, content.rindex(box) + offset, 2000)
    path.write_bytes(content)
    video = Video(path)
    assert (video.duration, len(list(video.frames()))) == (2, 60)


def test_an_mp4_whose_second_half_is_zeros_is_named_as_damaged(tmp_path):
    path = write_clip(tmp_path / "a.mp4", 300)
    content = path.read_bytes()
    half, index = len(content) // 2, content.rindex(b"moov") - 4
    path.write_bytes(content[:half] + bytes(index - half) + content[index:])
    with pytest.raises(BadInput, match=r"damaged after \d\.\d s of 10\.0"):
        list(Video(path).frames())


def test_a_file_overwritten_while_it_is_read_is_not_called_damaged(tmp_path):
    video = Video(write_clip(tmp_path / "a.mp4", 300))
    write_clip(tmp_path / "a.mp4", 5)
    with pytest.raises(BadInput, match="changed while it was read"):
        list(video.frames())


def test_progress_rises_towards_the_duration(tmp_path):
    reports = []
    list(Video(write_clip(tmp_path / "a.mp4")).frames(lambda done, total: reports.append((done, total))))
    assert reports == sorted(reports)
    assert reports[-1] == (pytest.approx(2, abs=0.4), 2)


def test_stopping_early_ends_the_decoder(tmp_path):
    frames = Video(write_clip(tmp_path / "a.mp4")).frames()
    next(frames)
    frames.close()
    assert "decoder" not in [thread.name for thread in threading.enumerate()]


@pytest.mark.parametrize(("name", "cause"), [("a.gif", "must end in"), ("absent/a.mp4", "cannot be written")])
def test_a_video_that_cannot_be_written_is_refused(tmp_path, name, cause):
    with pytest.raises(BadInput, match=cause):
        writer(tmp_path / name, 30, SIZE)
