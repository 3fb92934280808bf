"""What the selectors that rank features by an XGBoost model share."""

import numpy as np
import pandas as pd
import xgboost
from sklearn.pipeline import Pipeline

from dea_ids.features.boosting import train_booster
from dea_ids.features.selectors._ranked import RankedSelector

OWN_ROUNDS = 50


class BoosterRankedSelector(RankedSelector):
    """`baseline` is a fitted pipeline on the same columns, whose last step has a `booster_`.

    Without one, the selector trains a booster of its own.
    """

    baseline: Pipeline | None

    def _booster(self, X: np.ndarray, y: np.ndarray) -> xgboost.Booster:
        if self.baseline is not None:
            return self.baseline[-1].booster_
        classes, codes = np.unique(y, return_inverse=True)
        return train_booster(X, codes, len(classes), OWN_ROUNDS)

    def _as_booster_sees(self, X: np.ndarray) -> np.ndarray:
        if self.baseline is None:
            return X
        return self.baseline[:-1].transform(pd.DataFrame(X, columns=self.column_names()))
