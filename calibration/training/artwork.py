"""Glyphs, pips and pictures taken from installed Debian packages, split into a training and a held-out part.

The card artwork is GPL. It is read from the installed package and cached outside the repository.
"""

import os
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from assistant.cards import RANKS
from calibration.training.drawing import Picture, trimmed

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "dealer-assistant"
_SHEETS = Path("/usr/share/aisleriot/cards")
_SHEET_SUITS = "CDHS"

# Each deck with the letters that it prints for ace, jack, queen and king.
_TRAINING_DECKS = {
    "ancient_french": "1VDR",
    "anglo": "AJQK",
    "anglo_modern": "AJQK",
    "anglo_poker": "AJQK",
    "atlasnye": "AJQK",
    "berlin": "ABDK",
    "dondorf": "AJQK",
    "gnomangelo_bitmap": "AJQK",
    "lattmann": "ABDK",
    "orell": "AJQK",
    "paris": "AJQK",
    "plastic": "AJQK",
}
_HELD_OUT_DECKS = {"neoclassical": "AJQK", "rheinland": "ABDK", "tigullio": "AJQK"}

_TRAINING_FONTS = (
    "B612-* C059-Bold C059-Roman Caladea-* CharisSIL-* cmunbx cmunssdc cmuntb cmuntt DejaVuS* FreeMonoBold "
    "FreeSerif* Go-Mono* Jura-Bold Lato-Bold Lato-Regular LeagueSpartan-Medium LiberationMono-* "
    "LiberationSansNarrow-* LinLibertine_RB NimbusRoman-* NimbusSans-* OldStandard-Bold OpenSans-Cond* "
    "P052-* Play-* Quicksand-Bold RobotoCondensed-* RobotoSlab-[BLR]* URWBookman-* URWGothic-*"
)
_HELD_OUT_FONTS = "Cabin-* Carlito-* Oxygen-Sans* PT[FMN][57][57]F"
_SLANTED = ("Ita", "Obli", "ExtraLight")

_PROSE = "eeeettaaooiinnsshhrrdlcumwfgypbvkxJKQA0123456789.,"
CHARACTERS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabdeghkmnorsty$&%"


@dataclass(frozen=True)
class DeckArt:
    glyphs: dict[str, Picture]  # Ink masks, by what is printed: "A", "10", "V".
    index_pips: dict[str, Picture]  # Ink masks, by suit.
    pips: dict[str, Picture]
    pictures: dict[str, Picture]  # Courts and aces on white, without indices; "joker"; "back".


@cache
def decks(held_out: bool) -> list[DeckArt]:
    return [
        _cut(name, letters) for name, letters in (_HELD_OUT_DECKS if held_out else _TRAINING_DECKS).items()
    ]


@cache
def fonts(held_out: bool) -> list[dict[str, Picture]]:
    return [_letters(path) for path in _font_files(held_out)]


def _font_files(held_out: bool) -> list[Path]:
    installed = sorted(
        path for root in ("fonts", "texmf") for path in Path("/usr/share", root).rglob("*.[ot]tf")
    )
    upright = [path for path in installed if not any(word in path.stem for word in _SLANTED)]
    chosen: dict[str, Path] = {}
    for pattern in (_HELD_OUT_FONTS if held_out else _TRAINING_FONTS).split():
        if not (matches := {path.stem: path for path in upright if Path(path.stem).match(pattern)}):
            raise FileNotFoundError(f"no font {pattern}: install the packages in calibration/README.md")
        chosen |= matches
    return list(chosen.values())


@cache
def photographs() -> list[Picture]:
    """Wallpapers, as backgrounds with the statistics of real pictures."""
    paths = sorted(Path("/usr/share/backgrounds").rglob("*.jpg"))
    pictures = (cv2.imread(str(path), cv2.IMREAD_REDUCED_COLOR_2) for path in paths)
    return [cv2.resize(p, (1000, 700), interpolation=cv2.INTER_AREA) for p in pictures if p is not None]


