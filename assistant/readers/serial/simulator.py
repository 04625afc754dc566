"""A pretend device of any protocol, which the real driver reads through a real pty or socket."""

from collections.abc import Mapping
from copy import copy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from assistant.cards import Card
from assistant.readers.serial.codetable import FILE_NAME, save_codes
from assistant.readers.serial.encoders import SAMPLE_CODES, SAMPLE_PATTERN, Encoder
from assistant.readers.serial.settings import Dialect, Pattern, SerialSettings
from assistant.readers.serial.wires import HAS_PTY, PtyWire, SocketWire


class Simulator:
    """On a socket if given `tcp_port` (0 for any). Given `baud`, a host at another rate hears nonsense."""

    def __init__(
        self,
        protocol: str = "lines",
        *,
        tcp_port: int | None = None,
        link: Path | None = None,
        baud: int | None = None,
        pattern: Pattern | None = None,
        codes: Mapping[str, Card] | None = None,
    ) -> None:
        pattern = pattern or SAMPLE_PATTERN if protocol.lower() == "pattern" else None
        dialect = Dialect.of(protocol=protocol, pattern=pattern, repeat_window=0)
        self._encoder = Encoder(dialect, codes or SAMPLE_CODES)
        self._folder = TemporaryDirectory(prefix="dealer-assistant-")
        folder = Path(self._folder.name)
        on_pty = HAS_PTY and tcp_port is None
        self._wire = PtyWire(link or folder / "shoe", baud) if on_pty else SocketWire(tcp_port or 0)
        self.plug()
        codes_file = folder / FILE_NAME if dialect.protocol == "codes" else None
        if codes_file:
            save_codes(codes_file, codes or SAMPLE_CODES)
        self.settings = SerialSettings.of(
            **dict(dialect), port=self._wire.address, baud=baud, codes=codes_file
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._wire.unplug()
        self._folder.cleanup()

    def wait_for_host(self, timeout: float = 10) -> bool:
        """Whatever is sent before the host has opened the port is lost, as it is with a real device."""
        return self._wire.wait_for_host(timeout)

    def can_say(self, word: str) -> bool:
        return self._encoder.can_say(word)

    def check(self, *words: str) -> None:
        """Refuses what this device could not send."""
        for word in words:
            copy(self._encoder).encode(word)

    def send(self, *words: Card | str) -> None:
        """Takes cards, `?`, `CUT`, `SHUFFLE` and `ERROR`."""
        self.write(b"".join([self._encoder.encode(word) for word in words]))

    def write(self, data: bytes) -> None:
        self._wire.replies()  # Left unread for a night, acknowledgements would fill the wire.
        self._wire.write(data)

    def replies(self) -> bytes:
        """What the host has sent back since we last wrote or asked."""
        return self._wire.replies()

    def unplug(self) -> None:
        self._wire.unplug()
        self.plugged = False

    def plug(self) -> None:
        self._wire.unplug()
        self._wire.plug()
        self.plugged = True
