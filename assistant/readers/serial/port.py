"""One serial port or converter, kept open for as long as it is wanted."""

import errno
import socket
import sys
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import serial
from serial.tools.list_ports import comports

from assistant.readers.serial.settings import SerialSettings

if sys.platform == "win32":
    _LOST: tuple[type[Exception], ...] = (OSError,)
else:
    import termios

    _LOST = (OSError, termios.error)  # SerialException is an OSError; termios.error is not.

_POLL_SECONDS = 0.1
_FIRST_RETRY, _SLOWEST_RETRY = 0.05, 1.0
_LARGEST_READ = 4096


@dataclass(frozen=True, slots=True)
class Opened:
    at: float


@dataclass(frozen=True, slots=True)
class Received:
    """Bytes, or none: a quiet port still reports, so that its reader can look at the clock."""

    at: float
    data: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class Closed:
    at: float
    problem: str
    advice: str


PortEvent = Opened | Received | Closed


class Port:
    def __init__(self, settings: SerialSettings) -> None:
        self._settings = settings
        self._is_network = "://" in settings.port
        self._baud = settings.baud_rate
        self._device: serial.Serial | None = None
        self._adapter: tuple[int | None, int | None, str | None] | None = None
        self._was_heard = False

    def events(self, stop: threading.Event) -> Generator[PortEvent, None, None]:
        """Ends when stopped, or after a `Closed` whose problem is "settings", which no retry can cure."""
        delay, told = _FIRST_RETRY, None
        while not stop.is_set():
            try:
                for event in self._session(stop):
                    told = None
                    yield event
            except ValueError as error:
                advice = (
                    f"{self._settings.port} refuses its line settings ({error}). Correct them and restart."
                )
                yield Closed(time.monotonic(), "settings", advice)
                return
            except _LOST as error:
                trouble = self._diagnose(error)
                if trouble != told:
                    told = trouble
                    yield Closed(time.monotonic(), *trouble)
            finally:
                self._close()
            delay = _FIRST_RETRY if self._was_heard else min(delay * 2, _SLOWEST_RETRY)
            stop.wait(delay)

    def write(self, data: bytes) -> None:
        if self._device:
            with suppress(*_LOST):  # The next read finds out, and reports it.
                self._device.write(data)

    def set_baud(self, baud: int) -> None:
        """Leaves the port open, since opening it resets an Arduino."""
        self._baud = baud
        if self._device:
            with suppress(*_LOST):
                self._device.baudrate = baud

    def _session(self, stop: threading.Event) -> Iterator[PortEvent]:
        self._was_heard = False
        name = self._resolve()
        device = self._device = self._open(name)
        yield Opened(time.monotonic())
        while not stop.is_set():
            data = _read(device)
            self._was_heard |= bool(data)
            if not data and name.startswith("/"):
                Path(name).stat()  # Some drivers give no error when their device is pulled out.
            yield Received(time.monotonic(), data)

    def _resolve(self) -> str:
        """An adapter may come back under another name, and its serial number finds it."""
        if self._is_network:
            return self._settings.port
        name = self._settings.port
        adapters = {port.device: (port.vid, port.pid, port.serial_number) for port in comports()}
        same = [device for device, adapter in adapters.items() if adapter == self._adapter]
        if len(same) == 1:
            return same[0]
        adapter = adapters.get(name)
        self._adapter = adapter if adapter and all(adapter) else self._adapter
        return name

    def _open(self, name: str) -> serial.Serial:
        settings = self._settings
        device: Any = serial.serial_for_url(
            name,
            baudrate=self._baud,
            bytesize=settings.bits,
            parity=settings.parity[0].upper(),
            stopbits=settings.stop_bits,
            rtscts=settings.flow == "rtscts",
            xonxoff=settings.flow == "xonxoff",
            timeout=_POLL_SECONDS,
            write_timeout=None if name.lower().startswith("rfc2217:") else _POLL_SECONDS,
            exclusive=True,
            do_not_open=True,
        )
        if name.lower().startswith("socket:"):
            device.reset_input_buffer = lambda: (
                None
            )  # Bytes that arrive with a new connection are fresh, so keep them.
        device.open()
        if self._is_network:
            _keep_alive(device._socket)
        opened: serial.Serial = device
        return opened

    def _close(self) -> None:
        device, self._device = self._device, None
        if device:
            with suppress(*_LOST):
                device.close()

    def _diagnose(self, error: Exception) -> tuple[str, str]:
        name, code = self._settings.port, _error_number(error)
        if "RFC2217" in str(error) or "waiting for option" in str(error):  # pyserial has no class for these.
            raw = "socket://" + name.partition("://")[2]
            cure = f"Set the converter to RFC 2217 (Telnet) mode or, if it is in raw mode, use {raw}."
            return "settings", f"{name} answers, but does not negotiate RFC 2217. {cure}"
        if self._is_network:
            return "absent", f"No connection to {name}. Check the converter's power, cable and address."
        if code in (errno.EBUSY, errno.EAGAIN) or "Access is denied" in str(error):
            return "busy", f"Another program has {name} open. Close it: a serial monitor, listen, or serve."
        if code in (errno.EACCES, errno.EPERM):
            cure = "Run `sudo usermod -aG dialout USER` for the account that runs this, then log in again."
            return "permission", f"No permission to open {name}. {cure}"
        if code in (errno.ENOTTY, errno.EISDIR):
            return "absent", f"{name} is not a serial port. `dealer-assistant ports` lists them."
        if code == errno.EINVAL:
            return "settings", f"{name} refuses its line settings. Check baud, bits, parity and stop_bits."
        if self._device:
            return "absent", f"Lost {name}. Check its cable, and that no other program is reading it."
        return (
            "absent",
            f"Nothing is at {name}. Plug the device in; `dealer-assistant ports` lists the ports.",
        )


def _read(device: serial.Serial) -> bytes:
    """Never asks for more than is waiting: over a socket, that would lose it all if the peer closed."""
    data = device.read(max(1, device.in_waiting))
    with suppress(*_LOST):  # These bytes are delivered first, and the next read meets the error again.
        while data and len(data) < _LARGEST_READ and (waiting := device.in_waiting):
            data += device.read(waiting)
    return data


def _keep_alive(connection: socket.socket) -> None:
    """Without probes, a dead converter looks like an idle table."""
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for option in ("TCP_KEEPIDLE", "TCP_KEEPINTVL", "TCP_KEEPCNT"):
        if hasattr(socket, option):
            connection.setsockopt(socket.IPPROTO_TCP, getattr(socket, option), 1)


def _error_number(error: BaseException | None) -> int | None:
    """pyserial often wraps the system's error in one that has only words."""
    while error:
        if error.args and isinstance(error.args[0], int):
            return error.args[0]
        error = error.__context__
    return None
