"""Columns that give the label away by themselves.

Strength alone proves nothing: a flood really is faster than benign traffic. A measurement varies within a
class, though, and a copy of the label does not. Only copies are dropped.
"""

import numpy as np
import pandas as pd

from dea_ids.data.columns import BENIGN
from dea_ids.features.shortcuts.checks import Check, Finding
from dea_ids.features.shortcuts.sample import LEAST_ROWS, Sample, present

GIVEAWAYS = "one column gives the label away"
BINS = 64
PERFECT = 0.995
"""The balanced accuracy from which a column is reported."""
PURE = 0.97
"""The share of a class that must hold its code."""


def check_giveaways(sample: Sample) -> Check:
    strengths = single_column_accuracy(sample)
    if not strengths:
        return Check(GIVEAWAYS, not_checked=f"it needs {LEAST_ROWS} benign and {LEAST_ROWS} attack rows")
    findings = []
    for name, accuracy in strengths.items():
        alone = f"Alone it tells attacks from benign rows with a balanced accuracy of {accuracy:.3f}"
        if accuracy >= PURE and _is_code(sample, name):
            findings.append(Finding(name, "label_copy", f"{alone}, and it hardly varies within a class."))
        elif accuracy >= PERFECT:
            evidence = f"{alone}. It varies within the classes as a measurement does, so it is kept."
            findings.append(Finding(name, "separates_alone", evidence, drop=False))
    return Check(GIVEAWAYS, findings)


def single_column_accuracy(sample: Sample) -> dict[str, float]:
    """Of a look-up table on each column, fitted on half of the rows and scored on the others. Best first."""
    is_attack = sample.families != BENIGN
    if min(is_attack.sum(), (~is_attack).sum()) < LEAST_ROWS:
        return {}
    half = np.random.default_rng(0).permutation(len(sample)) % 2 == 0
    cells = {name: _bins(values, is_attack) for name, values in sample.numbers.items()}
    cells |= {name: pd.factorize(text, use_na_sentinel=False)[0] for name, text in sample.texts.items()}
    accuracy = {
        name: sum(_look_up(codes, is_attack, fitted) for fitted in (half, ~half)) / 2
        for name, codes in cells.items()
    }
    return dict(sorted(accuracy.items(), key=lambda entry: -entry[1]))


def _bins(values: np.ndarray, is_attack: np.ndarray) -> np.ndarray:
    """Each side gets its own quantiles, so that the smaller one is resolved as finely."""
    sides = [side for rows in (is_attack, ~is_attack) if len(side := present(values[rows]))]
    levels = np.linspace(0, 1, min(BINS, len(values) // (2 * LEAST_ROWS)) + 1)
    edges = np.unique([np.quantile(side, levels, method="nearest") for side in sides])
    between = edges[:-1] / 2 + edges[1:] / 2
    return np.where(np.isfinite(values), np.searchsorted(between, values), len(between) + 1)


def _look_up(codes: np.ndarray, is_attack: np.ndarray, fitted: np.ndarray) -> float:
    attack, benign = (
        np.bincount(codes[fitted & side], minlength=codes.max() + 1) / max(1, (fitted & side).sum())
        for side in (is_attack, ~is_attack)
    )
    right = (attack > benign)[codes] == is_attack
    return float(np.mean([right[~fitted & side].mean() for side in (is_attack, ~is_attack)]))


def _is_code(sample: Sample, name: str) -> bool:
    """One value for each class, or a class number with a little noise on it."""
    classes = sample.of_each_class()
    cells = sample.texts[name] if name in sample.texts else pd.Series(sample.numbers[name])
    if not classes:
        return False
    if all(cells[rows].value_counts(normalize=True, dropna=False).iloc[0] >= PURE for rows in classes):
        return True
    if name in sample.texts or cells.isna().any():
        return False
    low, middle, high = np.array([np.quantile(cells[rows], (0.005, 0.5, 0.995)) for rows in classes]).T
    code = middle.round()
    is_class_number = (code >= -1) & (code <= len(np.unique(sample.classes))) & (np.abs(middle - code) < 0.1)
    return bool((is_class_number & (low > code - 0.5) & (high < code + 0.5)).all())
