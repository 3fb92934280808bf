"""How far each feature's distribution moves between two sets of rows."""

import numpy as np
import pandas as pd
lazy from scipy.special import kolmogorov


def distances(first: np.ndarray, second: np.ndarray) -> tuple[float, float]:
    """The KS statistic and the Wasserstein distance, from one pass over both distribution functions."""
    first, second = np.sort(first), np.sort(second)
    values = np.union1d(first, second)
    # In whole numbers, so that a statistic exactly at the threshold is not tipped by rounding.
    below_first, below_second = first.searchsorted(values, "right"), second.searchsorted(values, "right")
    gaps = np.abs(below_first * len(second) - below_second * len(first)) / (len(first) * len(second))
    return float(gaps.max()), float(np.sum(gaps[:-1] * np.diff(values)))


def drift_table(source: pd.DataFrame, target: pd.DataFrame) -> pd.DataFrame:
    """`feature, ks, wasserstein` for each column, the most stable first. Pass benign rows only."""
    rows = [(name, *distances(source[name].to_numpy(), target[name].to_numpy())) for name in source.columns]
    table = pd.DataFrame(rows, columns=["feature", "ks", "wasserstein"])
    return table.sort_values("ks", kind="stable", ignore_index=True)


def ks_pvalues(statistics: np.ndarray, first_count: int, second_count: int) -> np.ndarray:
    """Two-sided, from Kolmogorov's limiting distribution. Ties make it conservative."""
    return kolmogorov(statistics * np.sqrt(first_count * second_count / (first_count + second_count)))


def stable_features(drift: pd.DataFrame, threshold: float) -> list[str]:
    return drift.loc[drift["ks"] < threshold, "feature"].tolist()
