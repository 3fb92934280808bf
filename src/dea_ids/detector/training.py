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
from dea_ids.detector.attack_trees import Rows, fit_attack_trees, fit_namer
from dea_ids.detector.calibration import Calibration, calibrate_windows
from dea_ids.detector.features import (
    UNSETTLED,
    Feature,
    encode,
    learn_features,
    ratios_among,
)
from dea_ids.detector.model import Model, Scale, Supervised, combine
from dea_ids.detector.novelty import COARSE, FINE, Novelty
from dea_ids.errors import InputError
from dea_ids.seeds import random_stream

LEAST_BENIGN, MANY_BENIGN = 10, 10_000
BLOCK_PACKETS, BLOCK_FLOWS, LEAST_BLOCK = 1000, 50, 10
LEAST_BLOCKS_A_FOLD = 3
BLOCKS_WITHOUT_ATTACKS = {COARSE: 2, FINE: 8}
"""Benign traffic alone holds out longer blocks: the rest of a burst would make a kind of its own."""
NOVELTY_SHARE = 0.15
"""Where there are labelled attacks, the benign model still gets this share of the false alarms."""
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

    def calibrated(self, budget: float, settings: Settings, plan: WindowPlan) -> Calibration:
        block = block_for(plan, settings)
        return calibrate_windows(
            *self.benign, budget, settings.confidence, block, self.model.knows_attacks, plan.merges
        )


def block_for(plan: WindowPlan, settings: Settings) -> int:
    usual = max(LEAST_BLOCK, BLOCK_PACKETS // plan.packets) if plan.packets else BLOCK_FLOWS
    return settings.block_windows or usual


def train(
    windows: pa.Table,
    columns: Sequence[Column],
    settings: Settings,
    plan: WindowPlan,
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
    rows = Rows(encode(features, windows), family, _texts(windows, LABEL), _amounts(features))
    # The fine model is slower to score, which pays only where it is the whole detector.
    grain = FINE if benign.all() and plan.packets is None else COARSE
    block = block_for(plan, settings) * (BLOCKS_WITHOUT_ATTACKS[grain] if benign.all() else 1)
    folds = deal_blocks(rows.label, block, settings.folds or _usual_folds(int(benign.sum())), seed)
    read = np.array([feature.quantity not in UNSETTLED for feature in features])
    grain = replace(grain, kinds=settings.benign_kinds or grain.kinds)
    random = random_stream(seed, "detector", "kinds")

    def fit_novelty(chosen: np.ndarray) -> Novelty:
        return Novelty.fit(rows.matrix[:, benign & chosen], read, grain, random)

    unusual = np.empty(len(windows))
    for fold in np.unique(folds):
        unusual[folds == fold] = fit_novelty(folds != fold).scores(rows.matrix.compress(folds == fold, 1))
    scale = Scale.fit(unusual[benign], 1 if benign.all() else NOVELTY_SHARE)
    model = Model(fit_novelty(benign), scale)
    if benign.all():
        use = SourceUse(False, "the target has no labelled attacks to validate it on" if source else "")
        return Trained(features, model, windows, combine(scale(unusual)[None]), use)

    ratios = ratios_among(features)
    own = rows.with_ratios(ratios)
    sources = [None, *([_source_rows(features, source).with_ratios(ratios)] if source else [])]
    margins = _cross_fit(own, sources, folds, settings, seed)
    use = _judge_source(margins[1], margins[0], family, budget) if source else SourceUse(False, "")
    margins = margins[int(use.used)]
    supervised = Supervised(
        fit_attack_trees(own, [sources[use.used]], settings, seed)[0],
        ratios,
        Scale.fit(margins[benign]),
        *(fit_namer(rows[~benign], seed) if name_families else ((), None)),
    )
    scores = combine(np.array([scale(unusual), supervised.scale(margins)]))
    return Trained(features, replace(model, supervised=supervised), windows, scores, use)


def _texts(windows: pa.Table, name: str) -> np.ndarray:
    encoded = windows[name].combine_chunks().dictionary_encode()
    return np.array(encoded.dictionary.to_pylist(), str)[encoded.indices.to_numpy()]


def _amounts(features: Sequence[Feature]) -> np.ndarray:
    return np.array([feature.categories is None for feature in features])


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


def _cross_fit(
    rows: Rows, sources: list[Rows | None], folds: np.ndarray, settings: Settings, seed: int
) -> np.ndarray:
    """A row of margins for each of `sources`."""
    margins = np.empty((len(sources), len(folds)))
    for fold in np.unique(folds):
        held_out = rows.matrix.compress(folds == fold, 1)
        forests = fit_attack_trees(rows[folds != fold], sources, settings, seed)
        margins[:, folds == fold] = [forest.margins(held_out)[0] for forest in forests]
    return margins


def _source_rows(features: Sequence[Feature], source: pa.Table) -> Rows:
    """What only the target has is missing in these rows, which XGBoost takes as such."""
    present = {None, *source.column_names}
    shared = np.array([{feature.name, feature.per} <= present for feature in features])
    matrix = np.full((len(features), len(source)), np.nan, np.float32)
    matrix[shared] = encode(list(compress(features, shared)), source)
    return Rows(matrix, _texts(source, FAMILY), _texts(source, LABEL), _amounts(features))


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
