"""Cards known to lie on the felt, and how a fresh reading is matched with them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.cards import RANKS, Card
from assistant.readers.recognition import CornerIndex, SeenCard
from assistant.readers.table_camera.layout import Point

ASPECT = 0.71
NUDGE = 0.2  # In card lengths. An equal card dealt on top is set further off, so that both can be read.
SURE_RANK = 0.97


@dataclass(frozen=True, slots=True)
class Pose:
    centre: Point
    angle: float
    length: float

    @staticmethod
    def of(seen: SeenCard) -> "Pose":
        # A rank sits about its own height in from its corner.
        to_corner = math.dist(seen.indices[0].position, seen.centre) + seen.index_height
        return Pose(seen.centre, seen.angle, 2 * to_corner / math.hypot(1, ASPECT))

    def outline(self, scale: float = 1.0) -> NDArray[np.float64]:
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        corners = np.array([[-ASPECT, -1], [ASPECT, -1], [ASPECT, 1], [-ASPECT, 1]]) * self.length * scale / 2
        outline: NDArray[np.float64] = corners @ np.array([[cos, sin], [-sin, cos]]) + self.centre
        return outline

    def distance(self, other: "Pose") -> float:
        """In card lengths."""
        return math.dist(self.centre, other.centre) / self.length

    def holds(self, indices: Iterable[CornerIndex], scale: float = 1.0) -> bool:
        outline = self.outline(scale).astype(np.float32)
        return all(cv2.pointPolygonTest(outline, index.position, False) > 0 for index in indices)

    def is_nudge_from(self, other: "Pose") -> bool:
        return self.distance(other) < NUDGE and abs((self.angle - other.angle + 90) % 180 - 90) < 30


@dataclass(eq=False)
class Track:
    id: int
    pose: Pose
    area: int | None  # None for a card outside every area, which is never reported.
    guess: Card | None = field(default=None, repr=False)
    sure: bool = False
    face_down: bool = False
    corners: tuple[CornerIndex, ...] = field(default=(), repr=False)
    bare_at_rest: float = 0.0  # The share of it that looked like felt even while it lay there.
    missing_since: float | None = None

    @property
    def card(self) -> Card | None:
        return self.guess if self.sure else None

    @property
    def rank_is_sure(self) -> bool:
        """If every corner is sure and the card is not, the doubt is whether it is a card of its own."""
        if not self.guess or all(corner.sure for corner in self.corners):
            return self.sure
        rank = RANKS.index(self.guess.rank)
        return all(corner.presence * corner.ranks[rank] > SURE_RANK for corner in self.corners)

    def has_corner_at(self, index: CornerIndex, within: float = 0) -> bool:
        return any(
            math.dist(corner.position, index.position) < max(within, 0.45 * corner.index_height)
            and abs((corner.angle - index.angle + 180) % 360 - 180) < 35
            for corner in self.corners
        )

    def was_nudged_to(self, seen: SeenCard) -> bool:
        """A covered card's centre is a guess, so its corners count too."""
        near = [index for index in seen.indices if self.has_corner_at(index, NUDGE / 2 * self.pose.length)]
        return len(near) > 1 or Pose.of(seen).is_nudge_from(self.pose)

    def could_be(self, seen: SeenCard) -> bool:
        if self.face_down:
            return False
        if self.sure and seen.sure:
            return seen.card == self.guess
        same_rank = (seen.card and seen.card.rank) == (self.guess and self.guess.rank)
        return same_rank or Pose.of(seen).is_nudge_from(self.pose)


def is_whole(seen: SeenCard) -> bool:
    """Two opposite corners show, which no pip, chip or half-covered index can fake."""
    return any(
        math.dist(one.position, other.position) > 1.9 * math.dist(one.position, seen.centre)
        for one, other in combinations(seen.indices, 2)
    )


def distinct(cards: Sequence[SeenCard]) -> list[SeenCard]:
    """Leaves out corners that failed to pair with the rest of their card."""
    kept: list[SeenCard] = []
    for seen in sorted(
        cards, key=lambda seen: (is_whole(seen), len(seen.indices), seen.confidence), reverse=True
    ):
        alike = [Pose.of(other) for other in kept if other.card == seen.card or not seen.sure]
        if rival := next((other for other in kept if _differs_only_in_suit(seen, other)), None):
            kept[kept.index(rival)] = replace(
                rival, sure=rival.sure and seen.confidence < 0.98 < rival.confidence
            )
        elif not any(pose.holds(seen.indices) or pose.is_nudge_from(Pose.of(seen)) for pose in alike):
            kept.append(seen)
    return kept


def _differs_only_in_suit(seen: SeenCard, other: SeenCard) -> bool:
    """Of two cards in the very same place only one can show, so one pair of its corners was misread."""
    alike = seen.card and other.card and seen.card != other.card and seen.card.rank == other.card.rank
    return bool(alike) and Pose.of(other).distance(Pose.of(seen)) < 0.12


def unexplained(
    indices: Iterable[CornerIndex], tracks: Sequence[Track]
) -> tuple[list[CornerIndex], dict[Track, CornerIndex]]:
    """The indices that belong to no card as it lay, and a corner of each card that still shows.

    A half-covered index is easily misread, so it is known by its place more than by its face.
    """
    rest, showing = [], {}
    for index in indices:
        owners = [
            track
            for track in tracks
            if track.sure and track.has_corner_at(index) and (index.card == track.guess or not index.sure)
        ]
        showing.update(dict.fromkeys(owners, index))
        if not owners:
            rest.append(index)
    return rest, showing


def is_more_of(seen: SeenCard, showing: Mapping[Track, CornerIndex]) -> bool:
    """Whether these are further corners of a known card: a second copy lying so would have covered it."""
    pose = Pose.of(seen)
    return any(track.guess == seen.card and pose.holds([corner], 0.93) for track, corner in showing.items())


def pair_up(cards: Sequence[SeenCard], candidates: Iterable[Track], disturbed: bool) -> dict[int, Track]:
    """Which known card each of `cards` is, by its position in the list.

    Dealing never uncovers felt. So unless the cards were `disturbed`, a like face further off than a nudge is
    a second copy.
    """
    pairs = [
        (Pose.of(seen).distance(track.pose), number, track)
        for track in candidates
        for number, seen in enumerate(cards)
        if track.could_be(seen) and (disturbed or track.was_nudged_to(seen))
    ]
    matched: dict[int, Track] = {}
    for _, number, track in sorted(pairs, key=lambda pair: pair[0]):
        if number not in matched and track not in matched.values():
            matched[number] = track
    return matched
