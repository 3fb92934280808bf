"""The training loop of every network."""

import math
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass

import pandas as pd
import torch
from torch import Tensor, nn

from dea_ids.errors import InputError
from dea_ids.progress import progress

WARM_UP = 0.1
"""The share of the steps in which the learning rate climbs to its peak."""
LARGEST_GRADIENT = 1.0


@dataclass(frozen=True)
class Schedule:
    epochs: int
    learning_rate: float
    """The peak of one cycle: a short climb, then half a cosine down to 0."""
    patience: int
    """Epochs without a lower validation loss that end the training.

    Only the second half of the cycle counts: while the rate is high, the loss says little.
    """
    weight_decay: float = 0.0


def train(
    network: nn.Module,
    losses: Callable[[], Iterable[Tensor]],
    steps_per_epoch: int,
    validate: Callable[[], Mapping[str, float]],
    schedule: Schedule,
    label: str,
) -> pd.DataFrame:
    """Fit with AdamW, and leave the network in evaluation mode with the weights of its best epoch.

    `losses()` yields one epoch's losses, each computed when it is asked for. `validate()` runs in evaluation
    mode and gives at least `validation_loss`. The result has a row for each epoch: `epoch`, `train_loss`,
    what `validate` gave, and `kept`.
    """
    parameters = [each for each in network.parameters() if each.requires_grad]
    optimiser = torch.optim.AdamW(
        parameters, schedule.learning_rate, weight_decay=schedule.weight_decay, fused=True
    )
    steps = schedule.epochs * steps_per_epoch
    rates = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: _share_of_peak(step, steps))
    curve, best_loss, best_epoch, best_weights = [], math.inf, 0, None
    for epoch in progress(range(1, schedule.epochs + 1), label, unit="epoch"):
        network.train()
        seen = []
        for loss in losses():
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(parameters, LARGEST_GRADIENT, foreach=True)
            optimiser.step()
            rates.step()
            seen.append(loss.detach())
        network.eval()
        scores = validate()
        curve.append({"epoch": epoch, "train_loss": float(torch.stack(seen).mean()), **scores})
        if scores["validation_loss"] < best_loss:
            best_loss, best_epoch = scores["validation_loss"], epoch
            best_weights = deepcopy(network.state_dict())
        elif epoch - max(best_epoch, schedule.epochs // 2) >= schedule.patience:
            break
    if best_weights is None:
        raise InputError(f"Training {label} gave no finite loss. Lower its learning rate in the config.")
    network.load_state_dict(best_weights)
    network.zero_grad()
    return pd.DataFrame(curve).assign(kept=lambda rows: rows["epoch"] == best_epoch)


def _share_of_peak(step: int, steps: int) -> float:
    climb = math.ceil(WARM_UP * steps)
    if step < climb:
        return (step + 1) / climb
    return (1 + math.cos(math.pi * (step - climb) / max(1, steps - climb))) / 2
