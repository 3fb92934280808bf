"""Remedies for class imbalance. They are for training rows only."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
lazy from imblearn.over_sampling import SMOTE, RandomOverSampler
lazy from imblearn.under_sampling import TomekLinks


def class_weights(codes: np.ndarray, power: float = 1.0) -> np.ndarray:
    """Each row's inverse class frequency to this power, scaled to a mean of 1."""
    weights = np.bincount(codes)[codes] ** -float(power)
    return weights / weights.mean()


def capped_rows(y: Any, most: int, random: np.random.Generator) -> np.ndarray:
    """The positions, in order, of at most `most` random rows of each class."""
    order = random.permutation(len(y))
    shuffled = pd.Series(np.asarray(y)[order])
    return np.sort(order[shuffled.groupby(shuffled).cumcount().to_numpy() < most])


def class_cap(y: Any, size: int) -> int:
    """The highest cap on each class that leaves at most `size` rows in all, but one of each class."""
    counts = np.sort(pd.Series(np.asarray(y)).value_counts().to_numpy())
    left = size - (counts.cumsum() - counts)
    return int(np.clip((left // np.arange(len(counts), 0, -1)).max(), 1, counts[-1]))


def thinned_rows(y: Any, size: int, random: np.random.Generator) -> np.ndarray:
    """The positions of at most `size` rows. The largest classes are thinned first."""
    return capped_rows(y, class_cap(y, size), random)


@dataclass(frozen=True)
class Balanced:
    X: np.ndarray
    y: np.ndarray
    counts: pd.DataFrame
    """`class, before, capped, oversampled, after, note`. The note says how a tiny class was handled."""


def balance(
    X: Any,
    y: Any,
    *,
    cap: int,
    floor: int,
    random: np.random.Generator,
    neighbours: int = 5,
    tomek: bool = True,
) -> Balanced:
    """Cap each class at `cap` rows, raise it to `floor` with SMOTE, then remove Tomek links.

    Distances are Euclidean, so scale `X` first.
    """
    classes, all_codes = np.unique(np.asarray(y), return_inverse=True)
    kept = capped_rows(all_codes, cap, random)
    rows, codes = np.asarray(X, dtype=np.float32)[kept], all_codes[kept]
    counts = {"class": classes, "before": np.bincount(all_codes), "capped": np.bincount(codes)}
    notes = [""] * len(classes)
    if len(classes) > 1:
        for code in np.flatnonzero(counts["capped"] < floor).tolist():
            rows, codes, notes[code] = _oversample(rows, codes, code, floor, neighbours, random)
    counts["oversampled"] = np.bincount(codes)
    if tomek and len(classes) > 1:
        rows, codes = _without_tomek_links(rows, codes)
    counts["after"] = np.bincount(codes)
    return Balanced(rows, classes[codes], pd.DataFrame(counts | {"note": notes}))


def _oversample(
    X: np.ndarray, codes: np.ndarray, code: int, size: int, neighbours: int, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, str]:
    others = int((codes == code).sum()) - 1
    options = {"sampling_strategy": {code: size}, "random_state": int(random.integers(2**31))}
    if others:
        sampler = SMOTE(k_neighbors=min(neighbours, others), **options)
        note = f"{others + 1} rows: SMOTE's neighbours cut to {others}" if others < neighbours else ""
    else:
        sampler, note = RandomOverSampler(**options), "one row: copied, since SMOTE needs two"
    X, codes = sampler.fit_resample(X, codes)
    return X, codes, note


def _without_tomek_links(X: np.ndarray, codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    cleaner = TomekLinks(sampling_strategy="all")
    cleaner.fit_resample(X, codes)
    kept = np.isin(np.arange(len(codes)), cleaner.sample_indices_)
    # A tiny class can consist of links alone.
    kept |= ~np.isin(codes, codes[kept])
    return X[kept], codes[kept]
