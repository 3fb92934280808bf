"""The WOA boosting study's test side: each stage alone, both in a row, and what they cost."""

import time
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from dea_ids.data.columns import BENIGN
from dea_ids.studies.rows import StudyRows
from dea_ids.studies.scorecard import Scorecard
from dea_ids.studies.woa import FLAT, HIERARCHICAL, STAGE_1, Stages, detection_labels

END_TO_END = {FLAT: "end_to_end_flat", HIERARCHICAL: "end_to_end_hierarchical"}
COST = ["method", "stage", "n_features", "train_seconds", "batch_us_per_row", "single_row_ms", "size_kb"]
SINGLE_ROWS = 25


def evaluate(fitted: list[Stages], test: StudyRows) -> dict[str, pd.DataFrame]:
    card, costs = Scorecard("method", "stage"), []
    for stages in fitted:
        X, predictions = np.ascontiguousarray(test.X[:, stages.columns]), {}
        for stage, model in stages.models.items():
            predictions[stage], latencies = _timed_prediction(model, X)
            if len(model.classes_) > 1:
                names = stages.variant.name, stage, len(stages.columns)
                costs.append((*names, stages.cpu_seconds[stage], *latencies, model.size_in_bytes() / 1000))
        _score(card, stages, test.y, predictions)
    return card.tables() | {"cost": pd.DataFrame(costs, columns=COST)}


def _score(card: Scorecard, stages: Stages, truth: np.ndarray, predictions: dict[str, np.ndarray]) -> None:
    def row(stage: str) -> dict[str, Any]:
        variant = stages.variant
        return {"method": variant.name, "stage": stage, "n_features": len(stages.columns)} | asdict(variant)

    if stages.reason:
        for stage in (*END_TO_END.values(), STAGE_1, *END_TO_END):
            card.mark(row(stage), stages.reason)
        return
    detector, types, attack = stages.models[STAGE_1], stages.models[FLAT].classes_, truth != BENIGN
    for stage, both in END_TO_END.items():
        predicted = np.where(predictions[STAGE_1] == BENIGN, BENIGN, predictions[stage])
        card.score(row(both), truth, predicted, [*types, *detector.classes_])
    if len(detector.classes_) < 2:
        card.mark(row(STAGE_1), "the training rows hold no benign traffic, so every row goes on to stage 2")
    else:
        card.score(row(STAGE_1), detection_labels(truth), predictions[STAGE_1], detector.classes_)
    for stage in END_TO_END:
        if len(types) < 2:
            card.mark(row(stage), "the training rows hold one attack type, so there is none to tell apart")
        elif not attack.any():
            card.mark(row(stage), "the test rows hold no attack")
        else:
            card.score(row(stage), truth[attack], predictions[stage][attack], types)


def _timed_prediction(model: Any, X: np.ndarray) -> tuple[np.ndarray, tuple[float, float]]:
    """Also the microseconds a row in one batch, and the median milliseconds of a call for one row.

    The clock is the process's CPU time, which other jobs on the machine do not advance.
    """
    started = time.process_time()
    predicted = model.predict(X)
    batch, singles = (time.process_time() - started) / len(X), []
    for index in np.linspace(0, len(X) - 1, SINGLE_ROWS).astype(int):
        started = time.process_time()
        model.predict(X[index : index + 1])
        singles.append(time.process_time() - started)
    return predicted, (1e6 * batch, 1e3 * float(np.median(singles)))
