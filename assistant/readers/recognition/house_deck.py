"""A house's own deck: views of its indices, and an adjustment to the namer's last layer fitted to them.

The file keeps the views as well as the adjustment, so it can be fitted again when the namer changes.
"""

import io
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from assistant.atomic import write_atomically
from assistant.errors import BadInput
from assistant.readers.recognition import networks
from assistant.readers.recognition.crops import CLOSE, WIDE, Array
from assistant.readers.recognition.networks import Namer, NamerOutput, shares
from assistant.textfiles import read_bytes

VERSION = 1
NOT_AN_INDEX = -1  # As a rank.
JOKER = 13

_MAX_BYTES = 32 << 20
_VARIED = 1600  # Views that an adjustment is fitted to.
_STEPS, _RATE, _MOMENTUM, _WEIGHT_DECAY = 80, 40, 0.9, 3e-3


class Samples(NamedTuple):
    close: Array
    wide: Array
    ranks: Array  # Places in RANKS, or JOKER, or NOT_AN_INDEX.
    suits: Array

    def where(self, chosen: Array) -> "Samples":
        return Samples(*(part[chosen] for part in self))


@dataclass(frozen=True)
class HouseDeck:
    samples: Samples
    adjustment: Array  # From the namer's features to what is added to its outputs. "correction" on disk.
    namer_digest: str

    @staticmethod
    def fit(samples: Samples, namer: Namer) -> "HouseDeck":
        random = np.random.default_rng(0)
        varied = samples.where(np.arange(min(_VARIED, 12 * len(samples.ranks))) % len(samples.ranks))
        naming = namer.name(np.stack([_varied(random, view) for view in varied.close]), varied.wide)
        return HouseDeck(samples, _fit_adjustment(naming, varied), namer.digest)

    def adjusted(self, naming: NamerOutput) -> Array:
        return np.asarray(naming.outputs + naming.features @ self.adjustment)

    def save(self, path: Path) -> None:
        archive = io.BytesIO()
        fitted: dict[str, Any] = {"correction": self.adjustment, "namer_digest": self.namer_digest}
        np.savez_compressed(archive, version=VERSION, **fitted, **self.samples._asdict())
        write_atomically(path, archive.getvalue())

    @staticmethod
    def load(path: Path, namer: Namer) -> "HouseDeck":
        data = read_bytes(path, _MAX_BYTES)
        try:
            deck = _parse(data, namer)
        except BadInput as error:
            raise error.within(path) from None
        except (
            zipfile.BadZipFile,
            zlib.error,
            KeyError,
            ValueError,
            TypeError,
            EOFError,
            RuntimeError,
            MemoryError,
        ):
            raise BadInput(
                f"{path}: this is not a house deck, or it is damaged; teach the deck again"
            ) from None
        return deck if deck.namer_digest == namer.digest else HouseDeck.fit(deck.samples, namer)


def _parse(data: bytes, namer: Namer) -> HouseDeck:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _MAX_BYTES:
            raise BadInput(f"the deck unpacks to more than the limit of {_MAX_BYTES >> 20} MB")
    with np.load(io.BytesIO(data)) as file:
        if int(file["version"]) > VERSION:
            raise BadInput("the deck was saved by a later version; upgrade, or teach the deck again")
        samples = Samples(*(file[name] for name in Samples._fields))
        deck = HouseDeck(samples, file["correction"], str(file["namer_digest"]))
    count = len(samples.ranks)
    shapes = [(count, CLOSE.side, CLOSE.side, 3), (count, WIDE.side, WIDE.side, 3), (count,), (count,)]
    fits = deck.namer_digest != namer.digest or deck.adjustment.shape == (networks.FEATURES, networks.OUTPUTS)
    if not (count and fits and [part.shape for part in samples] == shapes):
        raise ValueError("arrays of the wrong shape")
    return deck


def _varied(random: np.random.Generator, view: Array) -> Array:
    """The same index a little askew, further from the camera and in other light."""
    matrix = np.eye(2) + random.normal(0, 0.05, (2, 2))
    shift = (np.eye(2) - matrix) @ CLOSE.rank_at + random.normal(0, 0.8, 2)
    view = cv2.warpAffine(view, np.c_[matrix, shift], (CLOSE.side,) * 2, borderMode=cv2.BORDER_REPLICATE)
    view = cv2.GaussianBlur(view, (0, 0), random.uniform(0.1, 1.1))
    lit = view * random.uniform(0.5, 1.05) * random.normal(1, 0.05, 3)
    return np.asarray(np.clip(lit + random.normal(0, random.uniform(0, 4), view.shape), 0, 255), np.uint8)


def _fit_adjustment(naming: NamerOutput, samples: Samples) -> Array:
    """Logistic regression by gradient descent, regularised towards zero."""
    present = samples.ranks != NOT_AN_INDEX
    suited = present & (samples.ranks != JOKER)
    adjustment = np.zeros((networks.FEATURES, networks.OUTPUTS), np.float32)
    momentum, rate = np.zeros_like(adjustment), _RATE / np.square(naming.features).sum(1).mean()
    for _ in range(_STEPS):
        outputs = naming.outputs + naming.features @ adjustment
        errors = np.zeros_like(outputs)
        errors[:, networks.PRESENCE] = (1 + np.tanh(outputs[:, networks.PRESENCE] / 2)) / 2 - present
        for part, wanted, known in (
            (networks.RANK, samples.ranks, present),
            (networks.SUIT, samples.suits, suited),
        ):
            said = shares(outputs[:, part])
            errors[:, part] = (said - (np.arange(said.shape[1]) == wanted[:, None])) * known[:, None]
        slope = naming.features.T @ errors / len(errors) + _WEIGHT_DECAY * adjustment
        momentum = _MOMENTUM * momentum + slope
        adjustment -= rate * momentum
    return adjustment
