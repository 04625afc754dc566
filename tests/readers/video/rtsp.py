"""A network camera on loopback: a real RTSP server, footage sent to it, and a link that can go wrong."""

import base64
import contextlib
import hashlib
import itertools
import json
import queue
import shutil
import socket
import socketserver
import subprocess
import sys
import threading
import time
from fractions import Fraction
from pathlib import Path

import av

from tests.readers.video.clips import write_video
from tests.waiting import eventually

PASSWORD = "hun#ter/2?"
HOW_TO_GET_IT = "needs mediamtx, which `make test` installs if micromamba, mamba or conda is there"


def find_server():
    return shutil.which("mediamtx") or shutil.which("mediamtx", path=Path(sys.prefix, "rtsp", "bin"))


def make_certificate(folder, name):
    """As a camera makes its own: signed by nobody else, and for a name that is not its address."""
    command = f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN={name}"
    files = ["-keyout", folder / f"{name}.key", "-out", folder / f"{name}.pem"]
    own = ["-addext", "basicConstraints=CA:FALSE"]
    subprocess.run([*command.split(), *own, *files], check=True, capture_output=True)
    return folder / f"{name}.pem"


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """mediamtx. Anybody may read a path, unless its name starts with `private`."""

    def __init__(self, folder):
        self.port, self.tls_port = _free_port(), _free_port()
        self.certificate = make_certificate(folder, "camera")
        self._paths = itertools.count()
        anybody = [{"action": "publish"}, {"action": "read", "path": "~^open"}]
        settings = {
            "logLevel": "error",
            "rtspAddress": f"127.0.0.1:{self.port}",
            "rtspsAddress": f"127.0.0.1:{self.tls_port}",
            "rtspTransports": ["tcp"],
            "rtspEncryption": "optional",
            "rtspServerKey": "camera.key",
            "rtspServerCert": "camera.pem",
            "readTimeout": "10m",
            **dict.fromkeys(["rtmp", "hls", "webrtc", "srt"], False),
            "authInternalUsers": [
                {"user": "any", "permissions": anybody},
                {"user": "admin", "pass": _hashed(PASSWORD), "permissions": [{"action": "read"}]},
            ],
            "paths": {"all_others": {}},
        }
        (folder / "server.yml").write_text(json.dumps(settings))
        self._process = subprocess.Popen([find_server(), "server.yml"], cwd=folder, stdout=subprocess.DEVNULL)
        eventually(self._listens)

    def _listens(self):
        assert self._process.poll() is None, "the RTSP server did not start"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.tls_port)) == 0

    def new_path(self, private=False):
        return f"{'private' if private else 'open'}{next(self._paths)}"

    def close(self):
        self._process.kill()
        self._process.wait()


def _hashed(password):
    """The server takes only some characters in the clear."""
    return "sha256:" + base64.b64encode(hashlib.sha256(password.encode()).digest()).decode()


def encode(path, images, fps, key_every, **options):
    """As a camera does, with no B-frames. The product itself never uses this encoder."""
    options |= {"preset": "veryfast", "tune": "zerolatency", "crf": "20", "sc_threshold": "0"}
    return write_video(path, images, fps, "libx264", options | {"g": str(round(key_every * fps))})


class Sender:
    """Sends a file to the server at its own pace, as a camera would.

    Its first `lead_in` seconds go round and round until `play` is called. They must end before a key frame.
    """

    def __init__(self, server, file, lead_in=0.0, private=False):
        self.path = server.new_path(private)
        self.address = f"rtsp://127.0.0.1:{server.port}/{self.path}"
        self.origin = None  # When the file's first frame was taken, on the monotonic clock.
        self._lead_in = lead_in
        self._playing, self._closing = threading.Event(), threading.Event()
        with av.open(file) as source:
            video = source.streams.video[0]
            self._packets = [(bytes(p), float(p.pts * p.time_base)) for p in source.demux(video) if p.size]
            self._output = av.open(self.address, "w", "rtsp", container_options={"rtsp_transport": "tcp"})
            self._stream = self._output.add_stream_from_template(video)
        self._output.start_encoding()
        self.began = time.monotonic()
        self._thread = threading.Thread(target=self._send, daemon=True)
        self._thread.start()

    def play(self):
        self._playing.set()
        return eventually(lambda: self.origin)

    def _timed(self):
        lap = 0.0
        while self._lead_in and not self._playing.is_set():
            yield from ((data, lap + at) for data, at in self._packets if at < self._lead_in - 0.001)
            lap += self._lead_in
        self.origin = self.began + lap
        yield from ((data, lap + at) for data, at in self._packets)

    def _send(self):
        for data, at in self._timed():
            if self._closing.wait(max(self.began + at - time.monotonic(), 0)):
                return
            packet = av.Packet(data)
            packet.stream, packet.time_base = self._stream, Fraction(1, 90_000)
            packet.pts = packet.dts = round(at * 90_000)
            self._output.mux(packet)

    def close(self):
        self._closing.set()
        self._thread.join()
        self._output.close()


