"""The WOA boosting study's training side: the searches, and the two stages on each selection."""

import pickle
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from dea_ids.config.woa import Tuning, WhaleSearch
from dea_ids.data.columns import BENIGN, FAMILY
from dea_ids.data.study_pool import StudyPool
from dea_ids.features.selectors.woa import WhaleSelector
from dea_ids.features.whales import Race, Standings, random_search
from dea_ids.models.classifiers import CLASSIFIERS
from dea_ids.models.hierarchy import HierarchicalClassifier
from dea_ids.models.tuning import tune
from dea_ids.progress import progress
from dea_ids.seeds import random_stream
from dea_ids.studies.rows import NOTHING_SELECTED, StudyRows
from dea_ids.studies.scorecard import stacked

PAPER_GROUPING = "merged_floods"
ATTACK = "Attack"
STAGE_1, FLAT, HIERARCHICAL = "stage1", "stage2_flat", "stage2_hierarchical"
MODELS_FILE = "stages.pickle"
TUNING = ["classifier", "stage", "max_depth", "learning_rate", "macro_f1", "macro_f1_std", "chosen"]


@dataclass(frozen=True)
class Variant:
    classifier: str
    selection: str
    """`all`, `woa` or `random`."""
    reweighted: bool = False

    @property
    def name(self) -> str:
        selection = "" if self.selection == "all" else f"{self.selection}_"
        return selection + self.classifier + "_reweighted" * self.reweighted


@dataclass
class Stages:
    """A variant's model of each stage, or the reason why it has none."""

    variant: Variant
    columns: np.ndarray
    models: dict[str, Any] = field(default_factory=dict)
    cpu_seconds: dict[str, float] = field(default_factory=dict)
    reason: str = ""


def grouping_of(pool: StudyPool, chosen: str | None) -> str:
    return chosen or (PAPER_GROUPING if PAPER_GROUPING in pool.description.groupings else "label")


def variants(classifier: str) -> list[Variant]:
    """The random search's subset is a control of the search, so one classifier is enough for it."""
    own = [
        Variant(classifier, "all"),
        Variant(classifier, "woa"),
        Variant(classifier, "woa", reweighted=True),
    ]
    return [*own, Variant(classifier, "random")] if classifier == "xgboost" else own


def search(rows: StudyRows, settings: WhaleSearch, seed: int) -> dict[str, pd.DataFrame]:
    """The whale search, and a random one with the same fitness, core and start, and as many evaluations."""
    selector = WhaleSelector(**settings.plain(), random_state=seed).fit(rows.X, rows.y)
    fitness, whales = selector.fitness(rows.X, rows.y), selector.standings_
    race = Race(fitness, fitness.trials.folds, settings.slack, settings.repeats)
    positions = np.arange(len(rows.names))
    if whales.evaluations:
        random_search(race, selector.space(fitness), whales.evaluations, random_stream(seed, "random search"))
    searches = {"woa": whales, "random": race.standings}
    features = pd.DataFrame({"feature": rows.names, "constant": ~np.isin(positions, fitness.varying)})
    features["core"] = selector.core_
    for name, standings in searches.items():
        features[name] = np.isin(
            positions, [] if standings.leader is None else fitness.varying[standings.leader]
        )
    convergence = pd.DataFrame({"evaluations": selector.evaluations_}, dtype=int).rename_axis("iteration")
    for name, standings in searches.items():
        convergence[name] = [standings.trace[:scored][-1] for scored in selector.evaluations_]
    return {
        "features": features,
        "convergence": convergence.reset_index(),
        "search": pd.DataFrame(
            {"search": name, "n_features": features[name].sum()} | _counts(standings)
            for name, standings in searches.items()
        ),
    }


def _counts(standings: Standings) -> dict[str, float]:
    return {
        "fitness": max(standings.trace, default=np.nan),
        "evaluations": standings.evaluations,
        "fits": standings.fits,
        "empty_subsets": standings.empty_subsets,
    }


def attack_families(pool: StudyPool, classes: np.ndarray) -> dict[str, str]:
    """The upper level of the hierarchy. Types that span the same families, as merged floods do, share one."""
    return {str(name): " + ".join(sorted(set(found))) for name, found in pool.rows[FAMILY].groupby(classes)}


def detection_labels(classes: np.ndarray) -> np.ndarray:
    return np.array([ATTACK, BENIGN], object)[(classes == BENIGN).astype(int)]


def tuned_estimators(
    rows: StudyRows, classifier: str, rounds: int, settings: Tuning, seed: int
) -> tuple[dict[str, Any], pd.DataFrame]:
    """For each stage. They are tuned on all features, so that the variants differ in their features alone."""
    estimators, tables = {}, []
    grid = settings.model_dump(include={"max_depth", "learning_rate"})
    for stage, (X, y) in _tasks(rows).items():
        estimator = CLASSIFIERS[f"{classifier}_trees"](n_estimators=rounds, random_state=seed)
        if 1 < len(set(y)) < len(y):
            random = random_stream(seed, "tuning", stage)
            best, table = tune(estimator, grid, X, y, settings.folds, settings.rows, random)
            estimator.set_params(**best)
            tables.append(table.assign(classifier=classifier, stage=stage))
        estimators[stage] = estimator
    return estimators, stacked(tables, TUNING)


def fit_variants(
    rows: StudyRows,
    features: pd.DataFrame,
    classifier: str,
    tuned: dict[str, Any],
    families: dict[str, str],
    reweighting: float,
) -> list[Stages]:
    tasks, fitted = _tasks(rows), []
    for variant in progress(variants(classifier), classifier):
        stages = Stages(variant, np.flatnonzero(features.assign(all=True)[variant.selection]))
        fitted.append(stages)
        if not len(stages.columns):
            stages.reason = NOTHING_SELECTED
            continue
        power = reweighting * variant.reweighted
        models = {stage: clone(estimator).set_params(reweighting=power) for stage, estimator in tuned.items()}
        models[HIERARCHICAL] = HierarchicalClassifier(clone(models[FLAT]), families)
        for stage, model in models.items():
            X, y = tasks[STAGE_1 if stage == STAGE_1 else FLAT]
            started = time.process_time()
            stages.models[stage] = model.fit(X[:, stages.columns], y)
            stages.cpu_seconds[stage] = time.process_time() - started
    return fitted


def _tasks(rows: StudyRows) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    attack = rows.y != BENIGN
    return {STAGE_1: (rows.X, detection_labels(rows.y)), FLAT: (rows.X[attack], rows.y[attack])}


def save(fitted: list[Stages], tuning: pd.DataFrame, folder: Path) -> None:
    (folder / MODELS_FILE).write_bytes(pickle.dumps((fitted, tuning)))


def load(folder: Path) -> tuple[list[Stages], pd.DataFrame]:
    """For the workflow's own files only: a pickle can run code."""
    return pickle.loads((folder / MODELS_FILE).read_bytes())
