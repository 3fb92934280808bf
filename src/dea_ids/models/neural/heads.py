"""X-FuseRLSTM's classifiers of the reduced features (section 3.4)."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn


class OneStepLSTM(nn.Module):
    """An LSTM layer for sequences of one step, which is what the paper feeds it.

    The state starts at zero, so the forget gate and the recurrent weights cannot affect the result.
    They are left out, and the result is exact.
    """

    def __init__(self, inputs: int, units: int, activation: Callable[[Tensor], Tensor] = torch.relu) -> None:
        super().__init__()
        self.activation = activation
        self.gates = nn.Linear(inputs, 3 * units)

    def forward(self, step: Tensor) -> Tensor:
        # One product for all gates, transposed so that each gate's values lie together in memory.
        gates = torch.addmm(self.gates.bias[:, None], self.gates.weight, step.T)
        input_gate, candidate, output_gate = gates.chunk(3)
        cell = input_gate.sigmoid() * self.activation(candidate)
        # With ReLU the cell is never negative, so the second activation would change nothing.
        squashed = cell if self.activation is torch.relu else self.activation(cell)
        return (output_gate.sigmoid() * squashed).T


class ResidualLSTM(nn.Module):
    """LSTM layers of 128, 64 and 32 units, with a projected skip connection around each of the last two."""

    def __init__(
        self,
        inputs: int,
        classes: int,
        skips: bool = True,
        layer: Callable[[int, int], nn.Module] = OneStepLSTM,
    ) -> None:
        super().__init__()
        self.first, self.second, self.third = layer(inputs, 128), layer(128, 64), layer(64, 32)
        self.skips = nn.ModuleList([nn.Linear(128, 64), nn.Linear(64, 32)] if skips else [])
        self.classify = nn.Sequential(nn.Linear(32, 64), nn.ReLU(), nn.Linear(64, classes))

    def forward(self, features: Tensor) -> Tensor:
        first = self.first(features)
        second = self.second(first)
        if not self.skips:
            return self.classify(self.third(second))
        third = self.third(second + self.skips[0](first))
        return self.classify(third + self.skips[1](second))


def dense_network(inputs: int, classes: int) -> nn.Module:
    """The paper gives four dense layers; their sizes are ours."""
    return nn.Sequential(
        nn.Linear(inputs, 128),
        nn.ReLU(),
        nn.Linear(128, 64),
        nn.ReLU(),
        nn.Linear(64, 32),
        nn.ReLU(),
        nn.Linear(32, classes),
    )


HEADS: dict[str, Callable[[int, int], nn.Module]] = {
    "rlstm": ResidualLSTM,
    "lstm": partial(ResidualLSTM, skips=False),
    "dnn": dense_network,
}
