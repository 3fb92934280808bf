"""The ways to learn from an episode's support set. Each gives the query flows' logits."""

from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.func import vmap
from torch.nn import functional

from dea_ids.models.macml.episodes import Episodes
from dea_ids.models.macml.maml import Adaptation, adapted_logits
from dea_ids.models.macml.network import Weights, features, for_classes
from dea_ids.models.macml.packing import Packed, pack
from dea_ids.traffic.flow_bytes import Flows

Learner = Callable[[Weights, Flows, Episodes], Tensor]
"""Gives (episode, query flow, class)."""
BATCH_EPISODES = 16


def by_gradient_steps(how: Adaptation) -> Learner:
    return partial(_adapted, how=how)


def _adapted(start: Weights, flows: Flows, episodes: Episodes, how: Adaptation) -> Tensor:
    like = start["head"]
    labels = torch.as_tensor(episodes.support_labels, device=like.device)
    support, query = pack(flows, episodes.support, like), pack(flows, episodes.query, like)
    return adapted_logits(for_classes(start, episodes.classes), support, labels, query, how)


def by_prototypes(weights: Weights, flows: Flows, episodes: Episodes) -> Tensor:
    """The nearest class mean in the network's features (Snell et al. 2017). No weight is adapted."""

    def one_episode(support: Packed, query: Packed) -> Tensor:
        pooled, statistics = features(weights, support)
        prototypes = pooled.unflatten(0, (episodes.classes, -1)).mean(1)
        offsets = features(weights, query, statistics)[0][:, None] - prototypes
        return -offsets.square().sum(-1) / offsets.shape[-1] ** 0.5

    like = weights["head"]
    return vmap(one_episode)(pack(flows, episodes.support, like), pack(flows, episodes.query, like))


def query_loss(logits: Tensor, episodes: Episodes) -> Tensor:
    labels = torch.as_tensor(episodes.query_labels, device=logits.device)
    return functional.cross_entropy(logits.flatten(0, 1), labels.repeat(len(episodes)))


@torch.no_grad()
def query_logits(learner: Learner, weights: Weights, flows: Flows, episodes: Episodes) -> Tensor:
    """For any number of episodes, without a meta-gradient."""
    starts = np.arange(0, len(episodes), BATCH_EPISODES)
    return torch.cat([learner(weights, flows, episodes[at : at + BATCH_EPISODES]) for at in starts])
