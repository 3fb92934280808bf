"""Evaluate the comparison's contenders on test windows: a row for each method, labels and budget."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from dea_ids.data.columns import BENIGN, FAMILY
from dea_ids.data.window_pool import WindowPool
from dea_ids.detector.calibration import Threshold
from dea_ids.detector.streams import Trail
from dea_ids.evaluation.bootstrap import LEVELS, rate_interval, resampled_rates
from dea_ids.seeds import random_stream
from dea_ids.studies.comparison_fits import Contender
from dea_ids.studies.comparison_plan import OURS, SUSTAINED, Trial

CURVE_RATES = np.geomspace(3e-4, 1, 36)
Row = dict[str, Any]


class HeldOut:
    def __init__(self, pool: WindowPool, block: int) -> None:
        self.rows, self._block, self._weights = pool.rows, block, pool.weights()
        family = pool.rows[FAMILY].to_numpy()
        self._benign = np.flatnonzero(family == BENIGN)
        self._attacks = {name: np.flatnonzero(family == name) for name in sorted(set(family) - {BENIGN})}

    def rates(self, alerts: np.ndarray) -> Row:
        """`alerts` holds each window's share of the repeats that flagged it."""
        random, benign = random_stream(0, "bootstrap"), alerts[self._benign]
        low, high = rate_interval(benign, self._block, random)
        row: Row = {"fpr": benign.mean() if len(benign) else None, "fpr_low": low, "fpr_high": high}
        recalls = self._recalls(alerts)
        if recalls:
            resampled = [
                resampled_rates(alerts[members], self._weights[members], self._block, random)
                for members in self._attacks.values()
            ]
            low, high = np.quantile(np.mean(resampled, axis=0), LEVELS)
            row |= {"macro_recall": np.mean([*recalls.values()]), "worst_recall": min(recalls.values())}
            row |= {"macro_recall_low": low, "macro_recall_high": high}
        return row | {"recalls": recalls}

    def curve(self, scores: Sequence[np.ndarray]) -> list[tuple[float, float]]:
        """False-positive rate and mean recall as the threshold moves. It describes, and sets nothing."""
        if not len(self._benign) or not self._attacks:
            return []
        cuts = [np.quantile(each[self._benign], 1 - CURVE_RATES, method="higher") for each in scores]
        points = []
        for thresholds in np.transpose(cuts):
            alerts = _mean_alerts(scores, thresholds)
            points.append((alerts[self._benign].mean(), float(np.mean([*self._recalls(alerts).values()]))))
        return points

    def _recalls(self, alerts: np.ndarray) -> dict[str, float]:
        return {
            name: float(np.average(alerts[members], weights=self._weights[members]))
            for name, members in self._attacks.items()
        }


def evaluate(
    contenders: Sequence[Contender], tests: Mapping[str, HeldOut], budgets: Sequence[float]
) -> Iterator[Row]:
    """Means over the repeats. A row without `fpr_budget` is at the method's own threshold."""
    repeats: dict[Trial, list[Contender]] = defaultdict(list)
    for contender in contenders:
        repeats[replace(contender.trial, seed=0)].append(contender)
    for trial, group in repeats.items():
        test, fitted = tests[trial.windows], [each for each in group if each.scorer]
        key: Row = {
            "method": trial.method,
            "windows": trial.windows,
            "labels": trial.labels,
            "without": trial.without,
        }
        if not fitted:
            yield from (key | {"fpr_budget": budget, "reason": group[0].reason} for budget in budgets)
            continue
        scores = [each.scorer(test.rows) for each in fitted if each.scorer]
        key["repeats"] = len(fitted)
        if trial.method == OURS:
            key["source_used"] = np.mean([bool(each.source_used) for each in fitted])
            yield from _sustained(key | {"method": SUSTAINED}, test, scores, fitted)
        else:
            own = test.rates(_mean_alerts(scores, [0.0] * len(scores)))
            unbudgeted = [None] if fitted[0].thresholds else [None, *budgets]
            yield from (key | {"fpr_budget": budget} | own for budget in unbudgeted)
        yield from _at_budgets(key, test, scores, fitted)


def _at_budgets(
    key: Row, test: HeldOut, scores: Sequence[np.ndarray], fitted: Sequence[Contender]
) -> Iterator[Row]:
    curve = test.curve(scores) if fitted[0].thresholds else []
    for budget in fitted[0].thresholds:
        chosen = [each.thresholds[budget] for each in fitted]
        rates = test.rates(_mean_alerts(scores, [each.value for each in chosen]))
        yield key | {"fpr_budget": budget, "curve": curve} | _certificate(chosen) | rates


def _sustained(
    key: Row, test: HeldOut, scores: Sequence[np.ndarray], fitted: Sequence[Contender]
) -> Iterator[Row]:
    levels = [Trail().levels(test.rows, each) for each in scores]
    for budget in fitted[0].calibrations:
        chosen = [each.calibrations[budget] for each in fitted]
        flags = [each.flags(*of_repeat)[1] for each, *of_repeat in zip(chosen, scores, levels, strict=True)]
        certificate = _certificate([each.sustained for each in chosen])
        yield key | {"fpr_budget": budget} | certificate | test.rates(np.mean(flags, axis=0))


def _certificate(thresholds: Sequence[Threshold]) -> Row:
    return {
        "certified": all(each.certified for each in thresholds),
        "certified_rate": max(each.certified_rate for each in thresholds),
    }


def _mean_alerts(scores: Sequence[np.ndarray], thresholds: Sequence[float]) -> np.ndarray:
    return np.mean([each > threshold for each, threshold in zip(scores, thresholds, strict=True)], axis=0)
