"""The ACAFS study's test side."""

from pathlib import Path

import numpy as np
import pandas as pd

from dea_ids.progress import progress
from dea_ids.studies.acafs import ABLATION, NETWORKS, SELECTORS, Run
from dea_ids.studies.acafs_models import columns_of, load_model, model_file
from dea_ids.studies.rows import NOTHING_SELECTED, StudyRows
from dea_ids.studies.scorecard import Scorecard, stacked

CURVES = ["method", "stage", "epoch", "train_loss", "validation_loss", "validation_macro_f1", "kept"]
CALIBRATION = ["method", "gate_temperature", "attack_temperature", "error_before", "error_after"]


def evaluate(
    batches: dict[Path, list[Run]], selections: pd.DataFrame, rare: list[str], test: StudyRows
) -> dict[str, pd.DataFrame]:
    """`batches` holds the runs of each folder of models."""
    card, curves, calibration = Scorecard("method"), [], []
    answers: dict[Path, tuple[np.ndarray, np.ndarray]] = {}
    stored = [(folder, run) for folder, runs in batches.items() for run in runs]
    for folder, run in progress(stored, "testing"):
        columns = columns_of(run, selections)
        row = {
            "method": run.method,
            "experiment": run.experiment,
            "value": run.value,
            "classifier": run.classifier,
            "n_features": len(columns),
        }
        if not columns:
            card.mark(row, NOTHING_SELECTED)
            continue
        if (path := folder / model_file(run, columns)) not in answers:
            model = load_model(run, path)
            answers[path] = model.predict(test.X[:, columns]), model.classes_
            if run.classifier in NETWORKS and run.experiment == "classifiers":
                curves.append(model.curves_.assign(method=run.method))
                if hasattr(model, "calibration_"):
                    calibration.append({"method": run.method} | model.calibration_)
        card.score(row, test.y, *answers[path])
    tables = card.tables()
    return (
        tables
        | _experiments(tables["summary"], tables["classes"], rare)
        | {"curves": stacked(curves, CURVES), "calibration": pd.DataFrame(calibration, columns=CALIBRATION)}
    )


def _experiments(results: pd.DataFrame, classes: pd.DataFrame, rare: list[str]) -> dict[str, pd.DataFrame]:
    recalls = classes[classes["class"].isin(rare)].groupby("method")["recall"].mean()
    results.insert(len(results.columns) - 1, "rare_recall", results["method"].map(recalls))
    is_swept = results["value"].notna()
    summary = results[~is_swept].drop(columns="value")
    by_method = summary.drop(columns="experiment").set_index("method")
    return {
        "summary": summary,
        "ablation": by_method.loc[list(ABLATION)].reset_index(),
        "selectors": by_method.loc[list(SELECTORS)].reset_index(),
        "sweeps": results[is_swept].rename(columns={"experiment": "parameter"}),
    }
