"""Learns the lane from the first thing that passes: its direction, the size of a card, the paper's colour."""

import math
from collections.abc import Callable, Sequence
from statistics import median

import cv2
import numpy as np

from assistant.readers.recognition.seen import CornerIndex, Point
from assistant.readers.shoe_camera.background import SPECK, WHITE, Colour, View, materials, palest
from assistant.readers.shoe_camera.lane import Lane, Profile
from assistant.readers.video.watcher import Image

Read = Callable[[View, float | None], list[CornerIndex]]

VIEWS_SEARCHED = 5  # Searching at every scale is slow.
ASPECT = 1.4
LENGTH_BY_CORNER = 2.1  # A card's length, over the distance from an index to its centre.


def find_lane(views: Sequence[View], read: Read, whole: bool, earlier: Lane | None) -> Lane | None:
    """`whole` says that the thing has come and gone. None means that it was nothing like a card."""
    found = _sure_indices(views, read, earlier.index_height if earlier else None)
    if earlier and earlier.index_height and not found:
        return earlier
    fullest = max(views, key=lambda view: cv2.countNonZero(view.foreground))
    if whole and not found and (_is_strip(fullest) or _is_bare_hand(fullest)):
        return earlier
    paper = (
        palest(found[0][0].around(*found[0][1].position, found[0][1].index_height))
        if found
        else _paper(fullest)
    )
    clouds = [_points(materials(view, paper).sheet) for view in views]
    clouds = [cloud for cloud in clouds if len(cloud) >= 4 * SPECK]
    if whole and _went_back(clouds):  # The end of a card shows neither its size nor its way.
        return earlier
    indices = [index for _, index in found]
    axis = _travel(clouds) or (_upright(indices[0]) if indices else None)
    if axis is None:
        return None
    axis = _squared_up(axis, indices)
    if earlier and np.dot(axis, earlier.axis) < 0:  # So that what is known of the way out still holds.
        axis = -axis[0], -axis[1]
    length, breadth = _size(indices, clouds, axis, views[0].scale) if indices else _largest(clouds, axis)
    start, end = _limits(clouds, axis, views[0].foreground, whole)
    height = median(index.index_height for index in indices) if indices else None
    lane = Lane(axis, length, breadth, start, end, paper, height, ends_known=whole)
    lane.measure(span for view in views for span in Profile(lane, materials(view, paper)).spans)
    lane.adopt_measurements()
    return lane


