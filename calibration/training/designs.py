"""Designs of decks, and the drawing of their cards. Lengths are fractions of a card's height."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

import cv2
import numpy as np

from assistant.cards import RANKS, SUITS, Card
from calibration.training import penwork
from calibration.training.drawing import (
    Colour,
    Picture,
    Random,
    bent,
    pick,
    resized,
    rounded_rectangle,
    stamp,
    trimmed,
)

_SIDES = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
_SIX = [*_SIDES, (-1, 0), (1, 0)]
_EIGHT = [*_SIDES, *((x, y / 3) for x, y in _SIDES)]
_PIP_PLACES: dict[str, list[tuple[float, float]]] = {
    "A": [(0, 0)],
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": [*_SIDES],
    "5": [*_SIDES, (0, 0)],
    "6": [*_SIX],
    "7": [*_SIX, (0, -0.5)],
    "8": [*_SIX, (0, -0.5), (0, 0.5)],
    "9": [*_EIGHT, (0, 0)],
    "T": [*_EIGHT, (0, -0.66), (0, 0.66)],
}


class Mark(NamedTuple):
    """One part of the top left index."""

    ink: Picture
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Design:
    glyph: Callable[[str], Picture]  # The ink mask of a letter, a digit or "10".
    index_pips: Mapping[str, Picture]
    pips: Mapping[str, Picture]
    pictures: Mapping[str, Picture]  # Courts, perhaps aces, "joker" and "back".
    inks: Mapping[str, Colour]
    letters: str = "AJQK"
    paper: Colour = (246, 249, 250)
    panel: Colour | None = None  # A tinted field behind the pips.
    aspect: float = 0.714
    index_height: float = 0.12
    stretch: float = 1.0  # Of the rank's width.
    widest: float = 0.85  # Rank, in rank heights.
    margin: tuple[float, float] = (0.022, 0.04)
    pip_size: float = 0.68  # In rank heights, as is the gap between rank and pip.
    pip_gap: float = 0.14
    pip_stretch: float = 1.0
    body_pip: float = 0.165
    body_gap: float = 0.012  # Between the index and the nearest pip of the body.
    body_reach: float = 0.3  # From the middle to the top row of pips.
    picture_scale: float = 1.0
    four_corners: bool = False
    spare_pips: bool = False  # In the two corners that have no index.
    studio: bool = False  # The suit beside the rank, and a bar code for a body.
    bar_ink: Colour = (70, 70, 70)
    joker_word: str = "JOKER"  # "*" is a star.

    def face(self, card: Card, height: int = 350) -> Picture:
        page = self._page(height)
        if self.studio:
            self._bar_code(page, card)
        elif str(card) in self.pictures:
            self._picture(page, self.pictures[str(card)], self.picture_scale)
        else:
            self._body(page, card)
        return self._finish(page, self.marks(card), self.inks[card.suit])

    def joker(self, height: int = 350, suit: str = "S") -> Picture:
        page = self._page(height)
        self._picture(page, self.pictures["joker"], 0.62)
        return self._finish(page, self.marks(None), self.inks[suit])

    def back(self, height: int = 350) -> Picture:
        page = self._page(height)
        self._picture(page, self.pictures["back"], 1)
        return self._finish(page, [], self.paper)

    def marks(self, card: Card | None) -> list[Mark]:
        """The rank and then the suit; for a joker, its letters."""
        size = self.index_height
        x, top = self.margin[0] + size * self.widest / 2, self.margin[1]
        if card is None:
            size = min(size * 0.7, 0.068)
            inks = [penwork.star() if c == "*" else self.glyph(c) for c in self.joker_word]
            return [
                Mark(ink, x, top + size * (0.5 + 1.17 * n), size * min(_shape(ink), 1), size)
                for n, ink in enumerate(inks)
            ]
        printed = dict(zip("AJQKT", [*self.letters, "10"], strict=True)).get(card.rank, card.rank)
        rank, pip = self.glyph(printed), self.index_pips[card.suit]
        width = size * min(_shape(rank) * self.stretch, self.widest * (1.15 if printed == "10" else 1))
        pip_height = size * self.pip_size
        if self.studio:
            place = self.aspect - x, top + size / 2
        else:
            place = x, top + size * (1 + self.pip_gap) + pip_height / 2
        return [
            Mark(rank, x, top + size / 2, width, size),
            Mark(pip, *place, pip_height * _shape(pip) * self.pip_stretch, pip_height),
        ]

    def corners(self) -> list[tuple[bool, bool]]:
        """For each index, whether it is at the right and whether it is turned to the other end."""
        return [
            (right, turned) for right in (False, True)[: 1 + self.four_corners] for turned in (False, True)
        ]

    def _page(self, height: int) -> Picture:
        return np.full((height, round(height * self.aspect), 3), 255, np.uint8)

    def _picture(self, page: Picture, picture: Picture, scale: float) -> None:
        height, width = page.shape[:2]
        left, top = round(width * (1 - scale) / 2), round(height * (1 - scale) * 0.4)
        page[top : height - top, left : width - left] = resized(picture, width - 2 * left, height - 2 * top)

    def _body(self, page: Picture, card: Card) -> None:
        height, width = page.shape[:2]
        pip = self.pips[card.suit]
        room = self.aspect / 2 - self.margin[0] - self.index_height * self.widest - self.body_gap
        size = min(self.body_pip, room * 0.8)
        if self.panel:
            box = np.rint(np.array([room + 0.008, self.body_reach + size * 0.6]) * height).astype(int)
            middle = np.array([width // 2, height // 2])
            cv2.rectangle(page, tuple(middle - box), tuple(middle + box), self.panel, -1)
            cv2.rectangle(page, tuple(middle - box), tuple(middle + box), (90, 80, 70), 1)
        ink = resized(pip, size * height * min(_shape(pip), 0.92), size * height)
        across = room * height - ink.shape[1] / 2
        for x, y in _PIP_PLACES[card.rank]:
            place = width / 2 + x * across, height * (0.5 + y * self.body_reach)
            stamp(page, ink[::-1] if y > 0 else ink, *place, self.inks[card.suit])

    def _bar_code(self, page: Picture, card: Card) -> None:
        height, width = page.shape[:2]
        number = 2 * (RANKS.index(card.rank) * 4 + SUITS.index(card.suit)) + 0b1010000101
        bars = np.array([[255 * int(bit)] for bit in f"{number:b}"], np.uint8)
        stamp(
            page,
            resized(bars, width * 0.3, height * self.body_pip * 1.3),
            width / 2,
            height / 2,
            self.bar_ink,
        )

    def _finish(self, page: Picture, marks: list[Mark], colour: Colour) -> Picture:
        height, width = page.shape[:2]
        inks = [resized(mark.ink, mark.width * height, mark.height * height) for mark in marks]
        for right, turned in self.corners():
            end = page[::-1, ::-1] if turned else page
            for mark in marks:
                corner = end[:, ::-1] if right else end
                if mark.x < self.aspect / 2:
                    bottom, side = mark.y + mark.height / 2 + 0.008, mark.x + mark.width / 2 + 0.004
                    corner[: round(bottom * height), : round(side * height)] = 255
            for mark, ink in zip(marks, inks, strict=True):
                stamp(
                    end, ink, width - mark.x * height if right else mark.x * height, mark.y * height, colour
                )
            if self.spare_pips and len(marks) == 2 and not (self.four_corners or self.studio):
                stamp(end, inks[1], width - marks[0].x * height, marks[0].y * height, colour)
        page = cv2.cvtColor(cv2.transform(page, np.diag(self.paper) / 255), cv2.COLOR_BGR2BGRA)
        page[..., 3] = rounded_rectangle(width, height, round(height * 0.04))
        return page


def _shape(ink: Picture) -> float:
    return float(ink.shape[1] / ink.shape[0])


@cache
def own_design() -> Design:
    """Wholly the project's own drawing: the one to use in anything that is committed."""
    random = np.random.default_rng(0)
    inks: dict[str, Colour] = {suit: (45, 35, 200) if suit in "HD" else (32, 28, 26) for suit in SUITS}
    pips = {suit: penwork.pip(suit) for suit in SUITS}
    pictures = {
        rank + suit: penwork.figure(random, points, inks[suit])
        for points, rank in enumerate("JQK", 2)
        for suit in SUITS
    }
    pictures |= {"joker": penwork.figure(random, 7, (90, 150, 40)), "back": penwork.lattice((120, 60, 25))}
    return Design(cache(penwork.Pen().letter), pips, pips, pictures, inks, margin=(0.03, 0.045), widest=0.75)


