"""Multi-class LightGBM (Ke et al. 2017)."""

from typing import Any

import lightgbm
import numpy as np

from dea_ids.models.classifiers._trees import TreeEnsemble


class LightGBMTrees(TreeEnsemble):
    """The defaults are the library's, except `reg_lambda`.

    Without that penalty a rare class's leaves take huge steps, and multi-class training can diverge.
    """

    def __init__(
        self,
        n_estimators: int = 100,
        max_depth: int = -1,
        num_leaves: int = 31,
        learning_rate: float = 0.1,
        reg_lambda: float = 1.0,
        reweighting: float = 0.0,
        random_state: int = 42,
    ) -> None:
        self.n_estimators = n_estimators
        self.max_depth = max_depth
        self.num_leaves = num_leaves
        self.learning_rate = learning_rate
        self.reg_lambda = reg_lambda
        self.reweighting = reweighting
        self.random_state = random_state

    def _train(self, X: np.ndarray, codes: np.ndarray, weights: np.ndarray | None) -> Any:
        parameters = self.get_params() | {
            "num_threads": 1,
            "deterministic": True,
            "force_col_wise": True,
            "verbosity": -1,
        }
        del parameters["reweighting"]
        rounds, classes = parameters.pop("n_estimators"), len(self.classes_)
        task = {"objective": "binary"} if classes == 2 else {"objective": "multiclass", "num_class": classes}
        return lightgbm.train(parameters | task, lightgbm.Dataset(X, codes, weight=weights), rounds)

    def _scores(self, X: np.ndarray) -> np.ndarray:
        return self.model_.predict(X, num_threads=1)

    def _gains(self) -> np.ndarray:
        return self.model_.feature_importance("gain")

    def _serialised(self) -> bytes:
        return self.model_.model_to_string().encode()


METHOD = LightGBMTrees
