"""The project's own letters, pips and figures, drawn with a pen whose manner can be varied."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.training.drawing import Colour, Picture, Random, pick, trimmed

# Strokes are parted by "|". Points run from 0,0 (top left) to 1,1, and "~" rounds the corner at a point.
_OVAL = ".5,0 ~0,0 ~0,1 ~1,1 ~1,0 .5,0"
_STROKES = {
    "A": ["0,1 .5,0 1,1|.17,.7 .83,.7"],
    "1": [".15,.2 .55,0 .55,1", ".2,0 .55,0 .55,1"],
    "2": ["0,.27 ~0,0 ~1,0 ~1,.42 ~0,.66 0,1 1,1 1,.86", "0,.27 ~0,0 ~1,0 ~1,.42 0,1 1,1"],
    "3": [
        "0,.12 0,0 .95,0 .4,.4 ~1,.4 ~1,1 ~0,1 0,.78",
        ".03,.2 ~.03,0 ~.95,0 ~.95,.46 .4,.46 ~1,.46 ~1,1 ~0,1 0,.78",
    ],
    "4": [".75,1 .75,0 -.05,.7 1.05,.7"],
    "5": [".92,0 .05,0 .05,.48 ~.25,.36 ~1,.36 ~1,1 ~0,1 0,.8"],
    "6": [".8,0 ~0,0 ~0,1 ~1,1 ~1,.4 ~.25,.4 0,.52", ".95,.17 ~.95,0 ~0,0 ~0,1 ~1,1 ~1,.42 ~0,.42 0,.7"],
    "7": ["0,.14 0,0 1,0 ~.45,.55 .4,1", "0,0 1,0 .3,1"],
    "8": [".5,.45 ~.06,.45 ~.06,0 ~.94,0 ~.94,.45 .5,.45 ~0,.45 ~0,1 ~1,1 ~1,.45 .5,.45"],
    "9": [".2,1 ~1,1 ~1,0 ~0,0 ~0,.6 ~.75,.6 1,.48", ".05,.83 ~.05,1 ~1,1 ~1,0 ~0,0 ~0,.58 ~1,.58 1,.3"],
    "10": ["0,0 0,1|.85,0 ~.45,0 ~.45,1 ~1.25,1 ~1.25,0 .85,0"],
    "J": [".8,0 ~.8,1 ~0,1 0,.7"],
    "Q": [
        _OVAL + "|.5,.72 1.12,1.08",
        _OVAL + "|-.12,.72 ~.6,.66 ~.8,1.06 1.15,1.04",
        _OVAL + "|.7,.85 1.1,1.08",
    ],
    "K": [".05,0 .05,1|.95,0 .05,.62|.38,.4 1,1"],
    "B": [".05,.46 ~.92,.46 ~.92,0 .05,0 .05,1 ~1,1 ~1,.46 .05,.46"],
    "D": [".05,0 .05,1 ~1,1 ~1,0 .05,0"],
    "R": [".05,1 .05,0 ~.95,0 ~.95,.5 .05,.5|.5,.5 1,1"],
    "V": ["0,0 .5,1 1,0"],
    "H": [".05,0 .05,1|.95,0 .95,1|.05,.5 .95,.5"],
    "E": ["1,0 .05,0 .05,1 1,1|.05,.48 .75,.48"],
    "O": [_OVAL],
}
_SERIFS = {
    "A": "0,1 1,1",
    "1": ".55,1",
    "4": ".75,1",
    "J": ".8,0",
    "K": ".05,0 .05,1 .92,0 .98,1",
    "B": ".05,0 .05,1",
    "D": ".05,0 .05,1",
    "R": ".05,0 .05,1 1,1",
    "V": "0,0 1,0",
}
_SIZE = 96


@dataclass(frozen=True)
class Pen:
    """All in heights of a letter."""

    width: float = 0.52
    weight: float = 0.15
    rounding: float = 0.26
    serif: float = 0.1

    def letter(self, name: str, form: int = 0) -> Picture:
        page = np.zeros((_SIZE * 3 // 2, _SIZE * 2), np.uint8)
        strokes = [self._stroke(text) for text in _STROKES[name][form % len(_STROKES[name])].split("|")]
        feet = list(self._points(_SERIFS[name])) if name in _SERIFS else []
        strokes += [foot + np.array([(-self.serif, 0), (self.serif, 0)]) for foot in feet]
        lines = [np.rint((stroke + 0.24) * _SIZE).astype(np.int32) for stroke in strokes]
        cv2.polylines(page, lines, False, (255,), round(self.weight * _SIZE), cv2.LINE_AA)
        return trimmed(page)

    def _points(self, text: str) -> Picture:
        points = [word.lstrip("~").split(",") for word in text.split()]
        return np.array([(float(x) * self.width, float(y)) for x, y in points])

    def _stroke(self, text: str) -> Picture:
        points, path = self._points(text), []
        along = np.linspace(0, 1, 7)[:, None]
        for n, word in enumerate(text.split()):
            if not word.startswith("~"):
                path.append(points[n : n + 1])
                continue
            start, end = (
                arm * min(0.5, self.rounding / np.hypot(*arm)) for arm in points[[n - 1, n + 1]] - points[n]
            )
            path.append(points[n] + start * (1 - along) ** 2 + end * along**2)
        return np.vstack(path)


def pip(suit: str, plump: float = 0.5) -> Picture:
    """A suit sign as an ink mask; `plump` runs from 0 to 1."""
    page = np.zeros((_SIZE * 3 // 2, _SIZE * 3 // 2), np.uint8)
    turn = np.linspace(0, 2 * np.pi, 120)
    sin, cos = np.sin(turn), np.cos(turn)

    def fill(x: Picture, y: Picture) -> None:
        outline = np.rint((np.stack([x, y], 1) + 0.75) * _SIZE).astype(np.int32)
        cv2.fillPoly(page, [outline], (255,), cv2.LINE_AA)

    lobes = 0.45 * np.sign(sin) * np.abs(sin) ** (2.6 - 1.2 * plump)
    drop = (13 * cos - 5 * np.cos(2 * turn) - 2 * np.cos(3 * turn) - np.cos(4 * turn) + 2.5) / 29
    if suit == "H":
        fill(lobes, -drop)
    elif suit == "D":
        power = 2.6 - 0.6 * plump
        fill(0.39 * np.sign(sin) * np.abs(sin) ** power, 0.5 * np.sign(cos) * np.abs(cos) ** power)
    elif suit == "S":
        fill(lobes * 0.95, drop * 0.8 - 0.1)
    else:
        radius = 0.2 + 0.04 * plump
        for x, y, r in ((0, -0.28, radius), (-0.26, 0.1, radius), (0.26, 0.1, radius), (0, 0, 0.11)):
            fill(x + r * sin, y + r * cos)
    if suit in "SC":
        fill(np.array([-0.02, -0.05, -0.17, 0.17, 0.05, 0.02]), np.array([0, 0.35, 0.5, 0.5, 0.35, 0]))
    return trimmed(page)


def star() -> Picture:
    turn = np.arange(10) * np.pi / 5
    points = np.stack([np.sin(turn), -np.cos(turn)], 1) * np.tile([46, 19], 5)[:, None] + 48
    page = np.zeros((97, 97), np.uint8)
    cv2.fillPoly(page, [np.rint(points).astype(np.int32)], (255,), cv2.LINE_AA)
    return page


def figure(random: Random, points: int, colour: Colour) -> Picture:
    """A two-headed court figure in a frame, whose crown has so many points."""
    page = np.full((336, 224, 3), 255, np.uint8)
    gold, navy = (60, 185, 235), (110, 60, 30)

    def shape(corners: list[tuple[int, int]], fill: Colour) -> None:
        cv2.fillPoly(page, [np.array(corners)], fill, cv2.LINE_AA)
        cv2.polylines(page, [np.array(corners)], True, navy, 1, cv2.LINE_AA)

    for n, x in enumerate(range(44, 180, 17)):
        shape(
            [(84 + 7 * n, 108), (91 + 7 * n, 108), (x + 17, 168), (x, 168)],
            pick(random, [colour, gold, navy]),
        )
    shape([(92, 66), (132, 66), (130, 98), (112, 114), (94, 98)], (195, 220, 250))
    crown = [(88 + 24 * n // (points - 1), 58 if n % 2 else 42) for n in range(2 * points - 1)]
    shape([*crown, (132, 68), (92, 68)], gold)
    for x in (103, 121):
        cv2.circle(page, (x, 82), 2, navy, -1, cv2.LINE_AA)
    cv2.line(page, (106, 98), (118, 98), colour, 2, cv2.LINE_AA)
    cv2.rectangle(page, (42, 32), (181, 200), navy, 1)
    page[168:] = page[167::-1, ::-1]
    return page


def lattice(colour: Colour) -> Picture:
    """The back of a card."""
    y, x = np.mgrid[:336, :224]
    page = np.full((336, 224, 3), 255, np.uint8)
    inside = (abs(x - 111.5) < 98) & (abs(y - 167.5) < 154)
    page[inside & ((x + y) % 16 > 1) & ((x - y) % 16 > 1)] = colour
    return page