def held_out_design(seed: int) -> Design:
    """A design whose fonts and artwork training never sees."""
    random = np.random.default_rng(seed)
    return random_design(random, held_out=True, studio=seed % 12 == 11)


def random_design(random: Random, held_out: bool = False, studio: bool = False) -> Design:
    from calibration.training import artwork  # Here, so that the project's own design needs no packages.

    decks, uniform = artwork.decks(held_out), random.uniform
    index_pips, pips = pick(random, [(deck.index_pips, deck.pips) for deck in decks])
    if not held_out and random.random() < 0.2:
        index_pips = pips = _drawn_pips(int(random.integers(6)))
    if not held_out and random.random() < 0.25:
        index_pips = {suit: bent(random, ink, 0.025) for suit, ink in index_pips.items()}
    pictures = pick(random, decks).pictures
    if not held_out and random.random() < 0.04:
        pictures = dict(own_design().pictures)
    kind = "studio" if studio else pick(random, ["standard"] * 11 + ["small"] * 3 + ["jumbo"] * 4)
    size = uniform(
        *{"standard": (0.085, 0.135), "small": (0.058, 0.09), "jumbo": (0.135, 0.21), "studio": (0.2, 0.34)}[
            kind
        ]
    )
    letters = pick(random, ["AJQK"] * 7 + ["1VDR", "ABDK", "AVDR"] + ["1VDR"] * 6 * (kind == "small"))
    widest = uniform(0.6, 0.85) if kind == "jumbo" else uniform(0.62, 1.05) + 0.2 * (kind == "small")
    return Design(
        glyph=_random_glyphs(random, held_out),
        index_pips=index_pips,
        pips=pips,
        pictures=pictures,
        inks=_random_inks(random),
        letters=letters,
        paper=(uniform(215, 255), uniform(238, 255), uniform(242, 255)),
        panel=(uniform(170, 255), uniform(230, 255), 255)
        if random.random() < 0.05 + 0.4 * (kind == "jumbo")
        else None,
        aspect=uniform(0.63, 0.74),
        index_height=size,
        stretch=uniform(0.9, 1.5) if studio else uniform(0.72, 1.25),
        widest=uniform(0.24, 0.33) / size if studio else widest,
        margin=(uniform(0.014, 0.04), uniform(0.022, 0.06)),
        pip_size=uniform(0.7, 0.95) if studio else uniform(0.48, 0.88),
        pip_gap=uniform(0.05, 0.32),
        pip_stretch=uniform(0.8, 1.2 if studio else 1.08),
        body_pip=uniform(0.13, 0.2),
        body_gap=uniform(-0.004, 0.04),
        body_reach=uniform(0.22, 0.3) if kind == "jumbo" else uniform(0.27, 0.35),
        picture_scale=uniform(0.62, 0.85) if kind == "jumbo" else uniform(0.9, 1),
        spare_pips=random.random() < 0.05,
        four_corners=not studio and random.random() < (0.7 if kind == "small" else 0.15),
        studio=studio,
        bar_ink=(uniform(40, 170),) * 3,
        joker_word=pick(random, ["JOKER"] * 5 + ["*", "*JOKER"]),
    )


