"""One connection to a network camera.

A thread does nothing but receive, so that a packet's arrival says how late the network is, however busy the
watcher. Packets are small, so seconds of them can wait there while the watcher catches up.
"""

import contextlib
import logging
import math
import queue
import sys
import threading
import time
from collections.abc import Iterator
from typing import NamedTuple

import av
from av.container import InputContainer

from assistant.readers.sightings import Gap
from assistant.readers.video.clocks import (
    GROWN_SECONDS,
    RECOVERED_SECONDS,
    UNSEEN_SECONDS,
    ArrivalClock,
    StreamClock,
)
from assistant.readers.video.decoding import Decoder, Undecodable
from assistant.readers.video.messages import CameraConfig
from assistant.readers.video.tls import refuse_if_port_speaks_tls, tls_options
from assistant.readers.video.watcher import NoPicture, Picture

OPEN_SECONDS = 5.0
SILENT_SECONDS = 5.0  # A stream that is held for less is waited for.
RUSH_SECONDS = 0.2  # What was held has arrived by then.
KEY_FRAME_SECONDS = 20.0
MOST_BEHIND_SECONDS = 10.0
MOST_PACKETS = 1000

_OPTIONS = {
    "rtsp_transport": "tcp",
    "allowed_media_types": "video",  # With sound too, FFmpeg moves the timestamps to keep the two in step.
    "reorder_queue_size": "2",  # Only with a queue does it notice that a packet is missing.
    "probesize": "32",  # Or it would watch for a second or more before it gave any frame.
    "fpsprobesize": "0",
}
_TO_PROBE = {"probesize": "500000", "analyzeduration": "500000"}  # HTTP does not say what it carries.

logging.getLogger("libav").addHandler(logging.NullHandler())  # Or each damaged frame would print lines.


class _Received(NamedTuple):
    packet: "av.Packet[av.VideoStream]"
    arrived: float
    number: int
    after_a_loss: bool
    lateness: float
    is_unchecked: bool
    may_be_late: bool
    shrunk: float


