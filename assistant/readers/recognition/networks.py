"""The two networks: a finder that proposes poses of indices, and a namer that judges each of them."""

import hashlib
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import onnxruntime

from assistant.readers.recognition.crops import Array, Cropper, distinct
from assistant.readers.recognition.detail import TILE, detailed_regions

WEIGHTS = Path(__file__).with_name("weights")
STRIDE = 8  # Pixels to a cell of the finder's map.
USUAL_HEIGHT = 14  # The finder gives a rank's height as the log of its ratio to this.
MOST_PROPOSALS = 600  # In one pass: above the 208 corners of a whole deck.

# The namer's outputs.
PRESENCE = 0
RANK = slice(1, 15)  # The last is a joker.
SUIT = slice(15, 19)
STEP = slice(19, 23)  # From the pose that was shown to the true one.
LEFT = 23  # The index is in a left corner, so the card lies to its right.
REACH = slice(24, 26)  # Logs of the distances to the card's centre, sideways and down, in rank heights.
OUTPUTS = 26
FEATURES = 1408  # Of its last two layers, on which a house deck is fitted.


def session(path: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_mem_pattern = False  # It keeps a plan for every size of picture.
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


class Finder:
    def __init__(self, weights: Path = WEIGHTS, threads: int = 1) -> None:
        self._session = session(weights / "finder.onnx", threads)

    def propose(self, cropper: Cropper, scale: float, least_odds: float) -> tuple[Array, Array]:
        """Poses in the unscaled picture, and the log odds of each."""
        cells = self._map(cropper.scaled(scale))
        rows, columns = np.nonzero(cells[0] > least_odds)
        best = np.argsort(-cells[0, rows, columns])[: 4 * MOST_PROPOSALS]
        rows, columns = rows[best], columns[best]
        odds, dx, dy, cos, sin, growth = cells[:, rows, columns]
        x, y = ((cell + 0.5 + offset) * STRIDE / scale - 0.5 for cell, offset in ((columns, dx), (rows, dy)))
        poses = np.stack([x, y, np.arctan2(sin, cos), USUAL_HEIGHT * np.exp(growth.clip(-1, 1.2)) / scale], 1)
        kept = distinct(poses, odds, apart=0.45, turned=0.9)[:MOST_PROPOSALS]
        return poses[kept], odds[kept]

    def _map(self, picture: Array) -> Array:
        below, beside = (-side % TILE for side in picture.shape[:2])
        padded = cv2.copyMakeBorder(picture, 0, below, 0, beside, cv2.BORDER_CONSTANT)
        cells = np.full((6, padded.shape[0] // STRIDE, padded.shape[1] // STRIDE), -np.inf, np.float32)
        for region in detailed_regions(picture):
            part = np.ascontiguousarray(padded[region.window(TILE)])
            found = self._session.run(None, {"picture": part[None]})[0][0]
            known = cells[:, *region.window(TILE // STRIDE)]
            np.copyto(known, found, where=found[0] > known[0])
        return cells


class NamerOutput(NamedTuple):
    outputs: Array
    features: Array  # What the outputs were worked out from.


class Namer:
    _BATCH = 64

    def __init__(self, weights: Path = WEIGHTS, threads: int = 1) -> None:
        self._session = session(weights / "namer.onnx", threads)
        self.digest = hashlib.sha256((weights / "namer.onnx").read_bytes()).hexdigest()

    def name(self, close: Array, wide: Array) -> NamerOutput:
        """Takes the views of one pose or more."""
        batches = (slice(start, start + self._BATCH) for start in range(0, len(close), self._BATCH))
        results = [self._session.run(None, {"close": close[batch], "wide": wide[batch]}) for batch in batches]
        return NamerOutput(*(np.concatenate(part) for part in zip(*results, strict=True)))


def shares(scores: Array) -> Array:
    """Softmax."""
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))
