"""Fit an experiment on the training pools, and store the result."""

import pickle
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from dea_ids.data.pools import features_of, is_attack
from dea_ids.features.selectors import SELECTORS
from dea_ids.models.classifiers import CLASSIFIERS
from dea_ids.models.experiment import Experiment
from dea_ids.seeds import random_stream


@dataclass(frozen=True)
class TrainingPools:
    source: pd.DataFrame
    target: pd.DataFrame
    drift: pd.DataFrame | None = None


@dataclass(frozen=True)
class Fitted:
    """A model, or the reason why the data cannot support the experiment."""

    pipeline: Pipeline | None = None
    features: tuple[str, ...] = ()
    reason: str = ""

    def scores(self, rows: pd.DataFrame) -> np.ndarray:
        """The probability of an attack."""
        assert self.pipeline is not None
        return self.pipeline.predict_proba(features_of(rows))[:, 1]


def fewshot_draw(target: pd.DataFrame, shots: int, seed: int) -> pd.DataFrame:
    order = random_stream(seed, "fewshot").permutation(len(target))
    return target.iloc[np.sort(order[:shots])]


def fit(experiment: Experiment, pools: TrainingPools) -> Fitted:
    if experiment.shots > len(pools.target):
        return Fitted(reason=f"the target's training pool has only {len(pools.target):,} rows")
    rows = pd.concat([pools.source, fewshot_draw(pools.target, experiment.shots, experiment.draw_seed)])
    features, attack = features_of(rows), is_attack(rows)
    if attack.all() or not attack.any():
        return Fitted(reason="the training rows hold one class only")
    steps, names = [], tuple(features.columns)
    if experiment.selector:
        selector = SELECTORS.build(experiment.selector, {"drift": pools.drift}).fit(features, attack)
        if not (names := tuple(selector.get_feature_names_out())):
            return Fitted(reason="no feature was selected")
        steps.append(("select", selector))
        features = selector.transform(features)
    model = [("scale", StandardScaler()), ("classify", CLASSIFIERS.build(experiment.model, {}))]
    return Fitted(Pipeline(steps + Pipeline(model).fit(features, attack).steps), names)


def save(fitted: Fitted, folder: Path, experiment: Experiment) -> None:
    folder.mkdir(exist_ok=True)
    (folder / f"{experiment.key}.pickle").write_bytes(pickle.dumps(fitted))


def load(folder: Path, experiment: Experiment) -> Fitted:
    """For the workflow's own files only: a pickle can run code."""
    return pickle.loads((folder / f"{experiment.key}.pickle").read_bytes())
