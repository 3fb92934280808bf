"""Classify in two steps: the family, then the type within it."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.validation import check_is_fitted, validate_data


class HierarchicalClassifier(ClassifierMixin, BaseEstimator):
    """One copy of `estimator` names the family, and one for each family names its class.

    `families` gives each class's family. `estimator` must accept a single class, as the tree ensembles do.
    """

    def __init__(self, estimator: Any, families: Mapping[Any, Any]) -> None:
        self.estimator = estimator
        self.families = families

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y)
        self.classes_, family = np.unique(y), pd.Series(y).map(self.families).to_numpy()
        self.top_ = clone(self.estimator).fit(X, family)
        self.within_ = {
            name: clone(self.estimator).fit(X[family == name], y[family == name])
            for name in self.top_.classes_
        }
        return self

    def predict(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = validate_data(self, X, reset=False)
        family, predicted = self.top_.predict(X), np.empty(len(X), self.classes_.dtype)
        for name in pd.unique(family):
            predicted[family == name] = self.within_[name].predict(X[family == name])
        return predicted

    def size_in_bytes(self) -> int:
        return sum(model.size_in_bytes() for model in [self.top_, *self.within_.values()])
