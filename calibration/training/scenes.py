"""Seeded scenes of cards among clutter, with the truth about every index in them."""

from dataclasses import dataclass

import cv2
import numpy as np

from assistant.cards import DECK, RANKS, SUITS, Card
from calibration.training import clutter, optics
from calibration.training.designs import Design, own_design, random_design
from calibration.training.drawing import Picture, Random, log_uniform, pick, resized

JOKER = len(RANKS)  # As a rank.
TRUTH = np.dtype(
    [
        ("pose", np.float32, 4),  # As in assistant.readers.recognition.crops.
        ("centre", np.float32, 2),
        ("rank", np.int8),
        ("suit", np.int8),
        ("card", np.uint8),  # Equal for the indices of one card.
        ("visible", np.float32),  # The share that shows of the rank or the suit, whichever is less.
        ("rank_visible", np.float32),  # And of the rank alone.
    ]
)
_LETTERED = [card for card in DECK if card.rank in "AJQK"]
_GRID = np.stack(np.meshgrid(*[np.linspace(-0.42, 0.42, 5)] * 2), -1).reshape(-1, 2)


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    truth: Picture

    def picture(self) -> Picture:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR))


def _turn(angle: float) -> Picture:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def _project(matrix: Picture, points: Picture) -> Picture:
    return cv2.perspectiveTransform(np.asarray(points, float).reshape(1, -1, 2), matrix).reshape(-1, 2)


class Stage:
    """A background seen by a camera, on which things are laid one over another."""

    def __init__(
        self, random: Random, background: Picture, held_out: bool, squash: float, tilt_axis: float
    ) -> None:
        size = len(background)
        self.random, self.size, self.held_out = random, size, held_out
        self.picture = background
        self._owner = np.zeros((size, size), np.uint8)  # The number of the thing on top.
        self._things = 0
        self._truth: list[tuple[tuple[object, ...], int, Picture]] = []
        self._shadow = random.uniform(0.05, 0.6), random.normal(0, 1, 2)
        axis = _turn(tilt_axis)
        self.view = axis @ np.diag([squash**-0.5, squash**0.5]) @ axis.T
        self._perspective = 0.015 + (1 - squash) * 0.15

    def lay(self, thing: Picture, centre: Picture, angle: float, height: float) -> Picture:
        """Returns the homography from the thing, measured in its heights from its middle, to the picture."""
        tilt = np.eye(3)
        tilt[2, :2] = self.random.normal(0, self._perspective, 2)
        placing: Picture = np.vstack([np.c_[self.view @ _turn(angle) * height, centre], (0, 0, 1)]) @ tilt
        self._things += 1
        if len(thing) > 1.8 * height:
            thing = resized(thing, thing.shape[1] * 1.4 * height / len(thing), 1.4 * height)
        rows, columns = thing.shape[:2]
        matrix = placing @ np.array([[1, 0, (1 - columns) / 2], [0, 1, (1 - rows) / 2], [0, 0, rows]])
        outline = _project(matrix, np.array([(0, 0), (columns, 0), (0, rows), (columns, rows)]))
        left, top = np.clip(outline.min(0) - 5, 0, self.size).astype(int)
        right, bottom = np.clip(outline.max(0) + 5, 0, self.size).astype(int)
        if right > left and bottom > top:
            matrix = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ matrix
            self._cover(thing, matrix, np.s_[top:bottom, left:right])
        return placing

    def _cover(self, thing: Picture, matrix: Picture, where: tuple[slice, slice]) -> None:
        under = self.picture[where]
        size = under.shape[1], under.shape[0]
        layer = cv2.warpPerspective(thing, matrix, size)
        alpha = cv2.extractChannel(layer, 3)
        depth, offset = self._shadow
        shadow = cv2.blur(cv2.warpAffine(alpha, np.c_[np.eye(2), offset], size), (3, 3))
        kept = cv2.multiply(255 - alpha, 255 - cv2.convertScaleAbs(shadow, alpha=depth), scale=1 / 255)
        shown = cv2.multiply(cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), cv2.merge([alpha] * 3), scale=1 / 255)
        under[:] = cv2.add(shown, cv2.multiply(under, cv2.merge([kept] * 3), scale=1 / 255))
        self._owner[where][alpha > 128] = self._things

    def deal(self, design: Design, card: Card | None, centre: Picture, angle: float, height: float) -> None:
        """Lays a card face up; None is a joker."""
        drawn = int(np.clip(height * 1.35, 20 / design.index_height, 480))
        face = design.face(card, drawn) if card else design.joker(drawn, pick(self.random, "SH"))
        if card and not design.studio and self.random.random() < (0.4 if card.rank == "A" else 0.02):
            clutter.brand(self.random, self.held_out, face, 0.9 - 3.2 * design.marks(card)[0].x)
        if self.random.random() < 0.08:
            optics.wear(self.random, face)
        if self.random.random() < (0.15 if design.studio else 0.01):  # Half in a shoe's mouth, or a peeker.
            face[round(drawn * self.random.uniform(0.55, 0.9)) :, :, 3] = 0
        placing = self.lay(face, centre, angle, height)
        marks = design.marks(card)[:2]
        names = (RANKS.index(card.rank), SUITS.index(card.suit)) if card else (JOKER, 0)
        for right, turned in design.corners():
            sign = -1 if turned else 1
            middles = [np.array([(m.x - design.aspect / 2) * (-1 if right else 1), m.y - 0.5]) for m in marks]
            spots = [
                sign * (mid + _GRID * (m.width, m.height)) for mid, m in zip(middles, marks, strict=True)
            ]
            origin, *arms = _project(placing, sign * (middles[0] + np.array([(0, 0), (0.01, 0), (0, 0.01)])))
            (a, b), (c, d) = (np.array(arms) - origin) * 100 * marks[0].height
            to_suit = np.linalg.norm(_project(placing, sign * middles[-1]) - origin)
            # An index that is spread out counts as larger, so that its suit stays in the close view.
            pose = (*origin, np.arctan2(b - c, a + d), max(np.sqrt(abs(a * d - b * c)), to_suit / 1.5))
            row = (pose, centre, *names, self._things)
            self._truth.append((row, self._things, _project(placing, np.array(spots))))

    def truth(self) -> Picture:
        owner, rows = np.pad(self._owner, 1), []
        for row, number, spots in self._truth:
            x, y = np.clip(np.rint(spots).astype(int) + 1, 0, self.size + 1).T
            shown = (owner[y, x] == number).reshape(-1, len(_GRID)).mean(1)
            if shown.max() > 0:
                rows.append((*row, shown.min(), shown[0] if row[2] != JOKER else shown.min()))
        return np.array(rows, TRUTH)


