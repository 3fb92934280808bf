"""A detector at chosen false-positive rates (section 5.21 of the DEA-IDS paper)."""

import math
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import roc_auc_score, roc_curve

from dea_ids.evaluation.metrics import ratio


@dataclass(frozen=True)
class Scored:
    attack: np.ndarray
    scores: np.ndarray

    @property
    def has_both_classes(self) -> bool:
        return bool(self.attack.any() and not self.attack.all())

    def threshold_for(self, fpr: float) -> float:
        """The lowest threshold that at most this share of the benign scores lie above."""
        falling = np.sort(self.scores[~self.attack])[::-1]
        if not len(falling):
            return math.nan
        return float(falling[np.searchsorted(np.arange(len(falling)) / len(falling), fpr, "right") - 1])

    def rates_above(self, threshold: float) -> tuple[float, float]:
        """The false-positive rate and the recall."""
        if math.isnan(threshold):
            return math.nan, math.nan
        benign, attacks = (self.scores[self.attack == label] > threshold for label in (False, True))
        return ratio(int(benign.sum()), len(benign)), ratio(int(attacks.sum()), len(attacks))

    def partial_auc(self, most_fpr: float) -> float:
        """With McClish's correction: 0.5 is chance, and 1 is perfect."""
        if not self.has_both_classes:
            return math.nan
        return roc_auc_score(self.attack, self.scores, max_fpr=most_fpr)

    def curve(self) -> tuple[np.ndarray, np.ndarray]:
        return roc_curve(self.attack, self.scores)[:2]


def operating_points(
    test: Scored, validation: Scored, target_fprs: list[float], partial_auc_fpr: float
) -> list[dict[str, float]]:
    """For each target: the point on the test curve, then the test rates at validation's threshold."""
    points, partial_auc = [], test.partial_auc(partial_auc_fpr)
    for target in target_fprs:
        achieved_fpr, recall = test.rates_above(test.threshold_for(target))
        threshold = validation.threshold_for(target)
        validated_fpr, validated_recall = test.rates_above(threshold)
        points.append(
            {
                "target_fpr": target,
                "achieved_fpr": achieved_fpr,
                "recall": recall,
                "partial_auc": partial_auc,
                "validation_benign": int((~validation.attack).sum()),
                "validated_threshold": threshold,
                "validated_fpr": validated_fpr,
                "validated_recall": validated_recall,
            }
        )
    return points
