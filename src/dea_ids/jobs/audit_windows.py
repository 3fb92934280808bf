"""The paper's models, unchanged, on test windows of one size."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from dea_ids.data.columns import BENIGN, FAMILY
from dea_ids.data.numeric import zero_filled
from dea_ids.data.pools import features_of, read_pool
from dea_ids.data.window_pool import WindowPool
from dea_ids.evaluation.experiments import THRESHOLD
from dea_ids.evaluation.metrics import alert_rates, recall_summary
from dea_ids.models.experiment import Experiment
from dea_ids.models.fitting import Fitted, load
from dea_ids.spreadsheet import write_csv


def score_paper_models(
    experiments: dict[str, Experiment], models: list[Path], published: Path, equal: Path, table: Path
) -> None:
    """`models` holds the folder of each of the `experiments`."""
    as_published, merged = read_pool(published), WindowPool.read(equal)
    columns = [*features_of(as_published), FAMILY]
    as_equal = zero_filled(merged.rows.select(columns)).to_pandas()
    why_not = merged.plan.reason or "the rows are no windows of packets"
    rows = []
    for (setup, experiment), folder in zip(experiments.items(), models, strict=True):
        fitted = load(folder, experiment)
        on_equal = (
            _rates(fitted, as_equal, merged.weights())
            if merged.plan.merges
            else {"reason": f"not checked: {why_not}"}
        )
        rows += [
            {"setup": setup, "windows": "published"}
            | _rates(fitted, as_published, np.ones(len(as_published))),
            {"setup": setup, "windows": "equal"} | on_equal,
        ]
    found = pd.DataFrame(rows)
    first = ["setup", "windows", "fpr", "macro_recall", "worst_recall"]
    last = sorted(set(found) - set(first), key=lambda name: (name == "reason", name))
    write_csv(found.reindex(columns=first + last), table)


def _rates(fitted: Fitted, rows: pd.DataFrame, weights: np.ndarray) -> dict[str, Any]:
    if fitted.reason or rows.empty:
        return {"reason": fitted.reason or "no test window is left"}
    alert = fitted.scores(rows) > THRESHOLD
    rates = alert_rates(rows[FAMILY], alert * weights) / alert_rates(rows[FAMILY], weights)
    return {
        "fpr": rates.get(BENIGN),
        **recall_summary(rates),
        **{str(family): rate for family, rate in rates.items() if family != BENIGN},
    }
