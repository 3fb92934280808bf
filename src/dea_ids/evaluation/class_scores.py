"""What a multi-class classifier's probabilities show: its loss, and a ROC curve for each class."""

import numpy as np
import pandas as pd
from sklearn.metrics import auc, roc_curve

RATES = np.concatenate([[0], np.geomspace(1e-5, 1, 101)])
LEAST_PROBABILITY = 1e-7


def cross_entropy(truth: np.ndarray, probabilities: np.ndarray, classes: np.ndarray) -> float:
    """Over the rows whose class is among `classes`: any other row's would be infinite."""
    given = probabilities[truth[:, None] == classes]
    return float(-np.log(given.clip(LEAST_PROBABILITY)).mean()) if len(given) else np.nan


def roc_curves(truth: np.ndarray, probabilities: np.ndarray, classes: np.ndarray) -> pd.DataFrame:
    """`class, auc, fpr, tpr` of each class against the rest, where `truth` has both.

    `tpr` is the best that a threshold reaches within each of `RATES`; `auc` is of the whole curve.
    """
    curves = []
    for name, scores in zip(classes, probabilities.T, strict=True):
        if 0 < (is_class := truth == name).sum() < len(truth):
            fpr, tpr, _ = roc_curve(is_class, scores, drop_intermediate=False)
            reached = tpr[np.searchsorted(fpr, RATES, side="right") - 1]
            curves.append(pd.DataFrame({"class": name, "auc": auc(fpr, tpr), "fpr": RATES, "tpr": reached}))
    return pd.concat(curves) if curves else pd.DataFrame(columns=["class", "auc", "fpr", "tpr"])
