"""Classwise Wasserstein alignment (Mahbub et al. 2026), as section 5.19 of the DEA-IDS paper has it."""

from typing import Any

import numpy as np

from dea_ids.errors import InputError
from dea_ids.models.alignments._base import Aligner


class ClasswiseWasserstein(Aligner):
    """Shift each source class onto the same class among the labelled `target` rows.

    The shift is the difference of their means: no other leaves a smaller 2-Wasserstein distance.
    """

    def __init__(self, target: Any, target_labels: Any) -> None:
        self.target = target
        self.target_labels = target_labels

    def _align(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        aligned = X.copy()
        for label in np.unique(y):
            of_target = np.asarray(self.target)[np.asarray(self.target_labels) == label]
            if not len(of_target):
                raise InputError(f"the labelled target rows lack the class {label}")
            aligned[y == label] += of_target.mean(axis=0) - X[y == label].mean(axis=0)
        return aligned


METHOD = ClasswiseWasserstein
