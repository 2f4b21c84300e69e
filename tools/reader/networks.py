"""The reader's three networks as PyTorch fits them. `pi/vision/heist/networks.py` runs them."""

import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate, relu

from pi.vision.heist.networks import CELL

FEATURES = 16


def _layer(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()
    )


def _narrow(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, outputs, 1, bias=False), nn.BatchNorm2d(outputs))


class _Compare(nn.Module):
    """A first layer for planes that begin with the picture, today's set-up and the bare board.

    It learns from their differences and from colour apart from brightness, which is far quicker. Both are
    linear, so `fold` leaves a plain convolution.
    """

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.layer = _layer(inputs, outputs, 2)
        differences = torch.tensor([[1.0, 0, 0], [1.5, -1.5, 0], [0, 1, -1]])
        colour = torch.tensor([[0.33, 0.33, 0.33], [0, -2, 2], [2, -1, -1]])
        self.mixing = torch.block_diag(torch.kron(differences, colour), torch.eye(inputs - 9))

    def forward(self, planes: Tensor) -> Tensor:
        return self.layer[1:](nn.functional.conv2d(planes, self._weight(), None, 2, 1))

    def fold(self) -> nn.Module:
        self.layer[0].weight.data = self._weight().detach().contiguous()
        return self.layer

    def _weight(self) -> Tensor:
        return torch.einsum("oiyx,ij->ojyx", self.layer[0].weight, self.mixing)


class Places(nn.Module):
    """For a window: the state of its spot, what each cell holds, and which pixels are a piece of its own."""

    def __init__(self) -> None:
        super().__init__()
        self.first: nn.Module = _Compare(12, 24)
        self.fine = nn.Sequential(_layer(24, 32, 2), _layer(32, 32))
        self.middle = nn.Sequential(_layer(32, 48, 2), _layer(48, 48))
        self.coarse = nn.Sequential(_layer(48, 48, 2), _layer(48, 48))
        self.state = nn.Sequential(
            _layer(48, 32, 2), nn.Flatten(), nn.Linear(192, 48), nn.ReLU(), nn.Linear(48, 4)
        )
        self.back = _narrow(48, 32)
        self.cells = _layer(32, 32)
        self.looks = nn.Conv2d(32, 1 + FEATURES, 1)
        self.outline = nn.Conv2d(32, CELL * CELL, 1)

    def forward(self, planes: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        fine = self.fine(self.first(planes))
        middle = self.middle(fine)
        cells = self.cells(relu(fine + interpolate(self.back(middle), scale_factor=2)))
        return self.state(self.coarse(middle)), self.looks(cells), self.outline(cells)


class Paints(nn.Sequential):
    """From a piece's taught colour to the weights that find it among the looks of a window's cells."""

    def __init__(self) -> None:
        super().__init__(nn.Linear(3, 48), nn.ReLU(), nn.Linear(48, 48), nn.ReLU(), nn.Linear(48, FEATURES))
        colour = torch.tensor([[0.2, 0.2, 0.2], [0, -2, 2], [1.4, -0.7, -0.7]])
        self[0].weight.data = 2 * self[0].weight.data @ colour


class Cover(nn.Module):
    """For the whole canvas at half size: whether each cell shows the game, an arm or a thing."""

    def __init__(self) -> None:
        super().__init__()
        self.first: nn.Module = _Compare(9, 16)
        self.fine = _layer(16, 24, 2)
        self.middle = nn.Sequential(_layer(24, 32, 2), _layer(32, 32))
        self.coarse = nn.Sequential(_layer(32, 40, 2), _layer(40, 40), _layer(40, 40), _narrow(40, 32))
        self.back = nn.Sequential(_layer(32, 24), _narrow(24, 24))
        self.kinds = nn.Conv2d(24, 3, 3, 1, 1)

    def forward(self, planes: Tensor) -> Tensor:
        fine = self.fine(self.first(planes))
        middle = self.middle(fine)
        middle = relu(middle + interpolate(self.coarse(middle), scale_factor=2))
        return self.kinds(relu(fine + interpolate(self.back(middle), scale_factor=2)))
