"""The multilayer perceptron of the DEA-IDS paper (section 4.5)."""

from typing import Any, Self

import numpy as np
from sklearn.neural_network import MLPClassifier

from dea_ids.errors import InputError


class Perceptron(MLPClassifier):
    """scikit-learn's `MLPClassifier`, with a plain error where early stopping has too few rows."""

    def fit(self, X: Any, y: Any) -> Self:
        counts = np.unique(y, return_counts=True)[1]
        if self.early_stopping and (counts.min() < 2 or len(y) * self.validation_fraction < len(counts)):
            raise InputError("there are too few training rows to hold some of each class out")
        return super().fit(X, y)


METHOD = Perceptron
QUICK = {"hidden_layer_sizes": (8,), "learning_rate_init": 0.05, "tol": 0.01}
