"""The score of a window: the higher of what the trees and the model of benign traffic make of it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from dea_ids.detector.features import Ratios, with_ratios
from dea_ids.detector.forest import Forest
from dea_ids.detector.novelty import Novelty

UNKNOWN = "unknown"
"""The family of an alert that resembles no labelled attack."""
TAIL = 0.1
DECIMALS = 4
BATCH_WINDOWS = 16_384


@dataclass(frozen=True)
class Scale:
    """Puts raw scores on one scale: about -log10 of the share of benign windows that score higher."""

    slope: float
    offset: float

    @classmethod
    def fit(cls, benign: np.ndarray, share: float = 1) -> Self:
        """An exponential tail through the top tenth. `share` is this score's part of the false alarms."""
        start = float(np.quantile(benign, 1 - TAIL))
        excess = benign[benign >= start] - start
        slope = 1 / (np.log(10) * max(float(excess.mean()), 0.05))
        return cls(float(slope), float(np.log10(share / TAIL) - slope * start))

    def __call__(self, raw: np.ndarray) -> np.ndarray:
        return self.slope * raw.astype(np.float64) + self.offset


@dataclass(frozen=True)
class Supervised:
    """What labelled attacks add."""

    attack: Forest
    ratios: Ratios
    scale: Scale
    families: tuple[str, ...]
    namer: Forest | None
    """Tells the families apart, if there are several."""

    def scores(self, matrix: np.ndarray) -> np.ndarray:
        return self.scale(self.attack.margins(with_ratios(matrix, self.ratios))[0])

    def likely_families(self, matrix: np.ndarray) -> np.ndarray:
        return (
            self.namer.margins(matrix).argmax(axis=0) if self.namer else np.zeros(matrix.shape[1], np.int64)
        )

    def contributions(self, matrix: np.ndarray) -> np.ndarray:
        """SHAP values, with each ratio's credited to its numerator."""
        values = self.scale.slope * self.attack.shap_values(with_ratios(matrix, self.ratios))
        for place, (over, _) in enumerate(self.ratios, len(matrix)):
            values[:, over] += values[:, place]
        return values[:, : len(matrix)]


@dataclass(frozen=True)
class Model:
    novelty: Novelty
    novelty_scale: Scale
    supervised: Supervised | None = None

    def parts(self, matrix: np.ndarray) -> np.ndarray:
        """A row of scaled scores from the benign model, and one from the trees if there are any."""
        unusual = self.novelty_scale(self.novelty.scores(matrix))
        return np.array([unusual, self.supervised.scores(matrix)] if self.supervised else [unusual])

    def scores(self, matrix: np.ndarray) -> np.ndarray:
        batches = np.array_split(matrix, 1 + matrix.shape[1] // BATCH_WINDOWS, axis=1)
        return np.concatenate([combine(self.parts(batch)) for batch in batches])

    @property
    def knows_attacks(self) -> bool:
        return self.supervised is not None

    @property
    def family_names(self) -> tuple[str, ...]:
        return (UNKNOWN, *(self.supervised.families if self.supervised else ()))

    def families(self, matrix: np.ndarray, parts: np.ndarray) -> np.ndarray:
        """Places in `family_names`. Only a window that the trees take for an attack gets a family."""
        places = np.zeros(matrix.shape[1], np.int64)
        if self.supervised and (known := parts[1] > self.supervised.scale.offset).any():
            places[known] = 1 + self.supervised.likely_families(matrix.compress(known, 1))
        return places

    def contributions(self, matrix: np.ndarray) -> np.ndarray:
        """What each feature adds to each window's score, from the part that gave the score."""
        parts = self.parts(matrix)
        added = self.novelty.shares(matrix) * (parts[0] - self.novelty_scale.offset)[:, None]
        if self.supervised and (by_trees := parts[1] > parts[0]).any():
            added[by_trees] = self.supervised.contributions(matrix[:, by_trees])
        return added


def combine(parts: np.ndarray) -> np.ndarray:
    return parts.max(axis=0).round(DECIMALS)
