"""Recursive feature elimination (Guyon et al. 2002): a control of the DEA-IDS paper (Table 20)."""

import numpy as np
from sklearn.feature_selection import RFE
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from dea_ids.features.selectors._ranked import PAPER_SIZE, RankedSelector


class RecursiveElimination(RankedSelector):
    """Drops one feature at a time: the one that weighs least in a logistic regression on scaled rows."""

    def __init__(self, k: int = PAPER_SIZE, max_iter: int = 1000) -> None:
        self.k = k
        self.max_iter = max_iter

    def _scores(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        if self.k >= X.shape[1]:
            return np.zeros(X.shape[1])
        elimination = RFE(LogisticRegression(max_iter=self.max_iter), n_features_to_select=self.k)
        return -elimination.fit(StandardScaler().fit_transform(X), y).ranking_


METHOD = RecursiveElimination
QUICK = {"k": 2}
