"""What each network is shown, what it should answer, and how far off it was."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from assistant.readers.recognition import networks
from assistant.readers.recognition.crops import Cropper, moved, steps_between
from assistant.readers.recognition.networks import STRIDE, USUAL_HEIGHT, Finder
from calibration.training.drawing import Picture, Random, pick
from calibration.training.models import FinderNet, NamerNet
from calibration.training.scenes import JOKER, TRUTH, Scene


def _recoloured(random: Random, picture: Picture) -> Picture:
    """So that a scene is never quite the same twice."""
    gains = np.exp(random.normal(0, 0.05, 3) + random.uniform(-0.25, 0.08))
    return cv2.transform(picture, np.diag(gains) + random.normal(0, 0.02, (3, 3)))


def _smeared(random: Random, view: Picture) -> Picture:
    """Often past reading. A network that has never been unable to tell is sure of whatever it sees."""
    if random.random() < 0.5:
        return cv2.GaussianBlur(view, (0, 0), random.uniform(1, 4))
    streak = np.zeros((15, 15), np.float32)
    reach = np.rint(random.uniform(-7, 7, 2)).astype(int)
    cv2.line(streak, tuple(7 - reach), tuple(7 + reach), (1,))
    return cv2.filter2D(view, -1, streak / streak.sum())


def _legible(truth: Picture) -> Picture:
    """The share of an index that shows, where a whole rank counts as all of it."""
    return np.where(truth["rank_visible"] > 0.9, truth["rank_visible"], truth["visible"])


class FinderLesson:
    BATCH = 16

    def __init__(self, bfloat16: bool) -> None:
        self.model = FinderNet()
        self._bfloat16 = bfloat16

    def losses(self, random: Random, scenes: list[Scene]) -> Iterator[Tensor]:
        for batch in random.permutation(len(scenes)).reshape(-1, self.BATCH):
            pictures, targets = zip(*(self._example(random, scenes[n]) for n in batch), strict=True)
            with torch.autocast("cpu", enabled=self._bfloat16):
                cells = self.model(torch.from_numpy(np.stack(pictures)))
            cells, target = cells.permute(0, 2, 3, 1), torch.from_numpy(np.stack(targets))
            there, counted = target[..., 0] == 1, target[..., 0] >= 0
            error = functional.binary_cross_entropy_with_logits(
                cells[..., 0], there.float(), reduction="none"
            )
            focal = error * (1 - torch.exp(-error)) * (counted.float() + there)
            pose = (cells[there][:, 1:] - target[there][:, 1:]).abs() * torch.tensor([0.7, 0.7, 1, 1, 1.5])
            yield torch.stack([focal.sum(), pose.sum()]) / (self.BATCH * 8)

    @staticmethod
    def _example(random: Random, scene: Scene) -> tuple[Picture, Picture]:
        """The first channel of the target is 1 at an index, 0 away from any, and -1 where either will do."""
        picture, poses = _recoloured(random, scene.picture()), scene.truth["pose"].copy()
        for _ in range(random.integers(4)):
            picture = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)
            poses[:, :3] = np.stack([len(picture) - 1 - poses[:, 1], poses[:, 0], poses[:, 2] + np.pi / 2], 1)
        middles = (np.arange(len(picture) // STRIDE) + 0.5) * STRIDE - 0.5
        target = np.zeros((len(middles), len(middles), 6), np.float32)
        for (x, y, angle, height), visible in zip(poses, _legible(scene.truth), strict=True):
            if visible < 0.25 or height > 48:
                continue
            distance = np.hypot(x - middles, y - middles[:, None])
            target[(distance < max(10, 0.55 * height)) & (target[..., 0] == 0), 0] = -1
            if visible > 0.7 and 6.3 < height < 32:
                for row, column in np.argwhere(distance < 6):
                    offset = (x - middles[column]) / STRIDE, (y - middles[row]) / STRIDE
                    target[row, column] = (
                        1,
                        *offset,
                        np.cos(angle),
                        np.sin(angle),
                        np.log(height / USUAL_HEIGHT),
                    )
        return picture, target


class NamerLesson:
    """True indices, and the finder's own mistakes: above all those that fool the namer too."""

    BATCH = 128
    _HARDEST, _OTHERS = 450, 350  # Mistakes kept from a shard.
    _TOLERANCE = np.array([0.55, 0.55, 0.7, 0.55])  # The longest step from a pose that still shows the index.
    _BARE_RANK = 0.2  # The presence of a rank whose suit is covered: worth a look, but never sure.

    def __init__(self, weights: Path, bfloat16: bool) -> None:
        self.model = NamerNet()
        self._bfloat16 = bfloat16
        self._finder = Finder(weights)

    def losses(self, random: Random, scenes: list[Scene]) -> Iterator[Tensor]:
        examples = [self._examples(random, scene) for scene in scenes]
        close, wide, targets = (
            torch.from_numpy(np.concatenate(part)) for part in zip(*examples, strict=True)
        )
        false = np.flatnonzero(targets[:, 1] == 0)
        false = false[np.argsort(-self._presence(close[false], wide[false]))]
        kept = np.r_[false[: self._HARDEST], random.permutation(false[self._HARDEST :])[: self._OTHERS]]
        order = random.permutation(np.r_[np.flatnonzero(targets[:, 1]), kept])
        for batch in order[len(order) % self.BATCH :].reshape(-1, self.BATCH):
            with torch.autocast("cpu", enabled=self._bfloat16):
                outputs, _ = self.model(close[batch], wide[batch])
            yield self._loss(outputs, targets[batch])

    def _presence(self, close: Tensor, wide: Tensor) -> Picture:
        self.model.eval()
        with torch.no_grad(), torch.autocast("cpu", enabled=self._bfloat16):
            # Batches of one size, since each new size is compiled anew.
            batches = (torch.arange(n, n + self.BATCH) % len(close) for n in range(0, len(close), self.BATCH))
            outputs = torch.cat([self.model(close[batch], wide[batch])[0] for batch in batches])
        self.model.train()
        return np.asarray(outputs[: len(close), networks.PRESENCE])

    def _examples(self, random: Random, scene: Scene) -> tuple[Picture, Picture, Picture]:
        cropper, truth = Cropper(_recoloured(random, scene.picture())), scene.truth
        true = truth["pose"][(_legible(truth) > 0.2) & (truth["pose"][:, 3] > 6.5)]
        spread = random.choice([0.06, 0.15, 0.28], (len(true), 1), p=[0.57, 0.35, 0.08]) * (1, 1, 1.3, 1.1)
        turned = true[random.random(len(true)) < 0.1]
        twists = random.normal(0, 0.12, turned.shape)
        twists[:, 2] += random.choice([1, 2, 2, 3], len(turned)) * np.pi / 2
        scale = pick(random, [1.5, 1, 1, 1, 0.6, 0.4, 0.25])
        proposed = self._finder.propose(cropper, scale, least_odds=-3.5)[0]
        distance = self._nearest(proposed, truth)[2]
        near, far = proposed[(distance > 0.5) & (distance <= 1)][:1], proposed[distance > 1.2][:14]
        far = moved(far, random.normal(0, 0.08, far.shape))
        poses = np.vstack([moved(true, random.normal(0, spread)), moved(turned, twists), near, far])
        nearest, steps, distance = self._nearest(poses, truth)
        right, down = steps_between(nearest["pose"], np.c_[nearest["centre"], nearest["pose"][:, 2:]]).T[:2]
        shown = distance <= 1
        least = self._BARE_RANK * (_legible(nearest) > 0.9)
        presence = shown * np.clip((nearest["visible"] - 0.5) / 0.3, least, 1)
        named = shown & (_legible(nearest) > 0.35)
        reach = np.log(np.maximum(np.abs([right, down]), 0.2))
        targets = np.c_[presence, named, nearest["rank"], nearest["suit"], steps, right > 0, reach.T]
        clear = shown | (distance > 1.2)
        close, wide = cropper.views(poses[clear])
        for view in np.flatnonzero(random.random(len(close)) < 0.05):
            close[view] = _smeared(random, close[view])
        return close, wide, targets[clear].astype(np.float32)

    def _nearest(self, poses: Picture, truth: Picture) -> tuple[Picture, Picture, Picture]:
        """For each pose the nearest index, the step to it, and that step in tolerances."""
        nowhere = np.array([((-1e4, -1e4, 0, 10), (0, 0), 0, 0, 0, 0, 0)], TRUTH)
        truth = np.concatenate([truth, nowhere])
        steps = steps_between(poses[:, None], truth["pose"][None])
        distances = np.abs(steps / self._TOLERANCE).max(2)
        best = distances.argmin(1)
        return truth[best], steps[np.arange(len(poses)), best], distances.min(1)

    def _loss(self, outputs: Tensor, targets: Tensor) -> Tensor:
        logistic, named = functional.binary_cross_entropy_with_logits, targets[:, 1] == 1
        presence = logistic(outputs[:, networks.PRESENCE], targets[:, 0], reduction="sum")
        outputs, targets = outputs[named], targets[named]
        weight, rank, suit = 0.25 + 0.75 * targets[:, 0], targets[:, 2].long(), targets[:, 3].long()
        parts = [
            functional.cross_entropy(
                outputs[:, networks.RANK], rank, reduction="none", label_smoothing=0.005
            ),
            functional.cross_entropy(outputs[:, networks.SUIT], suit, reduction="none", label_smoothing=0.005)
            * (rank != JOKER),
            (outputs[:, networks.STEP] - targets[:, 4:8]).abs().sum(1),
            logistic(outputs[:, networks.LEFT], targets[:, 8], reduction="none") * 0.5,
            (outputs[:, networks.REACH] - targets[:, 9:]).abs().sum(1) * 0.6,
        ]
        return torch.stack([1.5 * presence, *((part * weight).sum() for part in parts)]) / self.BATCH
