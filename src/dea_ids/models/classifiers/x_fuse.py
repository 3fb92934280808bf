"""X-FuseRLSTM and its variants (Algorithm 1, steps 2 to 4)."""

import time
from collections.abc import Mapping
from copy import copy
from typing import Any, Self

import numpy as np
import pandas as pd
import torch
from sklearn.base import clone
from torch import Tensor, nn

from dea_ids.errors import InputError
from dea_ids.features.balancing import balance
from dea_ids.models.neural.classifier import NeuralClassifier
from dea_ids.models.neural.fusion import FUSED_FEATURES, DualPath, Reduction
from dea_ids.models.neural.heads import HEADS
from dea_ids.models.neural.runtime import best_device, reproducible
from dea_ids.models.neural.supervised import Rows
from dea_ids.seeds import random_stream

EXTRACTORS = "extractors"


class XFuseNetwork(nn.Module):
    def __init__(self, extract: DualPath, components: int | None, head: str, classes: int) -> None:
        super().__init__()
        if head not in HEADS:
            raise InputError(f"X-Fuse has no head '{head}'. It has: {', '.join(HEADS)}.")
        self.extract = extract
        self.reduce = Reduction(components)
        self.head = HEADS[head](self.reduce.size, classes)

    def components(self, positions: Tensor) -> Tensor:
        return self.reduce(self.extract(positions))

    def forward(self, positions: Tensor) -> Tensor:
        return self.head(self.components(positions))


class XFuseClassifier(NeuralClassifier):
    """A deep encoder and a sparse transformer, PCA of their fused features, and a head on the components.

    The extractors learn first, together, under a linear layer that is then dropped. `head` is `rlstm`,
    `lstm` (no skip connections) or `dnn`; `components` of None leaves out the PCA. Once the validation rows
    are set aside, each class is cut to `cap` rows, or raised to `floor` by SMOTE.
    """

    KIND = "x_fuse"
    # Without it a few confident errors raise the validation loss, and stop the training early.
    LABEL_SMOOTHING = 0.02
    STORED = ("variance_kept_", "balancing_")
    network_: XFuseNetwork

    def __init__(
        self,
        head: str = "rlstm",
        components: int | None = 91,
        tokens: int = 16,
        bins: int = 48,
        cap: int = 50_000,
        floor: int = 1000,
        epochs: int = 20,
        head_epochs: int = 3,
        epoch_rows: int = 100_000,
        batch_size: int = 256,
        learning_rate: float = 0.003,
        patience: int = 5,
        random_state: int = 42,
    ) -> None:
        self.head = head
        self.components = components
        self.tokens = tokens
        self.bins = bins
        self.cap = cap
        self.floor = floor
        self.epochs = epochs
        self.head_epochs = head_epochs
        self.epoch_rows = epoch_rows
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.patience = patience
        self.random_state = random_state

    def fit(self, X: Any, y: Any, validation: tuple[Any, Any] | None = None) -> Self:
        self._fit_head(*self._fit_extractors(X, y, validation))
        return self

    def fit_variants(self, X: Any, y: Any, variants: Mapping[str, Mapping[str, Any]]) -> dict[str, Self]:
        """A fitted model for each name's `head` and `components`, as `fit` gives it.

        They share one training of the extractors, which is most of the cost.
        """
        trunk = clone(self)
        fused = trunk._fit_extractors(X, y, None)
        models = {name: copy(trunk).set_params(**changes) for name, changes in variants.items()}
        for model in models.values():
            model._fit_head(*fused)
        return models

    def _build(self) -> nn.Module:
        extract = DualPath(self.bins_.counts, self.tokens)
        return XFuseNetwork(extract, self.components, self.head, len(self.classes_))

    def _resample(self, positions: Tensor, codes: np.ndarray) -> tuple[Tensor, np.ndarray]:
        spans = torch.tensor(self.bins_.counts)
        balanced = balance(
            (positions / spans).numpy(),
            codes,
            cap=self.cap,
            floor=min(self.floor, self.cap, int(np.bincount(codes).max())),
            random=random_stream(self.random_state, "balance"),
            tomek=False,
        )
        counts = balanced.counts.assign(**{"class": self.classes_[balanced.counts["class"]]})
        self.balancing_ = counts[["class", "before", "after", "note"]].to_dict("list")
        return torch.from_numpy(balanced.X) * spans, balanced.y

    def _fit_extractors(self, X: Any, y: Any, validation: tuple[Any, Any] | None) -> tuple[Rows, Rows]:
        """Returns the fused features of the training rows and of the validation rows."""
        started = time.perf_counter()
        rows, held_out = self._prepare(X, y, validation)
        with reproducible(self.random_state, EXTRACTORS):
            extract = DualPath(self.bins_.counts, self.tokens)
            probed = nn.Sequential(extract, nn.Linear(FUSED_FEATURES, len(self.classes_))).to(best_device())
            self.curves_ = self._fit_stage(probed, rows, held_out, EXTRACTORS)
            self.network_ = XFuseNetwork(extract, self.components, self.head, len(self.classes_))
            fused = rows.through(extract), held_out.through(extract)
        self.seconds_ = time.perf_counter() - started
        return fused

    def _fit_head(self, fused: Rows, held_out: Rows) -> None:
        started = time.perf_counter()
        with reproducible(self.random_state, "head"):
            network = XFuseNetwork(self.network_.extract, self.components, self.head, len(self.classes_))
            self.network_ = network.to(best_device()).eval()
            self.variance_kept_ = network.reduce.fit(fused.inputs)
            reduced = fused.through(network.reduce), held_out.through(network.reduce)
            curve = self._fit_stage(network.head, *reduced, self.head, self.head_epochs)
        self.curves_ = pd.concat([self.curves_, curve], ignore_index=True)
        self.seconds_ += time.perf_counter() - started


METHOD = XFuseClassifier
QUICK = {"epochs": 2, "head_epochs": 2}
