"""Train XGBoost on traffic rows without the work that cannot change a tree.

Stable features leave a few hundred distinct rows in 100,000, and a quarter of all features hardly vary.
Everything runs on one thread, so that a model never depends on the number of cores: run fits side by side.
"""

import re
from collections.abc import Iterator
from itertools import repeat
from typing import Any

import numpy as np
import pyarrow as pa
import xgboost

from dea_ids.seeds import random_stream

BINS = 256
"""XGBoost's default."""
SKETCH_ROWS = 8 * BINS
"""The size of XGBoost's own summary of a column."""
LEAST_LEAF_WEIGHT = 4
"""A leaf needs a hessian of 1, and a row's is at most a quarter of its weight."""
PROBE_ROWS = 4000


def train(X: np.ndarray, positive: np.ndarray, rounds: int, parameters: dict[str, Any]) -> xgboost.Booster:
    """Both classes weigh the same in total. `X` is float32, and `positive` boolean."""
    positive_weight = (len(X) - positive.sum()) / positive.sum()
    parameters = parameters | {
        "objective": "binary:logistic",
        "scale_pos_weight": positive_weight,
        "base_score": 0.5,
        "nthread": 1,
    }
    ordered = np.sort(X.T)
    if mostly_repeats(X):
        kept, kind = distinct_rows(np.column_stack([X, positive]))
        counts, random = np.bincount(kind), random_stream(parameters["random_state"], "subsample")
        # Keeping each copy of a row by chance is keeping a binomial number of its copies.
        weights = (random.binomial(counts, parameters["subsample"]) for _ in range(rounds))
        return _boost(_binned(X[kept], positive[kept], ordered), parameters | {"subsample": 1}, weights)
    columns = _splittable(X, ordered[:, len(X) // 2], positive, positive_weight)
    booster = _boost(_binned(X[:, columns], positive, ordered[columns]), parameters, repeat(None, rounds))
    return _widened(booster, columns, X.shape[1])


def predict(booster: xgboost.Booster, X: np.ndarray) -> np.ndarray:
    if not mostly_repeats(X):
        return booster.inplace_predict(np.ascontiguousarray(X))
    kept, kind = distinct_rows(X)
    return booster.inplace_predict(X[kept])[kind]


def mostly_repeats(X: np.ndarray) -> bool:
    probe = X[:: max(1, len(X) // PROBE_ROWS)]
    return len(distinct_rows(probe)[0]) < len(probe) / 2


def distinct_rows(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`kept` and `kind`, such that `X[kept][kind]` is `X`. Arrow hashes where NumPy would sort."""
    as_bytes = pa.binary(X.shape[1] * X.itemsize)
    rows = pa.Array.from_buffers(as_bytes, len(X), [None, pa.py_buffer(np.ascontiguousarray(X))])
    encoded = rows.dictionary_encode()
    kind, kept = encoded.indices.to_numpy(), np.empty(len(encoded.dictionary), int)
    kept[kind] = np.arange(len(X))
    return kept, kind


def _splittable(X: np.ndarray, medians: np.ndarray, positive: np.ndarray, weight: float) -> np.ndarray:
    """One side of any split lacks the median, so the rows with other values must be able to fill a leaf."""
    heavy_enough = []
    for column, median in zip(X.T, medians, strict=True):
        other = column != median
        positives = np.count_nonzero(other & positive)
        heavy_enough.append(np.count_nonzero(other) - positives + positives * weight >= LEAST_LEAF_WEIGHT)
    return np.flatnonzero(heavy_enough) if any(heavy_enough) else np.arange(X.shape[1])


def _binned(X: np.ndarray, positive: np.ndarray, ordered: np.ndarray) -> xgboost.DMatrix:
    """XGBoost takes its bins from the quantiles of the `ordered` columns, sooner than from every row."""
    ranks = np.linspace(0, ordered.shape[1] - 1, min(SKETCH_ROWS, ordered.shape[1])).round().astype(int)
    sketch = ordered[:, ranks]
    for quantiles, column in zip(sketch, ordered, strict=True):
        is_new = np.append(True, column[1:] != column[:-1])
        if np.count_nonzero(is_new) <= BINS:
            quantiles[:] = np.resize(column[is_new], len(ranks))
    return xgboost.QuantileDMatrix(X, positive, ref=xgboost.QuantileDMatrix(sketch.T, nthread=1), nthread=1)


def _boost(
    rows: xgboost.DMatrix, parameters: dict[str, Any], weights_by_round: Iterator[np.ndarray | None]
) -> xgboost.Booster:
    booster = xgboost.Booster(parameters, [rows])
    for number, weights in enumerate(weights_by_round):
        if weights is not None:
            rows.set_weight(weights)
        booster.update(rows, number)
    return booster.reset()


def _widened(booster: xgboost.Booster, columns: np.ndarray, width: int) -> xgboost.Booster:
    """The booster of `columns`, as a booster of all `width` columns."""
    positions = {b"%d" % number: b"%d" % column for number, column in enumerate(columns)}

    def renumber(match: re.Match[bytes]) -> bytes:
        return b",".join(positions[number] for number in match[0].split(b","))

    model = re.sub(rb'(?<="split_indices":\[)[\d,]+', renumber, bytes(booster.save_raw("json")))
    model = re.sub(rb'(?<="num_feature":")\d+', b"%d" % width, model)
    return xgboost.Booster({"nthread": 1}, model_file=bytearray(model))
