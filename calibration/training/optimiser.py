"""Muon for the inner layers and AdamW for the rest. torch's own Muon takes no convolutions."""

from pathlib import Path

import torch
from torch import Tensor, nn

_DECAY = 0.05
_MOMENTUM = 0.92


def falling_rate(highest: float, turn: int, rounds: int) -> float:
    """It warms up over three rounds, holds, and falls to nothing."""
    return highest * min((turn + 1) / 3, 1, 1.3 * (1 - turn / rounds))


def _orthogonal(update: Tensor) -> Tensor:
    """The nearest matrix whose singular values are about 1, by Newton-Schulz iteration."""
    matrix = update.flatten(1)
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return (matrix * 0.2 * matrix.shape[1] ** 0.5).view(update.shape)


class Optimiser:
    def __init__(self, model: nn.Module) -> None:
        inner = {name: p for name, p in model.named_parameters() if p.dim() > 1 and "head" not in name}
        self._model = model
        self._inner = list(inner.values())
        self._velocities = [torch.zeros_like(weight) for weight in self._inner]
        rest = [p for name, p in model.named_parameters() if name not in inner]
        self._adam = torch.optim.AdamW(rest, weight_decay=0.01, fused=True)

    def step(self, loss: Tensor, rate: float) -> None:
        self._model.zero_grad()
        loss.backward()
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        with torch.no_grad():
            for weight, velocity in zip(self._inner, self._velocities, strict=True):
                velocity.mul_(_MOMENTUM).add_(weight.grad)
                update = _orthogonal(weight.grad + _MOMENTUM * velocity)
                weight.mul_(1 - rate * _DECAY).sub_(update, alpha=rate)

    def save(self, checkpoint: Path, rounds: int) -> None:
        """With its model. An interruption leaves the last checkpoint whole."""
        state = {"velocities": self._velocities, "adam": self._adam.state_dict()}
        partial = checkpoint.with_suffix(".partial")
        torch.save({"model": self._model.state_dict(), "optimiser": state, "rounds": rounds}, partial)
        partial.rename(checkpoint)

    def load(self, checkpoint: Path) -> int:
        """Gives the rounds that had been trained."""
        saved = torch.load(checkpoint)
        self._model.load_state_dict(saved["model"])
        self._velocities = saved["optimiser"]["velocities"]
        self._adam.load_state_dict(saved["optimiser"]["adam"])
        return int(saved["rounds"])
