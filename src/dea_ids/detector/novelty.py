"""A model of benign traffic alone: how far a window lies from its nearest benign neighbours.

A few landmarks stand in for all the windows. Each is a small neighbourhood, so one odd benign window does not
make its surroundings normal, and they are spread by distance, so a rare kind of traffic gets its own.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from threadpoolctl import ThreadpoolController

LEAST_SPREAD = 0.025
"""A column that never varied in benign traffic counts a step of this size as one standard deviation."""
RIDGE = 0.05
NEIGHBOURS = 5
MOST_ROWS = 10_000
CHUNK_WINDOWS = 2048
THREAD_POOLS = ThreadpoolController()


@dataclass(frozen=True)
class Novelty:
    logged: np.ndarray
    """Which features are taken by their logarithm: all but the shares."""
    mean: np.ndarray
    whitener: np.ndarray
    """Turns an offset into standard deviations of benign traffic, with its correlations taken out."""
    landmarks: np.ndarray
    spreads: np.ndarray
    """The mean squared distance of each landmark's windows from it."""

    @classmethod
    def fit(cls, benign: np.ndarray, read: np.ndarray, count: int, random: np.random.Generator) -> Self:
        """`read` marks the features that count."""
        logged = (np.abs(benign) > 1).any(axis=1)
        values = _compress(benign[:, :: -(-benign.shape[1] // MOST_ROWS)], logged)
        mean, spread = values.mean(axis=1), values[read].std(axis=1) + LEAST_SPREAD
        scaled = (values - mean[:, None])[read] / spread[:, None]
        covariance = scaled @ scaled.T / scaled.shape[1] + RIDGE * np.eye(len(scaled))
        whitener = np.zeros((len(scaled), len(read)))
        whitener[:, read] = np.linalg.inv(np.linalg.cholesky(covariance)) / spread
        groups = _neighbourhoods((whitener @ (values - mean[:, None])).T, count, random)
        return cls(logged, mean, whitener, groups.mean(axis=1), groups.var(axis=1).sum(axis=1))

    def scores(self, matrix: np.ndarray) -> np.ndarray:
        distances = np.empty(matrix.shape[1])
        # The products are small, and BLAS threads that spin between them take cores from the reader.
        with THREAD_POOLS.limit(limits=1, user_api="blas"):
            for start in range(0, len(distances), CHUNK_WINDOWS):
                points = self.whiten(matrix[:, start : start + CHUNK_WINDOWS])
                nearest = self._offsets(points).min(axis=0)
                distances[start : start + CHUNK_WINDOWS] = nearest + np.einsum("ij,ij->j", points, points)
        return np.log1p(distances.clip(0))

    def shares(self, matrix: np.ndarray) -> np.ndarray:
        """Each feature's Shapley share of the squared distance to the nearest landmark, a row a window."""
        points = self.whiten(matrix)
        gaps = points - self.landmarks[self._offsets(points).argmin(axis=0)].T
        parts = (np.linalg.pinv(self.whitener) @ gaps) * (self.whitener.T @ gaps)
        return (parts / np.maximum(parts.sum(axis=0), 1e-12)).T

    def whiten(self, matrix: np.ndarray) -> np.ndarray:
        return self.whitener @ (_compress(matrix, self.logged) - self.mean[:, None])

    def _offsets(self, points: np.ndarray) -> np.ndarray:
        """The mean squared distance to each landmark's windows, less the point's own squared length."""
        offsets = (-2 * self.landmarks) @ points
        offsets += ((self.landmarks**2).sum(axis=1) + self.spreads)[:, None]
        return offsets


def _compress(matrix: np.ndarray, logged: np.ndarray) -> np.ndarray:
    values = matrix.astype(np.float64)
    values[logged] = np.copysign(np.log1p(np.abs(matrix[logged])), matrix[logged])
    return values


def _neighbourhoods(points: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """The nearest points around each of `count` seeds, which are drawn as k-means++ draws its own."""
    lengths, uncovered = (points**2).sum(axis=1), np.full(len(points), np.inf)
    size, seed, groups = min(NEIGHBOURS, len(points)), int(lengths.argmin()), []
    for _ in range(count):
        distances = (lengths - points @ (2 * points[seed]) + lengths[seed]).clip(0)
        groups.append(points[np.argpartition(distances, size - 1)[:size]])
        uncovered = np.minimum(uncovered, distances)
        if uncovered.sum() < 1e-6:
            break
        running = np.cumsum(uncovered)
        seed = int(np.searchsorted(running, random.random() * running[-1]))
    return np.array(groups)
