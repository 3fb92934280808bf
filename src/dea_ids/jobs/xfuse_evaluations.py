"""Evaluate the X-FuseRLSTM study's models on one test pool."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

from dea_ids.config.studies import Protocol
from dea_ids.data.study_pool import StudyPool
from dea_ids.evaluation.class_scores import cross_entropy, roc_curves
from dea_ids.evaluation.multiclass import class_table, confusion_cells, confusion_matrix, summary_metrics
from dea_ids.evaluation.repeated_rows import RepeatedRows
from dea_ids.models.classifiers.x_fuse import EXTRACTORS, XFuseClassifier
from dea_ids.models.classifiers.xgboost_trees import XGBoostTrees
from dea_ids.models.xfuse_models import XFuseModels
from dea_ids.spreadsheet import write_csv
from dea_ids.studies import xfuse

Model = XFuseClassifier | XGBoostTrees


def evaluate(
    models: Path,
    test: Path,
    protocol: Protocol,
    summary: Path,
    classes: Path,
    confusion: Path,
    roc: Path,
    curves: Path,
    balancing: Path,
) -> None:
    pool = StudyPool.read(test)
    tables: dict[Path, dict[tuple[str, str], pd.DataFrame]] = defaultdict(dict)
    for folder in sorted(filter(Path.is_dir, models.iterdir())):
        fitted, grouping = XFuseModels.load(folder), folder.name
        X, truth = fitted.encode(pool.features), pool.classes(grouping).to_numpy(str)
        repeated = RepeatedRows.among(X, truth, dealt_together=protocol == "sound")
        methods: dict[str, Model] = {**fitted.networks, xfuse.BASELINE: fitted.trees}
        for method, model in methods.items():
            scores, by_class, cells, rates = _score(model, X, truth, repeated)
            made = {summary: scores, classes: by_class, confusion: cells, roc: rates}
            if isinstance(model, XFuseClassifier):
                made |= {summary: scores.assign(**_training_facts(model)), curves: model.curves_}
            for path, table in made.items():
                tables[path][grouping, method] = table
        tables[balancing][grouping, xfuse.PROPOSED] = pd.DataFrame(fitted.networks[xfuse.PROPOSED].balancing_)
    for path, parts in tables.items():
        write_csv(pd.concat(parts, names=["grouping", "method"]).reset_index([0, 1]), path)


def _score(
    model: Model, X: pd.DataFrame, truth: np.ndarray, repeated: RepeatedRows
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    probabilities, known = model.predict_proba(X), model.classes_
    predicted = known[probabilities.argmax(axis=1)]
    matrix, rates = confusion_matrix(truth, predicted), roc_curves(truth, probabilities, known)
    by_class = class_table(matrix, known)
    by_class.insert(4, "auc", by_class["class"].map(rates.groupby("class")["auc"].first()))
    scores = {
        **summary_metrics(matrix),
        **repeated.scores(predicted == truth),
        "loss": cross_entropy(truth, probabilities, known),
        "n_features": X.shape[1],
        "n_classes": len(known),
        "test_rows": len(truth),
    }
    return pd.DataFrame([scores]), by_class, confusion_cells(matrix), rates


def _training_facts(model: XFuseClassifier) -> dict[str, float]:
    epochs = model.curves_["stage"].value_counts()
    return {
        "components": model.network_.reduce.size,
        "variance_kept": model.variance_kept_,
        "extractor_epochs": epochs[EXTRACTORS],
        "head_epochs": epochs[model.head],
    }
