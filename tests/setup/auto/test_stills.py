import av
import numpy as np
import pytest

from assistant.readers.video.decoding import Decoder
from assistant.setup.auto.stills import Stills
from tests.readers.video.clips import export, number_of, shade

FPS = 5


def night(path, frames=3000, key_every=10, start=0):
    return export(path, map(shade, range(start, start + frames)), FPS, key_every)


def numbers(stills):
    return np.array([[number_of(picture) for picture in still] for still in stills])


@pytest.mark.parametrize("name", ["night.mp4", "night.mkv", "night.avi", "night.ts", "night.h264"])
def test_a_long_file_is_sampled_evenly_and_mostly_left_undecoded(tmp_path, monkeypatch, name):
    path, decode, decoded = night(tmp_path / name), Decoder.decode, []
    monkeypatch.setattr(Decoder, "decode", lambda *given: decoded.append(1) or decode(*given))
    firsts, laters = numbers(Stills([path], 20)).T
    assert np.abs(firsts - np.arange(0, 3000, 150)).max() <= 40
    assert (laters - firsts == 2).all()
    assert len(decoded) < 300


def test_a_clip_with_one_key_frame_is_sampled_all_through(tmp_path):
    firsts, _ = numbers(Stills([night(tmp_path / "clip.mp4", 300, key_every=300)], 10)).T
    assert firsts.tolist() == list(range(0, 300, 30))


def test_files_in_a_row_share_the_stills(tmp_path):
    paths = night(tmp_path / "1.mp4", 500), night(tmp_path / "2.mp4", 1500, start=500)
    firsts, _ = numbers(Stills(paths, 10)).T
    assert np.abs(firsts - np.arange(0, 2000, 200)).max() <= 10


def test_a_matroska_file_that_was_never_closed_is_sampled_all_through(tmp_path):
    path = night(tmp_path / "closed.mkv", 1000)
    with av.open(path) as closed, av.open(tmp_path / "open.mkv", "w", options={"live": "1"}) as unclosed:
        stream = unclosed.add_stream_from_template(closed.streams.video[0])
        for packet in closed.demux():
            packet.stream = stream
            unclosed.mux([packet] * bool(packet.size))
    firsts, _ = numbers(Stills([tmp_path / "open.mkv"], 10)).T
    assert np.abs(firsts - np.arange(0, 1000, 100)).max() <= 30


def test_a_file_that_is_cut_short_gives_what_it_holds(tmp_path):
    path = night(tmp_path / "night.mkv", 1000)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 55 // 100])
    assert numbers(Stills([path], 10))[:6, 0].tolist() == pytest.approx(range(0, 600, 100), abs=10)
