"""Cross-validation within training rows that are in capture order and may hold tiny classes."""

from typing import Any

import numpy as np

from dea_ids.errors import InputError
from dea_ids.features.balancing import thinned_rows

BLOCKS_IN_A_FOLD = 5
ALWAYS_TRAINS = -1


def block_folds(codes: np.ndarray, folds: int, random: np.random.Generator) -> np.ndarray:
    """Each row's fold: stratified, in blocks of consecutive rows, since neighbouring rows are alike.

    A class with fewer rows than folds is validated in some folds only, and a class of one row in none.
    """
    fold_of = np.full(len(codes), ALWAYS_TRAINS)
    for code in np.flatnonzero(np.bincount(codes) > 1):
        members = np.flatnonzero(codes == code)
        blocks = min(len(members), folds * BLOCKS_IN_A_FOLD)
        dealt = random.permutation(np.resize(random.permutation(folds), blocks))
        fold_of[members] = dealt[np.arange(len(members)) * blocks // len(members)]
    return fold_of


def capped_splits(
    codes: np.ndarray, folds: int, rows: int, random: np.random.Generator
) -> list[tuple[np.ndarray, np.ndarray]]:
    """The training and validation positions of each fold, each side thinned to at most `rows`."""

    def thinned(side: np.ndarray) -> np.ndarray:
        return np.flatnonzero(side)[thinned_rows(codes[side], rows, random)]

    fold_of = block_folds(codes, folds, random)
    filled = np.unique(fold_of[fold_of != ALWAYS_TRAINS])
    if not len(filled):
        raise InputError("No class has two training rows, so nothing can be cross-validated. Give more rows.")
    return [(thinned(fold_of != fold), thinned(fold_of == fold)) for fold in filled]


def class_codes(y: Any, method: str) -> tuple[np.ndarray, np.ndarray]:
    """The classes, and each row's position among them."""
    classes, codes = np.unique(y, return_inverse=True)
    if len(classes) < 2:
        raise InputError(f"{method} needs at least two classes, but the training rows hold one class only.")
    return classes, codes


def f1_and_recalls(truth: np.ndarray, predicted: np.ndarray, classes: int) -> tuple[float, np.ndarray]:
    """Macro-F1 over the classes that the fold has, and each class's recall: NaN for the others."""
    hits, support, called = (
        np.bincount(codes, minlength=classes) for codes in (truth[truth == predicted], truth, predicted)
    )
    present = np.where(support > 0, support, np.nan)
    return float(np.nanmean(2 * hits / (present + called))), hits / present
