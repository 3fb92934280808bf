"""Mixup (Zhang et al. 2018): a network learns from blends of two rows, and of their classes.

It then changes its answer gradually between the known classes, which is where new kinds of attack fall.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.distributions import Beta


@dataclass(frozen=True)
class Mixup:
    strength: float
    """Both parameters of the beta distribution of a row's share: near 0 it is mostly all or nothing."""
    encode: nn.Module
    """Rows are blended after it. A blend of two raw values would be a third value, not some of each."""
    rest: nn.Module
    """The network from there on."""

    def __call__(self, inputs: Tensor, classes: Tensor, weights: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Blend each row with the one before it. Each blend's logits come twice: once for either class."""
        own = Beta(self.strength, self.strength).sample(torch.Size([len(inputs)])).to(weights)
        encoded = self.encode(inputs)
        logits = self.rest(encoded.roll(1, 0).lerp(encoded, own[:, None]))
        return (
            logits.repeat(2, 1),
            torch.cat([classes, classes.roll(1)]),
            torch.cat([weights * own, weights.roll(1) * (1 - own)]),
        )
