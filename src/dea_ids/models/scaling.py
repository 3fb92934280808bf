"""Standardisation, for sweeps that do it hundreds of times."""

from typing import Any, Self

import numpy as np
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import validate_data


class Scaler(StandardScaler):
    """`StandardScaler` for finite rows. A column at a time stays in the cache, which is much faster."""

    def fit(self, X: Any, y: Any = None) -> Self:
        columns = validate_data(self, X, dtype=np.float64).T
        moments = [(each.mean(), each.var() if np.ptp(each) else 0) for each in columns]
        self.mean_, self.var_ = np.array(moments).T.copy()
        self.scale_ = np.sqrt(np.where(self.var_ > 0, self.var_, 1))
        self.n_samples_seen_ = len(X)
        return self
