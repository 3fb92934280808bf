"""An epoch of X-FuseRLSTM's residual LSTM, beside the same layers written with `nn.LSTM`.

The rows are random, since the cost does not depend on their values. Each side runs on one thread.
"""

from functools import partial

import torch
from harness import arguments, compare, time_function
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.utils.data import DataLoader, TensorDataset

from dea_ids.config.xfuse import XFuseNetwork
from dea_ids.models.neural.heads import ResidualLSTM
from dea_ids.models.neural.runtime import reproducible
from dea_ids.models.neural.supervised import Batching, Rows, fit_network
from dea_ids.models.neural.training import Schedule

SETTINGS = XFuseNetwork()
ROWS, VALIDATION_ROWS, CLASSES, REPEATS = 50_000, 5_000, 10, 5
BASELINES = ("`nn.LSTM`, `DataLoader` and Adam", "`nn.LSTM` in our training loop")


class DirectLSTM(nn.Module):
    def __init__(self, inputs: int, units: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(inputs, units, batch_first=True)

    def forward(self, step: Tensor) -> Tensor:
        return self.lstm(step[:, None])[0][:, 0]


def random_rows(count: int) -> Rows:
    return Rows(torch.randn(count, SETTINGS.components), torch.randint(CLASSES, (count,)), torch.ones(count))


def our_epoch(network: nn.Module, rows: Rows, validation: Rows) -> None:
    schedule = Schedule(1, SETTINGS.learning_rate, SETTINGS.patience)
    fit_network(network, rows, validation, schedule, Batching(SETTINGS.batch_size, ROWS), "epoch")


def direct_epoch(network: nn.Module, rows: Rows, validation: Rows) -> None:
    """The loop of PyTorch's tutorials."""
    optimiser = torch.optim.Adam(network.parameters(), SETTINGS.learning_rate)
    batches = DataLoader(TensorDataset(rows.inputs, rows.classes), SETTINGS.batch_size, shuffle=True)
    for inputs, classes in batches:
        optimiser.zero_grad()
        cross_entropy(network(inputs), classes).backward()
        optimiser.step()
    with torch.no_grad():
        cross_entropy(network(validation.inputs), validation.classes)


def main() -> None:
    arguments(__doc__)
    with reproducible(0):
        rows, validation = random_rows(ROWS), random_rows(VALIDATION_ROWS)

        ours = ResidualLSTM(SETTINGS.components, CLASSES)
        direct = ResidualLSTM(SETTINGS.components, CLASSES, layer=DirectLSTM)
        sides = [(our_epoch, ours), (direct_epoch, direct), (our_epoch, direct)]
        # The sides take turns, so that a busy spell slows them alike.
        rounds = [
            [time_function(partial(epoch, network, rows, validation)) for epoch, network in sides]
            for _ in range(REPEATS)
        ]
    our_cost, *others = (min(costs, key=lambda cost: cost.seconds) for costs in zip(*rounds, strict=True))
    for name, cost in zip(BASELINES, others, strict=True):
        compare(f"X-FuseRLSTM, an epoch of the LSTM on {ROWS:,} rows", our_cost, name, cost)


if __name__ == "__main__":
    main()
