"""The trees that tell attacks from benign traffic, and those that name the family."""

from dataclasses import dataclass, replace

import numpy as np

from dea_ids.config.detector import Detector as Settings
from dea_ids.data.columns import BENIGN
from dea_ids.detector.features import Ratios, with_ratios
from dea_ids.detector.forest import Forest
from dea_ids.detector.random_trees import fit_random_trees
from dea_ids.seeds import random_stream

BOOSTING = {
    "objective": "binary:logistic",
    "eta": 0.2,
    "min_child_weight": 0.3,
    # A few deep branches set a quiet attack apart, and cost no more to score than a shallow, full tree.
    "grow_policy": "lossguide",
    "max_depth": 7,
}
NAMER_ROUNDS = 5
SOURCE_WEIGHT = 0.3
VARIANTS, VARIANT_WEIGHT, VARIANT_SPREAD = 3000, 0.3, 0.3
"""Altered attack windows: how many, their weight beside the real ones, and the spread of a log factor."""


@dataclass(frozen=True)
class Rows:
    matrix: np.ndarray
    family: np.ndarray
    label: np.ndarray
    amounts: np.ndarray
    """Which rows of `matrix` are amounts, as against the numbers of categories."""

    def __getitem__(self, chosen: np.ndarray) -> Rows:
        return Rows(self.matrix[:, chosen], self.family[chosen], self.label[chosen], self.amounts)

    def with_ratios(self, ratios: Ratios) -> Rows:
        amounts = np.pad(self.amounts, (0, len(ratios)), constant_values=True)
        return replace(self, matrix=with_ratios(self.matrix, ratios), amounts=amounts)

    @property
    def attack(self) -> np.ndarray:
        return self.family != BENIGN


def family_weights(family: np.ndarray) -> np.ndarray:
    """Every attack family weighs the same, and benign traffic as much as all of them."""
    names, places, counts = np.unique(family, return_inverse=True, return_counts=True)
    totals = np.where(names == BENIGN, max(1, len(names) - 1), 1.0)
    return (totals / counts)[places] * len(family) / totals.sum()


def fit_attack_trees(rows: Rows, sources: list[Rows | None], settings: Settings, seed: int) -> list[Forest]:
    """A forest for each of `sources`. They share what the target alone gives."""
    weights = family_weights(rows.family)
    parts = [(rows.matrix, rows.attack, weights)]
    if rows.attack.any():
        parts.append(attack_variants(rows, weights, random_stream(seed, "detector", "variants")))
    random_trees = fit_random_trees(*parts[0], settings.random_trees, seed)

    def forest(source: Rows | None) -> Forest:
        offered = []
        if source:
            share = SOURCE_WEIGHT * len(weights) / len(source.family)
            offered.append((source.matrix, source.attack, share * family_weights(source.family)))
        matrix, attack, weight = map(np.hstack, zip(*parts, *offered, strict=True))
        options = BOOSTING | {"max_leaves": settings.tree_leaves, "seed": seed}
        return Forest.fit(matrix, attack, weight, settings.trees, **options).joined_by(random_trees)

    return [forest(source) for source in sources]


def attack_variants(
    rows: Rows, weights: np.ndarray, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Attack windows with each amount a little larger or smaller, as another run of the attack would give."""
    of_attacks = weights * rows.attack
    drawn = rows.matrix[:, random.choice(len(weights), VARIANTS, p=of_attacks / of_attacks.sum())]
    factors = random.lognormal(0, VARIANT_SPREAD * rows.amounts[:, None], drawn.shape).astype(np.float32)
    varied = (drawn * factors).clip(rows.matrix.min(axis=1)[:, None], rows.matrix.max(axis=1)[:, None])
    return varied, np.ones(VARIANTS, bool), np.full(VARIANTS, VARIANT_WEIGHT * of_attacks.sum() / VARIANTS)


def fit_namer(attacks: Rows, seed: int) -> tuple[tuple[str, ...], Forest | None]:
    names, places = np.unique(attacks.family, return_inverse=True)
    if len(names) == 1:
        return (str(names[0]),), None
    options = {
        "objective": "multi:softprob",
        "num_class": len(names),
        "max_depth": 4,
        "eta": 0.6,
        "colsample_bytree": 1,
    }
    weights = family_weights(attacks.family)
    return tuple(map(str, names)), Forest.fit(
        attacks.matrix, places, weights, NAMER_ROUNDS, seed=seed, **options
    )
