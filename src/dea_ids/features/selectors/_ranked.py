"""What the selectors that keep a fixed number of features share."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.utils.validation import validate_data

from dea_ids.features.selectors._base import MaskSelector

PAPER_SIZE = 21
"""The size of the DEA-IDS paper's stable set."""


class RankedSelector(MaskSelector):
    """Keeps the `k` features with the highest `scores_`. Of equal ones it keeps the first."""

    k: int

    def fit(self, X: Any, y: Any = None) -> Self:
        self.scores_ = np.asarray(self._scores(validate_data(self, X), np.asarray(y)), float)
        self.support_ = np.zeros(self.n_features_in_, bool)
        self.support_[np.argsort(-self.scores_, kind="stable")[: self.k]] = True
        return self

    def _scores(self, X: np.ndarray, y: np.ndarray) -> Any:
        """NaN ranks last."""
        raise NotImplementedError


class DriftRankedSelector(RankedSelector):
    """Ranks by `drift`, a `drift_table`."""

    def __init__(self, drift: pd.DataFrame, k: int = PAPER_SIZE) -> None:
        self.drift = drift
        self.k = k

    def _distances(self) -> pd.DataFrame:
        return self.drift.set_index("feature").reindex(self.column_names())[["ks", "wasserstein"]]
