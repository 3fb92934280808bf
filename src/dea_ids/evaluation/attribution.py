"""SHAP and LIME for any function from rows to class probabilities.

Both take a column away from a row by giving it a reference row's value. They need no gradient, so they
reach through binning, feature extraction and PCA alike.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from captum.attr import ShapleyValueSampling
from sklearn.linear_model import Ridge
from torch import Tensor

from dea_ids.models.neural.supervised import INFERENCE_ROWS, apply

Probabilities = Callable[[Tensor], Tensor]
KERNEL_WIDTH = 0.75
"""Times the square root of the number of columns: the default of LIME's authors for tables."""


def shap_values(model: Probabilities, rows: Tensor, classes: Tensor, references: Tensor) -> np.ndarray:
    """Rows x columns, from one random order of the columns for each reference.

    A row's values add up to the probability of its class, less the mean of that over the references.
    """
    sampler, at_once = ShapleyValueSampling(model), max(1, INFERENCE_ROWS // len(rows))
    values = [
        sampler.attribute(rows, reference[None], classes, n_samples=1, perturbations_per_eval=at_once)
        for reference in references
    ]
    return torch.stack(values).mean(0).cpu().double().numpy()


@dataclass(frozen=True)
class LocalModel:
    weights: np.ndarray
    """How much the probability rises when a column has the row's own value."""
    r2: float
    """How well the linear model fits the samples: 1 is exact."""


def lime(model: Probabilities, row: Tensor, target: int, references: Tensor, samples: int) -> LocalModel:
    """A weighted ridge regression of the probability on which columns keep their value (Ribeiro 2016)."""
    kept = torch.rand(samples, len(row)) < torch.rand(samples, 1)
    others = references[torch.randint(len(references), (samples,))]
    probability = (
        apply(model, torch.where(kept.to(row.device), row, others))[:, target].cpu().double().numpy()
    )
    # A column in which no reference differs from the row would get a weight from noise alone.
    design = (kept | (references == row).all(0).cpu()).double().numpy()
    closeness = np.exp(-(1 - design).mean(axis=1) / (2 * KERNEL_WIDTH**2))
    linear = Ridge().fit(design, probability, closeness)
    return LocalModel(linear.coef_, linear.score(design, probability, closeness))
