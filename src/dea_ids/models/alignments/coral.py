"""Correlation alignment (Sun, Feng and Saenko 2016)."""

from typing import Any

import numpy as np

from dea_ids.models.alignments._base import Aligner


class Coral(Aligner):
    """Give the source the mean and the covariance of the unlabelled `target` rows.

    `regularisation` is added to the diagonal of both covariances, which constant columns make singular.
    """

    def __init__(self, target: Any, regularisation: float = 1.0) -> None:
        self.target = target
        self.regularisation = regularisation

    def _align(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        target = np.asarray(self.target, np.float64)
        recolouring = self._covariance_to(X, -0.5) @ self._covariance_to(target, 0.5)
        return (X - X.mean(axis=0)) @ recolouring + target.mean(axis=0)

    def _covariance_to(self, rows: np.ndarray, power: float) -> np.ndarray:
        variances, directions = np.linalg.eigh(np.atleast_2d(np.cov(rows, rowvar=False, bias=True)))
        return directions * (variances.clip(0) + self.regularisation) ** power @ directions.T


METHOD = Coral
