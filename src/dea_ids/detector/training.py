"""Fit the detector's model, and score every training window with a model that has not seen its block."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dea_ids.config.detector import Detector as Settings
from dea_ids.data.columns import BENIGN, FAMILY, LABEL
from dea_ids.data.descriptions import Column
from dea_ids.data.window_sizes import WindowPlan
from dea_ids.detector.calibration import Calibration, calibrate_windows
from dea_ids.detector.features import (
    UNSETTLED,
    Feature,
    Ratios,
    encode,
    learn_features,
    ratios_among,
    with_ratios,
)
from dea_ids.detector.forest import Forest
from dea_ids.detector.model import Model, Scale, Supervised, combine
from dea_ids.detector.novelty import Novelty
from dea_ids.errors import InputError
from dea_ids.seeds import random_stream

LEAST_BENIGN, MANY_BENIGN = 10, 10_000
LEAST_BLOCKS_A_FOLD = 3
NOVELTY_SHARE = 0.15
"""Where there are labelled attacks, the benign model still gets this share of the false alarms."""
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
LEAST_GAIN, STANDARD_ERRORS = 0.01, 2
"""The source must raise the validation recall by both to be used."""


@dataclass(frozen=True)
class SourceUse:
    used: bool
    reason: str


@dataclass(frozen=True)
class Trained:
    features: tuple[Feature, ...]
    model: Model
    windows: pa.Table
    scores: np.ndarray
    """Of the training windows, each from a model that has not seen it."""
    source: SourceUse

    @property
    def benign(self) -> tuple[pa.Table, np.ndarray]:
        """The benign training windows, and their scores."""
        chosen = pc.equal(self.windows[FAMILY], BENIGN).to_numpy()
        return self.windows.filter(chosen), self.scores[chosen]

    def calibrated(self, budget: float, confidence: float, block: int, plan: WindowPlan) -> Calibration:
        return calibrate_windows(
            *self.benign, budget, confidence, block, self.model.knows_attacks, plan.merges
        )


@dataclass(frozen=True)
class _Rows:
    matrix: np.ndarray
    family: np.ndarray
    label: np.ndarray

    def __getitem__(self, chosen: np.ndarray) -> "_Rows":
        return _Rows(self.matrix[:, chosen], self.family[chosen], self.label[chosen])

    def with_ratios(self, ratios: Ratios) -> "_Rows":
        return replace(self, matrix=with_ratios(self.matrix, ratios))

    @property
    def attack(self) -> np.ndarray:
        return self.family != BENIGN


def train(
    windows: pa.Table,
    columns: Sequence[Column],
    settings: Settings,
    block: int,
    budget: float,
    seed: int,
    source: pa.Table | None = None,
    name_families: bool = True,
) -> Trained:
    """`windows` are labelled and in order. `source` has windows of that size, under the target's names."""
    family = _texts(windows, FAMILY)
    benign = family == BENIGN
    if benign.sum() < LEAST_BENIGN:
        raise InputError(
            f"The target has {benign.sum()} benign training windows, and a detector needs at least "
            f"{LEAST_BENIGN}. Add benign traffic of the network."
        )
    if not columns:
        raise InputError(
            "Every column of the target is an identifier or a shortcut: nothing is left to learn from."
        )
    features = learn_features(columns, windows, benign)
    rows = _Rows(encode(features, windows), family, _texts(windows, LABEL))
    folds = deal_blocks(rows.label, block, settings.folds or _usual_folds(int(benign.sum())), seed)
    read = np.array([feature.quantity not in UNSETTLED for feature in features])

    random = random_stream(seed, "detector", "landmarks")

    def fit_novelty(chosen: np.ndarray) -> Novelty:
        return Novelty.fit(rows.matrix[:, benign & chosen], read, settings.landmarks, random)

    unusual = np.empty(len(windows))
    for fold in np.unique(folds):
        unusual[folds == fold] = fit_novelty(folds != fold).scores(rows.matrix.compress(folds == fold, 1))
    scale = Scale.fit(unusual[benign], 1 if benign.all() else NOVELTY_SHARE)
    model = Model(fit_novelty(benign), scale)
    if benign.all():
        use = SourceUse(False, "the target has no labelled attacks to validate it on" if source else "")
        return Trained(features, model, windows, combine(scale(unusual)[None]), use)

    ratios = ratios_among(features)
    own, offered = (
        rows.with_ratios(ratios),
        _source_rows(features, source).with_ratios(ratios) if source else None,
    )
    margins, use = _cross_fit(own, None, folds, settings, seed), SourceUse(False, "")
    if offered:
        with_source = _cross_fit(own, offered, folds, settings, seed)
        use = _judge_source(with_source, margins, family, budget)
        margins = with_source if use.used else margins
    supervised = Supervised(
        _fit_trees(own, offered if use.used else None, settings, seed),
        ratios,
        Scale.fit(margins[benign]),
        *(_fit_namer(rows[~benign], seed) if name_families else ((), None)),
    )
    scores = combine(np.array([scale(unusual), supervised.scale(margins)]))
    return Trained(features, replace(model, supervised=supervised), windows, scores, use)


