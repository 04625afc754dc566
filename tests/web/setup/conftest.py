import contextlib
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.conftest import PATIENCE_MS
from tests.readers.recognition.felt import felt
from tests.setup.scenes import as_jpeg


class StagedCamera(ThreadingHTTPServer):
    """A network camera on loopback, which sees whatever a test shows it."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Stream)
        self.address = f"http://127.0.0.1:{self.server_port}/video"
        self.viewers = set()
        self.show(felt())
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def show(self, picture):
        self.frames = [as_jpeg(picture), as_jpeg(picture | 1)]  # A real sensor never repeats itself.


class _Stream(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        self.server.viewers.add(self)
        with contextlib.suppress(ConnectionError):
            while frames := self.server.frames:
                frames.reverse()
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(frames[0])}\r\n\r\n"
                self.wfile.write(head.encode() + frames[0] + b"\r\n")
                time.sleep(1 / 12)
        self.server.viewers.discard(self)

    def log_message(self, *_):
        pass


@pytest.fixture
def camera():
    with StagedCamera() as camera:
        yield camera
        camera.frames = []
        camera.shutdown()


@pytest.fixture
def page(page):
    """Reading a picture takes a while on a busy machine."""
    page.set_default_timeout(3 * PATIENCE_MS)
    expect.set_options(timeout=3 * PATIENCE_MS)
    yield page
    expect.set_options(timeout=PATIENCE_MS)
