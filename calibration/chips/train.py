"""Trains the network that finds stacks and hands: `python -m calibration.chips.train WORK`. It resumes."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from assistant.readers.table_camera.spots.finder import CHIP_RADIUS, COVER, OFFSET, PRESENCE, STRIDE
from calibration.chips.patches import SIDE, Patch, render
from calibration.training.drawing import Picture
from calibration.training.models import CellNet, layer
from calibration.training.optimiser import Optimiser, falling_rate

SHARDS, PATCHES_A_SHARD, PASSES, BATCH, RATE = 20, 1024, 8, 32, 5e-3
_COUNTS = 4  # The targets' last channel: whether a cell's presence is taught at all.


class StackNet(CellNet):
    """For each cell: the odds of a top chip's middle, its offset, and the odds of a hand."""

    def __init__(self) -> None:
        fine = nn.Sequential(layer(3, 16, 2, 4), layer(16, 32, 2, 4), layer(32, 32))
        super().__init__(fine, 32, 48, kernel=4, bias=[-4.0, 0, 0, -2])

    def forward(self, picture: Tensor) -> Tensor:
        levels = picture.permute(0, 3, 1, 2).float()
        return self.cells(torch.log(levels + 24) - 4.5)  # A shadow then only shifts it.


def targets(patch: Patch) -> Picture:
    cells = SIDE // STRIDE
    wanted = np.zeros((5, cells, cells), np.float32)
    wanted[COVER], wanted[_COUNTS] = patch.cover, 1
    down, across = (np.mgrid[:cells, :cells] + 0.5) * STRIDE
    for x, y, shown in patch.stacks:
        distance = np.hypot(x - across, y - down)
        whole = shown > 0.7 and min(x, y, SIDE - x, SIDE - y) > CHIP_RADIUS / 2
        wanted[_COUNTS][distance < (1.3 if whole else 2) * STRIDE] = shown < 0.25
        if whole:
            near = distance < 0.85 * STRIDE
            wanted[PRESENCE][near] = wanted[_COUNTS][near] = 1
            wanted[OFFSET][:, near] = np.stack([x - across, y - down])[:, near] / STRIDE
    return wanted


def shard(work: Path, number: int) -> tuple[Picture, Picture]:
    path = work / f"patches-{number}.npz"
    if not path.exists():
        patches = [render(number * PATCHES_A_SHARD + each) for each in range(PATCHES_A_SHARD)]
        wanted = np.array([targets(patch) for patch in patches], np.float16)
        np.savez(work / "partial.npz", np.stack([patch.picture for patch in patches]), wanted)
        (work / "partial.npz").rename(path)
    pictures, wanted = np.load(path).values()
    return pictures, wanted.astype(np.float32)


def mirrored(pictures: Picture, wanted: Picture, diagonally: bool) -> tuple[Picture, Picture]:
    if diagonally:
        return pictures.swapaxes(1, 2), wanted.swapaxes(2, 3)[:, [0, 2, 1, 3, 4]]
    return pictures[:, ::-1], wanted[:, :, ::-1] * np.array([1, 1, -1, 1, 1], np.float32)[:, None, None]


def losses(found: Tensor, wanted: Tensor) -> Tensor:
    present = wanted[:, PRESENCE]
    presence = functional.binary_cross_entropy_with_logits(found[:, PRESENCE], present, reduction="none")
    offset = (found[:, OFFSET] - wanted[:, OFFSET]).abs().sum(1)
    cover = functional.binary_cross_entropy_with_logits(found[:, COVER], wanted[:, COVER])
    return torch.stack([10 * (presence * wanted[:, _COUNTS]).mean(), 5 * (offset * present).mean(), cover])


def train(work: Path, bfloat16: bool) -> None:
    torch.manual_seed(0)
    model = StackNet().to(memory_format=torch.channels_last)
    optimiser, checkpoint, rounds = Optimiser(model), work / "stacks.pt", SHARDS * PASSES
    done = optimiser.load(checkpoint) if checkpoint.exists() else 0
    for turn in range(done, rounds):
        (pictures, wanted), random = shard(work, turn % SHARDS), np.random.default_rng(turn)
        for step in range(turn // SHARDS):  # Each pass sees them another way round.
            pictures, wanted = mirrored(pictures, wanted, diagonally=step % 2 == 0)
        rate, history = falling_rate(RATE, turn, rounds), []
        for batch in random.permutation(len(pictures)).reshape(-1, BATCH):
            colours = random.permutation(3) if random.random() < 0.3 else [0, 1, 2]
            shown = np.ascontiguousarray(pictures[batch][..., colours])
            with torch.autocast("cpu", enabled=bfloat16):
                found = model(torch.from_numpy(shown))
            each = losses(found.float(), torch.from_numpy(wanted[batch]))
            optimiser.step(each.sum(), rate)
            history.append(each.detach().numpy())
        optimiser.save(checkpoint, turn + 1)
        print(f"{turn + 1}/{rounds}, losses {np.mean(history, 0).round(3)}", flush=True)
    torch.onnx.export(
        model.eval(),
        (torch.zeros(1, SIDE, SIDE, 3, dtype=torch.uint8),),
        work / "stacks.onnx",
        input_names=["picture"],
        dynamic_axes={"picture": {1: "height", 2: "width"}},
        opset_version=17,
        dynamo=False,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for patches and the checkpoint")
    parser.add_argument("--bfloat16", action="store_true", help="quicker, on a processor that has it")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    train(arguments.work, arguments.bfloat16)
