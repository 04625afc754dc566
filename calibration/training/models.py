"""The shapes of the networks. They take pictures as OpenCV holds them: bytes, with colour last."""

import torch
from torch import Tensor, nn

from assistant.readers.recognition.networks import OUTPUTS


def layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding=min(1, kernel - 1), bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class CellNet(nn.Module):  # type: ignore[misc, unused-ignore]  # Checked without torch installed.
    """Gives numbers for each cell of a picture, from fine features and from coarse ones that see further."""

    def __init__(
        self, fine: nn.Sequential, width: int, coarse_width: int, kernel: int, bias: list[float]
    ) -> None:
        """`fine` gives `width` channels, and `kernel` is that of the step down from there."""
        super().__init__()
        self.fine = fine
        self.coarse = nn.Sequential(
            layer(width, coarse_width, 2, kernel),
            layer(coarse_width, coarse_width),
            layer(coarse_width, coarse_width),
            layer(coarse_width, width, kernel=1),
            nn.Upsample(scale_factor=2),
        )
        self.joined = layer(width, width)
        self.head = nn.Conv2d(width, len(bias), 1)
        self.head.bias = nn.Parameter(torch.tensor(bias))

    def cells(self, levels: Tensor) -> Tensor:
        fine = self.fine(levels)
        return self.head(self.joined(fine + self.coarse(fine)))


class FinderNet(CellNet):
    """For each 8x8 cell: the odds of an index, its offset, the cosine and sine of its angle, and its size."""

    def __init__(self) -> None:
        # Going straight to a quarter of the size is what makes a whole frame cheap.
        fine = nn.Sequential(layer(3, 32, 4, 6), layer(32, 48, 2), layer(48, 48))
        super().__init__(fine, 48, 64, kernel=3, bias=[-4.0, 0, 0, 0, 0, 0])

    def forward(self, picture: Tensor) -> Tensor:
        return self.cells(picture.permute(0, 3, 1, 2).float()).float()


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
