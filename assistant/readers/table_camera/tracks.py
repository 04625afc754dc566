"""Cards known to lie on the felt, and the one cost by which a fresh index is matched with them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.cards import Card
from assistant.readers.recognition import CornerIndex, SeenCard, pair_indices
from assistant.readers.recognition.face_evidence import ENOUGH, FaceEvidence
from assistant.readers.table_camera import thresholds
from assistant.readers.table_camera.layout import DEALER, Point
from assistant.readers.table_camera.sightings import Arrival, Spot

ASPECT = 0.71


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


@dataclass(eq=False)
class Track:
    """A card that is thought to lie on the felt. It is tentative until confirmed, and dropped once lost."""

    id: int
    pose: Pose
    arrival: Arrival
    area: int | None = None  # None for a card outside every area, which is never reported.
    came_to: Point = (0, 0)  # Where it was given that area.
    spot: Spot | None = None  # How it lies in its area.
    confirmed: bool = False
    face_down: bool = False
    held: bool = True
    evidence: FaceEvidence = field(default_factory=FaceEvidence, repr=False)
    corners: tuple[CornerIndex, ...] = field(default=(), repr=False)  # Where its indices have been seen.
    named: Card | None = field(default=None, repr=False)  # The last face that the evidence bore out.
    is_disputed: bool = False  # Its corners show different faces, which no number of looks can settle.
    ever_whole: bool = False
    whole: bool = False  # Two opposite corners showed at the last look, so nothing lies on it.
    whole_at: float = -math.inf
    laid_at: float = -math.inf  # Or last moved. Cards lie on each other in this order.
    hits: int = 0
    misses: int = 0  # Looks running that should have found it, and did not.
    looks: int = 0
    seen_at: float = -math.inf
    looked_at: float = -math.inf
    bare_at_rest: float = 0.0  # The share of it that looked like felt even while it lay there.
    vacated_since: float | None = None

    @property
    def card(self) -> Card | None:
        return None if self.is_disputed else self.evidence.verdict().card

    @property
    def guess(self) -> Card | None:
        verdict = self.evidence.verdict()
        return verdict.card or verdict.guess

    @property
    def rank_is_known(self) -> bool:
        return self.evidence.rank_is_known and not self.is_disputed

    @property
    def is_laid_open(self) -> bool:
        """The dealer's own cards are laid out for all to read, so none hides under another."""
        return self.area == DEALER

    @property
    def is_plainly_read(self) -> bool:
        """Fingers on it hide no misreading, and on a box's card no further card."""
        return self.whole or (self.is_laid_open and self.hits >= ENOUGH)

    @property
    def is_legible(self) -> bool:
        return any(corner.index_height >= thresholds.LEGIBLE for corner in self.corners)

    @property
    def is_named(self) -> bool:
        """Far enough for its hand's total."""
        return self.card is not None or self.rank_is_known

    def cost(self, index: CornerIndex) -> float:
        """How badly an index fits this card. Above 1, it is another card's.

        A half-covered index is easily misread, so it is known by its place more than by its face.
        """
        contradicts = index.sure and not self.is_borne_out_by(index)
        return self.misplacement(index) + thresholds.OTHER_FACE * contradicts

    def is_borne_out_by(self, index: CornerIndex) -> bool:
        same_rank = index.card and self.guess and index.card.rank == self.guess.rank
        return bool(same_rank) or not self.is_named

    def is_shown_by(self, index: CornerIndex) -> bool:
        """A card of its rank may have been laid in its place, so here a sure suit must agree too."""
        return index.card == self.card if index.sure and self.card else self.is_borne_out_by(index)

    def is_known_only_by(self, index: CornerIndex) -> bool:
        """One corner may give a poor pose, which the card's other corners will not fit."""
        if len(self.corners) != 1 or index.card != self.guess:
            return False
        return (
            math.dist(self.corners[0].position, index.position) < thresholds.SAME_CORNER * index.index_height
        )

    def is_twin_of(self, face: Card | None, pose: Pose) -> bool:
        near = self.held or pose.distance(self.pose) < thresholds.TWIN
        return self.confirmed and face is not None and face == self.guess and near

    def is_echoed_by(self, face: Card | None, pose: Pose, corners: Sequence[CornerIndex]) -> bool:
        """One corner, which puts its card just where this one lies, is a poor look at this one."""
        if not (self.confirmed and self.corners):
            return False
        distance = pose.distance(self.pose)
        if face != self.guess:
            return distance < thresholds.SQUARELY and not self.is_laid_open
        return distance < thresholds.ECHO or (not self.misses and self.pose.holds(corners))

    def lies_as(self, other: "Track") -> bool:
        is_there = self.pose.distance(other.pose) < thresholds.CENTRE_APART / 2
        return is_there and twist(self.pose.angle, other.pose.angle) < thresholds.MOST_TWIST / 4

    def take_in(self, other: "Track") -> None:
        """Two cards cannot show whole in one place. It is one, with four indices, and some are misread."""
        self.corners = *self.corners, *other.corners
        self.is_disputed |= other.guess != self.guess

    def may_now_be(self, other: "Track") -> bool:
        """The other is an equal card nearby, and this one has not been seen since that came."""
        unseen = other is not self and self.seen_at <= other.arrival.latest
        return unseen and self.is_twin_of(other.guess, other.pose)

    def misplacement(self, index: CornerIndex) -> float:
        if twist(index.angle, self.pose.angle) > thresholds.MOST_TWIST:
            return math.inf
        off_centre = math.dist(index.centre, self.pose.centre) / self.pose.length / thresholds.CENTRE_APART
        off_corner = [
            math.dist(corner.position, index.position) / corner.index_height / thresholds.CORNER_APART
            for corner in self.corners
            if abs((corner.angle - index.angle + 180) % 360 - 180) < 90
        ]
        if index.card is not None and index.card == self.guess:
            # Any of its four corners may show for the first time, once it is partly covered.
            unseen = (math.dist(index.position, corner) for corner in self._unseen_corners())
            off_unseen = min(unseen, default=math.inf) / self.pose.length / thresholds.CENTRE_APART
            return min(*off_corner, off_centre, off_unseen)
        # One corner tells a centre only roughly, which is too little to go against a sure face.
        return min(off_corner) if off_corner and index.sure else min([*off_corner, off_centre])

    def _unseen_corners(self) -> NDArray[np.float64]:
        outline = self.pose.outline(0.8)
        seen = [np.linalg.norm(outline - corner.position, axis=1).argmin() for corner in self.corners]
        return np.delete(outline, seen, axis=0)