def _texts(windows: pa.Table, name: str) -> np.ndarray:
    encoded = windows[name].combine_chunks().dictionary_encode()
    return np.array(encoded.dictionary.to_pylist(), str)[encoded.indices.to_numpy()]


def _usual_folds(benign_windows: int) -> int:
    """Among few benign windows, a fold that takes two bursts of a rare kind away sets the threshold alone."""
    return 5 if benign_windows >= MANY_BENIGN else 10


def deal_blocks(labels: np.ndarray, block: int, count: int, seed: int) -> np.ndarray:
    """Each class is cut into blocks of consecutive windows, which go to the folds in turn."""
    random, folds = random_stream(seed, "detector", "folds"), np.empty(len(labels), np.int64)
    for label in np.unique(labels):
        members = np.flatnonzero(labels == label)
        size = np.clip(len(members) // (LEAST_BLOCKS_A_FOLD * count), 1, block)
        folds[members] = (np.arange(len(members)) + random.integers(size * count)) // size % count
    return folds


def family_weights(family: np.ndarray) -> np.ndarray:
    """Every attack family weighs the same, and benign traffic as much as all of them."""
    names, places, counts = np.unique(family, return_inverse=True, return_counts=True)
    totals = np.where(names == BENIGN, max(1, len(names) - 1), 1.0)
    return (totals / counts)[places] * len(family) / totals.sum()


def _fit_trees(rows: _Rows, source: _Rows | None, settings: Settings, seed: int) -> Forest:
    matrix, attack, weights = rows.matrix, rows.attack, family_weights(rows.family)
    if source:
        of_source = family_weights(source.family) * SOURCE_WEIGHT * len(attack) / len(source.family)
        matrix = np.hstack([matrix, source.matrix])
        attack, weights = np.hstack([attack, source.attack]), np.hstack([weights, of_source])
    return Forest.fit(
        matrix, attack, weights, settings.trees, max_leaves=settings.tree_leaves, seed=seed, **BOOSTING
    )


def _cross_fit(
    rows: _Rows, source: _Rows | None, folds: np.ndarray, settings: Settings, seed: int
) -> np.ndarray:
    margins = np.empty(len(folds))
    for fold in np.unique(folds):
        forest = _fit_trees(rows[folds != fold], source, settings, seed)
        margins[folds == fold] = forest.margins(rows.matrix.compress(folds == fold, 1))[0]
    return margins


def _fit_namer(attacks: _Rows, seed: int) -> tuple[tuple[str, ...], Forest | None]:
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


def _source_rows(features: Sequence[Feature], source: pa.Table) -> _Rows:
    """What only the target has is missing in these rows, which XGBoost takes as such."""
    present = {None, *source.column_names}
    shared = np.array([{feature.name, feature.per} <= present for feature in features])
    matrix = np.full((len(features), len(source)), np.nan, np.float32)
    matrix[shared] = encode(list(compress(features, shared)), source)
    return _Rows(matrix, _texts(source, FAMILY), _texts(source, LABEL))


def _judge_source(
    with_source: np.ndarray, without: np.ndarray, family: np.ndarray, budget: float
) -> SourceUse:
    """Recall is the mean over the families, and over rates around the budget, since one alone is noisy."""
    rates = np.minimum(budget * np.array([0.5, 0.75, 1, 1.5]), 1)
    caught = np.array(
        [
            (scores[:, None] > np.quantile(scores[family == BENIGN], 1 - rates)).mean(axis=1)
            for scores in (with_source, without)
        ]
    )
    by_family = [caught[:, family == name] for name in np.setdiff1d(family, [BENIGN])]
    recall_with, recall_without = np.mean([each.mean(axis=1) for each in by_family], axis=0)
    error = np.sqrt(sum(np.mean((one - other) ** 2) / len(one) for one, other in by_family)) / len(by_family)
    reason = f"recall on validation blocks is {recall_with:.3f} with it and {recall_without:.3f} without"
    return SourceUse(bool(recall_with - recall_without > max(LEAST_GAIN, STANDARD_ERRORS * error)), reason)
