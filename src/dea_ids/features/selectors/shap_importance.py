"""The features with the largest mean absolute SHAP value: a control of the DEA-IDS paper (Table 20)."""

import numpy as np
import xgboost
from sklearn.pipeline import Pipeline

from dea_ids.features.selectors._boosted import BoosterRankedSelector
from dea_ids.features.selectors._ranked import PAPER_SIZE
from dea_ids.seeds import random_stream


def explained_rows(available: int, rows: int, seed: int, role: str = "source") -> np.ndarray:
    return random_stream(seed, "shap", role).choice(available, min(rows, available), replace=False)


class ShapImportance(BoosterRankedSelector):
    """Exact TreeSHAP on a sample of `rows`."""

    def __init__(
        self, k: int = PAPER_SIZE, baseline: Pipeline | None = None, rows: int = 2000, random_state: int = 42
    ) -> None:
        self.k = k
        self.baseline = baseline
        self.rows = rows
        self.random_state = random_state

    def _scores(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        sample = self._as_booster_sees(X[explained_rows(len(X), self.rows, self.random_state)])
        values = self._booster(X, y).predict(xgboost.DMatrix(sample, nthread=1), pred_contribs=True)
        return np.abs(values.reshape(-1, X.shape[1] + 1)[:, :-1]).mean(axis=0)


METHOD = ShapImportance
QUICK = {"k": 2}
