"""From a picture to its cards: propose indices, look at each until its pose settles, and pair the corners."""

import math
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from assistant.cards import RANKS, SUITS, Card
from assistant.readers.recognition import networks
from assistant.readers.recognition.crops import Array, Cropper, distinct, moved
from assistant.readers.recognition.house_deck import HouseDeck
from assistant.readers.recognition.networks import WEIGHTS, Finder, Namer, shares
from assistant.readers.recognition.pairing import SURE, pair_indices
from assistant.readers.recognition.seen import CornerIndex, SeenCard

_FINDER_HEIGHT = 12.5  # Pixels. Larger ranks are found no better, and cost more.
_LARGEST_SEARCH = 2400  # Pixels along a picture's longer side, when the scale is unknown.
_SMALLEST_SEARCH = 28
_LEAST_SQUASH = 0.2
_LEAST_HEIGHT = 5.5  # Pixels. Below this a rank is a guess.
_PROPOSED, _WORTH_A_LOOK, _PRESENT, _PLAIN = -1.5, -3.0, 0.0, 4.0  # Log odds.
_RANK_ALONE = -5.0  # Log odds. The namer was taught that an index with its suit covered is no index.
_FAINT, _PLAIN_WHEN_FAINT = 0.1, 0.97  # Under that presence, a rank must be this likely to count.
_SETTLED = 0.12  # The longest step, in rank heights or radians, that calls for no further look.
_GLANCES = np.array(
    [(0, 0, 0, 0), (0.04, 0.04, 0.05, 0.08), (-0.04, -0.04, -0.05, -0.08), (0.04, -0.04, 0, 0)]
)


class Recognizer:
    def __init__(
        self, threads: int = 1, house_deck: Path | HouseDeck | None = None, *, weights: Path = WEIGHTS
    ) -> None:
        self._finder = Finder(weights, threads)
        self._namer = Namer(weights, threads)
        self._deck = HouseDeck.load(house_deck, self._namer) if isinstance(house_deck, Path) else house_deck

    def cards(
        self, picture: Array, index_height: float | None = None, *, squash: float = 1
    ) -> list[SeenCard]:
        """Cards that show only their rank are among them. The arguments are those of `indices`."""
        cards = pair_indices(self._upright_indices(picture, index_height, squash, bare_ranks=True))
        return cards if squash == 1 else [seen.squashed(squash) for seen in cards]

    def indices(
        self,
        picture: Array,
        index_height: float | None = None,
        *,
        squash: float = 1,
        bare_ranks: bool = False,
    ) -> list[CornerIndex]:
        """`index_height` is that of a rank in pixels. Without it, every scale is searched.

        `squash` is the share of their height that a low camera leaves to cards, up and down the picture.
        It is undone for the search. Places and heights, given and returned, are always those of `picture`.

        `bare_ranks` adds ranks whose suit is covered. Their `presence` is under a half, and some are print
        or pips: `pair_indices` keeps those that lie as a covered card does.
        """
        indices = self._upright_indices(picture, index_height, squash, bare_ranks)
        return indices if squash == 1 else [index.squashed(squash) for index in indices]

    def _upright_indices(
        self, picture: Array, index_height: float | None, squash: float, bare_ranks: bool
    ) -> list[CornerIndex]:
        if not _LEAST_SQUASH <= squash <= 1:
            raise ValueError(f"the squash must be from {_LEAST_SQUASH} to 1, not {squash}")
        if squash < 1:
            picture = cv2.resize(picture, None, fx=1, fy=1 / squash, interpolation=cv2.INTER_CUBIC)
        cropper = Cropper(picture)
        candidates = self.candidates(cropper, index_height and index_height / math.sqrt(squash))
        if not bare_ranks:
            return self.judge(cropper, candidates)
        indices = self.judge(cropper, candidates, _RANK_ALONE)
        return [index for index in indices if index.suit_open or index.presence > 0.5]

    def candidates(self, cropper: Cropper, index_height: float | None = None) -> Array:
        """The poses of whatever might be an index."""
        scales = [_scale(index_height)] if index_height else _pyramid(cropper.longest_side)
        found = [self._finder.propose(cropper, scale, _PROPOSED) for scale in scales]
        poses, odds = (np.concatenate(part) for part in zip(*found, strict=True))
        return np.asarray(poses[distinct(poses, odds, apart=0.25, turned=0.4)])

    def judge(self, cropper: Cropper, candidates: Array, least_odds: float = _PRESENT) -> list[CornerIndex]:
        poses, outputs = self._settle(cropper, candidates.copy())
        present = (outputs[:, networks.PRESENCE] > least_odds) & (poses[:, 3] > _LEAST_HEIGHT)
        poses, outputs = poses[present], outputs[present]
        kept = distinct(poses, outputs[:, networks.PRESENCE], apart=0.55, turned=math.pi, swell=1)
        return list(_indices(poses[kept], outputs[kept]))

    def _name(self, cropper: Cropper, poses: Array) -> Array:
        naming = self._namer.name(*cropper.views(poses))
        return self._deck.adjusted(naming) if self._deck else naming.outputs

    def _settle(self, cropper: Cropper, poses: Array) -> tuple[Array, Array]:
        """Refines each pose as the namer suggests, then averages a few views of those in doubt."""
        outputs = np.empty((len(poses), networks.OUTPUTS), np.float32)
        moving = np.ones(len(poses), bool)
        for _ in range(3):
            if moving.any():
                outputs[moving] = self._name(cropper, poses[moving])
                steps = outputs[:, networks.STEP].clip(-0.8, 0.8)
                poses[moving] = moved(poses[moving], steps[moving])
                unsettled = np.abs(steps).max(1) > np.where(_plain(outputs), 2 * _SETTLED, _SETTLED)
                moving &= (outputs[:, networks.PRESENCE] > _WORTH_A_LOOK) & unsettled
        doubtful = (outputs[:, networks.PRESENCE] > _WORTH_A_LOOK) & ~_plain(outputs)
        if doubtful.any():
            glances = np.concatenate([moved(poses[doubtful], glance) for glance in _GLANCES])
            again = self._name(cropper, glances)
            outputs[doubtful] = again.reshape(len(_GLANCES), -1, networks.OUTPUTS).mean(0)
        return poses, outputs


