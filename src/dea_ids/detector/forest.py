"""A sum of trees: XGBoost fits and explains them, and NumPy scores with them.

Importing XGBoost takes longer than scoring most files, so a forest is kept as XGBoost's JSON.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
lazy import xgboost

from dea_ids.models.tree_walk import Trees

PARAMETERS = {"subsample": 0.8, "colsample_bytree": 0.6, "max_bin": 128, "nthread": 1}


@dataclass(frozen=True)
class Forest:
    document: str
    """XGBoost's JSON model."""

    @classmethod
    def fit(
        cls, matrix: np.ndarray, classes: np.ndarray, weights: np.ndarray, rounds: int, **parameters: Any
    ) -> Self:
        chosen = PARAMETERS | parameters | {"base_score": 0.5}
        rows = xgboost.QuantileDMatrix(
            matrix.T, classes, weight=weights, max_bin=chosen["max_bin"], nthread=1
        )
        return cls(xgboost.train(chosen, rows, rounds).save_raw("json").decode())

    def joined_by(self, trees: Sequence[dict[str, Any]]) -> Self:
        """With further trees in XGBoost's form, which add to the first output."""
        document = json.loads(self.document)
        model = document["learner"]["gradient_booster"]["model"]
        for tree in trees:
            model["trees"].append(tree | {"id": len(model["trees"])})
            model["tree_info"].append(0)
            model["iteration_indptr"].append(len(model["trees"]))
        model["gbtree_model_param"]["num_trees"] = str(len(model["trees"]))
        return type(self)(json.dumps(document, separators=(",", ":")))

    @cached_property
    def _trees(self) -> Trees:
        return Trees.parse(self.document)

    def margins(self, matrix: np.ndarray) -> np.ndarray:
        """Log-odds, a row for each output."""
        return self._trees.margins(matrix)

    def shap_values(self, matrix: np.ndarray) -> np.ndarray:
        """Exact TreeSHAP of a forest with one output: a row for each window, a column for each feature."""
        return self._booster.predict(xgboost.DMatrix(matrix.T), pred_contribs=True)[:, :-1]

    @cached_property
    def _booster(self) -> Any:
        return xgboost.Booster(model_file=bytearray(self.document.encode()))
