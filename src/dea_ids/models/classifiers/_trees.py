"""What the multi-class tree ensembles share."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from dea_ids.features.balancing import class_weights


class TreeEnsemble(ClassifierMixin, BaseEstimator):
    """Takes any class labels, and any number of classes: with one, it always predicts that one.

    `reweighting` is the power of inverse class frequency that weighs each row: 0 is none, and with 1 every
    class weighs the same. It runs on one thread, so that a model never depends on the number of cores.
    """

    reweighting: float
    model_: Any

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, dtype=np.float32)
        self.classes_, codes = np.unique(y, return_inverse=True)
        weights = class_weights(codes, self.reweighting) if self.reweighting else None
        self.model_ = self._train(X, codes, weights) if len(self.classes_) > 1 else None
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float32, reset=False)
        if self.model_ is None:
            return np.ones((len(X), 1))
        scores = self._scores(X)
        return np.column_stack([1 - scores, scores]) if scores.ndim == 1 else scores

    def predict(self, X: Any) -> np.ndarray:
        probabilities = self.predict_proba(X)
        return self.classes_[probabilities.argmax(axis=1)]

    @property
    def feature_importances_(self) -> np.ndarray:
        """Each feature's share of the gain of all splits."""
        check_is_fitted(self)
        gains = np.zeros(self.n_features_in_) if self.model_ is None else self._gains()
        return gains / (gains.sum() or 1)

    def size_in_bytes(self) -> int:
        """Of the trees, in their library's own format."""
        check_is_fitted(self)
        return 0 if self.model_ is None else len(self._serialised())

    def _train(self, X: np.ndarray, codes: np.ndarray, weights: np.ndarray | None) -> Any:
        raise NotImplementedError

    def _scores(self, X: np.ndarray) -> np.ndarray:
        """A column for each class, or the second of two classes' probability alone."""
        raise NotImplementedError

    def _gains(self) -> np.ndarray:
        raise NotImplementedError

    def _serialised(self) -> bytes:
        raise NotImplementedError
