"""Model-agnostic meta-learning (Finn et al. 2017; section 3.5), with all tasks of a step in one batch."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.func import grad, vmap
from torch.nn import functional

from dea_ids.models.macml.network import Statistics, Weights, for_classes, logits
from dea_ids.models.macml.packing import Packed


class Adaptation(NamedTuple):
    """The inner loop: plain gradient descent on the support set."""

    steps: int
    learning_rate: float
    first_order: bool = False


def adapt(
    start: Weights, support: Packed, labels: Tensor, classes: int, how: Adaptation
) -> tuple[Weights, Statistics]:
    def loss(weights: Weights) -> Tensor:
        return functional.cross_entropy(logits(weights, support)[0], labels)

    weights = for_classes(start, classes)
    for _ in range(how.steps):
        with torch.set_grad_enabled(torch.is_grad_enabled() and not how.first_order):
            gradients = grad(loss)(weights)
        weights = {name: weights[name].sub(gradients[name], alpha=how.learning_rate) for name in weights}
    return weights, logits(weights, support)[1]


def adapted_logits(
    start: Weights, support: Packed, labels: Tensor, query: Packed, classes: int, how: Adaptation
) -> Tensor:
    """(task, query flow, class), after adapting to each task's support set. The tasks share `labels`."""

    def one_task(support: Packed, query: Packed) -> Tensor:
        weights, statistics = adapt(start, support, labels, classes, how)
        return logits(weights, query, statistics)[0]

    return vmap(one_task)(support, query)
