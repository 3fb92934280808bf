"""Metrics of a binary detector. One that the rows cannot give is NaN, never 0."""

import math
from statistics import NormalDist

import numpy as np
import pandas as pd
lazy from sklearn.metrics import average_precision_score, roc_auc_score

from dea_ids.data.columns import BENIGN


def ratio(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else math.nan


def wilson_interval(hits: float, trials: float, confidence: float = 0.95) -> tuple[float, float]:
    if not trials:
        return math.nan, math.nan
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (hits + z**2 / 2) / (trials + z**2)
    half = z * math.sqrt(hits * (trials - hits) / trials + z**2 / 4) / (trials + z**2)
    return (centre - half if hits else 0.0), (centre + half if hits < trials else 1.0)


def confusion_counts(attack: np.ndarray, alert: np.ndarray) -> dict[str, int]:
    counts = np.bincount(2 * attack.astype(int) + alert, minlength=4)
    return dict(zip(("tn", "fp", "fn", "tp"), counts.tolist(), strict=True))


def threshold_metrics(tn: int, fp: int, fn: int, tp: int) -> dict[str, float]:
    recall, fpr = ratio(tp, tp + fn), ratio(fp, fp + tn)
    f1, benign_f1 = ratio(2 * tp, 2 * tp + fp + fn), ratio(2 * tn, 2 * tn + fp + fn)
    precision = ratio(tp, tp + fp)
    if not tp + fn:
        precision = f1 = math.nan
    if not tn + fp:
        benign_f1 = math.nan
    fpr_low, fpr_high = wilson_interval(fp, fp + tn)
    return {
        "accuracy": ratio(tp + tn, tn + fp + fn + tp),
        "precision": precision,
        "recall": recall,
        "f1": f1,
        "fpr": fpr,
        "fpr_low": fpr_low,
        "fpr_high": fpr_high,
        "fnr": ratio(fn, tp + fn),
        "balanced_accuracy": (recall + 1 - fpr) / 2,
        "macro_f1": (f1 + benign_f1) / 2,
        "mcc": ratio(tp * tn - fp * fn, math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))),
    }


def ranking_metrics(attack: np.ndarray, scores: np.ndarray) -> dict[str, float]:
    if attack.all() or not attack.any():
        return {"roc_auc": math.nan, "pr_auc": math.nan}
    labels, values, counts = tally_scores(attack, scores)
    return {
        "roc_auc": roc_auc_score(labels, values, sample_weight=counts),
        "pr_auc": average_precision_score(labels, values, sample_weight=counts),
    }


def tally_scores(attack: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each distinct pair of a label and a score, with its count. Floods make them far fewer than the rows."""
    benign, attacks = (np.unique(scores[attack == label], return_counts=True) for label in (False, True))
    labels = np.repeat([0, 1], [len(benign[0]), len(attacks[0])])
    return labels, np.append(benign[0], attacks[0]), np.append(benign[1], attacks[1])


def alert_rates(families: pd.Series, alert: np.ndarray) -> pd.Series:
    """By family: the false-positive rate of `Benign`, and the recall of every other."""
    return pd.Series(alert, index=families.index).groupby(families, observed=True).mean()


def recall_summary(rates: pd.Series) -> dict[str, float]:
    recalls = rates.drop(BENIGN, errors="ignore")
    return {"macro_recall": recalls.mean(), "worst_recall": recalls.min()}
