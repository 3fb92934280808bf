"""The features with the largest ANOVA F statistic: a control of the DEA-IDS paper (Table 20)."""

import numpy as np
from sklearn.feature_selection import f_classif

from dea_ids.features.selectors._ranked import PAPER_SIZE, RankedSelector


class Anova(RankedSelector):
    def __init__(self, k: int = PAPER_SIZE) -> None:
        self.k = k

    def _scores(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        varies, scores = np.ptp(X, axis=0) > 0, np.full(X.shape[1], np.nan)
        if varies.any():
            with np.errstate(divide="ignore"):
                # A column that is constant within each class has an infinite F, of either sign by rounding.
                scores[varies] = np.abs(f_classif(X[:, varies] - X[:, varies].mean(axis=0), y)[0])
        return scores


METHOD = Anova
QUICK = {"k": 2}