class Link(socketserver.ThreadingTCPServer):
    """Passes RTSP between a reader and the server, and spoils what comes from the server when told to."""

    daemon_threads = True

    def __init__(self, server, sender):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.address = f"rtsp://127.0.0.1:{self.server_address[1]}/{sender.path}"
        self.sender = sender
        self.upstream = "127.0.0.1", server.port
        self.delay = 0.0
        self.connections = 0
        self.held_until = self.cut_until = 0.0
        self.most_packets = None  # Of video, in one connection. The rest are withheld.
        self.spoilers = queue.SimpleQueue()  # Each takes one packet of video, and gives what is to be sent.
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def hold(self, seconds):
        """Everything comes in the end."""
        self.held_until = time.monotonic() + seconds

    def cut(self, seconds):
        self.cut_until = time.monotonic() + seconds

    def lose(self, packets=1):
        for _ in range(packets):
            self.spoilers.put(lambda packet: b"")

    def garble(self, random, packets=1):
        def garbled(packet):
            start = random.randrange(min(20, len(packet) - 1), len(packet))  # After the headers.
            count = min(40, len(packet) - start)
            return packet[:start] + random.randbytes(count) + packet[start + count :]

        for _ in range(packets):
            self.spoilers.put(garbled)

    def close(self):
        self.cut(float("inf"))
        self.shutdown()
        self.server_close()


class _Connection(socketserver.BaseRequestHandler):
    def handle(self):
        link, waiting = self.server, queue.SimpleQueue()
        link.connections += 1
        with contextlib.suppress(OSError), socket.create_connection(link.upstream) as upstream:
            self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            threading.Thread(target=self._pass_up, args=(upstream,), daemon=True).start()
            threading.Thread(target=self._take_down, args=(upstream, waiting), daemon=True).start()
            try:
                for came, message in iter(waiting.get, None):
                    while (now := time.monotonic()) < max(came, link.held_until) and now > link.cut_until:
                        time.sleep(0.005)
                    if now < link.cut_until:
                        return
                    self.request.sendall(message)
            finally:
                upstream.shutdown(socket.SHUT_RDWR)

    def _pass_up(self, upstream):
        with contextlib.suppress(OSError):
            while data := self.request.recv(65536):
                upstream.sendall(data)
            upstream.shutdown(socket.SHUT_RDWR)

    def _take_down(self, upstream, waiting):
        link, packets = self.server, 0
        with contextlib.suppress(OSError), upstream.makefile("rb") as incoming:
            for message in _messages(incoming):
                if not message.startswith(b"$"):
                    waiting.put((0.0, message))
                    continue
                packets += 1
                if link.most_packets is not None and packets > link.most_packets:
                    continue
                if message[1] == 0 and not link.spoilers.empty():
                    message = link.spoilers.get()(message)
                waiting.put((time.monotonic() + link.delay, message))
        waiting.put(None)


def _messages(incoming):
    """Replies, and packets: a $, a channel, a length in two bytes, and that much RTP."""
    while first := incoming.read(1):
        if first == b"$":
            head = incoming.read(3)
            yield first + head + incoming.read(int.from_bytes(head[1:]))
            continue
        lines = [first + incoming.readline()]
        while lines[-1].strip():
            lines.append(incoming.readline())
        lengths = (int(line[15:]) for line in lines if line.lower().startswith(b"content-length:"))
        yield b"".join(lines) + incoming.read(next(lengths, 0))
