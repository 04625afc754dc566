"""Each frame of the footage shows its own number, so a clip can be checked against its seconds."""

from fractions import Fraction

import av
import numpy as np
import pytest

from assistant.review.queue.clips import ClipJob
from assistant.review.queue.footage import Footage
from assistant.review.queue.review import Source

FPS, FRAMES = 10, 60


def filmed(path, codec, first=0):
    with av.open(str(path), "w") as output:
        options = {"x265-params": "log-level=none"} if codec == "libx265" else {}
        stream = output.add_stream(codec, FPS, {"g": "25", **options}, width=320, height=192)
        stream.pix_fmt = "yuvj420p" if codec == "mjpeg" else "yuv420p"
        for number in range(FRAMES):
            bits = [255 * ((first + number) >> bit & 1) for bit in range(8)]
            frame = av.VideoFrame.from_ndarray(
                np.tile(np.repeat(np.uint8(bits), 40), (192, 1)), format="gray"
            )
            frame.pts, frame.time_base = number, Fraction(1, FPS)
            output.mux(stream.encode(frame))
        output.mux(stream.encode(None))
    return Source(name=path.name, path=path, size=path.stat().st_size)


def shown(path):
    """Each frame's number, by its time in tenths of a second."""
    with av.open(str(path)) as clip:
        return {
            round(10 * (frame.time or 0)): sum(
                (int(grey) > 127) << bit for bit, grey in enumerate(row[20::40])
            )
            for frame in clip.decode(video=0)
            for row in [frame.to_ndarray(format="gray")[90]]
        }


@pytest.mark.parametrize(
    ("ending", "codec", "span", "clip"),
    [
        ("mp4", "libx264", (3.2, 5.0), "clip.mp4"),
        ("mkv", "libx264", (9.2, 11.0), "clip.mp4"),
        ("mp4", "libx264", (5.0, 7.0), "clip.webm"),  # It runs on into the second file.
        ("ts", "libx264", (9.2, 11.0), "clip.webm"),
        ("h264", "libx264", (3.2, 5.0), "clip.webm"),
        ("mp4", "libx265", (9.2, 11.0), "clip.webm"),
        ("avi", "mjpeg", (3.2, 5.0), "clip.webm"),
    ],
)
def test_a_clip_and_its_stills_show_the_seconds_that_were_asked_for(tmp_path, ending, codec, span, clip):
    sources = [filmed(tmp_path / f"{part}.{ending}", codec, part * FRAMES) for part in range(2)]
    ClipJob(Footage(tmp_path, sources, None), span, {"still": span[0] + 1}, tmp_path / "1")(print)
    first, last = (round(FPS * second) for second in span)
    frames = shown(tmp_path / "1" / clip)
    assert list(frames.items())[: last - first] == list(enumerate(range(first, last)))
    assert len(frames) <= last - first + 6
    assert list(shown(tmp_path / "1/still.jpg").values()) == [first + FPS]
