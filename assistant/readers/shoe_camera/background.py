"""Tells what is in view from the empty background. It works on a thumbnail, so an idle frame is cheap."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from assistant.readers.video.watcher import Image

THUMBNAIL = 112  # Pixels along the longer side.
SPECK = 6  # Fewer pixels than this are noise.
MEMORY_SECONDS = 1.0
BRIGHTEST_CLOTH = 120
LEAST_NOISE = 0.4  # Levels of 255, on average.

Colour = tuple[float, float, float]
WHITE: Colour = (200.0, 200.0, 200.0)

_SQUARE = np.ones((3, 3), np.uint8)
# In HSV. Beside cream paper, skin turns rosy, and its hue wraps around.
_SKIN_TONES = ((3, 42, 0), (18, 175, 255)), ((0, 42, 0), (2, 90, 255)), ((174, 42, 0), (180, 90, 255))


@dataclass(frozen=True, slots=True)
class View:
    """A frame with something in it, less the empty background around that."""

    at: float
    thumbnail: Image
    foreground: Image  # A mask of the thumbnail: what is brighter than the background. Shadows are not.
    moved: bool  # Since the last view that moved.
    repeats: bool  # It lacks even the noise by which one picture from a sensor differs from the last.
    crop: Image  # At full size.
    corner: tuple[int, int]  # Of the crop, in the frame.
    scale: float  # Pixels of the frame to one of the thumbnail.

    def around(self, x: float, y: float, reach: float) -> Image:
        left, top = x - self.corner[0] - reach, y - self.corner[1] - reach
        return self.crop[max(0, int(top)) : int(top + 2 * reach), max(0, int(left)) : int(left + 2 * reach)]


class Materials(NamedTuple):
    """Masks of a thumbnail."""

    paper: Image
    plastic: Image  # Any strong colour but skin's: a cut card, or a court card's robes.
    skin: Image

    @property
    def sheet(self) -> Image:
        return self.paper | self.plastic


class Background:
    """The empty view, which follows the light."""

    def __init__(self, frame: Image, at: float) -> None:
        self.scale = max(frame.shape[:2]) / THUMBNAIL
        self._size = max(1, round(frame.shape[1] / self.scale)), max(1, round(frame.shape[0] / self.scale))
        self._thumbnail = self._when_moved = self._shrink(frame)
        self._empty = self._thumbnail.astype(np.float32)
        self._frame, self._at = frame, at

    @property
    def colour(self) -> Colour:
        blue, green, red, _ = cv2.mean(self._empty)
        return blue, green, red

    def accept(self) -> None:
        """Whatever is in view is background from now on."""
        self._empty = self._thumbnail.astype(np.float32)

    def see_through_card(self) -> None:
        """The first frame had a card in it, so guess that the background under it is like the rest."""
        whiteness = cv2.blur(self._thumbnail.min(axis=2), (3, 3))
        pale = cv2.threshold(whiteness, 0, 255, cv2.THRESH_OTSU)[1]
        card = cv2.dilate(hull(pale), _SQUARE) > 0
        self._empty[card] = 0 if card.mean() > 0.95 else np.median(self._empty[~card], axis=0)

    def view(self, frame: Image, at: float) -> View | None:
        self._thumbnail = thumbnail = self._shrink(frame)
        foreground = self._foreground(thumbnail)
        rate = 1 - math.exp(-max(at - self._at, 0) / MEMORY_SECONDS)
        last_frame, self._frame, self._at = self._frame, frame, at
        cv2.accumulateWeighted(thumbnail, self._empty, rate, cv2.bitwise_not(cv2.dilate(foreground, _SQUARE)))
        if cv2.countNonZero(foreground) < SPECK:
            self._when_moved = thumbnail
            return None
        moved = np.count_nonzero(cv2.absdiff(thumbnail, self._when_moved) > 40) >= 3 * SPECK
        if moved:
            self._when_moved = thumbnail
        x, y, width, height = cv2.boundingRect(foreground)
        left, top = (max(0, int((start - 3) * self.scale)) for start in (x, y))
        crop = frame[top : int((y + height + 3) * self.scale), left : int((x + width + 3) * self.scale)]
        repeats = not moved and cv2.norm(frame, last_frame, cv2.NORM_L1) < LEAST_NOISE * frame.size
        return View(at, thumbnail, foreground, bool(moved), repeats, crop, (left, top), self.scale)

    def _shrink(self, frame: Image) -> Image:
        double = cv2.resize(frame, (2 * self._size[0], 2 * self._size[1]))  # Halving has a fast path.
        return cv2.resize(double, self._size, interpolation=cv2.INTER_AREA)

    def _foreground(self, thumbnail: Image) -> Image:
        # A lamp turned up brightens everything; a card leaves at least some background as it was.
        ratios = np.sort((thumbnail[::8, ::8, 1] + 8.0) / (self._empty[::8, ::8, 1] + 8.0), axis=None)
        gain = min(max(float(ratios[ratios.size // 6]), 1.0), 2.0)
        # A shadow or dark print that lingered has darkened its spot. Plain cloth there is still no card.
        samples = np.sort(self._empty[::8, ::8].reshape(-1, 3), axis=0)
        empty = np.maximum(self._empty, np.minimum(samples[2 * len(samples) // 3], BRIGHTEST_CLOTH))
        ceiling = cv2.convertScaleAbs(empty, alpha=1.12 * gain, beta=18)
        return cv2.bitwise_not(cv2.inRange(cv2.subtract(thumbnail, ceiling), (0, 0, 0), (0, 0, 0)))


def materials(view: View, paper: Colour) -> Materials:
    """Colours are judged beside the paper's, so the colour of the light does not matter."""
    balance = np.diag([200 / max(channel, 1) for channel in paper])
    colours = cv2.cvtColor(cv2.transform(view.thumbnail, balance), cv2.COLOR_BGR2HSV)
    tones: list[Image] = [cv2.inRange(colours, least, most) for least, most in _SKIN_TONES]
    skin_toned: Image = np.bitwise_or.reduce(tones) & view.foreground
    # Specks are dropped, and a finger takes its blurred outline with it; but not the border of a pink back.
    skin: Image = cv2.dilate(cv2.erode(skin_toned, _SQUARE), _SQUARE, iterations=2)
    skin = cv2.subtract(skin, cv2.inRange(colours, (0, 0, 180), (180, 30, 255)))
    rest: Image = cv2.subtract(view.foreground, skin)
    vivid: Image = cv2.subtract(cv2.inRange(colours, (0, 100, 80), (180, 255, 255)), skin_toned)
    white = cv2.inRange(colours, (0, 0, 115), (180, 41, 255))
    # Jumbo decks print their pips on a cream panel, and the fine lattice of a back blurs to a pastel.
    pastel = cv2.inRange(colours, (19, 0, 150), (160, 99, 255))
    return Materials(cv2.bitwise_and(cv2.bitwise_or(white, pastel), rest), vivid & rest, skin)


def palest(picture: Image) -> Colour:
    """The colour of the paper in a picture that is largely of a card."""
    step = max(1, min(picture.shape[:2]) // 12)
    pixels = picture[::step, ::step].reshape(-1, 3)
    order = np.argsort(pixels.min(axis=1))
    blue, green, red = pixels[order[-max(1, len(order) // 4) :]].mean(axis=0)
    return float(blue), float(green), float(red)


def hull(mask: Image) -> Image:
    filled = np.zeros_like(mask)
    if outlines := cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        cv2.fillConvexPoly(filled, cv2.convexHull(np.concatenate(outlines)), (255,))
    return filled
