"""Fit an experiment on the training pools, and store the result."""

import pickle
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from dea_ids.data.pools import features_of, is_attack
from dea_ids.errors import InputError
from dea_ids.features.drift import drift_table, stable_features
from dea_ids.features.selectors import SELECTORS
from dea_ids.models.alignments import ALIGNMENTS
from dea_ids.models.classifiers import CLASSIFIERS
from dea_ids.models.draws import calibration_draw, fewshot_draw, source_draw
from dea_ids.models.experiment import Alignment, Calibration, Experiment
from dea_ids.models.scaling import Scaler

NONE_STABLE = "no feature is stable"


@dataclass(frozen=True)
class TrainingPools:
    source: pd.DataFrame
    target: pd.DataFrame
    drift: pd.DataFrame | None = None
    baseline: Pipeline | None = None
    """The fitted baseline, for the selectors that rank features by it."""


@dataclass(frozen=True)
class Fitted:
    """A model, or the reason why the data cannot support the experiment."""

    pipeline: Pipeline | None = None
    features: tuple[str, ...] = ()
    reason: str = ""
    supervision: dict[str, int] = field(default_factory=dict)
    """What it asked of the target: `shots`, `benign_shots` and `calibration_rows`."""

    def scores(self, rows: pd.DataFrame) -> np.ndarray:
        """The probability of an attack."""
        assert self.pipeline is not None
        return self.pipeline.predict_proba(features_of(rows))[:, 1]


def fit(experiment: Experiment, pools: TrainingPools) -> Fitted:
    """An `InputError` from a draw or a method becomes the reason of a marked result."""
    supervision = {}
    try:
        shots = fewshot_draw(pools.target, experiment.shots, experiment.draw_seed)
        supervision = {
            "shots": len(shots),
            "benign_shots": _count_benign(shots),
            "calibration_rows": _calibration_rows(experiment, pools.target),
        }
        return replace(_fit(experiment, pools, shots), supervision=supervision)
    except InputError as error:
        return Fitted(reason=str(error), supervision=supervision)


def _fit(experiment: Experiment, pools: TrainingPools, shots: pd.DataFrame) -> Fitted:
    source = source_draw(pools.source, experiment.source_share, experiment.draw_seed)
    features = pd.concat([features_of(source), features_of(shots)]) if len(shots) else features_of(source)
    attack = np.concatenate([is_attack(source), is_attack(shots)])
    _need_both_classes(attack, "the training rows" if len(source) else "the drawn target rows")

    steps, offered = [], _offered_to_selectors(experiment, pools)
    seen = slice(None if experiment.matched_threshold is None else len(source))
    for number, method in enumerate(experiment.selectors, 1):
        selector = SELECTORS.build(method, offered).set_output(transform="pandas")
        if not len(selector.fit(features.iloc[seen], attack[seen]).get_feature_names_out()):
            raise InputError(NONE_STABLE if method.name == "stable" else "no feature was selected")
        steps.append(("select" if number == 1 else f"select_{number}", selector))
        features = selector.transform(features)

    scaler = Scaler().fit(features)
    scaled = scaler.transform(features)
    steps.append(("scale", scaler))
    if experiment.alignment:
        aligner = _aligner(experiment.alignment, experiment.draw_seed, pools.target, Pipeline(steps))
        scaled[: len(source)] = aligner.fit_transform(scaled[: len(source)], attack[: len(source)])
    model = CLASSIFIERS.build(experiment.model, {}).fit(scaled, attack)
    return Fitted(Pipeline([*steps, ("classify", model)]), tuple(features.columns))


def _offered_to_selectors(experiment: Experiment, pools: TrainingPools) -> dict[str, Any]:
    drift = pools.drift
    if experiment.measures_own_drift:
        benign = pools.source[~is_attack(pools.source)]
        if benign.empty:
            raise InputError("the source pool has no benign rows")
        trusted = calibration_draw(
            pools.target, experiment.calibration or Calibration(), experiment.draw_seed
        )
        drift = drift_table(features_of(benign), features_of(trusted))
    offered: dict[str, Any] = {"drift": drift}
    if experiment.matched_threshold is not None:
        assert drift is not None
        if not (stable := stable_features(drift, experiment.matched_threshold)):
            raise InputError(f"{NONE_STABLE}, so there is no size to match")
        _need_both_classes(is_attack(pools.source), "the source rows")
        offered |= {"k": len(stable), "baseline": pools.baseline}
    return offered


def _aligner(alignment: Alignment, seed: int, target: pd.DataFrame, preparation: Pipeline) -> Any:
    offered = {}
    if alignment.shots:
        target = fewshot_draw(target, alignment.shots, seed)
        offered["target_labels"] = is_attack(target)
        _need_both_classes(offered["target_labels"], "the drawn target rows")
    offered["target"] = preparation.transform(features_of(target))
    return ALIGNMENTS.build(alignment.method, offered)


def _need_both_classes(attack: np.ndarray, rows: str) -> None:
    if attack.all() or not attack.any():
        raise InputError(f"{rows} hold one class only")


def _count_benign(rows: pd.DataFrame) -> int:
    return int((~is_attack(rows)).sum())


def _calibration_rows(experiment: Experiment, target: pd.DataFrame) -> int:
    if not experiment.selectors:
        return 0
    return (experiment.calibration or Calibration()).rows or _count_benign(target)


def save(fitted: Fitted, folder: Path, experiment: Experiment) -> None:
    folder.mkdir(exist_ok=True)
    (folder / f"{experiment.key}.pickle").write_bytes(pickle.dumps(fitted))


def load(folder: Path, experiment: Experiment) -> Fitted:
    """For the workflow's own files only: a pickle can run code."""
    return pickle.loads((folder / f"{experiment.key}.pickle").read_bytes())
