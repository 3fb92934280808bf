"""Boosted trees: XGBoost fits and explains them, and NumPy scores with them.

Importing XGBoost takes longer than scoring most files, so a forest is kept as XGBoost's JSON and walked here.
"""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

PARAMETERS = {"subsample": 0.8, "colsample_bytree": 0.6, "max_bin": 128, "nthread": 1}
MOST_NODES = 256
"""A node's number is a byte."""


@dataclass(frozen=True)
class _Tree:
    output: int
    splits: list[tuple[int, int, np.float32, int, int]]
    """Node, feature, threshold, left and right child; children before their parents."""
    values: np.ndarray

    def leaves(self, matrix: np.ndarray) -> np.ndarray | np.uint8:
        """From the leaves up, each split picks between what its children picked, in byte arithmetic."""
        reached: list[Any] = list(np.arange(len(self.values), dtype=np.uint8))
        for node, feature, threshold, left, right in self.splits:
            goes_left = (matrix[feature] < threshold).view(np.uint8)
            goes_left *= np.subtract(reached[left], reached[right])
            goes_left += reached[right]
            reached[node] = goes_left
        return reached[0]


@dataclass(frozen=True)
class Forest:
    document: str
    """XGBoost's JSON model."""

    @classmethod
    def fit(
        cls, matrix: np.ndarray, classes: np.ndarray, weights: np.ndarray, rounds: int, **parameters: Any
    ) -> Self:
        import xgboost

        chosen = PARAMETERS | parameters | {"base_score": 0.5}
        rows = xgboost.QuantileDMatrix(
            matrix.T, classes, weight=weights, max_bin=chosen["max_bin"], nthread=1
        )
        return cls(xgboost.train(chosen, rows, rounds).save_raw("json").decode())

    @cached_property
    def _trees(self) -> list[_Tree]:
        model = json.loads(self.document)["learner"]["gradient_booster"]["model"]
        trees = []
        for output, tree in zip(model["tree_info"], model["trees"], strict=True):
            values = np.array(tree["split_conditions"], np.float32)
            if len(values) > MOST_NODES:
                raise ValueError("a tree is too large")
            nodes = zip(
                tree["split_indices"], values, tree["left_children"], tree["right_children"], strict=True
            )
            splits = [(node, *split) for node, split in enumerate(nodes) if split[2] >= 0]
            trees.append(_Tree(output, splits[::-1], values))
        return trees

    def margins(self, matrix: np.ndarray) -> np.ndarray:
        """Log-odds, a row for each output."""
        margins = np.zeros((1 + max(tree.output for tree in self._trees), matrix.shape[1]), np.float32)
        for tree in self._trees:
            margins[tree.output] += tree.values.take(tree.leaves(matrix), mode="wrap")
        return margins

    def shap_values(self, matrix: np.ndarray) -> np.ndarray:
        """Exact TreeSHAP of a forest with one output: a row for each window, a column for each feature."""
        import xgboost

        return self._booster.predict(xgboost.DMatrix(matrix.T), pred_contribs=True)[:, :-1]

    @cached_property
    def _booster(self) -> Any:
        import xgboost

        return xgboost.Booster(model_file=bytearray(self.document.encode()))
