"""DEA-IDS's classifier (section 4.7)."""

from typing import Any, Self

import numpy as np
import xgboost
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from dea_ids.models import binary_booster


class BalancedXGBoost(ClassifierMixin, BaseEstimator):
    """Binary XGBoost in which both classes weigh the same in total.

    It runs on one thread, so that a model never depends on the number of cores: run fits side by side.
    """

    def __init__(
        self,
        n_estimators: int = 200,
        max_depth: int = 6,
        learning_rate: float = 0.1,
        subsample: float = 0.8,
        colsample_bytree: float = 0.8,
        random_state: int = 42,
    ) -> None:
        self.n_estimators = n_estimators
        self.max_depth = max_depth
        self.learning_rate = learning_rate
        self.subsample = subsample
        self.colsample_bytree = colsample_bytree
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y)
        self.classes_, positive = np.unique(y, return_inverse=True)
        if len(self.classes_) != 2:
            raise ValueError(f"BalancedXGBoost needs two classes, not {len(self.classes_)}.")
        parameters = self.get_params()
        rounds = parameters.pop("n_estimators")
        self.booster_ = binary_booster.train(_single_precision(X), positive == 1, rounds, parameters)
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = _single_precision(validate_data(self, X, reset=False))
        positive = binary_booster.predict(self.booster_, X, self.max_depth)
        return np.column_stack([1 - positive, positive])

    def predict(self, X: Any) -> np.ndarray:
        probabilities = self.predict_proba(X)
        return self.classes_[probabilities.argmax(axis=1)]

    def shap_values(self, X: Any) -> np.ndarray:
        """Exact TreeSHAP: a column for each feature, then the base value. A row adds up to its margin."""
        rows = xgboost.DMatrix(_single_precision(validate_data(self, X, reset=False)), nthread=1)
        return self.booster_.predict(rows, pred_contribs=True)


def _single_precision(X: np.ndarray) -> np.ndarray:
    """XGBoost's own precision. It refuses what overflows it, and to a tree that is just a large value."""
    limit = np.finfo(np.float32).max
    with np.errstate(over="ignore"):
        single = X.astype(np.float32)
    return single.clip(-limit, limit, out=single)


METHOD = BalancedXGBoost
