"""Intervals for rates over windows that come in bursts: resample blocks of consecutive windows."""

import math

import numpy as np

from dea_ids.evaluation.metrics import wilson_interval

RESAMPLES = 1000
MOST_BLOCKS, LEAST_BLOCKS = 400, 10
LEVELS = (0.025, 0.975)


def resampled_rates(
    alerts: np.ndarray, weights: np.ndarray, block: int, random: np.random.Generator
) -> np.ndarray:
    """The weighted mean of `alerts`, which are in order, in each resample."""
    size = max(min(block, len(alerts) // LEAST_BLOCKS), math.ceil(len(alerts) / MOST_BLOCKS))
    starts = np.arange(0, len(alerts), size)
    hits, totals = np.add.reduceat(alerts * weights, starts), np.add.reduceat(weights, starts)
    drawn = random.integers(len(starts), size=(RESAMPLES, len(starts)))
    return hits[drawn].sum(axis=1) / totals[drawn].sum(axis=1)


def rate_interval(alerts: np.ndarray, block: int, random: np.random.Generator) -> tuple[float, float]:
    """95%, and never narrower than Wilson's: resamples of few alerts, or none, show too little spread."""
    if not len(alerts):
        return math.nan, math.nan
    low, high = np.quantile(resampled_rates(alerts, np.ones(len(alerts)), block, random), LEVELS)
    least, most = wilson_interval(float(alerts.sum()), len(alerts))
    return min(float(low), least), max(float(high), most)