def twist(one: float, other: float) -> float:
    """The angle between two cards, which look the same from both ends."""
    return abs((one - other + 90) % 180 - 90)


def is_whole(seen: SeenCard) -> bool:
    """Two opposite corners show, which no pip, chip or half-covered index can fake."""
    return any(
        math.dist(one.position, other.position) > 1.9 * math.dist(one.position, seen.centre)
        for one, other in combinations(seen.indices, 2)
    )


def _is_two(seen: SeenCard, tracks: Sequence[Track]) -> bool:
    """The far corners of two equal cards, one on the other, pair into a card that is too long."""
    pose = Pose.of(seen)
    twins = (track.pose for track in tracks if track.ever_whole and track.is_twin_of(seen.card, pose))
    return any(pose.length > thresholds.TOO_LONG * twin.length for twin in twins)


def _is_a_corner_of(seen: SeenCard, index: CornerIndex) -> bool:
    """One corner of a card with four indices may put its centre on the wrong side, and so fail to pair."""
    return index in seen.indices or (index.card == seen.card and Pose.of(seen).holds([index]))


def assign(
    indices: Sequence[CornerIndex], tracks: Sequence[Track]
) -> tuple[dict[Track, list[CornerIndex]], list[CornerIndex]]:
    """Gives each index to the track that it fits best. Those that fit none are left over.

    The corners of a card seen whole go together, or its far end could pass for that of the card beneath.
    """
    wholes = [seen for seen in pair_indices(indices) if is_whole(seen) and not _is_two(seen, tracks)]
    lone = [(index,) for index in indices if not any(_is_a_corner_of(seen, index) for seen in wholes)]
    found: dict[Track, list[CornerIndex]] = {}
    rest: list[CornerIndex] = []
    for corners in [*(seen.indices for seen in wholes), *lone]:
        costs = {
            track: 0 if any(map(track.is_known_only_by, corners)) else max(map(track.cost, corners))
            for track in tracks
        }
        best = min(costs, key=costs.__getitem__, default=None)
        (found.setdefault(best, []) if best and costs[best] < 1 else rest).extend(corners)
    return found, rest
