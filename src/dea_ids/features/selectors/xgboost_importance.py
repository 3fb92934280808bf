"""The features that XGBoost itself ranks highest: a control of the DEA-IDS paper (Table 14)."""

import numpy as np
from sklearn.pipeline import Pipeline

from dea_ids.features.selectors._boosted import BoosterRankedSelector
from dea_ids.features.selectors._ranked import PAPER_SIZE


class XGBoostImportance(BoosterRankedSelector):
    """By the mean gain of a feature's splits, as in `XGBClassifier.feature_importances_`."""

    def __init__(self, k: int = PAPER_SIZE, baseline: Pipeline | None = None) -> None:
        self.k = k
        self.baseline = baseline

    def _scores(self, X: np.ndarray, y: np.ndarray) -> list:
        gains = self._booster(X, y).get_score(importance_type="gain")
        return [gains.get(f"f{position}", 0) for position in range(X.shape[1])]


METHOD = XGBoostImportance
QUICK = {"k": 2}