def render(seed: int, held_out: bool = False, size: int = 224) -> Scene:
    """Cards in hands and fans, mostly at the sizes that the finder looks for and sometimes far larger."""
    random = np.random.default_rng([seed, held_out])
    empty, studio = random.random() < 0.12, random.random() < 0.09
    index_height = log_uniform(random, *pick(random, [(7, 27)] * 18 + [(28, 80)]))
    # A studio's camera sits low, facing cards that lie square to the dealer.
    squash = random.uniform(
        *((0.38, 0.9) if studio else (0.44, 0.85) if random.random() < 0.27 else (0.88, 1))
    )
    tilt_axis = random.uniform(0, np.pi) if random.random() < 0.6 else 0
    stage = Stage(random, clutter.background(random, size, held_out, empty), held_out, squash, tilt_axis)
    _litter(stage, index_height, pick(random, [0, 0, 1, 2, 4]))
    hands = round(np.clip(size / 224 * 38 / index_height, 1, 9) * random.uniform(0.6, 1.4)) + 2 * studio
    for _ in range(0 if empty else hands):
        angle = random.uniform(0, 7)
        if random.random() < (0.85 if studio else 0.3):
            angle = tilt_axis + random.integers(4) * np.pi / (1 if studio else 2) + random.normal(0, 0.1)
        _hand(
            stage, random_design(random, held_out, studio), index_height * random.uniform(0.92, 1.12), angle
        )
    _litter(stage, index_height, pick(random, [0, 0, 0, 1]))
    for _ in range(pick(random, [0, 0, 0, 0, 1, 2]) + 3 * studio):
        length = index_height * (4 if studio else random.uniform(5, 10))
        stage.lay(clutter.finger(random), random.uniform(0, size, 2), random.uniform(0, 7), length)
    return Scene(optics.photograph(random, stage.picture, index_height), stage.truth())


def render_own(seed: int, size: int = 224) -> Scene:
    """The project's own cards on plain felt: a scene that may be published."""
    random = np.random.default_rng(seed)
    felt = np.full((size, size, 3), (60, 105, 30), np.uint8)
    stage = Stage(random, felt, False, random.uniform(0.5, 1), random.uniform(0, np.pi))
    index_height = log_uniform(random, 7, 20)
    for _ in range(3):
        _hand(stage, own_design(), index_height, random.uniform(0, 7))
    return Scene(optics.photograph(random, stage.picture, index_height), stage.truth())


def _litter(stage: Stage, index_height: float, count: int) -> None:
    random = stage.random
    for _ in range(count):
        thing = pick(random, [clutter.chip] * 3 + [clutter.print_matter] * 3 + [clutter.cut_card])(
            random, stage.held_out
        )
        height = index_height * random.uniform(4, 12)
        stage.lay(thing, random.uniform(0, stage.size, 2), random.uniform(0, 7), height)


def _hand(stage: Stage, design: Design, index_height: float, angle: float) -> None:
    """Cards that overlap as in a dealt hand, a fan or a heap. Each is placed by its top left index."""
    random, height = stage.random, index_height / design.index_height
    rank = design.marks(DECK[0])[0]
    to_centre = np.array([design.aspect / 2 - rank.x, 0.5 - rank.y]) * height
    place = random.uniform(0.08, 0.92, 2) * stage.size
    style = pick(random, ["alone", "alone", "dealt", "dealt", "fan", "heap"][: 3 if design.studio else 6])
    clear = rank.x * height + index_height * design.widest * 0.5
    for _ in range(1 if style == "alone" else random.integers(2, 7 if style == "fan" else 5)):
        centre = place + stage.view @ _turn(angle) @ to_centre
        kind = random.random()
        if kind < 0.03:
            stage.lay(design.back(int(min(height, 330))), centre, angle, height)
        else:
            # Letters such as V and B are on few cards of few decks, so they are dealt more often.
            faces = _LETTERED if design.letters != "AJQK" and random.random() < 0.35 else DECK
            stage.deal(design, None if kind < 0.07 else pick(random, faces), centre, angle, height)
        if style == "fan":
            step, twist = (
                (clear * random.uniform(0.85, 1.6), random.normal(0, 0.02) * height),
                random.uniform(0, 0.25),
            )
        elif style == "dealt":
            step, twist = (
                (clear + random.uniform(0, 0.3) * height, random.uniform(-0.4, 0.4) * height),
                random.normal(0, 0.1),
            )
        else:
            step, twist = tuple(random.normal(0, 0.3, 2) * height), random.uniform(0, 7)
        place = place + stage.view @ _turn(angle) @ step
        angle += twist
