"""Fit the X-FuseRLSTM study's models on one training pool."""

import time
from pathlib import Path

import pandas as pd

from dea_ids.config.xfuse import XFuseNetwork
from dea_ids.data.study_pool import StudyPool
from dea_ids.features.encoding import Encoder
from dea_ids.models.classifiers.x_fuse import XFuseClassifier
from dea_ids.models.classifiers.xgboost_trees import XGBoostTrees
from dea_ids.models.xfuse_models import XFuseModels
from dea_ids.spreadsheet import write_csv
from dea_ids.studies import xfuse


def fit(
    train: Path, groupings: list[str], network: XFuseNetwork, seed: int, models: Path, times: Path
) -> None:
    pool = StudyPool.read(train)
    tasks = {name: pool.classes(name) for name in xfuse.groupings_of(pool.description.name, groupings)}
    encoder = Encoder().fit(pool.features)
    X, timed = encoder.transform(pool.features), []
    for grouping, y in tasks.items():
        print(f"{pool.description.title}, by {grouping}: {len(X):,} rows of {y.nunique()} classes.")
        networks = XFuseClassifier(**network.plain(), random_state=seed).fit_variants(X, y, xfuse.VARIANTS)
        started = time.perf_counter()
        trees = XGBoostTrees(random_state=seed).fit(X, y)
        seconds = {name: model.seconds_ for name, model in networks.items()}
        seconds[xfuse.BASELINE] = time.perf_counter() - started
        timed += [(grouping, method, taken / 60) for method, taken in seconds.items()]
        XFuseModels(encoder, networks, trees).save(models / grouping)
    write_csv(pd.DataFrame(timed, columns=["grouping", "method", "training_minutes"]), times)
