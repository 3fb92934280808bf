"""Bin each feature once, so that the many scores of a search need no more sorting."""

import numpy as np


def quantile_bins(X: np.ndarray, bins: int) -> np.ndarray:
    """Each cell's bin, counted from 0 in the order of the values, with no bin empty.

    Bins hold about equal shares of the rows. A value that fills a share by itself gets a bin of its own, so
    that the few rows beside it are not lost in it. There are therefore fewer than `2 * bins`.
    """
    binned = np.empty(X.shape, np.uint16, order="F")
    for index, column in enumerate(X.T):
        _, value_of, counts = np.unique(column, return_inverse=True, return_counts=True)
        share = (counts.cumsum() - counts) * bins // len(column)
        alone = (counts * bins >= len(column)) | (len(counts) <= bins)
        opens_bin = (np.diff(share) > 0) | alone[1:] | alone[:-1]
        binned[:, index] = np.concatenate([[0], opens_bin.cumsum()])[value_of]
    return binned
