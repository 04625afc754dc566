"""What a file's own bytes say of it. OpenCV's frame count is a guess, and it stops silently at a cut."""

import struct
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


def _boxes_overrun(file: BinaryIO, size: int) -> bool:
    offset, indexed = 0, False
    for _ in range(_MOST_BOXES):
        file.seek(offset)
        header = file.read(16)
        length, name, long_length = struct.unpack(">I4sQ", header.ljust(16, b"\0"))
        length = long_length if length == 1 else length
        indexed |= name == b"moov"
        if length < 8 or not name.isalnum():  # The end, or a phone's own trailer.
            break
        offset += length
        if offset > size:
            return True
    return not indexed
