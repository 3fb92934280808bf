"""What the alignments share."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import validate_data


class Aligner(TransformerMixin, BaseEstimator):
    """`fit_transform` moves the training rows. `transform` moves none: later rows are the target's own.

    So it can be a step of a `Pipeline`. `target` must be in the units of the rows that reach that step.
    """

    def fit(self, X: Any, y: Any = None) -> Self:
        validate_data(self, X)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> np.ndarray:
        return self._align(validate_data(self, X, dtype=np.float64), np.asarray(y))

    def transform(self, X: Any) -> np.ndarray:
        return validate_data(self, X, reset=False)

    def _align(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        raise NotImplementedError
