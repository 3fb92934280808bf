"""Metrics of a multi-class classifier, all from its confusion matrix."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from dea_ids.data.columns import BENIGN
from dea_ids.evaluation.metrics import ratio

UNSEEN = "missing from training"
UNTESTED = "no test rows"


def confusion_matrix(truth: Any, predicted: Any, repeats: Any = None) -> pd.DataFrame:
    """Counts, with a row for each true class and a column for each predicted one. Square; benign first.

    With `repeats`, it turns the columns of `confusion_cells` back into their matrix.
    """
    codes, found = pd.factorize(np.concatenate([np.asarray(truth, object), np.asarray(predicted, object)]))
    size, rows = len(found), len(truth)
    counts = np.bincount(codes[:rows] * size + codes[rows:], repeats, size**2).astype(int).reshape(size, size)
    order = sorted(found, key=lambda name: (name != BENIGN, str(name)))
    return pd.DataFrame(counts, index=found, columns=found).loc[order, order]


def class_table(matrix: pd.DataFrame, trained_on: Iterable[Any] | None = None) -> pd.DataFrame:
    """`class, precision, recall, f1, support, note`. A class that is never predicted has precision 0."""
    counts = matrix.to_numpy()
    hits, support, called = counts.diagonal(), counts.sum(axis=1), counts.sum(axis=0)
    tested = np.where(support > 0, support, np.nan)
    known = matrix.index.isin(list(matrix.index if trained_on is None else trained_on))
    return pd.DataFrame(
        {
            "class": matrix.index,
            "precision": hits / np.maximum(called, 1),
            "recall": hits / tested,
            "f1": 2 * hits / (tested + called),
            "support": support,
            "note": np.select([support == 0, ~known], [UNTESTED, UNSEEN], ""),
        }
    )


def summary_metrics(matrix: pd.DataFrame) -> dict[str, float]:
    """Averages run over the classes that have test rows, so one that is missing from training counts as 0.

    `fpr` is the share of benign rows that are called any attack, and `detection_rate` that of attack rows.
    """
    table = class_table(matrix).query("support > 0")
    total, share = table["support"].sum(), table["support"] / table["support"].sum()
    attack = matrix.index != BENIGN
    alerts, rows = matrix.to_numpy()[:, attack].sum(axis=1), matrix.to_numpy().sum(axis=1)
    metrics = {"accuracy": ratio(matrix.to_numpy().trace(), total)}
    for name in ("f1", "precision", "recall"):
        metrics[f"macro_{name}"] = table[name].mean()
        metrics[f"weighted_{name}"] = (table[name] * share).sum(min_count=1)
    metrics["worst_f1"] = table["f1"].min()
    metrics["fpr"] = ratio(alerts[~attack].sum(), rows[~attack].sum())
    metrics["detection_rate"] = ratio(alerts[attack].sum(), rows[attack].sum())
    return {name: float(value) for name, value in metrics.items()}


def confusion_cells(matrix: pd.DataFrame) -> pd.DataFrame:
    """`true, predicted, rows` of the cells that are not 0: the form in which matrices share a CSV file."""
    true, predicted = np.nonzero(counts := matrix.to_numpy())
    return pd.DataFrame(
        {"true": matrix.index[true], "predicted": matrix.columns[predicted], "rows": counts[true, predicted]}
    )
