"""Packets to pictures, for files and streams alike.

Decoding a frame and converting it to an image are separate steps. The second costs about as much as the
first, so a caller that has no use for a frame leaves it unconverted.
"""

import threading
from typing import Any, NamedTuple, TypeAlias, cast

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from assistant.readers.video.pixels import Pixels, Planes
from assistant.readers.video.watcher import MOST_PIXELS, Image, Picture

Packet: TypeAlias = "av.Packet[Any]"

# Colour matrices, by their numbers in H.273. FFmpeg converts from these few, and refuses the others.
_CONVERTIBLE = (0, 1, 2, 4, 5, 6, 7, 9)
_BT2020 = 9
_BT2020_CONSTANT_LUMINANCE = 10
_UNSPECIFIED = 2

_NO_TIMESTAMPS = cast(int, av.format.Flags.no_timestamps.value)


class Undecodable(Exception):
    """Its message follows the name of the source."""


class Decoded(NamedTuple):
    frame: av.VideoFrame
    damaged: bool


class Decoder:
    """Decodes a container's video. It never touches the container, so another thread may be reading that."""

    def __init__(self, container: InputContainer, threads: int = 1) -> None:
        stream = container.streams.best("video")
        if not isinstance(stream, av.VideoStream):
            raise Undecodable("holds no video")
        self.stream = stream
        self.codec = stream.codec_context
        if self.codec is None:
            raise Undecodable("holds video of a kind that FFmpeg cannot decode; use H.264, H.265 or MJPEG")
        _check_size(self.codec.width, self.codec.height)
        self.codec.thread_count, self.codec.thread_type = threads, "AUTO"
        # For a bare stream, or a run of still pictures, FFmpeg makes up times at 25 frames a second.
        is_bare = container.format.flags & _NO_TIMESTAMPS or container.format.name.endswith("_pipe")
        self.has_timestamps = not is_bare
        self._tick = 0.0 if is_bare else float(stream.time_base or 0)
        self._is_avi = container.format.name == "avi"
        self._converter, self._converting = VideoReformatter(), threading.Lock()
        self.is_damaged = False

    def decode(self, packet: Packet, after_a_loss: bool = False, is_spare: bool = False) -> list[Decoded]:
        """Frames are built on one another, so damage lasts until a key frame comes whole.

        A spare packet gives no frame, unless others are built on it.
        """
        self.codec.skip_frame = "NONREF" if is_spare else "DEFAULT"
        try:
            frames = self.codec.decode(packet)
        except av.FFmpegError:
            frames, after_a_loss = [], True
        self.is_damaged |= after_a_loss
        decoded = []
        for frame in frames:
            _check_size(frame.width, frame.height)
            self.is_damaged = frame.is_corrupt or after_a_loss or (self.is_damaged and not frame.key_frame)
            decoded.append(Decoded(frame, self.is_damaged))
        return decoded

    def drain(self) -> list[Decoded]:
        """The frames that were held back. Decoding can then begin again, at any key frame."""
        held_back = self.decode(av.Packet())
        self.codec.flush_buffers()
        self.is_damaged = False
        return held_back

    def stamp(self, item: "av.VideoFrame | Packet") -> float | None:
        """When it is to be shown, in the file's own seconds."""
        ticks = item.dts if self._is_avi else item.pts
        if ticks is None or not self._tick:
            return None
        if self._is_avi and isinstance(item, av.Packet):  # AVI counts frames as they leave the decoder.
            ticks += self.codec.reorder_depth
        return ticks * self._tick

    def pixels(self, frame: av.VideoFrame) -> Pixels:
        return Planes(frame, self._image) if Planes.can_hold(frame) else Pixels(self._image(frame))

    def picture(self, decoded: Decoded, at: float) -> Picture:
        return Picture(self._image(decoded.frame), at, decoded.frame.key_frame, decoded.damaged)

    def _image(self, frame: av.VideoFrame) -> Image:
        if frame.colorspace not in _CONVERTIBLE:  # The nearest matrix shifts colours a little, and no shape.
            frame.colorspace = _BT2020 if frame.colorspace == _BT2020_CONSTANT_LUMINANCE else _UNSPECIFIED
        # Nothing is scaled, and the other methods take twice as long to give the same pixels.
        with self._converting:
            converted = self._converter.reformat(
                frame, format="bgr24", interpolation="FAST_BILINEAR", threads=1
            )
        return np.ascontiguousarray(np.rot90(converted.to_ndarray(), round(frame.rotation / 90)))


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise Undecodable(f"has frames of {width}x{height}, over the limit of 4096x2304")
