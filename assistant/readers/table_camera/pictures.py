"""Pictures that may leave the camera: only the felt, and nothing of a card that lies face down."""

from collections.abc import Iterable, Mapping, Sequence

import cv2
import numpy as np

from assistant.readers.table_camera.layout import DEALER, Layout, depth_in, middle
from assistant.readers.table_camera.tracks import Pose, Track
from assistant.readers.video.files import jpeg
from assistant.readers.video.pixels import Pixels
from assistant.readers.video.watcher import Image

PREVIEW_WIDTH = 1280

_FONT = cv2.FONT_HERSHEY_DUPLEX
_SURE, _UNSURE, _LINE, _INK, _COVER = (
    (150, 235, 120),
    (40, 190, 255),
    (235, 235, 235),
    (25, 25, 25),
    (70, 55, 50),
)


def card_picture(frame: Pixels, mask: Image, pose: Pose, backs: Iterable[Pose]) -> bytes:
    left, top = (max(0, round(at - 0.9 * pose.length)) for at in pose.centre)
    right, bottom = (max(1, round(at + 0.9 * pose.length)) for at in pose.centre)
    left, top = min(left, frame.size[0] - 1), min(top, frame.size[1] - 1)
    part = frame.part(left, top, right, bottom)
    picture = cv2.bitwise_and(part, part, mask=mask[top:bottom, left:right])
    for back in backs:
        cv2.fillConvexPoly(picture, (back.outline(1.1) - (left, top)).astype(np.int32), _COVER)
    return jpeg(picture)


def without_backs(masked: Image, tracks: Sequence[Track]) -> Image:
    """Paints over each face-down card, with room for the corner that the dealer lifts to peek."""
    for track in tracks:
        if track.face_down:
            cv2.fillConvexPoly(masked, track.pose.outline(1.25).astype(np.int32), _COVER, cv2.LINE_AA)
    return masked


def annotated(masked: Image, layout: Layout, tracks: Sequence[Track]) -> Image:
    """The masked frame with its areas, and a label on each card."""
    zoom = min(1.0, PREVIEW_WIDTH / masked.shape[1])
    picture = cv2.resize(
        without_backs(masked, tracks), preview_size(layout.frame), interpolation=cv2.INTER_LINEAR
    )
    lines = picture.copy()
    for area, polygon in layout.areas.items():
        corners = (np.array(polygon) * zoom).astype(np.int32)
        cv2.polylines(lines, [corners], True, _LINE, 1, cv2.LINE_AA)
        x, y = (np.array(middle(polygon)) * zoom * 0.15 + corners[0] * 0.85).astype(int).tolist()
        cv2.putText(
            lines, "D" if area == DEALER else str(area), (x - 6, y + 6), _FONT, 0.6, _LINE, 1, cv2.LINE_AA
        )
    picture = cv2.addWeighted(picture, 0.65, lines, 0.35, 0)
    for track in tracks:
        if track.area is not None and not track.face_down and track.confirmed:
            _label(picture, track, zoom)
    return picture


def captioned(picture: Image, layout: Layout, captions: Mapping[int, Sequence[str]]) -> Image:
    """Writes each area's lines at its edge that faces the other side of the table, where few cards lie."""
    zoom = picture.shape[1] / layout.frame[0]
    players = middle(tuple(map(middle, layout.boxes.values())))
    for area in captions.keys() & layout.areas.keys():
        polygon = layout.areas[area]
        way = np.linspace(middle(polygon), players if area == DEALER else middle(layout.dealer), 40)
        x, y = zoom * next((at for at in way[::-1] if depth_in(polygon, at) > 0), way[0])
        for number, line in enumerate(captions[area]):
            _tag(picture, line, (round(x), round(y) + 24 * number), _LINE, 0.55)
    return picture


def preview_size(frame: tuple[int, int]) -> tuple[int, int]:
    zoom = min(1.0, PREVIEW_WIDTH / frame[0])
    return 2 * round(frame[0] * zoom / 2), 2 * round(frame[1] * zoom / 2)  # Video codecs want even sides.


def _label(picture: Image, track: Track, zoom: float) -> None:
    text = str(track.card).replace("T", "10") if track.card else "?"
    x, y = (round(at * zoom) for at in track.pose.centre)
    _tag(picture, text, (x, y), _SURE if track.card else _UNSURE, 0.5)


def _tag(picture: Image, text: str, at: tuple[int, int], colour: tuple[int, int, int], size: float) -> None:
    (width, height), _ = cv2.getTextSize(text, _FONT, size, 1)
    left, bottom = at[0] - width // 2, at[1] + height // 2
    cv2.rectangle(picture, (left - 4, bottom - height - 4), (left + width + 4, bottom + 4), _INK, cv2.FILLED)
    cv2.rectangle(picture, (left - 4, bottom - height - 4), (left + width + 4, bottom + 4), colour)
    cv2.putText(picture, text, (left, bottom), _FONT, size, colour, 1, cv2.LINE_AA)
