"""The DEA-IDS paper's tables, as queries over the drift table and the rows of metrics."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from dea_ids.data.columns import BENIGN

Results = Mapping[str, Mapping[str, Any]]
"""Rows of metrics by the name of their experiment."""

HEADLINE = ["accuracy", "precision", "recall", "f1", "roc_auc", "fpr"]
COLUMNS = {
    4: HEADLINE,
    5: ["tn", "fp", "fn", "tp", "fnr"],
    9: HEADLINE,
    18: ["balanced_accuracy", "macro_f1", "mcc", "pr_auc"],
    19: ["fp", "fpr", "fpr_low", "fpr_high"],
}
EXAMPLES = 5


def drift_view(number: int, drift: pd.DataFrame) -> pd.DataFrame:
    stable = drift[drift["stable"]]
    if number == 11:
        return stable[["feature", "ks", "ks_pvalue", "wasserstein"]]
    rows = drift.nlargest(EXAMPLES, "ks") if number == 1 else stable.head(EXAMPLES)
    return rows[["feature", "ks", "wasserstein"]]


def metrics_view(number: int, results: Results) -> pd.DataFrame:
    table = pd.DataFrame([{"setup": name, **row} for name, row in results.items()])
    marked = ["reason"] if table["reason"].any() else []
    return table.reindex(columns=["setup", *COLUMNS[number], *marked])


def family_table(results: Results, counts: Mapping[str, int], family_order: list[str]) -> pd.DataFrame:
    """Table 16. `Benign` holds the false-positive rate."""
    families = [
        family for family in dict.fromkeys([BENIGN, *family_order, *sorted(counts)]) if family in counts
    ]
    summaries = ["macro_recall", "worst_recall"]
    table = pd.DataFrame({"family": families + summaries})
    table["n"] = table["family"].map(counts).astype("Int64")
    for name, row in results.items():
        rates = row.get("alert_rates", {})
        table[name] = [rates.get(family) for family in families] + [row.get(each) for each in summaries]
    if reasons := "; ".join(f"{name}: {row['reason']}" for name, row in results.items() if row["reason"]):
        table["reason"] = reasons
    return table
