"""In a child process: a round's clip in a form that browsers play, and its stills.

The picture is whole, so it keeps the recorder's clock. H.264 is copied as it is. Anything else becomes VP8,
since the encoders of H.264 and H.265 are under the GPL.
"""

import shutil
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

from assistant.errors import BadInput
from assistant.review.queue.child import Tell
from assistant.review.queue.footage import Footage
from assistant.review.queue.review import Trouble

if TYPE_CHECKING:
    from assistant.readers.video.watcher import Picture

MOST_FPS = 15.5  # Of a clip that is encoded. Of more, every second or third frame is kept.
_BITS_A_PIXEL = 0.15
_MILLISECOND = Fraction(1, 1000)
_VP8 = {"deadline": "realtime", "cpu-used": "-6", "crf": "10"}


@dataclass(frozen=True)
class ClipJob:
    footage: Footage
    span: tuple[float, float]
    stills: dict[str, float]  # Each one's second, by its name.
    target: Path  # A folder, which appears only once it is whole.
    may_encode: bool = True  # If not, a clip that cannot be copied is left unmade.

    def __call__(self, tell: Tell) -> None:
        from assistant.readers.video.files import jpeg  # Not for the serving process to hold in memory.

        draft = self.target.with_suffix(".part")
        shutil.rmtree(draft, ignore_errors=True)
        try:
            draft.mkdir(parents=True)
            if not self._copy(draft / "clip.mp4"):
                if not self.may_encode:
                    return
                self._encode(draft / "clip.webm")
            for name, second in self.stills.items():
                with closing(self._pictures(second)) as pictures:
                    if picture := next(pictures, None):
                        (draft / f"{name}.jpg").write_bytes(jpeg(picture.image, 92))
            draft.rename(self.target)
        except OSError as error:
            raise Trouble("disk", f"the clip cannot be saved: {error.strerror}") from None
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def _pictures(self, start: float) -> "Generator[Picture, None, None]":
        """As far as the footage goes: that it is cut short has been told already."""
        video = self.footage.open(start)
        with suppress(BadInput):
            yield from video.pictures()

    def _copy(self, target: Path) -> bool:
        """Says whether it could."""
        import av

        start, end = self.span
        video = self.footage.open(start)
        if not any(map(_can_be_copied, self.footage.paths)):  # Finding a place in the others can be slow.
            return False
        with suppress(BadInput):
            next(video.pictures(), None)  # Each file's beginning is known once play has reached it.
        path, began = self.footage.paths[len(video.beginnings) - 1], video.beginnings[-1]
        is_last = len(video.beginnings) == len(self.footage.paths)
        if not _can_be_copied(path):
            return False
        with av.open(str(path), metadata_errors="replace") as source:
            stream = source.streams.best("video")
            assert isinstance(stream, av.VideoStream) and stream.time_base
            first = next(source.decode(stream))
            if first.pts is None or first.rotation:
                return False
            zero, last = (first.pts + round((at - began) / stream.time_base) for at in (start, end))
            source.seek(zero, stream=stream)
            try:
                is_whole = _remux(source.demux(stream), stream, zero, last, target) or is_last
            except av.FFmpegError:  # Stamps that go back, say.
                is_whole = False
        if not is_whole:
            target.unlink(missing_ok=True)
        return is_whole

    def _encode(self, target: Path) -> None:
        import av

        start, end = self.span
        due = start
        with av.open(str(target), "w") as output, closing(self._pictures(start)) as pictures:
            stream = None
            for image, at, *_ in pictures:
                if at > end:
                    break
                if at < due:
                    continue
                due = at + 1 / MOST_FPS
                if stream is None:
                    stream = output.add_stream("libvpx", round(MOST_FPS), _VP8)
                    assert isinstance(stream, av.VideoStream)
                    stream.height, stream.width = image.shape[:2]
                    stream.bit_rate = round(_BITS_A_PIXEL * stream.width * stream.height * MOST_FPS)
                    stream.codec_context.time_base, stream.codec_context.gop_size = _MILLISECOND, 30
                frame = av.VideoFrame.from_ndarray(image, format="bgr24")
                frame.pts, frame.time_base = round(1000 * (at - start)), _MILLISECOND
                output.mux(stream.encode(frame))
            if stream is None:
                raise Trouble("changed", "the footage has no picture of this round")
            output.mux(stream.encode(None))


_PLAYABLE = ("yuv420p", "yuvj420p")


def _can_be_copied(path: Path) -> bool:
    """Only MP4 and Matroska have stamps that a place can be found by."""
    import av

    with av.open(str(path), metadata_errors="replace") as source:
        stream = source.streams.best("video")
        assert isinstance(stream, av.VideoStream)
        codec, form = stream.codec_context, source.format.name.partition(",")[0]
        return form in ("mov", "matroska") and codec.name == "h264" and codec.pix_fmt in _PLAYABLE


def _remux(packets: Iterator[Any], stream: Any, zero: int, last: int, target: Path) -> bool:
    """Says whether it got to `last`. Frames before `zero` are there to decode from, and players skip them."""
    import av

    with av.open(str(target), "w", options={"movflags": "+faststart"}) as output:
        copy = output.add_stream_from_template(stream)
        for packet in packets:
            if not packet.size or packet.pts is None:
                continue
            if packet.dts is not None and packet.dts > last:
                return True
            packet.pts -= zero
            packet.dts = None if packet.dts is None else packet.dts - zero
            packet.stream = copy
            output.mux(packet)
    return False
