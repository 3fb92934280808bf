"""Mutual information, in nats, from tables of counts."""

import numpy as np
from scipy.special import xlogy
from scipy.stats import random_table

from dea_ids.features.binning import quantile_bins

MOST_BINS, LEAST_BINS, ROWS_IN_A_BIN = 256, 4, 30


def information_bins(X: np.ndarray, most: int = MOST_BINS) -> np.ndarray:
    return quantile_bins(X, min(most, max(LEAST_BINS, len(X) // ROWS_IN_A_BIN)))


def count_table(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """How often each pair of codes occurs."""
    height, width = int(first.max()) + 1, int(second.max()) + 1
    return np.bincount(first.astype(np.intp) * width + second, minlength=height * width).reshape(
        height, width
    )


def information(tables: np.ndarray) -> np.ndarray:
    """Between the rows and the columns of each table, which are the last two axes."""
    total = tables.sum(axis=(-2, -1))
    cells, rows, columns = _n_log_n(tables), _n_log_n(tables.sum(axis=-1)), _n_log_n(tables.sum(axis=-2))
    return (cells.sum(axis=(-2, -1)) - rows.sum(axis=-1) - columns.sum(axis=-1) + _n_log_n(total)) / total


def one_against_rest(tables: np.ndarray) -> np.ndarray:
    """As `information`, for each column of the tables against the others merged: that is the last axis."""
    merged = np.stack([tables, tables.sum(axis=-1, keepdims=True) - tables], axis=-1)
    return information(np.moveaxis(merged, -2, -3))


def permuted_tables(table: np.ndarray, permutations: int, random: np.random.Generator) -> np.ndarray:
    """The tables that shuffling the labels would give.

    A shuffle keeps both margins and nothing else, so the tables are drawn directly, without the rows.
    """
    if min(table.shape) == 1:
        return np.repeat(table[None], permutations, axis=0)
    return random_table(table.sum(axis=1), table.sum(axis=0)).rvs(permutations, random_state=random)


def _n_log_n(counts: np.ndarray) -> np.ndarray:
    return xlogy(counts, counts)
