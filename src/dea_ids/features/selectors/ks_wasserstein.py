"""The features that drift least by KS and Wasserstein together: a control of the DEA-IDS paper (Table 20)."""

import numpy as np
import pandas as pd

from dea_ids.features.selectors._ranked import DriftRankedSelector


class SmallestCombinedDrift(DriftRankedSelector):
    """By the mean of the two distances, each scaled from 0 to 1 over the features."""

    def _scores(self, X: np.ndarray, y: np.ndarray) -> pd.Series:
        above_least = self._distances() - self._distances().min()
        return -(above_least / above_least.max()).mean(axis=1)


METHOD = SmallestCombinedDrift
QUICK = {"k": 2}
