"""Try subsets of the features with a small XGBoost model, fold by fold."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import xgboost

from dea_ids.features.balancing import class_weights
from dea_ids.features.binning import quantile_bins
from dea_ids.features.boosting import train_booster
from dea_ids.features.folds import capped_splits, f1_and_recalls

BINS = 64
REWEIGHTING = 0.5
"""Unweighted, a class of a few rows is too light for a leaf of its own, and no subset would find it."""
# Few rounds must reach a good fit, so they take long steps.
BOOSTER: dict[str, Any] = {"max_depth": 6, "learning_rate": 0.5, "max_bin": 2 * BINS}


@dataclass(frozen=True)
class Trial:
    booster: xgboost.Booster
    truth: np.ndarray
    probabilities: np.ndarray
    macro_f1: float
    recalls: np.ndarray


class SubsetTrials:
    """A trial's cost depends on `rows` and `rounds`, never on the size of the data."""

    def __init__(
        self,
        X: np.ndarray,
        codes: np.ndarray,
        folds: int,
        rows: int,
        rounds: int,
        random: np.random.Generator,
        repeats: int = 1,
    ) -> None:
        """Each repeat deals the rows into `folds` afresh."""
        self._classes, self._rounds = int(codes.max()) + 1, rounds
        self._folds = []
        splits = [split for _ in range(repeats) for split in capped_splits(codes, folds, rows, random)]
        for train, validation in splits:
            binned = quantile_bins(X[np.concatenate([train, validation])], BINS).astype(np.float32)
            self._folds.append((binned[: len(train)], codes[train], binned[len(train) :], codes[validation]))

    @property
    def folds(self) -> int:
        return len(self._folds)

    def run(self, columns: np.ndarray, fold: int) -> Trial:
        X, codes, X_validation, truth = self._folds[fold]
        weights = class_weights(codes, REWEIGHTING)
        booster = train_booster(X[:, columns], codes, self._classes, self._rounds, weights, **BOOSTER)
        scores = booster.inplace_predict(X_validation[:, columns])
        probabilities = np.column_stack([1 - scores, scores]) if scores.ndim == 1 else scores
        scored = f1_and_recalls(truth, probabilities.argmax(axis=1), self._classes)
        return Trial(booster, truth, probabilities, *scored)
