"""The nearest class mean: a prototypical classifier (Snell et al. 2017) without a learnt embedding."""

from typing import Any, Self

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, validate_data


class NearestMean(ClassifierMixin, BaseEstimator):
    """Its probabilities follow the Euclidean distance, which those of `NearestCentroid` do not."""

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y)
        self.classes_ = np.unique(y)
        self.means_ = np.array([X[y == label].mean(axis=0) for label in self.classes_])
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return softmax(-cdist(validate_data(self, X, reset=False), self.means_, "sqeuclidean"), axis=1)

    def predict(self, X: Any) -> np.ndarray:
        probabilities = self.predict_proba(X)
        return self.classes_[probabilities.argmax(axis=1)]


METHOD = NearestMean
