"""Train XGBoost on traffic rows without the work that cannot change a tree.

Stable features leave a few hundred distinct rows in 100,000, and a quarter of all features hardly vary.
Everything runs on one thread, so that a model never depends on the number of cores: run fits side by side.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import xgboost
from scipy.special import expit

from dea_ids.models.tree_walk import MOST_NODES, Trees
from dea_ids.seeds import random_stream

BINS = 256
"""XGBoost's default."""
SKETCH_ROWS = 8 * BINS
"""The size of XGBoost's own summary of a column."""
LEAST_LEAF_WEIGHT = 4
"""A leaf needs a hessian of 1, and a row's is at most a quarter of its weight."""
MERGE_BELOW = 0.8
"""The share of distinct rows below which merging the copies pays."""
MANY_ROWS = 10_000
"""Above this, it pays to leave out idle columns, to put like rows together, and to score with NumPy."""


def train(X: np.ndarray, positive: np.ndarray, rounds: int, parameters: dict[str, Any]) -> xgboost.Booster:
    """Both classes weigh the same in total. `X` is float32, and `positive` boolean."""
    positive_weight = (len(X) - positive.sum()) / positive.sum()
    share, seed = parameters["subsample"], parameters["random_state"]
    parameters = parameters | {
        "objective": "binary:logistic",
        "scale_pos_weight": positive_weight,
        "base_score": 0.5,
        "nthread": 1,
        # Rows are subsampled through their weights, since XGBoost's own draws take a quarter of a fit.
        "subsample": 1,
    }
    medians, sketch = map(np.array, zip(*map(_median_and_quantiles, X.T), strict=True))
    if _has_many_copies(X):
        rows, kind = distinct_rows(np.column_stack([X, positive]))
        copies = np.bincount(kind)
    else:
        rows = _like_with_like(X, medians, positive) if len(X) > MANY_ROWS else np.arange(len(X))
        copies = np.ones(len(X), int)
    weights = _subsampled(copies, share, seed)
    if len(rows) <= MANY_ROWS:
        return _boost(_binned(X[rows], positive[rows], sketch), parameters, islice(weights, rounds))
    columns = _splittable(X, medians, positive, positive_weight)
    binned = _binned(X.T[columns].take(rows, axis=1).T, positive[rows], sketch[columns])
    return _widened(_boost(binned, parameters, islice(weights, rounds)), columns, X.shape[1])


def predict(booster: xgboost.Booster, X: np.ndarray, depth: int) -> np.ndarray:
    """The probability of the positive class."""
    if _has_many_copies(X):
        kept, kind = distinct_rows(X)
        return expit(_margins(booster, X[kept], depth))[kind]
    return expit(_margins(booster, X, depth))


def _margins(booster: xgboost.Booster, X: np.ndarray, depth: int) -> np.ndarray:
    """Both ways add the same leaves in the same order."""
    if len(X) > MANY_ROWS and 2 ** (depth + 1) <= MOST_NODES:
        return Trees.parse(booster.save_raw("json")).margins(X.T)[0]
    return booster.inplace_predict(X, predict_type="margin")


def _has_many_copies(X: np.ndarray) -> bool:
    """Judged by one weighted sum of each row, which costs far less than comparing the rows."""
    sums = np.sort(np.einsum("ij,j->i", X, np.sqrt(np.arange(X.shape[1]) + np.pi)))
    return int(np.count_nonzero(np.diff(sums))) < MERGE_BELOW * (len(X) - 1)


def distinct_rows(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`kept` and `kind`, such that `X[kept][kind]` is `X`. Arrow hashes where NumPy would sort."""
    as_bytes = pa.binary(X.shape[1] * X.itemsize)
    rows = pa.Array.from_buffers(as_bytes, len(X), [None, pa.py_buffer(np.ascontiguousarray(X))])
    encoded = rows.dictionary_encode()
    kind, kept = encoded.indices.to_numpy(), np.empty(len(encoded.dictionary), int)
    kept[kind] = np.arange(len(X))
    return kept, kind


def _subsampled(copies: np.ndarray, share: float, seed: int) -> Iterator[np.ndarray]:
    """For each round, how many copies of each distinct row are kept, each by chance as in XGBoost."""
    random, starts, total = random_stream(seed, "subsample"), copies.cumsum() - copies, copies.sum()
    while True:
        lots = random.bit_generator.random_raw(total // 4 + 1).view(np.uint16)[:total]
        kept = lots < round(share * 2**16)
        yield (kept if total == len(copies) else np.add.reduceat(kept, starts, dtype=np.int32)).astype(
            np.float32
        )


def _like_with_like(X: np.ndarray, medians: np.ndarray, positive: np.ndarray) -> np.ndarray:
    """An order in which the rows of a node mostly lie together in memory."""
    halves = np.packbits(medians < X, axis=1)
    return np.lexsort([*halves.T[::-1], positive])


def _splittable(X: np.ndarray, medians: np.ndarray, positive: np.ndarray, weight: float) -> np.ndarray:
    """One side of any split lacks the median, so the rows with other values must be able to fill a leaf."""
    heavy_enough = []
    for column, median in zip(X.T, medians, strict=True):
        other = column != median
        positives = np.count_nonzero(other & positive)
        heavy_enough.append(np.count_nonzero(other) - positives + positives * weight >= LEAST_LEAF_WEIGHT)
    return np.flatnonzero(heavy_enough) if any(heavy_enough) else np.arange(X.shape[1])


def _median_and_quantiles(column: np.ndarray) -> tuple[float, np.ndarray]:
    """Where each value can have a bin of its own, the quantiles are just the values, repeated."""
    ordered, size = np.sort(column), min(SKETCH_ROWS, len(column))
    median, is_new = ordered[len(column) // 2], np.append(True, ordered[1:] != ordered[:-1])
    if np.count_nonzero(is_new) <= BINS:
        return median, np.resize(ordered[is_new], size)
    return median, ordered[np.linspace(0, len(column) - 1, size).round().astype(int)]


def _binned(X: np.ndarray, positive: np.ndarray, sketch: np.ndarray) -> xgboost.DMatrix:
    """XGBoost takes its bins from each column's quantiles in `sketch`, sooner than from every row."""
    bins = xgboost.QuantileDMatrix(sketch.T, nthread=1)
    # It reads a frame nearly twice as fast as an array, but the model must not keep the frame's names.
    binned = xgboost.QuantileDMatrix(pd.DataFrame(X, copy=False), positive, ref=bins, nthread=1)
    binned.feature_names = binned.feature_types = None
    return binned


def _boost(
    rows: xgboost.DMatrix, parameters: dict[str, Any], weights_by_round: Iterator[np.ndarray]
) -> xgboost.Booster:
    booster = xgboost.Booster(parameters, [rows])
    for number, weights in enumerate(weights_by_round):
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
