"""X-FuseRLSTM's two feature extractors (section 3.2), their fusion, and its reduction (section 3.3)."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from dea_ids.models.neural.attention import TransformerBlock, sparse_mask
from dea_ids.models.neural.bins import BinFill, Tokens

ENCODER_UNITS = 256
PATH_FEATURES = 96
FUSED_FEATURES = 2 * PATH_FEATURES
TOKEN_WIDTH = 16
HEADS = 1
LAYERS = 2
"""One attends within blocks of tokens, and one across them."""
DROPOUT = 0.2


class DualPath(nn.Module):
    """The deep encoder's features, then the sparse transformer's."""

    def __init__(self, counts: Sequence[int], tokens: int) -> None:
        super().__init__()
        tokens = min(tokens, len(counts))
        self.fill = BinFill(counts)
        self.encoder = nn.Sequential(
            nn.Linear(self.fill.size, ENCODER_UNITS, bias=False),
            nn.BatchNorm1d(ENCODER_UNITS),
            nn.ReLU(),
            nn.Dropout(DROPOUT),
            nn.Linear(ENCODER_UNITS, ENCODER_UNITS // 2, bias=False),
            nn.BatchNorm1d(ENCODER_UNITS // 2),
            nn.ReLU(),
            nn.Linear(ENCODER_UNITS // 2, PATH_FEATURES),
            nn.ReLU(),
        )
        self.transformer = nn.Sequential(
            Tokens(counts, tokens, TOKEN_WIDTH),
            *(TransformerBlock(TOKEN_WIDTH, HEADS, sparse_mask(tokens, layer)) for layer in range(LAYERS)),
            nn.Flatten(),
            nn.Linear(tokens * TOKEN_WIDTH, PATH_FEATURES, bias=False),
            nn.BatchNorm1d(PATH_FEATURES),
            nn.ReLU(),
        )

    def forward(self, positions: Tensor) -> Tensor:
        fill = self.fill(positions)
        return torch.cat([self.encoder(fill), self.transformer(fill)], dim=1)


class Reduction(nn.Module):
    """PCA as a fixed layer, so that a model is one function from features to classes.

    With `components` of None it only centres. Either way, one factor brings the mean variance to 1.
    """

    mean: Tensor
    axes: Tensor

    def __init__(self, components: int | None) -> None:
        super().__init__()
        self.components = components
        self.size = min(components or FUSED_FEATURES, FUSED_FEATURES)
        self.register_buffer("mean", torch.zeros(FUSED_FEATURES))
        self.register_buffer("axes", torch.eye(FUSED_FEATURES, self.size))

    def fit(self, fused: Tensor) -> float:
        """Returns the share of the variance that is kept."""
        covariance = torch.cov(fused.T).double().cpu()
        variances, axes = covariance.diagonal(), torch.eye(FUSED_FEATURES)
        if self.components:
            variances, axes = (each.flip(-1)[..., : self.size] for each in torch.linalg.eigh(covariance))
        tiny = torch.finfo(torch.float32).eps
        self.mean.copy_(fused.mean(0))
        self.axes.copy_(axes / (variances.mean() + tiny).sqrt())
        return float((variances.sum() + tiny) / (covariance.trace() + tiny))

    def forward(self, fused: Tensor) -> Tensor:
        return (fused - self.mean) @ self.axes