class Stream:
    def __init__(self, config: CameraConfig, clock: StreamClock) -> None:
        self._config, self._source = config, config.source
        self.last_active = time.monotonic()
        self.flowing_for = 0.0  # From the first picture's arrival to the newest's.
        self.delay_has_grown = False
        self.times_are_unsure = False
        self.unseen_delay = 0.0  # By which pictures may be older than their times say.
        self.excess_delay = 0.0  # By which they may be newer.
        self.lateness = 0.0  # Beyond the usual delay, as far as their times allow for it.
        self._by_stamps, self._by_arrival = clock, ArrivalClock()
        clock.begin_connection()
        self._received: queue.Queue[_Received | NoPicture] = queue.Queue(MOST_PACKETS)
        self._unwanted = threading.Event()

    def pictures(self) -> Iterator[Picture | Gap]:
        """Until it fails with `NoPicture`."""
        try:
            with self._connect() as container:
                decoder = Decoder(container)  # Each further thread would add a frame of delay.
                receiver = threading.Thread(
                    target=self._receive, args=(container, decoder), name="receiver", daemon=True
                )
                receiver.start()
                try:
                    yield from self._decode(decoder)
                finally:
                    self._unwanted.set()
                    while receiver.is_alive():  # It may be waiting for room.
                        with contextlib.suppress(queue.Empty):
                            self._received.get(timeout=0.05)
        except Undecodable as error:
            raise NoPicture("unreadable", f"{self._source} {error}") from None

    def _connect(self) -> InputContainer:
        source = self._source
        av.logging.set_level(av.logging.WARNING)  # For `_receive`, which keeps them to itself.
        av.logging.set_skip_repeated(False)
        try:
            options = _OPTIONS | tls_options(source, self._config.settings.certificate, OPEN_SECONDS)
            options |= _TO_PROBE if source.address.startswith("http") else {}
            timeouts = OPEN_SECONDS, SILENT_SECONDS
            return av.open(source.url, container_options=options, timeout=timeouts, metadata_errors="replace")
        except (av.HTTPUnauthorizedError, av.HTTPForbiddenError):
            raise NoPicture("login", f"{source} refuses the user name or the password") from None
        except av.HTTPNotFoundError:
            raise NoPicture("absent", f"{source} answers, but has no stream at that path") from None
        except (av.FFmpegError, OSError, ValueError) as error:  # Their words would show the password.
            if isinstance(error, av.InvalidDataError | av.EOFError | ConnectionResetError):
                refuse_if_port_speaks_tls(source, OPEN_SECONDS)
            raise NoPicture("absent", f"{source} gives no video; check the address and the network") from None

    def _receive(self, container: InputContainer, decoder: Decoder) -> None:
        end = NoPicture("absent", f"{self._source} stopped sending pictures; check its cable and its power")
        arrived, clock = time.monotonic(), self._by_stamps
        try:
            with contextlib.suppress(av.FFmpegError), av.logging.Capture() as warnings:
                for packet in container.demux(decoder.stream):
                    if self._unwanted.is_set() or not packet.size:
                        break
                    arrived = time.monotonic()
                    if not decoder.has_timestamps:
                        clock.note(arrived, arrived)  # It still knows a first connection from a later one.
                    elif packet.pts is not None and packet.time_base:
                        clock.note(float(packet.pts * packet.time_base), arrived, _time_of_day(packet))
                    lost = packet.is_corrupt or any("RTP: missed" in words for *_, words in warnings)
                    warnings.clear()
                    number = self._by_arrival.note(arrived)
                    timer = clock if decoder.has_timestamps else self._by_arrival
                    timing = timer.lateness, clock.is_unchecked, clock.may_be_late, timer.shrunk
                    self._received.put(_Received(packet, arrived, number, lost, *timing))
            if time.monotonic() - arrived >= SILENT_SECONDS:
                end = NoPicture("frozen", f"{self._source} is connected but sends no pictures")
        finally:
            self._received.put(end)

    def _decode(self, decoder: Decoder) -> Iterator[Picture | Gap]:
        config = self._config
        first_arrival = last_arrival = math.inf
        decoded_at, shown_at, corrected = time.monotonic(), -math.inf, 0.0
        while not isinstance(received := self._received.get(), NoPicture):
            packet, arrived, number, after_a_loss, lateness, is_unchecked, may_be_late, shrunk = received
            self.last_active = time.monotonic()
            waited = self.last_active - arrived
            if waited > MOST_BEHIND_SECONDS:
                advice = "give it a smaller picture, or a less busy computer"
                raise NoPicture("slow", f"{self._source} sends more than can be decoded; {advice}")
            if arrived - decoded_at > KEY_FRAME_SECONDS:
                advice = "set its key frames to 2 s apart or less"
                raise NoPicture("unreadable", f"{self._source} sends no whole picture; {advice}")
            if not decoder.has_timestamps and (silence := arrived - last_arrival) > config.longest_gap:
                yield Gap(shown_at, f"the camera sent nothing for {silence:.1f} s")  # Some may never come.
                time.sleep(max(RUSH_SECONDS - waited, 0.0))
            if self._by_stamps.corrected - corrected > GROWN_SECONDS and shown_at > -math.inf:
                corrected = self._by_stamps.corrected
                yield Gap(shown_at, "the camera's timestamps ran ahead of the clock")
            last_arrival, self.lateness = arrived, lateness if decoder.has_timestamps else 0.0
            self.delay_has_grown = lateness > (RECOVERED_SECONDS if self.delay_has_grown else GROWN_SECONDS)
            if self.delay_has_grown and not decoder.has_timestamps:
                self.unseen_delay = max(UNSEEN_SECONDS, lateness)
            else:
                self.unseen_delay = UNSEEN_SECONDS if may_be_late or config.settings.delay is None else 0.0
            if may_be_late or shrunk > RECOVERED_SECONDS:  # What cannot be checked may be prompter, too.
                self.excess_delay = config.delay if may_be_late else min(shrunk, config.delay)
            else:
                self.excess_delay = 0.0
            for decoded in decoder.decode(packet, after_a_loss):
                decoded_at, first_arrival = arrived, min(first_arrival, arrived)
                taken = self._time_of(decoded.frame, decoder, arrived, number) - config.delay
                at = max(taken, shown_at + 0.001)  # Time never runs back, even when the clock is corrected.
                self.times_are_unsure = is_unchecked or at - taken > GROWN_SECONDS
                self.flowing_for = arrived - first_arrival
                # A watcher that cannot keep up gets fewer frames, but never so few as to hide a card.
                if waited < config.patience or at - shown_at >= config.longest_gap / 5:
                    shown_at = at
                    yield decoder.picture(decoded, at)
        raise received

    def _time_of(self, frame: av.VideoFrame, decoder: Decoder, arrived: float, number: int) -> float:
        if not decoder.has_timestamps:
            return self._by_arrival.time_of(number, arrived)
        if frame.pts is None or not frame.time_base:  # As the first of a connection may be.
            return arrived
        return self._by_stamps.time_of(float(frame.pts * frame.time_base), arrived)


def _time_of_day(packet: "av.Packet[av.VideoStream]") -> float | None:
    """By the camera's own clock. FFmpeg gives it in microseconds, once an RTCP report has come."""
    if not packet.has_sidedata("prft"):
        return None
    return int.from_bytes(bytes(packet.get_sidedata("prft"))[:8], sys.byteorder, signed=True) / 1e6
