"""Recordings of a device's raw bytes.

A capture is JSON Lines. The first line holds the format's version and all that decoding needs; each later
line is one event of the port. A plain `.hex` dump, with one read a line, is taken too.
"""

import json
import math
import re
from collections.abc import Generator, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from assistant import textfiles
from assistant.cards import Card
from assistant.errors import BadInput, quoted
from assistant.readers.serial.decoders import decoder_for
from assistant.readers.serial.decoders.codes import SILENCE
from assistant.readers.serial.decoders.framing import OVERDUE
from assistant.readers.serial.interpreter import Interpreter, Receiver
from assistant.readers.serial.port import Closed, Opened, PortEvent, Received
from assistant.readers.serial.settings import Dialect
from assistant.readers.sightings import Gap, Sighting

VERSION = 1
MOST_BYTES = 64 << 20

# A capture leaves out the reads that brought nothing, yet silences this long may end a message.
_SILENCES = SILENCE + 0.01, OVERDUE + 0.01
_HEADER = re.compile(r'\s*\{\s*"capture"\s*:')
_HEX_PUNCTUATION = re.compile(r"#.*|0x|[,;:-]", re.IGNORECASE)


class Recorder:
    def __init__(self, path: Path, dialect: Dialect | None, codes: Mapping[str, Card]) -> None:
        self._path, self._began = path, math.nan
        try:
            self._file = path.open("xb", buffering=0)
        except OSError as error:
            raise BadInput(f"{path}: cannot record there: {error.strerror}") from None
        header: dict[str, object] = {"capture": VERSION}
        if dialect:
            header["dialect"] = dialect.model_dump(include=set(Dialect.model_fields), exclude_none=True)
            header["codes"] = {code: str(card) for code, card in codes.items()}
        self._write(header)

    def recording(self, events: Iterable[PortEvent]) -> Generator[PortEvent, None, None]:
        for event in events:
            self._record(event)
            yield event

    def _record(self, event: PortEvent) -> None:
        if math.isnan(self._began):
            self._began = event.at
        at = round(event.at - self._began, 4)
        if not isinstance(event, Received):
            self._write({"at": at, "port": "opened" if isinstance(event, Opened) else "closed"})
        elif event.data:
            self._write({"at": at, "hex": event.data.hex(" ")})

    def close(self) -> None:
        self._file.close()

    def _write(self, line: Mapping[str, object]) -> None:
        try:
            self._file.write(json.dumps(line).encode() + b"\n")
        except OSError as error:
            raise BadInput(f"{self._path}: cannot go on recording: {error.strerror}") from None


def is_capture(path: Path) -> bool:
    """A dump is known by its name alone, because `2C AD 4D` is also a table log."""
    if path.suffix.lower() == ".hex":
        return True
    try:
        with path.open("rb") as file:
            return bool(_HEADER.match(file.read(128).replace(b"\0", b"").decode("ascii", "ignore")))
    except OSError:
        return False


def replay_capture(path: Path, protocol: str | None) -> Iterator[Sighting]:
    header, events = read_capture(path)
    try:
        dialect, codes = _dialect(header, protocol)
    except BadInput as error:
        raise error.within(path) from None
    receiver, interpreter = Receiver(decoder_for(dialect, codes)), Interpreter()
    heard = False
    for event in events:
        for message, at in receiver.timed_messages(event):
            for sighting in interpreter.sightings(message, at):
                heard |= not isinstance(sighting, Gap)
                yield sighting
    if not heard:
        raise BadInput(f"{path}: it holds no {dialect.protocol} message; check the protocol and baud rate")


def read_capture(path: Path) -> tuple[dict[str, Any], Iterator[PortEvent]]:
    text = textfiles.read_text(path, MOST_BYTES)
    lines = ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())
    if not _HEADER.match(text):
        return {}, _dump_events(lines, path)
    number, line = next(lines)
    header = _object(line) or {}
    if header.get("capture") != VERSION:
        raise BadInput(f"not a capture of version {VERSION}; a newer release may read it").within(
            path, number
        )
    return header, _events(lines, path, unended_line=text.count("\n") + 1)


def _dialect(header: dict[str, Any], protocol: str | None) -> tuple[Dialect, dict[str, Card]]:
    recorded, codes = header.get("dialect", {}), header.get("codes", {})
    if not isinstance(recorded, dict) or not isinstance(codes, dict):
        raise BadInput("its first line is damaged")
    protocol = protocol or recorded.get("protocol")
    if not protocol:
        raise BadInput("this capture does not name its protocol; give --protocol")
    dialect = Dialect.of(**recorded | {"protocol": protocol})
    return dialect, {code: Card.parse(str(card)) for code, card in codes.items()}


def _dump_events(lines: Iterator[tuple[int, str]], path: Path) -> Iterator[PortEvent]:
    """A dump has no times, so its reads are taken to be a second apart."""
    for seconds, (number, line) in enumerate(lines):
        try:
            yield Received(seconds, bytes.fromhex(_HEX_PUNCTUATION.sub(" ", line)))
        except ValueError:
            raise BadInput(f"{quoted(line)} is not pairs of hex digits").within(path, number) from None


def _events(lines: Iterator[tuple[int, str]], path: Path, unended_line: int) -> Iterator[PortEvent]:
    latest = 0.0
    for number, line in lines:
        event = _event(line)
        if event is None and number == unended_line:
            yield from (Closed(latest, "absent", ""), Opened(latest))  # Cut short: cards may be missing.
        elif event is None:
            raise BadInput(f"{quoted(line)} is not a time with bytes in hex").within(path, number)
        elif event.at < latest:
            raise BadInput("its time is before that of the line above").within(path, number)
        else:
            yield from (Received(latest + quiet, b"") for quiet in _SILENCES if latest + quiet < event.at)
            latest = event.at
            yield event
    yield from (Received(latest + quiet, b"") for quiet in _SILENCES)


def _event(line: str) -> PortEvent | None:
    match _object(line):
        case {"at": int(at) | float(at), **rest} if 0 <= at < 1e9:
            if rest.get("port") == "opened":
                return Opened(at)
            if rest.get("port") == "closed":
                return Closed(at, "absent", "")
            try:
                return Received(at, bytes.fromhex(str(rest["hex"])))
            except (KeyError, ValueError):
                return None
    return None


def _object(line: str) -> dict[str, Any] | None:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None
