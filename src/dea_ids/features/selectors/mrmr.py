"""Minimum redundancy, maximum relevance (Peng, Long and Ding 2005)."""

from typing import Any, Self

import numpy as np
from sklearn.utils.validation import validate_data

from dea_ids.features.folds import class_codes
from dea_ids.features.information import count_table, information, information_bins
from dea_ids.features.selectors._base import MaskSelector

BINS = 16
"""Few, so that the tables of two features are well filled."""


class MinimumRedundancy(MaskSelector):
    """Add, `k` times, the feature whose information about the classes is highest, less its mean
    information about the features that are already kept. Constant columns are never kept.
    """

    def __init__(self, k: int = 10) -> None:
        self.k = k

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y)
        columns = information_bins(X, BINS).T

        def information_about(other: np.ndarray) -> np.ndarray:
            return np.array([information(count_table(column, other)) for column in columns])

        relevance, redundancy = information_about(class_codes(y, "mRMR")[1]), np.zeros(len(columns))
        varying, self.support_ = columns.any(axis=1), np.zeros(len(columns), bool)
        for kept in range(min(self.k, int(varying.sum()))):
            best = np.where(varying & ~self.support_, relevance - redundancy / max(1, kept), -np.inf).argmax()
            self.support_[best] = True
            redundancy += information_about(columns[best])
        return self


METHOD = MinimumRedundancy
