"""Makes the bundled shoe clips, with the project's own cards: `python -m calibration.footage.shoe_clips`."""

import itertools
import json
import subprocess
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from assistant.cards import DECK
from assistant.game import PRESETS, Report
from assistant.readers.video.watcher import Frame
from assistant.table.simulation import Simulation
from calibration.footage.shoe import Pull, Rig, eased_back, film, hesitant, straight
from calibration.training.designs import own_design

ROOT = Path(__file__).parents[2]
_CARDS = {str(card): card for card in DECK}

Round = tuple[list[str], Report]  # Its table-log lines, and its true report.


@dataclass(frozen=True)
class Pace:
    """Seconds of quiet after each thing."""

    card: float
    key: float
    result: float


def lively_rounds(count: int, boxes: int) -> list[Round]:
    """The first seed's rounds that have a split, a double, a blackjack a bust and some wins."""
    for seed in itertools.count():
        simulation = Simulation(replace(PRESETS["montmartre"], burn=0), seed, boxes)
        rounds = [
            ([line for line in simulation.round() if line != "shuffle"], simulation.truth)
            for _ in range(count)
        ]
        keys = {line for lines, _ in rounds for line in lines}
        outcomes = [hand["outcome"] for _, truth in rounds for box in truth["boxes"] for hand in box["hands"]]
        if {"split", "double", "blackjack", "bust"} <= {*keys, *outcomes} and outcomes.count("win") > count:
            return rounds
    raise AssertionError


def make(stem: Path, rig: Rig, rounds: list[Round], pace: Pace) -> None:
    random = np.random.default_rng(0)
    pulls: list[Pull] = []
    keys, at = [], 1.0
    for lines, _ in rounds:
        for line in lines:
            if line in _CARDS:
                face = own_design().face(_CARDS[line], rig.card_length)
                pulls += _pulls(Pull(face, (), random.normal(0, 3), random.normal(0, 0.03)), len(pulls), at)
                at = pulls[-1].path[-1][0] + pace.card
            else:
                at += 0 if line.startswith(("bet", "side")) else pace.key  # The player thinks.
                keys.append(f"{at:.2f} {line}\n")
                at += 0.3
        at += pace.result
    stem.parent.mkdir(parents=True, exist_ok=True)
    stem.with_suffix(".keys").write_text("".join(keys))
    _encode(stem.with_suffix(".mp4"), rig, film(rig, pulls, end=at))


def _pulls(pull: Pull, number: int, at: float) -> list[Pull]:
    if number % 11 == 6:
        return [replace(pull, path=hesitant(at, pause=0.7))]
    if number % 17 == 9:
        return [replace(pull, path=eased_back(at)), replace(pull, path=straight(at + 0.95))]
    return [replace(pull, path=straight(at), fingers=(135, 160, 215) if number % 5 == 3 else None)]


def _encode(path: Path, rig: Rig, frames: Iterable[Frame]) -> None:
    """Through ffmpeg, because OpenCV's wheel cannot write H.264."""
    source = f"-f rawvideo -pix_fmt bgr24 -s {rig.size[0]}x{rig.size[1]} -r {rig.fps} -i -"
    target = "-c:v libx264 -crf 28 -pix_fmt yuv420p -threads 1 -movflags +faststart"
    command = ["ffmpeg", "-v", "error", "-y", *source.split(), *target.split(), str(path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as ffmpeg:
        assert ffmpeg.stdin
        for frame in frames:
            ffmpeg.stdin.write(frame.image.tobytes())
    if ffmpeg.returncode:
        raise subprocess.CalledProcessError(ffmpeg.returncode, command)


def promised_fields(truth: Report) -> Mapping[str, object]:
    """The fields that `replay --json` promises."""
    boxes = [
        {
            "box": box["box"],
            "hands": [{key: hand[key] for key in ("cards", "total", "outcome")} for hand in box["hands"]],
            "net": box["net"],
        }
        for box in truth["boxes"]
    ]
    return {key: truth[key] for key in ("round", "status", "dealer", "alerts")} | {"boxes": boxes}


def write_expected(path: Path, rounds: list[Round]) -> None:
    path.write_text("".join(json.dumps(promised_fields(truth)) + "\n" for _, truth in rounds))


def main() -> None:
    rounds = lively_rounds(4, boxes=3)
    make(ROOT / "assistant/demo/clips/shoe", Rig((400, 300), 240), rounds, Pace(0.5, 1.2, 7))
    write_expected(ROOT / "fixtures/clips/demo-shoe.expected.jsonl", rounds)
    rounds = lively_rounds(2, boxes=2)
    rig = Rig(direction=184, card_length=170, noise=2, flicker=0.02)
    make(ROOT / "fixtures/clips/shoe", rig, rounds, Pace(0.3, 0, 0.5))
    write_expected(ROOT / "fixtures/clips/shoe.expected.jsonl", rounds)


if __name__ == "__main__":
    main()
