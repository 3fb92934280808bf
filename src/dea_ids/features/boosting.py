"""XGBoost on class codes, for the selectors that search with it and for the classifier."""

from typing import Any

import numpy as np
import xgboost


def train_booster(
    X: np.ndarray,
    codes: np.ndarray,
    classes: int,
    rounds: int,
    weights: np.ndarray | None = None,
    **parameters: Any,
) -> xgboost.Booster:
    """On one thread. With two classes, the booster predicts the second one's probability alone."""
    task = (
        {"objective": "binary:logistic"}
        if classes == 2
        else {"objective": "multi:softprob", "num_class": classes}
    )
    rows = xgboost.QuantileDMatrix(X, codes, weight=weights, max_bin=parameters.get("max_bin"), nthread=1)
    return xgboost.train(parameters | task | {"nthread": 1}, rows, rounds)


def split_gains(booster: xgboost.Booster) -> np.ndarray:
    gains = booster.get_score(importance_type="total_gain")
    return np.array([gains.get(f"f{index}", 0.0) for index in range(booster.num_features())])
