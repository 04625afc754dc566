"""The shapes of the two networks. Both take pictures as OpenCV holds them: bytes, with colour last."""

import torch
from torch import Tensor, nn

from assistant.readers.recognition.networks import OUTPUTS


def layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding=min(1, kernel - 1), bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class FinderNet(nn.Module):  # type: ignore[misc, unused-ignore]  # Checked without torch installed.
    """For each 8x8 cell: the odds of an index, its offset, the cosine and sine of its angle, and its size."""

    def __init__(self) -> None:
        super().__init__()
        # Going straight to a quarter of the size is what makes a whole frame cheap.
        self.fine = nn.Sequential(layer(3, 32, 4, 6), layer(32, 48, 2), layer(48, 48))
        self.coarse = nn.Sequential(
            layer(48, 64, 2),
            layer(64, 64),
            layer(64, 64),
            layer(64, 48, kernel=1),
            nn.Upsample(scale_factor=2),
        )
        self.joined = layer(48, 48)
        self.head = nn.Conv2d(48, 6, 1)
        self.head.bias = nn.Parameter(torch.tensor([-4.0, 0, 0, 0, 0, 0]))

    def forward(self, picture: Tensor) -> Tensor:
        fine = self.fine(picture.permute(0, 3, 1, 2).float())
        return self.head(self.joined(fine + self.coarse(fine))).float()


def _levelled(view: Tensor) -> Tensor:
    """The same whatever the exposure."""
    values = view.float().flatten(1)
    values = values - values.mean(1, keepdim=True)
    values = values / (values.abs().mean(1, keepdim=True) + 2)
    return values.view(-1, *view.shape[1:]).permute(0, 3, 1, 2)


class NamerNet(nn.Module):  # type: ignore[misc, unused-ignore]  # Checked without torch installed.
    """Reads an index from a close view, and the card that it is on from a wide one."""

    def __init__(self) -> None:
        super().__init__()
        self.close = nn.Sequential(
            *(layer(3, 32, 2, 4), layer(32, 32)),
            *(layer(32, 64, 2), layer(64, 64)),
            *(layer(64, 96, 2), layer(96, 96)),
            layer(96, 128, 2),
        )
        self.wide = nn.Sequential(
            layer(3, 16, 2, 4),
            layer(16, 32, 2),
            layer(32, 32),
            layer(32, 64, 2),
            layer(64, 64),
            layer(64, 64, 2),
        )
        self.joined = nn.Sequential(
            nn.Linear(128 * 9 + 64 * 4, 256, bias=False), nn.BatchNorm1d(256), nn.ReLU()
        )
        self.head = nn.Linear(256, OUTPUTS)

    def forward(self, close: Tensor, wide: Tensor) -> tuple[Tensor, Tensor]:
        seen = [self.close(_levelled(close)).flatten(1), self.wide(_levelled(wide)).flatten(1)]
        joined = self.joined(torch.cat(seen, 1)).float()
        with torch.autocast("cpu", enabled=False):
            return self.head(joined), torch.cat([seen[0], joined], 1)
