"""Balance, fit and store the ACAFS study's classifiers."""

import hashlib
import pickle
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from dea_ids.config.acafs import Balancing, Networks
from dea_ids.features.balancing import Balanced, balance, class_cap
from dea_ids.features.folds import block_folds
from dea_ids.models.classifiers import CLASSIFIERS
from dea_ids.progress import progress
from dea_ids.registry import Method
from dea_ids.seeds import random_stream
from dea_ids.studies.acafs import NETWORKS, Run, registered_name
from dea_ids.studies.rows import StudyRows
from dea_ids.studies.scorecard import stacked

VALIDATION_FOLDS = 6
"""The networks hold out one of these: about the paper's 15 rows of 85."""
VALIDATION_ROWS = 5000
BALANCING = ["method", "class", "before", "capped", "oversampled", "after", "note"]


def columns_of(run: Run, selections: pd.DataFrame) -> tuple[int, ...]:
    return tuple(np.flatnonzero(selections[run.selection]).tolist())


def model_file(run: Run, columns: tuple[int, ...]) -> str:
    """Runs that select the same features share a model."""
    if run.experiment == "classifiers":
        stem = run.method
    else:
        stem = f"{run.classifier}-{run.seed}-{hashlib.sha256(ascii(columns).encode()).hexdigest()[:8]}"
    return stem + (".safetensors" if run.classifier in NETWORKS else ".pickle")


def fit_runs(
    runs: list[Run],
    rows: StudyRows,
    selections: pd.DataFrame,
    balancing: Balancing,
    networks: Networks | None,
    folder: Path,
) -> pd.DataFrame:
    """Store each model in `folder`. Returns the class sizes at each step of the balancing."""

    @lru_cache(maxsize=2)
    def balanced(columns: tuple[int, ...], size: int, seed: int, validates: bool) -> Balanced:
        kept = ~_held_out(rows.y, seed) if validates else np.ones(len(rows.y), bool)
        cap = class_cap(rows.y[kept], size)
        return balance(
            rows.X[kept][:, columns],
            rows.y[kept],
            cap=cap,
            floor=round(balancing.floor * cap),
            random=random_stream(seed, "balancing"),
            neighbours=balancing.neighbours,
            tomek=balancing.tomek,
        )

    counts = []
    for run in progress(runs, folder.name, unit="fit"):
        columns = columns_of(run, selections)
        if not columns or (path := folder / model_file(run, columns)).exists():
            continue
        offered = (networks.plain() if networks else {}) | {"random_state": run.seed}
        model = CLASSIFIERS.build(Method(registered_name(run.classifier)), offered)
        X, y, is_network = rows.X[:, columns], rows.y, run.classifier in NETWORKS
        if run.rows is not None:
            training = balanced(columns, run.rows, run.seed, is_network)
            X, y = training.X, training.y
            counts.append(training.counts.assign(method=run.method))
        if is_network:
            held = np.flatnonzero(_held_out(rows.y, run.seed))
            held = random_stream(run.seed, "validation rows").permutation(held)[:VALIDATION_ROWS]
            model.fit(X, y, validation=(rows.X[held][:, columns], rows.y[held])).save(path)
        else:
            path.write_bytes(pickle.dumps(model.fit(X, y)))
    return stacked(counts, BALANCING)


def _held_out(y: np.ndarray, seed: int) -> np.ndarray:
    """Real rows, set aside before SMOTE can copy them."""
    return block_folds(pd.factorize(y)[0], VALIDATION_FOLDS, random_stream(seed, "validation")) == 0


def load_model(run: Run, path: Path) -> Any:
    """The trees are for the workflow's own use only: a pickle can run code."""
    if run.classifier in NETWORKS:
        return CLASSIFIERS[run.classifier].load(path)
    return pickle.loads(path.read_bytes())
