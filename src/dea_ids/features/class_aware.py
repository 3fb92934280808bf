"""ACAFS's stage 1 (sections 2.3.2 and 2.3.3): from all features to a ranked pool of candidates."""

import math
from dataclasses import dataclass

import numpy as np

from dea_ids.features.information import (
    count_table,
    information,
    information_bins,
    one_against_rest,
    permuted_tables,
)

DECIMALS = 12
"""Rounding errors must not make a constant feature significant."""


@dataclass(frozen=True)
class Relevance:
    """Mutual information, less what the feature scores on average by chance. Features are the first axis."""

    overall: np.ndarray
    by_class: np.ndarray
    threshold: float
    """Equation 4."""
    class_thresholds: np.ndarray
    """The same quantile of the best feature's score by chance, for each class against the rest."""

    @classmethod
    def measure(
        cls, X: np.ndarray, codes: np.ndarray, permutations: int, quantile: float, random: np.random.Generator
    ) -> Relevance:
        scores = []
        for column in information_bins(X).T:
            table = count_table(column, codes)
            tables = np.concatenate([table[None], permuted_tables(table, permutations, random)])
            raw = np.column_stack([information(tables), one_against_rest(tables)])
            # Counting in bins flatters a feature with many values, by just what chance gives it.
            scores.append((raw - raw[1:].mean(axis=0)).round(DECIMALS))
        observed, null = np.array(scores)[:, 0].clip(0), np.array(scores)[:, 1:]
        return cls(
            overall=observed[:, 0],
            by_class=observed[:, 1:],
            threshold=max(0.0, float(np.quantile(null[..., 0], quantile))),
            class_thresholds=np.quantile(null[..., 1:].max(axis=0), quantile, axis=0).clip(0),
        )

    @property
    def significant(self) -> np.ndarray:
        return self.overall > self.threshold

    def composite(self, alpha: float) -> np.ndarray:
        """Equation 2, scaled to a maximum of 1."""
        scores = alpha * self.overall + (1 - alpha) * self.by_class.min(axis=1)
        return scores / (scores.max() or 1)

    def coverage(self) -> np.ndarray:
        """For each feature and class, whether it is one of that class's best, as many as Equation 3 says.

        It must be significant for that class. It need not be overall, where a rare class hardly counts.
        """
        guaranteed = math.ceil(math.log2(self.by_class.shape[1]))
        ranks = (-self.by_class).argsort(axis=0, kind="stable").argsort(axis=0)
        return (ranks < guaranteed) & (self.by_class > self.class_thresholds)

    def pool(self, alpha: float, size: int) -> np.ndarray:
        """All covering features, then the other significant ones up to `size`: each by composite score."""
        covering = self.coverage().any(axis=1)
        order = np.lexsort((-self.composite(alpha), ~covering))
        return order[(covering | self.significant)[order]][: max(size, covering.sum())]
