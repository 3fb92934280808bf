"""Random forest (Breiman 2001)."""

import pickle
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from dea_ids.models.classifiers._trees import TreeEnsemble


class Forest(TreeEnsemble):
    """The defaults are scikit-learn's, except that a tree draws at most `max_rows`, which bounds its size."""

    def __init__(
        self,
        n_estimators: int = 100,
        max_depth: int | None = None,
        max_rows: int = 50_000,
        reweighting: float = 0.0,
        random_state: int = 42,
    ) -> None:
        self.n_estimators = n_estimators
        self.max_depth = max_depth
        self.max_rows = max_rows
        self.reweighting = reweighting
        self.random_state = random_state

    def _train(self, X: np.ndarray, codes: np.ndarray, weights: np.ndarray | None) -> Any:
        return RandomForestClassifier(
            self.n_estimators,
            max_depth=self.max_depth,
            max_samples=min(self.max_rows, len(X)),
            random_state=self.random_state,
        ).fit(X, codes, weights)

    def _scores(self, X: np.ndarray) -> np.ndarray:
        return self.model_.predict_proba(X)

    def _gains(self) -> np.ndarray:
        return self.model_.feature_importances_

    def _serialised(self) -> bytes:
        return pickle.dumps(self.model_)


METHOD = Forest
QUICK = {"n_estimators": 10}
