"""Trains both networks: `python -m calibration.training.train WORK`. It resumes if run again."""

import argparse
import time
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch

from calibration.training.export import export, quantise
from calibration.training.lessons import FinderLesson, NamerLesson
from calibration.training.optimiser import Optimiser, falling_rate
from calibration.training.shards import shard


class Stage(NamedTuple):
    network: str
    rounds: int  # A round is one pass over one shard.
    shards: range
    rate: float  # At the start; it falls to nothing.


RECIPE = (Stage("finder", 320, range(160), 5e-3), Stage("namer", 320, range(160), 4e-3))


def train(work: Path, number: int, bfloat16: bool) -> None:
    """Runs one stage of the recipe, from the weights that the network's last stage left."""
    stage = RECIPE[number]
    torch.manual_seed(number)
    lesson = FinderLesson(bfloat16) if stage.network == "finder" else NamerLesson(work / "float", bfloat16)
    model = lesson.model.to(memory_format=torch.channels_last)
    optimiser, checkpoint, done = Optimiser(model), work / f"stage-{number}.pt", 0
    begun = [work / f"stage-{n}.pt" for n in range(number + 1) if RECIPE[n].network == stage.network]
    if latest := next((path for path in reversed(begun) if path.exists()), None):
        trained = optimiser.load(latest)
        done = trained if latest == checkpoint else 0
    for turn in range(done, stage.rounds):
        scenes = shard(work, stage.shards[turn % len(stage.shards)])
        rate = falling_rate(stage.rate, turn, stage.rounds)
        history = []
        for losses in lesson.losses(np.random.default_rng([number, turn]), scenes):
            optimiser.step(losses.sum(), rate)
            history.append(losses.detach().numpy())
        optimiser.save(checkpoint, turn + 1)
        progress = f"{stage.network} {turn + 1}/{stage.rounds}, {time.process_time():.0f} s"
        print(f"{progress}, {len(history)} steps, losses {np.mean(history, 0).round(3)}", flush=True)
    export(model, work / "float")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for scenes and checkpoints")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--bfloat16", action="store_true", help="quicker, on a processor that has it")
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    cv2.setNumThreads(1)
    for number in range(len(RECIPE)):
        train(arguments.work, number, arguments.bfloat16)
    quantise(
        arguments.work / "float", arguments.work / "weights", shard(arguments.work, RECIPE[-1].shards[0])
    )


if __name__ == "__main__":
    main()