def _sure_indices(views: Sequence[View], read: Read, height: float | None) -> list[tuple[View, CornerIndex]]:
    fullest = sorted(views, key=lambda view: -cv2.countNonZero(view.foreground))
    spread = fullest[: 2 * len(fullest) // 3 + 1]
    spread = spread[:: max(1, len(spread) // VIEWS_SEARCHED)][: VIEWS_SEARCHED + 1]
    for guess in dict.fromkeys((height, None)):
        for view in spread:
            if sure := [index for index in read(view, guess) if index.sure]:
                height = max(sure, key=lambda index: index.confidence).index_height
                found = [(other, index) for other in spread for index in read(other, height) if index.sure]
                if len(found) > 1 or len(views) < 3:
                    return found or [(view, index) for index in sure]
    return []


def _is_strip(view: View) -> bool:
    """The very end of a card, which came no further."""
    narrow, long = sorted(cv2.minAreaRect(_outline(view))[1])
    return long > 4 * narrow


def _is_bare_hand(view: View) -> bool:
    """Until a card has shown the light's colour, skin may pass for paper. It has fingers, and no print."""
    outline = _outline(view)
    inside = cv2.erode(view.foreground, np.ones((3, 3), np.uint8))
    mean, spread = cv2.meanStdDev(view.thumbnail, mask=inside)
    fingered = cv2.contourArea(outline) < 0.95 * cv2.contourArea(cv2.convexHull(outline))
    return fingered and bool((spread < 0.1 * mean).all())


def _outline(view: View) -> Image:
    return max(
        cv2.findContours(view.foreground, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=cv2.contourArea
    )


def _paper(view: View) -> Colour:
    """With no index to go by, only something pale and square-cut is taken for a card in a coloured light."""
    outline, colour = _outline(view), palest(view.crop)
    square_cut = cv2.contourArea(outline) > 0.93 * math.prod(cv2.minAreaRect(outline)[1])
    return colour if square_cut and min(colour) > 0.55 * max(colour) else WHITE


def _points(mask: Image) -> Image:
    return np.argwhere(mask)[:, ::-1].astype(np.float64)


def _went_back(clouds: Sequence[Image]) -> bool:
    if not clouds:
        return False
    first, fullest, last = clouds[0], max(clouds, key=len), clouds[-1]
    apart = math.dist(first.mean(axis=0), last.mean(axis=0))
    return max(len(first), len(last)) < 0.7 * len(fullest) and apart < 0.5 * math.sqrt(len(fullest))


def _travel(clouds: Sequence[Image]) -> Point | None:
    if len(clouds) < 2:
        return None
    centres = np.array([cloud.mean(axis=0) for cloud in clouds])
    variances, axes = np.linalg.eigh(np.cov(centres.T, aweights=[len(cloud) for cloud in clouds], bias=True))
    x, y = axes[:, 1] if axes[:, 1] @ (centres[-1] - centres[0]) >= 0 else -axes[:, 1]
    return (float(x), float(y)) if variances[1] > 4 else None


def _squared_up(axis: Point, indices: Sequence[CornerIndex]) -> Point:
    """The picture's edges cut a card unevenly, which bends its track. The card's own sides are straight."""
    heading = math.degrees(math.atan2(axis[1], axis[0]))
    off = median((index.angle - heading + 45) % 90 - 45 for index in indices) if indices else 0
    squared = math.radians(heading + off)
    return (math.cos(squared), math.sin(squared)) if abs(off) < 15 else axis


def _upright(index: CornerIndex) -> Point:
    return -math.sin(math.radians(index.angle)), math.cos(math.radians(index.angle))


def _size(
    indices: Sequence[CornerIndex], clouds: Sequence[Image], axis: Point, scale: float
) -> tuple[float, float]:
    """An index tells the size only roughly, so the outline's breadth is preferred where there is one."""
    long = LENGTH_BY_CORNER * median(math.dist(index.position, index.centre) for index in indices) / scale
    lengthwise = median(abs(float(np.dot(_upright(index), axis))) for index in indices) > math.sqrt(0.5)
    breadth = long / ASPECT if lengthwise else long
    if clouds and 0.6 < (outlined := _breadth(max(clouds, key=len), axis)) / breadth < 1.7:
        breadth = outlined
    return breadth * ASPECT if lengthwise else breadth / ASPECT, breadth


def _breadth(cloud: Image, axis: Point) -> float:
    """Taken slice by slice, since a tilted card is broader as a whole, and fingers notch it."""
    slices, across = np.rint(cloud @ axis / 3), cloud @ (axis[1], -axis[0])
    return float(np.percentile([np.ptp(across[slices == step]) for step in np.unique(slices)], 65)) + 1


def _largest(clouds: Sequence[Image], axis: Point) -> tuple[float, float]:
    breadth = max(float(np.ptp(cloud @ (axis[1], -axis[0]))) for cloud in clouds) + 1
    return min(max(float(np.ptp(cloud @ axis)) for cloud in clouds) + 1, ASPECT * breadth), breadth


def _limits(clouds: Sequence[Image], axis: Point, thumbnail: Image, whole: bool) -> tuple[float, float]:
    if whole and clouds:
        along = np.concatenate(clouds) @ axis
    else:
        height, width = thumbnail.shape
        along = np.array([(0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)]) @ axis
    return float(along.min()), float(along.max())
