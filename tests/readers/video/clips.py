"""Tiny footage, a watcher that reports it, and a network camera on loopback."""

import contextlib
import itertools
import os
import threading
import time
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import av
import numpy as np

from assistant.readers.sightings import Health, PassBegan, Sighting
from assistant.readers.video.files import jpeg, writer

SIZE = 96, 64


@dataclass(frozen=True, slots=True)
class Shade(Sighting):
    number: int
    pid: int = 0


def shade(number):
    """A frame that says its own number, through any codec."""
    image = np.random.default_rng(number).integers(0, 255, (SIZE[1], SIZE[0], 3), np.uint8)
    image[:16] = np.repeat([255 * (number >> bit & 1) for bit in range(12)], 8)[:, None]
    return image


def number_of(image):
    return sum(int(image[8, 8 * bit + 4, 1] > 127) << bit for bit in range(12))


def write_clip(path, frames=60, fps=30):
    video = writer(path, fps, SIZE)
    for number in range(frames):
        video.write(shade(number))
    video.release()
    return path


def export(path, images, fps, key_every, b_frames=3):
    """As a recorder writes it: H.265 if the name says so, and otherwise H.264."""
    codec = "x265" if "h265" in path.name else "x264"
    settings = f"keyint={key_every}:min-keyint={key_every}:scenecut=0:bframes={b_frames}:b-adapt=0"
    options = {
        "preset": "veryfast",
        f"{codec}-params": settings + ":log-level=none:pools=none" * (codec == "x265"),
    }
    return write_video(path, images, fps, f"lib{codec}", options)


def write_video(path, images, fps, encoder, options):
    with av.open(path, "w") as file:
        stream = file.add_stream(encoder, fps, options=options)
        stream.thread_count = 1
        for number, image in enumerate(images):
            if image is not None:  # Otherwise the frame was lost.
                if not stream.codec_context.is_open:
                    stream.height, stream.width = image.shape[:2]
                frame = av.VideoFrame.from_ndarray(image, "bgr24")
                frame.pts, frame.time_base = number, Fraction(1, fps)
                file.mux(stream.encode(frame))
        file.mux(stream.encode())
    return path


class ShadeWatcher:
    def __init__(self, opens_a_pass=False):
        self._unsaid = [PassBegan(0.0, 7)] if opens_a_pass else []

    def see(self, frame, at):
        unsaid, self._unsaid = self._unsaid, []
        return [*unsaid, Shade(at, number_of(frame), os.getpid())]

    def finish(self, at):
        return [Shade(at, -1)]

    def masked(self, frame):
        return np.vstack([frame[:48], np.zeros_like(frame[48:])])

    def preview(self, frame):
        return frame[:16]


def shades(*arguments):
    return partial(ShadeWatcher, *arguments)


class Heard(list):
    def of(self, kind):
        return [sighting for sighting in list(self) if isinstance(sighting, kind)]

    def numbers(self):
        return [sighting.number for sighting in self.of(Shade)]

    def problems(self):
        """Less lateness, which a busy computer may add at any moment."""
        problems = (sighting.problem for sighting in self.of(Health))
        return [
            problem for problem, _ in itertools.groupby(p for p in problems if p not in ("slow", "delayed"))
        ]


@contextlib.contextmanager
def running(camera):
    heard = Heard()
    camera.start(heard.append)
    try:
        yield heard
    finally:
        camera.stop()


class NetworkCamera(ThreadingHTTPServer):
    """Motion JPEG over HTTP. Its `state` is well, unplugged, silent, frozen or held."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Stream)
        self.state = "well"
        self.connections = 0
        self.delay = 0.0
        self.spoilers = []  # Each takes one JPEG, and gives what is to be sent.
        self.address = f"http://admin:hunter2@127.0.0.1:{self.server_port}/video"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def server_close(self):
        self.state = "unplugged"
        self.shutdown()
        super().server_close()


class _Stream(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        camera, number, unsent = self.server, 0, b""
        camera.connections += 1
        due = time.monotonic()
        with contextlib.suppress(ConnectionError):
            while camera.state != "unplugged":
                number += camera.state in ("well", "held")
                if camera.state != "silent":
                    body = jpeg(shade(number))
                    body = camera.spoilers.pop()(body) if camera.spoilers else body
                    head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(body)}\r\n\r\n"
                    unsent += head.encode() + body + b"\r\n"
                if camera.state != "held":
                    self.wfile.write(unsent)
                    unsent = b""
                due += 1 / 30
                time.sleep(max(due + camera.delay - time.monotonic(), 0))

    def log_message(self, *_):
        pass
