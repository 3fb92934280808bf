"""The training loop, applied to a network that gives class logits for rows."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np
import pandas as pd
import torch
from sklearn.metrics import f1_score
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from dea_ids.models.neural.training import Schedule, train

INFERENCE_ROWS = 1024
LEAST_STEPS = 32
"""Few rows get smaller batches, so that an epoch still has about this many steps."""
LEAST_BATCH = 16


@dataclass(frozen=True)
class Rows:
    inputs: Tensor
    classes: Tensor
    copies: Tensor
    """How many equal rows each stands for."""

    @classmethod
    def distinct(cls, inputs: Tensor, classes: np.ndarray, device: torch.device) -> Self:
        keys = pd.util.hash_pandas_object(pd.DataFrame(inputs.numpy()).assign(y=classes), index=False)
        _, first, copies = np.unique(keys, return_index=True, return_counts=True)
        return cls(
            inputs[first].to(device),
            torch.tensor(classes[first], dtype=torch.int64, device=device),
            torch.tensor(copies, dtype=torch.float32, device=device),
        )

    def __len__(self) -> int:
        return len(self.classes)

    def where(self, chosen: Tensor) -> Rows:
        return Rows(self.inputs[chosen], self.classes[chosen], self.copies[chosen])

    def through(self, network: Callable[[Tensor], Tensor]) -> Self:
        return replace(self, inputs=apply(network, self.inputs))

    def mean(self, values: Tensor) -> float:
        return float((values * self.copies).sum() / self.copies.sum())


@dataclass(frozen=True)
class Batching:
    batch_size: int
    epoch_rows: int
    """The most rows in an epoch. Past it, each epoch draws its own."""


@torch.no_grad()
def apply(network: Callable[[Tensor], Tensor], inputs: Tensor) -> Tensor:
    return torch.cat([network(batch) for batch in inputs.split(INFERENCE_ROWS)])


def fit_network(
    network: nn.Module,
    rows: Rows,
    validation: Rows,
    schedule: Schedule,
    batching: Batching,
    label: str,
    smoothing: float = 0.0,
) -> pd.DataFrame:
    """Minimise the cross-entropy over all copies, and return the learning curve of the stage `label`."""
    # Visiting a row once with the weight of all its copies would make a few steps huge.
    visits = rows.copies.sqrt().ceil()
    order = torch.repeat_interleave(visits.long())
    weights = rows.copies / visits * (len(order) / rows.copies.sum())
    epoch_rows = min(len(order), batching.epoch_rows)
    steps = math.ceil(epoch_rows / min(batching.batch_size, max(LEAST_BATCH, epoch_rows // LEAST_STEPS)))
    right, seen = weights.new_zeros(()), weights.new_zeros(())
    row_losses = partial(cross_entropy, reduction="none", label_smoothing=smoothing)

    def losses() -> Iterator[Tensor]:
        right.zero_()
        seen.zero_()
        for batch in order[torch.randperm(len(order))[:epoch_rows]].tensor_split(steps):
            inputs, classes, weight = (
                each.index_select(0, batch) for each in (rows.inputs, rows.classes, weights)
            )
            logits = network(inputs)
            right.add_(weight @ (logits.argmax(1) == classes).float())
            seen.add_(weight.sum())
            yield row_losses(logits, classes) @ weight / len(batch)

    def validate() -> dict[str, float]:
        logits = apply(network, validation.inputs)
        truth, predicted = validation.classes, logits.argmax(1)
        return {
            "train_accuracy": float(right / seen),
            "validation_loss": validation.mean(row_losses(logits, truth)),
            "validation_accuracy": validation.mean(predicted == truth),
            "validation_macro_f1": f1_score(
                truth.cpu(), predicted.cpu(), average="macro", sample_weight=validation.copies.cpu()
            ),
        }

    curve = train(network, losses, steps, validate, schedule, label)
    curve.insert(0, "stage", label)
    return curve
