"""Reading a video file. FFmpeg is silent where one is cut short or damaged, so that is checked here."""

import itertools
from collections.abc import Iterator
from pathlib import Path

import av
from av.container import InputContainer

from assistant.errors import BadInput
from assistant.readers.video.decoding import Decoded, Decoder, Packet, Undecodable
from assistant.readers.video.packets import groups
from assistant.readers.video.playback import LEAD_IN, Playback, Skimming, Timed
from assistant.readers.video.source import first_bytes
from assistant.readers.video.watcher import Picture

USUAL_FPS = 30.0

_STILL_BRANDS = ("heic", "heix", "mif1", "avif")
_STILL_OR_MOVING = ("jpeg_pipe", "image2", "mjpeg", "gif")
_INDEXED = ("mov", "matroska")  # The stamps of other formats may begin again, so they are read through.
_TS_PACKET_BYTES = (188, 192, 204)
_UNCOUNTED = 1 << 30  # The frames that an AVI claims if it was written to a pipe.


class NoFrameRate(BadInput):
    """A bare stream of pictures, which does not say how fast they were taken."""


class Clip:
    """One video file, read once. `fps` is for a file that holds no times."""

    def __init__(self, path: Path, threads: int = 1, fps: float | None = None) -> None:
        if is_photograph(path):
            raise BadInput(f"{path}: this is a photograph, not a video")
        self.path = path
        self._written = _stamp(path)
        self._container = _open(path)
        self._format = self._container.format.name.partition(",")[0]
        self._read_until, self._last_packet_is_cut = 0.0, False
        try:
            self.decoder = Decoder(self._container, threads)
            self._packets = self._demux()
            first = self._first_frame()
        except Undecodable as error:
            raise BadInput(f"{path}: the file {error}") from None
        self.size = self.decoder.picture(first, 0.0).image.shape[1::-1]
        self.fps = self._rate(fps)
        self.duration = self._duration()
        self._first_stamp = self.decoder.stamp(first.frame)
        self._playback = Playback(self.decoder, self.fps, self._first_stamp, lambda: Decoder(_open(path)))

    def __iter__(self) -> Iterator[Picture]:
        return itertools.starmap(self.decoder.picture, self.decoded())

    @property
    def played(self) -> float:
        """The seconds up to the end of the last frame so far."""
        return self._playback.clock.at + 1 / self.fps

    def close(self) -> None:
        self._container.close()

    def decoded(self, start: float = 0.0) -> Iterator[tuple[Decoded, float]]:
        """Every frame from that second on, unconverted, with its time."""
        return ((decoded, at) for decoded, at, _ in self.play(start))

    def play(self, start: float = 0.0, skimming: Skimming | None = None) -> Iterator[Timed]:
        """As `Playback.frames`. It gives all that can be read, and only then complains."""
        stream = self.decoder.stream
        with self._container:
            if start > LEAD_IN and self._format in _INDEXED and stream.time_base:
                stamp = (self._first_stamp or 0) + start - LEAD_IN
                self._container.seek(int(stamp / stream.time_base), stream=stream)
                self._packets = self._demux()
            try:
                yield from self._playback.frames(groups(self._packets, self.fps), start, skimming)
            except Undecodable as error:
                raise BadInput(f"{self.path}: the file {error}") from None
            self._check_end(self._playback.clock.at)

    def _first_frame(self) -> Decoded:
        """It leaves the decoder and the packets as they were."""
        self._packets, packets = itertools.tee(self._packets)
        frames = (frame for packet in packets for frame in self.decoder.decode(packet))
        found = [*itertools.islice(frames, 1), *self.decoder.drain()]
        if not found:
            fault = "is cut short" if self._is_cut_short(USUAL_FPS) else "is damaged"
            raise BadInput(f"{self.path}: the video {fault}, and no frame of it can be read")
        return found[0]

    def _demux(self) -> Iterator[Packet]:
        try:
            for packet in self._container.demux():
                if packet.pts is not None and packet.time_base:  # The sound may outlast the pictures.
                    end = float((packet.pts + (packet.duration or 0)) * packet.time_base)
                    self._read_until = max(self._read_until, end)
                if packet.size and packet.stream is self.decoder.stream:
                    self._last_packet_is_cut = packet.is_corrupt
                    yield packet
        except av.FFmpegError:
            self._last_packet_is_cut = True

    def _rate(self, given: float | None) -> float:
        if self.decoder.has_timestamps:
            if given:
                raise BadInput(f"{self.path}: this video holds each frame's time, so it takes no frame rate")
            rate = self.decoder.stream.average_rate or self.decoder.stream.guessed_rate
            return float(rate) if rate and 0.1 <= rate <= 1000 else USUAL_FPS
        declared = self.decoder.codec.framerate
        if given or (declared and 0.1 <= declared <= 1000):
            return float(given or declared)
        advice = "give it with --fps, or as the camera's `fps`"
        raise NoFrameRate(f"{self.path}: the video does not say how many frames it has a second; {advice}")

    def _duration(self) -> float | None:
        stream, whole = self.decoder.stream, self._container.duration
        if not self.decoder.has_timestamps or stream.frames >= _UNCOUNTED:
            return None
        if stream.duration and stream.time_base:
            return float(stream.duration * stream.time_base)
        return whole / av.time_base if whole else None

    def _check_end(self, at: float) -> None:
        # Only these say how long their pictures last. Elsewhere the length is a guess, or the sound's.
        promised = self.duration if self._format in ("mov", "avi") else None
        falls_short = promised and at < 0.8 * promised - 2
        if falls_short and _stamp(self.path) != self._written:
            raise BadInput(f"{self.path}: the video was changed while it was read, after {at:.1f} s")
        if self._is_cut_short(self.fps):
            raise BadInput(f"{self.path}: the video is cut short after {at:.1f} s")
        if falls_short:
            raise BadInput(f"{self.path}: the video is damaged after {at:.1f} s of {promised:.1f}")

    def _is_cut_short(self, fps: float) -> bool:
        """Whether the file held less than it declares."""
        stream, size = self.decoder.stream, self._container.size or 0
        match self._format:
            case "mov":
                return any(entry.pos + entry.size > size for entry in stream.index_entries[-1:])
            case "avi":  # Its index comes last, and FFmpeg then scales the length to the bytes that are left.
                return self._last_packet_is_cut or 0 < (stream.duration or 0) < stream.frames < _UNCOUNTED
            case "matroska":
                return self._read_until < (self._container.duration or 0) / av.time_base - max(3 / fps, 0.1)
            case "mpegts":
                return all(size % packet for packet in _TS_PACKET_BYTES)
        return self._last_packet_is_cut and self.decoder.has_timestamps


