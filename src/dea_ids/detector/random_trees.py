"""Extremely randomised trees (Geurts et al. 2006), written as trees of XGBoost's JSON model.

Boosting cuts close to the training windows, on a few columns. Random cuts fall anywhere in the gap between
the classes, on many columns, and so hold better on a later part of a capture.
"""

from typing import Any

import numpy as np
lazy from sklearn.ensemble import ExtraTreesClassifier

from dea_ids.models.tree_walk import MOST_NODES

VOTE = 6.0
"""The log-odds that these trees add if all of them say attack, and take away if none does."""
NO_PARENT = 2**31 - 1

Tree = dict[str, Any]


def fit_random_trees(
    matrix: np.ndarray, attack: np.ndarray, weights: np.ndarray, count: int, seed: int
) -> list[Tree]:
    if not count or attack.all() or not attack.any():
        return []
    forest = ExtraTreesClassifier(
        count, criterion="entropy", max_features=None, max_leaf_nodes=MOST_NODES // 2, random_state=seed
    )
    # Cuts are drawn evenly over a column's range, which for a rate spans many orders of magnitude.
    forest.fit(np.copysign(np.log1p(np.abs(matrix)), matrix).T, attack, weights)
    return [_for_xgboost(each.tree_, VOTE / count) for each in forest.estimators_]


def _for_xgboost(tree: Any, vote: float) -> Tree:
    nodes, splits = tree.node_count, tree.children_left >= 0
    votes = vote * (tree.value[:, 0, 1] - tree.value[:, 0, 0])
    cuts = np.copysign(np.expm1(np.abs(tree.threshold)), tree.threshold)
    parents = np.full(nodes, NO_PARENT)
    parents[tree.children_left[splits]] = parents[tree.children_right[splits]] = np.flatnonzero(splits)
    return {
        "left_children": tree.children_left.tolist(),
        "right_children": tree.children_right.tolist(),
        "parents": parents.tolist(),
        "split_indices": tree.feature.clip(0).tolist(),
        "split_conditions": np.where(splits, cuts, votes).tolist(),
        "base_weights": votes.tolist(),
        "sum_hessian": tree.weighted_n_node_samples.tolist(),
        "loss_changes": [0.0] * nodes,
        "default_left": [0] * nodes,
        "split_type": [0] * nodes,
        **{
            name: [] for name in ("categories", "categories_nodes", "categories_segments", "categories_sizes")
        },
        "tree_param": {
            "num_nodes": str(nodes),
            "num_feature": str(tree.n_features),
            "num_deleted": "0",
            "size_leaf_vector": "1",
        },
    }
