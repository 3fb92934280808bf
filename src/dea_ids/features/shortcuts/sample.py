"""A pool as the checks read it."""

import numpy as np
import pandas as pd

from dea_ids.data.columns import BENIGN, FAMILY, FILE, LABEL, ROW
from dea_ids.data.pools import features_of

ROWS_OF_A_CLASS = 2000
"""Enough to judge a column, and it keeps the floods from outvoting the other classes."""
LEAST_ROWS = 20
"""Fewer rows than this say nothing."""
TOO_FEW = f"fewer than {LEAST_ROWS} rows"


class Sample:
    """`numbers` and `texts` hold a sample of each class; `runs` hold rows in their order."""

    def __init__(self, pool: pd.DataFrame) -> None:
        self._pool = pool
        families = pool[FAMILY] if FAMILY in pool else pd.Series(BENIGN, pool.index)
        codes, _ = pd.factorize(pool.get(LABEL, families))
        self._members = [np.flatnonzero(codes == code) for code in range(codes.max(initial=-1) + 1)]
        drawn = [rows[_some_of(len(rows))] for rows in self._members]
        chosen = np.concatenate([np.empty(0, int), *drawn])
        features = features_of(pool.iloc[chosen])
        self.numbers = _numbers(features)
        self.texts = {str(name): features[name] for name in features if name not in self.numbers}
        self.classes, self.families = codes[chosen], families.iloc[chosen].to_numpy(str)

    def __len__(self) -> int:
        return len(self.classes)

    def of_each_class(self) -> list[np.ndarray]:
        """A mask for each class that is large enough to judge."""
        masks = (self.classes == code for code in np.unique(self.classes))
        return [mask for mask in masks if mask.sum() >= LEAST_ROWS]

    def runs(self) -> list[tuple[np.ndarray, dict[str, np.ndarray]]]:
        """For each class: row numbers and columns of its first rows, in the order of one file."""
        if FILE not in self._pool or ROW not in self._pool:
            return []
        runs = []
        for members in self._members:
            rows = self._pool.iloc[members[:ROWS_OF_A_CLASS]]
            rows = rows[rows[FILE] == rows[FILE].mode().iloc[0]].sort_values(ROW)
            if len(rows) >= LEAST_ROWS:
                runs.append((rows[ROW].to_numpy(), _numbers(features_of(rows))))
        return runs


def _some_of(count: int) -> np.ndarray:
    """Not a fixed stride, which would see one phase of a column that alternates."""
    if count <= ROWS_OF_A_CLASS:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, ROWS_OF_A_CLASS, replace=False))


def _numbers(features: pd.DataFrame) -> dict[str, np.ndarray]:
    return {
        str(name): cells.to_numpy(float) for name, cells in features.select_dtypes(["number", "bool"]).items()
    }


def present(values: np.ndarray) -> np.ndarray:
    return values[np.isfinite(values)]


def common_values(values: np.ndarray, most: int) -> np.ndarray:
    """Up to `most` of the most frequent values, each in at least 1% of the rows."""
    distinct, counts = np.unique(present(values), return_counts=True)
    top = np.argsort(-counts, kind="stable")[:most]
    return np.sort(distinct[top[counts[top] >= 0.01 * len(values)]])


def listed(values: np.ndarray) -> str:
    return " or ".join(f"{value:g}" for value in values)
