"""A cross-validated grid search whose cost does not grow with the data."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.model_selection import ParameterGrid

from dea_ids.features.folds import capped_splits, f1_and_recalls
from dea_ids.progress import progress


def tune(
    estimator: Any,
    grid: Mapping[str, Sequence[Any]],
    X: np.ndarray,
    y: np.ndarray,
    folds: int,
    rows: int,
    random: np.random.Generator,
) -> tuple[dict[str, Any], pd.DataFrame]:
    """The point of the grid with the best macro-F1, and a table of all points."""
    classes, codes = np.unique(y, return_inverse=True)
    splits, points = capped_splits(codes, folds, rows, random), list(ParameterGrid(grid))

    def score(point: dict[str, Any], train: np.ndarray, validation: np.ndarray) -> float:
        model = clone(estimator).set_params(**point).fit(X[train], codes[train])
        return f1_and_recalls(codes[validation], model.predict(X[validation]), len(classes))[0]

    scores = np.array([[score(point, *split) for split in splits] for point in progress(points, "tuning")])
    best = scores.mean(axis=1).argmax()
    table = pd.DataFrame(points).assign(macro_f1=scores.mean(axis=1), macro_f1_std=scores.std(axis=1))
    return points[best], table.assign(chosen=table.index == best)
