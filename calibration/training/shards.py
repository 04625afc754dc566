"""Rendered scenes kept on disk, a few hundred to a file. A shard's number is its seed."""

from pathlib import Path

import numpy as np

from calibration.training.scenes import Scene, render

SCENES_PER_SHARD = 400


def shard(folder: Path, number: int, held_out: bool = False) -> list[Scene]:
    """Renders the shard if this is its first use."""
    path = folder / f"{'held-out' if held_out else 'scenes'}-{number:04}.npz"
    if not path.exists():
        _save(path, [render(number * SCENES_PER_SHARD + n, held_out) for n in range(SCENES_PER_SHARD)])
    with np.load(path) as file:
        jpegs = np.split(file["jpegs"], np.cumsum(file["lengths"])[:-1])
        truths = np.split(file["truths"], np.cumsum(file["counts"])[:-1])
    return [Scene(jpeg.tobytes(), truth) for jpeg, truth in zip(jpegs, truths, strict=True)]


def _save(path: Path, scenes: list[Scene]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial.npz")
    np.savez(
        partial,
        jpegs=np.frombuffer(b"".join(scene.jpeg for scene in scenes), np.uint8),
        lengths=[len(scene.jpeg) for scene in scenes],
        truths=np.concatenate([scene.truth for scene in scenes]),
        counts=[len(scene.truth) for scene in scenes],
    )
    partial.rename(path)
