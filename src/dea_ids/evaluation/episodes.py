"""MACML's five metrics (section 4.2) for each episode, and their intervals over episodes."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import stats

METRICS = ("accuracy", "detection_rate", "precision", "specificity", "f1")


def episode_confusions(truth: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """(episode, true class, predicted class), from (episode, flow) predictions of the same `truth`."""
    one_hot = np.eye(truth.max() + 1, dtype=int)
    return np.einsum("ft,efp->etp", one_hot[truth], one_hot[predicted])


def episode_metrics(confusions: np.ndarray) -> pd.DataFrame:
    """Class 0 is benign. With several attacks, detection rate, precision and F1 are means over them.

    A class that is never predicted has precision 0.
    """
    hits, flows, called = (
        confusions.diagonal(axis1=1, axis2=2),
        confusions.sum(axis=2),
        confusions.sum(axis=1),
    )
    recall, f1 = hits / flows, 2 * hits / (flows + called)
    return pd.DataFrame(
        {
            "accuracy": hits.sum(axis=1) / flows.sum(axis=1),
            "detection_rate": recall[:, 1:].mean(axis=1),
            "precision": (hits / np.maximum(called, 1))[:, 1:].mean(axis=1),
            "specificity": recall[:, 0],
            "f1": f1[:, 1:].mean(axis=1),
            "macro_f1": f1.mean(axis=1),
            "fpr": 1 - recall[:, 0],
        }
    )


def summarise(episodes: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """Each metric's mean, and for the paper's five the ends of Student's 95% interval, `_low` and `_high`."""
    groups = episodes.groupby(list(by), sort=False)
    summary = groups[["accuracy", "macro_f1", "fpr", *METRICS[1:]]].mean().assign(episodes=groups.size())
    for metric in METRICS:
        half = groups[metric].sem() * stats.t.ppf(0.975, summary["episodes"] - 1)
        summary[f"{metric}_low"] = (summary[metric] - half).clip(lower=0)
        summary[f"{metric}_high"] = (summary[metric] + half).clip(upper=1)
    return summary.reset_index()
