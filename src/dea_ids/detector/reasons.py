"""Why a window was flagged, in words that say what the columns really hold."""

import numpy as np
import pyarrow as pa

from dea_ids.detector.detector import Detector
from dea_ids.detector.features import Feature

REASONS = ("reason_1", "reason_2", "reason_3")
LEAST_CONTRIBUTION = 0.005
ODD_HERE = " but odd in such traffic"
"""A value can be the usual one overall, and still raise the score beside the window's other values."""


def reasons(detector: Detector, windows: pa.Table, flagged: np.ndarray) -> dict[str, pa.Array]:
    """For each flagged window, the features that raised its score most. Empty for the others."""
    texts = np.full((len(REASONS), len(windows)), "", object)
    if flagged.any():
        chosen, places = windows.filter(flagged), np.flatnonzero(flagged)
        added = detector.explain(chosen)
        for column, top in zip(texts, np.argsort(-added, axis=1, kind="stable").T, strict=False):
            amounts = added[np.arange(len(added)), top]
            for index in np.unique(top):
                feature, rows = detector.features[index], (top == index) & (amounts >= LEAST_CONTRIBUTION)
                cells = pa.array(feature.numbers(chosen)) if feature.per else chosen[feature.name]
                values = cells.filter(rows).to_pylist()
                start, usual = f"{meaning(feature)}: ", _shown(usual_value(feature))
                column[places[rows]] = [
                    f"{start}{shown}, usually {usual}{ODD_HERE * (shown == usual)} (+{amount:.2f})"
                    for shown, amount in zip(map(_shown, values), amounts[rows].tolist(), strict=True)
                ]
    return {name: pa.array(column, pa.string()) for name, column in zip(REASONS, texts, strict=True)}


def meaning(feature: Feature) -> str:
    return feature.means or feature.name


def usual_value(feature: Feature) -> float | str:
    return feature.categories[0] if feature.categories else feature.typical


def _shown(value: float | str) -> str:
    if isinstance(value, str):
        return value
    if not np.isfinite(value):
        return "missing"
    return f"{value:.0f}" if 100 <= abs(value) < 1e9 else f"{value:.3g}"
