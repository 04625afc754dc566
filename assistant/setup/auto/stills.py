"""Pictures spread evenly over footage of any length, without decoding more of it than is needed."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import av

from assistant.errors import BadInput
from assistant.readers.video.clip import Clip
from assistant.readers.video.decoding import Decoder, Undecodable
from assistant.readers.video.watcher import Image

MOMENT = 0.4  # Seconds. What has not moved in this time is at rest.

_ENOUGH = 45  # Stills, to see several rounds in a clip of minutes.
_SHORTEST_STEP, _USUAL_STEP = 0.6, 12.0  # Seconds.
_PROBED_PACKETS = 600


class Still(NamedTuple):
    image: Image
    later: Image  # A moment after it.


class _File(NamedTuple):
    path: Path
    fps: float
    seconds: float
    between_keys: float  # Seconds from one key frame to the next.
    seeks_by_time: bool


class Stills:
    """At most `most` of them, in order of time. Damage is passed over: it is for the replay to report."""

    def __init__(self, paths: Sequence[Path], most: int, fps: float | None = None) -> None:
        self._fps = fps
        self._files = [_probe(path, fps) for path in paths]
        self.seconds = sum(file.seconds for file in self._files)
        self._step = max(self.seconds / most, min(self.seconds / _ENOUGH, _USUAL_STEP), _SHORTEST_STEP)
        self.count = max(1, round(self.seconds / self._step))

    def __iter__(self) -> Iterator[Still]:
        began = 0.0
        for file in self._files:
            first = -began % self._step
            has_keys_enough = file.between_keys < 1.2 * self._step
            with contextlib.suppress(BadInput, Undecodable, av.FFmpegError):
                yield from (self._seeking if has_keys_enough else self._playing)(file, first)
            began += file.seconds

    def _playing(self, file: _File, due: float) -> Iterator[Still]:
        clip, image = Clip(file.path, 2, self._fps), None
        for decoded, at in clip.decoded():
            if image is None and at >= due and not decoded.damaged:
                image, due = clip.decoder.picture(decoded, at).image, at
            elif image is not None and at >= due + MOMENT:
                yield Still(image, clip.decoder.picture(decoded, at).image)
                image, due = None, due + self._step

    def _seeking(self, file: _File, first: float) -> Iterator[Still]:
        with av.open(str(file.path.absolute()), metadata_errors="replace") as container:
            decoder, last = Decoder(container, 2), None
            stream, size = decoder.stream, file.path.stat().st_size
            for at in itertools.takewhile(file.seconds.__gt__, itertools.count(first, self._step)):
                if file.seeks_by_time and stream.time_base:
                    container.seek(int(at / stream.time_base) + (stream.start_time or 0), stream=stream)
                else:
                    container.seek(int(size * at / file.seconds), unsupported_byte_offset=True)
                decoder.drain()
                packets = itertools.dropwhile(lambda packet: not packet.is_keyframe, container.demux(stream))
                key = next(packets, None)
                if key is None or (key.pos, key.pts) == last:
                    continue
                last = key.pos, key.pts
                frames = (frame for each in itertools.chain([key], packets) for frame in decoder.decode(each))
                gap = max(1, round(MOMENT * file.fps))
                both = list(itertools.islice(frames, 0, gap + 1, gap))
                if len(both) == 2 and not both[0].damaged:
                    yield Still(*(decoder.picture(frame, at).image for frame in both))


def _probe(path: Path, fps: float | None) -> _File:
    clip = Clip(path, fps=fps)  # It says what is wrong with a file that is no video.
    clip.close()
    size, sizes, keys = path.stat().st_size, [], 0
    with av.open(str(path.absolute()), metadata_errors="replace") as container:
        with contextlib.suppress(av.FFmpegError):
            for packet in itertools.islice(container.demux(Decoder(container).stream), _PROBED_PACKETS):
                sizes.append(packet.size)
                keys += packet.is_keyframe
        # The times in a transport stream may begin again, and a bare stream has none. Matroska seeks only
        # by time, even if its recorder stopped before writing its length.
        name = container.format.name
        by_time = name.startswith("matroska") or (bool(clip.duration) and name not in ("mpegts", "mpeg"))
        probed = len(sizes) / clip.fps
        seconds = clip.duration if clip.duration and by_time else probed * size / max(1, sum(sizes))
    return _File(path, clip.fps, seconds, probed / max(1, keys - 0.5), by_time)
