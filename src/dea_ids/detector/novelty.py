"""A model of benign traffic alone: how unlikely a window is under the nearest of a few kinds of it.

Each kind is a Gaussian with its own correlations, since what is usual in a download is not in idle traffic.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from threadpoolctl import ThreadpoolController, threadpool_limits

from dea_ids.detector.likeliest import likeliest

LEAST_SPREAD = 0.06
"""A column that never varied in benign traffic counts a step of this size as one standard deviation."""
KNEE = 1.5
"""Past this many standard deviations a column counts by its logarithm, so no rare flag outweighs all."""
RIDGE = 0.02
ROUNDS = 5
MOST_ROWS = 10_000
MOST_NUMBERS = 1_000_000
"""In the covariances together. A very wide table gets fewer kinds."""
LARGEST_TO_SQUARE = 1e18
CHUNK_WINDOWS = 8192
THREAD_POOLS = ThreadpoolController()


@dataclass(frozen=True)
class Grain:
    """How closely the Gaussians follow the benign traffic."""

    kinds: int
    prior_windows: int
    """A kind also counts this many windows' worth of the covariance of all, so a small one stays wide."""
    steepness: float
    """Multiplies the standardised columns, and so brings the `KNEE` closer."""


COARSE = Grain(kinds=12, prior_windows=30, steepness=1)
FINE = Grain(kinds=96, prior_windows=5, steepness=3)
"""A window averages its packets, but single flows fall into many narrow kinds, with attacks between them."""


@dataclass(frozen=True)
class Standardiser:
    logged: np.ndarray
    """Which features are taken by their logarithm: all but the shares."""
    mean: np.ndarray
    weight: np.ndarray
    """The steepness over the spread in benign traffic; 0 for a feature that is not read."""

    @classmethod
    def fit(cls, benign: np.ndarray, steepness: np.ndarray) -> Self:
        logged = (np.abs(benign) > 1).any(axis=1)
        values = _compress(benign, logged).astype(float)
        return cls(logged, values.mean(axis=1), steepness / (values.std(axis=1) + LEAST_SPREAD))

    def __call__(self, matrix: np.ndarray) -> np.ndarray:
        values = _compress(matrix, self.logged)
        values -= self.mean.astype(np.float32)[:, None]
        values *= (self.weight / KNEE).astype(np.float32)[:, None]
        return np.multiply(_arcsinh(values), KNEE, out=values)


@dataclass(frozen=True)
class Novelty:
    standardise: Standardiser
    centres: np.ndarray
    whiteners: np.ndarray
    """For each kind, turns an offset from its centre into standard deviations without correlations."""
    surcharges: np.ndarray
    """What a rare or wide kind adds to the squared distance, which makes that -2 log of the likelihood."""

    @classmethod
    def fit(cls, benign: np.ndarray, read: np.ndarray, grain: Grain, random: np.random.Generator) -> Self:
        """`read` marks the features that count. Kinds start from k-means; then windows move between them."""
        # Not lazy: its thread pool must be loaded before the limit below is set.
        from sklearn.cluster import KMeans

        standardise = Standardiser.fit(benign, read * grain.steepness)
        points = standardise(benign[:, :: -(-benign.shape[1] // MOST_ROWS)]).astype(float)
        distinct = len({point.tobytes() for point in points.T.round(4) + 0.0})
        kinds = max(1, min(grain.kinds, distinct, MOST_NUMBERS // len(points) ** 2))
        with threadpool_limits(1):
            kind = KMeans(kinds, max_iter=20, random_state=random.integers(2**31)).fit_predict(points.T)
            for _ in range(ROUNDS if kinds > 1 else 0):
                kind = cls._of_kinds(standardise, points, kind, grain.prior_windows)._likeliest(points)
            return cls._of_kinds(standardise, points, kind, grain.prior_windows)

    @classmethod
    def _of_kinds(cls, standardise: Standardiser, points: np.ndarray, kind: np.ndarray, prior: int) -> Self:
        overall = np.atleast_2d(np.cov(points, bias=True))
        centres, factors, sizes = [], [], []
        for members in (points[:, kind == each] for each in np.unique(kind)):
            centres.append(members.mean(axis=1))
            sizes.append(members.shape[1])
            offsets = members - centres[-1][:, None]
            covariance = (offsets @ offsets.T + prior * overall) / (sizes[-1] + prior)
            factors.append(np.linalg.cholesky(covariance + RIDGE * np.eye(len(points))))
        surcharges = 2 * (np.log(np.diagonal(factors, axis1=1, axis2=2)).sum(axis=1) - np.log(sizes))
        return cls(standardise, np.array(centres), np.linalg.inv(factors), surcharges - surcharges.min())

    def scores(self, matrix: np.ndarray) -> np.ndarray:
        costs = np.empty(matrix.shape[1])
        # The products are small, and BLAS threads that spin between them take cores from the reader.
        with THREAD_POOLS.limit(limits=1, user_api="blas"):
            for kind, windows, gaps in self._gaps(matrix):
                whitened = self.whiteners[kind] @ gaps
                costs[windows] = np.einsum("fw,fw->w", whitened, whitened) + self.surcharges[kind]
        return np.log1p(costs)

    def shares(self, matrix: np.ndarray) -> np.ndarray:
        """Each feature's Shapley share of the squared distance to the likeliest kind, a row a window."""
        parts = np.empty(matrix.shape)
        for kind, windows, gaps in self._gaps(matrix):
            parts[:, windows] = gaps * (self.whiteners[kind].T @ (self.whiteners[kind] @ gaps))
        return (parts / np.maximum(parts.sum(axis=0), 1e-12)).T

    def departures(self, matrix: np.ndarray) -> np.ndarray:
        """Each window's standardised offset from the centre of its likeliest kind, a row a window."""
        offsets = np.empty(matrix.shape, np.float32)
        for _, windows, gaps in self._gaps(matrix):
            offsets[:, windows] = gaps
        return offsets.T

    def _gaps(self, matrix: np.ndarray) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
        """A kind, some windows for which it is the likeliest, and their offsets from its centre."""
        for start in range(0, matrix.shape[1], CHUNK_WINDOWS):
            points = self.standardise(matrix[:, start : start + CHUNK_WINDOWS])
            kinds = self._likeliest(points)
            for kind in np.flatnonzero(np.bincount(kinds)).tolist():
                members = np.flatnonzero(kinds == kind)
                yield kind, start + members, points.take(members, axis=1) - self.centres[kind][:, None]

    def _likeliest(self, points: np.ndarray) -> np.ndarray:
        return likeliest(points, self.centres, self.whiteners, self.surcharges)


def _compress(matrix: np.ndarray, logged: np.ndarray) -> np.ndarray:
    values = matrix.astype(np.float32)
    amounts = values[logged]
    values[logged] = np.copysign(np.log(np.abs(amounts) + 1), amounts)
    return values


def _arcsinh(values: np.ndarray) -> np.ndarray:
    """NumPy's own `arcsinh` and `log1p` are several times slower than `log` on processors without AVX-512."""
    size = np.abs(values).clip(0, LARGEST_TO_SQUARE)
    size += np.sqrt(size * size + 1)
    return np.copysign(np.log(size, out=size), values, out=size)
