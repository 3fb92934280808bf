"""The MAC network (section 3.4), as functions of its weights, so that `torch.func` can adapt them.

Batch normalisation takes its statistics from the support set alone. A flow's score thus never depends on the
other flows that are scored with it.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from dea_ids.models.macml.packing import Packed
from dea_ids.traffic.flow_bytes import PACKET_BYTES, PACKETS

Weights = dict[str, Tensor]
HEAD_WIDTH = 8
"""The width of each attention head."""
VARIANCE_FLOOR = 0.1
"""Two support flows can agree in a channel by chance, which must not blow that channel up."""


class Statistics(NamedTuple):
    """Of the support set: the convolution block's channels, and the pooled features."""

    mean: Tensor
    variance: Tensor
    centre: Tensor
    spread: Tensor


def initial_weights(width: int) -> nn.ParameterDict:
    """The head has one row for benign flows and one for attacks: see `for_classes`."""
    inner = 2 * width
    shapes = {
        "embed": (width, PACKET_BYTES),
        "query_key_value": (3 * width, width),
        "merge_heads": (width, width),
        "expand": (inner, width),
        "depthwise": (inner, 3),
        "pointwise": (width, inner),
    }
    weights = {name: torch.randn(shape) / math.sqrt(shape[1]) for name, shape in shapes.items()}
    weights["embed"] *= 4  # Most bytes are zero.
    return nn.ParameterDict(
        weights
        | {
            "embed_bias": torch.zeros(width),
            "expand_bias": torch.zeros(inner),
            "head": torch.zeros(2, width),
            "head_bias": torch.zeros(2),
        }
    )


def for_classes(weights: Weights, count: int) -> Weights:
    """The start for benign traffic and `count - 1` attacks, each of which gets a copy of the attack row."""
    rows = [0] + [1] * (count - 1)
    return weights | {name: weights[name][rows] for name in ("head", "head_bias")}


def logits(weights: Weights, flows: Packed, support: Statistics | None = None) -> tuple[Tensor, Statistics]:
    """Without the statistics of a support set, `flows` are the support set."""
    pooled, support = features(weights, flows, support)
    return functional.linear(pooled, weights["head"], weights["head_bias"]), support


def features(weights: Weights, flows: Packed, support: Statistics | None = None) -> tuple[Tensor, Statistics]:
    """One vector a flow: what the head sees."""
    tokens = functional.linear(flows.packets, weights["embed"], weights["embed_bias"])
    tokens = tokens + torch.from_numpy(_position_encoding(tokens.shape[-1])).to(tokens)[flows.position]
    tokens = tokens + _attention(weights, _layer_norm(tokens), flows.apart)

    wide = functional.linear(_layer_norm(tokens), weights["expand"])
    if support is None:
        share = flows.pooling.mean(0)
        mean = share @ wide.flatten(0, 1)
        variance = share @ (wide - mean).square().flatten(0, 1)
    else:
        mean, variance = support.mean, support.variance
    wide = ((wide - mean) * (variance + VARIANCE_FLOOR).rsqrt() + weights["expand_bias"]).relu()
    wide = (wide + _depthwise(weights["depthwise"], wide, flows.follows)).relu()

    # The pointwise convolution is linear, so it gives the same after the pooling, on fewer rows.
    pooled = functional.linear(flows.pooling @ wide.flatten(0, 1), weights["pointwise"])
    pooled = pooled + flows.pooling @ tokens.flatten(0, 1)
    if support is None:
        centre = pooled.mean(0)
        support = Statistics(
            mean, variance, centre, ((pooled - centre).square().mean() + VARIANCE_FLOOR).sqrt()
        )
    return (pooled - support.centre) / support.spread, support


def _layer_norm(tokens: Tensor) -> Tensor:
    """It needs no gain or shift of its own: a linear layer follows."""
    return functional.layer_norm(tokens, tokens.shape[-1:])


@cache
def _position_encoding(width: int) -> np.ndarray:
    """Equation 1."""
    angles = np.arange(PACKETS)[:, None] / 10_000 ** (np.arange(0, width, 2) / width)
    return np.stack([np.sin(angles), np.cos(angles)], axis=-1).reshape(PACKETS, width)


def _attention(weights: Weights, tokens: Tensor, apart: Tensor) -> Tensor:
    """Equations 2 and 3, among the packets of each flow."""
    projected = functional.linear(tokens, weights["query_key_value"]).unflatten(-1, (3, -1, HEAD_WIDTH))
    query, key, value = projected.permute(2, 3, 0, 1, 4).contiguous().unbind()
    attended = apart.add(query @ key.mT, alpha=HEAD_WIDTH**-0.5).softmax(-1) @ value
    return functional.linear(attended.permute(1, 2, 0, 3).flatten(2), weights["merge_heads"])


def _depthwise(kernel: Tensor, tokens: Tensor, follows: Tensor) -> Tensor:
    """Over each packet and its neighbours in the flow. A grouped `conv1d` has a slow second derivative."""
    before, after = tokens.roll(1, dims=1) * follows, (tokens * follows).roll(-1, dims=1)
    left, middle, right = kernel.mT.contiguous().unbind()
    return before * left + tokens * middle + after * right
