"""The device's end of a real pty or socket. Like a cable, neither waits for a host that is not there."""

import os
import re
import select
import socket
import struct
import sys
import time
from contextlib import suppress
from pathlib import Path

from assistant.errors import BadInput

HAS_PTY = sys.platform != "win32"
if sys.platform != "win32":
    import fcntl
    import termios
    import tty

_STALL_SECONDS = 2.0


class PtyWire:
    """A link names the pty, so that it comes back under the same name, as /dev/serial/by-id does."""

    def __init__(self, link: Path, baud: int | None) -> None:
        if baud and not hasattr(termios, f"B{baud}"):
            raise BadInput(f"{baud} is not a standard baud rate")
        self.address = str(link)
        self._link, self._baud = link, baud
        self._ends: tuple[int, int] | None = None
        self._host_came = False
        self._replies = b""

    def plug(self) -> None:
        device, host = os.openpty()
        tty.setraw(host)
        os.set_blocking(device, False)
        fcntl.ioctl(device, termios.TIOCPKT, struct.pack("i", 1))  # Tells us when the host flushes its end.
        try:
            self._link.symlink_to(os.ttyname(host))
        except OSError as error:
            os.close(device)
            os.close(host)
            raise BadInput(f"{self._link}: cannot make the port there: {error.strerror}") from None
        self._ends, self._host_came = (device, host), False

    def unplug(self) -> None:
        ends, self._ends = self._ends, None
        if ends:
            self._link.unlink(missing_ok=True)
            for end in ends:
                os.close(end)

    def wait_for_host(self, timeout: float) -> bool:
        """The host discards waiting bytes as the last step of opening the port."""
        deadline = time.monotonic() + timeout
        while not self._host_came and self._receive(max(0, deadline - time.monotonic())):
            pass
        return self._host_came

    def replies(self) -> bytes:
        while self._receive(0):
            pass
        replies, self._replies = self._replies, b""
        return replies

    def write(self, data: bytes) -> None:
        if not self._ends:
            return
        device, host = self._ends
        if self._baud:
            data = as_heard(data, self._baud, _baud_of(host))
        while data and select.select([], [device], [], _STALL_SECONDS)[1]:
            with suppress(BlockingIOError):
                data = data[os.write(device, data) :]

    def _receive(self, timeout: float) -> bool:
        if not self._ends or not select.select([self._ends[0]], [], [], timeout)[0]:
            return False
        packet = os.read(self._ends[0], 4096)
        self._host_came |= bool(packet[0] & termios.TIOCPKT_FLUSHREAD)
        self._replies += packet[1:]
        return True


class SocketWire:
    """A serial-to-TCP converter on this machine's loopback."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._listener: socket.socket | None = None
        self._host: socket.socket | None = None

    @property
    def address(self) -> str:
        return f"socket://127.0.0.1:{self._port}"

    def plug(self) -> None:
        try:
            self._listener = socket.create_server(("127.0.0.1", self._port))
        except OSError as error:
            raise BadInput(f"cannot listen on port {self._port}: {error.strerror}") from None
        self._port = self._listener.getsockname()[1]

    def unplug(self) -> None:
        self.replies()  # Closing over unread bytes would reset the connection, and lose what we sent.
        for end in filter(None, (self._listener, self._host)):
            end.close()
        self._listener = self._host = None

    def wait_for_host(self, timeout: float) -> bool:
        if self._listener and select.select([self._listener], [], [], 0 if self._host else timeout)[0]:
            if self._host:
                self._host.close()
            self._host = self._listener.accept()[0]
            self._host.settimeout(_STALL_SECONDS)
            self._host.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return self._host is not None

    def replies(self) -> bytes:
        with suppress(OSError):
            if self._host and select.select([self._host], [], [], 0)[0]:
                return self._host.recv(1 << 16)
        return b""

    def write(self, data: bytes) -> None:
        if self.wait_for_host(0) and self._host:
            with suppress(OSError):
                self._host.sendall(data)


def _baud_of(terminal: int) -> int:
    speeds = {value: int(name[1:]) for name, value in vars(termios).items() if re.fullmatch(r"B\d+", name)}
    return speeds.get(termios.tcgetattr(terminal)[4]) or 9600


def as_heard(data: bytes, sent_at: int, heard_at: int) -> bytes:
    """A pty ignores baud rates, so this samples the 8N1 signal as a receiver at the other rate would."""
    signal = [level for byte in data for level in (0, *(byte >> bit & 1 for bit in range(8)), 1)]
    step, now, heard = sent_at / heard_at, 0.0, bytearray()
    while now < len(signal):
        if signal[int(now)]:
            now = int(now) + 1
            continue
        moments = [int(now + step * (bit + 1.5)) for bit in range(8)]
        heard.append(sum((signal[at] if at < len(signal) else 1) << bit for bit, at in enumerate(moments)))
        now += step * 9.5
    return bytes(heard)
