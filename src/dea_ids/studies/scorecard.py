"""Collect a study's test results into its tables."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from dea_ids.evaluation.multiclass import class_table, confusion_cells, confusion_matrix, summary_metrics

METRICS = list(summary_metrics(confusion_matrix(["any"], ["any"])))


class Scorecard:
    """`keys` are the columns that name a result in all three tables."""

    def __init__(self, *keys: str) -> None:
        self._keys = list(keys)
        self._summary: list[dict[str, Any]] = []
        self._classes: list[pd.DataFrame] = []
        self._confusion: list[pd.DataFrame] = []

    def score(
        self, row: dict[str, Any], truth: np.ndarray, predicted: np.ndarray, trained_on: Iterable[Any]
    ) -> None:
        matrix, keys = confusion_matrix(truth, predicted), {key: row[key] for key in self._keys}
        self._summary.append(row | summary_metrics(matrix) | {"reason": ""})
        self._classes.append(class_table(matrix, trained_on).assign(**keys))
        self._confusion.append(confusion_cells(matrix).assign(**keys))

    def mark(self, row: dict[str, Any], reason: str) -> None:
        """A result that the data cannot give."""
        self._summary.append(row | dict.fromkeys(METRICS, np.nan) | {"reason": reason})

    def tables(self) -> dict[str, pd.DataFrame]:
        return {
            "summary": pd.DataFrame(self._summary),
            "classes": stacked(
                self._classes, [*self._keys, "class", "precision", "recall", "f1", "support", "note"]
            ),
            "confusion": stacked(self._confusion, [*self._keys, "true", "predicted", "rows"]),
        }


def stacked(tables: list[pd.DataFrame], columns: list[str]) -> pd.DataFrame:
    """It has the columns even when there is nothing to stack."""
    return pd.concat(tables, ignore_index=True)[columns] if tables else pd.DataFrame(columns=columns)
