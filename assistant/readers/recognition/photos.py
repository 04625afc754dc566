"""Photographs as phones and cameras save them, and what was read drawn over them."""

import io
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import TypedDict

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from assistant.errors import BadInput, Refused
from assistant.readers.recognition.crops import Array
from assistant.readers.recognition.seen import SeenCard
from assistant.readers.recognition.viewpoint import Reading
from assistant.textfiles import read_bytes

MAX_BYTES = 100 << 20
MAX_PIXELS = 120_000_000

_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_SURE_COLOUR, _UNSURE_COLOUR = (70, 150, 20), (0, 130, 240)


def load_photo(path: Path) -> Array:
    data = read_bytes(path, MAX_BYTES)
    try:
        return decode_photo(data)
    except BadInput as error:
        raise error.within(path) from None


def decode_photo(data: bytes) -> Array:
    """Blue, green and red bytes, turned the way the camera was held."""
    if not data:
        raise Refused("the file is empty", "not_a_picture")
    if data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS:
        raise Refused("HEIC pictures cannot be read; export it as JPEG", "not_a_picture")
    try:
        # Pillow, because OpenCV fills the missing part of a cut-short file with grey and says nothing.
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as photo,
        ):
            if photo.width * photo.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            return _pixels(ImageOps.exif_transpose(photo))
    except UnidentifiedImageError:
        raise Refused(
            "this is not a picture; give a JPEG, PNG, WebP, BMP, TIFF or GIF file", "not_a_picture"
        ) from None
    except Image.DecompressionBombError:
        raise Refused(
            f"the picture is over the limit of {MAX_PIXELS // 10**6} megapixels",
            "picture_too_large",
            most=MAX_PIXELS // 10**6,
        ) from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise Refused("the picture is cut short or damaged", "not_a_picture") from None


def _pixels(photo: Image.Image) -> Array:
    if photo.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white.
        photo = Image.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    if photo.has_transparency_data:
        photo = Image.alpha_composite(Image.new("RGBA", photo.size, "white"), photo.convert("RGBA"))
    return cv2.cvtColor(np.asarray(photo.convert("RGB")), cv2.COLOR_RGB2BGR)


class Located(TypedDict):
    sure: bool
    confidence: float
    x: int
    y: int


class PhotoCard(Located):
    card: str  # Always a whole card: the best guess.
    face: str  # The same, or `K*` where the suit was not read.


class PhotoReport(TypedDict):
    cards: list[PhotoCard]
    jokers: list[Located]  # Listed apart, so that nobody takes one for a card.
    mirrored: bool


def report(picture: Array, reading: Reading) -> PhotoReport:
    """Plain data, from left to right."""
    height, width = picture.shape[:2]
    found = PhotoReport(cards=[], jokers=[], mirrored=reading.mirrored)
    for seen in sorted(reading.cards, key=lambda seen: seen.centre):
        x, y = np.rint(seen.centre).clip(0, (width - 1, height - 1)).astype(int).tolist()
        located = Located(sure=seen.sure, confidence=round(seen.confidence, 3), x=x, y=y)
        if seen.joker:
            found["jokers"].append(located)
        else:
            found["cards"].append({"card": str(seen.card), "face": seen.face, **located})
    return found


def annotate(picture: Array, cards: Iterable[SeenCard]) -> Array:
    """A copy with each index ringed and joined to its card's name: green if sure, orange with a ? if not."""
    page = picture.copy()
    for seen in cards:
        colour = _SURE_COLOUR if seen.sure else _UNSURE_COLOUR
        x, y = map(round, seen.centre)
        size = max(0.45, seen.index_height / 28)
        weight = max(1, round(size * 1.6))
        for index in seen.indices:
            corner = round(index.position[0]), round(index.position[1])
            cv2.circle(page, corner, round(index.index_height * 0.8), colour, weight, cv2.LINE_AA)
            cv2.line(page, corner, (x, y), colour, 1, cv2.LINE_AA)
        name = seen.face + ("" if seen.sure or seen.suit_open else "?")
        (width, height), _ = cv2.getTextSize(name, cv2.FONT_HERSHEY_SIMPLEX, size, weight)
        left, bottom = x - width // 2, y + height // 2
        cv2.rectangle(page, (left - 3, bottom - height - 3), (left + width + 3, bottom + 4), colour, -1)
        cv2.putText(
            page, name, (left, bottom), cv2.FONT_HERSHEY_SIMPLEX, size, (255, 255, 255), weight, cv2.LINE_AA
        )
    return page
