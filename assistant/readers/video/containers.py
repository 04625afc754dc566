"""What a file's own bytes say of it. OpenCV's frame count is a guess, and it stops silently at a cut."""

import math
import os
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

_PHOTOGRAPHS = (b"\x89PNG", b"BM", b"II*\0", b"MM\0*")
_PHOTOGRAPH_BRANDS = (b"heic", b"heix", b"mif1", b"avif")
_MATROSKA = b"\x1a\x45\xdf\xa3"
_MATROSKA_SEGMENT = b"\x18\x53\x80\x67"
_TS_PACKET = 188  # Bytes, of which the first is "G".
_MOST_BOXES = 1_000_000


def is_photograph(head: bytes) -> bool:
    """JPEG is left out: a Motion JPEG stream starts the same way."""
    return head.startswith(_PHOTOGRAPHS) or head[8:12] in (b"WEBP", *_PHOTOGRAPH_BRANDS)


def is_text(head: bytes) -> bool:
    """FFmpeg would draw text as a video, and fetch whatever a playlist names."""
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        return True
    return not head.startswith(b"YUV4MPEG") and all(byte >= 32 or byte in b"\t\r\n" for byte in head)


def counts_its_frames(head: bytes) -> bool:
    """MP4 and AVI do. In other files the count is worked out from a length, which may be the sound's."""
    return head[4:8] == b"ftyp" or head.startswith(b"RIFF")


def is_cut_short(path: Path) -> bool:
    """Whether an MP4, AVI, Matroska or MPEG-TS file holds fewer bytes than it declares."""
    size = path.stat().st_size
    with path.open("rb") as file:
        head = file.read(256)
        if head[4:8] == b"ftyp":
            return _boxes_overrun(file, size)
    if head.startswith(b"RIFF"):
        declared = int.from_bytes(head[4:8], "little")
        return declared != 0xFFFFFFFF and declared + 8 > size  # All ones: it was streamed, with no size.
    if head.startswith(_MATROSKA) and _MATROSKA_SEGMENT + b"\x01" in head:
        start = head.index(_MATROSKA_SEGMENT) + 12
        declared = int.from_bytes(head[start - 7 : start])
        return declared != 2**56 - 1 and start + declared > size
    return head[::_TS_PACKET] == b"GG" and size % _TS_PACKET != 0


def declared_seconds(path: Path) -> float:
    """How long an MP4 says that it plays. Infinite for other files, and where it does not say."""
    with path.open("rb") as file:
        if file.read(8)[4:] != b"ftyp":
            return math.inf
        boxes = {name: start for name, start, _ in _boxes(file)}
        if b"moov" not in boxes or b"moof" in boxes:  # Fragments come after what the header counts.
            return math.inf
        file.seek(boxes[b"moov"] + 12)
        header = file.read(36).ljust(36, b"\0")
    name, per_second, ticks = struct.unpack_from(">4s20xIQ" if header[4] else ">4s12xII", header)
    return ticks / per_second if name == b"mvhd" and ticks and per_second else math.inf


def _boxes_overrun(file: BinaryIO, size: int) -> bool:
    ends = {name: end for name, _, end in _boxes(file)}
    return b"moov" not in ends or max(ends.values()) > size


def _boxes(file: BinaryIO) -> Iterator[tuple[bytes, int, int]]:
    """The name, start and end of each of an MP4's outermost boxes."""
    start, size = 0, file.seek(0, os.SEEK_END)
    for _ in range(_MOST_BOXES):
        file.seek(min(start, size))
        length, name, long_length = struct.unpack(">I4sQ", file.read(16).ljust(16, b"\0"))
        length = {0: size - start, 1: long_length}.get(length, length)
        if length < 8 or not name.isalnum():  # The end, or a phone's own trailer.
            return
        yield name, start, start + length
        start += length