def is_photograph(path: Path) -> bool:
    """By its contents. A GIF, or a JPEG with more behind it, is a video if it has a second picture."""
    try:
        with _open(path) as container:
            name = container.format.name
            if name in _STILL_OR_MOVING:
                return len(list(itertools.islice((p for p in container.demux() if p.size), 2))) < 2
            return name.endswith("_pipe") or container.metadata.get("major_brand") in _STILL_BRANDS
    except (BadInput, av.FFmpegError):
        return False


def _open(path: Path) -> InputContainer:
    head = first_bytes(path)
    if _is_text(head):
        raise BadInput(f"{path}: this is text, not a video")
    try:
        # An absolute path cannot be taken for one of FFmpeg's protocols.
        return av.open(str(path.absolute()), metadata_errors="replace")
    except av.FFmpegError:
        is_an_mp4 = head[4:8] == b"ftyp" and head[8:12].decode("latin-1") not in _STILL_BRANDS
        if is_an_mp4:  # It lacks its index.
            raise BadInput(f"{path}: the video is cut short, and no frame of it can be read") from None
        raise BadInput(f"{path}: this is not a video, or not in a format that FFmpeg knows") from None


def _is_text(head: bytes) -> bool:
    """FFmpeg would draw text as a video, and fetch whatever a playlist names."""
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        return True
    return not head.startswith(b"YUV4MPEG") and all(byte >= 32 or byte in b"\t\r\n" for byte in head)


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
