"""Multi-class XGBoost (Chen and Guestrin 2016)."""

from typing import Any

import numpy as np

from dea_ids.features.boosting import split_gains, train_booster
from dea_ids.models.classifiers._trees import TreeEnsemble


class XGBoostTrees(TreeEnsemble):
    """The defaults are the library's."""

    def __init__(
        self,
        n_estimators: int = 100,
        max_depth: int = 6,
        learning_rate: float = 0.3,
        reweighting: float = 0.0,
        random_state: int = 42,
    ) -> None:
        self.n_estimators = n_estimators
        self.max_depth = max_depth
        self.learning_rate = learning_rate
        self.reweighting = reweighting
        self.random_state = random_state

    def _train(self, X: np.ndarray, codes: np.ndarray, weights: np.ndarray | None) -> Any:
        return train_booster(
            X,
            codes,
            len(self.classes_),
            self.n_estimators,
            weights,
            max_depth=self.max_depth,
            learning_rate=self.learning_rate,
            seed=self.random_state,
        )

    def _scores(self, X: np.ndarray) -> np.ndarray:
        return self.model_.inplace_predict(X)

    def _gains(self) -> np.ndarray:
        return split_gains(self.model_)

    def _serialised(self) -> bytes:
        return self.model_.save_raw("ubj")


METHOD = XGBoostTrees
