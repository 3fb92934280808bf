"""The features with the smallest raw Wasserstein distance: a control of the DEA-IDS paper (Table 20)."""

import numpy as np
import pandas as pd

from dea_ids.features.selectors._ranked import DriftRankedSelector


class SmallestWasserstein(DriftRankedSelector):
    """The distance is in each feature's own units, so this favours features with small values."""

    def _scores(self, X: np.ndarray, y: np.ndarray) -> pd.Series:
        return -self._distances()["wasserstein"]


METHOD = SmallestWasserstein
QUICK = {"k": 2}
