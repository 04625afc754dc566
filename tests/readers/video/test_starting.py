"""Footage played from part of the way through, and from several files."""

import pytest

from assistant.errors import BadInput
from assistant.readers.video.files import Video
from tests.readers.video.clips import export, number_of, shade, write_clip


def numbers_and_times(video):
    frames = list(video.frames())
    return [number_of(frame.image) for frame in frames], [frame.at for frame in frames]


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.ts", "a.avi", "a.h264", "a.h265", "h265.mp4"])
@pytest.mark.parametrize("first", [0, 7, 40, 79, 113])
def test_a_later_start_keeps_the_times_of_the_whole(tmp_path, name, first):
    path = export(tmp_path / name, map(shade, range(120)), fps=10, key_every=20)
    numbers, times = numbers_and_times(Video(path, start=first / 10))
    assert numbers == list(range(first, 120))
    assert times == pytest.approx([number / 10 for number in numbers])


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.ts", "a.h264"])
def test_a_start_beyond_the_end_gives_nothing(tmp_path, name):
    assert not list(Video(export(tmp_path / name, map(shade, range(50)), 10, 20), start=60).frames())


@pytest.mark.parametrize("suffix", [".mp4", ".ts", ".h264"])
@pytest.mark.parametrize("first", [0, 50, 112])
def test_files_that_follow_each_other_share_one_clock(tmp_path, suffix, first):
    paths = [export(tmp_path / f"{n}{suffix}", map(shade, range(n, n + 50)), 10, 20) for n in (0, 50, 100)]
    video = Video(paths, start=first / 10)
    numbers, times = numbers_and_times(video)
    assert numbers == list(range(first, 150))
    assert times == pytest.approx([number / 10 for number in numbers])
    assert video.beginnings == pytest.approx([0, 5, 10])
    assert video.duration == (None if suffix == ".h264" else pytest.approx(15))


def test_a_later_file_that_is_no_video_is_refused_before_any_is_played(tmp_path):
    (tmp_path / "b.mp4").write_text("bet 1 10\n")
    with pytest.raises(BadInput, match=r"b\.mp4: this is text"):
        Video([write_clip(tmp_path / "a.mp4"), tmp_path / "b.mp4"])
