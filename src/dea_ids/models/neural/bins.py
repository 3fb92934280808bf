"""Piecewise-linear encoding of features (Gorishniy et al. 2022).

Traffic features span many orders of magnitude, and classes often differ by one exact value. A network
learns neither from a scaled number, so each feature is cut into bins and given as how full each bin is.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from sklearn.tree import DecisionTreeClassifier
from torch import Tensor, nn

from dea_ids.features.balancing import thinned_rows

SAMPLE_ROWS = 40_000
LEAST_LEAF_ROWS = 4


@dataclass(frozen=True)
class Bins:
    edges: list[list[float]]
    """Of each feature, on the arcsinh scale: linear near 0 and logarithmic beyond."""

    @classmethod
    def fit(cls, X: np.ndarray, y: np.ndarray, most: int, random: np.random.Generator) -> Self:
        """Up to `most` bins a feature, at its quantiles and where a tree on it alone parts the classes."""
        sample = thinned_rows(y, SAMPLE_ROWS, random)
        return cls([_edges(column, y[sample], most).tolist() for column in np.arcsinh(X[sample]).T])

    @property
    def counts(self) -> list[int]:
        return [max(1, len(edges) - 1) for edges in self.edges]

    def positions(self, X: np.ndarray) -> Tensor:
        """2.5 is halfway through a feature's third bin. Values beyond the edges count as the nearest."""
        positions = np.empty(X.shape, np.float32)
        for feature, edges in enumerate(self.edges):
            positions[:, feature] = np.interp(np.arcsinh(X[:, feature]), edges, np.arange(len(edges)))
        return torch.from_numpy(positions)


def _edges(column: np.ndarray, y: np.ndarray, most: int) -> np.ndarray:
    values, ranks = np.unique(column, return_inverse=True)
    if len(values) <= most + 1:
        return values
    cuts = max(1, most // 3)
    tree = DecisionTreeClassifier(
        criterion="entropy", max_leaf_nodes=cuts + 1, min_samples_leaf=LEAST_LEAF_ROWS, random_state=0
    ).fit(ranks[:, None], y)
    below = tree.tree_.threshold[tree.tree_.feature == 0].astype(int)
    quantiles = np.quantile(ranks, np.linspace(0, 1, most - 2 * cuts + 1), method="nearest")
    return values[np.unique(np.concatenate([below, below + 1, quantiles]))]


class BinFill(nn.Module):
    """From positions to how full each bin is, from -0.5 to 0.5: rows x bins."""

    feature: Tensor
    start: Tensor

    def __init__(self, counts: Sequence[int]) -> None:
        super().__init__()
        self.size = sum(counts)
        feature = torch.arange(len(counts)).repeat_interleave(torch.tensor(counts))
        self.register_buffer("feature", feature, persistent=False)
        self.register_buffer("start", torch.cat([torch.arange(n) + 0.5 for n in counts]), persistent=False)

    def forward(self, positions: Tensor) -> Tensor:
        # Whole rows of the transpose are copied, which is several times faster than picking columns.
        spread = positions.T.contiguous().index_select(0, self.feature)
        return spread.sub_(self.start[:, None]).clamp_(-0.5, 0.5).T


class Tokens(nn.Module):
    """From `BinFill`'s result to rows x tokens x width. A token embeds a run of neighbouring features."""

    def __init__(self, counts: Sequence[int], tokens: int, width: int) -> None:
        super().__init__()
        self.sizes = [int(run.sum()) for run in np.array_split(counts, min(tokens, len(counts)))]
        scale = torch.tensor(self.sizes).repeat_interleave(torch.tensor(self.sizes)).rsqrt()
        self.weight = nn.Parameter(torch.randn(sum(counts), width) * scale[:, None])
        self.identity = nn.Parameter(0.2 * torch.randn(len(self.sizes), width))

    def forward(self, fill: Tensor) -> Tensor:
        runs = zip(fill.split(self.sizes, dim=1), self.weight.split(self.sizes), strict=True)
        return torch.stack([run @ weight for run, weight in runs], dim=1) + self.identity
