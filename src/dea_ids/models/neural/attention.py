"""A transformer block over the tokens of a row, and the sparse patterns that it can keep to."""

import math

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention


def sparse_mask(tokens: int, layer: int) -> Tensor:
    """Which tokens each may attend to: about the square root of their number (Child et al. 2019).

    Even layers look within a block of neighbours, and odd layers at the same place in every block.
    """
    stride, index = math.ceil(math.sqrt(tokens)), torch.arange(tokens)
    group = index % stride if layer % 2 else index // stride
    return group[:, None] == group


class TransformerBlock(nn.Module):
    """Self-attention and a feed-forward layer, each after a layer norm and with a skip connection."""

    mask: Tensor | None

    def __init__(self, width: int, heads: int, mask: Tensor | None = None) -> None:
        super().__init__()
        self.heads = heads
        self.register_buffer("mask", mask, persistent=False)
        self.project = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.mix = nn.Linear(width, width)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )

    def forward(self, tokens: Tensor) -> Tensor:
        query, key, value = self.project(tokens).unflatten(2, (3, self.heads, -1)).transpose(1, 3).unbind(2)
        attended = scaled_dot_product_attention(query, key, value, self.mask)
        tokens = tokens + self.mix(attended.transpose(1, 2).flatten(2))
        return tokens + self.feed_forward(tokens)
