"""The features that tell most about the label: a control of the DEA-IDS paper (Table 14)."""

import numpy as np
from sklearn.feature_selection import mutual_info_classif

from dea_ids.features.selectors._ranked import PAPER_SIZE, RankedSelector


class MutualInformation(RankedSelector):
    """By scikit-learn's nearest-neighbour estimate."""

    def __init__(self, k: int = PAPER_SIZE, random_state: int = 42) -> None:
        self.k = k
        self.random_state = random_state

    def _scores(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        # The estimate adds noise to break ties, and would find information in that of a constant column.
        varies, scores = np.ptp(X, axis=0) > 0, np.full(X.shape[1], np.nan)
        if varies.any():
            scores[varies] = mutual_info_classif(X[:, varies], y, random_state=self.random_state)
        return scores


METHOD = MutualInformation
QUICK = {"k": 2}
