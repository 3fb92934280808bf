"""Accuracy on test rows of which many are copies. A model is right on all copies of a row, or on none."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from dea_ids.evaluation.metrics import wilson_interval


@dataclass(frozen=True)
class RepeatedRows:
    copies: np.ndarray
    """For each row, how many have its features and its class, itself included."""
    dealt_together: bool
    """Whether the split kept copies on one side. If not, each was drawn on its own."""

    @classmethod
    def among(cls, X: pd.DataFrame, truth: np.ndarray, dealt_together: bool) -> Self:
        keys = pd.util.hash_pandas_object(X.set_index(truth))
        return cls(keys.map(keys.value_counts()).to_numpy(), dealt_together)

    def scores(self, right: np.ndarray) -> dict[str, float]:
        # Kish's effective size. The spread of the errors would hide a much-copied row that is right by luck.
        trials = len(right) / (self.copies.mean() if self.dealt_together else 1)
        low, high = wilson_interval(right.mean() * trials, trials)
        return {
            "accuracy_low": low,
            "accuracy_high": high,
            "distinct_rows": round((1 / self.copies).sum()),
            "distinct_accuracy": np.average(right, weights=1 / self.copies),
        }
