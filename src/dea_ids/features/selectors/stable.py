"""DEA-IDS's selector (section 3.4)."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.utils.validation import validate_data

from dea_ids.features.drift import stable_features
from dea_ids.features.selectors._base import MaskSelector


class StableFeatures(MaskSelector):
    """Keep the features whose KS statistic in `drift`, a `drift_table`, is below `threshold`."""

    def __init__(self, drift: pd.DataFrame, threshold: float = 0.1) -> None:
        self.drift = drift
        self.threshold = threshold

    def fit(self, X: Any, y: Any = None) -> Self:
        validate_data(self, X)
        stable = set(stable_features(self.drift, self.threshold))
        self.support_ = np.array([name in stable for name in self.column_names()])
        return self


METHOD = StableFeatures
