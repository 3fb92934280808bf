"""Evaluate a fitted experiment into one row of metrics."""

from typing import Any

import pandas as pd

from dea_ids.data.columns import FAMILY
from dea_ids.data.pools import is_attack
from dea_ids.evaluation.metrics import (
    alert_rates,
    confusion_counts,
    ranking_metrics,
    recall_summary,
    threshold_metrics,
)
from dea_ids.models.fitting import Fitted

THRESHOLD = 0.5


def evaluate(fitted: Fitted, test: pd.DataFrame) -> dict[str, Any]:
    """`reason` is empty, or says why there are no metrics."""
    if fitted.reason:
        return {"reason": fitted.reason}
    if test.empty:
        return {"reason": "there are no rows to test on"}
    scores, attack = fitted.scores(test), is_attack(test)
    alert = scores > THRESHOLD
    counts, rates = confusion_counts(attack, alert), alert_rates(test[FAMILY], alert)
    return {
        "reason": "",
        "n_features": len(fitted.features),
        "n_benign": counts["tn"] + counts["fp"],
        "n_attack": counts["fn"] + counts["tp"],
        **counts,
        **threshold_metrics(**counts),
        **ranking_metrics(attack, scores),
        **recall_summary(rates),
        "alert_rates": rates.to_dict(),
    }