@cache
def _drawn_pips(plumpness: int) -> dict[str, Picture]:
    return {suit: penwork.pip(suit, plumpness / 5) for suit in SUITS}


def _random_inks(random: Random) -> dict[str, Colour]:
    uniform = random.uniform
    black = tuple(uniform(5, 60) + uniform(0, 14, 3))
    red = (uniform(15, 85), uniform(10, 65), uniform(165, 245))
    inks: dict[str, Colour] = {"S": black, "H": red, "D": red, "C": black}
    if random.random() < 0.07:
        green, blue, orange = (
            (uniform(20, 90), uniform(110, 170), 25),
            (uniform(160, 230), 85, 25),
            (20, 150, 235),
        )
        inks |= pick(
            random, [{"C": green, "D": blue}] * 3 + [{"S": green, "D": orange}, {"C": blue, "D": orange}]
        )
    return inks


def _random_glyphs(random: Random, held_out: bool) -> Callable[[str], Picture]:
    from calibration.training import artwork

    uniform, source = random.uniform, random.random()
    if not held_out and source < 0.22:
        pen = penwork.Pen(
            uniform(0.38, 0.7), uniform(0.07, 0.2), uniform(0.14, 0.45), pick(random, [0, 0.1, 0.14])
        )
        return partial(pen.letter, form=int(random.integers(6)))
    font = pick(random, artwork.fonts(held_out))
    cut = pick(random, artwork.decks(held_out)).glyphs if source < 0.6 else {}
    weight, plain_one = pick(random, [-1, 0, 0, 0, 1, 2]), random.random() < 0.3

    def glyph(name: str) -> Picture:
        if name in cut:
            ink = cut[name]
        elif name == "10":
            one = (
                np.full((64, 8), 255, np.uint8)
                if plain_one
                else resized(font["1"], font["1"].shape[1] * 0.8, 64)
            )
            ink = np.hstack([one, np.zeros((64, 7), np.uint8), resized(font["0"], font["0"].shape[1], 64)])
        else:
            ink = font[name]
        if not held_out and random.random() < 0.4:
            ink = bent(random, ink, 0.025)
        if weight < 0:
            return cv2.addWeighted(ink, 0.4, cv2.erode(ink, np.ones((2, 2))), 0.6, 0)
        return trimmed(cv2.dilate(np.pad(ink, 2), np.ones((1 + weight, 1 + weight))))

    return glyph