@cache
def pages(held_out: bool) -> list[Picture]:
    """Ink masks of running text, as in a newspaper."""
    random, printed = np.random.default_rng(0), []
    for path in _font_files(held_out)[::2]:
        lengths = random.integers(1, 9, (18, 14))
        lines = (" ".join("".join(random.choice(list(_PROSE), n)) for n in line) for line in lengths)
        page, font = Image.new("L", (448, 448)), ImageFont.truetype(path, 25)
        ImageDraw.Draw(page).text((0, 0), "\n".join(lines), 255, font, spacing=int(random.integers(2, 12)))
        printed.append(np.array(page))
    return printed


def _letters(path: Path) -> dict[str, Picture]:
    font = ImageFont.truetype(path, 88)
    letters = {}
    for character in CHARACTERS:
        page = Image.new("L", (160, 160))
        ImageDraw.Draw(page).text((30, 10), character, fill=255, font=font)
        letters[character] = trimmed(np.array(page))
    return letters


def _sheet(name: str) -> Picture:
    path = CACHE / f"{name}.png"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(f".{os.getpid()}")
        command = ["rsvg-convert", "-u", "-b", "white", "-h", "2400", "-o", partial, _SHEETS / f"{name}.svgz"]
        subprocess.run([str(word) for word in command], check=True)
        partial.rename(path)
    return np.asarray(cv2.imread(str(path)))


def _cut(name: str, letters: str) -> DeckArt:
    sheet = _sheet(name)
    height, width = sheet.shape[0] / 5, sheet.shape[1] / 13

    def cell(row: int, column: int) -> Picture:
        """One card, less its outline."""
        top, left = round(row * height), round(column * width)
        return sheet[top + 7 : top + int(height) - 7, left + 6 : left + int(width) - 6]

    paper = np.median(cell(3, 0), axis=(0, 1))
    sheet = cv2.multiply(sheet, (*(255 / paper), 0))
    printed = [letters[0], *"23456789", "10", *letters[1:]]
    art = DeckArt({}, {}, {}, {"back": cell(4, 2).copy(), "joker": cell(4, 0)[95:-95, 55:-55].copy()})
    for row, suit in enumerate(_SHEET_SUITS):
        _, art.index_pips[suit], (right, bottom) = _index(cell(row, 2))
        art.pips[suit] = trimmed(_ink(cell(row, 1)[15 : int(height * 0.42), right + 15 : -right - 15]))
        for column, rank in enumerate(RANKS):
            card = cell(row, column).copy()
            glyph, _, (reach, _) = _index(card)
            if suit == "S" and glyph.size:
                art.glyphs[printed[column]] = glyph
            if rank in "AJQK":
                right_edge = min(max(reach, right), right + 12) + 3
                for end in (card, card[::-1, ::-1], *([card[::-1], card[:, ::-1]] * (name == "dondorf"))):
                    end[: bottom + 8, :right_edge] = 255
                art.pictures[rank + suit] = cv2.resize(card, (224, 336), interpolation=cv2.INTER_AREA)
    return art


def _ink(picture: Picture) -> Picture:
    darkness = 255 - picture.min(axis=2)
    return np.asarray(np.clip((darkness - 24.0) * 1.6, 0, 255), np.uint8)


def _index(card: Picture) -> tuple[Picture, Picture, tuple[int, int]]:
    """The rank and pip in the top left corner (empty if they run into a picture), and where they end."""
    ink = _ink(card[:170, :100])
    _, labels, boxes, middles = cv2.connectedComponentsWithStats((ink > 110).astype(np.uint8))
    marks = [
        n
        for n, (x, y, w, h, area) in enumerate(boxes)
        if n and area > 90 and 20 < h < 90 and middles[n][0] < 52 and x + w < 90 and y + h < 170
    ]
    rank = [n for n in marks if middles[n][1] < 62 and boxes[n][3] > 30]
    pip = sorted((n for n in marks if n not in rank), key=lambda n: middles[n][1])[:1]
    rank_ink, pip_ink = (
        trimmed(ink * cv2.dilate(np.isin(labels, part).astype(np.uint8), np.ones((3, 3))))
        for part in (rank, pip)
    )
    ends = np.array([boxes[n][:2] + boxes[n][2:4] for n in rank + pip] or [(0, 0)]).max(axis=0)
    return rank_ink, pip_ink, (int(ends[0]), int(ends[1]))