def _plain(outputs: Array) -> Array:
    naming = shares(outputs[:, networks.RANK]).max(1) * shares(outputs[:, networks.SUIT]).max(1)
    return np.asarray((outputs[:, networks.PRESENCE] >= _PLAIN) & (naming >= 0.98))


def _scale(index_height: float) -> float:
    """A picture that is about right is not worth resizing."""
    scale = min(_FINDER_HEIGHT / index_height, 1.25)
    return 1 if 0.9 < scale < 1.25 else scale


def _pyramid(longest_side: int) -> list[float]:
    scale = 1.5 if longest_side < 1000 else min(1, _LARGEST_SEARCH / longest_side)
    scales = [scale]
    while (scale := scale / 1.6) * longest_side > _SMALLEST_SEARCH:
        scales.append(scale)
    return scales


def _indices(poses: Array, outputs: Array) -> Iterator[CornerIndex]:
    to_centre = np.zeros_like(poses)
    to_centre[:, :2] = np.exp(outputs[:, networks.REACH])
    to_centre[:, 0] *= np.tanh(outputs[:, networks.LEFT] / 2)
    columns = (
        poses,
        moved(poses, to_centre)[:, :2],
        1 / (1 + np.exp(-outputs[:, networks.PRESENCE])),
        shares(outputs[:, networks.RANK])[:, -1],
        shares(outputs[:, networks.RANK][:, :-1]),
        shares(outputs[:, networks.SUIT]),
    )
    for pose, centre, presence, joker, ranks, suits in zip(*(each.tolist() for each in columns), strict=True):
        x, y, angle, height = pose
        presence *= max(joker, 1 - joker)
        rank, suit = max(ranks), max(suits)
        card = None if joker > 0.5 else Card(RANKS[ranks.index(rank)], SUITS[suits.index(suit)])
        confidence = presence * rank * suit if card else presence
        plain_rank = rank * (1 - joker) >= (SURE if presence > _FAINT else _PLAIN_WHEN_FAINT)
        yield CornerIndex(
            card=card,
            sure=confidence >= SURE,
            confidence=confidence,
            position=(x, y),
            centre=tuple(centre),
            angle=math.degrees(angle),
            index_height=height,
            presence=presence,
            ranks=tuple(ranks),
            suits=tuple(suits),
            suit_open=plain_rank and confidence < SURE,
        )
