"""Model-agnostic meta-learning (Finn et al. 2017; section 3.5), with all tasks of a step in one batch."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.func import grad, vmap
from torch.nn import functional

from dea_ids.models.macml.network import Statistics, Weights, logits
from dea_ids.models.macml.packing import Packed


class Adaptation(NamedTuple):
    """The inner loop: plain gradient descent on the support set."""

    steps: int
    learning_rate: float
    first_order: bool = False


def adapt(start: Weights, support: Packed, labels: Tensor, how: Adaptation) -> tuple[Weights, Statistics]:
    """The weights and statistics of each task, stacked. The tasks share `labels`.

    `start` has a head row for each class: see `for_classes`.
    """
    tasks = len(support.packets)
    wanted = labels.repeat(tasks)

    def loss(weights: Weights) -> Tensor:
        # Each task has weights of its own, so the gradient of the sum holds each task's gradient.
        return functional.cross_entropy(vmap(logits)(weights, support)[0].flatten(0, 1), wanted) * tasks

    weights = {name: each.expand(tasks, *each.shape) for name, each in start.items()}
    for _ in range(how.steps):
        with torch.set_grad_enabled(torch.is_grad_enabled() and not how.first_order):
            gradients = grad(loss)(weights)
        weights = {name: weights[name].sub(gradients[name], alpha=how.learning_rate) for name in weights}
    return weights, vmap(logits)(weights, support)[1]


def adapted_logits(start: Weights, support: Packed, labels: Tensor, query: Packed, how: Adaptation) -> Tensor:
    """(task, query flow, class), after adapting to each task's support set."""
    weights, statistics = adapt(start, support, labels, how)
    return vmap(logits)(weights, query, statistics)[0]
