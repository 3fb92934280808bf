"""A model of benign traffic alone: how far a window lies from the nearest of a few Gaussians."""

import warnings
from dataclasses import dataclass
from typing import Self

import numpy as np

LEAST_SPREAD = 0.015
"""A column that never varied in benign traffic counts a step of this size as one standard deviation."""
RIDGE = 0.02
ROWS_PER_COMPONENT, MOST_ROWS = 100, 10_000


@dataclass(frozen=True)
class Novelty:
    logged: np.ndarray
    """Which features are taken by their logarithm: all but the shares."""
    centres: np.ndarray
    whiteners: np.ndarray
    """For each Gaussian, the matrix that turns an offset from its centre into standard deviations."""
    penalties: np.ndarray
    """Added to the squared distance: a wide or rare Gaussian makes a window less usual."""

    @classmethod
    def fit(cls, benign: np.ndarray, read: np.ndarray, components: int, seed: int) -> Self:
        """`read` marks the features that count."""
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.mixture import GaussianMixture

        logged = (np.abs(benign) > 1).any(axis=1)
        values = _compress(benign[:, :: -(-benign.shape[1] // MOST_ROWS)], logged)[read].T.astype(np.float64)
        mean, spread = values.mean(axis=0), values.std(axis=0) + LEAST_SPREAD
        count = int(np.clip(len(values) // ROWS_PER_COMPONENT, 1, components))
        mixture = GaussianMixture(count, reg_covar=RIDGE, max_iter=15, random_state=seed)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            mixture.fit((values - mean) / spread)
        roots = mixture.precisions_cholesky_
        penalties = -2 * (np.log(mixture.weights_) + np.log(np.diagonal(roots, 0, 1, 2)).sum(axis=1))
        centres, whiteners = np.zeros((count, len(read))), np.zeros((count, read.sum(), len(read)))
        centres[:, read] = mixture.means_ * spread + mean
        whiteners[:, :, read] = roots.transpose(0, 2, 1) / spread
        return cls(logged, centres, whiteners, penalties - penalties.min())

    def scores(self, matrix: np.ndarray) -> np.ndarray:
        return np.log1p(self._distances(_compress(matrix, self.logged)).min(axis=0))

    def shares(self, matrix: np.ndarray) -> np.ndarray:
        """Each feature's Shapley share of the squared distance, a row for each window."""
        values = _compress(matrix, self.logged)
        nearest = self._distances(values).argmin(axis=0)
        parts = np.zeros(values.shape)
        for index, (centre, whitener) in enumerate(zip(self.centres, self.whiteners, strict=True)):
            offsets = values[:, nearest == index] - centre[:, None]
            parts[:, nearest == index] = offsets * (whitener.T @ whitener @ offsets)
        return (parts / np.maximum(parts.sum(axis=0), 1e-12)).T

    def _distances(self, values: np.ndarray) -> np.ndarray:
        distances = np.empty((len(self.centres), values.shape[1]))
        for row, centre, whitener in zip(distances, self.centres, self.whiteners, strict=True):
            deviations = whitener @ (values - centre[:, None])
            np.einsum("ij,ij->j", deviations, deviations, out=row)
        return distances + self.penalties[:, None]


def _compress(matrix: np.ndarray, logged: np.ndarray) -> np.ndarray:
    values = matrix.copy()
    values[logged] = np.copysign(np.log1p(np.abs(matrix[logged])), matrix[logged])
    return values
