"""Temperature scaling, and the expected calibration error (Guo et al. 2017)."""

import math

import torch
from scipy.optimize import minimize_scalar
from torch import Tensor
from torch.nn.functional import cross_entropy

from dea_ids.models.neural.supervised import Rows

CONFIDENCE_BINS = 15
WIDEST_FACTOR = 4.0
"""Rows that are all classed right would drive the temperature to 0, and every later error to certainty."""


def fit_temperature(logits: Rows) -> float:
    """The divisor of the logits that gives the lowest cross-entropy."""

    def loss(log_temperature: float) -> float:
        scaled = logits.inputs.double() / math.exp(log_temperature)
        return logits.mean(cross_entropy(scaled, logits.classes, reduction="none"))

    reach = math.log(WIDEST_FACTOR)
    return math.exp(minimize_scalar(loss, bounds=(-reach, reach), method="bounded").x)


def calibration_error(confidence: Tensor, right: Tensor, copies: Tensor) -> float:
    """The mean gap between confidence and accuracy, over bins of confidence."""
    bins = (confidence * CONFIDENCE_BINS).long().clamp(max=CONFIDENCE_BINS - 1)
    gaps = torch.bincount(bins.cpu(), ((confidence.double() - right.double()) * copies).cpu())
    return float(gaps.abs().sum() / copies.sum().item())
